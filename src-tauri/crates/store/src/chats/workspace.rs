//! Each chat's own folder, `workspace/CHAT`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use base::{Error, Result};
use serde::Serialize;
use ts_rs::TS;
use walkdir::WalkDir;

use crate::{ChatId, FileLink, Store, files};

pub(crate) const FOLDER: &str = "workspace";
/// In bytes. File systems allow 255, and a number may have to be added.
const LONGEST_STEM: usize = 180;
const LONGEST_EXTENSION: usize = 16;
const LISTED: usize = 50;

/// What a chat has besides its messages.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ChatFiles {
    /// How many files its workspace holds.
    pub count: u32,
    /// The first fifty.
    pub files: Vec<FileLink>,
    /// The names of the files that are attached to its draft.
    pub unsent: Vec<String>,
}

impl Store {
    /// The real path of the folder that holds every workspace.
    pub fn workspaces(&self) -> Result<PathBuf> {
        files::real_path(&self.home.path().join(FOLDER))
    }

    /// It may not exist yet. A private chat has none.
    pub fn workspace(&self, chat: ChatId) -> Result<Option<PathBuf>> {
        (!chat.is_private()).then(|| Ok(self.workspaces()?.join(chat.to_string()))).transpose()
    }

    /// The files that deleting a chat deletes: its workspace's, then those waiting to be sent.
    pub fn chat_files(&self, chat: ChatId) -> Result<ChatFiles> {
        let mut found = ChatFiles::default();
        let walk = |folder| WalkDir::new(folder).follow_root_links(false).sort_by_file_name();
        let entries = self.workspace(chat)?.into_iter().flat_map(walk).flatten();
        let whole = entries.filter(|entry| !files::is_draft(entry.file_name()));
        for entry in whole.filter(|entry| entry.file_type().is_file()) {
            found.count += 1;
            if found.files.len() < LISTED {
                let bytes = entry.metadata().map_or(0, |about| about.len());
                found.files.push(FileLink { path: entry.path().display().to_string(), bytes });
            }
        }
        found.unsent = self.draft_files(Some(chat))?.into_iter().map(|(name, _)| name).collect();
        Ok(found)
    }

    /// Saves a file under a name like `name` that is safe and not taken, and returns that name too.
    pub(super) fn save_in(
        &self,
        chat: ChatId,
        name: &str,
        bytes: &[u8],
    ) -> Result<(String, FileLink)> {
        let folder = files::real_path(&self.home.folder(&format!("{FOLDER}/{chat}"))?)?;
        let (stem, extension) = safe_name(name);
        let (mut name, mut number) = (format!("{stem}{extension}"), 1);
        while folder.join(&name).symlink_metadata().is_ok() {
            number += 1;
            name = format!("{stem} ({number}){extension}");
        }
        let path = folder.join(&name);
        self.create_file(&path, bytes, false)?;
        Ok((name, FileLink { path: path.display().to_string(), bytes: bytes.len() as u64 }))
    }
}

pub(crate) fn remove(workspace: &Path) -> Result<()> {
    if !workspace.exists() {
        return Ok(());
    }
    // An unpacked archive may have left folders that are read-only.
    #[cfg(unix)]
    for entry in WalkDir::new(workspace).follow_root_links(false).into_iter().flatten() {
        if entry.file_type().is_dir() {
            fs::set_permissions(entry.path(), std::os::unix::fs::PermissionsExt::from_mode(0o700))
                .ok();
        }
    }
    fs::remove_dir_all(workspace).map_err(|cause| Error::file(workspace, &cause))
}

/// A stem, and an extension with its dot, that name a visible file on any system.
pub(super) fn safe_name(name: &str) -> (String, String) {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '<' | '>' | ':' | '"' | '|' | '?' | '*')
            // These turn text around, which can disguise an extension.
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).replace(is_unsafe, "_");
    let name = name.trim_matches(['.', ' ']);
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= LONGEST_EXTENSION);
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
    let word = stem.trim_end_matches(|last: char| last.is_ascii_digit()).to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&word.as_str());
    let prefix = if is_device || stem.is_empty() { "_" } else { "" };
    (format!("{prefix}{stem}"), extension.to_owned())
}
