//! A real MCP server, from Settings to the chat to Activity.

use factotum_tests::{
    desktop::{Desktop, MAIN_WINDOW},
    provider::Script,
};
use serde_json::json;

use crate::steps::{open_screen, open_settings, scripted_model};

const EVERYTHING: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/servers/node_modules/@modelcontextprotocol/server-everything/dist/index.js"
);
const ECHO: &str = "mcp__everything__echo";

#[tokio::test]
async fn a_server_added_in_settings_runs_only_the_calls_that_are_approved() {
    let mut desktop = Desktop::start().await;
    desktop.start_notifications().await;
    let model = scripted_model(&mut desktop).await;
    let last_result = || {
        let request = model.requests().pop().unwrap();
        request["messages"].as_array().unwrap().last().unwrap()["content"].to_string()
    };
    let page = desktop.launch().await;

    open_settings(&page, "Tools").await;
    page.click("button", "Add a server").await;
    page.click("button", "Enter a command or address…").await;
    page.fill("Name", "everything").await;
    page.fill("Command", &format!(r#"node "{EVERYTHING}""#)).await;
    page.click("button", "Save").await;
    page.see_in("list", "Servers", "Connected").await;

    model.push(Script::call(ECHO, json!({ "message": "over the hills" })));
    model.push(Script::text("It came back."));
    page.submit("Message", "echo a message back to me").await;
    page.see_in("region", "Approval needed", "over the hills").await;
    page.see_in("region", "Approval needed", "everything").await;
    assert_eq!(model.requests().len(), 1);
    assert!(model.requests()[0]["tools"].to_string().contains(ECHO));
    page.click("button", "Allow once").await;
    page.see("It came back.").await;
    assert!(last_result().contains("Echo: over the hills"), "{}", last_result());
    page.unfold("Used echo from everything").await;
    page.see("Echo: over the hills").await;
    page.see_in("region", "Receipt", "Cannot be undone").await;
    page.find_none("button", "Undo").await;

    // Once was once: the next call asks again, this time with nobody looking.
    let (call, gate) = Script::call(ECHO, json!({ "message": "far away" })).held();
    model.push(call);
    model.push(Script::text("I left it."));
    page.submit("Message", "echo another").await;
    page.find("button", "Stop").await;
    desktop.close_window(MAIN_WINDOW).await;
    gate.release();
    let body = desktop.see_notification("Factotum is waiting for you").await;
    assert_eq!(body, "echo needs your approval.");
    desktop.answer_notification("Open").await;
    desktop.see_window(MAIN_WINDOW).await;
    page.see_in("region", "Approval needed", "far away").await;
    page.click("button", "Deny").await;
    page.see("I left it.").await;
    assert!(!last_result().contains("Echo:"), "{}", last_result());

    open_screen(&page, "Activity").await;
    page.see("Denied by you").await;
    page.see_in("listitem", "everything · echo", "Approved by you").await;
    assert_eq!(model.refusals(), [""; 0]);
}
