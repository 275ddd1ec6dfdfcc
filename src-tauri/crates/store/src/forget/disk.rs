//! Gets deleted rows out of the database's files, and out of its backups.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use base::{Error, Home, Result};
use jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior};

use super::Tally;
use crate::{
    BackupKind, Store,
    backups::{self, FOLDER as BACKUPS, Lineage, Turn, open_existing},
    migrate, settings,
    sql::{Db, Queries},
};

/// A backup's `application_id` while it holds no byte but its rows'.
const WIPED: i32 = 1;

/// The turn's file is empty unless a wipe is owed, so one that a crash cut short is made up for at
/// the next start.
pub(super) struct Erasing(Turn);

/// How a backup stands to the live database.
pub(super) struct Kinship {
    /// If not, an import has come between them.
    pub(super) shares_ids: bool,
    /// Where the files that were kept with it would be.
    pub(super) files: PathBuf,
}

impl Store {
    pub fn finish_interrupted_erasing(&self) -> Result<()> {
        let owed =
            fs::metadata(self.home.path().join("locks/erasing")).is_ok_and(|file| file.len() > 0);
        if owed { self.begin_erasing()?.finish(self) } else { Ok(()) }
    }

    pub(super) fn begin_erasing(&self) -> Result<Erasing> {
        let turn = Turn::take(&self.home)?;
        turn.file.set_len(1).map_err(|cause| Error::file(self.home.path(), &cause))?;
        Ok(Erasing(turn))
    }

    /// Brings each backup up to date and runs `erase` on it, which says whether it found anything.
    /// One in which that fails can no longer be restored.
    pub(super) fn erase_in_backups(
        &self,
        rehearsal: bool,
        tally: &mut Tally,
        erase: impl Fn(&Connection, &Kinship) -> Db<bool>,
    ) -> Result<()> {
        let lineage: Lineage = self.setting()?;
        let erase_in = |path: &Path| -> Db<bool> {
            let mut backup = open_existing(path)?;
            let db = backup.transaction_with_behavior(TransactionBehavior::Immediate)?;
            migrate::apply(&db, migrate::version(&db)?)?;
            let shares_ids = lineage == settings::load(&db)?;
            let found = erase(&db, &Kinship { shares_ids, files: backups::files_beside(path) })?;
            if rehearsal {
                return Ok(found);
            }
            // One that held nothing stays at its version, for the release that wrote it.
            if found {
                note_unwiped(&db)?;
                db.commit()?
            } else {
                db.rollback()?
            };
            if backup.value::<i32>("PRAGMA application_id", [])? != WIPED {
                wipe(&backup)?;
                backup.pragma_update(None, "application_id", WIPED)?;
            }
            Ok(found)
        };
        let entries = self.home.path().join(BACKUPS).read_dir().into_iter().flatten().flatten();
        for path in entries.map(|entry| entry.path()).collect::<Vec<_>>() {
            let erased = match path.extension().and_then(|extension| extension.to_str()) {
                Some("db") => erase_in(&path).ok(),
                Some("partial") => (rehearsal || fs::remove_file(&path).is_ok()).then_some(true),
                _ => continue,
            };
            match erased {
                Some(found) => tally.erase(BACKUPS, found.into()),
                None => tally.leave(BACKUPS, Some(path.display().to_string())),
            }
            if erased.is_none() && !rehearsal {
                let mark = path.with_extension(backups::UNERASED);
                File::create(&mark).map_err(|cause| Error::file(&mark, &cause))?;
            }
        }
        Ok(())
    }

    /// Nothing can be erased in a damaged database, so each that was kept aside `since` is named.
    pub(super) fn name_damaged(&self, since: Timestamp, tally: &mut Tally) {
        for kept in backups::list(&self.home) {
            if kept.kind == BackupKind::Damaged && kept.made >= since {
                tally.leave(BACKUPS, Some(kept.path(&self.home).display().to_string()));
            }
        }
    }
}

impl Erasing {
    pub(super) fn finish(self, store: &Store) -> Result<()> {
        let path = PathBuf::from(store.read(|db| Ok(db.path().unwrap_or_default().to_owned()))?);
        // A connection of its own, since none of this can be done in a transaction.
        wipe(&open_existing(&path)?)?;
        self.0.file.set_len(0).map_err(|cause| Error::file(&path, &cause))
    }
}

pub(crate) fn note_unwiped(db: &Connection) -> Db<()> {
    Ok(db.pragma_update(None, "application_id", 0)?)
}

/// `secure_delete` is not enough. A full-text index keeps deleted terms as the keys of its pages,
/// and a page that was rebalanced keeps stale copies of rows in its unused middle.
pub(crate) fn wipe(db: &Connection) -> Db<()> {
    let sql =
        "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5 (%'";
    for index in db.values::<String>(sql, [])? {
        db.execute_batch(&format!("INSERT INTO {index} ({index}) VALUES ('rebuild')"))?;
    }
    let vacuumed = db.execute_batch("VACUUM");
    if db.value("PRAGMA wal_checkpoint(TRUNCATE)", [])? {
        return Err(Error::internal("the write-ahead log is still being read").into());
    }
    Ok(vacuumed?)
}

/// Whether a file is a backup database, one of its companions, or part of one being made.
pub(super) fn is_backup(home: &Home, path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let is_database =
        ["db", "partial", backups::DAMAGED].iter().any(|kind| extension.starts_with(kind));
    let folder = home.path().join(BACKUPS);
    (is_database && path.parent() == Some(&folder))
        || path.starts_with(folder.join(backups::STAGING))
}
