//! Files that forgetting cannot change, and deleting them when the user says so.

use std::path::{Path, PathBuf};

use base::{Error, Result, text};
use serde::Serialize;
use ts_rs::TS;

use super::{Forgetting, receipt::ForgetReceipt};
use crate::{
    backups,
    database::Topic,
    files::{self, real_path},
    memories::consent::Consent,
    registry::{FOLDERS, Treatment},
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Leftover {
    pub path: PathBuf,
    pub name: String,
    /// Whether it is in the data folder. Any other file is the user's to delete.
    pub can_delete: bool,
}

impl Forgetting<'_> {
    /// Brings a receipt up to date with how far [`Self::finish`] has got.
    pub fn update_receipt(self, receipt: &mut ForgetReceipt) {
        let named = receipt.unerasable.iter().map(|leftover| leftover.path.clone());
        receipt.unerasable = self.leftovers(named.collect());
        receipt.cleaning = self.is_unfinished();
    }

    pub fn delete_leftover(self, _: &Consent, path: &Path) -> Result<()> {
        let real = real_path(path)?;
        let is_it = |backup: &backups::Backup| {
            real_path(&backup.path(&self.store.home)) == Ok(real.clone())
        };
        if let Some(backup) = backups::list(&self.store.home).into_iter().find(is_it) {
            return self.store.backups().delete(&backup.name);
        }
        if !self.can_delete(&real) {
            let path = path.display();
            return Err(Error::new(
                "not_found",
                text!(
                    "{path} is not one of the files that Factotum keeps for you.",
                    "{path} 不是 Factotum 为你保存的文件。"
                ),
                text!(
                    "Enter the full path, exactly as it appears in the list of what was found. Files outside the data folder have to be deleted by hand.",
                    "请按查找结果中显示的内容填写完整路径。数据文件夹之外的文件请自行删除。"
                ),
            ));
        }
        files::remove(&real)?;
        self.store.announce(Some(Topic::All));
        Ok(())
    }

    /// With the backups that cannot be opened.
    pub(super) fn leftovers(self, mut paths: Vec<PathBuf>) -> Vec<Leftover> {
        paths.extend(self.backup_files(backups::DAMAGED));
        let marks = self.backup_files(backups::UNERASED);
        paths.extend(marks.iter().map(|mark| mark.with_extension("db")));
        let mut paths: Vec<_> = paths.iter().filter_map(|path| real_path(path).ok()).collect();
        paths.sort();
        paths.dedup();
        let describe = |path: PathBuf| Leftover {
            name: path.file_name().unwrap_or_default().display().to_string(),
            can_delete: self.can_delete(&path),
            path,
        };
        paths.into_iter().filter(|path| path.is_file()).map(describe).collect()
    }

    fn can_delete(self, real: &Path) -> bool {
        let Ok(home) = real_path(self.store.home.path()) else { return false };
        let mut folders = FOLDERS.iter().filter(|(_, how)| *how != Treatment::Apart);
        real.is_file() && folders.any(|(folder, _)| real.starts_with(home.join(folder)))
    }
}
