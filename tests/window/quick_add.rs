//! The small window, and each way to reach it. These tests use the real keyboard.

use factotum_tests::desktop::{Desktop, MAIN_WINDOW, QUICK_ADD_WINDOW};
use serde_json::json;

use crate::steps::{launch_without_a_model, open_settings, see_task};

const SHORTCUT_FAILED: &str = "couldn’t register this shortcut";
const NO_TRAY: &str = "This desktop has no tray";

async fn add(desktop: &Desktop, line: &str) {
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.type_text(line).await;
    desktop.press("Return").await;
    desktop.see_no_window(QUICK_ADD_WINDOW).await;
}

#[tokio::test]
async fn from_the_tray() {
    let mut desktop = Desktop::start().await;
    let tray = desktop.start_tray().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.quick_add_is_warm().await;

    tray.click("Quick add…").await;
    desktop.see_centred((620, 132)).await;
    add(&desktop, "Buy stamps today p1").await;

    see_task(&page, "Buy stamps").await;
    assert_eq!(desktop.factotum(&["list"]).await[0]["priority"], "high");
}

#[tokio::test]
async fn by_the_global_shortcut_with_the_window_closed() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.quick_add_is_warm().await;
    desktop.close_window(MAIN_WINDOW).await;

    for line in ["Oil the gate", "Sweep the yard"] {
        desktop.press("ctrl+shift+space").await;
        add(&desktop, line).await;
    }
    desktop.has_open_tasks(&["Oil the gate", "Sweep the yard"]).await;
}

#[tokio::test]
async fn escape_or_looking_away_hides_it() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.quick_add_is_warm().await;

    desktop.press("ctrl+shift+space").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.press("Escape").await;
    desktop.see_no_window(QUICK_ADD_WINDOW).await;

    desktop.press("ctrl+shift+space").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.focus_window(MAIN_WINDOW).await;
    desktop.see_no_window(QUICK_ADD_WINDOW).await;
}

#[tokio::test]
async fn a_shortcut_that_is_taken_is_said_in_settings_and_another_works() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    open_settings(&page, "General").await;

    // Another program has this one. Its keys would never reach the page, so they cannot be recorded.
    let mut preferences = page.call("settings", json!({})).await["preferences"].take();
    preferences["shortcut"] = json!("Control+Alt+T");
    page.call("set_preferences", json!({ "preferences": preferences })).await;
    page.see(SHORTCUT_FAILED).await;
    page.see("factotum-desktop --quick-add").await;

    page.click("button", "Quick add shortcut").await;
    page.see("Press the keys").await;
    desktop.press("ctrl+alt+n").await;
    page.see_no(SHORTCUT_FAILED).await;
    desktop.press("ctrl+alt+n").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
}

#[tokio::test]
async fn on_wayland_with_no_tray_settings_says_both_and_the_window_stays_reachable() {
    let mut desktop = Desktop::start().await;
    desktop.set("XDG_SESSION_TYPE", "wayland");
    let page = launch_without_a_model(&mut desktop).await;
    open_settings(&page, "General").await;
    page.see("does not let apps set global shortcuts").await;
    page.see(NO_TRAY).await;
    page.see("factotum-desktop --quick-add").await;

    desktop.close_window(MAIN_WINDOW).await;
    desktop.launch_again(&[]).await;
    desktop.see_window(MAIN_WINDOW).await;
}

#[tokio::test]
async fn an_xembed_panel_counts_as_a_tray() {
    let mut desktop = Desktop::start().await;
    desktop.start_old_tray().await;
    let page = launch_without_a_model(&mut desktop).await;
    open_settings(&page, "General").await;
    page.find("checkbox", "Start at login").await;
    page.see_no(NO_TRAY).await;
}

#[tokio::test]
async fn a_first_launch_for_quick_add_shows_only_that() {
    let mut desktop = Desktop::start().await;
    desktop.launch_with(&["--quick-add"]);

    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.see_centred((620, 132)).await;
    assert_eq!(desktop.windows().await, [QUICK_ADD_WINDOW]);
}
