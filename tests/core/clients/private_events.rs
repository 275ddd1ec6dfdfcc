//! Other apps are told when a private event is, and not what it is.

use std::fs;

use factotum_tests::{door::Door, feed::calendar};
use serde_json::{Value, json};

use super::support::{Wire, each};

const CLINIC: &str = "UID:1|SUMMARY:Clinic|DTSTART:20270309T150000|DURATION:PT1H|LOCATION:Ward 4\
    |DESCRIPTION:Bring the scans|URL:https://example.com/visit";

/// Writes the calendar's file, and has it read.
async fn publish(door: &Door, events: &[&str]) {
    let file = door.scratch("own.ics");
    fs::write(&file, calendar(events)).expect("a file");
    door.call("add_calendar", json!({ "source": { "file": file } })).await;
}

async fn titles(client: &mut Wire) -> Value {
    let days = json!({ "from": "2027-03-09", "to": "2027-03-11" });
    each(&client.call("get_agenda", days).await["events"], "/title")
}

#[tokio::test]
async fn a_private_event_is_only_busy_time_and_cannot_be_searched() {
    let door = Door::open().await;
    let mut client = Wire::to(&door.another(), "Cursor").await;
    publish(&door, &[&format!("{CLINIC}|CLASS:PRIVATE")]).await;

    let day = client.call("get_agenda", json!({ "from": "2027-03-09" })).await;
    assert_eq!(each(&day["events"], "/end"), json!(["2027-03-09T16:00"]));
    let free = day["free"].to_string();
    assert!(free.contains("15:00") && free.contains("16:00"), "{free}");
    for words in ["clinic", "ward"] {
        let found = client.call("get_agenda", json!({ "search": words })).await;
        assert_eq!(found["events"], json!([]));
    }
    let detailed = client.call("get_agenda", json!({ "search": "private event" })).await;
    assert_eq!(each(&detailed["events"], "/title"), json!(["Private event"]));
    for hidden in ["Clinic", "Ward", "scans", "example.com"] {
        assert!(!format!("{day}{detailed}").contains(hidden), "{day}{detailed}");
    }

    let own = door.call("agenda", json!({ "from": "2027-03-09", "to": "2027-03-09" })).await;
    assert_eq!(each(&own["entries"], "/title"), json!(["Clinic"]));
}

#[tokio::test]
async fn every_class_but_public_is_private_and_a_new_mark_is_followed() {
    let door = Door::open().await;
    let mut client = Wire::to(&door.another(), "Cursor").await;
    for (mark, title) in [
        ("", "Clinic"),
        ("|CLASS:CONFIDENTIAL", "Private event"),
        ("|CLASS:public", "Clinic"),
        ("|CLASS:X-FAMILY", "Private event"),
    ] {
        publish(&door, &[&format!("{CLINIC}{mark}")]).await;
        assert_eq!(titles(&mut client).await, json!([title]), "{mark}");
    }
}

#[tokio::test]
async fn a_moved_occurrence_of_a_private_series_is_private() {
    let door = Door::open().await;
    let mut client = Wire::to(&door.another(), "Cursor").await;
    let series = format!("{CLINIC}|CLASS:PRIVATE|RRULE:FREQ=DAILY;COUNT=2");
    let moved = "UID:1|RECURRENCE-ID:20270310T150000|DTSTART:20270311T090000";
    publish(&door, &[&series, moved]).await;
    assert_eq!(titles(&mut client).await, json!(["Private event", "Private event"]));
}
