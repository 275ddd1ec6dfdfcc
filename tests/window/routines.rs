//! Routines that fire while nobody is looking.

use factotum_tests::{
    desktop::{Desktop, MAIN_WINDOW, until},
    provider::Script,
};
use serde_json::json;

use crate::steps::{launch_without_a_model, open_screen, scripted_model};

/// The soonest that a schedule can name is the next minute, which is a long wait.
fn make_due(desktop: &Desktop) {
    let database = rusqlite::Connection::open(desktop.data_folder().join("factotum.db"))
        .expect("the database");
    let changed =
        database.execute("UPDATE routines SET next = '2020-01-01T08:00' WHERE enabled", []);
    assert_eq!(changed.expect("the write"), 1);
}

#[tokio::test]
async fn the_brief_fires_with_the_window_closed_and_its_report_is_there_on_opening() {
    let mut desktop = Desktop::start().await;
    desktop.start_notifications().await;
    desktop.factotum(&["add", "Pay the plumber today"]).await;
    let page = launch_without_a_model(&mut desktop).await;
    open_screen(&page, "Routines").await;
    page.click("checkbox", "Enable Morning brief").await;
    page.see_in("listitem", "Morning brief", "Next:").await;
    desktop.close_window(MAIN_WINDOW).await;

    make_due(&desktop);
    let body = desktop.see_notification("Morning brief").await;
    assert!(body.contains("Pay the plumber"), "{body}");
    assert_eq!(desktop.windows().await, [""; 0]);

    desktop.answer_notification("Open").await;
    desktop.see_window(MAIN_WINDOW).await;
    page.see_in("article", "Morning brief", "Pay the plumber").await;
    page.click("button", "Back to reports").await;
    page.see_in("region", "From routines", "Morning brief").await;
}

#[tokio::test]
async fn a_run_waits_for_approval_and_its_notification_goes_once_it_is_answered() {
    let mut desktop = Desktop::start().await;
    desktop.start_notifications().await;
    let model = scripted_model(&mut desktop).await;
    let page = desktop.launch().await;
    page.call("set_permission", json!({ "tools": ["add_task"], "permission": "ask" })).await;
    open_screen(&page, "Routines").await;
    page.click("button", "New routine").await;
    page.fill("Name", "Plan the day").await;
    page.fill("When", "every 5 minutes").await;
    page.see("A routine cannot run more than once an hour").await;
    page.fill("When", "every Friday at 4pm").await;
    page.see("Every Friday, at 4:00").await;
    page.fill("What to ask", "Add what I am missing").await;
    page.click("button", "Create").await;
    page.see_in("listitem", "Plan the day", "Next:").await;
    desktop.close_window(MAIN_WINDOW).await;

    model.push(Script::call("add_task", json!({ "title": "Stretch" })));
    model.push(Script::text("I added a stretch."));
    make_due(&desktop);
    desktop.see_notification("“Plan the day” is waiting for you").await;
    desktop.launch_again(&[]).await;
    page.click("button", "Answer").await;
    assert_eq!(desktop.notifications_showing().await, 1);
    page.click("button", "Allow once").await;
    until("the notification to go", async || desktop.notifications_showing().await == 0).await;
    desktop.has_open_tasks(&["Stretch"]).await;

    page.see("I added a stretch.").await;
    // The window stays on Routines, wherever the run's task went.
    page.click("button", "Show report").await;
    page.see_in("article", "Plan the day", "I added a stretch.").await;
}
