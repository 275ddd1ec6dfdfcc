//! What was typed or attached, and not sent. With no chat, it is for the chat not yet begun.

use std::{collections::BTreeSet, fs, path::PathBuf};

use base::{Error, Result};
use rusqlite::params;

use super::workspace;
use crate::{ChatId, Store, files, sql::Queries};

/// Holds `CHAT/PLACE-NAME` for each file.
const FOLDER: &str = "drafts";

impl Store {
    pub fn draft(&self, chat: Option<ChatId>) -> Result<String> {
        let sql = "SELECT text FROM drafts WHERE chat = ?";
        let chat = chat.unwrap_or_default();
        Ok(self.read_in(chat, |db| db.optional(sql, [chat]))?.unwrap_or_default())
    }

    pub fn save_draft(&self, chat: Option<ChatId>, text: &str) -> Result<()> {
        let sql = "REPLACE INTO drafts
                   SELECT ?1, ?2 WHERE ?1 = 0 OR EXISTS (SELECT 1 FROM chats WHERE id = ?1)";
        let chat = chat.unwrap_or_default();
        self.write_in(chat, None, |db| db.run(sql, params![chat, text]).map(drop))
    }

    /// Each one's name and real path, in the order they were attached.
    pub fn draft_files(&self, chat: Option<ChatId>) -> Result<Vec<(String, PathBuf)>> {
        let folder = self.draft_folder(chat)?;
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&folder).map_err(|cause| Error::file(&folder, &cause))?;
        let whole = entries.flatten().filter(|entry| !files::is_draft(&entry.file_name()));
        let mut paths: Vec<_> = whole.map(|entry| entry.path()).collect();
        paths.sort();
        let named = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.split_once('-')?.1.to_owned();
            Some((name, path))
        };
        Ok(paths.into_iter().filter_map(named).collect())
    }

    /// Replaces them all. A private chat keeps none, and neither does one that is gone.
    pub fn save_draft_files(&self, chat: Option<ChatId>, all: &[(String, Vec<u8>)]) -> Result<()> {
        let folder = self.draft_folder(chat)?;
        if all.is_empty() || chat.is_some_and(|chat| chat.is_private() || self.chat(chat).is_err())
        {
            return workspace::remove(&folder);
        }
        self.home.folder(&format!("{FOLDER}/{}", chat.unwrap_or_default()))?;
        let remove = |path: &PathBuf| fs::remove_file(path).map_err(|it| Error::file(path, &it));
        let mut stale: BTreeSet<_> =
            self.draft_files(chat)?.into_iter().map(|(_, path)| path).collect();
        // The old ones go last, so that a failure or a crash on the way does not cost them.
        for (place, (name, bytes)) in all.iter().enumerate() {
            let (stem, extension) = workspace::safe_name(name);
            let path = folder.join(format!("{place:02}-{stem}{extension}"));
            if stale.remove(&path) {
                if files::read(&path, bytes.len() as u64).is_ok_and(|old| old == *bytes) {
                    continue;
                }
                remove(&path)?;
            }
            self.create_file(&path, bytes, false)?;
        }
        stale.iter().try_for_each(remove)
    }

    fn draft_folder(&self, chat: Option<ChatId>) -> Result<PathBuf> {
        files::real_path(&self.home.path().join(FOLDER).join(chat.unwrap_or_default().to_string()))
    }
}
