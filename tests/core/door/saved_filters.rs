//! Filters that are kept under a name. The door opens on Monday 8 March 2027.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn save(door: &Door, name: &str, criteria: Value) -> Value {
    let saved = door.call("save_filter", json!({ "name": name, "criteria": criteria })).await;
    saved["value"]["id"].clone()
}

async fn rows(door: &Door) -> Vec<Value> {
    door.call("overview", json!({})).await["filters"].as_array().expect("filters").clone()
}

/// The titles in the first saved filter, which must be as many as its count says.
async fn found(door: &Door) -> Vec<String> {
    let row = rows(door).await.remove(0);
    let titles = door.titles(row["filter"].clone()).await;
    assert_eq!(row["count"], titles.len());
    titles
}

async fn edit_project(door: &Door, name: &str, edit: Value) {
    door.call("edit_project", json!({ "name": name, "edit": edit })).await;
}

#[tokio::test]
async fn each_relative_range_has_exactly_its_days() {
    let door = Door::open().await;
    let days = ["02-28", "03-01", "03-08", "03-09", "03-14", "03-15", "03-31", "04-06", "04-07"];
    for day in days {
        let fields = json!({ "title": day, "due": format!("2027-{day}T23:30") });
        door.call("add_task", json!({ "fields": fields })).await;
    }
    door.add("Undated").await;
    for (due_in, expected) in [
        ("today", &days[2..3]),
        ("tomorrow", &days[3..4]),
        ("seven_days", &days[2..5]),
        ("thirty_days", &days[2..8]),
        ("this_month", &days[1..7]),
        ("no_date", &["Undated"]),
    ] {
        assert_eq!(door.titles(json!({ "due_in": due_in })).await, expected, "{due_in}");
    }
}

#[tokio::test]
async fn every_condition_must_hold_and_relative_dates_move_with_the_day() {
    let mut door = Door::open().await;
    for line in [
        "Draft 2027-03-10 #Work @desk",
        "Send 2027-03-16 #Work @desk",
        "Phone 2027-03-10 #Work",
        "Mend 2027-03-10 #Home @desk",
    ] {
        door.add(line).await;
    }
    save(&door, "Soon", json!({ "project": "work", "tag": "Desk", "due_in": "seven_days" })).await;
    assert_eq!(found(&door).await, ["Draft"]);
    door.restart().await;
    door.set_time("2027-03-11T00:00[America/New_York]");
    assert_eq!(found(&door).await, ["Send"]);
}

#[tokio::test]
async fn saving_changing_and_deleting_can_each_be_undone() {
    let door = Door::open().await;
    let id = save(&door, "Urgent", json!({ "priority": "high" })).await;
    let first = rows(&door).await;
    let change =
        json!({ "id": id, "name": "急事", "criteria": { "overdue": true, "sort": "due" } });
    door.call("save_filter", change.clone()).await;
    let second = rows(&door).await;
    assert_eq!(second[0]["filter"]["name"], "急事");
    assert_eq!(second[0]["filter"]["priority"], Value::Null);
    door.call("delete_filter", json!({ "id": id })).await;
    assert!(rows(&door).await.is_empty());
    assert_eq!(door.refusal("save_filter", change).await, "not_found");

    for expected in [second, first, Vec::new()] {
        door.call("undo", json!({})).await;
        assert_eq!(rows(&door).await, expected);
    }
    assert_ne!(save(&door, "Urgent", json!({})).await, id);
}

#[tokio::test]
async fn a_filter_follows_its_projects_name_and_never_widens_when_the_project_goes() {
    let door = Door::open().await;
    door.add("Draft #Work").await;
    door.add("Stray").await;
    save(&door, "Job", json!({ "project": "work" })).await;
    edit_project(&door, "Work", json!({ "action": "rename", "to": "Office" })).await;
    assert_eq!(found(&door).await, ["Draft"]);
    edit_project(&door, "Office", json!({ "action": "delete" })).await;
    assert_eq!(found(&door).await, [""; 0]);
    for project in ["Office", "work"] {
        door.call("undo", json!({})).await;
        assert_eq!(rows(&door).await[0]["filter"]["project"], project);
        assert_eq!(found(&door).await, ["Draft"]);
    }
}

#[tokio::test]
async fn a_filter_for_no_project_and_one_for_odd_words_both_work() {
    let door = Door::open().await;
    door.add("Draft #Work").await;
    door.add("Stray").await;
    save(&door, "Unfiled", json!({ "project": "", "tag": " ", "text": "" })).await;
    for text in ["\"", "***", "a OR (", "'; --"] {
        save(&door, text, json!({ "text": text })).await;
    }
    assert_eq!(found(&door).await, ["Stray"]);
}

#[tokio::test]
async fn a_bad_name_or_range_is_refused_and_nothing_is_saved() {
    let door = Door::open().await;
    save(&door, "Urgent", json!({ "priority": "high" })).await;
    let backwards = json!({ "due": { "from": "2027-04-01", "to": "2027-03-01" } });
    for (name, criteria, code) in [
        (" ", json!({}), "empty_name"),
        ("URGENT", json!({}), "name_taken"),
        ("Spring", backwards, "invalid_range"),
    ] {
        let args = json!({ "name": name, "criteria": criteria });
        assert_eq!(door.refusal("save_filter", args).await, code);
    }
    assert_eq!(rows(&door).await.len(), 1);
}

#[tokio::test]
async fn a_project_is_traced_through_renames_and_undo_but_not_past_its_deletion() {
    let door = Door::open().await;
    let present = async |name| door.call("present_project_name", json!({ "name": name })).await;
    door.add("Draft #Work").await;
    assert_eq!((present("work").await, present("Boat").await), (json!("Work"), Value::Null));
    edit_project(&door, "Work", json!({ "action": "rename", "to": "Job" })).await;
    edit_project(&door, "Job", json!({ "action": "rename", "to": "Office" })).await;
    assert_eq!(present("Work").await, "Office");
    door.call("undo", json!({})).await;
    assert_eq!(present("Office").await, "Job");

    for action in ["create", "delete"] {
        edit_project(&door, "Work", json!({ "action": action })).await;
    }
    assert_eq!(present("Work").await, Value::Null);
}
