//! Where bundles are unpacked: a folder for each, named after its contents.

use std::{
    fs,
    path::{MAIN_SEPARATOR, PathBuf},
};

use base::{Error, Home, Result, shorten, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{archive::Archive, contents::Contents, manifest::Command, options::variable_name};
use crate::mcp::{
    config::{Endpoint, Saved},
    manager::Servers,
};

pub(super) const FOLDER: &str = "bundles";
/// Held while a folder exists that no saved server names yet.
pub(super) const LOCK: &str = "bundles";
/// Stands for the folder of all bundles in a command, so that the data folder can be moved.
pub(in crate::mcp) const BUNDLES_VARIABLE: &str = "FACTOTUM_BUNDLES";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct InstalledBundle {
    pub name: String,
    pub author: String,
    pub version: String,
    /// Other contents get another folder and so another command, which ends what was allowed before.
    pub folder: String,
    /// The variables and settings that its manifest has, by their variables' names.
    #[serde(default)]
    #[ts(skip)]
    pub(super) declared: Vec<String>,
}

pub(in crate::mcp) fn bundles_folder(home: &Home) -> PathBuf {
    home.path().join(FOLDER)
}

impl InstalledBundle {
    pub(super) fn of(Archive { manifest, digest, .. }: &Archive, command: &Command) -> Self {
        let options = manifest.options.iter().map(|(key, _)| variable_name(key, 0));
        Self {
            name: shorten(&manifest.name, 200),
            author: shorten(&manifest.author.name, 200),
            version: shorten(&manifest.version, 40),
            folder: digest[..16].to_owned(),
            declared: options.chain(command.env.keys().cloned()).collect(),
        }
    }

    /// If not, it was the user who added the variable.
    pub(super) fn declares(&self, variable: &str) -> bool {
        let in_list = variable.rsplit_once("__").filter(|(_, place)| place.parse::<u32>().is_ok());
        let first = in_list.map_or(variable, |(first, _)| first);
        self.declared.iter().any(|name| name == variable || name == first)
    }

    /// Those of all its versions that are on this computer. It blocks.
    pub(super) fn folders(&self, home: &Home) -> Vec<PathBuf> {
        let is_ours = |folder: &PathBuf| {
            let Contents { name, author, .. } = Contents::of(folder);
            folder.file_name() == Some(self.folder.as_ref())
                || (name == self.name && author == self.author)
        };
        let entries = fs::read_dir(bundles_folder(home)).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(is_ours).collect()
    }

    /// Its folder, as a command names it.
    pub(super) fn reference(&self) -> String {
        format!("${{{BUNDLES_VARIABLE}}}{MAIN_SEPARATOR}{}", self.folder)
    }

    pub(in crate::mcp) fn is_used_by(&self, endpoint: &Endpoint) -> bool {
        let Endpoint::Program { command, args, cwd } = endpoint else { return false };
        args.iter().chain(cwd).chain([command]).any(|word| word.contains(&self.folder))
    }

    /// Backups and exports have the server, but not its files.
    pub(in crate::mcp) fn check_present(&self, home: &Home) -> Result<()> {
        if bundles_folder(home).join(&self.folder).is_dir() {
            return Ok(());
        }
        let Self { name, version, .. } = self;
        Err(Error::new(
            "bundle_missing",
            text!(
                "The files of the bundle {name} {version} are not on this computer.",
                "这台电脑上没有扩展包 {name} {version} 的文件。"
            ),
            text!(
                "Import its .mcpb file again. Any version will do, and your settings for it are kept.",
                "请重新导入它的 .mcpb 文件（其他版本也可以），原有设置会保留。"
            ),
        ))
    }
}

impl Servers {
    /// Deletes the folders of this bundle that no server uses. Other bundles' are left, since a
    /// server that a restore took away may come back. It is tidying up, and no reason to fail.
    pub(in crate::mcp) async fn remove_unused_folders(&self, bundle: InstalledBundle) {
        let store = self.shared.store.clone();
        let removed = base::blocking(move || {
            let _lock = store.home().lock(LOCK)?;
            let Saved(servers) = store.settings().get()?;
            let used: Vec<_> = servers.into_iter().filter_map(|it| it.launch.bundle).collect();
            for folder in bundle.folders(store.home()) {
                if used.iter().all(|used| !folder.ends_with(&used.folder)) {
                    fs::remove_dir_all(&folder).map_err(|cause| Error::file(&folder, &cause))?;
                }
            }
            Ok(())
        });
        if let Err(error) = removed.await {
            tracing::warn!(code = &*error.code, "an unused bundle stays on the disk");
        }
    }
}
