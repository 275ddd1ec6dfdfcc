//! A launch that finds the database damaged.

use std::fs;

use factotum_tests::desktop::{Desktop, MAIN_WINDOW};

const REFUSAL: &str = "Factotum cannot start";

#[tokio::test]
async fn a_launch_offers_the_latest_good_backup_and_touches_nothing_without_a_yes() {
    let mut desktop = Desktop::start().await;
    desktop.factotum(&["add", "Early"]).await;
    desktop.factotum(&["backup", "create"]).await;
    let (database, damage) =
        (desktop.data_folder().join("factotum.db"), "not a database".repeat(99));
    fs::write(&database, &damage).unwrap();

    desktop.launch_with(&[]);
    desktop.answer_dialog(REFUSAL, "Escape").await;
    assert_eq!(desktop.exit_status().await.code(), Some(1));
    assert_eq!(fs::read_to_string(&database).unwrap(), damage);
    assert!(desktop.app_log().contains("damaged"), "{}", desktop.app_log());

    desktop.launch_with(&[]);
    desktop.answer_dialog(REFUSAL, "Return").await;
    desktop.see_window(MAIN_WINDOW).await;
    desktop.has_open_tasks(&["Early"]).await;
    let kept = desktop.factotum(&["backup", "list"]).await.remove(0);
    let kept = format!("backups/{}.bad", kept["name"].as_str().unwrap());
    assert_eq!(fs::read_to_string(desktop.data_folder().join(kept)).unwrap(), damage);
}
