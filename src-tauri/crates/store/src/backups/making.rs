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

use super::{Backup, BackupKind, Turn, companion, copy, list, order, rename};
use crate::{Store, Topic, database::FILE};

const FIRST_AFTER: SignedDuration = SignedDuration::from_mins(10);
const INTERVAL: SignedDuration = SignedDuration::from_hours(4);
/// Days and weeks count only if they have a backup, so a long absence costs none.
const DAYS: usize = 5;
const WEEKS: usize = 4;
/// A backup that is dated further ahead than this was made by a clock that was wrong.
const AHEAD: SignedDuration = SignedDuration::from_mins(10);
/// SQLite's header counts things that change when no record does.
const HEADER_BYTES: u64 = 100;

/// How automatic backups stand. It is not in the database, which it would change, and losing it
/// costs at most one needless backup.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    next: Option<Timestamp>,
    /// The newest backup, the database's files as it found them, and its contents.
    name: String,
    written: Vec<(u64, SystemTime)>,
    digest: Vec<u8>,
    pub(super) failure: Option<Error>,
    pub(super) cleaning_failure: Option<Error>,
}

impl Record {
    pub(super) fn read(home: &Home) -> Self {
        serde_json::from_slice(&fs::read(Self::path(home)).unwrap_or_default()).unwrap_or_default()
    }

    pub(super) fn note(home: &Home, failure: Option<Error>) {
        Self { failure, ..Self::read(home) }.write(home).ok();
    }

    fn write(&self, home: &Home) -> Result<()> {
        base::write_file(&Self::path(home), serde_json::to_vec(self).map_err(Error::internal)?)
    }

    fn path(home: &Home) -> PathBuf {
        home.path().join("locks/backup")
    }
}

impl Store {
    /// Whether it is time for [`Self::back_up_changes`], which is then the caller's to do. It costs
    /// the reading of one small file.
    pub fn claim_backup(&self) -> bool {
        let (mut record, now) = (Record::read(&self.home), self.now().timestamp());
        // A time further off than the interval was set by a clock that has since been put back.
        if record.next.is_some_and(|next| now < next && next <= now + INTERVAL) {
            return false;
        }
        let is_due = record.next.is_some();
        record.next = Some(now + if is_due { INTERVAL } else { FIRST_AFTER });
        record.write(&self.home).is_ok() && is_due
    }

    /// Why the last automatic backup could not be made.
    pub fn backup_failure(&self) -> Option<Error> {
        Record::read(&self.home).failure
    }

    /// Why something that was forgotten or deleted is still in a backup or in unused space.
    pub fn cleaning_failure(&self) -> Option<Error> {
        Record::read(&self.home).cleaning_failure.filter(|_| self.is_erasing())
    }

    /// An automatic backup, unless nothing has changed since the last. Only this drops old ones, so
    /// that none goes while the user tries one after another.
    pub fn back_up_changes(&self) -> Result<Option<Backup>> {
        let turn = Turn::take(&self.home)?;
        let made = self.make(&turn, BackupKind::Automatic)?;
        self.rotate()?;
        self.announce(made.is_some().then_some(Topic::Backups));
        Ok(made)
    }

    pub fn back_up(&self) -> Result<Backup> {
        let made = self.make(&Turn::take(&self.home)?, BackupKind::Manual)?;
        made.ok_or_else(|| Error::internal("no backup was made"))
    }

    pub(super) fn make(&self, turn: &Turn, kind: BackupKind) -> Result<Option<Backup>> {
        let made = self.copy_unless_unchanged(turn, kind);
        let is_news = !matches!(made, Ok(None)) || self.backup_failure().is_some();
        Record::note(&self.home, made.as_ref().err().cloned());
        self.announce(is_news.then_some(Topic::Backups));
        made
    }

    fn copy_unless_unchanged(&self, turn: &Turn, kind: BackupKind) -> Result<Option<Backup>> {
        let (home, mut record) = (&self.home, Record::read(&self.home));
        let live = home.path().join(FILE);
        let now = self.now().timestamp();
        let stands =
            |last: &Backup| last.restorable && last.name == record.name && last.made <= now + AHEAD;
        let may_skip = kind == BackupKind::Automatic && list(home).first().is_some_and(stands);
        let written = last_written(&live);
        if may_skip && written == record.written {
            return Ok(None);
        }
        let staged = turn.staging()?.join("lean.db");
        copy::check(&copy::lean_copy(&live, &staged)?)?;
        // A checkpoint writes the files too, and changes nothing.
        let digest = digest(&staged).map_err(|cause| Error::file(&staged, &cause))?;
        let is_new = !may_skip || digest != record.digest;
        let made = is_new.then(|| keep(home, &staged, kind, now)).transpose()?;
        record.name = made.as_ref().map_or(record.name, |made| made.name.clone());
        Record { written, digest, ..record }.write(home)?;
        Ok(made)
    }

    /// Any backup but an automatic one may be the only copy of something, so it stays until the user
    /// deletes it.
    fn rotate(&self) -> Result<()> {
        let zone = self.now().time_zone().clone();
        let (mut days, mut weeks) = (Vec::new(), Vec::new());
        let automatic =
            list(&self.home).into_iter().filter(|one| one.kind == BackupKind::Automatic);
        for (newer, backup) in automatic.enumerate() {
            let day = zone.to_datetime(backup.made).date();
            let week = (day.iso_week_date().year(), day.iso_week_date().week());
            // The one before the newest stays too, in case the newest has a mistake in it.
            let is_kept = is_first_of(day, &mut days, DAYS)
                | is_first_of(week, &mut weeks, WEEKS)
                | (newer < 2);
            if !is_kept {
                backup.remove(&self.home)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn note_cleaning(home: &Home, cleaning_failure: Option<Error>) {
    let record = Record::read(home);
    if record.cleaning_failure != cleaning_failure {
        Record { cleaning_failure, ..record }.write(home).ok();
    }
}

/// Makes a finished copy one of the backups.
pub(super) fn keep(home: &Home, file: &Path, kind: BackupKind, now: Timestamp) -> Result<Backup> {
    let backup = Backup::new(home, kind, now);
    let path = backup.path(home);
    order::append(home, backup.name);
    rename(file, &path)?;
    Backup::at(&path).ok_or_else(|| Error::file(&path, &io::ErrorKind::NotFound.into()))
}

/// Whether `period` is new, and among the first `most`.
fn is_first_of<T: PartialEq>(period: T, seen: &mut Vec<T>, most: usize) -> bool {
    let is_first = seen.len() < most && !seen.contains(&period);
    seen.extend(is_first.then_some(period));
    is_first
}

/// The size and time of each of a database's files.
pub(crate) fn last_written(database: &Path) -> Vec<(u64, SystemTime)> {
    let stamp = |path: &Path| {
        let about = path.metadata().ok().filter(|about| about.len() > 0)?;
        Some((about.len(), about.modified().ok()?))
    };
    [database, &companion(database, "-wal")].into_iter().filter_map(stamp).collect()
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
