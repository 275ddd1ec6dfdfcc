//! The order of overdue tasks, rescheduling them, and the date picker's time field.

use factotum_tests::{door::Door, terminal::Terminal};
use serde_json::{Value, json};

async fn with(tasks: Value) -> Door {
    let door = Door::open().await;
    for fields in tasks.as_array().expect("a list") {
        door.call("add_task", json!({ "fields": fields })).await;
    }
    door
}

async fn order(door: &Door, query: Value) -> Value {
    door.call("task_ids", json!({ "query": query })).await
}

async fn column(door: &Door, field: &str) -> Value {
    door.every_task().await.iter().map(|task| task[field].clone()).collect()
}

#[tokio::test]
async fn overdue_tasks_are_oldest_first_unless_another_order_is_asked_for() {
    let door = with(json!([
        { "title": "Evening", "due": "2027-03-08T20:00" },
        { "title": "Friday", "due": "2027-03-05", "priority": "high" },
        { "title": "Noon", "due": "2027-03-08T12:00" },
        { "title": "Early", "due": "2027-03-08T06:00" },
        { "title": "February", "due": "2027-02-01T15:00" },
    ]))
    .await;
    let today = json!({ "filter": { "view": "today" }, "grouped": true });
    assert_eq!(order(&door, today).await, json!(["5", "2", "4", "1", "3"]));
    let only_overdue = json!({ "filter": { "overdue": true } });
    assert_eq!(order(&door, only_overdue).await, json!(["5", "2", "4"]));
    let sorted = json!({ "filter": { "view": "today" }, "grouped": true, "sort": "priority" });
    assert_eq!(order(&door, sorted).await, json!(["2", "5", "4", "3", "1"]));
}

#[tokio::test]
async fn the_terminal_lists_today_with_the_oldest_overdue_task_first() {
    let terminal = Terminal::open().await;
    for line in ["Post", "Pay p1", "Call mar 5 p1", "File mar 2 p3"] {
        terminal.run(&["add", line, "--now", "2020-03-01T09:00"]).await;
    }
    terminal.run(&["edit", "1", "2", "--start", "2020-03-01"]).await;
    let listed = terminal.run(&["list", "--view", "today", "--json"]).await.records();
    let titles: Value = listed.iter().map(|task| task["title"].clone()).collect();
    assert_eq!(titles, json!(["File", "Call", "Pay", "Post"]));
}

#[tokio::test]
async fn rescheduling_keeps_times_and_series_and_is_one_undo() {
    let door = with(json!([
        { "title": "Call", "due": "2027-03-02T15:00" },
        { "title": "Bins", "due": "2027-03-04", "repeat": "FREQ=WEEKLY" },
        { "title": "Essay", "due": "2027-03-05", "work_at": "2027-03-09T10:00" },
        { "title": "Agenda", "due": "2027-03-20", "parent": "1" },
    ]))
    .await;
    let before = door.every_task().await;
    let args = json!({ "ids": ["1", "2", "3"], "to": { "rescheduled": "2027-03-09" } });
    door.call("move_tasks", args.clone()).await;
    let dues = json!(["2027-03-09T15:00", "2027-03-09", "2027-03-09", "2027-03-20"]);
    assert_eq!(column(&door, "due").await, dues);
    assert_eq!(column(&door, "work_at").await[2], "2027-03-09T10:00");
    door.call("undo", json!({})).await;
    assert_eq!(door.every_task().await, before);

    door.call("move_tasks", args).await;
    door.call("edit_tasks", json!({ "ids": ["2"], "edit": { "status": "done" } })).await;
    let tasks = door.every_task().await;
    let next = tasks.iter().find(|task| task["title"] == "Bins" && task["status"] == "open");
    assert_eq!(next.unwrap()["due"], "2027-03-11");
}

#[tokio::test]
async fn a_time_is_set_on_each_tasks_own_day_and_a_repeat_keeps_it() {
    let door = with(json!([
        { "title": "Gym", "due": "2027-03-10T07:00", "repeat": "FREQ=WEEKLY" },
        { "title": "Rent", "due": "2027-04-01" },
        { "title": "Undated" },
        { "title": "Starts", "start": "2027-03-15" },
        { "title": "Fixed", "due": "2027-03-12 2pm PST" },
    ]))
    .await;
    let args = json!({ "ids": ["1", "2", "3", "4", "5"], "to": { "time": "15:30" } });
    door.call("move_tasks", args).await;
    let days = ["03-10", "04-01", "03-08", "03-15", "03-12"];
    assert_eq!(column(&door, "due").await, json!(days.map(|day| format!("2027-{day}T15:30"))));
    assert_eq!(column(&door, "fixed").await[4], Value::Null);

    door.call("edit_tasks", json!({ "ids": ["1"], "edit": { "skip": true } })).await;
    assert_eq!(column(&door, "due").await[0], "2027-03-17T15:30");
}

#[tokio::test]
async fn a_time_that_has_passed_gives_an_undated_task_tomorrow() {
    let door = with(json!([{ "title": "Run" }])).await;
    door.call("move_tasks", json!({ "ids": ["1"], "to": { "time": "06:00" } })).await;
    assert_eq!(column(&door, "due").await, json!(["2027-03-09T06:00"]));
}
