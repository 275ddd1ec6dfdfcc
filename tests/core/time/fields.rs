use factotum_tests::door::Door;
use serde_json::{Value, json};

use super::{add, assert_has};

async fn edited(fields: Value, edit: &Value) -> Value {
    let door = Door::open().await;
    let id = add(&door, fields).await;
    door.edit(&id, edit.clone()).await;
    door.task(&id).await
}

#[tokio::test]
async fn a_working_time_is_apart_from_the_deadline_and_outlasts_a_restart() {
    let mut door = Door::open().await;
    let id = add(&door, json!({ "due": "March 19" })).await;
    let before = door.task(&id).await;
    door.edit(&id, json!({ "work_at": "tuesday 10am", "minutes": 45 })).await;
    door.restart().await;
    let expected = json!({
        "due": "2027-03-19", "work_at": "2027-03-09T10:00", "minutes": 45, "pinned": true,
        "reminders": [{ "kind": "before_work", "minutes": 0 }],
    });
    assert_has(&door.task(&id).await, &expected);
    door.call("undo", json!({})).await;
    assert_eq!(door.task(&id).await, before);
}

#[tokio::test]
async fn a_range_of_times_gives_the_length() {
    let task = edited(json!({}), &json!({ "due": "tue 10-11:30" })).await;
    assert_has(&task, &json!({ "due": "2027-03-09T10:00", "minutes": 90 }));
    let task = edited(json!({}), &json!({ "work_at": "2027-03-12 2-3pm" })).await;
    assert_has(&task, &json!({ "due": null, "work_at": "2027-03-12T14:00", "minutes": 60 }));
}

#[tokio::test]
async fn a_bad_length_or_a_day_with_no_time_changes_none_of_several_tasks() {
    let door = Door::open().await;
    let ids = [add(&door, json!({ "work_at": "tue 10am" })).await, add(&door, json!({})).await];
    let before = door.every_task().await;
    for (edit, code) in [
        (json!({ "minutes": 0 }), "bad_length"),
        (json!({ "minutes": 1441 }), "bad_length"),
        (json!({ "work_at": "friday" }), "no_time"),
        (json!({ "work_at": "whenever" }), "bad_date"),
    ] {
        assert_eq!(door.refusal("edit_tasks", json!({ "ids": ids, "edit": edit })).await, code);
    }
    assert_eq!(door.every_task().await, before);
    door.edit(&ids[0], json!({ "work_at": "friday" })).await;
    assert_eq!(door.task(&ids[0]).await["work_at"], "2027-03-12T10:00");
}

#[tokio::test]
async fn a_working_time_follows_the_other_dates() {
    for (due, edit, if_pinned, if_planned) in [
        ("03-10", json!({ "due": "2027-03-12" }), Some("03-12"), None),
        ("03-15", json!({ "due": "2027-03-12" }), Some("03-10"), None),
        ("03-15", json!({ "due": "2027-03-10" }), Some("03-10"), Some("03-10")),
        ("03-15", json!({ "due": "2027-03-09" }), None, None),
        ("03-10", json!({ "due": "2027-03-10T17:00" }), Some("03-10"), Some("03-10")),
        ("03-15", json!({ "start": "2027-03-11" }), Some("03-11"), None),
        ("03-15", json!({ "snooze_until": "2027-03-11" }), Some("03-11"), None),
        ("03-15", json!({ "clear": ["due"] }), Some("03-10"), Some("03-10")),
        ("03-15", json!({ "title": "B" }), Some("03-10"), Some("03-10")),
        ("03-15", json!({ "someday": true }), None, None),
    ] {
        for (pinned, day) in [(true, if_pinned), (false, if_planned)] {
            let due = format!("2027-{due}");
            let fields = json!({ "due": due, "work_at": "2027-03-10T10:00", "pinned": pinned });
            let expected = json!(day.map(|day| format!("2027-{day}T10:00")));
            assert_eq!(edited(fields, &edit).await["work_at"], expected, "{due} {edit} {pinned}");
        }
    }
}

#[tokio::test]
async fn a_block_that_ends_at_its_deadline_follows_the_deadline_and_the_length() {
    for (edit, work_at) in [
        (json!({ "due": "friday" }), json!("2027-03-12T15:00")),
        (json!({ "minutes": 60 }), json!("2027-03-09T16:00")),
        (json!({ "clear": ["minutes"] }), json!("2027-03-09T16:30")),
        (json!({ "clear": ["time"] }), json!(null)),
    ] {
        let fields = json!({ "due": "2027-03-09T17:00", "minutes": 120,
                             "work_at": "2027-03-09T15:00", "pinned": false });
        assert_eq!(edited(fields, &edit).await["work_at"], work_at, "{edit}");
    }
}

#[tokio::test]
async fn a_working_time_brings_a_task_out_of_someday_and_its_start_forward() {
    let edit = json!({ "work_at": "tue 10am" });
    assert_eq!(edited(json!({ "someday": true }), &edit).await["someday"], false);
    assert_eq!(edited(json!({ "start": "friday" }), &edit).await["start"], "2027-03-09");
}

#[tokio::test]
async fn a_reminder_of_work_rings_though_unpinned_and_goes_with_the_working_time() {
    let door = Door::open().await;
    let id = add(&door, json!({ "due": "friday", "work_at": "tue 10am" })).await;
    door.edit(&id, json!({ "reminders": ["10 minutes before work"], "pinned": false })).await;
    for (time, count) in [("09:49", 0), ("09:50", 1), ("10:00", 0)] {
        door.set_time(&format!("2027-03-09T{time}[America/New_York]"));
        assert_eq!(door.reminders().len(), count, "{time}");
    }
    door.edit(&id, json!({ "clear": ["work_at"] })).await;
    assert_eq!(door.task(&id).await["reminders"], json!([]));
}

#[tokio::test]
async fn an_unfixed_time_stays_on_the_wall_clock() {
    let door = Door::open().await;
    let id = add(&door, json!({ "due": "tue 2pm PST" })).await;
    assert!(door.task(&id).await["fixed"].is_object());
    door.edit(&id, json!({ "clear": ["zone"] })).await;
    door.set_time("2027-03-08T22:00[Asia/Shanghai]");
    assert_has(&door.task(&id).await, &json!({ "due": "2027-03-09T17:00", "fixed": null }));
    door.call("undo", json!({})).await;
    assert_eq!(door.task(&id).await["due"], "2027-03-10T06:00");
}

#[tokio::test]
async fn a_receipt_names_the_working_time_the_length_and_the_pin() {
    let door = Door::open().await;
    let id = add(&door, json!({})).await;
    let shown = async |edit: Value| -> Value {
        let receipt = door.edit(&id, edit).await;
        let values = receipt["changes"][0]["values"].as_array().unwrap().iter();
        values.map(|value| json!([value["label"]["en"], value["after"]])).collect()
    };
    assert_eq!(
        shown(json!({ "work_at": "tue 10am", "minutes": 90 })).await,
        json!([["Work time", "2027-03-09T10:00"], ["Length", { "en": "1 h 30 min", "zh": "1 小时 30 分钟" }]])
    );
    assert_eq!(
        shown(json!({ "pinned": false })).await,
        json!([["Pinned", { "en": "No", "zh": "否" }]])
    );
}
