//! The list of chats, and finding one.

pub(crate) mod finding;

use std::collections::BTreeSet;

use base::{Result, shorten};
use jiff::Timestamp;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    database::{Topic, noun},
    ids::ChatId,
    sql::{Db, IDS, Json, Queries, Seconds},
    turns::gone,
};

const MAX_TITLE: usize = 80;
const SELECT: &str = "SELECT id, title, model, updated,
    (SELECT actor ->> 'kind' FROM turns WHERE chat = chats.id ORDER BY id DESC LIMIT 1) IS 'routine'
    FROM chats";

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Chat {
    pub id: ChatId,
    pub title: String,
    /// Kept only in memory, and given no memories.
    pub private: bool,
    /// A routine's run that the user has not written in. It is reached through its report.
    pub unattended: bool,
    /// Absent while the chat uses the default model.
    pub model: Option<ModelChoice>,
    #[ts(type = "string")]
    pub updated: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelChoice {
    /// A saved provider's id.
    pub provider: String,
    pub model: String,
}

noun! { chats -> Chats }

impl Chats<'_> {
    /// Private ones first, then the most recently used.
    pub fn list(self) -> Result<Vec<Chat>> {
        let sql = format!("{SELECT} WHERE owner IS NULL ORDER BY updated DESC, id DESC");
        let list = |db: &Connection| db.rows(&sql, [], read);
        let private =
            self.store.has_private_chats().then(|| self.store.read_in(ChatId::PRIVATE, list));
        Ok([private.transpose()?.unwrap_or_default(), self.store.read(list)?].concat())
    }

    /// The saved chats that have these ids, the most recently used first.
    pub(crate) fn among(self, ids: &BTreeSet<ChatId>) -> Result<Vec<Chat>> {
        let sql =
            format!("{SELECT} WHERE id IN {IDS} AND owner IS NULL ORDER BY updated DESC, id DESC");
        self.store.read(|db| db.rows(&sql, [Json(ids)], read))
    }

    pub fn get(self, id: ChatId) -> Result<Chat> {
        self.store.read_in(id, |db| get(db, id))
    }

    /// A new chat, titled after its first message.
    pub fn create(
        self,
        message: &str,
        model: Option<ModelChoice>,
        private: bool,
    ) -> Result<ChatId> {
        self.store.write_in(
            if private { ChatId::PRIVATE } else { ChatId::default() },
            Topic::Chats,
            |db| {
                db.run("DELETE FROM drafts WHERE chat = 0 AND trim(text) = trim(?)", [message])?;
                db.value(
                    "INSERT INTO chats (title, model, updated) VALUES (?, ?, ?) RETURNING id",
                    params![title(message), model.map(Json), self.store.stamp()],
                )
            },
        )
    }

    /// The chat that has this name or title, created if there is none.
    pub fn named(self, name: &str) -> Result<ChatId> {
        self.store.write(Topic::Chats, |db| {
            let sql = "SELECT id FROM chats WHERE owner IS NULL AND ?1 IN (name, title) ORDER BY name IS ?1 DESC";
            db.optional(sql, [name])?.map(Ok).unwrap_or_else(|| {
                db.value(
                    "INSERT INTO chats (title, name, updated) VALUES (?, ?, ?) RETURNING id",
                    params![title(name), name, self.store.stamp()],
                )
            })
        })
    }

    /// A blank title leaves the chat as it is.
    pub fn rename(self, id: ChatId, to: &str) -> Result<()> {
        let sql = "UPDATE chats SET title = ?1 WHERE id = ?2 AND ?1 != ''";
        self.store.write_in(id, Topic::Chats, |db| {
            db.run(sql, params![title(to), get(db, id)?.id]).map(drop)
        })
    }

    pub fn set_model(self, id: ChatId, model: Option<ModelChoice>) -> Result<()> {
        let sql = "UPDATE chats SET model = ? WHERE id = ?";
        self.store.write_in(id, Topic::Chats, |db| {
            db.run(sql, params![model.map(Json), get(db, id)?.id]).map(drop)
        })
    }

    /// Gives `new` to every chat that uses `old`, or that follows the default if there is no `old`.
    pub fn replace_model(self, old: Option<&ModelChoice>, new: &ModelChoice) -> Result<()> {
        let sql = "UPDATE chats SET model = ? WHERE model IS ?";
        let replace = |db: &Connection| db.run(sql, params![Json(new), old.map(Json)]).map(drop);
        if self.store.has_private_chats() {
            self.store.write_in(ChatId::PRIVATE, Topic::Chats, replace)?;
        }
        self.store.write(Topic::Chats, replace)
    }
}

fn get(db: &Connection, id: ChatId) -> Db<Chat> {
    let found = db.row(&format!("{SELECT} WHERE id = ?"), [id], read)?;
    Ok(found.ok_or_else(gone)?)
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
