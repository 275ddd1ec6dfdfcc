//! Backups in Settings, and at a launch that finds the database damaged.

use std::fs;

use factotum_tests::desktop::{Desktop, MAIN_WINDOW};

use crate::steps::{open_settings, scripted_model, see_no_task, see_task};

const REFUSAL: &str = "Factotum cannot start";

#[tokio::test]
async fn a_backup_made_in_settings_is_restored_there_and_the_restore_is_undone() {
    let mut desktop = Desktop::start().await;
    let _model = scripted_model(&mut desktop).await;
    desktop.factotum(&["add", "Early"]).await;
    let page = desktop.launch().await;
    open_settings(&page, "Data").await;
    page.see("No backup yet").await;
    page.click("button", "Back up now").await;
    page.see_in("region", "Backups", "Made by you").await;
    desktop.factotum(&["add", "Late"]).await;

    let restore = page.evaluate("return document.querySelector('.backup .button').ariaLabel").await;
    page.click("button", restore.as_str().unwrap()).await;
    page.click("button", "Restore").await;
    page.see_in("region", "Backups", "Before a restore").await;
    desktop.has_open_tasks(&["Early"]).await;
    page.click("button", "Undo").await;
    page.click("button", "Inbox").await;
    see_task(&page, "Late").await;

    let backups = desktop.factotum(&["backup", "list"]).await;
    let first = backups.last().unwrap()["name"].as_str().unwrap();
    desktop.factotum(&["backup", "restore", first]).await;
    see_no_task(&page, "Late").await;
    see_task(&page, "Early").await;
}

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
