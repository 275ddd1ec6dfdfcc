//! The app as a native Wayland client under sway, with real keys and the real portal front end.

use std::fs;

use factotum_tests::desktop::{Choice, Desktop, MAIN_WINDOW, Page, QUICK_ADD_WINDOW, until};
use serde_json::json;

use crate::steps::{launch_without_a_model, open_settings};

const UNSUPPORTED: &str = "does not let apps set global shortcuts";
const DECLINED: &str = "The request for the shortcut was declined.";

async fn launch_in_settings(desktop: &mut Desktop) -> Page {
    let page = launch_without_a_model(desktop).await;
    page.quick_add_is_warm().await;
    open_settings(&page, "General").await;
    page
}

/// Types into quick add, which must be small, afloat and in the middle of the screen.
async fn add(desktop: &Desktop, line: &str) {
    let middle = json!({ "x": 390, "y": 384, "width": 620, "height": 132 });
    until("quick add to float in the middle of the screen", async || {
        let window = desktop.focused_in_sway(QUICK_ADD_WINDOW).await;
        window["type"] == "floating_con" && window["rect"] == middle
    })
    .await;
    desktop.type_text(line).await;
    desktop.keep_screenshot("wayland-quick-add");
    desktop.press("Return").await;
    desktop.see_no_window(QUICK_ADD_WINDOW).await;
}

async fn set_shortcut(page: &Page, keys: &str) {
    let mut preferences = page.call("settings", json!({})).await["preferences"].take();
    preferences["shortcut"] = json!(keys);
    page.call("set_preferences", json!({ "preferences": preferences })).await;
}

async fn doctor_says(desktop: &Desktop, words: &str) {
    until(&format!("the doctor to say “{words}”"), async || {
        let found = desktop.factotum(&["doctor", "--timeout", "300"]).await;
        found.iter().any(|line| line["check"] == "shortcut" && line.to_string().contains(words))
    })
    .await;
}

#[tokio::test]
async fn the_portal_binds_the_shortcut_and_settings_shows_the_keys_that_it_chose() {
    let mut desktop = Desktop::start_wayland().await;
    let mut portal = desktop.start_portal().await;
    let page = launch_in_settings(&mut desktop).await;

    let dialog = portal.dialog().await;
    assert_eq!((&*dialog.description, &*dialog.trigger), ("Open quick add", "CTRL+SHIFT+space"));
    page.see("Waiting for your desktop").await;
    dialog.answer(Choice::Keys("Meta+N"));
    page.see("Meta+N").await;
    doctor_says(&desktop, "Meta+N").await;
    desktop.keep_screenshot("wayland-bound");

    portal.press(Some(&desktop.activation_token())).await;
    add(&desktop, "Oil the gate tomorrow").await;
    portal.change_keys("Meta+Q").await;
    page.see("Meta+Q").await;

    desktop.restart_portal(&mut portal).await;
    portal.dialog().await.answer(Choice::UnreportedKeys("Meta+R"));
    page.see("Meta+R").await;
    desktop.tell_sway("workspace 2").await;
    portal.press(None).await;
    add(&desktop, "Sweep the yard").await;
    desktop.has_open_tasks(&["Oil the gate", "Sweep the yard"]).await;

    portal.change_keys("").await;
    page.see("assigned any keys").await;
}

#[tokio::test]
async fn other_keys_are_asked_for_anew_and_none_ends_the_session() {
    let mut desktop = Desktop::start_wayland().await;
    let mut portal = desktop.start_portal().await;
    let page = launch_in_settings(&mut desktop).await;

    let mut dialogs = vec![portal.dialog().await];
    for (keys, trigger) in [
        ("Control+Alt+N", "CTRL+ALT+n"),
        ("Super+Shift+7", "SHIFT+LOGO+7"),
        ("Alt+Enter", "ALT+Return"),
        ("Control+Backquote", "CTRL+grave"),
        ("Control+ArrowUp", "CTRL+Up"),
        ("Control+NumpadAdd", "CTRL+KP_Add"),
        ("Alt+F9", "ALT+F9"),
    ] {
        set_shortcut(&page, keys).await;
        let dialog = portal.dialog().await;
        assert_eq!(dialog.trigger, trigger);
        assert!(dialogs.iter().all(|earlier| earlier.id != dialog.id), "{}", dialog.id);
        dialogs.push(dialog);
    }
    dialogs.pop().unwrap().answer(Choice::Keys("Press Alt and F9"));
    page.see("Press Alt and F9").await;
    portal.see_sessions(1).await;

    set_shortcut(&page, "").await;
    portal.see_sessions(0).await;
    page.see_no("Press Alt and F9").await;
}

#[tokio::test]
async fn a_user_who_declined_is_asked_again_only_on_request() {
    let mut desktop = Desktop::start_wayland().await;
    let mut portal = desktop.start_portal().await;
    let page = launch_in_settings(&mut desktop).await;
    portal.dialog().await.answer(Choice::Decline);
    page.see(DECLINED).await;
    doctor_says(&desktop, "Ask again").await;
    desktop.keep_screenshot("wayland-declined");

    desktop.quit().await;
    let page = desktop.launch().await;
    open_settings(&page, "General").await;
    page.see(DECLINED).await;
    assert!(!portal.has_dialog());

    page.click("button", "Ask again").await;
    portal.dialog().await.answer(Choice::Keys("Meta+N"));
    page.see("Meta+N").await;
    page.see_no(DECLINED).await;
}

#[tokio::test]
async fn keys_that_gnome_binds_while_it_reports_a_failure_work() {
    let mut desktop = Desktop::start_wayland().await;
    let mut portal = desktop.start_portal().await;
    let page = launch_in_settings(&mut desktop).await;
    portal.dialog().await.answer(Choice::KeysWithFailure("Press <Shift><Control>space"));
    page.see("Press Shift+Ctrl+space").await;
    portal.press(None).await;
    add(&desktop, "Oil the gate").await;
    desktop.has_open_tasks(&["Oil the gate"]).await;
}

#[tokio::test]
async fn a_desktop_that_binds_nothing_is_not_asked_without_end() {
    let mut desktop = Desktop::start_wayland().await;
    let mut portal = desktop.start_portal().await;
    let page = launch_in_settings(&mut desktop).await;
    portal.dialog().await.answer(Choice::Ignore);
    page.click("button", "Ask again").await;
    portal.dialog().await.answer(Choice::Keys("Meta+N"));
    page.see("Meta+N").await;

    // The first failure may be a fault, since the keys were granted before.
    desktop.restart_portal(&mut portal).await;
    portal.dialog().await.answer(Choice::Fail);
    portal.dialog().await.answer(Choice::Fail);
    page.see(DECLINED).await;
    portal.see_sessions(0).await;
}

#[tokio::test]
async fn with_no_portal_settings_gives_a_command_that_works() {
    let mut desktop = Desktop::start_wayland().await;
    desktop.set("FACTOTUM_HOME", desktop.home().join("Li's tasks"));
    let page = launch_in_settings(&mut desktop).await;
    page.see(UNSUPPORTED).await;
    page.see("This shortcut is not active.").await;
    let shown = page.find("region", "Quick add command").await.prop("textContent").await;
    let command = shown.unwrap().unwrap();
    doctor_says(&desktop, "factotum-desktop --quick-add").await;
    page.click("button", "Copy").await;
    page.find("button", "Copied").await;
    desktop.keep_screenshot("wayland-no-portal");
    page.select("Language", "简体中文").await;
    page.see("当前桌面不支持由应用设置全局快捷键。").await;
    desktop.keep_screenshot("wayland-no-portal-zh");

    // It must find the same data when it has to start the app itself.
    desktop.quit().await;
    desktop.launch_program("env".as_ref(), &["-u", "FACTOTUM_HOME", "sh", "-c", &command]);
    desktop.see_window(QUICK_ADD_WINDOW).await;
    assert!(!desktop.data_folder().exists(), "the usual folder is not used");
}

#[tokio::test]
async fn both_windows_take_the_keyboard_from_the_tray_the_command_and_a_launcher() {
    let mut desktop = Desktop::start_wayland().await;
    let tray = desktop.start_tray().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.quick_add_is_warm().await;

    tray.click("Quick add…").await;
    add(&desktop, "From the tray").await;
    desktop.factotum(&["quick-add"]).await;
    add(&desktop, "From the command").await;
    desktop.has_open_tasks(&["From the tray", "From the command"]).await;

    desktop.factotum(&["quick-add"]).await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.tell_sway("workspace 2").await;
    desktop.see_no_window(QUICK_ADD_WINDOW).await;
    tray.click("Open Factotum").await;
    let main = desktop.focused_in_sway(MAIN_WINDOW).await;

    // With a token it stays the same window, where one that appeared anew would have another id.
    for variable in ["DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN"] {
        desktop.tell_sway("workspace 3").await;
        desktop.set(variable, desktop.activation_token());
        desktop.factotum(&["open"]).await;
        assert_eq!(desktop.focused_in_sway(MAIN_WINDOW).await["id"], main["id"]);
    }
}

#[tokio::test]
async fn a_portal_that_does_not_know_the_app_is_given_a_desktop_entry() {
    let mut desktop = Desktop::start_wayland().await;
    let registry = desktop.start_registry().await;
    desktop.launch_with(&["--hidden"]);

    let entry = registry.registered().await;
    assert!(entry.ends_with("app.factotum.Factotum.desktop"), "{entry:?}");
    let entry = fs::read_to_string(entry).unwrap();
    assert!(entry.contains("\nNoDisplay=true\n") && entry.ends_with("/factotum-desktop\"\n"));
}
