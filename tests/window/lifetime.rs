//! Starting, closing, starting again and quitting.

use std::fs;

use factotum_tests::{
    desktop::{Desktop, MAIN_WINDOW, QUICK_ADD_WINDOW, until},
    provider::Script,
};
use serde_json::json;

use crate::steps::{launch_without_a_model, open_settings, scripted_model, see_task};

#[tokio::test]
async fn a_restart_keeps_tasks_chats_the_draft_and_the_window_size() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    model.push(Script::call("add_task", json!({ "title": "Book the ferry" })));
    model.push(Script::text("The ferry is on your list."));
    let page = desktop.launch().await;
    desktop.see_size((1200, 780)).await;
    desktop.resize_window(MAIN_WINDOW, (1280, 720)).await;
    page.submit("Message", "I need to book the ferry").await;
    page.see("The ferry is on your list.").await;
    page.fill("Message", "and then 买船票").await;
    let chat = page.call("chats", json!({})).await[0]["id"].clone();
    until("the draft to be saved", async || {
        page.call("draft", json!({ "chat": chat })).await == "and then 买船票"
    })
    .await;

    desktop.quit().await;
    let page = desktop.launch().await;

    desktop.see_size((1280, 720)).await;
    page.see("The ferry is on your list.").await;
    page.see_value("Message", "and then 买船票").await;
    page.click("button", "Inbox").await;
    see_task(&page, "Book the ferry").await;
}

#[tokio::test]
async fn quitting_saves_a_title_that_is_being_typed() {
    let mut desktop = Desktop::start().await;
    let _model = scripted_model(&mut desktop).await;
    desktop.factotum(&["add", "Water"]).await;
    let page = desktop.launch().await;
    page.click("button", "Water").await;
    page.fill("Title", "Water the ferns").await;

    desktop.quit().await;
    see_task(&desktop.launch().await, "Water the ferns").await;
}

#[tokio::test]
async fn quitting_in_the_middle_of_a_reply_leaves_the_chat_usable() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    let (unfinished, _gate) = Script::text("Beginning, middle and the end").held();
    model.push(unfinished);
    model.push(Script::text("Here again."));
    let page = desktop.launch().await;
    page.submit("Message", "tell me a story").await;
    page.see("Beginning").await;

    desktop.quit().await;
    let page = desktop.launch().await;

    page.see("Stopped").await;
    page.submit("Message", "are you there?").await;
    page.see("Here again.").await;
}

#[tokio::test]
async fn closing_the_window_keeps_the_tray() {
    let mut desktop = Desktop::start().await;
    let tray = desktop.start_tray().await;
    desktop.launch_with(&[]);
    desktop.see_window(MAIN_WINDOW).await;

    desktop.close_window(MAIN_WINDOW).await;
    tray.click("Open Factotum").await;
    desktop.see_window(MAIN_WINDOW).await;

    tray.click("Quit").await;
    assert!(desktop.exit_status().await.success());
}

#[tokio::test]
async fn a_window_that_stays_closed_is_destroyed_and_comes_back_with_its_draft() {
    let mut desktop = Desktop::start().await;
    let tray = desktop.start_tray().await;
    let _model = scripted_model(&mut desktop).await;
    desktop.factotum(&["add", "Water the ferns today"]).await;
    let page = desktop.launch().await;
    page.quick_add_is_warm().await;
    desktop.resize_window(MAIN_WINDOW, (1280, 720)).await;
    page.fill("Message", "and then 买船票").await;
    desktop.press("ctrl+shift+space").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.type_text("Oil the").await;
    desktop.focus_window(MAIN_WINDOW).await;

    desktop.close_window(MAIN_WINDOW).await;
    page.is_released().await;

    desktop.press("ctrl+shift+space").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.type_text(" gate").await;
    desktop.press("Return").await;
    desktop.has_open_tasks(&["Water the ferns", "Oil the gate"]).await;

    tray.click("Water the ferns").await;
    desktop.see_window(MAIN_WINDOW).await;
    desktop.see_size((1280, 720)).await;
    page.turn_to_new().await;
    page.see_value("Message", "and then 买船票").await;
    page.see_value("Title", "Water the ferns").await;
}

#[tokio::test]
async fn the_app_outlives_both_its_windows() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.quick_add_is_warm().await;

    desktop.close_window(MAIN_WINDOW).await;
    page.is_released().await;

    desktop.press("ctrl+shift+space").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.launch_again(&[]).await;
    desktop.see_window(MAIN_WINDOW).await;
    desktop.quit().await;
}

#[tokio::test]
async fn a_second_launch_hands_over_to_the_first() {
    let mut desktop = Desktop::start().await;
    desktop.launch_with(&[]);
    desktop.see_window(MAIN_WINDOW).await;
    desktop.close_window(MAIN_WINDOW).await;

    desktop.launch_again(&["--quick-add"]).await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    assert_eq!(desktop.windows().await, [QUICK_ADD_WINDOW]);

    desktop.launch_again(&[]).await;
    desktop.see_window(MAIN_WINDOW).await;
    desktop.see_no_window(QUICK_ADD_WINDOW).await;
    assert_eq!(desktop.windows().await, [MAIN_WINDOW]);
}

#[tokio::test]
async fn the_command_line_brings_up_each_window_of_a_hidden_app() {
    let mut desktop = Desktop::start().await;
    let tray = desktop.start_tray().await;
    desktop.launch_with(&["--hidden"]);
    tray.see(&["Quick add…", "Nothing due today", "Open Factotum", "Quit"]).await;

    desktop.factotum(&["quick-add"]).await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    assert_eq!(desktop.windows().await, [QUICK_ADD_WINDOW]);

    desktop.factotum(&["open"]).await;
    desktop.see_window(MAIN_WINDOW).await;
}

#[tokio::test]
async fn start_at_login_follows_its_setting() {
    let mut desktop = Desktop::start().await;
    let entry = desktop.home().join(".config/autostart/Factotum.desktop");
    let page = launch_without_a_model(&mut desktop).await;
    open_settings(&page, "General").await;
    assert!(!entry.exists());

    page.click("checkbox", "Start at login").await;
    until("a login entry that starts the app hidden", async || {
        fs::read_to_string(&entry).is_ok_and(|entry| entry.contains("factotum-desktop --hidden"))
    })
    .await;

    page.click("checkbox", "Start at login").await;
    until("the login entry to go", async || !entry.exists()).await;
}
