//! Which folders a turn may read and write. It is decided on real paths, which are then opened
//! without following any link.

use std::path::{Path, PathBuf};

use agent::{Scene, routing};
use base::{Error, Result, shorten, text};
use documents::Document;
use sandbox::Worker;
use store::{
    Grant, Grants, Store,
    files::{self, real_path},
};
use url::Url;

pub struct Reach {
    /// The chat's own folder, which may not exist yet. A private chat has none.
    pub(crate) workspace: Option<PathBuf>,
    pub(crate) grants: Vec<Grant>,
    /// The loaded skill's folder, which is only read.
    pub(crate) skill: Option<PathBuf>,
    /// Factotum's data. Only the two folders above are reachable in it, whatever is granted.
    pub(crate) home: PathBuf,
    /// Data that is kept elsewhere behind a link, such as a `hooks.json` among the user's dotfiles.
    pub(crate) linked: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Workspace,
    Writable,
    ReadOnly,
    /// Factotum's own data.
    Protected,
    Outside,
}

impl Access {
    pub(crate) fn reads(self) -> bool {
        !matches!(self, Self::Protected | Self::Outside)
    }
}

impl Reach {
    pub(crate) fn of(scene: &Scene) -> Result<Self> {
        let skill = routing::loaded_skill(&scene.store, &scene.skills, scene.chat)?;
        Ok(Self {
            workspace: scene.store.workspaces().of_chat(scene.root.0)?,
            skill: skill.and_then(|skill| real_path(skill.folder()?).ok()),
            ..Self::of_every_chat(&scene.store)?
        })
    }

    /// All that a link or a file in a chat may lead to.
    pub fn of_every_chat(store: &Store) -> Result<Self> {
        let (home, Grants(grants)) = (real_path(store.home().path())?, store.settings().get()?);
        let entries = home.read_dir().map_err(|cause| Error::file(&home, &cause))?.flatten();
        let targets = entries.filter_map(|entry| entry.path().read_link().ok());
        let linked = targets.filter_map(|target| real_path(&home.join(target)).ok()).collect();
        Ok(Self { workspace: Some(store.workspaces().root()?), grants, skill: None, home, linked })
    }

    /// The real path of something that may be read.
    pub fn find(&self, path: &str) -> Result<PathBuf> {
        match self.resolve(path)? {
            (real, Access::Workspace) if self.workspace.as_ref() == Some(&real) => Ok(real),
            (real, access) if access.reads() && real.exists() => Ok(real),
            (_, access) if access.reads() => Err(self.missing(path)),
            _ => Err(self.out_of_reach(path)),
        }
    }

    /// A file's real path, and what it says. This blocks.
    pub(crate) fn document(&self, reader: &Worker, path: &str) -> Result<(PathBuf, Document)> {
        let real = self.find(path)?;
        let bytes = files::read(&real, documents::MAX_BYTES)?;
        let document = documents::capped::examine(reader, &name_of(&real), &bytes)?;
        Ok((real, document))
    }

    /// Where a path leads, and what may be done there. It fails for Factotum's own data.
    pub(crate) fn resolve(&self, path: &str) -> Result<(PathBuf, Access)> {
        let given = expand(path);
        let whole = match self.base_of(&given) {
            _ if given.is_absolute() => given,
            Some(base) => base.join(given),
            None => return Err(self.out_of_reach(path)),
        };
        let real = real_path(&whole).map_err(|_| self.out_of_reach(path))?;
        match self.access(&real) {
            Access::Protected => Err(protected(path)),
            access => Ok((real, access)),
        }
    }

    /// A relative path is in the workspace, unless it begins with the name of just one granted
    /// folder and the workspace has no such thing.
    fn base_of(&self, relative: &Path) -> Option<&Path> {
        let (workspace, first) = (self.workspace.as_deref(), relative.iter().next());
        let is_own =
            workspace.zip(first).is_some_and(|(folder, first)| folder.join(first).exists());
        let mut named = self.grants.iter().filter(|grant| grant.path.file_name() == first);
        match (named.next(), named.next()) {
            (Some(only), None) if !is_own => only.path.parent().or(workspace),
            _ => workspace,
        }
    }

    pub(crate) fn access(&self, real: &Path) -> Access {
        let within = |folder: &PathBuf| real.starts_with(folder);
        if self.workspace.iter().any(within) {
            return Access::Workspace;
        }
        let in_skill = self.skill.iter().any(within);
        if within(&self.home) || self.linked.iter().any(within) {
            return if in_skill { Access::ReadOnly } else { Access::Protected };
        }
        let grants = self.grants.iter().filter(|grant| within(&grant.path));
        match grants.max_by_key(|grant| grant.path.as_os_str().len()) {
            Some(Grant { writable: true, .. }) => Access::Writable,
            Some(_) => Access::ReadOnly,
            None if in_skill => Access::ReadOnly,
            None => Access::Outside,
        }
    }

    fn missing(&self, path: &str) -> Error {
        let Error { suggestion, .. } = self.out_of_reach(path);
        let path = shorten(path, 200);
        Error::new(
            "not_found",
            text!("There is no file or folder at {path}.", "{path} 不存在。"),
            suggestion,
        )
    }

    pub(crate) fn out_of_reach(&self, path: &str) -> Error {
        let path = shorten(path, 200);
        let granted: Vec<_> =
            self.grants.iter().map(|grant| grant.path.display().to_string()).collect();
        let granted = granted.join(", ");
        Error::new(
            "out_of_reach",
            text!(
                "{path} is not in the workspace or in a folder that the assistant has access to.",
                "{path} 不在工作区中，也不在助手可以访问的文件夹中。"
            ),
            if granted.is_empty() {
                text!(
                    "Attach the file, or give the assistant access to its folder in Settings.",
                    "请将文件作为附件发送，或在设置中允许助手访问它所在的文件夹。"
                )
            } else {
                text!(
                    "Access to other folders can be given in Settings. The assistant has access to: {granted}",
                    "可在设置中允许助手访问其他文件夹。目前可以访问：{granted}"
                )
            },
        )
    }
}

pub(crate) fn name_of(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

/// Models also write paths as `~/…`, and as the `file:` links that they were given.
fn expand(path: &str) -> PathBuf {
    let in_home = || Some(std::env::home_dir()?.join(Path::new(path).strip_prefix("~").ok()?));
    let linked = || Url::parse(path).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok();
    in_home().or_else(linked).unwrap_or_else(|| path.into())
}

fn protected(path: &str) -> Error {
    let path = shorten(path, 200);
    Error::new(
        "protected",
        text!(
            "{path} is part of Factotum's own data, which the assistant cannot access.",
            "{path} 属于 Factotum 自己的数据，助手无法访问。"
        ),
        text!(
            "Only the user can change settings, hooks and skills, in the app.",
            "设置、自动命令和技能只能由用户在应用中修改。"
        ),
    )
}
