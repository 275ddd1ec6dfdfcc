//! Gets the last bytes of deleted rows out of a database's files, while others go on using it.
//!
//! `secure_delete` zeroes deleted rows and freed pages, and misses three places: the keys of a
//! full-text index, the unused middle of a page, and the write-ahead log. `VACUUM` would do, but it
//! rewrites everything and locks out every writer meanwhile.

mod file;
mod gaps;
mod keys;
pub(crate) mod log;

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ffi};

use crate::{
    connection::open_existing,
    sql::{Db, Fault},
};

const PAUSE: Duration = Duration::from_millis(5);

/// Fails as busy once it has taken longer than `patience` and would have to wait again. Nothing is
/// lost by that, and it can be run again.
pub(crate) fn wipe(path: &Path, patience: Duration) -> Db<()> {
    let (db, patience) = (open_existing(path)?, Patience::new(patience));
    keys::renew(&db)?;
    gaps::zero(&db, path, &patience)?;
    log::empty(path, &patience)
}

pub(crate) struct Patience(Instant);

impl Patience {
    pub(crate) fn new(length: Duration) -> Self {
        Self(Instant::now() + length)
    }

    /// Lets other readers and writers go first.
    fn pause(&self) -> Db<()> {
        if Instant::now() >= self.0 {
            return Err(Fault::of_code(ffi::SQLITE_BUSY, None));
        }
        thread::sleep(PAUSE);
        Ok(())
    }
}

pub(crate) fn mark_unwiped(db: &Connection) -> Db<()> {
    Ok(db.pragma_update(None, "application_id", 0)?)
}
