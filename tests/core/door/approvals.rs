//! The tool pipeline's permissions, time limits and audit log, with tools whose faults are scripted.

use std::{sync::Arc, time::Duration};

use assistant::{Answer, Ask, Calling, Effect, Outcome, Output, Spec, Tool, ToolSource, TurnState};
use async_trait::async_trait;
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};
use tokio::sync::Barrier;

#[derive(Clone)]
struct Stub(Spec, Arc<Barrier>);

#[async_trait]
impl Tool for Stub {
    fn spec(&self) -> &Spec {
        &self.0
    }

    async fn run(&self, _: Value, call: &Calling) -> base::Result<Output> {
        match self.0.title() {
            "hang" => std::future::pending().await,
            "meet" => _ = self.1.wait().await,
            "quiz" => drop(
                call.ask_user(Ask::Form {
                    source: "s".into(),
                    message: "?".into(),
                    schema: json!({}),
                })
                .await,
            ),
            _ => {}
        }
        Ok(Output { data: json!("ran"), outcome: Outcome::default() })
    }
}

struct Stubs;

impl ToolSource for Stubs {
    fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let both = Arc::new(Barrier::new(2));
        let tools = [
            ("post", Effect::Outside),
            ("hang", Effect::Outside),
            ("meet", Effect::Reads),
            ("quiz", Effect::Writes),
        ];
        let stub = |(name, effect): (&str, _)| {
            let mut spec = Spec::new(name, "", json!({ "type": "object" }), effect);
            spec.limit = Duration::from_millis(if name == "meet" { 60_000 } else { 50 });
            Arc::new(Stub(spec, both.clone())) as Arc<dyn Tool>
        };
        tools.map(stub).into()
    }
}

async fn open() -> Door {
    Door::open_with(|options| options.tools = vec![Arc::new(Stubs)]).await
}

async fn answered(door: &Door, tool: &str, answer: Answer) -> Outcome {
    door.script([
        Script::call(tool, json!({ "to": "me", "api_key": "hunter2" })),
        Script::text("Ok"),
    ]);
    let turn = door.send(None, "go");
    door.assistant
        .chats()
        .answer(door.question().await.id, answer)
        .expect("the question to be waiting");
    let turn = door.finish(turn.id).await;
    turn.calls().find_map(|call| call.outcome.clone()).expect("a result")
}

#[tokio::test]
async fn once_always_and_deny_do_what_they_say_and_are_audited() {
    let door = open().await;
    let denied = answered(&door, "post", Answer::Deny).await;
    assert_eq!(
        (door.last_result()["error"]["code"].as_str(), denied.irreversible),
        (Some("denied"), false)
    );
    assert!(answered(&door, "post", Answer::Once).await.irreversible);
    answered(&door, "post", Answer::Always).await;
    assert_eq!(door.use_tool("post", json!({})).await.1, "ran");
    door.call("set_permission", json!({ "tools": ["post"], "permission": "deny" })).await;
    assert_eq!(door.use_tool("post", json!({})).await.1["error"]["code"], "denied");

    let log = door.call("activity", json!({ "filter": {} })).await;
    let decisions: Vec<_> =
        log.as_array().unwrap().iter().map(|entry| &entry["decision"]).collect();
    assert_eq!(decisions, ["blocked", "allowed", "approved", "approved", "denied"]);
    assert_eq!(log[2]["arguments"], json!({ "to": "me", "api_key": "••••" }));
    assert_eq!(
        door.call("activity", json!({ "filter": { "decision": "denied", "text": "ME" } })).await[0]
            ["id"],
        log[4]["id"]
    );
}

#[tokio::test]
async fn a_built_in_tool_can_be_made_to_ask() {
    let door = open().await;
    door.call("set_permission", json!({ "tools": ["add_task"], "permission": "ask" })).await;
    door.script([Script::call("add_task", json!({ "title": "A" })), Script::text("Ok")]);
    let turn = door.send(None, "go");
    door.assistant.chats().answer(door.question().await.id, Answer::Deny).unwrap();
    assert_eq!(door.finish(turn.id).await.receipt.count, 0);
}

#[tokio::test]
async fn stop_during_an_approval_gives_every_call_a_result() {
    let door = open().await;
    door.script([
        Script::call("post", json!({})).and_call("add_task", json!({ "title": "A" })),
        Script::text("Hi"),
    ]);
    let turn = door.send(None, "go");
    door.question().await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    assert!(door.assistant.chats().questions().unwrap().is_empty());
    assert_eq!(door.say_in(turn.chat, "hello").await.state, TurnState::Done);
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn a_call_that_timed_out_is_not_run_again() {
    let door = open().await;
    door.call("set_permission", json!({ "tools": ["hang"], "permission": "allow" })).await;
    door.script([
        Script::call("hang", json!({})),
        Script::call("hang", json!({})),
        Script::text("Sorry"),
    ]);
    door.say("go").await;
    assert_eq!(door.last_result()["error"]["code"], "timeout");
    assert_eq!(door.call("activity", json!({ "filter": {} })).await.as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn the_time_limit_waits_for_the_user() {
    let door = open().await;
    door.script([Script::call("quiz", json!({})), Script::text("Ok")]);
    let turn = door.send(None, "go");
    let question = door.question().await;
    tokio::time::sleep(Duration::from_millis(200)).await;
    door.assistant.chats().answer(question.id, Answer::Submit { values: json!({}) }).unwrap();
    door.finish(turn.id).await;
    assert_eq!(door.last_result(), "ran");
}

#[tokio::test]
async fn reads_run_side_by_side() {
    let door = open().await;
    door.script([
        Script::call("meet", json!({ "n": 1 })).and_call("meet", json!({ "n": 2 })),
        Script::text("Ok"),
    ]);
    let turn = door.say("go").await;
    assert_eq!(
        turn.calls().filter(|call| call.outcome.as_ref().unwrap().error.is_none()).count(),
        2
    );
}

#[tokio::test]
async fn the_log_is_kept_for_the_chosen_days_and_can_be_cleared() {
    let door = open().await;
    let entries =
        async || door.call("activity", json!({ "filter": {} })).await.as_array().unwrap().len();
    door.call("set_preferences", json!({ "preferences": { "activity_days": 7 } })).await;
    door.use_tool("list_tasks", json!({})).await;
    door.set_time("2027-03-20T09:00[America/New_York]");
    door.use_tool("list_tasks", json!({})).await;
    door.assistant.scheduler().tick().unwrap();
    door.set_time("2027-03-20T21:00[America/New_York]");
    door.assistant.upkeep().tidy(assistant::Tidying::Whole);
    assert_eq!(entries().await, 1);
    door.call("clear_activity", json!({})).await;
    assert_eq!(entries().await, 0);
}
