//! Projects and headings outlast their tasks, and archived ones stay out of the way.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn projects(door: &Door) -> Value {
    let overview = door.call("overview", json!({})).await;
    let rows = overview["projects"].as_array().expect("projects").iter();
    rows.map(|project| json!([project["name"], project["headings"]])).collect()
}

async fn under_headings() -> Door {
    let door = Door::open().await;
    for heading in ["Plan", "Build", "Ship"] {
        let fields = json!({ "title": "Step", "project": "Shed", "heading": heading });
        door.call("add_task", json!({ "fields": fields })).await;
    }
    door
}

async fn assert_headings_outlast_their_tasks(door: &Door) {
    let expected = json!([["Shed", ["Plan", "Build", "Ship"]]]);
    door.edit(&json!("1"), json!({ "heading": "ship" })).await;
    assert_eq!(projects(door).await, expected);
    door.call("delete_tasks", json!({ "ids": ["1", "2", "3"] })).await;
    assert_eq!(projects(door).await, expected);
}

#[tokio::test]
async fn headings_that_tasks_were_given_keep_their_order_when_emptied() {
    assert_headings_outlast_their_tasks(&under_headings().await).await;
}

#[tokio::test]
async fn headings_that_only_tasks_name_keep_their_order_when_emptied() {
    let door = under_headings().await;
    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database.execute("DELETE FROM projects", []).unwrap();
    assert_headings_outlast_their_tasks(&door).await;
}

#[tokio::test]
async fn a_project_made_by_naming_it_stays_when_emptied_and_goes_with_undo() {
    let door = Door::open().await;
    let task = door.add("Sand #Boat").await;
    door.edit(&task["id"], json!({ "clear": ["project"] })).await;
    assert_eq!(projects(&door).await, json!([["Boat", []]]));

    door.call("undo", json!({})).await;
    door.call("undo", json!({})).await;
    assert_eq!(projects(&door).await, json!([]));
}

async fn with_an_archive() -> Door {
    let door = Door::open().await;
    door.add("Shelved 2027-03-01 #Old @desk @attic").await;
    door.add("Lease 2027-03-02 @desk").await;
    door.call("edit_project", json!({ "name": "Old", "edit": { "action": "archive" } })).await;
    door
}

#[tokio::test]
async fn an_archived_projects_tasks_are_not_tagged_or_overdue_but_can_be_found() {
    let door = with_an_archive().await;
    let march = json!({ "from": "2027-03-01", "to": "2027-03-31" });
    let plain_lists = [json!({}), json!({ "statuses": ["open"] }), json!({ "priority": "medium" })];
    let agendas = [json!({ "tag": "desk" }), json!({ "overdue": true }), json!({ "due": march })];
    for filter in plain_lists.into_iter().chain(agendas) {
        assert_eq!(door.titles(filter).await, ["Lease"]);
    }
    let tags = door.call("overview", json!({})).await["tags"].take();
    assert_eq!(tags, json!([{ "name": "desk", "open": 1 }]));
    let report = door.call("report", json!({ "days": march })).await;
    assert_eq!(report["overdue"], 1);
    assert_eq!(report["oldest_open"][0]["title"], "Lease");
    for filter in [json!({ "project": "Old", "overdue": true }), json!({ "text": "shelved" })] {
        assert_eq!(door.titles(filter).await, ["Shelved"]);
    }
    let (_, listed) = door.use_tool("list_tasks", json!({})).await;
    assert_eq!((&listed["total"], &listed["tasks"][0]["title"]), (&json!(1), &json!("Lease")));
}

#[tokio::test]
async fn no_open_task_is_put_out_of_sight_in_an_archived_project() {
    let door = with_an_archive().await;
    door.add("Call back #old").await;
    assert_eq!(door.titles(json!({ "view": "inbox" })).await, ["Lease", "Call back #old"]);

    let added = json!({ "fields": { "title": "New", "project": "old" } });
    assert_eq!(door.refusal("add_task", added).await, "project_archived");
    let moved = json!({ "ids": ["2"], "edit": { "project": "Old" } });
    assert_eq!(door.refusal("edit_tasks", moved).await, "project_archived");
}
