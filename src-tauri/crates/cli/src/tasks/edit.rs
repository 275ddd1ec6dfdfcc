//! Changing tasks with flags.

use assistant::{Assistant, Clearable, TaskEdit, TaskFields};
use base::{Priority, Result, Status};
use clap::Args;

use super::{print, read_ids};
use crate::{input::word, output::Output};

#[derive(Args)]
pub(crate) struct Edit {
    /// The tasks' IDs, as shown by `factotum list`
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args)]
#[group(required = true)]
struct Changes {
    /// A new title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// New notes, which replace the current ones
    #[arg(long, allow_hyphen_values = true)]
    notes: Option<String>,
    /// The due date, as a date or in words. A time range such as "tue 10-11" also sets the length
    #[arg(long, value_name = "WHEN")]
    due: Option<String>,
    /// The start date
    #[arg(long, value_name = "DAY")]
    start: Option<String>,
    /// How long it takes: 45, or "1h30m"
    #[arg(long, visible_alias = "length", value_name = "LENGTH")]
    minutes: Option<String>,
    /// When you plan to work on the task, which can differ from when it is due
    #[arg(long, value_name = "WHEN")]
    work_at: Option<String>,
    /// Pin the work time, so that planning doesn't move it
    #[arg(long, conflicts_with = "unpin")]
    pin: bool,
    /// Unpin the work time, so that planning can move it
    #[arg(long)]
    unpin: bool,
    /// How the task repeats: words such as "every other Tuesday", or an iCalendar RRULE
    #[arg(long)]
    repeat: Option<String>,
    /// Replace the reminders with a time, or words such as "30 minutes before"; can be repeated
    #[arg(long, value_name = "WHEN")]
    remind: Option<Vec<String>>,
    /// high, medium or low
    #[arg(long, value_parser = word::<Priority>)]
    priority: Option<Priority>,
    /// open, doing, done or cancelled
    #[arg(long, value_parser = word::<Status>)]
    status: Option<Status>,
    /// The project to move it to
    #[arg(long)]
    project: Option<String>,
    /// A tag to add
    #[arg(long)]
    tag: Option<Vec<String>>,
    /// Fields to empty: due, time, zone, start, minutes, work_at, repeat, reminders, notes,
    /// project, heading, tags, parent or waiting_for
    #[arg(long, value_name = "FIELD", value_delimiter = ',', value_parser = word::<Clearable>)]
    clear: Option<Vec<Clearable>>,
}

pub(crate) fn edit(assistant: &Assistant, output: &mut Output, edit: Edit) -> Result<()> {
    let (tasks, changes) = (assistant.tasks(), edit.changes);
    let ids = read_ids(&edit.ids)?;
    let fields = TaskFields {
        title: changes.title,
        notes: changes.notes,
        due: changes.due,
        start: changes.start,
        minutes: changes.minutes.map(|text| tasks.read_length(text)).transpose()?,
        work_at: changes.work_at,
        pinned: (changes.pin || changes.unpin).then_some(changes.pin),
        repeat: changes.repeat,
        reminders: changes.remind,
        priority: changes.priority,
        project: changes.project,
        ..TaskFields::default()
    };
    let (status, add_tags, clear) = (changes.status, changes.tag, changes.clear);
    let edit = TaskEdit { fields, status, add_tags, clear, ..TaskEdit::default() };
    tasks.edit_tasks(ids.clone(), edit, None)?;
    for id in ids {
        print(assistant, output, &[tasks.task(id)?.task])?;
    }
    Ok(())
}
