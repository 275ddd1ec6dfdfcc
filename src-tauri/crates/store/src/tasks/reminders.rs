//! Reminders going off, and being snoozed.

use base::Result;
use jiff::{SignedDuration, civil::DateTime};
use rusqlite::Connection;

use super::Tasks;
use crate::{
    clock,
    ids::TaskId,
    records::{alarms, project_rows, task::Task, task_rows},
    sql::{Db, Queries, Word},
};

const LATE_AFTER: SignedDuration = SignedDuration::from_mins(5);

#[derive(Clone, Debug)]
pub struct Alarm {
    pub task: Task,
    pub late: bool,
}

impl Tasks<'_> {
    /// The reminders that are due, each only once however many of its times were missed. Those of
    /// an archived project pass in silence.
    pub fn take_due_alarms(self) -> Result<Vec<Alarm>> {
        let now = self.store.now();
        let due = |db: &Connection| -> Db<Vec<(TaskId, Word<DateTime>)>> {
            let sql = "SELECT task, at FROM alarms WHERE at <= ? ORDER BY at";
            db.rows(sql, [Word(now.datetime())], |row| row.try_into())
        };
        if self.store.read(due)?.is_empty() {
            return Ok(Vec::new());
        }
        self.store.write(None, |db| {
            clock::advance(db, &now)?;
            let mut taken = Vec::new();
            for (id, Word(at)) in due(db)? {
                let task = task_rows::get(db, id)?;
                alarms::set(db, id, alarms::next(&task, now.datetime()))?;
                let meant = now.time_zone().to_timestamp(at)?;
                let late = now.timestamp().duration_since(meant) > LATE_AFTER;
                let project =
                    project_rows::stored(db, task.project.as_deref().unwrap_or_default())?;
                if project.is_none_or(|project| !project.archived) {
                    taken.push(Alarm { task, late });
                }
            }
            Ok(taken)
        })
    }

    pub fn snooze(self, id: TaskId, minutes: u16) -> Result<()> {
        let now = self.store.now();
        self.store.write(None, |db| {
            let task = task_rows::get(db, id)?;
            clock::advance(db, &now)?;
            let until = now.checked_add(SignedDuration::from_mins(minutes.into()))?.datetime();
            let sooner = alarms::next(&task, now.datetime()).map_or(until, |next| next.min(until));
            alarms::set(db, id, (!task.status.is_closed()).then_some(sooner))
        })
    }
}
