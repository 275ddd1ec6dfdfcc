//! Files that may have the words and cannot be changed: documents, images, and the user's own
//! folders. They are named.

use std::{
    io::{Cursor, Read},
    path::Path,
    sync::LazyLock,
};

use llm::ToolCall;
use regex::Regex;
use serde_json::Value;
use zip::ZipArchive;

use super::Survey;
use crate::{
    ids::ChatId,
    moved,
    sql::{Db, Queries},
    turns::{attachments::image_type, model::Attachment},
};

/// How much of a zipped document is read.
const MAX_UNPACKED: usize = 8 << 20;
const MAX_PARTS: usize = 200;

impl Survey<'_> {
    /// An image cannot be searched, so it is named if the memory came from its message.
    pub(super) fn name_attachments(&mut self, attachments: &str, is_source: bool) -> Db<()> {
        for Attachment { text, file, image, .. } in serde_json::from_str::<Vec<_>>(attachments)? {
            let has_it = if is_source {
                image || self.scrub_source(&text).is_some()
            } else {
                self.words.are_in(&text)
            };
            if let Some(file) = file.filter(|_| has_it) {
                self.tally.cannot_erase(Path::new(&file.path));
            }
        }
        Ok(())
    }

    /// For a call whose result had the words.
    pub(super) fn name_file_read(&mut self, chat: ChatId, call: &ToolCall) -> Db<()> {
        let arguments: Value = serde_json::from_str(&call.arguments).unwrap_or_default();
        if let Some(path) = arguments["path"].as_str() {
            self.tally.cannot_erase(&moved::workspaces(self.db)?.join(chat.to_string()).join(path));
        }
        Ok(())
    }

    pub(super) fn name_note(&mut self, key: &str) -> Db<()> {
        if let Some(path) =
            self.db.optional::<String>("SELECT path FROM notes WHERE id = ?", [key])?
        {
            self.tally.cannot_erase(Path::new(&path));
        }
        Ok(())
    }
}

/// Whether its length can change without breaking it.
pub(super) fn is_plain(text: &str) -> bool {
    !text.starts_with("%PDF") && !text.contains('\0')
}

/// Enough of a file's text to tell whether it has some words. Office documents are zipped XML.
pub(super) fn legible_part(bytes: &[u8]) -> String {
    static MARKUP: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"</\w*:?(?:p|si)>", "<[^>]*>"]
            .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    if image_type(bytes).is_some() {
        return String::new();
    }
    let zip = bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(bytes)).ok());
    let Some(mut zip) = zip.flatten() else { return String::from_utf8_lossy(bytes).into_owned() };
    let mut unpacked = Vec::new();
    for index in 0..zip.len().min(MAX_PARTS) {
        if let Ok(part) = zip.by_index(index)
            && !part.name().is_ok_and(|name| name.contains("/media/"))
        {
            let room = MAX_UNPACKED - unpacked.len();
            part.take(room as u64).read_to_end(&mut unpacked).ok();
        }
    }
    let [paragraph_end, tag] = &*MARKUP;
    tag.replace_all(&paragraph_end.replace_all(&String::from_utf8_lossy(&unpacked), "\n"), "")
        .into_owned()
}
