//! Reminders going off, and being snoozed.

use std::collections::HashSet;

use base::Result;
use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;

use super::Tasks;
use crate::{
    clock,
    database::Topic,
    ids::TaskId,
    records::{alarms, project_rows, task::Task, task_rows},
    sql::{Db, Queries},
};

const LATE_AFTER: SignedDuration = SignedDuration::from_mins(5);

#[derive(Clone, Debug)]
pub struct Alarm {
    pub task: Task,
    /// When it is meant to go off. Of several times that were missed, it is the last.
    pub at: Timestamp,
    pub late: bool,
}

impl Tasks<'_> {
    /// The reminders that are due, each only once however many of its times were missed. Those of
    /// an archived project pass in silence.
    pub fn take_due_alarms(self) -> Result<Vec<Alarm>> {
        let now = self.store.now();
        if self.store.read(|db| alarms::due(db, &now))?.is_empty() {
            return Ok(Vec::new());
        }
        self.store.write(None, |db| {
            clock::advance(db, &now)?;
            let (mut taken, mut seen) = (Vec::new(), HashSet::new());
            for (meant, id) in alarms::due(db, &now)?.into_iter().filter(|(_, id)| seen.insert(*id))
            {
                let task = task_rows::get(db, id)?.seen_from(now.time_zone());
                let at = alarms::last_due(db, &task, &now)?.unwrap_or(meant);
                alarms::pass_over(db, id, &now)?;
                let late = now.timestamp().duration_since(meant) > LATE_AFTER;
                if !is_archived(db, &task)? {
                    taken.push(Alarm { task, at, late });
                }
            }
            Ok(taken)
        })
    }

    /// Whether any reminder is still to go off.
    pub fn has_alarms(self) -> Result<bool> {
        self.store.read(|db| db.value("SELECT EXISTS (SELECT 1 FROM alarms)", []))
    }

    /// The reminders that will go off within this time if nothing changes, earliest first.
    pub fn coming_alarms(self, within: SignedDuration) -> Result<Vec<Alarm>> {
        let until = self.store.now().saturating_add(within);
        self.store.read_tasks(|db| {
            let mut coming = Vec::new();
            for (at, task) in alarms::coming(db, &until)? {
                if !is_archived(db, &task)? {
                    coming.push(Alarm { task, at, late: false });
                }
            }
            Ok(coming)
        })
    }

    pub fn snooze(self, id: TaskId, minutes: u16) -> Result<()> {
        let now = self.store.now();
        self.store.write(Topic::Tasks, |db| {
            let task = task_rows::get(db, id)?;
            clock::advance(db, &now)?;
            alarms::snooze(db, &task, &now, SignedDuration::from_mins(minutes.into()))
        })
    }
}

fn is_archived(db: &Connection, task: &Task) -> Db<bool> {
    let project = project_rows::stored(db, task.project.as_deref().unwrap_or_default())?;
    Ok(project.is_some_and(|project| project.archived))
}
