//! The doctor in Settings and in the terminal, on a desktop that gains and loses its parts.

use std::fs;

use factotum_tests::{
    desktop::{Desktop, eventually, until},
    provider::{Script, ScriptedProvider},
};
use serde_json::json;

use crate::steps::{launch_without_a_model, open_settings};

#[tokio::test]
async fn the_checks_follow_the_desktop_and_say_what_to_do() {
    let mut desktop = Desktop::start().await;
    let opened = desktop.record_browser();
    desktop.start_keychain().await;
    let page = launch_without_a_model(&mut desktop).await;
    let model = ScriptedProvider::start().await;
    model.always(|_| Script::text("OK"));
    model.require_key("planted-key");
    let draft = json!({ "preset": "custom", "base_url": model.url(), "model": "scripted", "key": "planted-key" });
    page.call("save_provider", json!({ "draft": draft })).await;

    open_settings(&page, "Advanced").await;
    page.click("button", "Doctor").await;
    page.find("button", "Run the checks").await;
    assert!(model.requests().is_empty(), "nothing is sent before the click");
    page.click("button", "Run the checks").await;
    page.see("No problems found.").await;
    for working in ["Model provider", "Keychain", "Quick add shortcut", "Database"] {
        page.see_in("listitem", working, "OK").await;
    }
    page.see_in("listitem", "Tray", "AppIndicator").await;
    let is_only_the_key =
        matches!(&desktop.secrets().await[..], [kept] if kept.contains("planted-key"));
    assert!(is_only_the_key, "the check's own entry is gone");

    let _tray = desktop.start_tray().await;
    let found = desktop.factotum(&["doctor", "--timeout", "300"]).await;
    for check in ["provider", "keychain", "tray", "shortcut"] {
        assert!(
            found.iter().any(|line| line["check"] == check && line["state"] == "ok"),
            "{found:?}"
        );
    }

    let mut preferences = page.call("settings", json!({})).await["preferences"].take();
    preferences["shortcut"] = "Ctrl+NoSuchKey".into();
    page.call("set_preferences", json!({ "preferences": preferences })).await;
    until("the shortcut to be refused", async || {
        page.call("settings", json!({})).await["desktop"]["shortcut"] == false
    })
    .await;
    model.require_key("another");
    desktop.lock_keychain().await;
    page.click("button", "Check again").await;
    page.see("2 checks failed.").await;
    page.see_in("listitem", "Model provider", "Problem").await;
    page.see_in("listitem", "Keychain", "Unlock the keychain").await;
    page.see_in("listitem", "Tray", "OK").await;
    page.see_in("listitem", "Quick add shortcut", "factotum-desktop --quick-add").await;

    page.invoke("open_logs", json!({})).await.unwrap();
    let logs = desktop.data_folder().join("logs");
    let shown = eventually("the folder to open", async || {
        fs::read_to_string(&opened).ok().filter(|lines| lines.ends_with('\n'))
    });
    assert_eq!(shown.await.trim(), logs.to_str().unwrap());
    let refused = json!({ "name": "test_provider", "args": { "draft": draft } });
    page.invoke("call", json!({ "command": refused })).await.unwrap_err();
    let log = fs::read_to_string(logs.join("app.log")).unwrap();
    assert!(log.contains("started version="), "{log}");
    assert!(log.contains(r#"failed command="test_provider" code="wrong_key""#), "{log}");
    assert_eq!(desktop.files_holding("planted-key").await, [""; 0]);
}
