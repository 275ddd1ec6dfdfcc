//! The mark beside a backup that may still hold something that was forgotten.
//!
//! The first release left an empty mark after any failure, such as a full disk, and kept no record
//! of what it had failed to erase. Each such backup is compared with the live data, once.

use std::{collections::BTreeSet, fs, path::Path};

use base::{Code, Error, Result};
use rusqlite::Connection;

use super::{Forgetting, cleaning::AT_LENGTH};
use crate::{
    backups::{UNERASED, staging::BackupLock, swap::Lineage},
    connection::open_existing,
    files, migrate, settings,
    sql::{Db, Fault, Queries},
    wipe::wipe,
};

impl Forgetting<'_> {
    /// Takes an empty mark away if its backup is safe to restore. After a failure, the next store to
    /// be opened tries again.
    pub(crate) fn review_marked_backups(self) {
        let mut marks = self.backup_files(UNERASED);
        marks.retain(|mark| mark.metadata().is_ok_and(|about| about.len() == 0));
        if marks.is_empty() || self.is_unfinished() {
            return;
        }
        let Some(_lock) = BackupLock::try_take(&self.store.home) else { return };
        for mark in marks {
            self.review(&mark.with_extension("db")).ok();
        }
    }

    fn review(self, backup: &Path) -> Result<()> {
        let live = self.store.read(Holdings::of)?;
        let is_safe = match Holdings::in_backup(backup) {
            Ok(holdings) => holdings.are_all_in(&live),
            Err(fault) if is_unreadable(&fault) => false,
            Err(fault) => return Err(fault.into()),
        };
        if !is_safe {
            return condemn(backup);
        }
        wipe(backup, AT_LENGTH)?;
        files::remove(&backup.with_extension(UNERASED))
    }
}

/// Keeps a backup from ever being restored.
pub(super) fn condemn(backup: &Path) -> Result<()> {
    let mark = backup.with_extension(UNERASED);
    fs::write(&mark, "final").map_err(|cause| Error::file(&mark, &cause))
}

pub(super) fn is_unreadable(Fault(error): &Fault) -> bool {
    matches!(error.code, Code::DatabaseDamaged | Code::NewerDatabase)
}

/// The ids of all that can be forgotten or deleted in one database.
struct Holdings {
    lineage: Lineage,
    chats: BTreeSet<i64>,
    memories: BTreeSet<i64>,
    /// The last id that it gave to a memory or a proposal.
    last_memory: i64,
}

impl Holdings {
    fn in_backup(path: &Path) -> Db<Self> {
        let mut backup = open_existing(path)?;
        // The upgrade is rolled back.
        let db = backup.transaction()?;
        migrate::apply(&db, migrate::version(&db)?)?;
        Self::of(&db)
    }

    fn of(db: &Connection) -> Db<Self> {
        let ids = |sql| db.values::<i64>(sql, []).map(BTreeSet::from_iter);
        let last = db.optional("SELECT seq FROM sqlite_sequence WHERE name = 'memories'", [])?;
        Ok(Self {
            lineage: settings::load(db)?,
            chats: ids("SELECT id FROM chats WHERE owner IS NULL")?,
            memories: ids("SELECT id FROM memories")?,
            last_memory: last.unwrap_or_default(),
        })
    }

    /// A later memory that has gone counts against a backup too, which may have had its words first.
    fn are_all_in(&self, live: &Self) -> bool {
        self.lineage == live.lineage
            && self.chats.is_subset(&live.chats)
            && self.memories.is_subset(&live.memories)
            && (self.last_memory + 1..=live.last_memory).all(|id| live.memories.contains(&id))
    }
}
