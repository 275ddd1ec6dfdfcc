//! Each task's next reminder. Times are wall-clock, so one in an hour that daylight saving skips
//! fires as that hour ends, and one in a repeated hour fires once.

use jiff::{
    SignedDuration, ZonedDateTime,
    civil::{DateTime, Time},
};
use rusqlite::{Connection, params};
use when::{Reminder, When};

use super::{task::Task, task_rows};
use crate::{
    clock,
    ids::TaskId,
    sql::{Db, Queries, Word},
};

/// When a reminder for a whole day goes off.
const MORNING: Time = Time::constant(9, 0, 0, 0);

/// Moves a task's alarm if a write changed what it depends on.
pub(crate) fn follow(db: &Connection, before: &Task, task: &Task, now: &ZonedDateTime) -> Db<()> {
    let unchanged = before.reminders == task.reminders
        && before.due == task.due
        && before.repeat == task.repeat
        && before.status.is_closed() == task.status.is_closed();
    if unchanged {
        return Ok(());
    }
    if !task.reminders.is_empty() {
        clock::advance(db, now)?;
    }
    set(db, task.id, next(task, now.datetime()))
}

/// Gives each task its first alarm after `now`, where it has none or a later one. Returns those tasks.
pub(crate) fn bring_forward(db: &Connection, now: DateTime) -> Db<Vec<TaskId>> {
    let sql = "SELECT id FROM tasks WHERE status IN ('open', 'doing') AND reminders != '[]'";
    let mut moved = Vec::new();
    for id in db.values(sql, [])? {
        let Some(first) = next(&task_rows::get(db, id)?, now) else { continue };
        if stored(db, id)?.is_none_or(|stored| first < stored) {
            set(db, id, Some(first))?;
            moved.push(id);
        }
    }
    Ok(moved)
}

/// Drops a task's alarms up to a time.
pub(crate) fn pass_over(db: &Connection, id: TaskId, until: DateTime) -> Db<()> {
    if stored(db, id)?.is_some_and(|stored| stored <= until) {
        set(db, id, next(&task_rows::get(db, id)?, until))?;
    }
    Ok(())
}

fn stored(db: &Connection, task: TaskId) -> Db<Option<DateTime>> {
    let at = db.optional("SELECT at FROM alarms WHERE task = ?", [task])?;
    Ok(at.map(|Word(at)| at))
}

pub(crate) fn set(db: &Connection, task: TaskId, at: Option<DateTime>) -> Db<()> {
    match at {
        Some(at) => db.run("REPLACE INTO alarms VALUES (?, ?)", params![task, Word(at)]),
        None => db.run("DELETE FROM alarms WHERE task = ?", [task]),
    }
    .map(drop)
}

pub(crate) fn next(task: &Task, after: DateTime) -> Option<DateTime> {
    if task.status.is_closed() {
        return None;
    }
    let times = task.reminders.iter().filter_map(|reminder| match *reminder {
        Reminder::At { at } => Some(moment(at)),
        Reminder::Before { minutes } => {
            let lead = SignedDuration::from_mins(minutes.into());
            let (due, earliest) = (moment(task.due?), after.checked_add(lead).ok()?);
            // A repeating task goes on reminding while it is left undone.
            let occurrence = if due > earliest {
                due
            } else {
                moment(task.recurrence()?.after(When::At(due), earliest)?)
            };
            occurrence.checked_sub(lead).ok()
        }
    });
    times.filter(|time| *time > after).min()
}

pub(crate) fn moment(when: When) -> DateTime {
    when.date().to_datetime(when.time().unwrap_or(MORNING))
}
