//! Keeps the logs within their bounds, and the file no larger than what it holds.

use std::time::{Duration, Instant};

use base::{Locking, Result};
use rusqlite::Connection;

use crate::{
    Store, Topic,
    sql::{Db, Queries},
};

const BRIEF: Duration = Duration::from_millis(40);
const ROWS_IN_A_STEP: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tidying {
    /// Someone is waiting, so what does not fit in a moment is left for the next time.
    Brief,
    Whole,
    /// Whole, and what was just undone is not spared if it is past the journal's size.
    AfterUndo,
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) const NONE: Self = Self(None);

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Store {
    /// It is called often, so it writes only if something is due.
    pub fn tidy(&self, activity_days: u16, tidying: Tidying) -> Result<()> {
        let deadline = Deadline((tidying == Tidying::Brief).then(|| Instant::now() + BRIEF));
        self.recover_journal();
        self.trim_activity(activity_days, deadline)?;
        self.expire_requests(deadline)?;
        self.expire_proposals()?;
        self.trim_journal(tidying, deadline)?;
        self.give_back_space(deadline)
    }

    /// Deletes a log's rows up to a time.
    pub(crate) fn delete_older(
        &self,
        table: &str,
        limit: i64,
        topic: Option<Topic>,
        deadline: Deadline,
    ) -> Result<()> {
        let old = format!("SELECT rowid FROM {table} WHERE at <= ?");
        if !self.read(|db| db.value(&format!("SELECT EXISTS ({old})"), [limit]))? {
            return Ok(());
        }
        let sql = format!("DELETE FROM {table} WHERE rowid IN ({old} LIMIT {ROWS_IN_A_STEP})");
        self.in_slices(topic, |db| Ok(db.run(&sql, [limit])? > 0 && !deadline.has_passed()))
    }

    fn give_back_space(&self, deadline: Deadline) -> Result<()> {
        if !self.read(has_much_unused_space)? {
            return Ok(());
        }
        self.in_slices(None, |db| {
            let freed = db.rows("PRAGMA incremental_vacuum(100)", [], |_| Ok(()))?;
            Ok(!freed.is_empty() && !deadline.has_passed())
        })?;
        // The file itself shrinks only when the log is written into it.
        Ok(self.writer.locked().rows("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(())).map(drop)?)
    }
}

/// A little is soon used again.
fn has_much_unused_space(db: &Connection) -> Db<bool> {
    db.value(
        "SELECT freelist_count > max(256, page_count / 10)
         FROM pragma_freelist_count, pragma_page_count",
        [],
    )
}
