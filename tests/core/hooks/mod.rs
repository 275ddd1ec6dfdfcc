//! The user's hooks, as real commands.
#![cfg(unix)]

mod calls;
mod command_line;
mod file;
mod processes;
mod turns;

use std::{fs, path::Path};

use assistant::{Effect, Turn};
use factotum_tests::{
    door::Door,
    tools::{StandIn, source},
};
use serde_json::{Value, json};

/// Keeps its input, a line for each run, in the folder above the data.
const RECORD: &str = "cat >> ../inputs";

/// With two tools that return their arguments: `look`, and `post`, which asks first.
async fn open() -> Door {
    Door::open_with(|options| {
        let echo = |name| StandIn::new(name, "Echoes.", |arguments| arguments);
        options.tools.push(source([echo("look"), echo("post").with_effect(Effect::Outside)]));
    })
    .await
}

fn group(matcher: &str, commands: &[&str]) -> Value {
    let hook = |command| json!({ "type": "command", "command": command });
    json!([{ "matcher": matcher, "hooks": commands.iter().map(hook).collect::<Vec<_>>() }])
}

fn install(home: &Path, hooks: Value) {
    fs::create_dir_all(home).expect("a data folder");
    fs::write(home.join("hooks.json"), json!({ "hooks": hooks }).to_string()).expect("a file");
}

fn hook(door: &Door, event: &str, command: &str) {
    install(&door.home(), json!({ event: group("", &[command]) }));
}

fn printing(output: Value) -> String {
    format!("echo '{output}'")
}

fn inputs(home: &Path) -> Vec<Value> {
    let recorded = fs::read_to_string(home.with_file_name("inputs")).unwrap_or_default();
    recorded.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// The hooks' entries in Activity, oldest first: each one's line and error code.
async fn logged(door: &Door) -> Vec<(String, String)> {
    let entries = door.call("activity", json!({ "filter": {} })).await;
    let entries = entries.as_array().expect("a list").iter().rev();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let of_hooks = entries.filter(|entry| entry["actor"]["kind"] == "hook");
    of_hooks.map(|entry| (text(&entry["line"]["en"]), text(&entry["error"]))).collect()
}

fn error_code(turn: &Turn) -> &str {
    turn.error.as_ref().map_or("", |error| &error.code)
}
