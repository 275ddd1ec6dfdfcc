//! Backing up, restoring, exporting and cleaning the backups take turns, in every process. So no copy
//! that was begun before something was forgotten can land after the cleaning.

use std::{fs::File, path::PathBuf};

use base::{Home, Result};

use super::{FOLDER, swap};
use crate::chats::workspace;

/// In the backups' folder. What is here belongs to whoever has the turn, and goes when it ends.
const STAGING: &str = "staging";
const LOCK: &str = "erasing";

pub(crate) struct Turn {
    file: File,
    pub(super) home: Home,
}

impl Turn {
    /// Waits for the turn, and clears up after a process that died in its own.
    pub(crate) fn take(home: &Home) -> Result<Self> {
        Self::begin(home, home.lock(LOCK)?)
    }

    /// Gives nothing if it would have to wait.
    pub(crate) fn try_take(home: &Home) -> Option<Self> {
        let file = home.lock_file(LOCK).ok().filter(|file| file.try_lock().is_ok())?;
        Self::begin(home, file).ok()
    }

    pub(crate) fn is_taken(home: &Home) -> bool {
        home.lock_file(LOCK).is_ok_and(|file| file.try_lock().is_err() || file.unlock().is_err())
    }

    fn begin(home: &Home, file: File) -> Result<Self> {
        let turn = Self { file, home: home.clone() };
        swap::finish(&turn)?;
        turn.clear()?;
        Ok(turn)
    }

    pub(super) fn staging(&self) -> Result<PathBuf> {
        self.home.folder(&format!("{FOLDER}/{STAGING}"))
    }

    pub(super) fn clear(&self) -> Result<()> {
        workspace::remove(&self.home.path().join(FOLDER).join(STAGING))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.clear().ok();
        // Closing would not be enough while a child that was just forked still shares the file.
        self.file.unlock().ok();
    }
}
