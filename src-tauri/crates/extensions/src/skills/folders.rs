//! The folders that skills are read from.

use std::path::{Path, PathBuf};

use base::{Error, Locking, Result, text};
use serde::Serialize;
use ts_rs::TS;

use super::{Choices, Skills};

/// Where other apps keep skills, under the user's home.
const OFFERED: [&str; 2] = [".agents", ".claude"];

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillFolder {
    pub path: String,
    /// The user's skills folder, which is always on.
    pub own: bool,
    /// A folder that is off is only offered: nothing in it has been read.
    pub on: bool,
    /// Why it could not be read to its end.
    pub problem: Option<Error>,
}

impl Skills {
    /// The folders that are on, in order of precedence, and then those on offer.
    pub fn folders(&self) -> Result<Vec<SkillFolder>> {
        let (Choices { folders, .. }, library) = (self.store.settings().get()?, self.library()?);
        let usual = self.user_home.iter().flat_map(|home| OFFERED.map(|app| home.join(app)));
        let usual = usual.map(|app| app.join("skills"));
        let offered = usual.filter(|path| path.is_dir() && !folders.contains(path));
        let folder = |path: &Path, own, on| SkillFolder {
            path: path.display().to_string(),
            own,
            on,
            problem: library.problems.get(path).cloned(),
        };
        let mut all = vec![folder(&self.own_folder(), true, true)];
        all.extend(folders.iter().map(|path| folder(path, false, true)));
        all.extend(offered.map(|path| folder(&path, false, false)));
        Ok(all)
    }

    /// The paths of the folders that were turned on. This does not read the folders.
    pub fn chosen_folders(&self) -> Result<Vec<PathBuf>> {
        Ok(self.store.settings().get::<Choices>()?.folders)
    }

    /// A folder that is turned on comes after those that already are.
    pub fn set_folder(&self, path: &str, on: bool) -> Result<()> {
        let folder = self.expanded(path);
        if on && !(folder.is_absolute() && folder.is_dir()) {
            return Err(Error::new(
                "no_folder",
                text!("There is no folder at {path}.", "{path} 不是一个文件夹。"),
                text!("Enter the full path of a folder.", "请提供文件夹的完整路径。"),
            ));
        }
        self.store.settings().update(|Choices { folders, .. }| {
            if !on {
                folders.retain(|known| *known != folder);
            } else if !folders.contains(&folder) && folder != self.own_folder() {
                folders.push(folder);
            }
        })?;
        if self.watcher.locked().is_some() {
            self.watch();
        } else {
            self.changed();
        }
        Ok(())
    }

    /// A path as a person types it, perhaps beginning with `~`.
    pub(super) fn expanded(&self, path: &str) -> PathBuf {
        let path = Path::new(path.trim());
        match (path.strip_prefix("~"), &self.user_home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.to_owned(),
        }
    }
}
