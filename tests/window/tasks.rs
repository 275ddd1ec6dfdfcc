//! Tasks that come from outside the window, and that are shown outside it.

use std::fs;

use factotum_tests::{
    desktop::{Desktop, MAIN_WINDOW, until},
    feed::calendar,
};

use crate::steps::{launch_without_a_model, open_settings, see_task};

/// GTK ignores the key that accepts until it has looked the path up.
async fn answer_file_dialog(desktop: &Desktop, title: &str, path: &str, accept: &str) {
    desktop.see_window(title).await;
    desktop.press("ctrl+l ctrl+a").await;
    desktop.type_text(path).await;
    until("the dialog to take the path", async || {
        desktop.press(accept).await;
        desktop.windows().await == [MAIN_WINDOW]
    })
    .await;
}

#[tokio::test]
async fn a_task_added_by_the_command_appears() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.click("button", "Inbox").await;

    desktop.factotum(&["add", "Return the ladder"]).await;
    see_task(&page, "Return the ladder").await;
}

#[tokio::test]
async fn the_tray_follows_what_is_due_today_and_a_click_shows_the_task() {
    let mut desktop = Desktop::start().await;
    let tray = desktop.start_tray().await;
    let page = launch_without_a_model(&mut desktop).await;
    tray.see(&["Quick add…", "Nothing due today", "Open Factotum", "Quit"]).await;

    desktop.factotum(&["add", "Mow the lawn tomorrow"]).await;
    desktop.factotum(&["add", "Call R&D today"]).await;
    tray.see(&["Quick add…", "1 task today", "Call R&D", "Open Factotum", "Quit"]).await;

    desktop.close_window(MAIN_WINDOW).await;
    tray.click("Call R&D").await;
    desktop.see_window(MAIN_WINDOW).await;
    page.see_value("Title", "Call R&D").await;

    open_settings(&page, "General").await;
    page.select("Language", "简体中文").await;
    tray.see(&["快速添加…", "今天有 1 项任务", "Call R&D", "打开 Factotum", "退出"]).await;
}

#[tokio::test]
async fn the_tray_lists_todays_events_and_a_click_joins_one() {
    let mut desktop = Desktop::start().await;
    let (tray, opened) = (desktop.start_tray().await, desktop.record_browser());
    let _page = launch_without_a_model(&mut desktop).await;
    let (file, link) = (desktop.home().join("work.ics"), "https://meet.example.org/j/123");
    let summit = "UID:1|SUMMARY:Summit|DTSTART:20200101T090000Z|DTEND:20990101T090000Z";
    let past = "UID:2|SUMMARY:Kick-off|DTSTART:20200101T090000Z";
    fs::write(&file, calendar(&[&format!("{summit}|X-GOOGLE-CONFERENCE:{link}"), past])).unwrap();

    desktop.factotum(&["calendar", "add", file.to_str().unwrap()]).await;
    let join = "Now · Join Summit";
    tray.see(&["Quick add…", join, "Nothing due today", "Open Factotum", "Quit"]).await;
    tray.click(join).await;
    until("the browser to be given the link", async || {
        fs::read_to_string(&opened).is_ok_and(|links| links.trim() == link)
    })
    .await;
}

#[tokio::test]
async fn a_file_chosen_in_the_dialog_is_previewed_then_imported() {
    let mut desktop = Desktop::start().await;
    let file = desktop.home().join("list.md");
    fs::write(&file, "- [ ] Descale the kettle\n- [ ] 给妈妈打电话\n").unwrap();
    let page = launch_without_a_model(&mut desktop).await;
    open_settings(&page, "Data").await;

    page.click("button", "Import…").await;
    answer_file_dialog(&desktop, "Choose a file", "~/list.md", "alt+o").await;
    page.see("2 tasks to add").await;
    desktop.has_open_tasks(&[]).await;

    page.click("button", "Import 2 tasks").await;
    see_task(&page, "给妈妈打电话").await;
    desktop.has_open_tasks(&["Descale the kettle", "给妈妈打电话"]).await;
}

#[tokio::test]
async fn an_export_goes_where_the_dialog_says() {
    let mut desktop = Desktop::start().await;
    let file = desktop.home().join("out.md");
    desktop.factotum(&["add", "Return the ladder"]).await;
    let page = launch_without_a_model(&mut desktop).await;
    open_settings(&page, "Data").await;

    page.click("button", "Export…").await;
    page.click("menuitem", "Export as Markdown checklist…").await;
    answer_file_dialog(&desktop, "Save as", "~/out.md", "alt+s").await;

    page.see("Exported 1 task").await;
    assert!(fs::read_to_string(file).unwrap().contains("- [ ] Return the ladder"));
}
