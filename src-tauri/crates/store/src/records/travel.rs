//! Keeps the rows of fixed times in the zone of whoever uses them, so that lists and their indexes
//! need know nothing of zones. The task itself stays the same, so nothing is journalled.

use base::Result;
use jiff::{Timestamp, civil::date, tz::TimeZone};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::task_rows;
use crate::{
    database::{Store, Topic},
    settings::{Setting, load, save},
    sql::{Db, Json, Queries, Word},
};

/// Another process, in another zone, may rewrite the rows between our rewriting and our reading.
const TRIES: usize = 3;

/// The zone that the rows are written in. Absent until there has been a fixed time.
#[derive(Default, Serialize, Deserialize)]
struct WrittenIn(Option<String>);

impl Setting for WrittenIn {
    const KEY: &'static str = "tasks_zone";
}

impl Store {
    /// Rewrites the fixed times, if the zone is not the one that they were last used in.
    pub fn follow_zone(&self) -> Result<()> {
        let now = self.now();
        if self.read(|db| are_elsewhere(db, now.time_zone()))? {
            self.write(Topic::Tasks, |db| follow(db, now.time_zone()))?;
        }
        Ok(())
    }

    /// Reads from one snapshot in which the tasks' times are local. It must not be called during
    /// a write.
    pub(crate) fn read_tasks<T>(&self, read: impl FnOnce(&Connection) -> Db<T>) -> Result<T> {
        let now = self.now();
        let mut read = Some(read);
        let mut tries_left = TRIES;
        loop {
            let value = self.read(|db| {
                let is_ready = tries_left == 0 || !are_elsewhere(db, now.time_zone())?;
                read.take_if(|_| is_ready).map(|read| read(db)).transpose()
            })?;
            if let Some(value) = value {
                return Ok(value);
            }
            // A full disk must not keep the tasks from being read.
            tries_left = if self.follow_zone().is_ok() { tries_left - 1 } else { 0 };
        }
    }
}

/// To be called at the start of a write that reads tasks.
pub(crate) fn follow(db: &Connection, zone: &TimeZone) -> Db<()> {
    if are_elsewhere(db, zone)? { rewrite(db, zone) } else { Ok(()) }
}

/// To be called before a fixed time is saved.
pub(super) fn settle_in(db: &Connection, zone: &TimeZone) -> Db<()> {
    let WrittenIn(written_in) = load(db)?;
    if written_in == Some(name(zone)) { Ok(()) } else { rewrite(db, zone) }
}

fn are_elsewhere(db: &Connection, zone: &TimeZone) -> Db<bool> {
    Ok(load::<WrittenIn>(db)?.0.is_some_and(|written_in| written_in != name(zone)))
}

fn rewrite(db: &Connection, zone: &TimeZone) -> Db<()> {
    let sql = "SELECT * FROM tasks WHERE fixed NOT NULL OR instr(reminders, '\"fixed\"')";
    for task in db.rows(sql, [], task_rows::read)? {
        let task = task.seen_from(zone);
        let (due, work_at, fixed) = (Word(task.due), Word(task.work_at), task.fixed.map(Json));
        db.run(
            "UPDATE tasks SET due = ?, work_at = ?, fixed = ?, reminders = ? WHERE id = ?",
            params![due, work_at, fixed, Json(task.reminders), task.id],
        )?;
    }
    save(db, &WrittenIn(Some(name(zone))))
}

/// A zone with no name is told apart by its offsets in winter and in summer.
fn name(zone: &TimeZone) -> String {
    let offset = |month| {
        let day = TimeZone::UTC.to_timestamp(date(2027, month, 15).into());
        zone.to_offset(day.unwrap_or(Timestamp::UNIX_EPOCH))
    };
    zone.iana_name().map_or_else(|| format!("{} {}", offset(1), offset(7)), str::to_owned)
}
