//! Changing tasks with flags.

use assistant::{Assistant, Clearable, TaskEdit, TaskFields};
use base::{Priority, Result, Status};
use clap::Args;

use super::{print, read_ids};
use crate::{input::word, output::Output};

#[derive(Args)]
pub(crate) struct Edit {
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
    /// Replaces the notes
    #[arg(long, allow_hyphen_values = true)]
    notes: Option<String>,
    /// A date or words. A range, as in "tue 10-11", gives the length too
    #[arg(long, value_name = "WHEN")]
    due: Option<String>,
    /// The day to begin
    #[arg(long, value_name = "DAY")]
    start: Option<String>,
    /// How long it takes: 45, or "1h30m"
    #[arg(long, visible_alias = "length", value_name = "LENGTH")]
    minutes: Option<String>,
    /// When to work on it, apart from when it is due
    #[arg(long, value_name = "WHEN")]
    work_at: Option<String>,
    /// Have planning leave its working time alone
    #[arg(long, conflicts_with = "unpin")]
    pin: bool,
    /// Let planning move its working time
    #[arg(long)]
    unpin: bool,
    /// An RRULE, or words such as "every other Tuesday"
    #[arg(long)]
    repeat: Option<String>,
    /// Replaces the reminders: a time, or "30 minutes before". It can be given several times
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
