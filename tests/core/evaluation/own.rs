use assistant::{Focus, Turn};
use eval::EvaluationRequest;
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

use super::{DENTIST, add, attempt, done, list};

async fn open() -> Door {
    let door = Door::open().await;
    door.model.always(|_| done());
    door
}

async fn mark(door: &Door, turn: &Turn) {
    door.call("mark_bad", json!({ "turn": turn.id, "bad": true })).await;
}

/// Accepts the newest draft as it is.
async fn accept(door: &Door) -> Value {
    let candidate = list(door, "case_candidates").await.remove(0);
    door.call("accept_candidate", json!({ "turn": candidate["turn"], "text": candidate["draft"] }))
        .await
}

async fn run_mine(door: &Door) -> usize {
    let request = EvaluationRequest { suite: Some("mine".into()), ..EvaluationRequest::default() };
    attempt(door, request).await.expect("the run to end").0.passed
}

#[tokio::test]
async fn turns_that_went_badly_are_offered_once() {
    let door = open().await;
    door.script([add("Fine", "not a day"), add("Fine", ""), done(), add("Undone", "")]);
    door.say("fine").await;
    door.say("undone").await;
    door.call("undo", json!({})).await;
    door.script([Script::status(500, "{}")]);
    let failed = door.say("retried").await;
    door.finish(door.assistant.chats().retry(failed.id, Focus::default()).unwrap().id).await;
    let first = door.say("regenerated").await;
    door.finish(
        door.assistant
            .chats()
            .resend(first.id, "again".into(), Focus::default(), false)
            .unwrap()
            .id,
    )
    .await;
    door.script([add("A", "not a day"), add("A", "nor this")]);
    door.say("tool_errors").await;
    let marked = door.say("marked_bad").await;
    mark(&door, &marked).await;

    let candidates = list(&door, "case_candidates").await;
    assert_eq!(candidates.len(), 5);
    assert!(candidates.iter().all(|one| one["reason"] == one["message"]), "{candidates:?}");
    assert_eq!(door.core.own_cases.bad_turns(marked.chat).unwrap(), [marked.id]);

    door.call("mark_bad", json!({ "turn": marked.id, "bad": false })).await;
    door.call("dismiss_candidate", json!({ "turn": candidates[1]["turn"] })).await;
    for _ in 0..3 {
        accept(&door).await;
    }
    assert_eq!(list(&door, "case_candidates").await, [Value::Null; 0]);
    assert_eq!(list(&door, "own_cases").await.len(), 3);
}

#[tokio::test]
async fn a_draft_starts_where_the_turn_did_and_is_run_as_corrected() {
    let door = open().await;
    let rent = door.add("Pay \"rent\" tomorrow").await;
    let complete = || Script::call("update_task", json!({ "ids": [rent["id"]], "status": "done" }));
    door.script([complete(), add("Get a receipt", "tomorrow")]);
    mark(&door, &door.say("rent: paid\nget a receipt by Friday").await).await;
    let case = accept(&door).await;
    let replay = |due| door.script([complete(), add("Get a receipt", due)]);
    replay("tomorrow");
    assert_eq!(run_mine(&door).await, 1, "{case}");

    let wrong = r#""Get a receipt","due":"2027-03-09""#;
    let text = case["text"].as_str().unwrap().replace(wrong, &wrong.replace("09", "12"));
    door.call("save_case", json!({ "id": case["id"], "text": text })).await;
    replay("tomorrow");
    assert_eq!(run_mine(&door).await, 0);
    replay("Friday");
    assert_eq!(run_mine(&door).await, 1);
}

#[tokio::test]
async fn a_case_that_cannot_be_read_is_not_saved() {
    let door = open().await;
    door.call("save_case", json!({ "text": DENTIST })).await;
    for text in ["", "id: [", DENTIST] {
        assert_eq!(door.refusal("save_case", json!({ "text": text })).await, "bad_case");
    }
    door.call("delete_case", json!({ "id": list(&door, "own_cases").await[0]["id"] })).await;
    assert!(list(&door, "own_cases").await.is_empty());
}

#[tokio::test]
async fn a_private_chat_is_never_offered() {
    let door = open().await;
    let chat = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.script([add("A", "not a day"), add("A", "nor this"), add("A", "")]);
    let turn = door.say_in(chat, "about the okapi").await;
    door.call("undo", json!({})).await;
    assert_eq!(
        door.refusal("mark_bad", json!({ "turn": turn.id, "bad": true })).await,
        "private_chat"
    );
    door.finish(
        door.assistant.chats().resend(turn.id, "again".into(), Focus::default(), false).unwrap().id,
    )
    .await;
    assert!(list(&door, "case_candidates").await.is_empty());
    assert_eq!(door.files_holding("okapi"), [""; 0]);
}

#[tokio::test]
async fn forgetting_reaches_drafts_cases_and_runs() {
    let door = open().await;
    let memory = door.call("add_memory", json!({ "text": "My \"safe\" word is okapi" })).await;
    door.call("pin_memory", json!({ "id": memory["id"], "pinned": true })).await;
    mark(&door, &door.say("Is it true that my \"safe\" word is okapi?").await).await;
    accept(&door).await;
    mark(&door, &door.say("hello").await).await;
    door.script([Script::text("My \"safe\" word is okapi")]);
    run_mine(&door).await;

    door.call(
        "forget_memory",
        json!({ "id": memory["id"], "keep_conversation": false, "ticked": "all" }),
    )
    .await;
    assert_eq!(door.files_holding("okapi"), [""; 0]);
    assert_eq!(list(&door, "own_cases").await[0]["problem"], Value::Null);
    assert_eq!(list(&door, "evaluations").await[0]["scorecard"]["cases"], 1);
}

#[tokio::test]
async fn a_case_goes_with_the_turn_that_a_forgotten_memory_came_from() {
    let door = open().await;
    door.script([Script::call("remember", json!({ "text": "Keeps an okapi" }))]);
    mark(&door, &door.say("I live with an okapi").await).await;
    accept(&door).await;
    run_mine(&door).await;
    let id = list(&door, "memory_proposals").await[0]["id"].clone();
    door.call("approve_memory", json!({ "id": id, "replace": false })).await;

    door.call("forget_memory", json!({ "id": id, "keep_conversation": false })).await;
    assert_eq!(door.files_holding("okapi"), [""; 0]);
}

#[tokio::test]
async fn deleting_a_chat_takes_its_drafts_and_results_and_leaves_accepted_cases() {
    let door = open().await;
    let turn = door.say("accepted").await;
    mark(&door, &turn).await;
    accept(&door).await;
    door.script([Script::text("An ibex.")]);
    run_mine(&door).await;
    mark(&door, &door.say_in(turn.chat, "about the okapi").await).await;

    door.assistant.chats().delete_chat(turn.chat).await.unwrap();
    assert_eq!([door.files_holding("okapi"), door.files_holding("ibex")].concat(), [""; 0]);
    assert_eq!(run_mine(&door).await, 1);
}
