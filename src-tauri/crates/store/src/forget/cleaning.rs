//! The second half of forgetting and of deleting a chat: the database's unused space, and the backups.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use base::{Error, Locking, Result};
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use ts_rs::TS;

use super::{
    marks,
    owed::{self, Act, Debt, Ledger},
};
use crate::{
    Store, Topic,
    backups::{self, Lineage, Turn, open_existing},
    database::FILE,
    migrate,
    sql::{Db, Queries},
    wipe::wipe,
};

/// A backup's `application_id` while it holds no byte but its rows'.
const WIPED: i32 = 1;
/// How long a wipe waits for other programs to stop reading: with the user waiting, and without.
const BRIEFLY: Duration = Duration::from_millis(400);
pub(super) const AT_LENGTH: Duration = Duration::from_mins(1);

/// How many of the backups have been cleaned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Cleaning {
    pub done: usize,
    pub total: usize,
}

impl Store {
    /// Does what of [`Self::finish_erasing`] is quick, and says whether that was all.
    pub fn try_to_finish_erasing(&self) -> bool {
        match self.backup_files("db").is_empty().then(|| Turn::try_take(&self.home)).flatten() {
            Some(turn) => self.settle(&turn, BRIEFLY).is_ok(),
            None => {
                wipe(&self.home.path().join(FILE), BRIEFLY).ok();
                false
            }
        }
    }

    /// Gets what was forgotten or deleted out of every file. If it fails, it can be tried again.
    pub fn finish_erasing(&self) -> Result<()> {
        if !self.is_erasing() {
            return Ok(());
        }
        self.settle(&Turn::take(&self.home)?, AT_LENGTH)
    }

    /// Whether [`Self::finish_erasing`] has something to do.
    pub fn is_erasing(&self) -> bool {
        owed::is_owed(&self.home)
    }

    /// Whether nobody is doing that, and nothing is known to stand in its way.
    pub fn is_erasing_due(&self) -> bool {
        self.is_erasing() && self.cleaning_failure().is_none() && !Turn::is_taken(&self.home)
    }

    /// How far this process has got with it.
    pub fn cleaning(&self) -> Option<Cleaning> {
        *self.cleaning.locked()
    }

    fn settle(&self, _: &Turn, patience: Duration) -> Result<()> {
        let settled = self.pay_everywhere(patience);
        // A reader that was in the way is no failure to tell of, and it is soon tried again.
        let failure = settled.as_ref().err().filter(|error| &*error.code != "database_busy");
        backups::note_cleaning(&self.home, failure.cloned());
        self.set_progress(None);
        settled
    }

    fn pay_everywhere(&self, patience: Duration) -> Result<()> {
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
        outcome.and(wipe(&self.home.path().join(FILE), patience))?;
        for path in self.backup_files("partial").iter().chain(&records) {
            fs::remove_file(path).map_err(|cause| Error::file(path, &cause))?;
        }
        Ok(())
    }

    /// Returns all that is owed, of which the live database's rows then have nothing.
    fn finish_what_was_cut_short(&self) -> Result<(Vec<PathBuf>, Vec<Debt>)> {
        let ledger = Ledger::open(&self.home)?;
        let ((records, debts), lineage) = (ledger.debts()?, self.setting::<Lineage>()?);
        for debt in debts.iter().filter(|debt| debt.lineage == lineage) {
            match &debt.act {
                Act::Forget(erasure) => self.finish_forgetting(erasure)?,
                Act::DeleteChat { chat, .. } if self.chat(*chat).is_ok() => {
                    self.remove_chat(*chat)?
                }
                Act::DeleteChat { .. } => {}
            }
        }
        Ok((records, debts))
    }

    fn set_progress(&self, progress: Option<Cleaning>) {
        *self.cleaning.locked() = progress;
        self.announce(Some(Topic::Backups));
    }

    pub(super) fn backup_files(&self, extension: &str) -> Vec<PathBuf> {
        let entries = self.home.path().join(backups::FOLDER).read_dir().into_iter().flatten();
        let paths = entries.flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|its| its == extension)).collect()
    }
}

/// One that cannot be read can no longer be restored. Any other failure, such as a full disk,
/// passes, and meanwhile a restore cleans its own copy.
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
        found |= debt.pay_in(&db, Some(&backups::files_beside(path)))?;
    }
    // One that held nothing stays at its version, for the release that wrote it.
    if found {
        note_unwiped(&db)?;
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

pub(crate) fn note_unwiped(db: &Connection) -> Db<()> {
    Ok(db.pragma_update(None, "application_id", 0)?)
}
