//! One typed line to one task.

use base::{Error, Result, shorten, text};
use serde::{Deserialize, Serialize};
use store::{DaySettings, Store, Task, TaskFields, TaskRow};
use ts_rs::TS;
use when::{Context, Phrase, QuickAdd};

const MAX_LINE: usize = 4_000;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct QuickAddLine {
    pub text: String,
    /// Phrases that the user turned back into plain text.
    pub literal: Option<Vec<String>>,
    /// What the open list implies, for whatever the line does not say.
    pub defaults: Option<TaskFields>,
    /// No preview was seen, so a line that would have no title is kept whole as its title.
    pub pasted: Option<bool>,
}

impl From<&str> for QuickAddLine {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct QuickAddPreview {
    /// Not saved: its id is 0, and its title may be empty.
    pub task: TaskRow,
    pub phrases: Vec<Phrase>,
}

/// What reading a `#name` needs to know.
#[derive(Default)]
struct Projects {
    spaced: Vec<String>,
    archived: Vec<String>,
}

pub(super) fn preview(
    store: &Store,
    dates: &Context,
    line: &QuickAddLine,
) -> Result<QuickAddPreview> {
    let projects = projects_for(store, std::slice::from_ref(line))?;
    let (mut task, phrases) = read(line, dates, &store.settings().get()?, &projects)?;
    task.created = store.now().timestamp();
    let repeat_text = task.recurrence().map(|repeat| repeat.describe());
    let task = TaskRow { task, repeat_text, parent_title: None, subtasks: 0, subtasks_closed: 0 };
    Ok(QuickAddPreview { task, phrases })
}

/// A task for each line. None is saved yet.
pub(super) fn read_all(
    store: &Store,
    dates: &Context,
    lines: &[QuickAddLine],
) -> Result<Vec<Task>> {
    let projects = projects_for(store, lines)?;
    let day = store.settings().get()?;
    let mut tasks = Vec::new();
    for (number, line) in (1..).zip(lines) {
        match read(line, dates, &day, &projects)
            .and_then(|(mut task, _)| task.tidy().map(|()| task))
        {
            Ok(task) => tasks.push(task),
            Err(error) if lines.len() > 1 => return Err(in_line(error, number, &line.text)),
            Err(error) => return Err(error),
        }
    }
    Ok(tasks)
}

/// A preview runs at each key, so the store is asked only once a line names a project.
fn projects_for(store: &Store, lines: &[QuickAddLine]) -> Result<Projects> {
    if !lines.iter().any(|line| line.text.contains(['#', '＃'])) {
        return Ok(Projects::default());
    }
    Ok(Projects {
        spaced: store.projects().spaced_names()?,
        archived: store.projects().archived_names()?,
    })
}

fn in_line(error: Error, number: u32, line: &str) -> Error {
    let (cause, line) = (&error.message, shorten(line.trim(), 40));
    let message =
        text!("Line {number}, “{line}”: {cause}", "第 {number} 行“{line}”：{cause}", cause);
    Error { message, ..error }
}

fn read(
    line: &QuickAddLine,
    dates: &Context,
    day: &DaySettings,
    projects: &Projects,
) -> Result<(Task, Vec<Phrase>)> {
    if line.text.chars().nth(MAX_LINE).is_some() {
        return Err(Error::new(
            "too_long",
            text!("A line can be at most {MAX_LINE} characters.", "一行最多 {MAX_LINE} 个字符。"),
            text!(
                "Add a short title, and put the rest in its notes.",
                "请使用简短的标题，其余内容写进备注。"
            ),
        ));
    }
    let mut fields = line.defaults.clone().unwrap_or_default();
    // A subtask is in its parent's project, and a task in an archived one would be out of sight.
    let may_join = |name: &str| {
        fields.parent.is_none()
            && !projects.archived.iter().any(|archived| archived.eq_ignore_ascii_case(name))
    };
    let literal = line.literal.as_deref().unwrap_or_default();
    let mut typed = when::quick_add_into(&line.text, dates, literal, &projects.spaced, &may_join);
    if typed.title.is_empty() && line.pasted == Some(true) {
        typed = QuickAdd { title: line.text.clone(), ..QuickAdd::default() };
    }
    fields.title = Some(typed.title);
    fields.priority = typed.priority.or(fields.priority);
    fields.tags.get_or_insert_default().extend(typed.tags);
    if let Some(project) = typed.project
        && fields.project.as_ref().is_none_or(|open| !open.eq_ignore_ascii_case(&project))
    {
        (fields.project, fields.heading) = (Some(project), None);
    }
    if let Some(due) = typed.due {
        (fields.due, fields.someday) = (Some(due.to_string()), None);
    }
    let mut task = Task::default();
    task.fill(&fields, dates, day)?;
    if let Some((repeat, due)) = typed.repeat.zip(task.due) {
        task.set_recurrence(Some(&repeat.anchored(due)));
    }
    if typed.remind {
        task.remind_when_due();
    }
    Ok((task, typed.phrases))
}
