//! Taskwarrior's export: a JSON array or one object a line, from any version.

mod recur;

use std::collections::HashMap;

use base::{Result, Status, text};
use jiff::civil::Time;
use serde_json::{Deserializer, Map, Value};
use when::When;

use crate::{
    dates::Dates,
    draft::Draft,
    intake::{Intake, within_limit},
    words,
};

const BOOKKEEPING: [&str; 8] =
    ["id", "urgency", "modified", "mask", "imask", "parent", "rtype", "recur"];

struct Task {
    line: u32,
    fields: Map<String, Value>,
}

impl Task {
    fn get(&self, key: &str) -> &str {
        self.fields.get(key).and_then(Value::as_str).unwrap_or("").trim()
    }

    fn is(&self, status: &str) -> bool {
        words::key(self.get("status")) == status
    }
}

pub(crate) fn read(text: &str, intake: &mut Intake) -> Result<()> {
    within_limit(text.matches("\"uuid\"").count())?;
    let tasks = objects(text, intake)?;
    let by_uuid: HashMap<_, _> = tasks.iter().map(|task| (task.get("uuid"), task)).collect();
    // Taskwarrior makes a repeat's occurrences ahead of time. The last open one carries it on.
    let mut heirs = HashMap::<&str, &Task>::new();
    for task in &tasks {
        if !task.get("parent").is_empty() && (task.is("pending") || task.is("waiting")) {
            let heir = heirs.entry(task.get("parent")).or_insert(task);
            if task.get("due") > heir.get("due") {
                *heir = task;
            }
        }
    }
    for task in &tasks {
        if let Some(heir) = heirs.get(task.get("uuid")).filter(|_| task.is("recurring")) {
            let line = heir.line;
            let reason = text!(
                "This is the template for a repeating task. Its repeat rule was moved to the task on line {line}",
                "这是重复任务的模板，其重复规则已转到第 {line} 行的任务上"
            );
            intake.skip(task.line, reason, task.get("description"))?;
            continue;
        }
        let mut draft = read_task(task, &by_uuid, &mut intake.dates);
        let repeats = match task.get("parent") {
            "" => !draft.item.status.is_closed(),
            parent => {
                heirs.get(parent).is_some_and(|heir| std::ptr::eq(*heir, task))
                    && by_uuid.get(parent).is_none_or(|template| template.is("recurring"))
            }
        };
        let recur = task.get("recur");
        if repeats && !recur.is_empty() {
            let template = by_uuid.get(task.get("parent")).copied().unwrap_or(task);
            let until = template.fields.get("until").or(task.fields.get("until"));
            let until = end_of_repeat(&mut draft, until, &mut intake.dates);
            draft.item.repeat = draft.check("recur", recur, recur::read(recur, until));
        }
        intake.add(draft)?;
    }
    Ok(())
}

/// Taskwarrior makes no occurrence after the `until` of a repeat.
fn end_of_repeat(draft: &mut Draft, until: Option<&Value>, dates: &mut Dates) -> Option<When> {
    let text = until.map(plain).filter(|text| !text.is_empty())?;
    let until = dates.when(draft, "until", &text)?;
    let has_time = draft.item.due.and_then(When::time).is_some();
    Some(if has_time { until } else { When::Day(until.date()) })
}

/// Takes the objects one at a time, so that a broken one costs only itself.
fn objects(text: &str, intake: &mut Intake) -> Result<Vec<Task>> {
    let mut tasks = Vec::new();
    let mut rest = text;
    let mut line = 1;
    let is_between = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | ',');
    while let Some(start) = rest.find(|c| !is_between(c)) {
        let (gap, here) = rest.split_at(start);
        line += gap.matches('\n').count() as u32;
        let mut stream = Deserializer::from_str(here).into_iter::<Map<String, Value>>();
        let length = if let Some(Ok(fields)) = stream.next() {
            tasks.push(Task { line, fields });
            within_limit(tasks.len())?;
            stream.byte_offset()
        } else {
            let indent = gap.rsplit('\n').next().unwrap_or("").len();
            let length = end_on_its_line(here).unwrap_or_else(|| next_object(here, indent));
            let last =
                line + here[..length].trim_end_matches(is_between).matches('\n').count() as u32;
            let reason = if last == line {
                text!("This is not a task in valid JSON", "这不是有效的 JSON 任务")
            } else {
                text!(
                    "Lines {line} to {last} are not a task in valid JSON",
                    "第 {line} 至 {last} 行不是有效的 JSON 任务"
                )
            };
            intake.skip(line, reason, &here[..length])?;
            length
        };
        line += here[..length].matches('\n').count() as u32;
        rest = &here[length..];
    }
    Ok(tasks)
}

/// The length of a broken object whose braces still pair up on its line, which it may share.
fn end_on_its_line(broken: &str) -> Option<usize> {
    let (mut depth, mut is_quoted) = (1, false);
    let mut bytes = (2..).zip(broken.strip_prefix('{')?.bytes());
    while let Some((length, byte)) = bytes.next() {
        match byte {
            b'\n' => break,
            b'\\' => drop(bytes.next()),
            b'"' => is_quoted = !is_quoted,
            b'{' if !is_quoted => depth += 1,
            b'}' if !is_quoted && depth == 1 => return Some(length),
            b'}' if !is_quoted => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Where reading goes on after broken text. Objects indented past `indent` are its annotations.
fn next_object(broken: &str, indent: usize) -> usize {
    let is_next = |line: &str| {
        let object = line.trim_start_matches([' ', '\t']);
        !broken.starts_with('{') || object.starts_with('{') && line.len() - object.len() <= indent
    };
    let mut ends = broken.match_indices('\n').map(|(at, _)| at);
    ends.find(|at| is_next(&broken[at + 1..])).unwrap_or(broken.len())
}

fn read_task(task: &Task, by_uuid: &HashMap<&str, &Task>, dates: &mut Dates) -> Draft {
    let mut draft = Draft::at(task.line);
    let mut fields: Vec<_> = task.fields.iter().collect();
    // Whatever order the file has, the notes come out the same and `scheduled` precedes `wait`.
    fields.sort_unstable_by_key(|(key, _)| *key);
    for (key, value) in fields {
        let text = plain(value);
        if !text.is_empty() && !BOOKKEEPING.contains(&key.as_str()) {
            match key.as_str() {
                "tags" => draft.item.tags = list(value),
                "annotations" => annotate(&mut draft, value),
                "depends" => {
                    for uuid in list(value) {
                        let other = by_uuid.get(uuid.as_str());
                        draft.keep(key, other.map_or(&uuid, |task| task.get("description")));
                    }
                }
                _ => read_field(&mut draft, key, &text, dates),
            }
        }
    }
    draft
}

fn read_field(draft: &mut Draft, key: &str, text: &str, dates: &mut Dates) {
    match key {
        "description" => draft.item.title = text.into(),
        "uuid" => draft.item.uid = Some(text.into()),
        "project" => draft.item.project = Some(text.into()),
        "priority" => {
            draft.item.priority = draft.check(key, text, words::priority(text)).unwrap_or_default();
        }
        "start" => draft.item.status = Status::Doing,
        "status" if matches!(words::key(text).as_str(), "pending" | "waiting" | "recurring") => {}
        "status" => {
            draft.item.status = draft.check(key, text, words::status(text)).unwrap_or_default()
        }
        "entry" => draft.item.created = dates.stamp(draft, key, text),
        "end" => draft.item.completed = dates.stamp(draft, key, text),
        // Every date has a time here, so a whole day is written as its first or last moment.
        "due" => {
            dates.read_due(draft, key, text);
            draft.item.due = draft.item.due.map(|due| match due.time() {
                Some(time) if time == Time::MIN || (time.hour(), time.minute()) == (23, 59) => {
                    When::Day(due.date())
                }
                _ => due,
            });
        }
        // What `wait:someday` means in new and in old versions.
        "wait" if text.starts_with("9999") || text.starts_with("2038011") => {
            draft.item.someday = true
        }
        "scheduled" | "wait" if draft.item.start.is_none() => {
            draft.item.start = dates.day(draft, key, text)
        }
        _ if key.starts_with("annotation_") => draft.add_to_notes(text),
        _ => draft.keep(key, text),
    }
}

fn annotate(draft: &mut Draft, annotations: &Value) {
    for annotation in
        annotations.as_array().map_or(std::slice::from_ref(annotations), Vec::as_slice)
    {
        draft.add_to_notes(&plain(annotation.get("description").unwrap_or(annotation)));
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

/// An array, or in old versions one string with commas.
fn list(value: &Value) -> Vec<String> {
    match value {
        Value::Array(values) => values.iter().map(plain).collect(),
        other => plain(other).split(',').map(|name| name.trim().to_owned()).collect(),
    }
}
