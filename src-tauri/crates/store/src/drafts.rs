//! What was typed or attached, and not sent. With no chat, it is for the chat not yet begun.

use std::{collections::BTreeSet, fs, path::PathBuf};

use base::{Error, Result};
use rusqlite::params;

use crate::{database::noun, files, ids::ChatId, sql::Queries};

/// Holds `CHAT/PLACE-NAME` for each file.
const FOLDER: &str = "drafts";

noun! { drafts -> Drafts }

impl Drafts<'_> {
    pub fn text(self, chat: Option<ChatId>) -> Result<String> {
        let sql = "SELECT text FROM drafts WHERE chat = ?";
        let chat = chat.unwrap_or_default();
        Ok(self.store.read_in(chat, |db| db.optional(sql, [chat]))?.unwrap_or_default())
    }

    pub fn save_text(self, chat: Option<ChatId>, text: &str) -> Result<()> {
        let sql = "REPLACE INTO drafts
                   SELECT ?1, ?2 WHERE ?1 = 0 OR EXISTS (SELECT 1 FROM chats WHERE id = ?1)";
        let chat = chat.unwrap_or_default();
        self.store.execute_in(chat, None, sql, params![chat, text])
    }

    /// Each one's name and real path, in the order they were attached.
    pub fn files(self, chat: Option<ChatId>) -> Result<Vec<(String, PathBuf)>> {
        let folder = self.folder(chat)?;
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
    pub fn save_files(self, chat: Option<ChatId>, all: &[(String, Vec<u8>)]) -> Result<()> {
        let folder = self.folder(chat)?;
        if all.is_empty()
            || chat.is_some_and(|chat| chat.is_private() || self.store.chats().get(chat).is_err())
        {
            return files::remove_folder(&folder);
        }
        self.store.home.folder(&format!("{FOLDER}/{}", chat.unwrap_or_default()))?;
        let mut stale: BTreeSet<_> = self.files(chat)?.into_iter().map(|(_, path)| path).collect();
        // The old ones go last, so that a failure or a crash on the way does not cost them.
        for (place, (name, bytes)) in all.iter().enumerate() {
            let (stem, extension) = files::safe_name(name);
            let path = folder.join(format!("{place:02}-{stem}{extension}"));
            if stale.remove(&path) {
                if files::read(&path, bytes.len() as u64).is_ok_and(|old| old == *bytes) {
                    continue;
                }
                files::remove(&path)?;
            }
            self.store.journal().create_file(&path, bytes, false)?;
        }
        stale.iter().try_for_each(|path| files::remove(path))
    }

    fn folder(self, chat: Option<ChatId>) -> Result<PathBuf> {
        files::real_path(
            &self.store.home.path().join(FOLDER).join(chat.unwrap_or_default().to_string()),
        )
    }
}
