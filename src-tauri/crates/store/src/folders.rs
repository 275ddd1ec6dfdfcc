//! The folders that the user has let the assistant use.

use std::path::{Path, PathBuf};

use base::{Error, Result, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    database::{Topic, noun},
    files::real_path,
    settings::Setting,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Grant {
    /// Absolute, with no link in it.
    pub path: PathBuf,
    pub writable: bool,
    /// Whether its documents can be searched as notes.
    pub indexed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grants(pub Vec<Grant>);

impl Setting for Grants {
    const KEY: &'static str = "grants";
}

noun! { folders -> Folders }

impl Folders<'_> {
    /// Grants a folder, or changes its grant. Returns it under the folder's real path.
    pub fn grant(self, grant: Grant) -> Result<Grant> {
        let grant = Grant { path: real_path(&grant.path)?, ..grant };
        let path = grant.path.display();
        if !grant.path.is_dir() || grant.path.to_str().is_none() {
            return Err(Error::new(
                "not_a_folder",
                text!("{path} is not a folder that Factotum can use.", "{path} 不是可用的文件夹。"),
                text!("Choose a folder that exists.", "请选择一个已存在的文件夹。"),
            ));
        }
        if grant.path.starts_with(real_path(self.store.home.path())?) {
            return Err(Error::new(
                "protected",
                text!(
                    "{path} is part of Factotum's own data.",
                    "{path} 属于 Factotum 自己的数据。"
                ),
                text!(
                    "Choose a folder outside Factotum's data folder.",
                    "请选择 Factotum 数据文件夹以外的文件夹。"
                ),
            ));
        }
        self.change(|grants| {
            grants.retain(|other| other.path != grant.path);
            grants.push(grant.clone());
            grants.sort_by(|a, b| a.path.cmp(&b.path));
        })?;
        Ok(grant)
    }

    /// The folder need not exist any more.
    pub fn revoke(self, path: &Path) -> Result<()> {
        let real = real_path(path).ok();
        let revoked = self.change(|grants| {
            let find = |path: &Path| grants.iter().position(|grant| grant.path == path);
            find(path).or_else(|| find(real.as_ref()?)).map(|place| grants.remove(place))
        })?;
        revoked.map(drop).ok_or_else(|| {
            let path = path.display();
            Error::new(
                "not_found",
                text!(
                    "{path} is not one of the folders that the assistant has access to.",
                    "{path} 不在助手可以访问的文件夹之列。"
                ),
                text!("Check the list of folders.", "请查看文件夹列表。"),
            )
        })
    }

    fn change<T>(self, change: impl FnOnce(&mut Vec<Grant>) -> T) -> Result<T> {
        let value = self.store.settings().update(|Grants(grants)| change(grants))?;
        self.store.announce(Some(Topic::Folders));
        Ok(value)
    }
}
