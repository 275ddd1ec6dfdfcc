//! What has been forgotten or deleted, and may still be in a backup or in unused space. It is
//! written down before anything is erased, and struck off once every copy is clean, so neither a
//! crash nor a restore in between brings it back.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use base::{Error, Home, Result};
use jiff::Timestamp;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{chat, erasure::Erasure, receipt::Tally, survey::Survey, words::Words};
use crate::{
    backups::{self, swap::Lineage},
    ids::ChatId,
    lock::Lock,
    settings,
    sql::Db,
};

#[derive(Serialize, Deserialize)]
pub(super) struct Debt {
    /// Of the database whose ids it has.
    pub(super) lineage: Lineage,
    pub(super) act: Act,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Act {
    Forget(Erasure),
    DeleteChat { chat: ChatId, began: Option<Timestamp> },
}

/// Held from when a debt is written down until it is paid in the live database.
pub(super) struct Ledger {
    _lock: Lock,
    home: Home,
}

impl Ledger {
    pub(super) fn open(home: &Home) -> Result<Self> {
        Ok(Self { _lock: Lock::take(home, "forgetting")?, home: home.clone() })
    }

    /// Notes a debt and runs `pay`. If that fails, the act has not happened and nothing is owed.
    pub(super) fn record<T>(&self, debt: &Debt, pay: impl FnOnce() -> Result<T>) -> Result<T> {
        let folder = self.home.folder(backups::OWED)?;
        let path = folder.join(uuid::Uuid::new_v4().to_string());
        let write = || {
            let mut file = base::private_file().write(true).create_new(true).open(&path)?;
            file.write_all(&serde_json::to_vec(debt)?)?;
            file.sync_all()
        };
        let noted = write().map_err(|cause| Error::file(&path, &cause));
        backups::sync_folder(&folder);
        noted.and_then(|()| pay()).inspect_err(|_| drop(fs::remove_file(&path)))
    }

    /// Each with its file. A file that a crash cut short has none, since its act never began.
    pub(super) fn debts(&self) -> Result<(Vec<PathBuf>, Vec<Debt>)> {
        let files = backups::owed_files(&self.home);
        let debts = read(&files)?;
        Ok((files, debts))
    }
}

impl Debt {
    /// Erases in a copy of the database, with the `files` that were kept beside it. Says whether
    /// the copy had anything.
    pub(super) fn pay_in(&self, db: &Connection, files: Option<&Path>) -> Db<bool> {
        let shares_ids = self.lineage == settings::load::<Lineage>(db)?;
        match &self.act {
            Act::DeleteChat { chat, began } => {
                let is_it = shares_ids || (began.is_some() && chat::began(db, *chat)? == *began);
                if is_it { chat::delete_in_copy(db, *chat, files) } else { Ok(false) }
            }
            Act::Forget(erasure) => {
                let erasure = if shares_ids { erasure } else { &erasure.without_ids() };
                let (words, mut tally) = (Words::new(&erasure.texts)?, Tally::default());
                let (edits, _) = Survey::of(db, erasure, &words, &mut tally)?.into_edits()?;
                edits.iter().try_for_each(|edit| edit.apply(db))?;
                Ok(!edits.is_empty())
            }
        }
    }
}

/// For a backup that is about to be restored, and may not have been cleaned yet.
pub(crate) fn pay_in(home: &Home, staged: &Connection, files: Option<&Path>) -> Db<()> {
    let db = staged.unchecked_transaction()?;
    for debt in read(&backups::owed_files(home))? {
        debt.pay_in(&db, files)?;
    }
    Ok(db.commit()?)
}

fn read(files: &[PathBuf]) -> Result<Vec<Debt>> {
    let mut debts = Vec::new();
    for path in files {
        let bytes = fs::read(path).map_err(|cause| Error::file(path, &cause))?;
        debts.extend(serde_json::from_slice::<Debt>(&bytes).ok());
    }
    Ok(debts)
}
