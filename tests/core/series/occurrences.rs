//! Moving one occurrence, and what goes with it. The clock starts on Monday 8 March 2027, at 09:00.

use factotum_tests::door::Door;
use serde_json::json;

use super::{add, alarms_at, complete, next_dues, starts};

#[tokio::test]
async fn moving_one_occurrence_either_way_leaves_the_series_and_its_rule() {
    for (due, repeat, edit, next) in [
        ("03-08", "every 2 weeks", json!({ "shift": "2 days" }), ["03-22", "04-05"]),
        ("03-08", "every 3 days", json!({ "snooze_until": "tomorrow" }), ["03-11", "03-14"]),
        ("03-15", "every week", json!({ "shift": "-3 days" }), ["03-22", "03-29"]),
        ("03-15", "every other monday", json!({ "shift": "-1 day" }), ["03-29", "04-12"]),
        ("03-31", "every 3 months", json!({ "shift": "1 day" }), ["06-30", "09-30"]),
        ("03-09T10:00", "every day", json!({ "shift": "-1 hour" }), ["03-10T10:00", "03-11T10:00"]),
        ("03-08", "every day", json!({ "snooze_until": "thursday" }), ["03-12", "03-13"]),
    ] {
        let door = Door::open().await;
        let id = add(&door, json!({ "due": format!("2027-{due}"), "repeat": repeat })).await;
        let rule = door.task(&id).await["repeat"].take();
        door.edit(&id, edit).await;
        assert_eq!(door.task(&id).await["repeat"], rule, "{repeat}");
        let next = json!(next.map(|day| format!("2027-{day}")));
        assert_eq!(next_dues(&door, 2).await, next, "{repeat}");
    }
}

#[tokio::test]
async fn a_moved_occurrence_is_skipped_foreseen_and_reminded_from_its_place_in_the_series() {
    let door = Door::open().await;
    let id = add(&door, json!({ "due": "2027-03-10T10:00", "repeat": "every 2 weeks" })).await;
    door.edit(&id, json!({ "shift": "-1 day" })).await;
    door.edit(&id, json!({ "shift": "2 hours" })).await;
    let expected = json!(["2027-03-09T12:00", "2027-03-24T10:00"]);
    assert_eq!(starts(&door, "2027-03-08", "2027-03-31").await, expected);
    for (time, count) in [("09T12:00", 1), ("10T10:00", 0), ("23T12:00", 0), ("24T10:00", 1)] {
        assert_eq!(alarms_at(&door, &format!("2027-03-{time}[America/New_York]")), count, "{time}");
    }
    door.edit(&id, json!({ "skip": true })).await;
    assert_eq!(door.task(&id).await["due"], "2027-03-24T10:00");
}

#[tokio::test]
async fn dragging_an_occurrence_leaves_the_series_but_a_new_due_date_restarts_it() {
    let door = Door::open().await;
    let id = add(&door, json!({ "due": "2027-03-10T10:00", "repeat": "every week" })).await;
    door.call("schedule_task", json!({ "id": id, "at": "2027-03-11T15:00" })).await;
    let expected = json!(["2027-03-11T15:00", "2027-03-17T10:00"]);
    assert_eq!(starts(&door, "2027-03-08", "2027-03-21").await, expected);
    door.edit(&id, json!({ "due": "2027-03-12T08:00" })).await;
    assert_eq!(complete(&door).await["due"], "2027-03-19T08:00");
}

#[tokio::test]
async fn dragging_an_occurrence_to_another_list_leaves_the_series() {
    let door = Door::open().await;
    let id = add(&door, json!({ "due": "2027-03-10", "repeat": "every week" })).await;
    door.call("move_tasks", json!({ "ids": [id], "to": "today" })).await;
    assert_eq!(door.task(&id).await["due"], "2027-03-08");
    assert_eq!(complete(&door).await["due"], "2027-03-17");
}

#[tokio::test]
async fn reopening_a_moved_occurrence_takes_back_the_next() {
    let door = Door::open().await;
    let id = add(&door, json!({ "due": "2027-03-08", "repeat": "FREQ=DAILY;COUNT=9" })).await;
    door.edit(&id, json!({ "shift": "2 days" })).await;
    let before = door.every_task().await;
    assert_eq!(complete(&door).await["repeat"], "FREQ=DAILY;COUNT=6");
    door.edit(&id, json!({ "status": "open" })).await;
    assert_eq!(door.every_task().await, before);
}

#[tokio::test]
async fn a_chosen_working_time_moves_with_its_occurrence_and_a_planned_one_is_dropped() {
    for (edit, moved) in [
        (json!({ "status": "done" }), "2027-03-16T10:00"),
        (json!({ "skip": true }), "2027-03-16T10:00"),
        (json!({ "shift": "2 days" }), "2027-03-11T10:00"),
        (json!({ "snooze_until": "wednesday" }), "2027-03-10T10:00"),
    ] {
        for (pinned, expected) in [(true, json!(moved)), (false, json!(null))] {
            let door = Door::open().await;
            let fields = json!({ "due": "2027-03-12", "repeat": "every week",
                                 "work_at": "2027-03-09T10:00", "pinned": pinned });
            door.edit(&add(&door, fields).await, edit.clone()).await;
            assert_eq!(door.tasks(json!({})).await[0]["work_at"], expected, "{edit}");
        }
    }
}

#[tokio::test]
async fn a_block_that_ends_at_its_deadline_still_does_when_that_moves() {
    for (edit, work_at) in [
        (json!({ "status": "done" }), "2027-03-16T15:00"),
        (json!({ "shift": "1 hour" }), "2027-03-09T16:00"),
        (json!({ "snooze_until": "friday" }), "2027-03-12T15:00"),
    ] {
        let door = Door::open().await;
        let fields = json!({ "due": "2027-03-09T17:00", "repeat": "every week", "minutes": 120,
                             "work_at": "2027-03-09T15:00", "pinned": false });
        door.edit(&add(&door, fields).await, edit).await;
        assert_eq!(door.tasks(json!({})).await[0]["work_at"], work_at);
    }
}

#[tokio::test]
async fn a_chosen_working_time_reminds_at_its_start_wherever_it_is_shifted() {
    let door = Door::open().await;
    let id = add(&door, json!({ "work_at": "2027-03-09T10:00" })).await;
    door.edit(&id, json!({ "shift": "1 hour" })).await;
    let task = door.task(&id).await;
    assert_eq!(json!([task["due"], task["work_at"]]), json!([null, "2027-03-09T11:00"]));
    for (time, count) in [("10:59", 0), ("11:00", 1), ("11:01", 0)] {
        assert_eq!(alarms_at(&door, &format!("2027-03-09T{time}[America/New_York]")), count);
    }
}

#[tokio::test]
async fn a_daily_task_snoozed_until_tomorrow_is_there_once_and_reminds_once() {
    let mut door = Door::open().await;
    let id = door.add("Pills every day 10am").await["id"].take();
    let before = door.every_task().await;
    door.edit(&id, json!({ "snooze_until": "tomorrow" })).await;
    door.call("undo", json!({})).await;
    assert_eq!(door.every_task().await, before);
    door.call("redo", json!({})).await;
    door.restart().await;
    let expected = json!(["2027-03-09T10:00", "2027-03-10T10:00"]);
    assert_eq!(starts(&door, "2027-03-08", "2027-03-10").await, expected);
    for (time, count) in [("08T10:00", 0), ("09T10:00", 1), ("09T10:01", 0)] {
        assert_eq!(alarms_at(&door, &format!("2027-03-{time}[America/New_York]")), count, "{time}");
    }
    assert_eq!(complete(&door).await["due"], "2027-03-10T10:00");
}
