use factotum_tests::door::Door;
use serde_json::{Value, json};

use super::{add, assert_has};

async fn groups(door: &Door, view: &str) -> Value {
    let query = json!({ "filter": { "view": view }, "grouped": true });
    let page = door.call("list_tasks", json!({ "query": query })).await;
    page["groups"].as_array().expect("groups").iter().map(|group| group["key"].clone()).collect()
}

#[tokio::test]
async fn a_task_is_listed_under_its_work_day_and_only_its_deadline_makes_it_overdue() {
    let door = Door::open().await;
    add(&door, json!({ "due": "2027-03-12", "work_at": "2027-03-09T10:00" })).await;
    for (day, today, upcoming) in [
        ("08", json!([]), json!(["2027-03-09"])),
        ("09", json!(["today"]), json!(["2027-03-12"])),
        ("11", json!(["today"]), json!(["2027-03-12"])),
        ("13", json!(["overdue"]), json!([])),
    ] {
        door.set_time(&format!("2027-03-{day}T12:00[America/New_York]"));
        let found = (groups(&door, "today").await, groups(&door, "upcoming").await);
        assert_eq!(found, (today, upcoming), "{day}");
    }
}

#[tokio::test]
async fn dragging_moves_the_working_time_and_the_deadline_only_if_it_must() {
    for (due, to, expected_due, expected_work) in [
        ("03-12", json!("today"), "03-12", "03-08"),
        ("03-12", json!({ "day": "2027-03-11" }), "03-12", "03-11"),
        ("03-12", json!({ "day": "2027-03-15" }), "03-15", "03-15"),
        ("03-09", json!({ "day": "2027-03-11" }), "03-11", "03-11"),
    ] {
        let door = Door::open().await;
        let id = add(&door, json!({ "due": format!("2027-{due}"), "work_at": "tue 10am" })).await;
        door.call("move_tasks", json!({ "ids": [id], "to": to })).await;
        let (due, work_at) =
            (format!("2027-{expected_due}"), format!("2027-{expected_work}T10:00"));
        assert_has(&door.task(&id).await, &json!({ "due": due, "work_at": work_at }));
    }
}

#[tokio::test]
async fn a_task_is_unscheduled_until_it_has_a_time() {
    let door = Door::open().await;
    add(&door, json!({ "title": "Loose", "due": "friday", "minutes": 20 })).await;
    add(&door, json!({ "due": "friday 3pm" })).await;
    add(&door, json!({ "work_at": "friday 3pm" })).await;
    add(&door, json!({ "someday": true })).await;
    assert_eq!(door.titles(json!({ "unscheduled": true })).await, ["Loose"]);
}
