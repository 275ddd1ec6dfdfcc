//! Keeps the logs within their bounds, and the file no larger than what it holds.

use std::time::{Duration, Instant};

use base::Result;
use rusqlite::Connection;

use crate::{
    Store, Topic,
    backups::open_existing,
    database::FILE,
    slices::SHORT_SLICE,
    sql::{Db, Queries},
    wipe::log,
};

pub(crate) const DAY: i64 = 24 * 60 * 60;
const BRIEF: Duration = Duration::from_millis(30);
const ROWS_IN_A_STEP: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tidying {
    /// Someone is waiting, so what does not fit in a moment is left for the next time.
    Brief,
    Whole,
    /// Whole, and what was just undone is not spared if it is past the journal's size.
    AfterUndo,
}

impl Store {
    /// It is called often, so it writes only if something is due.
    pub fn tidy(&self, activity_days: u16, tidying: Tidying) -> Result<()> {
        self.recover_journal();
        let now = self.trusted_time()?;
        self.trim_activity(now - i64::from(activity_days) * DAY, tidying)?;
        self.expire_requests(now, tidying)?;
        self.expire_proposals(now)?;
        self.trim_journal(now, tidying)?;
        self.give_back_space(tidying)
    }

    /// A brief tidying gives each kind of work its own moment, counted from its first step. Otherwise
    /// a slow disk would use up the time before the work began, and a backlog would never shrink.
    pub(crate) fn tidy_in_slices(
        &self,
        tidying: Tidying,
        topic: impl Into<Option<Topic>>,
        mut step: impl FnMut(&Connection) -> Db<bool>,
    ) -> Result<()> {
        let mut begun = None;
        self.in_slices(SHORT_SLICE, topic, |db| {
            let begun = *begun.get_or_insert_with(Instant::now);
            Ok(step(db)? && (tidying != Tidying::Brief || begun.elapsed() < BRIEF))
        })
    }

    /// Deletes a log's rows up to a time.
    pub(crate) fn delete_older(
        &self,
        table: &str,
        limit: i64,
        topic: Option<Topic>,
        tidying: Tidying,
    ) -> Result<()> {
        let old = format!("SELECT rowid FROM {table} WHERE at <= ?");
        if !self.read(|db| db.value(&format!("SELECT EXISTS ({old})"), [limit]))? {
            return Ok(());
        }
        let sql = format!("DELETE FROM {table} WHERE rowid IN ({old} LIMIT {ROWS_IN_A_STEP})");
        self.tidy_in_slices(tidying, topic, |db| Ok(db.run(&sql, [limit])? > 0))
    }

    fn give_back_space(&self, tidying: Tidying) -> Result<()> {
        if !self.read(has_much_unused_space)? {
            return Ok(());
        }
        self.tidy_in_slices(tidying, None, |db| {
            let freed = db.rows("PRAGMA incremental_vacuum(100)", [], |_| Ok(()))?;
            Ok(!freed.is_empty())
        })?;
        // The file itself shrinks only when the log is written into it.
        log::copy(&open_existing(&self.home.path().join(FILE))?)?;
        Ok(())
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
