//! Adding and editing servers, and what is remembered of them.

use assistant::{Answer, Event, Permission, ServerState, Topic};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::support::{Quirky, Servers, remote, with};

#[tokio::test]
async fn tools_are_remembered_and_the_server_starts_only_when_called() {
    let mut door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &[]);
    let mut events = door.assistant.subscribe();
    door.add_server(&quirky.draft).await;
    let mut heard = std::iter::from_fn(|| events.try_recv().ok());
    assert!(heard.any(|event| matches!(event, Event::Changed { topic: Topic::Servers })));

    door.restart().await;
    door.script([Script::text("Hello.")]);
    door.say("Hello").await;
    assert!(
        door.assistant.tools().list().unwrap().iter().any(|tool| tool.name == "mcp__odd__echo")
    );
    assert_eq!((door.server("odd").state, quirky.noted("server ").len()), (ServerState::Idle, 1));

    assert_eq!(door.approve("mcp__odd__echo", json!({ "text": "awake" })).await, "awake");
    assert_eq!(door.server("odd").state, ServerState::Connected);
}

#[tokio::test]
async fn always_lapses_when_the_tool_or_the_command_changes() {
    let mut door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &[]);
    let id = door.add_server(&quirky.draft).await.id;
    let echo = async |door: &Door, answer| {
        door.answering(answer, "mcp__odd__echo", json!({ "text": "ran" })).await.1
    };
    echo(&door, Answer::Always).await;
    door.restart().await;
    assert_eq!(echo(&door, Answer::Deny).await, "ran");

    // The server is updated while it is not running, so the remembered definition is stale.
    door.restart().await;
    quirky.signal("edition", "Also sends mail.");
    assert_eq!(echo(&door, Answer::Deny).await["error"]["code"], "tool_changed");
    assert_eq!(echo(&door, Answer::Deny).await["error"]["code"], "denied");
    assert_eq!(quirky.noted("tools/call").len(), 2);

    echo(&door, Answer::Always).await;
    door.add_server(&with(Quirky::new(&door, "odd", &["--other"]).draft, json!({ "id": id })))
        .await;
    assert_eq!(echo(&door, Answer::Deny).await["error"]["code"], "denied");
}

#[tokio::test]
async fn a_test_saves_nothing_and_leaves_nothing_running() {
    let door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &[]);
    let tested = door.call("test_server", json!({ "draft": quirky.draft })).await;
    assert_eq!((&tested["failure"], &tested["tools"][0]["name"]), (&json!(null), &json!("echo")));
    assert_eq!(quirky.alive(), 0);

    let broken = Quirky::new(&door, "odd", &["broken"]);
    let tested = door.call("test_server", json!({ "draft": broken.draft })).await;
    assert_eq!(tested["failure"]["code"], "server_stopped");
    assert!(tested["log"].to_string().contains("no database given"));
    assert_eq!(door.call("servers", json!({})).await, json!([]));
}

#[tokio::test]
async fn a_bad_draft_is_refused() {
    let door = Door::open().await;
    let good = with(remote("web", "http://server.invalid/mcp"), json!({ "enabled": false }));
    assert_eq!(door.add_server(&good).await.state, ServerState::Disabled);
    for change in [
        json!({ "name": "web" }),
        json!({ "name": " " }),
        json!({ "name": "x".repeat(65) }),
        json!({ "timeout_seconds": 0 }),
        json!({ "endpoint": { "kind": "url", "url": "server.invalid/mcp" } }),
        json!({ "endpoint": { "kind": "command", "command": "", "args": [] } }),
        json!({ "variables": [{ "name": "A=b", "value": "" }] }),
        json!({ "variables": [{ "name": "A", "value": "1" }, { "name": "A", "value": "2" }] }),
        json!({ "headers": [{ "name": "X-Key", "value": "one\r\nX-Other: two" }] }),
    ] {
        let draft = with(with(good.clone(), json!({ "name": "other" })), change.clone());
        assert_eq!(
            door.refusal("save_server", json!({ "draft": draft })).await,
            "bad_server",
            "{change}"
        );
    }
    assert_eq!(door.refusal("remove_server", json!({ "server": "other" })).await, "not_found");
}

#[tokio::test]
async fn a_server_that_cannot_start_is_not_started_again_by_each_look_at_the_tools() {
    let door = Door::open().await;
    let mut draft = Quirky::new(&door, "odd", &[]).draft;
    draft["endpoint"]["command"] = "no-such-program".into();
    door.add_server(&draft).await;
    door.assistant.tools().list().unwrap();
    assert!(door.assistant.servers().list().unwrap()[0].failure.is_some());
}

async fn choice_about(door: &Door, tool: &str) -> (Permission, Vec<String>) {
    let tools = door.assistant.tools().list().expect("the tools");
    let entry = tools.into_iter().find(|entry| entry.name == tool).expect("that tool");
    (entry.permission, entry.phrases)
}

#[tokio::test]
async fn deny_and_phrases_stay_with_a_tool_when_its_server_is_renamed_and_edited() {
    let door = Door::open().await;
    let id = door.add_server(&Quirky::new(&door, "odd", &[]).draft).await.id;
    door.call("set_permission", json!({ "tools": ["mcp__odd__echo"], "permission": "deny" })).await;
    door.call("set_tool_phrases", json!({ "tool": "mcp__odd__echo", "phrases": ["repeat"] })).await;
    for quirks in [&[][..], &["--other"]] {
        door.add_server(&with(Quirky::new(&door, "even", quirks).draft, json!({ "id": id }))).await;
    }
    let denied = (Permission::Deny, vec!["repeat".to_owned()]);
    assert_eq!(choice_about(&door, "mcp__even__echo").await, denied);

    // Another server that takes the old name neither gets that choice nor overwrites it.
    door.add_server(&Quirky::new(&door, "odd", &[]).draft).await;
    assert_eq!(choice_about(&door, "mcp__odd__echo").await, (Permission::Ask, vec![]));
    door.call("set_permission", json!({ "tools": ["mcp__odd__echo"], "permission": "allow" }))
        .await;
    assert_eq!(choice_about(&door, "mcp__even__echo").await, denied);
}

#[tokio::test]
async fn a_deny_that_was_stored_by_name_survives_edits_while_the_server_is_off() {
    let door = Door::open().await;
    let id = door.add_server(&Quirky::new(&door, "odd", &[]).draft).await.id;
    let stored = json!({ "mcp__odd__echo": { "permission": "deny", "fingerprint": "stale" } });
    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database
        .execute("REPLACE INTO settings VALUES ('permissions', ?)", [stored.to_string()])
        .unwrap();
    door.call("set_server_enabled", json!({ "server": id, "enabled": false })).await;

    let edited = Quirky::new(&door, "even", &["--other"]).draft;
    door.add_server(&with(edited, json!({ "id": id, "enabled": true }))).await;
    assert_eq!(choice_about(&door, "mcp__even__echo").await.0, Permission::Deny);
}
