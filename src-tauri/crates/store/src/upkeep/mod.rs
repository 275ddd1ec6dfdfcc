//! Keeps the logs within their bounds, and the file no larger than what it holds.

mod new_holidays;
mod set_back;
mod trusted_time;

use std::time::Duration;

use base::Result;
use rusqlite::Connection;

use crate::{
    backups::copy,
    connection::open_existing,
    database::noun,
    registry::{FOLDERS, tables},
    sql::{Db, Queries},
    tidying::{DAY, Tidying},
    wipe::{Patience, log},
};

noun! { upkeep -> Upkeep }

impl Upkeep<'_> {
    /// It is called often, so it writes only if something is due.
    pub fn tidy(self, activity_days: u16, tidying: Tidying) -> Result<()> {
        self.store.journal().recover();
        let now = self.trusted_time()?;
        self.store.activity().trim(now - i64::from(activity_days) * DAY, tidying)?;
        self.store.requests().expire(now, tidying)?;
        self.store.memories().expire_proposals(now)?;
        self.store.journal().trim(now, tidying)?;
        self.give_back_space(tidying)
    }

    fn give_back_space(self, tidying: Tidying) -> Result<()> {
        if !self.store.read(has_much_unused_space)? {
            return Ok(());
        }
        tidying.in_slices(self.store, None, |db| {
            let freed = db.rows("PRAGMA incremental_vacuum(100)", [], |_| Ok(()))?;
            Ok(!freed.is_empty())
        })?;
        // The file itself shrinks only when the log is written into it.
        log::copy(&open_existing(&self.store.database_path())?)?;
        Ok(())
    }

    /// Text columns and folders that exist but that the registry does not name.
    pub fn unregistered(self) -> Result<Vec<String>> {
        let columns: Vec<(String, String, bool)> = self.store.read(|db| {
            db.rows(
                "SELECT t.name, c.name, c.type NOT IN ('INTEGER', 'REAL')
                 FROM pragma_table_list t, pragma_table_info(t.name) c
                 WHERE t.schema = 'main' AND t.type != 'shadow' AND t.name NOT LIKE 'sqlite_%'",
                [],
                |row| row.try_into(),
            )
        })?;
        let columns = columns.into_iter().filter_map(|(table, column, is_text)| {
            let named = tables().find(|known| known.name == table).is_some_and(|known| {
                !is_text || known.words.iter().chain(known.codes).any(|name| *name == column)
            });
            (!named).then(|| format!("{table}.{column}"))
        });
        let entries = self.store.home.path().read_dir().into_iter().flatten().flatten();
        let folders = entries
            .filter(|entry| entry.path().is_dir())
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .filter(|name| !FOLDERS.iter().any(|(known, _)| known == name));
        Ok(columns.chain(folders).collect())
    }

    /// Reads the whole database, and fails if any of it is damaged.
    pub fn check_database(self) -> Result<()> {
        Ok(copy::check(&open_existing(&self.store.database_path())?)?)
    }

    /// Moves the write-ahead log into the database's file, so that a copy of that file is whole.
    /// Another process that is using the database may keep that from happening within `patience`.
    pub fn empty_log(self, patience: Duration) -> Result<()> {
        let path = self.store.database_path();
        if path.with_extension("db-wal").metadata().is_ok_and(|log| log.len() > 0) {
            log::empty(&path, &Patience::new(patience))?;
        }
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
