//! A turn that went badly, written as a case.

use std::{collections::HashSet, fmt::Write};

use base::{Result, shorten, text};
use serde_json::{Map, Value, json};
use store::{Action, Change, RecordKind, Task, Turn};
use when::When;

use super::OwnCases;

/// The journal's names for the fields that a case can expect to change.
const EDITABLE: [&str; 9] =
    ["title", "notes", "status", "priority", "due", "start", "repeat", "project", "tags"];
const DRAFTED_TASKS: usize = 30;
pub(super) const DRAFTED_CHARACTERS: usize = 50_000;

impl OwnCases {
    /// Each value is JSON on one line, where forgetting can find it whole.
    pub(super) fn draft_case(&self, turn: &Turn) -> Result<String> {
        let now = When::At(self.store.now().time_zone().to_datetime(turn.started));
        let mut draft = format!("id: turn-{}\nnow: {now}\n", turn.id);
        let tasks = self.tasks_met(turn)?;
        list(&mut draft, "tasks", tasks.iter().map(|task| {
            let Task { title, priority, status, due, project, .. } = task;
            brief(json!({ "title": title, "priority": priority, "status": status, "due": due, "project": project }))
        }));
        let given = self.store.memories().of_turn(turn.id)?.given;
        list(&mut draft, "memories", given.iter().map(|memory| json!(memory.text)));
        if let Some((name, text)) = self.own_skill(turn) {
            writeln!(draft, "skills:\n  {}: {}", json!(name), json!(text)).ok();
        }
        let (tools, calls) = outside_calls(turn);
        list(&mut draft, "tools", tools);
        list(&mut draft, "messages", [json!(shorten(&turn.message, DRAFTED_CHARACTERS))]);

        let advice = text!(
            "This is what happened. Change it to what should have happened.",
            "以下是实际发生的情况，请改成本应发生的情况。"
        );
        let mut expect = String::new();
        if let Some(name) = &turn.skill {
            writeln!(expect, "  skill: {}", json!(name)).ok();
        }
        list(&mut expect, "  calls", calls);
        expect_changes(&mut expect, turn, &tasks);
        let empty = if expect.is_empty() { " {}" } else { "" };
        Ok(format!("{draft}# {}\nexpect:{empty}\n{expect}", advice.get(self.settings.language())))
    }

    /// Those that the turn changed, as they were before it, and those that it saw.
    fn tasks_met(&self, turn: &Turn) -> Result<Vec<Task>> {
        let store = &self.store;
        let mut tasks = turn
            .receipt
            .batch
            .map_or(Ok(Vec::new()), |batch| store.journal().tasks_before(batch))?;
        let seen = turn.calls().flat_map(|call| &call.outcome).flat_map(|outcome| &outcome.tasks);
        let seen = seen.filter_map(|link| store.tasks().get(link.id).ok()).map(|row| row.task);
        let is_its_own = |task: &Task| {
            turn.receipt
                .changes
                .iter()
                .any(|one| one.kind == RecordKind::Task && one.id == task.id.to_string())
        };
        tasks.extend(seen.filter(|task| !is_its_own(task)).take(DRAFTED_TASKS));
        let mut titles = HashSet::new();
        tasks.retain(|task| titles.insert(task.title.clone()));
        tasks.truncate(DRAFTED_TASKS);
        Ok(tasks)
    }

    /// The name and text of the turn's skill, unless it is built in and so there in every case.
    fn own_skill(&self, turn: &Turn) -> Option<(String, String)> {
        let skill = self.skills.find(turn.skill.as_ref()?).filter(|skill| !skill.built_in)?;
        Some((skill.command.clone(), skill.read_file("SKILL.md").ok()?))
    }
}

/// Writes what the turn did to tasks. `tasks` are those that the case starts with.
fn expect_changes(expect: &mut String, turn: &Turn, tasks: &[Task]) {
    let (mut added, mut removed, mut changed) = (Vec::new(), Vec::new(), String::new());
    for change in turn.receipt.changes.iter().filter(|change| change.kind == RecordKind::Task) {
        if change.action == Action::Added {
            added.push(brief(json!({ "title": change.title, "due": change.due })));
        } else if let Some(task) = tasks.iter().find(|task| task.id.to_string() == change.id) {
            if change.action == Action::Deleted {
                removed.push(json!(task.title));
            } else {
                writeln!(changed, "    {}: {}", json!(task.title), edited_fields(change)).ok();
            }
        }
    }
    list(expect, "  added", added);
    list(expect, "  removed", removed);
    if !changed.is_empty() {
        write!(expect, "  changed:\n{changed}").ok();
    }
}

fn edited_fields(change: &Change) -> Value {
    match change.action {
        Action::Completed => json!({ "status": "done" }),
        Action::Reopened => json!({ "status": "open" }),
        _ => {
            let mut fields = json!({});
            for field in change.fields.iter().filter(|field| EDITABLE.contains(&field.as_str())) {
                fields[field] = if field == "due" { json!(change.due) } else { json!("any") };
            }
            fields
        }
    }
}

/// A stand-in for each server's tool that the turn used, and its calls.
fn outside_calls(turn: &Turn) -> (Vec<Value>, Vec<Value>) {
    let (mut tools, mut calls) = (Vec::<Value>::new(), Vec::new());
    for call in turn.calls() {
        let Some(outcome) = call.outcome.as_ref().filter(|outcome| outcome.source.is_some()) else {
            continue;
        };
        if tools.iter().all(|tool| tool["name"] != call.tool) {
            let names = call.arguments.as_object().into_iter().flatten();
            let takes: Map<_, _> = names.map(|(name, _)| (name.clone(), json!({}))).collect();
            tools.push(json!({
                "name": call.tool,
                "description": call.tool.trim_start_matches("mcp__").replace('_', " "),
                "takes": takes,
                "writes": outcome.irreversible,
                "result": outcome.text.as_deref().unwrap_or_default(),
            }));
        }
        calls.push(json!({ "tool": call.tool }));
    }
    (tools, calls)
}

/// Without the fields that say nothing.
fn brief(mut fields: Value) -> Value {
    if let Value::Object(fields) = &mut fields {
        fields.retain(|name, value| {
            name == "title" || !(value.is_null() || value == "medium" || value == "open")
        });
    }
    fields
}

fn list(yaml: &mut String, key: &str, items: impl IntoIterator<Item = Value>) {
    let indent = " ".repeat(key.len() - key.trim_start().len() + 2);
    let items: String = items.into_iter().map(|item| format!("{indent}- {item}\n")).collect();
    if !items.is_empty() {
        write!(yaml, "{key}:\n{items}").ok();
    }
}
