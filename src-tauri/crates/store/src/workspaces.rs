//! Each chat's own folder, `workspace/CHAT`.

use std::path::PathBuf;

use base::Result;
use serde::Serialize;
use ts_rs::TS;
use walkdir::WalkDir;

use crate::{
    database::noun,
    files,
    ids::ChatId,
    registry::WORKSPACES,
    turns::{
        attachments::data_url,
        model::{Attachment, FileLink},
    },
};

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

noun! { workspaces -> Workspaces }

impl Workspaces<'_> {
    /// The real path of the folder that holds every workspace.
    pub fn root(self) -> Result<PathBuf> {
        files::real_path(&self.store.home.path().join(WORKSPACES))
    }

    /// It may not exist yet. A private chat has none.
    pub fn of_chat(self, chat: ChatId) -> Result<Option<PathBuf>> {
        (!chat.is_private()).then(|| Ok(self.root()?.join(chat.to_string()))).transpose()
    }

    /// The files that deleting a chat deletes: its workspace's, then those waiting to be sent.
    pub fn chat_files(self, chat: ChatId) -> Result<ChatFiles> {
        let mut found = ChatFiles::default();
        let walk = |folder| WalkDir::new(folder).follow_root_links(false).sort_by_file_name();
        let entries = self.of_chat(chat)?.into_iter().flat_map(walk).flatten();
        let whole = entries.filter(|entry| !files::is_draft(entry.file_name()));
        for entry in whole.filter(|entry| entry.file_type().is_file()) {
            found.count += 1;
            if found.files.len() < LISTED {
                let bytes = entry.metadata().map_or(0, |about| about.len());
                found.files.push(FileLink { path: entry.path().display().to_string(), bytes });
            }
        }
        found.unsent =
            self.store.drafts().files(Some(chat))?.into_iter().map(|(name, _)| name).collect();
        Ok(found)
    }

    /// Saves a file under a name like `name` that is safe and not taken, and returns that name too.
    fn save_in(self, chat: ChatId, name: &str, bytes: &[u8]) -> Result<(String, FileLink)> {
        let folder = files::real_path(&self.store.home.folder(&format!("{WORKSPACES}/{chat}"))?)?;
        let (stem, extension) = files::safe_name(name);
        let (mut name, mut number) = (format!("{stem}{extension}"), 1);
        while folder.join(&name).symlink_metadata().is_ok() {
            number += 1;
            name = format!("{stem} ({number}){extension}");
        }
        let path = folder.join(&name);
        self.store.journal().create_file(&path, bytes, false)?;
        Ok((name, FileLink { path: path.display().to_string(), bytes: bytes.len() as u64 }))
    }

    /// Keeps a file for a message: in the chat's workspace or, in a private chat, in memory.
    /// `text` is what it says, unless it is an image.
    pub fn upload(
        self,
        chat: ChatId,
        name: &str,
        bytes: &[u8],
        text: Option<String>,
    ) -> Result<Attachment> {
        let saved = (!chat.is_private()).then(|| self.save_in(chat, name, bytes)).transpose()?;
        let (label, file) = saved.unzip();
        Ok(Attachment {
            label: label.unwrap_or_else(|| name.to_owned()),
            uploaded: true,
            image: text.is_none(),
            held: if text.is_none() && file.is_none() { data_url(bytes) } else { None },
            text: text.unwrap_or_default(),
            file,
        })
    }
}
