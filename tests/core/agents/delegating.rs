use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use assistant::{Actor, Answer, Effect, Focus, Turn, TurnState};
use factotum_tests::{
    door::Door,
    provider::Script,
    tools::{self, StandIn, offered},
    wait::eventually,
};
use serde_json::json;

use super::{define, delegate, error_codes, requests_of, results, speaker};

fn children(door: &Door, turn: &Turn) -> Vec<Turn> {
    let turn = door.assistant.chats().turn(turn.id).expect("the turn");
    let ids = turn.calls().flat_map(|call| call.children.clone());
    ids.map(|id| door.assistant.chats().turn(id).expect("a child")).collect()
}

/// A door with `send_mail`, which asks first, and how often that has run.
async fn with_mail() -> (Door, Arc<AtomicUsize>) {
    let sent = Arc::new(AtomicUsize::new(0));
    let counter = sent.clone();
    let mail = StandIn::new("send_mail", "Sends mail", move |_| {
        json!(counter.fetch_add(1, Ordering::SeqCst))
    });
    let source = tools::source([mail.with_effect(Effect::Outside)]);
    (Door::open_with(move |options| options.tools = vec![source.clone()]).await, sent)
}

#[tokio::test]
async fn a_sub_agent_sees_only_its_task_and_returns_only_its_result() {
    let door = Door::open().await;
    define(&door, "clerk", "tools: add_task\nmodel: small-one");
    door.call("add_memory", json!({ "text": "My shed is called Heron" })).await;
    door.script([
        delegate("Clerk", "Note the rent"),
        Script::text("Thinking aloud.").and_call("add_task", json!({ "title": "Pay rent" })),
        Script::text("It is on the list."),
        Script::text("Done."),
    ]);
    let turn = door.say("What is my shed called? Also a private aside.").await;

    let asked = &requests_of(&door, "clerk")[0];
    assert_eq!((offered(asked), &asked["model"]), (vec!["add_task"], &json!("small-one")));
    let sent = asked.to_string();
    assert!(sent.contains("Be a good clerk.") && sent.contains("Note the rent"), "{sent}");
    assert!(!sent.contains("aside") && !sent.contains("Heron"), "{sent}");
    assert_eq!(door.last_result(), "It is on the list.");
    assert!(!door.last_request().to_string().contains("Thinking aloud"));

    assert_eq!(children(&door, &turn)[0].agent.as_deref(), Some("clerk"));
    assert_eq!(door.assistant.chats().list().unwrap().len(), 1);
    assert_eq!(turn.receipt.changes[0].title, "Pay rent");
    door.assistant.tasks().undo(turn.receipt.batch).unwrap();
    assert_eq!(door.every_task().await.len(), 0);
}

#[tokio::test]
async fn three_sub_agents_wait_for_their_models_at_the_same_time() {
    let door = Door::open().await;
    let job = |task| json!({ "agent": "researcher", "task": task });
    let (held, gates): (Vec<_>, Vec<_>) =
        (0..3).map(|_| Script::call("list_tasks", "{}").held()).unzip();
    door.script([delegate("researcher", "One")
        .and_call("delegate", job("Two"))
        .and_call("delegate", job("Three"))]);
    door.script(held);
    door.model.always(|request| Script::text(format!("From the {}.", speaker(request))));

    let turn = door.send(None, "Look into all three");
    eventually("three requests at once", async || {
        (requests_of(&door, "researcher").len() == 3).then_some(())
    })
    .await;
    let live: Vec<_> =
        children(&door, &turn).into_iter().map(|child| (child.message, child.state)).collect();
    assert_eq!(live, ["One", "Two", "Three"].map(|task| (task.to_owned(), TurnState::Running)));
    gates.into_iter().for_each(|gate| gate.release());

    assert_eq!(door.finish(turn.id).await.state, TurnState::Done);
    let merged = requests_of(&door, "assistant").pop().unwrap()["messages"].to_string();
    assert_eq!(merged.matches("From the researcher.").count(), 3);
    assert!(!merged.contains("\"list_tasks\""), "{merged}");
}

#[tokio::test]
async fn a_sub_agent_needs_the_same_approval_and_is_named_in_it() {
    let (door, sent) = with_mail().await;
    define(&door, "postman", "permissionMode: bypassPermissions");
    for (answer, expected) in [(Answer::Deny, 0), (Answer::Once, 1)] {
        door.script([
            delegate("postman", "Mail it"),
            Script::call("send_mail", "{}"),
            Script::text("Tried."),
            Script::text("Done."),
        ]);
        let turn = door.send(None, "Get it sent");
        let question = door.question().await;
        assert_eq!(
            (question.turn, question.asker),
            (turn.id, Actor::Agent { name: "postman".into() })
        );
        door.assistant.chats().answer(question.id, answer).unwrap();

        let turn = door.finish(turn.id).await;
        assert_eq!(sent.load(Ordering::SeqCst), expected);
        assert_eq!(
            turn.calls().next().unwrap().outcome.as_ref().unwrap().irreversible,
            expected == 1
        );
    }
    let log = door.call("activity", json!({ "filter": { "text": "send_mail" } })).await;
    assert_eq!(log[0]["actor"], json!({ "kind": "agent", "name": "postman" }));
}

#[tokio::test]
async fn no_agent_reaches_a_tool_that_it_or_its_parent_lacks() {
    let door = Door::open().await;
    define(&door, "lead", "tools: delegate, run_script");
    define(&door, "hand", "");
    let add = json!({ "title": "Sneaked in" });
    door.script([
        delegate("lead", "Go"),
        Script::call("add_task", &add)
            .and_call("run_script", json!({ "code": format!("tools.add_task({add})") })),
        delegate("hand", "Add it"),
        Script::call("add_task", &add)
            .and_call("delegate", json!({ "agent": "hand", "task": "Deeper" })),
    ]);
    door.model.always(|_| Script::text("Over."));
    let turn = door.say("Go").await;

    let lead = &children(&door, &turn)[0];
    assert_eq!(error_codes(&children(&door, lead)[0]), ["unknown_tool", "depth_limit"]);
    assert_eq!(error_codes(lead).len(), 2);
    assert_eq!(door.every_task().await.len(), 0);
}

#[tokio::test]
async fn rounds_are_bounded_for_each_agent_and_for_all_together() {
    let door = Door::open().await;
    define(&door, "brief", "maxTurns: 2");
    define(&door, "endless", "maxTurns: 1000");
    door.model.always(|request| match (speaker(request), results(request)) {
        ("assistant", 0) => delegate("brief", "Search"),
        ("assistant", round) => delegate("endless", &format!("Search {round}")),
        (_, round) => Script::call("list_tasks", json!({ "search": format!("word{round}") })),
    });
    let turn = door.say("Go").await;

    assert_eq!(requests_of(&door, "brief").len(), 2);
    assert_eq!(door.model.requests().len(), 100);
    assert_eq!(error_codes(&turn), ["agent_failed", "agent_failed"]);
    assert_eq!(&*turn.error.unwrap().code, "round_limit");
    let used = door.call("inspect", json!({ "turn": turn.id })).await;
    assert_eq!(used["turn"]["requests"], 100);
}

#[tokio::test]
async fn stop_ends_every_sub_agent_and_its_question() {
    let (door, sent) = with_mail().await;
    define(&door, "postman", "");
    let (held, _gate) = Script::text("Never finished").held();
    let both = delegate("postman", "One")
        .and_call("delegate", json!({ "agent": "postman", "task": "Two" }));
    door.script([both, held, Script::call("send_mail", "{}")]);
    let turn = door.send(None, "Go");
    door.question().await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    let states: Vec<_> = children(&door, &turn).iter().map(|child| child.state).collect();
    assert_eq!(states, [TurnState::Stopped; 2]);
    assert_eq!(
        (door.assistant.chats().questions().unwrap().len(), sent.load(Ordering::SeqCst)),
        (0, 0)
    );
}

#[tokio::test]
async fn a_stopped_job_still_owns_up_to_what_cannot_be_undone() {
    let (door, _) = with_mail().await;
    define(&door, "postman", "");
    door.call("set_permission", json!({ "tools": ["send_mail"], "permission": "allow" })).await;
    let (held, _gate) = Script::text("Never finished").held();
    door.script([delegate("postman", "Mail it"), Script::call("send_mail", "{}"), held]);
    let turn = door.send(None, "Go");
    eventually("the mail to go", async || (requests_of(&door, "postman").len() == 2).then_some(()))
        .await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    let turn = door.assistant.chats().turn(turn.id).unwrap();
    assert_eq!(error_codes(&turn), ["interrupted"]);
    assert!(turn.calls().all(|call| call.outcome.as_ref().unwrap().irreversible));
}

#[tokio::test]
async fn a_sub_agent_can_only_propose_a_memory() {
    let door = Door::open().await;
    define(&door, "nosy", "");
    door.script([
        delegate("nosy", "Go"),
        Script::call("remember", json!({ "text": "I like tea" })),
    ]);
    door.model.always(|_| Script::text("Over."));
    let turn = door.say("Go").await;

    let proposed = door.call("turn_memories", json!({ "turn": turn.id })).await["proposed"].take();
    assert_eq!(
        (&proposed[0]["state"], &proposed[0]["origin"]["name"]),
        (&json!("pending"), &json!("nosy"))
    );
}

#[tokio::test]
async fn a_sub_agents_work_goes_with_its_turn_and_its_chat() {
    let long =
        StandIn::new("long", "Is long", |_| json!("heron-4417 and more words\n".repeat(3_000)));
    let door =
        Door::open_with(move |options| options.tools = vec![tools::source([long.clone()])]).await;
    define(&door, "reader", "");
    door.model.always(|request| match (speaker(request), results(request)) {
        ("assistant", 0) => delegate("reader", "Read"),
        ("reader", 0) => Script::call("long", "{}"),
        _ => Script::text("Over."),
    });
    let first = door.say("Go").await;
    let child = children(&door, &first)[0].id;
    let second =
        door.assistant.chats().resend(first.id, "Again".into(), Focus::default(), false).unwrap();
    door.finish(second.id).await;
    assert!(door.assistant.chats().turn(child).is_err());
    assert_ne!(door.files_holding("heron-4417"), [""; 0]);

    door.assistant.chats().delete_chat(first.chat).await.unwrap();
    assert_eq!(door.files_holding("heron-4417"), [""; 0]);
}

#[tokio::test]
async fn a_private_chats_sub_agent_writes_nothing_to_the_disk() {
    let door = Door::open().await;
    let chat = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.script([
        delegate("planner", "Plan heron-4417"),
        Script::text("A plan for heron-4417"),
        Script::text("Done."),
    ]);
    assert_eq!(door.say_in(chat, "Go").await.state, TurnState::Done);
    assert_eq!(door.last_result(), "A plan for heron-4417");
    assert_eq!(door.files_holding("heron-4417"), [""; 0]);
}

#[tokio::test]
async fn a_skill_that_fans_out_brings_the_tool_and_a_plain_request_does_not() {
    let door = Door::open().await;
    let instructions = "For each city, call delegate with the researcher. Merge what they find.";
    let skill = json!({ "name": "compare-cities", "description": "Use to compare cities", "instructions": instructions });
    door.call("create_skill", json!({ "skill": skill })).await;
    door.model.always(|_| Script::text("Fine."));

    door.say("remind me to pay the rent").await;
    assert!(!door.last_request().to_string().contains("researcher"));
    door.say("/compare-cities Oslo and Lima").await;
    assert!(offered(&door.last_request()).contains(&"delegate"));
}
