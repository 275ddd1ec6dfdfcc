//! Turns that work for another. Each has a chat to itself, so that its history, state and
//! compaction need no rules of their own. The lease of the chat that owns it covers it.

use base::Result;
use llm::Message;
use rusqlite::{Connection, params};

use super::{Turns, writing::append};
use crate::{
    database::Topic,
    ids::{ChatId, TurnId},
    journal::model::Actor,
    sql::{Db, Json, Queries},
};

impl Turns<'_> {
    pub fn begin_child(
        self,
        (parent, call): (TurnId, &str),
        actor: &Actor,
        task: &str,
    ) -> Result<(ChatId, TurnId)> {
        let now = self.store.stamp();
        self.store.write_in(parent, None, |db| {
            let chat = db.value(
                "INSERT INTO chats (title, model, updated, owner)
                 SELECT '', chats.model, ?, coalesce(owner, chat)
                 FROM turns JOIN chats ON chats.id = chat WHERE turns.id = ? RETURNING id",
                params![now, parent],
            )?;
            let turn = db.value(
                "INSERT INTO turns (chat, parent, call, actor, state, model, started)
                 SELECT ?, id, ?, ?, 'running', model, ? FROM turns WHERE id = ? RETURNING id",
                params![chat, call, Json(actor), now, parent],
            )?;
            append(db, turn, &Message::user(task), None)?;
            Ok((chat, turn))
        })
    }

    /// The last agent that spoke in a chat, if any has.
    pub fn last_agent(self, chat: ChatId) -> Result<Option<String>> {
        let sql = "SELECT agent FROM turns WHERE chat = ? AND agent IS NOT NULL AND NOT hidden
                   ORDER BY id DESC LIMIT 1";
        self.store.read_in(chat, |db| db.optional(sql, [chat]))
    }

    /// Records who holds a turn, and with which model.
    pub fn set_agent(self, turn: TurnId, agent: &str, model: &str) -> Result<()> {
        let sql = "UPDATE turns SET agent = ?, model = ? WHERE id = ?";
        self.store.execute_in(turn, Topic::Chats, sql, params![agent, model, turn])
    }
}

/// The chat that the user sees this one's work in.
pub(super) fn owner(db: &Connection, chat: ChatId) -> Db<ChatId> {
    let found = db.optional("SELECT coalesce(owner, id) FROM chats WHERE id = ?", [chat])?;
    Ok(found.ok_or_else(super::gone)?)
}

pub(crate) fn of(db: &Connection, turn: TurnId) -> Db<Vec<(TurnId, String)>> {
    let sql = "SELECT id, call FROM turns WHERE parent = ? ORDER BY id";
    db.rows(sql, [turn], |row| row.try_into())
}

/// Removes the chats whose turn went with its parent.
pub(super) fn sweep(db: &Connection, owner: ChatId) -> Db<()> {
    let sql = "DELETE FROM chats
               WHERE owner = ? AND NOT EXISTS (SELECT 1 FROM turns WHERE chat = chats.id)";
    db.run(sql, [owner]).map(drop)
}
