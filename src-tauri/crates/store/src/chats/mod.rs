//! Chats, their drafts and their turns.

pub(crate) mod attachments;
pub(crate) mod children;
mod drafts;
mod finding;
pub(crate) mod history;
mod lease;
pub(crate) mod model;
mod notes;
pub(crate) mod offloaded;
pub(crate) mod outside;
pub(crate) mod passages;
pub(crate) mod private;
mod replacing;
mod requests;
pub(crate) mod transcript;
mod turns;
mod unattended;
pub(crate) mod workspace;

use std::collections::BTreeSet;

use base::{Error, Result, shorten, text};
use rusqlite::{Connection, Row, params};

pub use self::{
    history::{Compaction, MESSAGE_BLOCKED, Stored},
    lease::Lease,
    notes::ChatNote,
};
use crate::{
    Chat, ChatId, ModelChoice, Store, Topic,
    sql::{Db, Json, Queries, Seconds},
};

const MAX_TITLE: usize = 80;
const SELECT: &str = "SELECT id, title, model, updated,
    (SELECT actor ->> 'kind' FROM turns WHERE chat = chats.id ORDER BY id DESC LIMIT 1) IS 'routine'
    FROM chats";

impl Store {
    /// Private ones first, then the most recently used.
    pub fn chats(&self) -> Result<Vec<Chat>> {
        let sql = format!("{SELECT} WHERE owner IS NULL ORDER BY updated DESC, id DESC");
        let list = |db: &Connection| db.rows(&sql, [], read);
        let private = self.has_private_chats().then(|| self.read_in(ChatId::PRIVATE, list));
        Ok([private.transpose()?.unwrap_or_default(), self.read(list)?].concat())
    }

    /// The saved chats that have these ids, the most recently used first.
    pub(crate) fn chats_among(&self, ids: &BTreeSet<ChatId>) -> Result<Vec<Chat>> {
        let sql = format!(
            "{SELECT} WHERE id IN (SELECT CAST(value AS INTEGER) FROM json_each(?)) AND owner IS NULL
             ORDER BY updated DESC, id DESC"
        );
        self.read(|db| db.rows(&sql, [Json(ids)], read))
    }

    pub fn chat(&self, id: ChatId) -> Result<Chat> {
        self.read_in(id, |db| get(db, id))
    }

    /// A new chat, titled after its first message.
    pub fn create_chat(
        &self,
        message: &str,
        model: Option<ModelChoice>,
        private: bool,
    ) -> Result<ChatId> {
        self.write_in(
            if private { ChatId::PRIVATE } else { ChatId::default() },
            Topic::Chats,
            |db| {
                db.run("DELETE FROM drafts WHERE chat = 0 AND trim(text) = trim(?)", [message])?;
                db.value(
                    "INSERT INTO chats (title, model, updated) VALUES (?, ?, ?) RETURNING id",
                    params![title(message), model.map(Json), Seconds(self.now().timestamp())],
                )
            },
        )
    }

    /// The chat that has this name or title, created if there is none.
    pub fn named_chat(&self, name: &str) -> Result<ChatId> {
        self.write(Topic::Chats, |db| {
            let sql = "SELECT id FROM chats WHERE owner IS NULL AND ?1 IN (name, title) ORDER BY name IS ?1 DESC";
            db.optional(sql, [name])?.map(Ok).unwrap_or_else(|| {
                db.value(
                    "INSERT INTO chats (title, name, updated) VALUES (?, ?, ?) RETURNING id",
                    params![title(name), name, Seconds(self.now().timestamp())],
                )
            })
        })
    }

    /// A blank title leaves the chat as it is.
    pub fn rename_chat(&self, id: ChatId, to: &str) -> Result<()> {
        let sql = "UPDATE chats SET title = ?1 WHERE id = ?2 AND ?1 != ''";
        self.write_in(id, Topic::Chats, |db| {
            db.run(sql, params![title(to), get(db, id)?.id]).map(drop)
        })
    }

    pub fn set_chat_model(&self, id: ChatId, model: Option<ModelChoice>) -> Result<()> {
        let sql = "UPDATE chats SET model = ? WHERE id = ?";
        self.write_in(id, Topic::Chats, |db| {
            db.run(sql, params![model.map(Json), get(db, id)?.id]).map(drop)
        })
    }

    /// Gives `new` to every chat that uses `old`, or that follows the default if there is no `old`.
    pub fn replace_chat_model(&self, old: Option<&ModelChoice>, new: &ModelChoice) -> Result<()> {
        let sql = "UPDATE chats SET model = ? WHERE model IS ?";
        let replace = |db: &Connection| db.run(sql, params![Json(new), old.map(Json)]).map(drop);
        if self.has_private_chats() {
            self.write_in(ChatId::PRIVATE, Topic::Chats, replace)?;
        }
        self.write(Topic::Chats, replace)
    }
}

fn get(db: &Connection, id: ChatId) -> Db<Chat> {
    let found = db.row(&format!("{SELECT} WHERE id = ?"), [id], read)?;
    Ok(found.ok_or_else(gone)?)
}

fn gone() -> Error {
    Error::new(
        "not_found",
        text!("That conversation no longer exists.", "该对话已不存在。"),
        text!("Start a new chat.", "请开始新的对话。"),
    )
}

fn read(row: &Row<'_>) -> rusqlite::Result<Chat> {
    Ok(Chat {
        id: row.get(0)?,
        private: row.get::<_, ChatId>(0)?.is_private(),
        unattended: row.get(4)?,
        title: row.get(1)?,
        model: row.get::<_, Option<Json<_>>>(2)?.map(|json| json.0),
        updated: row.get::<_, Seconds>(3)?.0,
    })
}

fn title(text: &str) -> String {
    shorten(text.trim().lines().next().unwrap_or_default(), MAX_TITLE)
}
