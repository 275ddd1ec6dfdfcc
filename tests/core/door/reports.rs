use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

/// A task added on the 1st and done late on the 7th, which in UTC is the 8th; and two from the 8th.
async fn a_week() -> Door {
    let door = Door::open().await;
    door.set_time("2027-03-01T10:00[America/New_York]");
    door.add("Old | <b>one</b> p1 #Work").await;
    door.add("Stale 2027-03-02").await;
    door.set_time("2027-03-07T23:30[America/New_York]");
    door.edit(&json!("1"), json!({ "status": "done" })).await;
    door.set_time("2027-03-08T09:00[America/New_York]");
    door.add("New p3 #Work").await;
    door
}

async fn report(door: &Door, from: &str, to: &str) -> Value {
    door.call("report", json!({ "days": { "from": from, "to": to } })).await
}

#[tokio::test]
async fn numbers_follow_the_users_days_and_open_the_tasks_behind_them() {
    let door = a_week().await;
    let report = report(&door, "2027-03-02", "2027-03-08").await;
    assert_eq!(
        [&report["total"], &report["added"], &report["completed"], &report["overdue"]],
        [2, 1, 1, 1]
    );
    assert_eq!(
        report["series"][5],
        json!({ "from": "2027-03-07", "to": "2027-03-07", "added": 0, "completed": 1 })
    );
    assert_eq!(report["by_project"], json!([{ "project": "Work", "total": 2, "done": 1 }]));
    assert_eq!(report["oldest_open"][0]["title"], "Stale");

    let behind =
        json!({ "active": report["days"], "statuses": ["open", "done"], "project": "Work" });
    assert_eq!(door.titles(behind).await, ["Old | <b>one</b>", "New"]);
}

#[tokio::test]
async fn long_ranges_are_bucketed_and_a_reversed_one_is_refused() {
    let door = a_week().await;
    let year = report(&door, "2027-01-01", "2027-12-31").await;
    assert_eq!(
        (year["series"].as_array().unwrap().len(), &year["series"][2]["added"]),
        (12, &json!(3))
    );
    let reversed = json!({ "days": { "from": "2027-03-08", "to": "2027-03-01" } });
    assert_eq!(door.refusal("report", reversed).await, "bad_range");
}

#[tokio::test]
async fn a_report_is_summarised_saved_and_exported_with_its_text_escaped() {
    let door = a_week().await;
    let report = report(&door, "2027-03-01", "2027-03-08").await;
    door.script([Script::text("A quiet week.")]);
    let summary = door.call("summarise_report", json!({ "report": report })).await;
    assert!(door.last_message().contains("\"completed\":1"));

    let path = door.scratch("week.md");
    let args = json!({ "title": "Week 9", "report": report, "summary": summary, "path": path });
    door.call("save_report", args.clone()).await;
    door.call("export_report", args).await;
    door.add("Later").await;

    assert_eq!(door.call("saved_reports", json!({})).await[0]["report"], report);
    let markdown = std::fs::read_to_string(path).unwrap();
    assert!(
        markdown.starts_with("# Week 9\n\n2027-03-01 – 2027-03-08\n\nA quiet week.\n\n| Totals")
    );
    assert!(markdown.contains(r"Old \| \<b>one\</b>"));
}
