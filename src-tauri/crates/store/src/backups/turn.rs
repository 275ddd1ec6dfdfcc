//! Backing up, restoring, exporting and forgetting take turns, in every process. So no copy that
//! was begun before something was forgotten can land after it.

use std::{fs::File, path::PathBuf};

use base::{Home, Result};

use super::{FOLDER, swap};
use crate::chats::workspace;

/// In the backups' folder. What is here belongs to whoever has the turn, and goes when it ends.
pub(crate) const STAGING: &str = "staging";

pub(crate) struct Turn {
    pub(crate) file: File,
    pub(super) home: Home,
}

impl Turn {
    /// Waits for the turn, and clears up after a process that died in its own.
    pub(crate) fn take(home: &Home) -> Result<Self> {
        let turn = Self { file: home.lock("erasing")?, home: home.clone() };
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
