use assistant::Focus;
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

/// Each name's uses, failures and recoveries.
async fn counts(door: &Door, kind: &str) -> Value {
    let statistics = door.call("statistics", json!({})).await;
    let rows = statistics[kind].as_array().expect("a list").iter();
    rows.map(|row| json!([row["name"], row["uses"], row["failures"], row["recoveries"]])).collect()
}

fn good() -> Script {
    Script::call("add_task", json!({ "title": "Pay rent" }))
}

fn bad() -> Script {
    Script::call("add_task", json!({ "title": "Pay rent", "due": "when pigs fly" }))
}

async fn turn(door: &Door, message: &str, calls: impl IntoIterator<Item = Script>) {
    door.script(calls.into_iter().chain([Script::text("Done.")]));
    door.say(message).await;
}

#[tokio::test]
async fn a_failure_is_recovered_only_by_a_later_success_of_that_tool_in_that_turn() {
    let door = Door::open().await;
    turn(&door, "/plan-my-day", [bad(), good()]).await;
    turn(&door, "/plan-my-day", [good(), bad(), Script::call("list_tasks", json!({}))]).await;
    turn(&door, "/plan-my-day", [good()]).await;
    turn(&door, "Add it", [Script::call("make_task", json!({})), good()]).await;

    let tools = json!([["add_task", 6, 2, 1], ["list_tasks", 1, 0, 0], ["make_task", 1, 1, 1]]);
    assert_eq!(counts(&door, "tools").await, tools);
    assert_eq!(counts(&door, "skills").await, json!([["plan-my-day", 3, 2, 1]]));
    let statistics = door.call("statistics", json!({})).await;
    assert!(statistics["tools"][0]["median_milliseconds"].is_u64());
    assert!(statistics["tools"][2]["median_milliseconds"].is_null(), "it never ran");

    door.call("clear_activity", json!({})).await;
    assert_eq!(door.call("statistics", json!({})).await, json!({ "tools": [], "skills": [] }));
}

#[tokio::test]
async fn refusals_and_private_chats_are_not_counted() {
    let door = Door::open().await;
    let private = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.script([good(), Script::text("Done.")]);
    assert!(door.say_in(private, "/plan-my-day").await.skill.is_some());
    door.call("set_permission", json!({ "tools": ["add_task"], "permission": "deny" })).await;
    turn(&door, "Add it", [good()]).await;
    assert_eq!(door.call("statistics", json!({})).await, json!({ "tools": [], "skills": [] }));
}

#[tokio::test]
async fn a_use_outlasts_a_regenerated_turn_but_not_its_chat() {
    let door = Door::open().await;
    door.script([good(), Script::text("Done."), Script::text("Nothing to do.")]);
    let first = door.say("/plan-my-day").await;
    let second =
        door.assistant.chats().resend(first.id, first.message, Focus::default(), true).unwrap();
    door.finish(second.id).await;
    let skill = &door.call("statistics", json!({})).await["skills"][0];
    assert_eq!((&skill["uses"], &skill["undone"]), (&json!(2), &json!(1)));

    door.assistant.chats().delete_chat(first.chat).await.unwrap();
    assert_eq!(counts(&door, "skills").await, json!([]));
}
