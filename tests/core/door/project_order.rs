//! Projects keep the colours and the order that the user gives them.

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn with_projects() -> Door {
    let door = Door::open().await;
    for line in ["Sand #Boat", "Read #art", "Dig #Dam", "Wash #Car"] {
        door.add(line).await;
    }
    door
}

async fn edit(door: &Door, name: &str, edit: Value) -> Value {
    door.call("edit_project", json!({ "name": name, "edit": edit })).await
}

async fn put_before(door: &Door, name: &str, before: Option<&str>) -> Value {
    edit(door, name, json!({ "action": "move", "before": before })).await
}

/// Such as `Car:red Boat`.
async fn listed(door: &Door) -> String {
    let overview = door.call("overview", json!({})).await;
    let rows = overview["projects"].as_array().expect("projects").iter().map(|row| {
        let parts: Vec<_> = ["name", "colour"].iter().filter_map(|it| row[it].as_str()).collect();
        parts.join(":")
    });
    rows.collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn projects_go_by_name_until_one_is_moved_and_then_new_ones_go_last() {
    let door = with_projects().await;
    assert_eq!(listed(&door).await, "art Boat Car Dam");
    let receipt = put_before(&door, "art", Some("dam")).await;
    assert_eq!(receipt["changes"][0]["title"], "art");
    door.add("Feed #Ant").await;
    assert_eq!(listed(&door).await, "Boat Car art Dam Ant");

    put_before(&door, "Dam", Some("Boat")).await;
    assert_eq!(put_before(&door, "Car", None).await["count"], 1);
    assert_eq!(listed(&door).await, "Dam Boat art Ant Car");
    for _ in 0..4 {
        door.call("undo", json!({})).await;
    }
    assert_eq!(listed(&door).await, "art Boat Car Dam");
}

#[tokio::test]
async fn the_order_stays_right_when_the_room_between_two_projects_runs_out() {
    let door = with_projects().await;
    let mut expected = vec!["art", "Boat", "Car", "Dam"];
    for to in [0, 1, 2].into_iter().flat_map(|to| [to; 25]) {
        let last = expected.pop().unwrap();
        put_before(&door, last, Some(expected[to])).await;
        expected.insert(to, last);
        assert_eq!(listed(&door).await, expected.join(" "));
    }
}

#[tokio::test]
async fn a_move_to_the_same_place_or_an_unknown_one_changes_nothing() {
    let door = with_projects().await;
    for (name, before) in [("Boat", Some("Boat")), ("Boat", Some("Car")), ("Dam", None)] {
        assert_eq!(put_before(&door, name, before).await["count"], 0);
    }
    let unknown = json!({ "name": "Car", "edit": { "action": "move", "before": "Bus" } });
    assert_eq!(door.refusal("edit_project", unknown).await, "not_found");
    assert_eq!(listed(&door).await, "art Boat Car Dam");
}

#[tokio::test]
async fn projects_that_only_tasks_name_can_be_moved_and_moved_back() {
    let door = with_projects().await;
    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database.execute("DELETE FROM projects", []).unwrap();
    put_before(&door, "Dam", Some("Boat")).await;
    assert_eq!(listed(&door).await, "art Dam Boat Car");
    assert_eq!(door.call("undo", json!({})).await["kept"], json!([]));
    assert_eq!(listed(&door).await, "art Boat Car Dam");
}

#[tokio::test]
async fn colour_and_place_outlast_every_other_change_to_a_project() {
    let door = with_projects().await;
    put_before(&door, "Car", Some("art")).await;
    edit(&door, "Car", json!({ "action": "set_colour", "colour": "red" })).await;
    edit(&door, "Car", json!({ "action": "rename", "to": "Van" })).await;
    let path = door.scratch("more.csv");
    std::fs::write(&path, "title,project,heading\nOil,van,Engine\n").unwrap();
    door.call("import_tasks", json!({ "request": { "path": path, "dry_run": false } })).await;
    let fields = json!({ "title": "Pump", "project": "Van", "heading": "Tyres" });
    door.call("add_task", json!({ "fields": fields })).await;
    for action in ["archive", "unarchive", "delete"] {
        edit(&door, "Van", json!({ "action": action })).await;
    }
    door.call("undo", json!({})).await;
    assert_eq!(listed(&door).await, "Van:red art Boat Dam");

    let receipt = edit(&door, "Van", json!({ "action": "set_colour", "colour": null })).await;
    assert_eq!(receipt["changes"][0]["fields"], json!(["colour"]));
    assert_eq!(listed(&door).await, "Van art Boat Dam");
    door.call("undo", json!({})).await;
    assert_eq!(listed(&door).await, "Van:red art Boat Dam");
}

#[tokio::test]
async fn the_assistant_lists_projects_in_the_users_order() {
    let door = with_projects().await;
    put_before(&door, "Dam", Some("art")).await;
    let (_, result) = door.use_tool("edit_project", json!({ "action": "list" })).await;
    assert_eq!(result["projects"][0]["name"], "Dam");
}
