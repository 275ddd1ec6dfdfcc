//! A turn that nobody typed.

use llm::Message;
use rusqlite::{Connection, params};

use super::{Turns, lease::Lease, writing::append};
use crate::{
    ids::TurnId,
    journal::model::Actor,
    sql::{Db, Json, Queries},
};

impl Turns<'_> {
    /// Makes a chat and its first turn inside the caller's transaction. The chat is held before
    /// that commits, so no reader can take the turn for a dead one.
    pub(crate) fn begin_in_new_chat(
        self,
        db: &Connection,
        title: &str,
        actor: &Actor,
        model: &str,
        message: &str,
    ) -> Db<(Lease, TurnId)> {
        let now = self.store.stamp();
        let sql = "INSERT INTO chats (title, updated) VALUES (?, ?) RETURNING id";
        let lease = self.hold(db.value(sql, params![title, now])?)?;
        let turn = db.value(
            "INSERT INTO turns (chat, actor, state, model, started)
             VALUES (?, ?, 'running', ?, ?) RETURNING id",
            params![lease.chat(), Json(actor), model, now],
        )?;
        append(db, turn, &Message::user(message), None)?;
        Ok((lease, turn))
    }
}
