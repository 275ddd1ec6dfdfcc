//! The second half of forgetting and of deleting a chat: the database's unused space, and the backups.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use base::{Code, Error, Locking, Result};
use rusqlite::TransactionBehavior;

use super::{
    Forgetting, marks,
    owed::{Act, Debt, Ledger},
};
use crate::{
    backups::{
        self, Cleaning,
        making::{Status, set_cleaning_failure},
        staging::BackupLock,
        swap::{Lineage, files_beside},
    },
    connection::open_existing,
    database::Topic,
    files, migrate,
    sql::{Db, Queries},
    wipe::{mark_unwiped, wipe},
};

/// A backup's `application_id` while it holds no byte but its rows'.
const WIPED: i32 = 1;
/// How long a wipe waits for other programs to stop reading: with the user waiting, and without.
const BRIEFLY: Duration = Duration::from_millis(400);
pub(super) const AT_LENGTH: Duration = Duration::from_mins(1);

impl Forgetting<'_> {
    /// Does the quick part of [`Self::finish`], and says whether that was all.
    pub fn try_to_finish(self) -> bool {
        if self.backup_files("db").is_empty()
            && let Some(lock) = BackupLock::try_take(&self.store.home)
        {
            return self.settle(&lock, BRIEFLY).is_ok();
        }
        wipe(&self.store.database_path(), BRIEFLY).ok();
        false
    }

    /// Gets what was forgotten or deleted out of every file. If it fails, it can be tried again.
    pub fn finish(self) -> Result<()> {
        if !self.is_unfinished() {
            return Ok(());
        }
        self.settle(&BackupLock::take(&self.store.home)?, AT_LENGTH)
    }

    /// Whether [`Self::finish`] has something to do.
    pub fn is_unfinished(self) -> bool {
        !backups::owed_files(&self.store.home).is_empty()
    }

    /// Whether it is unfinished, no process is working on it, and the last attempt did not fail.
    pub fn is_due(self) -> bool {
        self.is_unfinished() && self.failure().is_none() && !BackupLock::is_taken(&self.store.home)
    }

    /// How far this process has got with cleaning the backups.
    pub fn progress(self) -> Option<Cleaning> {
        *self.store.held::<Mutex<Option<Cleaning>>>().locked()
    }

    fn settle(self, _: &BackupLock, patience: Duration) -> Result<()> {
        let settled = self.pay_everywhere(patience);
        // A busy database is not reported, since the cleaning is soon tried again.
        let failure = settled.as_ref().err().filter(|error| error.code != Code::DatabaseBusy);
        set_cleaning_failure(&self.store.home, failure.cloned());
        self.set_progress(None);
        settled
    }

    fn pay_everywhere(self, patience: Duration) -> Result<()> {
        let (records, debts) = self.finish_what_was_cut_short()?;
        if records.is_empty() {
            return Ok(());
        }
        let copies = self.backup_files("db");
        let mut outcome = Ok(());
        // One that fails does not keep the others from being cleaned.
        for (done, path) in copies.iter().enumerate() {
            self.set_progress(Some(Cleaning { done, total: copies.len() }));
            outcome = outcome.and(clean(path, &debts));
        }
        outcome.and(wipe(&self.store.database_path(), patience))?;
        for path in self.backup_files("partial").iter().chain(&records) {
            files::remove(path)?;
        }
        Ok(())
    }

    /// Finishes in the live database any erasing that a crash cut short, and returns all that is owed.
    fn finish_what_was_cut_short(self) -> Result<(Vec<PathBuf>, Vec<Debt>)> {
        let ledger = Ledger::open(&self.store.home)?;
        let (records, debts) = ledger.debts()?;
        let lineage: Lineage = self.store.settings().get()?;
        for debt in debts.iter().filter(|debt| debt.lineage == lineage) {
            match &debt.act {
                Act::Forget(erasure) => self.finish_forgetting(erasure)?,
                Act::DeleteChat { chat, .. } if self.store.chats().get(*chat).is_ok() => {
                    self.remove_chat(*chat)?
                }
                Act::DeleteChat { .. } => {}
            }
        }
        Ok((records, debts))
    }

    fn set_progress(self, progress: Option<Cleaning>) {
        *self.store.held::<Mutex<Option<Cleaning>>>().locked() = progress;
        self.store.announce(Some(Topic::Backups));
    }

    pub(super) fn backup_files(self, extension: &str) -> Vec<PathBuf> {
        let mut paths = files::entries(&self.store.home.path().join(backups::FOLDER));
        paths.retain(|path| path.extension().is_some_and(|its| its == extension));
        paths
    }

    /// Why something that was forgotten or deleted is still in a backup or in unused space.
    pub fn failure(self) -> Option<Error> {
        Status::read(&self.store.home).cleaning_failure.filter(|_| self.is_unfinished())
    }
}

/// A backup that cannot be read is marked as not to be restored. After any other failure, such as a
/// full disk, it can still be restored, because a restore cleans its own copy.
fn clean(path: &Path, debts: &[Debt]) -> Db<()> {
    match erase_in(path, debts) {
        Err(fault) if marks::is_unreadable(&fault) => Ok(marks::condemn(path)?),
        erased => erased,
    }
}

fn erase_in(path: &Path, debts: &[Debt]) -> Db<()> {
    let mut backup = open_existing(path)?;
    let db = backup.transaction_with_behavior(TransactionBehavior::Immediate)?;
    migrate::apply(&db, migrate::version(&db)?)?;
    let mut found = false;
    for debt in debts {
        found |= debt.pay_in(&db, Some(&files_beside(path)))?;
    }
    // A backup that held nothing is not upgraded, so the release that wrote it can still open it.
    if found {
        mark_unwiped(&db)?;
        db.commit()?;
    } else {
        db.rollback()?;
    }
    if backup.value::<i32>("PRAGMA application_id", [])? != WIPED {
        wipe(path, AT_LENGTH)?;
        backup.pragma_update(None, "application_id", WIPED)?;
    }
    Ok(())
}
