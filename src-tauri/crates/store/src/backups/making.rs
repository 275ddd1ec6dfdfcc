//! When a backup is made, and which ones are kept.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek, SeekFrom},
    path::{Path, PathBuf},
    time::SystemTime,
};

use base::{Error, Home, Result};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Backup, BackupFolder, BackupKind, copy, list, order, rename, staging::BackupLock};
use crate::{
    connection::{FILE, last_written},
    database::Topic,
};

const FIRST_AFTER: SignedDuration = SignedDuration::from_mins(10);
const INTERVAL: SignedDuration = SignedDuration::from_hours(4);
/// Days and weeks count only if they have a backup, so a long absence costs none.
const DAYS: usize = 5;
const WEEKS: usize = 4;
/// A backup that is dated further ahead than this was made by a clock that was wrong.
const AHEAD: SignedDuration = SignedDuration::from_mins(10);
/// The digest skips SQLite's header, whose counters change even when no record does.
const HEADER_BYTES: u64 = 100;

/// How automatic backups stand. It is not in the database, which it would change, and losing it
/// costs at most one needless backup.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Status {
    next: Option<Timestamp>,
    /// The newest backup, the database's files as it found them, and its contents.
    name: String,
    written: Vec<(u64, SystemTime)>,
    digest: Vec<u8>,
    pub(crate) failure: Option<Error>,
    pub(crate) cleaning_failure: Option<Error>,
}

impl Status {
    pub(crate) fn read(home: &Home) -> Self {
        serde_json::from_slice(&fs::read(Self::path(home)).unwrap_or_default()).unwrap_or_default()
    }

    pub(crate) fn set_failure(home: &Home, failure: Option<Error>) {
        Self { failure, ..Self::read(home) }.write(home).ok();
    }

    fn write(&self, home: &Home) -> Result<()> {
        base::write_file(&Self::path(home), serde_json::to_vec(self).map_err(Error::internal)?)
    }

    fn path(home: &Home) -> PathBuf {
        home.path().join("locks/backup")
    }
}

impl BackupFolder<'_> {
    /// Whether it is time for [`Self::make_if_changed`], which is then the caller's to do. It costs
    /// the reading of one small file.
    pub fn claim(self) -> bool {
        let (mut status, now) = (Status::read(&self.store.home), self.store.now().timestamp());
        // A time further off than the interval was set by a clock that has since been put back.
        if status.next.is_some_and(|next| now < next && next <= now + INTERVAL) {
            return false;
        }
        let is_due = status.next.is_some();
        status.next = Some(now + if is_due { INTERVAL } else { FIRST_AFTER });
        status.write(&self.store.home).is_ok() && is_due
    }

    /// Why the last automatic backup could not be made.
    pub fn failure(self) -> Option<Error> {
        Status::read(&self.store.home).failure
    }

    /// An automatic backup, unless nothing has changed since the last. Only this drops old ones, so
    /// that none goes while the user tries one after another.
    pub fn make_if_changed(self) -> Result<Option<Backup>> {
        let lock = BackupLock::take(&self.store.home)?;
        let made = self.make_of_kind(&lock, BackupKind::Automatic)?;
        self.rotate()?;
        self.store.announce(made.is_some().then_some(Topic::Backups));
        Ok(made)
    }

    pub fn make(self) -> Result<Backup> {
        let made = self.make_of_kind(&BackupLock::take(&self.store.home)?, BackupKind::Manual)?;
        made.ok_or_else(|| Error::internal("no backup was made"))
    }

    pub(crate) fn make_of_kind(
        self,
        lock: &BackupLock,
        kind: BackupKind,
    ) -> Result<Option<Backup>> {
        let made = self.copy_unless_unchanged(lock, kind);
        let is_news = !matches!(made, Ok(None)) || self.failure().is_some();
        Status::set_failure(&self.store.home, made.as_ref().err().cloned());
        self.store.announce(is_news.then_some(Topic::Backups));
        made
    }

    fn copy_unless_unchanged(self, lock: &BackupLock, kind: BackupKind) -> Result<Option<Backup>> {
        let (home, mut status) = (&self.store.home, Status::read(&self.store.home));
        let live = home.path().join(FILE);
        let now = self.store.now().timestamp();
        let stands =
            |last: &Backup| last.restorable && last.name == status.name && last.made <= now + AHEAD;
        let may_skip = kind == BackupKind::Automatic && list(home).first().is_some_and(stands);
        let written = last_written(&live);
        if may_skip && written == status.written {
            return Ok(None);
        }
        let staged = lock.staging()?.join("lean.db");
        copy::check(&copy::lean_copy(&live, &staged)?)?;
        // A checkpoint changes the files' times but no record, so the contents are compared too.
        let digest = digest(&staged).map_err(|cause| Error::file(&staged, &cause))?;
        let is_new = !may_skip || digest != status.digest;
        let made = is_new.then(|| keep(home, &staged, kind, now)).transpose()?;
        status.name = made.as_ref().map_or(status.name, |made| made.name.clone());
        Status { written, digest, ..status }.write(home)?;
        Ok(made)
    }

    /// Any backup but an automatic one may be the only copy of something, so it stays until the user
    /// deletes it.
    fn rotate(self) -> Result<()> {
        let zone = self.store.now().time_zone().clone();
        let (mut days, mut weeks) = (Vec::new(), Vec::new());
        let automatic =
            list(&self.store.home).into_iter().filter(|one| one.kind == BackupKind::Automatic);
        for (newer, backup) in automatic.enumerate() {
            let day = zone.to_datetime(backup.made).date();
            let week = (day.iso_week_date().year(), day.iso_week_date().week());
            // The one before the newest stays too, in case the newest has a mistake in it.
            let is_kept = is_first_of(day, &mut days, DAYS)
                | is_first_of(week, &mut weeks, WEEKS)
                | (newer < 2);
            if !is_kept {
                backup.remove(&self.store.home)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn set_cleaning_failure(home: &Home, cleaning_failure: Option<Error>) {
    let status = Status::read(home);
    if status.cleaning_failure != cleaning_failure {
        Status { cleaning_failure, ..status }.write(home).ok();
    }
}

/// Makes a finished copy one of the backups.
pub(crate) fn keep(home: &Home, file: &Path, kind: BackupKind, now: Timestamp) -> Result<Backup> {
    let backup = Backup::new(home, kind, now);
    let path = backup.path(home);
    order::append(home, backup.name);
    rename(file, &path)?;
    Backup::at(&path).ok_or_else(|| Error::file(&path, &io::ErrorKind::NotFound.into()))
}

/// Whether `period` is new, and among the first `most`.
fn is_first_of<T: PartialEq>(period: T, seen: &mut Vec<T>, most: usize) -> bool {
    let is_first = seen.len() < most && !seen.contains(&period);
    if is_first {
        seen.push(period);
    }
    is_first
}

fn digest(database: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut digest) = (BufReader::new(File::open(database)?), Sha256::new());
    file.seek(SeekFrom::Start(HEADER_BYTES))?;
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        digest.update(bytes);
        file.consume(length);
    }
    Ok(digest.finalize().to_vec())
}
