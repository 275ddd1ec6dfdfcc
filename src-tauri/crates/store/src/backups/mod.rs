//! Copies of the database in `backups/`, and exports of everything.

pub(crate) mod archive;
pub(crate) mod copy;
pub(crate) mod making;
mod order;
pub(crate) mod staging;
pub(crate) mod swap;

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use base::{Code, Error, Home, Result, shorten, text};
use jiff::{
    SignedDuration, Timestamp,
    civil::DateTime,
    tz::{Offset, TimeZone},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::{making::Status, staging::BackupLock, swap::files_beside};
use crate::{
    connection::{companion, open_existing},
    database::{Topic, noun},
    files,
};

pub(crate) const FOLDER: &str = "backups";
/// What is yet to be erased from the backups. It is in their folder, so that it goes wherever they do.
pub(crate) const OWED: &str = "backups/owed";
/// The extension of a damaged database, which nothing opens again.
pub(crate) const DAMAGED: &str = "bad";
/// The extension of an empty file that says that forgetting failed in the backup of its name.
pub(crate) const UNERASED: &str = "db-unerased";
/// How a name begins, in UTC.
const TIME: &str = "%Y-%m-%d-%H%M%S";

#[derive(Clone, Debug, Serialize, TS)]
pub struct Backups {
    /// The last made first, whatever the clock said, and then those from before upgrades.
    pub list: Vec<Backup>,
    /// Why the last automatic one could not be made.
    pub failure: Option<Error>,
    /// While something that was forgotten or deleted is being erased from them.
    pub cleaning: Option<Cleaning>,
    /// Why that could not be finished.
    pub cleaning_failure: Option<Error>,
}

/// How many of the backups have been cleaned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Cleaning {
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Backup {
    pub name: String,
    pub kind: BackupKind,
    #[ts(type = "string")]
    pub made: Timestamp,
    pub bytes: u64,
    /// False if it is damaged, or may still hold something that was forgotten.
    pub restorable: bool,
    /// Whether the files that an import replaced are kept with it.
    pub with_files: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BackupKind {
    Automatic,
    Manual,
    BeforeRestore,
    BeforeImport,
    BeforeUpgrade,
    /// A database that was kept aside.
    Damaged,
}

const KINDS: [(BackupKind, &str); 5] = [
    (BackupKind::Automatic, "automatic"),
    (BackupKind::Manual, "manual"),
    (BackupKind::BeforeRestore, "before-restore"),
    (BackupKind::BeforeImport, "before-import"),
    (BackupKind::Damaged, "damaged"),
];

impl Backups {
    /// Needs no database, so it works when that is lost.
    pub fn of(home: &Home) -> Self {
        let Status { failure, cleaning_failure, .. } = Status::read(home);
        let cleaning_failure = cleaning_failure.filter(|_| !owed_files(home).is_empty());
        Self { list: list(home), failure, cleaning: None, cleaning_failure }
    }

    /// The newest that can be restored.
    pub fn latest(&self) -> Option<&Backup> {
        self.list.iter().find(|backup| backup.restorable)
    }
}

impl Backup {
    /// One that is not made yet, under a name that no other has.
    pub(crate) fn new(home: &Home, kind: BackupKind, now: Timestamp) -> Self {
        let (taken, mut made) = (list(home), now);
        while taken.iter().any(|backup| backup.made.as_second() == made.as_second()) {
            made += SignedDuration::from_secs(1);
        }
        let word = KINDS.iter().find_map(|(known, word)| (*known == kind).then_some(*word));
        let name = format!("{}-{}", made.strftime(TIME), word.unwrap_or_default());
        Self { name, kind, made, bytes: 0, restorable: false, with_files: false }
    }

    fn at(path: &Path) -> Option<Self> {
        let (name, about) = (path.file_stem()?.to_str()?, path.metadata().ok()?);
        let dated = KINDS.iter().find_map(|(kind, word)| {
            let time = DateTime::strptime(TIME, name.strip_suffix(word)?.strip_suffix('-')?);
            Some((*kind, Offset::UTC.to_timestamp(time.ok()?).ok()?))
        });
        let (kind, made) = dated.or_else(|| {
            name.strip_prefix("before-upgrade-")?;
            let made = about.created().or_else(|_| about.modified()).ok()?;
            Some((BackupKind::BeforeUpgrade, made.try_into().ok()?))
        })?;
        (path.extension()? == kind.extension()).then(|| Self {
            name: name.to_owned(),
            kind,
            made,
            bytes: about.len(),
            restorable: kind != BackupKind::Damaged && !path.with_extension(UNERASED).exists(),
            with_files: files_beside(path).exists(),
        })
    }

    /// When it was made, to the second.
    pub fn time_in(&self, zone: &TimeZone) -> String {
        zone.to_datetime(self.made).strftime("%Y-%m-%d %H:%M:%S").to_string()
    }

    /// Reads all of it, since a file that was sound when it was made can decay.
    pub fn check(&self, home: &Home) -> Result<()> {
        let checked = open_existing(&self.path(home)).and_then(|db| copy::check(&db));
        checked.map_err(|fault| if fault.is_damage() { self.damaged() } else { fault.0 })
    }

    pub(crate) fn damaged(&self) -> Error {
        let name = &self.name;
        Error::new(
            Code::BackupUnusable,
            text!("The backup {name} is damaged.", "备份 {name} 已损坏。"),
            text!(
                "Use another backup, or make a new one with “factotum backup create”.",
                "请使用其他备份，或运行“factotum backup create”重新备份。"
            ),
        )
    }

    pub(crate) fn path(&self, home: &Home) -> PathBuf {
        home.path().join(FOLDER).join(&self.name).with_added_extension(self.kind.extension())
    }

    fn remove(&self, home: &Home) -> Result<()> {
        let path = self.path(home);
        files::remove_folder(&files_beside(&path))?;
        files::remove(&path)?;
        for ending in ["-wal", "-shm", "-journal"] {
            fs::remove_file(companion(&path, ending)).ok();
        }
        fs::remove_file(path.with_extension(UNERASED)).ok();
        Ok(())
    }
}

impl BackupKind {
    fn extension(self) -> &'static str {
        if self == Self::Damaged { DAMAGED } else { "db" }
    }
}

noun! { backups -> BackupFolder }

impl BackupFolder<'_> {
    /// Deletes the files that were kept with it too.
    pub fn delete(self, name: &str) -> Result<()> {
        let _lock = BackupLock::take(&self.store.home)?;
        find(&self.store.home, name)?.remove(&self.store.home)?;
        self.store.announce(Some(Topic::Backups));
        Ok(())
    }
}

pub(crate) fn owed_files(home: &Home) -> Vec<PathBuf> {
    files::entries(&home.path().join(OWED))
}

pub(crate) fn list(home: &Home) -> Vec<Backup> {
    let paths = files::entries(&home.path().join(FOLDER));
    let mut list: Vec<_> = paths.iter().filter_map(|path| Backup::at(path)).collect();
    let order = order::read(home);
    list.sort_by_key(|backup| {
        // Those from before upgrades go last: their only date is the file's, which a copy changes.
        let place = order.iter().position(|name| *name == backup.name);
        (backup.kind == BackupKind::BeforeUpgrade, Reverse((place, backup.made)))
    });
    list
}

pub(crate) fn find(home: &Home, name: &str) -> Result<Backup> {
    let stem = name.strip_suffix(".db").unwrap_or(name);
    list(home).into_iter().find(|backup| backup.name == stem).ok_or_else(|| {
        let name = shorten(name, 80);
        Error::new(
            "not_found",
            text!("There is no backup called {name}.", "没有名为 {name} 的备份。"),
            text!(
                "See the backups in Settings > Data, or with `factotum backup list`.",
                "可在“设置 > 数据”中查看备份，或运行 `factotum backup list`。"
            ),
        )
    })
}

/// Renames, and returns once the new name is on the disk.
pub(crate) fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|cause| Error::file(from, &cause))?;
    to.parent().into_iter().for_each(sync_folder);
    Ok(())
}

pub(crate) fn sync_folder(folder: &Path) {
    // Not every system can sync a folder.
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
}
