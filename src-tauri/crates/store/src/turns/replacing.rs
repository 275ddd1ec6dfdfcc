//! Regenerate, and edit and resend. The old turns are only hidden while the new one runs, and are
//! deleted when it has succeeded.

use std::ops::Range;

use base::Result;
use rusqlite::{Connection, params};

use super::{Turns, children, history, model::TurnState, passages};
use crate::{
    ids::{ChatId, TurnId},
    sql::{Db, Queries},
};

impl Turns<'_> {
    /// Whether a turn is a part of its chat: it has not been replaced, and is not being replaced.
    pub fn is_shown(self, turn: TurnId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM turns WHERE id = ? AND NOT hidden)";
        self.store.read_in(turn, |db| db.value(sql, [turn]))
    }

    /// Keeps what is typed in place of a turn's message or, with none, drops it.
    pub fn save_edit(self, turn: TurnId, text: Option<&str>) -> Result<()> {
        let sql = "UPDATE turns SET edit = ? WHERE id = ?";
        self.store.execute_in(turn, None, sql, params![text, turn])
    }
}

/// Hides the turns that `turn` is to replace, if there are any.
pub(super) fn begin(db: &Connection, turn: TurnId) -> Db<()> {
    let Some((chat, old)) = replaced_by(db, turn)? else { return Ok(()) };
    history::drop_summary(db, chat, old.start)?;
    let sql = "UPDATE turns SET hidden = 1 WHERE chat = ? AND id >= ? AND id < ?";
    db.run(sql, params![chat, old.start, old.end]).map(drop)
}

/// Deletes the old turns and says which they were, or brings them back.
pub(super) fn end(
    db: &Connection,
    turn: TurnId,
    state: TurnState,
) -> Db<Option<(ChatId, Range<TurnId>)>> {
    let Some((chat, old)) = replaced_by(db, turn)? else { return Ok(None) };
    if state != TurnState::Done {
        db.run("UPDATE turns SET hidden = 0 WHERE chat = ? AND hidden", [chat])?;
        return Ok(None);
    }
    passages::remove(db, chat, old.start)?;
    db.run("DELETE FROM turns WHERE chat = ? AND hidden", [chat])?;
    children::sweep(db, chat)?;
    give_up(db, chat)?;
    Ok(Some((chat, old)))
}

/// Makes a replacement that did not succeed a turn like any other, when the chat goes on after it.
pub(super) fn give_up(db: &Connection, chat: ChatId) -> Db<()> {
    let sql = "UPDATE turns SET replaces = NULL WHERE chat = ? AND replaces IS NOT NULL";
    db.run(sql, [chat]).map(drop)
}

fn replaced_by(db: &Connection, turn: TurnId) -> Db<Option<(ChatId, Range<TurnId>)>> {
    let sql = "SELECT chat, replaces FROM turns WHERE id = ? AND replaces IS NOT NULL";
    db.row(sql, [turn], |row| Ok((row.get(0)?, row.get(1)?..turn)))
}
