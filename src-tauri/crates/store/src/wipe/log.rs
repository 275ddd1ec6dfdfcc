//! Moves the write-ahead log into the database's own file.

use std::{path::Path, time::Duration};

use rusqlite::Connection;

use super::Patience;
use crate::{connection::open_existing, sql::Db};

/// Whether the database's file has all that was committed. It waits for nobody, and holds up nobody.
pub(crate) fn copy(db: &Connection) -> Db<bool> {
    checkpoint(db, "PASSIVE")
}

/// Waiting inside SQLite would keep writers out for as long as any reader stays, so it waits here.
pub(crate) fn empty(path: &Path, patience: &Patience) -> Db<()> {
    let db = &open_existing(path)?;
    db.busy_timeout(Duration::ZERO)?;
    while !(copy(db)? && checkpoint(db, "TRUNCATE")?) {
        patience.pause()?;
    }
    Ok(())
}

fn checkpoint(db: &Connection, mode: &str) -> Db<bool> {
    let (is_busy, logged, copied): (bool, i64, i64) =
        db.query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |row| row.try_into())?;
    Ok(!is_busy && logged == copied)
}
