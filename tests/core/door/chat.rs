use assistant::{Focus, Step, TurnState};
use factotum_tests::{door::Door, provider::Script, wait::eventually};
use serde_json::json;

fn add(title: &str) -> Script {
    Script::call("add_task", json!({ "title": title }))
}

#[tokio::test]
async fn a_message_becomes_a_task_with_a_receipt_that_undoes_it() {
    let door = Door::open().await;
    let call = json!({ "title": "交房租", "priority": "high", "due": "周五" });
    door.script([Script::call("add_task", call), Script::text("记好了。")]);

    let turn = door.say("帮我记一下周五交房租，很重要").await;

    assert_eq!((turn.state, turn.reply().as_str()), (TurnState::Done, "记好了。"));
    let line = &turn.calls().next().unwrap().outcome.as_ref().unwrap().line;
    assert_eq!(line.en, "Added “交房租”, due Fri\u{a0}2027-03-12");
    assert_eq!(line.zh, "已添加“交房租”，2027-03-12\u{a0}周五到期");
    let task = &door.every_task().await[0];
    assert_eq!((&task["priority"], &task["due"]), (&json!("high"), &json!("2027-03-12")));
    assert_eq!(turn.receipt.count, 1);

    door.assistant.tasks().undo(turn.receipt.batch).unwrap();
    assert!(door.every_task().await.is_empty());
    assert!(door.assistant.chats().turn(turn.id).unwrap().receipt.undone);
}

#[tokio::test]
async fn a_claim_with_no_call_gets_an_empty_receipt() {
    let door = Door::open().await;
    door.script([Script::text("Added it!")]);
    let receipt = door.say("add milk").await.receipt;
    assert_eq!((receipt.batch, receipt.count), (None, 0));
}

#[tokio::test]
async fn a_call_repeated_for_ever_writes_once_and_is_stopped() {
    let door = Door::open().await;
    door.model.always(|_| add("Milk"));
    let turn = door.say("add milk").await;
    assert_eq!(door.titles(json!({})).await, ["Milk"]);
    assert_eq!((turn.state, &*turn.error.unwrap().code), (TurnState::Stopped, "repeating"));
    assert_eq!(door.model.requests().len(), 4);
}

#[tokio::test]
async fn a_repeat_is_seen_through_nulls_and_the_order_of_keys() {
    let door = Door::open().await;
    door.script([
        Script::call("add_task", json!({ "title": "Milk", "priority": "low" }))
            .and_call("add_task", json!({ "due": null, "priority": "Low", "title": "Milk" })),
        Script::text("Done."),
    ]);
    door.say("add milk").await;
    assert_eq!(door.titles(json!({})).await, ["Milk"]);
}

#[tokio::test]
async fn a_turn_that_never_ends_meets_the_round_limit() {
    let door = Door::open().await;
    door.script((1..=40).map(|page| Script::call("list_tasks", json!({ "page": page }))));
    assert_eq!(&*door.say("look").await.error.unwrap().code, "round_limit");
    assert_eq!(door.model.requests().len(), 25);
}

#[tokio::test]
async fn tomorrow_follows_the_clock_past_midnight() {
    let door = Door::open().await;
    let tomorrow = |title| {
        [Script::call("add_task", json!({ "title": title, "due": "tomorrow" })), Script::text("Ok")]
    };
    door.script(tomorrow("A").into_iter().chain(tomorrow("B")));
    let chat = door.say("first").await.chat;
    door.set_time("2027-03-09T00:05[America/New_York]");
    door.say_in(chat, "second").await;

    let dues: Vec<_> = door.every_task().await.iter().map(|task| task["due"].clone()).collect();
    assert_eq!(dues, ["2027-03-09", "2027-03-10"]);
    let request = door.last_request().to_string();
    assert!(request.contains("Tuesday 2027-03-09 00:05, America/New_York"));
    assert!(!request.contains("Monday 2027-03-08"), "an old clock stayed in the history");
}

#[tokio::test]
async fn a_turn_knows_the_view_the_selection_and_the_standing_instructions() {
    let door = Door::open().await;
    let id = door.add("Call the bank").await["id"].clone();
    door.call("set_preferences", json!({ "preferences": { "instructions": "Be terse." } })).await;
    door.script([Script::text("Ok")]);
    let focus = json!({ "view": "Today", "selected": [id] });
    let turn = door.call("send", json!({ "text": "move these to Friday", "focus": focus })).await;
    door.finish(turn["id"].as_str().unwrap().parse().unwrap()).await;

    let message = door.last_message();
    assert!(
        message.contains("Open view: Today")
            && message.contains(r#"{"id":"1","title":"Call the bank""#)
    );
    assert!(message.ends_with("move these to Friday"));
    assert!(door.last_request()["messages"][0]["content"].as_str().unwrap().contains("Be terse."));
}

#[tokio::test]
async fn stop_keeps_what_was_said_and_leaves_the_chat_usable() {
    let door = Door::open().await;
    let (reply, gate) = Script::text("This is going to be a long answer").held();
    door.script([reply, Script::text("Fine.")]);
    let turn = door.send(None, "talk");
    let streamed = async || {
        Some(door.assistant.chats().turn(turn.id).unwrap().reply()).filter(|text| !text.is_empty())
    };
    let so_far = eventually("the first words", streamed).await;
    assert_eq!(
        door.refusal("send", json!({ "chat": turn.chat, "text": "hi", "focus": {} })).await,
        "chat_busy"
    );

    door.assistant.chats().stop(turn.chat).await.unwrap();

    gate.abandoned().await;
    let stopped = door.assistant.chats().turn(turn.id).unwrap();
    assert_eq!((stopped.state, stopped.reply()), (TurnState::Stopped, so_far));
    assert_eq!(door.say_in(turn.chat, "again").await.reply(), "Fine.");
    assert_eq!(door.model.refusals(), [""; 0]);
}

#[tokio::test]
async fn retry_goes_on_from_a_failure_without_writing_twice() {
    let door = Door::open().await;
    door.script([add("Milk"), Script::text("Added mi").cut()]);
    let failed = door.say("add milk").await;
    assert_eq!((failed.state, &*failed.error.unwrap().code), (TurnState::Failed, "stream_cut"));
    assert_eq!((failed.message.as_str(), failed.receipt.count), ("add milk", 1));

    door.script([add("Milk"), Script::text("Added milk.")]);
    door.assistant.chats().retry(failed.id, Focus::default()).unwrap();

    assert_eq!(door.finish(failed.id).await.reply(), "Added milk.");
    assert_eq!(door.titles(json!({})).await, ["Milk"]);
}

#[tokio::test]
async fn a_call_cut_off_in_its_arguments_runs_nothing() {
    let door = Door::open().await;
    door.script([add("Milk").cut(), Script::text("Hello.")]);
    let turn = door.say("add milk").await;
    assert!(door.every_task().await.is_empty());
    assert_eq!(door.say_in(turn.chat, "hello").await.reply(), "Hello.");
}

#[tokio::test]
async fn resending_replaces_the_turn_and_takes_back_its_changes_if_asked() {
    let door = Door::open().await;
    door.script([
        add("Milk"),
        Script::text("1"),
        add("Oat milk"),
        Script::text("2"),
        Script::text("3"),
    ]);
    let first = door.say("add milk").await;
    let second = door
        .assistant
        .chats()
        .resend(first.id, "add oat milk".into(), Focus::default(), true)
        .unwrap();
    door.finish(second.id).await;
    let third =
        door.assistant.chats().resend(second.id, "thanks".into(), Focus::default(), false).unwrap();
    door.finish(third.id).await;

    assert_eq!(door.titles(json!({})).await, ["Oat milk"]);
    let messages: Vec<_> = door
        .assistant
        .chats()
        .turns(first.chat)
        .unwrap()
        .into_iter()
        .map(|turn| turn.message)
        .collect();
    assert_eq!(messages, ["thanks"]);
}

#[tokio::test]
async fn reasoning_chats_and_drafts_survive_a_restart() {
    let mut door = Door::open().await;
    door.model.require_reasoning();
    door.script([
        add("Milk").with_reasoning("They want milk."),
        Script::text("Ok").with_reasoning("Done now."),
    ]);
    let turn = door.say("add milk").await;
    door.call("save_draft", json!({ "chat": turn.chat, "text": "and eg" })).await;
    door.call("rename_chat", json!({ "chat": turn.chat, "title": "Shopping" })).await;

    door.restart().await;

    assert_eq!(door.call("draft", json!({ "chat": turn.chat })).await, "and eg");
    assert_eq!(door.assistant.chats().list().unwrap()[0].title, "Shopping");
    let steps = &door.assistant.chats().turns(turn.chat).unwrap()[0].steps;
    assert_eq!(steps[0], Step::Reasoning { text: "They want milk.".into() });
    door.script([Script::text("Hi")]);
    assert_eq!(door.say_in(turn.chat, "hi").await.state, TurnState::Done);
    assert!(door.last_request().to_string().contains("They want milk."));
}

#[tokio::test]
async fn deleting_a_chat_stops_it_and_keeps_its_tasks() {
    let door = Door::open().await;
    let (reply, gate) = Script::text("Added the milk for you").held();
    door.script([add("Milk"), reply]);
    let turn = door.send(None, "add milk");
    gate.reached().await;
    door.call("delete_chat", json!({ "chat": turn.chat })).await;
    assert!(door.assistant.chats().list().unwrap().is_empty());
    assert_eq!(door.titles(json!({})).await, ["Milk"]);
}

#[tokio::test]
async fn a_running_turn_is_not_repaired_by_another_process() {
    let door = Door::open().await;
    let (reply, gate) = Script::text("Still thinking about it").held();
    door.script([reply]);
    let turn = door.send(None, "think");
    gate.reached().await;
    assert_eq!(door.another().chats().turns(turn.chat).unwrap()[0].state, TurnState::Running);
    gate.release();
    assert_eq!(door.finish(turn.id).await.state, TurnState::Done);
}

#[tokio::test]
async fn an_empty_or_enormous_message_is_refused_and_nothing_is_stored() {
    let door = Door::open().await;
    for (text, code) in [(" \n".to_owned(), "empty_message"), ("x".repeat(5 << 20), "too_long")] {
        assert_eq!(door.refusal("send", json!({ "text": text, "focus": {} })).await, code);
    }
    assert!(door.assistant.chats().list().unwrap().is_empty());
}

#[test]
fn text_is_cut_between_characters_at_every_length() {
    let cuts: Vec<_> = (0..=7).map(|limit| base::shorten("a整理书架📚", limit)).collect();
    assert_eq!(cuts, ["", "…", "a…", "a整…", "a整理…", "a整理书…", "a整理书架📚", "a整理书架📚"]);
}
