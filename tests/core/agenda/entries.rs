use std::fs;

use factotum_tests::{door::Door, feed::calendar, terminal::Terminal};
use serde_json::{Value, json};

use super::{add, add_events, event, list, text};

async fn lines(door: &Door, from: &str, to: &str) -> Vec<String> {
    let agenda = door.call("agenda", json!({ "from": from, "to": to })).await;
    let line = |entry: &Value| {
        let (start, end) = (&text(&entry["start"])[5..], &text(&entry["end"])[5..]);
        match entry["role"].as_str() {
            Some(role) => format!("{start} {end} {role} {}", text(&entry["task"]["title"])),
            None => format!("{start} {end} event {}", text(&entry["title"])),
        }
    };
    list(&agenda["entries"]).iter().map(line).collect()
}

#[tokio::test]
async fn events_blocks_and_deadlines_are_in_one_order() {
    let door = Door::open().await;
    add_events(&door, &[event("Review", 9, "1100", "1200")]).await;
    let report = json!({ "due": "2027-03-10", "work_at": "2027-03-09T10:00", "minutes": 45 });
    add(&door, "Report", report).await;
    door.add("Dentist tomorrow 3pm").await;
    door.add("Rent tomorrow").await;
    door.add("Undated").await;
    add(&door, "Dropped", json!({ "due": "2027-03-09T08:00", "status": "cancelled" })).await;

    assert_eq!(
        lines(&door, "2027-03-09", "2027-03-10").await,
        [
            "03-09 03-09 deadline Rent",
            "03-09T10:00 03-09T10:45 block Report",
            "03-09T11:00 03-09T12:00 event Review",
            "03-09T15:00 03-09T15:30 block Dentist",
            "03-10 03-10 deadline Report",
        ]
    );
}

#[tokio::test]
async fn a_repeat_is_there_each_time_and_a_night_block_on_both_its_days() {
    let door = Door::open().await;
    door.add("Swim every Monday and Thursday at 6pm").await;
    add(&door, "Night train", json!({ "due": "2027-03-14T23:00", "minutes": 480 })).await;

    assert_eq!(
        lines(&door, "2027-03-15", "2027-03-18").await,
        [
            "03-14T23:00 03-15T07:00 block Night train",
            "03-15T18:00 03-15T18:30 block Swim",
            "03-18T18:00 03-18T18:30 block Swim",
        ]
    );
}

#[tokio::test]
async fn a_range_that_is_backwards_or_too_long_is_refused() {
    let door = Door::open().await;
    for (from, to) in [("2027-03-09", "2027-03-08"), ("2027-03-08", "2047-03-08")] {
        assert_eq!(door.refusal("agenda", json!({ "from": from, "to": to })).await, "bad_range");
    }
}

#[tokio::test]
async fn scheduling_sets_a_working_time_but_moves_an_appointment_itself() {
    let door = Door::open().await;
    let report = door.add("Report friday").await["id"].take();
    let dentist = door.add("Dentist tomorrow 3pm").await["id"].take();
    for id in [&report, &dentist] {
        let moved = json!({ "id": id, "at": "2027-03-10T16:00", "minutes": 60 });
        door.call("schedule_task", moved).await;
    }
    let times = async |id| {
        let task = door.task(id).await;
        json!([task["due"], task["work_at"], task["minutes"]])
    };
    assert_eq!(times(&report).await, json!(["2027-03-12", "2027-03-10T16:00", 60]));
    assert_eq!(times(&dentist).await, json!(["2027-03-10T16:00", null, 60]));

    door.call("undo", json!({})).await;
    assert_eq!(times(&dentist).await, json!(["2027-03-09T15:00", null, null]));
}

#[tokio::test]
async fn a_repeat_does_not_lose_its_time_by_being_unscheduled() {
    let door = Door::open().await;
    let id = door.add("Inbox zero every weekday at 1pm").await["id"].take();
    assert_eq!(door.refusal("schedule_task", json!({ "id": id })).await, "repeats_at_its_time");
    assert_eq!(door.task(&id).await["due"], "2027-03-08T13:00");
}

#[tokio::test]
async fn the_command_lists_a_day_for_people_and_for_programs() {
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("work.ics");
    let review = "UID:1|SUMMARY:Review|DTSTART:20270309T100000|DTEND:20270309T110000";
    let fair = "UID:2|SUMMARY:Fair|DTSTART;VALUE=DATE:20270309";
    fs::write(&path, calendar(&[review, fair])).unwrap();
    terminal.run(&["calendar", "add", path.to_str().unwrap()]).await;
    terminal.run(&["add", "Dentist 2027-03-09 3pm"]).await;

    let day = ["agenda", "--from", "2027-03-09"];
    assert_eq!(
        terminal.run(&day).await.stdout,
        "Tue 2027-03-09\n               Fair (Work)\n  10:00–11:00  Review (Work)\n  15:00–15:30  Dentist (task 1)\n"
    );
    let records = terminal.run(&[&day[..], &["--json"]].concat()).await.records();
    let shapes: Vec<_> = records.iter().map(|it| json!([it["kind"], it["start"]])).collect();
    assert_eq!(
        json!(shapes),
        json!([
            ["event", "2027-03-09"],
            ["event", "2027-03-09T10:00"],
            ["task", "2027-03-09T15:00"]
        ])
    );
    assert_eq!(terminal.run(&["agenda", "--from", "soonish"]).await.code, 1);
}
