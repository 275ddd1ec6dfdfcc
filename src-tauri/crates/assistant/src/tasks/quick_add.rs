//! One typed line to one task.

use base::{Error, Result, shorten, text};
use serde::{Deserialize, Serialize};
use store::{DaySettings, Store, Task, TaskFields, TaskRow};
use ts_rs::TS;
use when::{Context, Phrase, QuickAdd, Reminder, When};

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
    let repeat_text = task.local_recurrence().map(|it| it.describe_near(task.due, &dates.workdays));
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
                "Use a short title, and put the rest in the task's notes.",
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
    let parse =
        |dates| when::quick_add_into(&line.text, dates, literal, &projects.spaced, &may_join);
    let mut typed = parse(dates);
    // On the timeline, "at 3pm" is on the day that was clicked.
    let slot = fields.work_at.as_deref().and_then(|at| at.parse::<When>().ok());
    let on_its_day = slot.map(|slot| Context { now: slot.date().into(), ..dates.clone() });
    if let Some(on_its_day) = on_its_day.as_ref().filter(|_| typed.is_time_alone) {
        typed = parse(on_its_day);
    }
    if typed.title.is_empty() && line.pasted == Some(true) {
        typed = QuickAdd { title: line.text.clone(), ..QuickAdd::default() };
    }
    fields.title = Some(typed.title.clone());
    fields.priority = typed.priority.or(fields.priority);
    fields.tags.get_or_insert_default().extend(typed.tags.clone());
    if let Some(project) = &typed.project
        && fields.project.as_ref().is_none_or(|open| !open.eq_ignore_ascii_case(project))
    {
        (fields.project, fields.heading) = (Some(project.clone()), None);
    }
    let task = dated(fields, &typed, dates, day)?;
    Ok((task, typed.phrases))
}

/// The task with the line's dates, which take the place of those that the open list implies.
fn dated(
    mut fields: TaskFields,
    typed: &QuickAdd,
    dates: &Context,
    day: &DaySettings,
) -> Result<Task> {
    if typed.someday || typed.due.is_some() || typed.work_at.is_some() || typed.start.is_some() {
        (fields.due, fields.someday) = (None, typed.someday.then_some(true));
    }
    if typed.someday || typed.work_at.is_some() || typed.due.and_then(When::time).is_some() {
        fields.work_at = typed.work_at.map(String::from);
        fields.pinned = typed.work_at.map(|_| !typed.work_is_implied);
    }
    fields.due = typed.due.map(String::from).or(fields.due);
    fields.start = typed.start.map(|day| day.to_string()).or(fields.start);
    fields.minutes = typed.minutes.or(fields.minutes);

    // "Remind me at 3" means at 3, whatever the default reminder is.
    let default_reminder = if typed.remind { Some(0) } else { day.default_reminder };
    let mut task = Task::default();
    task.fill(&fields, dates, &DaySettings { default_reminder, ..day.clone() })?;
    if let Some(moment) = &typed.fixed {
        task.fix_at(moment.timestamp(), moment.time_zone(), &dates.zone);
    }
    if let Some((repeat, due)) = typed.repeat.as_ref().zip(task.due_in_its_zone()) {
        task.set_recurrence(Some(&repeat.anchored(due)));
    }
    if !typed.reminders.is_empty() {
        task.remind(typed.reminders.iter().map(|reminder| meant_for(&task, *reminder)).collect());
    } else if typed.remind && task.due.is_some() && task.reminders.is_empty() {
        task.remind(vec![Reminder::Before { minutes: 0 }]);
    }
    Ok(task)
}

/// "30 min before" counts from the working time, if that is the only time of day in the task.
fn meant_for(task: &Task, reminder: Reminder) -> Reminder {
    let is_only_time = task.work_at.is_some() && task.due.and_then(When::time).is_none();
    match reminder {
        Reminder::Before { minutes } if is_only_time && minutes < 24 * 60 => {
            Reminder::BeforeWork { minutes }
        }
        other => other,
    }
}
