//! A task's length and working time, and the settings for the day. The clock starts on Monday
//! 8 March 2027, at 09:00 in New York.

mod command_line;
mod fields;
mod files;
mod lists;
mod quick_add;
mod settings;
mod tools;

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn add(door: &Door, mut fields: Value) -> Value {
    fields["title"] = fields.get("title").cloned().unwrap_or(json!("A"));
    door.call("add_task", json!({ "fields": fields })).await["value"]["id"].take()
}

/// Asserts that a task has these values, whatever else it has.
#[track_caller]
fn assert_has(task: &Value, expected: &Value) {
    let names = expected.as_object().expect("fields").keys();
    let found: Value = names.map(|name| (name.clone(), task[name].clone())).collect();
    assert_eq!(&found, expected, "{task}");
}

async fn set_day(door: &Door, changes: Value) {
    let mut day = door.call("settings", json!({})).await["day"].take();
    for (name, value) in changes.as_object().expect("settings") {
        day[name] = value.clone();
    }
    door.call("set_day_settings", json!({ "day": day })).await;
}
