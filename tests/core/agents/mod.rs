//! Sub-agents, handoff and swarms.

mod command_line;
mod delegating;
mod files;
mod handing_off;

use std::fs;

use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

/// Must come before the first turn, which reads the folder.
fn define(door: &Door, name: &str, settings: &str) {
    let folder = door.home().join("agents");
    fs::create_dir_all(&folder).expect("a folder");
    let text = format!(
        "---\nname: {name}\ndescription: Is the {name}.\n{settings}\n---\nBe a good {name}."
    );
    fs::write(folder.join(format!("{name}.md")), text).expect("a file");
}

/// The agent that a request speaks for, or "assistant".
fn speaker(request: &Value) -> &str {
    let system = request["messages"][0]["content"].as_str().expect("a system text");
    let named = system.strip_prefix("You are the agent “").and_then(|rest| rest.split_once('”'));
    named.map_or("assistant", |(name, _)| name)
}

/// How many results a request holds.
fn results(request: &Value) -> usize {
    let messages = request["messages"].as_array().expect("messages");
    messages.iter().filter(|message| message["role"] == "tool").count()
}

fn requests_of(door: &Door, who: &str) -> Vec<Value> {
    door.model.requests().into_iter().filter(|request| speaker(request) == who).collect()
}

fn delegate(agent: &str, task: &str) -> Script {
    Script::call("delegate", json!({ "agent": agent, "task": task }))
}

fn error_codes(turn: &assistant::Turn) -> Vec<&str> {
    let errors = turn.calls().filter_map(|call| call.outcome.as_ref()?.error.as_ref());
    errors.map(|error| &*error.code).collect()
}
