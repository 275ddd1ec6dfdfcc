//! What comes with a message: the user's files, and what servers gave for its mentions.

use std::{path::Path, sync::Arc};

use base::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use rusqlite::params;

use super::{Turns, model::Attachment};
use crate::{
    database::Topic,
    files,
    ids::TurnId,
    sql::{Json, Queries},
};

impl Turns<'_> {
    pub fn attachments(self, turn: TurnId) -> Result<Vec<Attachment>> {
        let sql = "SELECT attachments FROM turns WHERE id = ?";
        let found: Option<Json<_>> = self.store.read_in(turn, |db| db.optional(sql, [turn]))?;
        Ok(found.ok_or_else(super::gone)?.0)
    }

    /// Adds to what a turn's message came with.
    pub fn attach(self, turn: TurnId, more: &[Attachment]) -> Result<()> {
        let all = [&self.attachments(turn)?, more].concat();
        let sql = "UPDATE turns SET attachments = ? WHERE id = ?";
        self.store.execute_in(turn, Topic::Chats, sql, params![Json(all), turn])
    }
}

impl Attachment {
    /// The least that the large providers all take.
    pub const MAX_IMAGE_BYTES: u64 = 5 << 20;

    /// As a `data:` URL, if it is an image and its file still is one.
    pub fn image_url(&self) -> Option<Arc<str>> {
        let Some(file) = self.file.as_ref().filter(|_| self.image) else {
            return self.held.clone();
        };
        data_url(&files::read(Path::new(&file.path), Self::MAX_IMAGE_BYTES).ok()?)
    }
}

/// The media type of an image that models take, going by its first bytes.
pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

pub(crate) fn data_url(bytes: &[u8]) -> Option<Arc<str>> {
    Some(format!("data:{};base64,{}", image_type(bytes)?, BASE64_STANDARD.encode(bytes)).into())
}
