use assistant::{Answer, Focus, Turn, TurnState};
use factotum_tests::door::Door;
use serde_json::json;

use super::support::*;

/// Stops a run whose booking has been made but not answered.
async fn stopped_while_booking() -> (Door, Rooms, Turn) {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    rooms.fault("hold", "book_room");
    let turn = door.send(None, BOOK);
    door.assistant.chats().answer(door.question().await.id, Answer::Once).expect("a question");
    rooms.booked().await;
    door.assistant.chats().stop(turn.chat).await.expect("the turn to stop");
    rooms.fault("hold", "");
    (door, rooms, turn)
}

#[tokio::test]
async fn retry_asks_about_a_step_in_doubt_and_goes_on_without_it() {
    let (door, rooms, turn) = stopped_while_booking().await;
    assert_eq!(
        states(&door, &turn),
        "free done, elsewhere skipped, booking unknown, notices not_run"
    );
    let retried = door.assistant.chats().retry(turn.id, Focus::default()).unwrap();
    let (turn, asked) = attend(&door, retried, choosing(0)).await;
    assert_eq!(kinds(&asked), ["form", "confirm"]);
    assert_eq!(asked[1]["calls"][0]["arguments"]["text"], "Monday, booking B7");
    assert_eq!(rooms.effects(), ALL_DONE);
    assert!(turn.reply().ends_with("not repeated:\n- Book it"), "{turn:?}");
}

#[tokio::test]
async fn a_step_in_doubt_runs_again_only_when_the_user_says_so() {
    let (door, rooms, _) = stopped_while_booking().await;
    for _ in 0..2 {
        let (turn, _) = agreeing(&door, BOOK).await;
        assert_eq!(&*turn.error.unwrap().code, "outcome_unknown");
    }
    assert_eq!(rooms.effects().len(), 1);
    attend(&door, door.send(None, BOOK), choosing(1)).await;
    assert_eq!(rooms.effects()[1..], ALL_DONE);
}

#[tokio::test]
async fn a_server_that_dies_in_a_step_is_not_taken_for_a_failure() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    rooms.fault("crash", "notify");
    let (turn, asked) = agreeing(&door, BOOK).await;
    assert_eq!(kinds(&asked), ["confirm", "form"]);
    assert!(failure(&turn).contains("May or may not have happened:\n- Notify: Ann"), "{turn:?}");
    assert_eq!(rooms.effects(), ALL_DONE[..2]);
}

#[tokio::test]
async fn after_a_failure_what_stands_is_not_repeated_unless_the_user_starts_afresh() {
    for (time, flag, asks, bookings) in [
        ("08T10:00", "", &["confirm"][..], 1),
        ("08T10:00", " --restart", &["confirm"], 2),
        ("10T10:00", "", &["form", "confirm"], 1),
    ] {
        let (door, rooms) = office(&uncompensated(), true).await;
        rooms.fault("fail", "notify");
        agreeing(&door, BOOK).await;
        rooms.fault("fail", "");
        door.set_time(&format!("2027-03-{time}[America/New_York]"));
        let (_, asked) =
            attend(&door, door.send(None, &format!("{BOOK}{flag}")), choosing(0)).await;
        assert_eq!(kinds(&asked), asks);
        assert_eq!(rooms.effects()[bookings - 1..], ALL_DONE);
    }
}

#[tokio::test]
async fn a_run_cannot_start_beside_its_twin_but_can_after_it() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let first = door.send(None, BOOK);
    door.question().await;
    assert_eq!(&*door.say(BOOK).await.error.unwrap().code, "workflow_running");
    attend(&door, first, |_| Answer::Once).await;
    agreeing(&door, BOOK).await;
    assert_eq!(rooms.effects(), [ALL_DONE, ALL_DONE].concat());
}

#[tokio::test]
async fn runs_go_with_their_chat_and_a_private_one_is_never_on_the_disk() {
    let door = with_workflow("name: look\ninputs: { words: }\nsteps: [{ tool: list_tasks, with: { search: '{{ words }}' } }]").await;
    let private = door.assistant.chats().start_private_chat(None).unwrap().id;
    let turn = door.say_in(private, "/look quokka").await;
    assert_eq!((turn.state, &*states(&door, &turn)), (TurnState::Done, "step_1 done"));
    assert!(door.files_holding("quokka").is_empty());

    let turn = door.say("/look wombat").await;
    door.assistant.chats().delete_chat(turn.chat).await.unwrap();
    assert_eq!(door.call("workflow_runs", json!({ "turn": turn.id })).await, json!([]));
    assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);
}

#[tokio::test]
async fn forgetting_reaches_a_run() {
    let door = with_workflow(
        "name: look\ninputs: { words: }\nsteps: [{ for_each: '[words]', tool: list_tasks }]",
    )
    .await;
    let secret = "My locker code is zebra nine";
    let memory = door.assistant.memories().add_memory(secret.to_owned()).unwrap();
    let turn = door.say(&format!("/look {secret}")).await;
    door.call(
        "forget_memory",
        json!({ "id": memory.id, "keep_conversation": true, "ticked": "all" }),
    )
    .await;
    assert_eq!(door.files_holding("zebra nine"), [""; 0]);
    assert_eq!(states(&door, &turn), "step_1#1 done");
}
