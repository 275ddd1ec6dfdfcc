//! What was typed or attached, and not sent. With no chat, it is for the chat not yet begun.

use std::{fs, path::PathBuf};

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
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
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
        workspace::remove(&folder)?;
        if all.is_empty() || chat.is_some_and(|chat| chat.is_private() || self.chat(chat).is_err())
        {
            return Ok(());
        }
        self.home.folder(&format!("{FOLDER}/{}", chat.unwrap_or_default()))?;
        all.iter().enumerate().try_for_each(|(place, (name, bytes))| {
            let (stem, extension) = workspace::safe_name(name);
            files::create(&folder.join(format!("{place:02}-{stem}{extension}")), bytes, false)
        })
    }

    fn draft_folder(&self, chat: Option<ChatId>) -> Result<PathBuf> {
        files::real_path(&self.home.path().join(FOLDER).join(chat.unwrap_or_default().to_string()))
    }
}
