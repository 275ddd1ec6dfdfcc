//! What a run keeps of an earlier one that the user turned down, by Cancel, Stop or Undo.

use assistant::{Answer, Ask, Focus, Question, Turn, TurnState};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::support::*;

const INVITE: &str = "name: invite
steps:
  - { id: task, title: Add the task, tool: add_task, with: { title: Prepare } }
  - { id: open, after: task, tool: list_tasks }
  - { id: who, after: open, ask: 'Whom?' }
  - { id: tell, tool: rooms/notify, with: { person: '{{ who }}', text: '{{ open.total }} open' } }
output: Told {{ who }}.";

fn answering(name: &str, confirmation: Answer) -> impl FnMut(&Question) -> Answer {
    move |question| match question.ask {
        Ask::Form { .. } => Answer::Submit { values: json!({ "answer": name }) },
        _ => confirmation.clone(),
    }
}

async fn invite(door: &Door, name: &str, confirmation: Answer) -> Turn {
    attend(door, door.send(None, "/invite"), answering(name, confirmation)).await.0
}

async fn stopped_at_the_confirmation(door: &Door) -> Turn {
    let turn = door.send(None, "/invite");
    let answer = Answer::Submit { values: json!({ "answer": "Ann" }) };
    door.assistant.chats().answer(door.question().await.id, answer).expect("a question");
    door.question().await;
    door.assistant.chats().stop(turn.chat).await.expect("the turn to stop");
    door.finish(turn.id).await
}

#[tokio::test]
async fn a_cancelled_run_is_over() {
    for (undo, told) in [(true, "notify Bo 2 open"), (false, "notify Bo 3 open")] {
        let (door, rooms) = office(INVITE, true).await;
        let cancelled = invite(&door, "Ann", Answer::Deny).await;
        if undo {
            door.assistant.tasks().undo(cancelled.receipt.batch).unwrap();
        }
        door.add("Meanwhile").await;

        let turn = invite(&door, "Bo", Answer::Once).await;
        assert_eq!((&*turn.reply(), turn.receipt.count), ("Told Bo.", 1));
        assert_eq!(rooms.effects(), [told]);
    }
}

#[tokio::test]
async fn the_model_cannot_put_a_cancelled_run_to_the_user_again() {
    let (door, _rooms) = office(INVITE, true).await;
    let call = || Script::call("workflow__invite", json!({}));
    door.script([call(), call(), Script::text("As you wish.")]);
    let (_, asked) =
        attend(&door, door.send(None, "Invite someone"), answering("Ann", Answer::Deny)).await;
    assert_eq!(kinds(&asked), ["form", "confirm"]);
    assert_eq!(door.titles(json!({})).await, ["Prepare"]);
}

#[tokio::test]
async fn after_stop_a_new_message_asks_afresh_and_repeats_no_change() {
    let (door, rooms) = office(INVITE, true).await;
    stopped_at_the_confirmation(&door).await;
    let turn = invite(&door, "Bo", Answer::Once).await;
    assert!(turn.reply().ends_with("not repeated:\n- Add the task"), "{turn:?}");
    assert_eq!(rooms.effects(), ["notify Bo 1 open"]);
}

#[tokio::test]
async fn going_on_after_undo_does_the_undone_step_again() {
    let (door, rooms) = office(INVITE, true).await;
    let stopped = stopped_at_the_confirmation(&door).await;
    door.assistant.tasks().undo(stopped.receipt.batch).unwrap();
    let retried = door.assistant.chats().retry(stopped.id, Focus::default()).unwrap();
    let (turn, _) = attend(&door, retried, answering("Bo", Answer::Once)).await;
    assert!(turn.reply().ends_with("Told Bo."), "{turn:?}");
    assert_eq!(door.titles(json!({})).await, ["Prepare"]);
    assert_eq!(rooms.effects(), ["notify Bo 1 open"]);
}

#[tokio::test]
async fn only_what_undo_took_back_is_done_again_even_two_runs_later() {
    let (door, rooms) = office(
        "name: trip
steps:
  - { id: tasks, title: Add, for_each: '[\"Pack\", \"Pay\"]', tool: add_task, with: { title: '{{ item }}' } }
  - { id: booking, title: Book it, tool: rooms/book_room, with: { room: Oak, day: Monday } }
  - { id: tell, tool: rooms/notify, with: { person: Ann, text: '{{ booking.id }}' } }
output: Ready.",
        true,
    )
    .await;
    rooms.fault("fail", "notify");
    let (first, _) = agreeing(&door, "/trip").await;
    assert_eq!(agreeing(&door, "/trip").await.0.state, TurnState::Failed);
    rooms.fault("fail", "");
    let pay = &door.tasks(json!({ "text": "Pay" })).await[0];
    door.edit(&pay["id"], json!({ "title": "Pay the deposit" })).await;
    door.assistant.tasks().undo(first.receipt.batch).unwrap();

    let (turn, _) = agreeing(&door, "/trip").await;
    assert!(turn.reply().ends_with("not repeated:\n- Add: Pay\n- Book it"), "{turn:?}");
    let mut titles = door.titles(json!({})).await;
    titles.sort();
    assert_eq!(titles, ["Pack", "Pay the deposit"]);
    assert_eq!(rooms.effects(), ["book_room Oak Monday", "notify Ann B7"]);
}

#[tokio::test]
async fn a_tool_that_is_set_to_deny_fails_the_run_and_does_not_cancel_it() {
    let (door, _rooms) = office(INVITE, true).await;
    let set = async |permission| {
        let choice = json!({ "tools": ["mcp__rooms__notify"], "permission": permission });
        door.call("set_permission", choice).await;
    };
    set("deny").await;
    assert_eq!(&*invite(&door, "Ann", Answer::Once).await.error.unwrap().code, "workflow_failed");
    set("ask").await;
    assert!(invite(&door, "Bo", Answer::Once).await.reply().starts_with("Told Ann."));
    assert_eq!(door.titles(json!({})).await, ["Prepare"]);
}

#[tokio::test]
async fn declining_to_go_on_does_not_forget_an_earlier_runs_booking() {
    let (door, rooms) = office(&uncompensated(), true).await;
    rooms.fault("fail", "notify");
    agreeing(&door, BOOK).await;
    rooms.fault("fail", "");
    attend(&door, door.send(None, BOOK), |_| Answer::Deny).await;
    agreeing(&door, BOOK).await;
    assert_eq!(rooms.effects(), ALL_DONE);
}

#[tokio::test]
async fn retrying_a_cancelled_turn_asks_afresh_and_repeats_no_change() {
    let (door, rooms) = office(INVITE, true).await;
    let cancelled = invite(&door, "Ann", Answer::Deny).await;
    let retried = door.assistant.chats().retry(cancelled.id, Focus::default()).unwrap();
    attend(&door, retried, answering("Bo", Answer::Once)).await;
    assert_eq!(rooms.effects(), ["notify Bo 1 open"]);
}
