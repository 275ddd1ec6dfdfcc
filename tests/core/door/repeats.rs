//! Repeating tasks that are reopened, or that come several times a day.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn set_status(door: &Door, id: &str, status: &str) {
    door.edit(&json!(id), json!({ "status": status })).await;
}

#[tokio::test]
async fn reopening_a_repeat_takes_back_the_next_task_and_restores_the_rule() {
    for line in ["Water 2027-03-05 every day for 9 times", "Rent every month", "Mow every! 3 days"]
    {
        let door = Door::open().await;
        door.add(line).await;
        let before = door.every_task().await;
        set_status(&door, "1", "done").await;
        assert_eq!(door.every_task().await.len(), 2, "{line}");
        door.set_time("2027-03-10T12:00[America/New_York]");
        set_status(&door, "1", "open").await;
        assert_eq!(door.every_task().await, before, "{line}");
    }
}

#[tokio::test]
async fn reopening_a_repeat_leaves_a_next_task_that_was_worked_on() {
    for (id, edit) in [
        ("3", json!({ "notes": "Mine" })),
        ("3", json!({ "due": "2027-05-01" })),
        ("4", json!({ "status": "done" })),
    ] {
        let door = Door::open().await;
        door.add("Review every week").await;
        door.call("add_task", json!({ "fields": { "title": "Inbox", "parent": "1" } })).await;
        set_status(&door, "1", "done").await;
        door.edit(&json!(id), edit).await;
        set_status(&door, "1", "open").await;

        let open = door.tasks(json!({ "top_level": true })).await;
        let repeats: Value = open.iter().map(|task| task["repeat"].clone()).collect();
        assert_eq!(repeats, json!([null, "FREQ=WEEKLY"]));
    }
}

#[tokio::test]
async fn tasks_and_routines_keep_each_time_of_day_whenever_it_was_typed() {
    for words in ["FREQ=DAILY;BYHOUR=8,17", "every day at 8am and 5pm", "每天早上8点和下午5点"]
    {
        let door = Door::open().await;
        door.set_time("2027-03-08T09:37[America/New_York]");
        let schedule = door.call("read_schedule", json!({ "words": words })).await;
        assert_eq!(schedule["next"], "2027-03-08T17:00", "{words}");
        assert_eq!(schedule["words"]["en"], "Every day at 08:00 and 17:00", "{words}");

        door.add("Pills tomorrow 9:45am").await;
        door.edit(&json!("1"), json!({ "repeat": words })).await;
        assert_eq!(door.task(&json!("1")).await["due"], "2027-03-09T08:00", "{words}");
        set_status(&door, "1", "done").await;
        assert_eq!(door.task(&json!("2")).await["due"], "2027-03-09T17:00", "{words}");
    }
}
