//! The way back when the database cannot be opened at all.

use std::fs;

use base::{Code, Error, Home, Result, text};
use jiff::Timestamp;
use rusqlite::Connection;

use super::{Restored, bare_keys, stage};
use crate::{
    backups::{
        Backup, BackupKind, copy, list,
        making::{Status, keep},
        rename,
        staging::BackupLock,
        swap,
    },
    connection::{self, FILE, companion, open_existing},
    files,
    forget::owed,
    lock::Lock,
    migrate, registry,
    sql::{Db, Fault},
};

/// Each open store shares it, so that the database is never moved while one uses it.
const LOCK: &str = "open";

/// Lets a store open, unless it would be an empty one where there has been data.
pub(crate) fn admit(home: &Home) -> Result<Lock> {
    let admission = Lock(home.lock_file(LOCK)?);
    admission.0.lock_shared().map_err(|cause| Error::file(home.path(), &cause))?;
    let path = home.path().join(FILE);
    let files = [path.clone(), companion(&path, "-wal"), companion(&path, "-shm")];
    let is_empty = |path| !fs::metadata(path).is_ok_and(|file| file.len() > 0);
    // The log is looked at first, since another process may be making both at this moment.
    let has_log = !is_empty(&files[1]);
    if is_empty(&path) && (has_log || !list(home).is_empty()) {
        let path = path.display();
        return Err(Error::new(
            Code::DatabaseMissing,
            text!("The database, {path}, is missing or empty.", "数据库 {path} 已丢失或为空。"),
            text!(
                "Run `factotum backup restore` to restore the latest usable backup, or `factotum backup start-afresh` to start with an empty database.",
                "请运行 `factotum backup restore` 恢复最近的可用备份，或运行 `factotum backup start-afresh` 新建一个空数据库。"
            ),
        ));
    }
    if swap::is_pending(home) {
        BackupLock::take(home)?;
    }
    files.iter().for_each(|file| base::keep_private(file));
    Ok(admission)
}

/// Whether the folder is still the one that `admission` was given to, and has its database.
pub(crate) fn is_in_place(home: &Home, admission: &Lock) -> bool {
    let identity = |file: Option<fs::File>| same_file::Handle::from_file(file?).ok();
    home.path().join(FILE).exists()
        && identity(admission.0.try_clone().ok()) == identity(home.lock_file(LOCK).ok())
}

/// A data folder whose database is damaged or gone.
pub struct Recovery {
    home: Home,
    now: Timestamp,
}

impl Recovery {
    /// There is one only if opening failed for a reason that it can mend.
    pub fn after(failure: &Error, home: Home, now: Timestamp) -> Option<Self> {
        matches!(failure.code, Code::DatabaseDamaged | Code::DatabaseMissing)
            .then_some(Self { home, now })
    }

    /// The backup that [`Self::restore`] would choose.
    pub fn offer(&self) -> Result<Option<Backup>> {
        match stage(&BackupLock::take(&self.home)?, None) {
            Err(error) if error.code == Code::NoBackup => Ok(None),
            staged => Ok(Some(staged?.0.restored)),
        }
    }

    /// Keeps the database aside, and puts a backup, or the latest good one, in its place.
    pub fn restore(&self, name: Option<&str>) -> Result<Restored> {
        let (_alone, lock) = (self.alone()?, BackupLock::take(&self.home)?);
        let (chosen, staged) = stage(&lock, name)?;
        Ok(Restored { kept: self.install(&lock, staged)?, ..chosen })
    }

    /// Keeps the database aside, and puts an empty one in its place.
    pub fn start_afresh(&self) -> Result<Option<Backup>> {
        let (_alone, lock) = (self.alone()?, BackupLock::take(&self.home)?);
        let mut empty = connection::create(&lock.staging()?.join(FILE))?;
        migrate::upgrade(&mut empty)?;
        self.install(&lock, empty)
    }

    fn install(&self, lock: &BackupLock, staged: Connection) -> Result<Option<Backup>> {
        let (home, path) = (&self.home, self.home.path().join(FILE));
        self.skip_used_ids(&staged)?;
        bare_keys::withhold(&staged)?;
        let aside = Backup::new(home, BackupKind::Damaged, self.now);
        let files = swap::files_of(home, &staged)?;
        owed::pay_in(home, &staged, files.as_deref())?;
        let has_files = swap::prepare(lock, &staged, files, &aside)?;
        staged.pragma_update(None, "journal_mode", "WAL").map_err(Fault::from)?;
        drop(staged);

        // If the database has gone, an empty one is kept, so that its log and files are listed.
        let log = companion(&path, "-wal");
        if !path.exists() && (log.exists() || has_files) {
            base::write_file(&path, [])?;
        }
        let kept = path.exists().then(|| keep(home, &path, aside.kind, self.now)).transpose()?;
        if log.exists() {
            rename(&log, &companion(&aside.path(home), "-wal"))?;
        }
        for ending in ["-shm", "-journal"] {
            fs::remove_file(companion(&path, ending)).ok();
        }
        rename(&lock.staging()?.join(FILE), &path)?;
        swap::finish(lock)?;
        Status::set_failure(home, None);
        Ok(kept)
    }

    /// The lost database cannot say which ids it gave out, but the backups and chats' folders can.
    fn skip_used_ids(&self, staged: &Connection) -> Db<()> {
        for backup in list(&self.home).iter().filter(|backup| backup.restorable) {
            if let Ok(backup) = open_existing(&backup.path(&self.home)) {
                copy::carry_ids(&backup, staged)?;
            }
        }
        let home = self.home.path();
        let folders = registry::BY_CHAT.iter().flat_map(|name| files::entries(&home.join(name)));
        let chats = folders.filter_map(|folder| folder.file_name()?.to_str()?.parse().ok());
        chats.max().map_or(Ok(()), |last| copy::skip_ids(staged, "chats", last))
    }

    fn alone(&self) -> Result<Lock> {
        Lock::try_take(&self.home, LOCK)?.ok_or_else(|| {
            Error::new(
                Code::DatabaseBusy,
                text!(
                    "Another copy of Factotum still has the database open.",
                    "另一个 Factotum 进程仍在使用该数据库。"
                ),
                text!(
                    "Quit the app and any other factotum commands, then try again.",
                    "请退出应用并结束其他 factotum 命令，然后重试。"
                ),
            )
        })
    }
}
