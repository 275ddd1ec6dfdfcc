//! The commands behind drags and keys.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn with(tasks: Value) -> Door {
    let door = Door::open().await;
    for fields in tasks.as_array().expect("a list") {
        door.call("add_task", json!({ "fields": fields })).await;
    }
    door
}

/// These fields of every task, in the manual order.
async fn table(door: &Door, fields: &[&str]) -> Value {
    let row = |task: &Value| fields.iter().map(|field| task[*field].clone()).collect::<Value>();
    door.every_task().await.iter().map(row).collect()
}

#[tokio::test]
async fn moving_to_today_or_upcoming_changes_only_the_tasks_that_are_not_there() {
    let door = with(json!([
        { "title": "Begun", "start": "2027-03-01", "due": "2027-04-01" },
        { "title": "Undated", "start": "2027-03-08" },
        { "title": "Late", "due": "2027-03-02T15:00" },
        { "title": "Later", "start": "2027-03-20", "due": "2027-03-25" },
    ]))
    .await;
    door.call("move_tasks", json!({ "ids": ["1", "4"], "to": "upcoming" })).await;
    door.call("move_tasks", json!({ "ids": ["1", "2", "3", "4"], "to": "today" })).await;
    let expected = json!([
        ["2027-03-01", "2027-04-01"],
        ["2027-03-08", null],
        [null, "2027-03-08T15:00"],
        ["2027-03-08", "2027-03-08"],
    ]);
    assert_eq!(table(&door, &["start", "due"]).await, expected);
}

#[tokio::test]
async fn moving_to_a_day_changes_the_date_that_each_task_is_listed_by_in_one_undo() {
    let door = with(json!([
        { "title": "Starts", "start": "2027-03-10", "due": "2027-04-01" },
        { "title": "Due", "due": "2027-03-10T15:00" },
        { "title": "Tight", "start": "2027-03-09", "due": "2027-03-11" },
    ]))
    .await;
    let before = door.every_task().await;
    let args = json!({ "ids": ["1", "2", "3"], "to": { "day": "2027-03-12" } });
    door.call("move_tasks", args).await;
    let expected = json!([
        ["2027-03-12", "2027-04-01"],
        [null, "2027-03-12T15:00"],
        ["2027-03-12", "2027-03-12"],
    ]);
    assert_eq!(table(&door, &["start", "due"]).await, expected);
    door.call("undo", json!({})).await;
    assert_eq!(door.every_task().await, before);
}

async fn a_trip() -> Door {
    with(json!([
        { "title": "Trip", "project": "Travel", "heading": "Plans" },
        { "title": "Pack", "parent": "1" },
        { "title": "Socks", "parent": "2" },
        { "title": "Hat", "parent": "2" },
    ]))
    .await
}

#[tokio::test]
async fn subtasks_moved_with_their_parent_stay_under_it() {
    let door = a_trip().await;
    let edit = json!({ "project": "Summer", "clear": ["heading", "parent"] });
    door.call("edit_tasks", json!({ "ids": ["3", "1", "2"], "edit": edit })).await;
    let expected = json!([["Summer", null], ["Summer", "1"], ["Summer", "2"], ["Summer", "2"]]);
    assert_eq!(table(&door, &["project", "parent"]).await, expected);
}

#[tokio::test]
async fn a_subtask_moved_to_another_heading_leaves_its_parent() {
    let door = a_trip().await;
    door.edit(&json!("2"), json!({ "heading": "Bags" })).await;
    let expected = json!([["Plans", null], ["Bags", null], ["Bags", "2"], ["Bags", "2"]]);
    assert_eq!(table(&door, &["heading", "parent"]).await, expected);
}

#[tokio::test]
async fn subtasks_come_out_one_level_and_land_in_order_after_their_parent() {
    let door = a_trip().await;
    door.call("add_task", json!({ "fields": { "title": "Go", "parent": "1" } })).await;
    door.call("move_tasks", json!({ "ids": ["3", "4"], "to": "out_of_parent" })).await;
    assert_eq!(door.titles(json!({ "parent": "1" })).await, ["Pack", "Socks", "Hat", "Go"]);
}
