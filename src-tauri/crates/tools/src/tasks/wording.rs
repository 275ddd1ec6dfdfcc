//! Tasks as the model reads them, and as the line under a reply names them.

use agent::Output;
use base::{Text, shorten, text};
use serde_json::{Value, json};
use store::{Task, TaskLink, describe_length};
use when::When;

use crate::{dates::with_weekday, excerpt::excerpt};

/// How many characters of a task's notes the model is shown: in a result, in the briefing, and
/// when it has found just that task.
pub(super) const BRIEF_NOTES: usize = 100;
pub(super) const NAMED_NOTES: usize = 160;
pub(super) const LONG_NOTES: usize = 4_000;

/// Whether `new` has the end of the shortened copy of `notes` that the model was shown.
pub(super) fn is_from_shortened(notes: &str, new: &str) -> bool {
    const COMPARED: usize = 20;
    [BRIEF_NOTES, NAMED_NOTES, LONG_NOTES].into_iter().any(|limit| {
        let shown = excerpt(notes, limit);
        let before_the_end = shown.chars().count().saturating_sub(COMPARED);
        let end: String = shown.chars().skip(before_the_end).collect();
        shown != notes && new.contains(&end) && !notes.contains(&end)
    })
}

/// A task without its empty and internal fields.
pub(super) fn for_model(task: &Task, notes_limit: usize) -> Value {
    let mut fields = json!({
        "id": task.id,
        "title": task.title,
        "priority": task.priority,
        "status": task.status,
        "due": task.due.map(with_weekday),
        "zone": task.fixed.as_ref().map(|fixed| &fixed.zone),
        "minutes": task.minutes,
        "work_at": task.work_at.map(with_weekday),
        "pinned": task.pinned,
        "start": task.start,
        "repeat": task.local_recurrence().map(|repeat| repeat.describe().en),
        "reminders": task.reminders,
        "project": task.project,
        "heading": task.heading,
        "tags": task.tags,
        "parent": task.parent,
        "someday": task.someday,
        "waiting_for": task.waiting_for,
        "notes": excerpt(&task.notes, notes_limit),
    });
    if let Value::Object(fields) = &mut fields {
        let empty = [json!(null), json!(false), json!(""), json!([])];
        fields.retain(|_, value| !empty.contains(value));
    }
    fields
}

/// With links to the tasks that the call touched or found.
pub(super) fn output(data: Value, line: Text, tasks: &[Task]) -> Output {
    let mut output = Output::new(data, line);
    output.outcome.tasks = tasks.iter().take(50).map(TaskLink::from).collect();
    output
}

/// One task by its title, or several by their number.
pub(super) fn name(tasks: &[Task]) -> Text {
    match tasks {
        [task] => {
            let title = shorten(&task.title, 80);
            text!("“{title}”", "“{title}”")
        }
        _ => count(tasks.len()),
    }
}

/// The first few titles, and how many more there are.
pub(super) fn titles(tasks: &[Task]) -> Text {
    const NAMED: usize = 3;
    let titles = tasks.iter().take(NAMED).map(|task| name(std::slice::from_ref(task)));
    let (titles, count) = (Text::join(titles, ", ", "、"), tasks.len());
    match count.saturating_sub(NAMED) {
        0 => titles,
        1 => text!("{titles} and one other task", "{titles}等 {count} 个任务", titles),
        more => text!("{titles} and {more} other tasks", "{titles}等 {count} 个任务", titles),
    }
}

pub(super) fn count(count: usize) -> Text {
    let plural = if count == 1 { "" } else { "s" };
    text!("{count} task{plural}", " {count} 个任务")
}

/// `line`, followed by one task's working time and length.
pub(super) fn with_work(mut line: Text, tasks: &[Task]) -> Text {
    let [task] = tasks else { return line };
    if let Some(at) = task.work_at.map(When::words) {
        line = text!("{line}, to work on {at}", "{line}，安排在{at}", line, at);
    }
    if let Some(length) = task.minutes.map(describe_length) {
        line = text!("{line}, for {length}", "{line}，时长 {length}", line, length);
    }
    line
}

/// The due date, if all the tasks have the same.
pub(super) fn shared_due(tasks: &[Task]) -> Option<When> {
    tasks.first()?.due.filter(|due| tasks.iter().all(|task| task.due == Some(*due)))
}

/// `line`, followed by the due date if there is one.
pub(super) fn with_due(line: Text, due: Option<When>) -> Text {
    let Some(due) = due.map(When::words) else { return line };
    text!("{line}, due {due}", "{line}，{due}到期", line, due)
}
