//! Reminders as a real notification server shows them.

use factotum_tests::desktop::{Desktop, MAIN_WINDOW, until};

use crate::steps::launch_without_a_model;

#[tokio::test]
async fn a_notification_comes_with_the_window_closed_and_done_completes_the_task() {
    let mut desktop = Desktop::start().await;
    desktop.start_notifications().await;
    desktop.launch_with(&[]);
    desktop.see_window(MAIN_WINDOW).await;
    desktop.close_window(MAIN_WINDOW).await;

    desktop.add_task_due_now("Feed <b>Tom</b> & 小白").await;
    let body = desktop.see_notification("Feed <b>Tom</b> & 小白").await;
    assert!(body.contains("Due"), "{body}");

    desktop.answer_notification("Done").await;
    desktop.has_open_tasks(&[]).await;
    assert_eq!(desktop.factotum(&["list", "--all"]).await[0]["status"], "done");
    assert_eq!(desktop.windows().await, [""; 0]);
}

#[tokio::test]
async fn a_click_on_the_notification_shows_its_task() {
    let mut desktop = Desktop::start().await;
    desktop.start_notifications().await;
    let page = launch_without_a_model(&mut desktop).await;
    desktop.close_window(MAIN_WINDOW).await;

    desktop.add_task_due_now("Take the bread out").await;
    desktop.see_notification("Take the bread out").await;
    desktop.answer_notification("Open").await;

    desktop.see_window(MAIN_WINDOW).await;
    page.see_value("Title", "Take the bread out").await;
}

#[tokio::test]
async fn a_reminder_waits_for_the_app_and_a_snooze_survives_a_restart() {
    let mut desktop = Desktop::start().await;
    desktop.start_notifications().await;
    desktop.add_task_due_now("Move the car").await;
    desktop.launch_with(&["--hidden"]);
    desktop.see_notification("Move the car").await;

    desktop.answer_notification("Snooze 10 minutes").await;
    // A snooze shows nowhere but in the database.
    let database = rusqlite::Connection::open(desktop.data_folder().join("factotum.db")).unwrap();
    let is_snoozed = || database.prepare("SELECT 1 FROM alarms").unwrap().exists([]).unwrap();
    until("the snooze to be stored", async || is_snoozed()).await;
    desktop.quit().await;

    // The app runs on the real clock, so the snooze is made an hour older instead.
    database.execute("UPDATE alarms SET at = strftime('%FT%T', at, '-1 hour')", []).unwrap();
    desktop.launch_with(&["--hidden"]);
    let body = desktop.see_notification("Move the car").await;
    assert!(body.starts_with("Late reminder"), "{body}");
}

#[tokio::test]
async fn with_no_notification_server_the_window_comes_back() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    desktop.close_window(MAIN_WINDOW).await;

    desktop.add_task_due_now("Move the car").await;
    desktop.see_window(MAIN_WINDOW).await;
    page.find("button", "Snooze 10 minutes").await;
}
