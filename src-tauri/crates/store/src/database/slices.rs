//! Long work on the database, done so that it keeps nobody waiting.

use std::{
    thread,
    time::{Duration, Instant},
};

use base::Result;
use rusqlite::Connection;

use super::{Store, Topic};
use crate::{
    connection::open_existing,
    sql::{Db, Fault},
};

/// How long one transaction goes on. Longer ones finish bulk work sooner, and keep others waiting more.
pub(crate) const LONG_SLICE: Duration = Duration::from_millis(40);
pub(crate) const SHORT_SLICE: Duration = Duration::from_millis(4);
/// SQLite keeps no queue of writers. One that waits looks every millisecond, and gets in here.
const PAUSE: Duration = Duration::from_millis(5);

impl Store {
    /// Repeats `step` for as long as it says that there is more to do, in many short transactions.
    /// A step should take a few milliseconds. Others may write between two steps, and a crash
    /// or an error may end the work between them.
    pub(crate) fn in_slices(
        &self,
        length: Duration,
        topic: impl Into<Option<Topic>>,
        mut step: impl FnMut(&Connection) -> Db<bool>,
    ) -> Result<()> {
        let mut slice = |db: &Connection| {
            let begun = Instant::now();
            while step(db)? {
                if begun.elapsed() >= length {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let mut has_more = self.write(None, &mut slice);
        while has_more == Ok(true) {
            thread::sleep(PAUSE);
            has_more = self.write(None, &mut slice);
        }
        self.announce(topic.into());
        has_more.map(drop)
    }

    /// Reads from one snapshot on a connection of its own, so that other reads go on meanwhile.
    pub(crate) fn read_at_length<T>(&self, read: impl FnOnce(&Connection) -> Db<T>) -> Result<T> {
        let mut reader = open_existing(&self.database_path())?;
        let snapshot = reader.transaction().map_err(Fault::from)?;
        Ok(read(&snapshot)?)
    }
}
