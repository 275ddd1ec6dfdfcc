use factotum_tests::door::Door;
use serde_json::json;

/// The reminders that fire at a time in New York, with whether each is late.
fn at(door: &Door, time: &str) -> Vec<(String, bool)> {
    door.set_time(&format!("2027-03-{time}[America/New_York]"));
    door.reminders()
}

fn on_time(title: &str) -> Vec<(String, bool)> {
    vec![(title.to_owned(), false)]
}

#[tokio::test]
async fn a_due_time_reminds_once_even_across_a_restart() {
    let mut door = Door::open().await;
    door.add("Call Li 3pm").await;
    door.add("No time today").await;
    assert_eq!(at(&door, "08T14:59"), []);
    door.restart().await;
    assert_eq!(at(&door, "08T15:00"), on_time("Call Li"));
    door.restart().await;
    assert_eq!(at(&door, "08T15:01"), []);
}

#[tokio::test]
async fn wall_clock_times_hold_across_daylight_saving() {
    let door = Door::open().await;
    door.set_time("2027-03-13T12:00[America/New_York]");
    door.add("Stand-up every monday 9am").await;
    door.add("Backup every day 2:30am").await;
    assert_eq!(at(&door, "14T01:59"), []);
    assert_eq!(at(&door, "14T03:00"), on_time("Backup"));
    assert_eq!(at(&door, "14T03:30"), []);
    assert_eq!(at(&door, "15T02:30"), on_time("Backup"));
    assert_eq!(at(&door, "15T08:59"), []);
    assert_eq!(at(&door, "15T09:00"), on_time("Stand-up"));
}

#[tokio::test]
async fn nine_stays_nine_after_travel() {
    let door = Door::open().await;
    door.add("Pills tomorrow 9am").await;
    door.set_time("2027-03-09T08:59[America/Los_Angeles]");
    assert_eq!(door.reminders(), []);
    door.set_time("2027-03-09T09:00[America/Los_Angeles]");
    assert_eq!(door.reminders(), on_time("Pills"));
}

#[tokio::test]
async fn three_days_of_sleep_give_one_late_reminder_and_an_earlier_one_is_on_time() {
    let door = Door::open().await;
    door.add("Pills every day 10am").await;
    assert_eq!(at(&door, "11T08:00"), [("Pills".to_owned(), true)]);
    door.add("Bins today 8:30am").await;
    assert_eq!(at(&door, "11T08:30"), on_time("Bins"));
    assert_eq!(at(&door, "11T10:00"), on_time("Pills"));
}

#[tokio::test]
async fn reminders_follow_the_due_date_snooze_and_end_with_the_task() {
    let door = Door::open().await;
    let id = door.add("remind me to water the plants tomorrow").await["id"].clone();
    assert_eq!(at(&door, "09T09:00"), on_time("water the plants"));
    door.call("snooze", json!({ "id": id, "minutes": 10 })).await;
    assert_eq!(at(&door, "09T09:09"), []);
    assert_eq!(at(&door, "09T09:10"), on_time("water the plants"));

    door.edit(&id, json!({ "due": "2027-03-10T18:00", "reminders": ["30 minutes before", "2027-03-11T07:00"] })).await;
    assert_eq!(at(&door, "10T17:30"), on_time("water the plants"));
    door.edit(&id, json!({ "status": "done" })).await;
    assert_eq!(at(&door, "11T07:00"), []);
}

#[tokio::test]
async fn an_archived_project_is_silent_until_it_is_brought_back() {
    let door = Door::open().await;
    door.add("Stand-up every day 10am #Work").await;
    door.call("edit_project", json!({ "name": "Work", "edit": { "action": "archive" } })).await;
    assert_eq!(at(&door, "08T10:00"), []);
    door.call("edit_project", json!({ "name": "Work", "edit": { "action": "unarchive" } })).await;
    assert_eq!(at(&door, "09T10:00"), on_time("Stand-up"));
}
