//! Shifting, skipping and snoozing. The clock starts on Monday 8 March 2027, at 09:00.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn add(door: &Door, fields: Value) -> Value {
    door.call("add_task", json!({ "fields": fields })).await["value"]["id"].take()
}

async fn dates(door: &Door, id: &Value) -> Value {
    let task = door.task(id).await;
    json!([task["start"], task["due"]])
}

async fn refusal(door: &Door, ids: &[&Value], edit: Value) -> String {
    door.refusal("edit_tasks", json!({ "ids": ids, "edit": edit })).await
}

#[tokio::test]
async fn amounts_are_read_in_both_languages_and_both_directions() {
    let door = Door::open().await;
    let mut wrong = Vec::new();
    for (from, amount, to) in [
        ("2027-03-12T15:00", "2 days", "2027-03-14T15:00"),
        ("2027-03-12T15:00", "+1 hour", "2027-03-12T16:00"),
        ("2027-03-12T15:00", "half an hour", "2027-03-12T15:30"),
        ("2027-03-12T15:00", "-half an hour", "2027-03-12T14:30"),
        ("2027-03-12T15:00", "-30 minutes", "2027-03-12T14:30"),
        ("2027-03-12T15:00", "一小时", "2027-03-12T16:00"),
        ("2027-03-12T15:00", "-半小时", "2027-03-12T14:30"),
        ("2027-03-12T15:00", "-两天", "2027-03-10T15:00"),
        ("2027-03-12T23:30", "1 hour", "2027-03-13T00:30"),
        ("2027-03-12", "a week", "2027-03-19"),
        ("2027-03-12", "-a week", "2027-03-05"),
        ("2027-03-12", "一周", "2027-03-19"),
        ("2027-03-12", "-一周", "2027-03-05"),
        ("2027-03-12", "1 working day", "2027-03-15"),
        ("2027-03-01", "-5 weeks", "2027-01-25"),
        ("2027-01-31", "1 month", "2027-02-28"),
        ("2027-01-31", "-一个月", "2026-12-31"),
    ] {
        let id = add(&door, json!({ "title": "A", "due": from })).await;
        let edit = json!({ "ids": [id], "edit": { "shift": amount } });
        let refused = door.attempt("edit_tasks", edit).await.is_err();
        let due = door.task(&id).await["due"].take();
        if refused || due != to {
            wrong.push(format!("{from} by {amount}: {due}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[tokio::test]
async fn each_task_shifts_from_its_own_date_and_only_once() {
    let door = Door::open().await;
    let talk = json!({ "title": "Talk", "start": "2027-03-10", "due": "2027-03-12T15:00",
                       "reminders": ["2027-03-12T08:00", "30 minutes before"] });
    let talk = add(&door, talk).await;
    let started = add(&door, json!({ "title": "Read", "start": "2027-03-20" })).await;
    let undated = add(&door, json!({ "title": "Sail", "someday": true })).await;
    let ids = [&talk, &started, &undated, &talk];
    door.call("edit_tasks", json!({ "ids": ids, "edit": { "shift": "2 days" } })).await;
    assert_eq!(dates(&door, &talk).await, json!(["2027-03-12", "2027-03-14T15:00"]));
    assert_eq!(dates(&door, &started).await, json!(["2027-03-22", null]));
    assert_eq!(dates(&door, &undated).await, json!([null, "2027-03-10"]));
    assert_eq!(door.titles(json!({ "view": "someday" })).await, [""; 0]);

    let (turn, _) = door.use_tool("update_task", json!({ "ids": [talk], "shift": "一小时" })).await;
    assert_eq!(
        door.task(&talk).await["reminders"],
        json!([{ "kind": "at", "at": "2027-03-14T09:00" }, { "kind": "before", "minutes": 30 }])
    );
    let line = &turn.calls().next().unwrap().outcome.as_ref().unwrap().line;
    assert_eq!(line.en, "Updated “Talk”, due Sun\u{a0}2027-03-14 16:00");
}

#[tokio::test]
async fn a_shift_that_one_task_cannot_take_moves_none() {
    let door = Door::open().await;
    let timed = add(&door, json!({ "title": "Call", "due": "2027-03-12T15:00" })).await;
    let day = add(&door, json!({ "title": "Rent", "due": "2027-03-12" })).await;
    assert_eq!(refusal(&door, &[&timed, &day], json!({ "shift": "1 hour" })).await, "no_time");
    for amount in ["March", "friday", "-周五", "a bit", "-", "3", "99999 years"] {
        let edit = json!({ "shift": amount });
        assert_eq!(refusal(&door, &[&timed], edit).await, "bad_amount", "{amount}");
    }
    assert_eq!(door.task(&timed).await["due"], "2027-03-12T15:00");
}

#[tokio::test]
async fn skipping_moves_on_without_a_record_of_being_done() {
    let door = Door::open().await;
    let gym = json!({ "title": "Gym", "start": "2027-03-08", "due": "2027-03-09T18:00",
                      "repeat": "FREQ=WEEKLY;COUNT=2" });
    let gym = add(&door, gym).await;
    let bag = add(&door, json!({ "title": "Pack", "due": "2027-03-08", "parent": gym })).await;
    let (turn, _) = door.use_tool("update_task", json!({ "ids": [gym], "skip": true })).await;
    assert_eq!(dates(&door, &gym).await, json!(["2027-03-15", "2027-03-16T18:00"]));
    assert_eq!(dates(&door, &bag).await, json!([null, "2027-03-15"]));
    assert_eq!(door.titles(json!({ "view": "done" })).await, [""; 0]);
    let line = &turn.calls().next().unwrap().outcome.as_ref().unwrap().line;
    assert_eq!(line.zh, "已跳过“Gym”，下次是2027-03-16\u{a0}周二 18:00");

    assert_eq!(refusal(&door, &[&gym], json!({ "skip": true })).await, "no_next");
    assert_eq!(refusal(&door, &[&bag], json!({ "skip": true })).await, "no_repeat");
    door.call("undo", json!({})).await;
    assert_eq!(dates(&door, &gym).await, json!(["2027-03-08", "2027-03-09T18:00"]));
}

#[tokio::test]
async fn a_repeat_that_counts_from_completion_never_skips_backwards() {
    let door = Door::open().await;
    let ferns =
        json!({ "title": "Ferns", "due": "2027-03-20", "repeat": "3 days after completion" });
    let ferns = add(&door, ferns).await;
    door.edit(&ferns, json!({ "skip": true })).await;
    assert_eq!(door.task(&ferns).await["due"], "2027-03-23");
}

#[tokio::test]
async fn a_snoozed_task_leaves_today_until_its_day() {
    let door = Door::open().await;
    let late = add(&door, json!({ "title": "Late", "due": "2027-03-05T15:00" })).await;
    let long = json!({ "title": "Long", "start": "2027-03-01", "due": "2027-03-30" });
    let long = add(&door, long).await;
    assert_eq!(refusal(&door, &[&late], json!({ "snooze_until": "today" })).await, "not_later");
    door.use_tool("update_task", json!({ "ids": [late, long], "snooze_until": "周四" })).await;
    assert_eq!(dates(&door, &late).await, json!([null, "2027-03-11T15:00"]));
    assert_eq!(dates(&door, &long).await, json!(["2027-03-11", "2027-03-30"]));
    assert_eq!(door.titles(json!({ "view": "today" })).await, [""; 0]);
    door.set_time("2027-03-11T00:00[America/New_York]");
    assert_eq!(door.titles(json!({ "view": "today" })).await, ["Late", "Long"]);
}

#[tokio::test]
async fn putting_off_one_occurrence_leaves_the_rest_of_the_series() {
    for (due, repeat, edit, next) in [
        ("2027-03-08", "every month", json!({ "snooze_until": "tomorrow" }), "2027-04-08"),
        ("2027-03-08", "every week", json!({ "shift": "2 days" }), "2027-03-15"),
        ("2027-03-08T10:00", "every weekday", json!({ "shift": "1 hour" }), "2027-03-09T10:00"),
        ("2027-03-12", "every friday", json!({ "snooze_until": "tuesday" }), "2027-03-19"),
    ] {
        let door = Door::open().await;
        let id = add(&door, json!({ "title": "A", "due": due, "repeat": repeat })).await;
        door.edit(&id, edit).await;
        door.edit(&id, json!({ "status": "done" })).await;
        let following = &door.tasks(json!({})).await[0];
        assert_eq!(json!([following["start"], following["due"]]), json!([null, next]), "{repeat}");
    }
}

#[tokio::test]
async fn a_snooze_takes_reminders_and_subtasks_along_and_never_brings_a_task_forward() {
    let door = Door::open().await;
    let trip = json!({ "title": "Trip", "due": "2027-03-08", "reminders": ["2027-03-08T17:00"] });
    let trip = add(&door, trip).await;
    let pack = add(&door, json!({ "title": "Pack", "due": "2027-03-08", "parent": trip })).await;
    let later = add(&door, json!({ "title": "Later", "start": "2027-04-20" })).await;
    let edit = json!({ "ids": [trip, later], "edit": { "snooze_until": "wednesday" } });
    door.call("edit_tasks", edit).await;
    assert_eq!(door.task(&trip).await["reminders"][0]["at"], "2027-03-10T17:00");
    assert_eq!(dates(&door, &pack).await, json!([null, "2027-03-10"]));
    assert_eq!(dates(&door, &later).await, json!(["2027-04-20", null]));

    door.edit(&trip, json!({ "shift": "a week" })).await;
    assert_eq!(dates(&door, &pack).await, json!([null, "2027-03-17"]));
}
