use factotum_tests::door::Door;
use serde_json::json;

use super::{add, assert_has};

#[tokio::test]
async fn a_meeting_is_a_due_time_with_a_length_and_takes_up_that_time() {
    let door = Door::open().await;
    let more = [json!({ "title": "Debrief", "due": "5pm" })];
    let meeting = json!({ "title": "Meet Sam", "due": "3pm", "minutes": 60, "more": more });
    door.use_tool("add_task", meeting).await;
    let agenda = door.call("agenda", json!({ "from": "2027-03-08", "to": "2027-03-08" })).await;
    let times =
        agenda["entries"].as_array().unwrap().iter().map(|it| json!([it["start"], it["end"]]));
    assert_eq!(
        times.collect::<Vec<_>>(),
        [
            json!(["2027-03-08T15:00", "2027-03-08T16:00"]),
            json!(["2027-03-08T17:00", "2027-03-08T17:30"])
        ]
    );
}

#[tokio::test]
async fn the_model_sets_reads_and_clears_a_working_time() {
    let door = Door::open().await;
    let id = add(&door, json!({ "title": "Essay", "due": "March 19" })).await;
    let unscheduled = async || door.use_tool("list_tasks", json!({ "unscheduled": true })).await.1;
    assert_eq!(unscheduled().await["total"], 1);

    let edit = json!({ "ids": [id], "work_at": "tue 10am", "minutes": 45 });
    let (turn, result) = door.use_tool("update_task", edit).await;
    let shown =
        json!({ "due": "2027-03-19 Fri", "work_at": "2027-03-09T10:00 Tue", "minutes": 45 });
    assert_has(&result["tasks"][0], &shown);
    assert!(json!(turn).to_string().contains("to work on Tue\u{a0}2027-03-09 10:00, for 45 min"));
    assert_eq!(unscheduled().await["total"], 0);

    door.use_tool("update_task", json!({ "ids": [id], "clear": ["work_at", "minutes"] })).await;
    assert_has(
        &door.task(&id).await,
        &json!({ "due": "2027-03-19", "work_at": null, "minutes": null }),
    );
}

#[tokio::test]
async fn the_model_is_told_what_a_working_time_lacks() {
    let door = Door::open().await;
    let (_, result) = door.use_tool("add_task", json!({ "title": "A", "work_at": "friday" })).await;
    assert_eq!(result["error"]["code"], "no_time");
    assert!(door.every_task().await.is_empty());
}
