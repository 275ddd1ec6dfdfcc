//! Calendars that are files, and what is done to any calendar.

use std::fs;

use factotum_tests::{door::Door, feed::calendar};
use serde_json::{Value, json};

use super::{LUNCH, REVIEW, add_file, database, only_calendar, rows, this_week};

#[tokio::test]
async fn a_file_is_followed_and_outlived() {
    let door = Door::open().await;
    let (path, _) = add_file(&door, "work.ics", &calendar(&[REVIEW])).await;
    let both = ["2027-03-08T10:00 Review", "2027-03-09T12:00 Lunch"];
    let follow = async || {
        door.assistant.calendars().refresh_due().await;
        only_calendar(&door).await["error"]["code"].take()
    };
    fs::write(&path, calendar(&[REVIEW, LUNCH])).unwrap();
    assert_eq!((follow().await, this_week(&door)), (Value::Null, both.map(String::from).into()));

    fs::remove_file(&path).unwrap();
    assert_eq!(follow().await, "file_error");
    assert_eq!(this_week(&door), both);

    fs::write(&path, calendar(&[LUNCH])).unwrap();
    assert_eq!(follow().await, Value::Null);
    assert_eq!(this_week(&door), both[1..]);
}

#[tokio::test]
async fn only_the_events_that_changed_are_written() {
    let door = Door::open().await;
    add_file(&door, "work.ics", &calendar(&[REVIEW, LUNCH])).await;
    let stamped = format!("{REVIEW}|DTSTAMP:20270308T140000Z");
    add_file(&door, "work.ics", &calendar(&[LUNCH, &stamped])).await;
    assert_eq!(rows(&door), [("Lunch".into(), 1), ("Review".into(), 1)]);

    add_file(&door, "./work.ics", &calendar(&[&LUNCH.replace("Lunch", "Brunch"), REVIEW])).await;
    assert_eq!(rows(&door), [("Brunch".into(), 3), ("Review".into(), 1)]);
    only_calendar(&door).await;
}

#[tokio::test]
async fn half_a_refresh_is_never_seen() {
    let door = Door::open().await;
    add_file(&door, "work.ics", &calendar(&[REVIEW, LUNCH])).await;
    let as_a_crash_leaves_it = "UPDATE calendar_events SET added = 2 WHERE title = 'Lunch';
                                UPDATE calendar_events SET dropped = 2 WHERE title = 'Review'";
    database(&door).execute_batch(as_a_crash_leaves_it).unwrap();
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);

    add_file(&door, "work.ics", &calendar(&[REVIEW])).await;
    assert_eq!(rows(&door), [("Review".into(), 1)]);
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);
}

#[tokio::test]
async fn a_calendar_is_renamed_coloured_and_hidden() {
    let door = Door::open().await;
    let (work, _) = add_file(&door, "work.ics", &calendar(&[REVIEW])).await;
    let (_, home) = add_file(&door, "home.ics", &calendar(&["DTSTART:20270310"])).await;
    let edit = |edit: Value| json!({ "id": home["id"], "edit": edit });
    assert_eq!(door.refusal("edit_calendar", edit(json!({ "name": "work" }))).await, "name_taken");
    assert_eq!(door.refusal("edit_calendar", edit(json!({ "name": " " }))).await, "bad_name");
    let replacement = json!({ "id": home["id"], "source": { "file": work } });
    assert_eq!(door.refusal("replace_calendar_source", replacement).await, "calendar_exists");

    let edited = door.call("edit_calendar", edit(json!({ "name": "Home", "colour": 5 }))).await;
    assert_eq!(edited["colour"], 5);
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review", "2027-03-10 Home"]);
    door.call("edit_calendar", edit(json!({ "shown": false }))).await;
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);
}
