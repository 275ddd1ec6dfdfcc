//! How long the deleting of expired records may go on.

use std::time::{Duration, Instant};

use base::Result;
use rusqlite::Connection;

use crate::{
    database::{Store, Topic, slices::SHORT_SLICE},
    sql::{Db, Queries},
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

impl Tidying {
    /// A brief tidying gives each kind of work its own moment, counted from its first step. Otherwise
    /// a slow disk would use up the time before the work began, and a backlog would never shrink.
    pub(crate) fn in_slices(
        self,
        store: &Store,
        topic: impl Into<Option<Topic>>,
        mut step: impl FnMut(&Connection) -> Db<bool>,
    ) -> Result<()> {
        let mut begun = None;
        store.in_slices(SHORT_SLICE, topic, |db| {
            let begun = *begun.get_or_insert_with(Instant::now);
            Ok(step(db)? && (self != Self::Brief || begun.elapsed() < BRIEF))
        })
    }

    /// Deletes a log's rows up to a time.
    pub(crate) fn delete_older(
        self,
        store: &Store,
        table: &str,
        limit: i64,
        topic: Option<Topic>,
    ) -> Result<()> {
        let old = format!("SELECT rowid FROM {table} WHERE at <= ?");
        if !store.read(|db| db.value(&format!("SELECT EXISTS ({old})"), [limit]))? {
            return Ok(());
        }
        let sql = format!("DELETE FROM {table} WHERE rowid IN ({old} LIMIT {ROWS_IN_A_STEP})");
        self.in_slices(store, topic, |db| Ok(db.run(&sql, [limit])? > 0))
    }
}
