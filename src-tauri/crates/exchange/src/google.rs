//! Google Tasks, as Takeout's `Tasks.json` holds it: lists, each with its tasks.

use std::collections::HashMap;

use base::{Error, Priority, Result, Status, text};
use jiff::{civil::Time, tz::TimeZone};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use crate::{
    dates::{Dates, Moment},
    draft::Draft,
    intake::{Intake, within_limit},
    words,
};

const BOOKKEEPING: &str = "kind etag updated selflink webviewlink position hidden tasktype";

#[derive(Deserialize)]
struct Takeout<'a> {
    #[serde(borrow, default)]
    items: Vec<List<'a>>,
}

#[derive(Deserialize)]
struct List<'a> {
    #[serde(default)]
    kind: String,
    #[serde(default)]
    title: String,
    /// Left as text, so that each keeps its line and a broken one costs no other.
    #[serde(borrow, default)]
    items: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Task {
    id: Option<String>,
    title: Option<String>,
    notes: Option<String>,
    status: Option<String>,
    parent: Option<String>,
    due: Option<String>,
    scheduled_time: Option<Vec<Scheduled>>,
    created: Option<String>,
    completed: Option<String>,
    deleted: bool,
    starred: bool,
    links: Option<Vec<Link>>,
    task_recurrence_id: Option<String>,
    #[serde(flatten)]
    other: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scheduled {
    current: bool,
    start: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    #[serde(alias = "desc")]
    description: String,
    link: String,
}

pub(crate) fn is_takeout(text: &str) -> bool {
    text.contains("\"tasks#task")
}

pub(crate) fn read(text: &str, intake: &mut Intake) -> Result<()> {
    let lists = lists(text).map_err(damaged)?;
    within_limit(lists.iter().map(|list| list.items.len()).sum())?;
    let (mut line, mut counted) = (1, 0);
    let mut series = HashMap::new();
    for list in lists {
        if list.items.is_empty() {
            intake.place(Some(&list.title), "", false);
        }
        for json in list.items.iter().map(|raw| raw.get()) {
            let start = json.as_ptr().addr() - text.as_ptr().addr();
            line += text[counted..start].matches('\n').count() as u32;
            counted = start;
            let Ok(mut task) = serde_json::from_str::<Task>(json) else {
                intake.skip(line, text!("This is not a task", "这不是任务"), json)?;
                continue;
            };
            if task.deleted {
                let reason = text!(
                    "This task was deleted in Google Tasks",
                    "该任务已在 Google Tasks 中删除"
                );
                intake.skip(line, reason, task.title.as_deref().unwrap_or(""))?;
                continue;
            }
            let series_id = task.task_recurrence_id.take();
            let mut draft = read_task(line, task, &mut intake.dates);
            draft.item.project = Some(list.title.clone());
            let is_open = !draft.item.status.is_closed();
            if let Some((id, index)) = series_id.zip(intake.add(draft)?).filter(|_| is_open) {
                series.entry(id).or_insert(index);
            }
        }
    }
    for index in series.into_values() {
        intake.draft(index).warnings.push(text!(
            "This task repeats in Google Tasks. The occurrences in the file are imported, but the repeat rule is not. Set the repeat again on the latest occurrence.",
            "此任务在 Google Tasks 中是重复任务。文件中已有的各次任务会导入，但重复规则不会，请在最后一次任务上重新设置重复。"
        ));
    }
    Ok(())
}

/// Google's API gives one list by itself, in the same shape.
fn lists(text: &str) -> serde_json::Result<Vec<List<'_>>> {
    let whole: List<'_> = serde_json::from_str(text)?;
    if whole.kind == "tasks#tasks" {
        return Ok(vec![whole]);
    }
    serde_json::from_str(text).map(|Takeout { items }| items)
}

fn read_task(line: u32, task: Task, dates: &mut Dates) -> Draft {
    let mut draft = Draft::at(line);
    draft.item.uid = task.id;
    draft.parent_key = task.parent;
    draft.item.title = task.title.unwrap_or_default();
    draft.add_to_notes(task.notes.as_deref().unwrap_or(""));
    if task.starred {
        draft.item.priority = Priority::High;
    }
    if let Some(text) = &task.status {
        draft.item.status =
            draft.check("status", text, words::status(text)).unwrap_or(Status::Open);
    }
    let scheduled = task.scheduled_time.into_iter().flatten().find(|time| time.current);
    let written = [task.due, scheduled.and_then(|time| time.start)].into_iter().flatten();
    let moments = written.filter_map(|text| dates.moment(&mut draft, "due", &text).map(as_meant));
    // The due date has no time of day, so a scheduled time says more.
    if let Some(due) = moments.min_by_key(|moment| matches!(moment, Moment::Day(_))) {
        dates.set_due(&mut draft, &due);
    }
    let mut stamp = |label, text: Option<String>| dates.stamp(&mut draft, label, &text?);
    let stamps = (stamp("created", task.created), stamp("completed", task.completed));
    (draft.item.created, draft.item.completed) = stamps;
    for Link { description, link } in task.links.into_iter().flatten() {
        draft.add_to_notes(&format!("{description} {link}"));
    }
    for (key, value) in task.other.iter().filter(|(_, value)| !value.is_null()) {
        if words::look_up(&[((), BOOKKEEPING)], key).is_none() {
            draft.keep(key, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        }
    }
    draft
}

/// Google writes a day as its midnight in UTC, wherever its owner lives.
fn as_meant(moment: Moment) -> Moment {
    let in_utc = moment.when(&TimeZone::UTC);
    if in_utc.time() == Some(Time::midnight()) { Moment::Day(in_utc.date()) } else { moment }
}

fn damaged(cause: serde_json::Error) -> Error {
    let line = cause.line();
    Error::new(
        "not_google_tasks",
        text!(
            "This Google Tasks export is incomplete. It cannot be read from line {line} onwards.",
            "这不是完整的 Google Tasks 导出文件，从第 {line} 行起无法读取。"
        ),
        text!(
            "Download Tasks from Google Takeout again, then import the zip file or the Tasks.json inside it.",
            "请从 Google Takeout 重新下载 Tasks，再导入压缩包或其中的 Tasks.json。"
        ),
    )
}
