//! Events beside tasks, and plans for a day. It is Monday 8 March 2027, 09:00, in New York.

mod entries;
mod planning;
mod properties;
mod tools;

use std::fs;

use factotum_tests::{door::Door, feed::calendar};
use serde_json::{Value, json};

/// An event on a day of March, from one local time to another, both written as `HHMM`.
pub(crate) fn event(title: &str, day: u8, from: &str, until: &str) -> String {
    let at = |time| format!("TZID=America/New_York:202703{day:02}T{time}00");
    format!("UID:{title}{day}{from}|SUMMARY:{title}|DTSTART;{}|DTEND;{}", at(from), at(until))
}

pub(crate) async fn add_events(door: &Door, events: &[String]) {
    let path = door.scratch("work.ics");
    let events: Vec<_> = events.iter().map(String::as_str).collect();
    fs::write(&path, calendar(&events)).expect("a file");
    door.call("add_calendar", json!({ "source": { "file": path } })).await;
}

async fn add(door: &Door, title: &str, fields: Value) -> Value {
    let id = door.add(title).await["id"].take();
    door.edit(&id, fields).await;
    id
}

fn text(value: &Value) -> &str {
    value.as_str().expect("text")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}
