use assistant::{Answer, TurnState};
use factotum_tests::provider::Script;
use serde_json::json;

use super::support::*;

#[tokio::test]
async fn one_confirmation_shows_every_call_and_replaces_their_approvals() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let turn = door.send(None, BOOK);
    let question = json!(door.question().await);
    assert_eq!(rooms.calls(), ["find_rooms Monday 4"]);
    assert_eq!(
        states(&door, &turn),
        "free done, elsewhere skipped, booking waiting, notices waiting"
    );
    assert_eq!(question["asker"]["name"], "book-room");
    let [book, ann, bo] = &question["calls"].as_array().unwrap()[..] else { panic!("{question}") };
    assert_eq!(book["arguments"], json!({ "room": "Oak", "day": "Monday" }));
    let undo = json!({ "tool": "cancel_booking", "source": "rooms", "arguments": { "id": "{{ booking.id }}" }, "unknown": ["id"] });
    assert_eq!(book["compensation"], undo);
    assert_eq!(
        ann["arguments"],
        json!({ "person": "Ann", "text": "Monday, booking {{ booking.id }}" })
    );
    assert_eq!((&bo["step"]["en"], &bo["unknown"]), (&json!("Notify: Bo"), &json!(["text"])));

    let (turn, asked) = attend(&door, turn, |_| Answer::Once).await;
    assert_eq!((kinds(&asked), &*turn.reply()), (vec!["confirm"], "Booked Oak and told Ann, Bo."));
    assert_eq!(rooms.effects(), ALL_DONE);
    assert!(turn.calls().all(|call| call.outcome.as_ref().unwrap().irreversible));
    assert!(door.model.requests().is_empty());
}

#[tokio::test]
async fn the_confirmation_shows_what_each_approval_would() {
    let door = with_workflow(
        "name: publish
description: Publishes a note
steps:
  - { id: send, tool: run_shell, with: { command: echo sent, network: true } }
  - { id: draft, after: [send], tool: write_file, with: { path: note.txt, content: Hello } }
  - { id: log, tool: write_file, with: { path: log.txt, content: '{{ send }}' } }",
    )
    .await;
    let (_, asked) = attend(&door, door.send(None, "/publish"), |_| Answer::Deny).await;
    let [send, draft, log] = &asked[0]["calls"].as_array().unwrap()[..] else {
        panic!("{asked:?}")
    };
    assert_eq!((&send["preview"]["network"], &send["every_time"]), (&json!(true), &json!(true)));
    let first = &draft["preview"]["hunks"][0][0];
    assert!(
        first["kind"] == "added" && first["text"].as_str().unwrap().starts_with("Hello"),
        "{draft}"
    );
    assert_eq!((&log["preview"], &log["every_time"]), (&json!(null), &json!(false)));
}

#[tokio::test]
async fn no_free_room_leads_to_a_question() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let (_, asked) =
        attend(&door, door.send(None, "/book-room day=Friday people=Ann"), choosing(1)).await;
    assert_eq!(kinds(&asked), ["form", "confirm"]);
    assert_eq!(asked[0]["message"], "No room is free on Friday. Where instead?");
    assert_eq!(rooms.effects(), ["book_room Online Friday", "notify Ann Friday, booking B7"]);
}

#[tokio::test]
async fn a_failed_lookup_books_nothing() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let (turn, asked) = agreeing(&door, "/book-room day=Sunday people=Ann").await;
    assert_eq!((asked.len(), rooms.effects().len()), (0, 0));
    assert_eq!(
        failure(&turn),
        "book-room did not finish.\nFailed:\n- Find a room (find_rooms failed: The calendar is down.)\n\
         Not done:\n- Ask where to meet\n- Book it\n- Notify\n\nNothing was changed."
    );
}

#[tokio::test]
async fn a_failed_notification_is_reported_and_the_booking_compensated() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let (turn, asked) = agreeing(&door, "/book-room day=Monday people=Ann,Ghost,Bo").await;
    assert_eq!(kinds(&asked), ["confirm"]);
    assert_eq!(rooms.effects(), [ALL_DONE[0], ALL_DONE[1], "cancel_booking B7"]);
    assert_eq!(
        failure(&turn),
        "book-room did not finish.\nFailed:\n- Notify: Ghost (notify failed: Ghost has no address.)\n\
         Done:\n- Find a room\n- Notify: Ann\nDone, then reversed:\n- Book it\n\
         Not done:\n- Ask where to meet\n- Notify: Bo"
    );
}

#[tokio::test]
async fn a_compensation_that_fails_is_reported_and_its_step_stands() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    rooms.fault("fail", "cancel_booking");
    let (turn, _) = agreeing(&door, "/book-room day=Monday people=Ghost").await;
    assert!(failure(&turn).contains("- Reverse “Book it” (cancel_booking failed"), "{turn:?}");
    assert!(failure(&turn).contains("Done:\n- Find a room\n- Book it"));
}

#[tokio::test]
async fn a_notification_with_a_fallback_is_reported_and_the_rest_go_on() {
    let lenient =
        BOOK_ROOM.replace("    for_each:", "    if_failed: { value: false }\n    for_each:");
    let (door, rooms) = office(&lenient, true).await;
    let (turn, _) = agreeing(&door, "/book-room day=Monday people=Ann,Ghost,Bo").await;
    assert_eq!(rooms.effects(), ALL_DONE);
    assert!(
        turn.reply()
            .ends_with("continued:\n- Notify: Ghost (notify failed: Ghost has no address.)")
    );
}

#[tokio::test]
async fn a_no_or_a_denied_tool_books_nothing() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let (turn, _) = attend(&door, door.send(None, BOOK), |_| Answer::Deny).await;
    assert!(failure(&turn).ends_with("Nothing was changed."));
    let statistics = door.call("statistics", json!({})).await;
    let mut tools = statistics["tools"].as_array().unwrap().iter();
    assert!(tools.all(|tool| tool["failures"] == 0), "a no is no failure: {statistics}");

    door.call("set_permission", json!({ "tools": ["mcp__rooms__notify"], "permission": "deny" }))
        .await;
    let (turn, asked) = agreeing(&door, BOOK).await;
    assert!(
        failure(&turn).contains("“Notify: Ann” cannot run. notify was not allowed"),
        "{turn:?}"
    );
    assert_eq!((asked.len(), rooms.effects().len()), (0, 0));
}

#[tokio::test]
async fn arguments_that_a_later_step_would_refuse_are_found_before_the_booking() {
    let (door, rooms) = office(&BOOK_ROOM.replace("{{ item }}", "{{ item.name }}"), true).await;
    let (turn, asked) = agreeing(&door, BOOK).await;
    assert!(failure(&turn).contains("line 35 could not be filled in"), "{turn:?}");
    assert_eq!((asked.len(), rooms.effects().len()), (0, 0));
}

#[tokio::test]
async fn a_dry_run_shows_the_plan_and_changes_nothing() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    let (turn, asked) = agreeing(&door, &format!("{BOOK} --dry-run")).await;
    assert_eq!((asked.len(), rooms.calls()), (0, vec!["find_rooms Monday 4".to_owned()]));
    let booking = "- Book it: rooms/book_room. Cannot be undone.
  - room: `Oak`
  - day: `Monday`
  - If a later step fails: rooms/cancel_booking
    - id: `{{ booking.id }}`";
    assert!(turn.reply().contains(booking), "{turn:?}");
    assert!(turn.reply().contains("- Notify: Bo: "));
    assert_eq!(
        states(&door, &turn),
        "free done, elsewhere skipped, booking planned, notices planned"
    );
}

#[tokio::test]
async fn an_untrusted_lookup_keeps_its_approval_and_is_left_out_of_a_dry_run() {
    let (door, rooms) = office(BOOK_ROOM, false).await;
    let (turn, asked) = agreeing(&door, &format!("{BOOK} --dry-run")).await;
    assert_eq!((turn.state, asked.len(), rooms.calls().len()), (TurnState::Done, 0, 0));
    let (_, asked) = agreeing(&door, BOOK).await;
    assert_eq!(kinds(&asked), ["approval", "confirm"]);
}

#[tokio::test]
async fn the_model_cannot_book_twice_in_a_turn() {
    let (door, rooms) = office(BOOK_ROOM, true).await;
    door.script([
        Script::call("workflow__book-room", json!({ "day": "Monday", "people": ["Ann", "Bo"] })),
        Script::call(
            "workflow__book-room",
            json!({ "size": 4, "people": ["Ann", "Bo"], "day": "Monday" }),
        ),
        Script::text("Booked."),
    ]);
    let (_, asked) = agreeing(&door, "Please book a room for Monday").await;
    assert!(door.model.requests()[0]["tools"].to_string().contains("workflow__book-room"));
    assert_eq!(
        (kinds(&asked), rooms.effects()),
        (vec!["confirm"], ALL_DONE.map(String::from).to_vec())
    );
    assert!(door.last_message().contains("was not run again"));
}

#[tokio::test]
async fn a_workflow_that_breaks_the_order_loads_with_a_warning() {
    let (door, _rooms) = office(BOOK_ROOM, true).await;
    assert_eq!(door.call("workflows", json!({})).await[0]["warnings"], json!([]));
    let row = save(
        &door,
        "name: hasty
steps:
  - { id: booking, tool: book_room, with: { room: Oak, day: Monday } }
  - { id: check, tool: find_rooms, with: { day: '{{ booking.id }}', size: 1 } }
  - { id: tasks, tool: list_tasks }
  - { tool: fly }",
    )
    .await;
    let warnings: Vec<_> =
        row["warnings"].as_array().unwrap().iter().map(|it| it["en"].as_str().unwrap()).collect();
    for start in [
        "Line 6: no tool called fly",
        "Line 4: check runs after a step that cannot be undone",
        "Line 5: tasks will run before booking",
    ] {
        assert!(warnings.iter().any(|warning| warning.starts_with(start)), "{warnings:?}");
    }
}
