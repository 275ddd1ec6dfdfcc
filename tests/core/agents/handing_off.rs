use assistant::TurnState;
use factotum_tests::{door::Door, provider::Script, tools::offered};
use serde_json::json;

use super::{define, delegate, error_codes, results, speaker};

fn pass(to: &str) -> Script {
    Script::call("handoff", json!({ "agent": to }))
}

fn speakers(door: &Door) -> Vec<String> {
    door.model.requests().iter().map(|request| speaker(request).to_owned()).collect()
}

async fn swarm() -> Door {
    let door = Door::open().await;
    ["flights", "hotels", "budget"].iter().for_each(|name| define(&door, name, "swarm: trip"));
    door
}

#[tokio::test]
async fn an_agent_keeps_the_conversation_until_the_user_takes_it_back() {
    let mut door = Door::open().await;
    door.script([pass("writer")]);
    door.model.always(|_| Script::text("Here."));
    let turn = door.say("I need a letter about the boiler").await;
    assert!(door.last_request().to_string().contains("boiler"));
    assert_eq!(turn.agent.as_deref(), Some("writer"));

    door.restart().await;
    assert_eq!(door.call("holder", json!({ "chat": turn.chat })).await, "writer");
    door.say_in(turn.chat, "Shorter").await;
    door.call("give_chat", json!({ "chat": turn.chat, "agent": null })).await;
    assert_eq!(door.say_in(turn.chat, "Thanks").await.agent, None);
    assert_eq!(speakers(&door), ["assistant", "writer", "writer", "assistant"]);
}

#[tokio::test]
async fn a_swarm_of_three_finishes_over_one_history() {
    let door = swarm().await;
    let add = |title| Script::call("add_task", json!({ "title": title }));
    door.script([
        pass("flights"),
        add("Book flight"),
        pass("hotels"),
        add("Book hotel"),
        pass("budget"),
        pass("flights"),
    ]);
    door.script([Script::text("All set.")]);
    let turn = door.say("Sort out Lima").await;

    assert_eq!((turn.state, turn.receipt.count), (TurnState::Done, 2));
    assert_eq!(
        speakers(&door),
        ["assistant", "flights", "flights", "hotels", "hotels", "budget", "flights"]
    );
    assert_eq!(results(&door.last_request()), 6);
    assert!(offered(&door.last_request()).contains(&"handoff"));
}

#[tokio::test]
async fn a_swarm_can_work_as_a_sub_agent() {
    let door = swarm().await;
    door.script([
        delegate("flights", "Lima"),
        pass("hotels"),
        Script::text("Booked."),
        Script::text("Done."),
    ]);
    let turn = door.say("Sort out Lima").await;
    assert_eq!(speakers(&door), ["assistant", "flights", "hotels", "assistant"]);
    assert_eq!(door.assistant.agents().holder(turn.chat).unwrap(), None);
}

#[tokio::test]
async fn ping_pong_is_stopped() {
    let door = swarm().await;
    door.model
        .always(|request| pass(if speaker(request) == "flights" { "hotels" } else { "flights" }));
    let turn = door.say("Sort out Lima").await;
    assert_eq!((turn.state, &*turn.error.unwrap().code), (TurnState::Stopped, "ping_pong"));
    assert_eq!(speakers(&door), ["assistant", "flights", "hotels", "flights"]);
}

#[tokio::test]
async fn hops_are_limited_even_with_work_between_them() {
    let door = swarm().await;
    door.model.always(|request| {
        let next = if speaker(request) == "flights" { "hotels" } else { "flights" };
        Script::call("list_tasks", json!({ "search": format!("word{}", results(request)) }))
            .and_call("handoff", json!({ "agent": next }))
    });
    assert_eq!(&*door.say("Sort out Lima").await.error.unwrap().code, "hop_limit");
    assert_eq!(door.model.requests().len(), 9);
}

#[tokio::test]
async fn a_handoff_never_gains_a_tool_and_goes_only_where_the_file_says() {
    let door = Door::open().await;
    define(&door, "reader", "tools: list_tasks\nhandoffs: clerk");
    define(&door, "clerk", "tools: list_tasks, add_task");
    let add = || Script::call("add_task", json!({ "title": "Pay rent" }));
    door.script([pass("reader"), pass("writer"), pass("clerk"), add(), Script::text("I cannot.")]);
    let turn = door.say("Go").await;
    assert_eq!(error_codes(&turn), ["unknown_agent", "unknown_tool"]);
    assert_eq!(offered(&door.last_request()), ["list_tasks"]);

    door.script([add(), Script::text("Nor now.")]);
    assert_eq!(door.say_in(turn.chat, "Try again").await.receipt.count, 0);

    // The user's own choice of agent is no handoff.
    door.call("give_chat", json!({ "chat": turn.chat, "agent": "clerk" })).await;
    door.script([add(), Script::text("Added.")]);
    assert_eq!(door.say_in(turn.chat, "And now?").await.receipt.count, 1);
}

#[tokio::test]
async fn deleting_an_agents_file_does_not_lift_its_limits() {
    let door = Door::open().await;
    define(&door, "reader", "tools: list_tasks");
    door.script([pass("reader"), Script::text("Here.")]);
    let chat = door.say("Go").await.chat;
    door.call("delete_agent", json!({ "id": door.home().join("agents/reader.md") })).await;
    assert_eq!(&*door.say_in(chat, "Hello").await.error.unwrap().code, "agent_missing");
}

#[tokio::test]
async fn a_handoff_inside_a_script_limits_the_rest_of_the_script() {
    let door = Door::open().await;
    define(&door, "clerk", "tools: list_tasks");
    let code = "tools.handoff({ agent: 'clerk' }); tools.add_task({ title: 'Stamps' })";
    let (_, result) = door.use_tool("run_script", json!({ "code": code })).await;
    assert!(result.to_string().contains("There is no tool called add_task"), "{result}");
    assert!(door.every_task().await.is_empty());
}
