//! Backing up, restoring, exporting and cleaning the backups take turns, in every process. So no copy
//! that was begun before something was forgotten can land after the cleaning.

use std::path::PathBuf;

use base::{Home, Result};

use super::{FOLDER, swap};
use crate::{files, lock::Lock};

/// In the backups' folder. It is the lock holder's to work in, and is emptied afterwards.
const STAGING: &str = "staging";
const LOCK: &str = "erasing";

pub(crate) struct BackupLock {
    _lock: Lock,
    pub(crate) home: Home,
}

impl BackupLock {
    /// Waits for the lock, and clears up after a process that died while holding it.
    pub(crate) fn take(home: &Home) -> Result<Self> {
        Self::begin(home, Lock::take(home, LOCK)?)
    }

    /// Gives nothing if it would have to wait.
    pub(crate) fn try_take(home: &Home) -> Option<Self> {
        Self::begin(home, Lock::try_take(home, LOCK).ok()??).ok()
    }

    pub(crate) fn is_taken(home: &Home) -> bool {
        matches!(Lock::try_take(home, LOCK), Ok(None))
    }

    fn begin(home: &Home, lock: Lock) -> Result<Self> {
        let lock = Self { _lock: lock, home: home.clone() };
        swap::finish(&lock)?;
        lock.clear()?;
        Ok(lock)
    }

    pub(crate) fn staging(&self) -> Result<PathBuf> {
        self.home.folder(&format!("{FOLDER}/{STAGING}"))
    }

    pub(crate) fn clear(&self) -> Result<()> {
        files::remove_folder(&self.home.path().join(FOLDER).join(STAGING))
    }
}

impl Drop for BackupLock {
    fn drop(&mut self) {
        self.clear().ok();
    }
}
