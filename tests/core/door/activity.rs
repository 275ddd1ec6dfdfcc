//! Finding entries in the log of tool calls.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn tools_found(door: &Door, filter: Value) -> Value {
    let entries = door.call("activity", json!({ "filter": filter })).await;
    entries.as_array().expect("entries").iter().map(|entry| entry["tool"].clone()).collect()
}

#[tokio::test]
async fn the_filter_finds_the_words_that_a_row_shows() {
    let door = Door::open().await;
    door.use_tool("add_task", json!({ "title": "Écrire à Li" })).await;
    door.use_tool("list_tasks", json!({})).await;

    for text in ["added", "已添加", "li ADDED écrire", "add_task"] {
        assert_eq!(
            tools_found(&door, json!({ "text": text })).await,
            json!(["add_task"]),
            "{text}"
        );
    }
    let labels = json!({ "list_tasks": "Find tasks", "allowed": "Allowed" });
    let filter = json!({ "text": "Allowed · Find tasks", "labels": labels });
    assert_eq!(tools_found(&door, filter).await, json!(["list_tasks"]));
}

#[tokio::test]
async fn a_call_that_was_not_allowed_has_not_failed() {
    let door = Door::open().await;
    door.call("set_permission", json!({ "tools": ["add_task"], "permission": "deny" })).await;
    door.use_tool("add_task", json!({ "title": "Milk" })).await;
    door.use_tool("update_task", json!({ "ids": ["7"], "status": "done" })).await;

    assert_eq!(tools_found(&door, json!({})).await, json!(["update_task", "add_task"]));
    assert_eq!(tools_found(&door, json!({ "failed": true })).await, json!(["update_task"]));
}
