//! Another app changes tasks through `factotum mcp serve` while the window is open.

use factotum_tests::{
    desktop::Desktop,
    terminal::{Terminal, finish},
};
use serde_json::{Value, json};

use crate::steps::{launch_without_a_model, open_screen, see_no_task, see_task};

/// One whole connection, which adds these tasks in one call.
async fn add_as(desktop: &Desktop, client: &str, first: &str, more: &[&str]) {
    let about = json!({ "name": client, "version": "1" });
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about });
    let more: Value = more.iter().map(|title| json!({ "title": title })).collect();
    let call = json!({ "name": "add_task", "arguments": { "title": first, "more": more } });
    let lines = [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call }),
    ];
    let terminal = Terminal::open().await;
    let mut server = terminal.command(&["mcp", "serve"]);
    let input = lines.map(|line| format!("{line}\n")).concat();
    let answers = finish(server.env("FACTOTUM_HOME", desktop.data_folder()), &input).await;
    assert_eq!(answers.last()["result"]["isError"], false, "{answers:?}");
}

#[tokio::test]
async fn a_clients_change_shows_at_once_and_can_be_undone_after_a_restart_too() {
    let mut desktop = Desktop::start().await;
    let page = launch_without_a_model(&mut desktop).await;
    page.click("button", "Inbox").await;
    desktop.factotum(&["add", "Return the ladder"]).await;
    see_task(&page, "Return the ladder").await;

    add_as(&desktop, "claude-ai", "Renew the passport", &[]).await;
    see_task(&page, "Renew the passport").await;
    page.see("Claude: Added “Renew the passport”").await;
    page.click("button", "Undo").await;
    see_no_task(&page, "Renew the passport").await;
    page.click("button", "Redo").await;
    see_task(&page, "Renew the passport").await;

    add_as(&desktop, "cursor-vscode", "订机票", &["订酒店"]).await;
    page.see("Cursor: Added 2 tasks").await;
    desktop.press("ctrl+z").await;
    desktop.has_open_tasks(&["Renew the passport", "订机票", "订酒店"]).await;

    desktop.quit().await;
    let page = desktop.launch().await;
    open_screen(&page, "Activity").await;
    page.click("button", "Other apps").await;
    page.see("订酒店").await;
    // The last such button, which is on the oldest receipt.
    page.click("button", "Undo").await;
    desktop.has_open_tasks(&["订机票", "订酒店"]).await;
}
