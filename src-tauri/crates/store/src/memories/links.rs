//! Which turns a memory came from and went to: for the cards under a reply, and for forgetting.

use base::Result;
use rusqlite::{Connection, Row, params};

use super::{
    Memories,
    model::{Evidence, TurnMemories, TurnRole},
    select,
};
use crate::{
    database::Topic,
    ids::{ChatId, MemoryId, TurnId},
    sql::{Db, Queries, Word},
};

const USER_MESSAGES: &str = "SELECT chat, turns.id, body ->> 'text' FROM turns
    JOIN messages ON messages.id = (SELECT min(id) FROM messages WHERE turn = turns.id)";

impl Memories<'_> {
    pub fn of_turn(self, turn: TurnId) -> Result<TurnMemories> {
        let now = self.store.stamp();
        self.store.read(|db| {
            let linked = |role| {
                let condition =
                    "m.id IN (SELECT memory FROM memory_links WHERE turn = ? AND role = ?)
                                 AND (m.expires IS NULL OR m.expires > ?)";
                select(db, condition, params![turn, Word(role), now])
            };
            let proposed = "m.turn = ? AND (m.expires IS NULL OR m.expires > ?) ORDER BY m.id";
            Ok(TurnMemories {
                given: linked(TurnRole::Given)?,
                proposed: select(db, proposed, params![turn, now])?,
                to_forget: linked(TurnRole::ToForget)?,
            })
        })
    }

    /// Notes that these go to the model in a turn.
    pub fn record_use(self, turn: TurnId, memories: &[MemoryId]) -> Result<()> {
        if memories.is_empty() {
            return Ok(());
        }
        let now = self.store.stamp();
        self.store.write(Topic::Memories, |db| {
            memories.iter().try_for_each(|&id| {
                db.run("UPDATE memories SET last_used = ? WHERE id = ?", params![now, id])?;
                add(db, id, turn, TurnRole::Given)
            })
        })
    }

    /// Raises the card that asks whether to forget these.
    pub fn ask_to_forget(self, turn: TurnId, memories: &[MemoryId]) -> Result<()> {
        self.store.write(Topic::Memories, |db| {
            memories.iter().try_for_each(|&id| add(db, id, turn, TurnRole::ToForget))
        })
    }

    /// Takes that card down. The turn spoke of the memory, so it stays linked to it.
    pub fn keep(self, id: MemoryId) -> Result<()> {
        let sql = "UPDATE OR REPLACE memory_links SET role = ? WHERE memory = ? AND role = ?";
        let values = params![Word(TurnRole::Source), id, Word(TurnRole::ToForget)];
        self.store.execute(Topic::Memories, sql, values)
    }

    /// What "that" means: the memories of the last turn before `turn` that had any.
    pub fn last_in(self, (chat, turn): (ChatId, TurnId)) -> Result<Vec<MemoryId>> {
        let sql = "WITH linked AS (
                       SELECT memory, rank() OVER (ORDER BY turn = ?2, turn DESC, role = 'given') AS place
                       FROM memory_links JOIN turns ON turns.id = turn WHERE chat = ?1
                       AND memory NOT IN (SELECT id FROM memories WHERE replaced_by NOT NULL))
                   SELECT DISTINCT memory FROM linked WHERE place = 1";
        self.store.read(|db| db.values(sql, params![chat, turn]))
    }

    /// The last `count` messages that a person sent, newest first, without those longer than `bytes`.
    pub fn recent_messages(self, count: u32, bytes: u32) -> Result<Vec<Evidence>> {
        let sql = format!(
            "{USER_MESSAGES} WHERE parent IS NULL AND actor ->> 'kind' IN ('window', 'command_line')
               AND octet_length(body) <= ? ORDER BY turns.id DESC LIMIT ?"
        );
        self.store.read(|db| db.rows(&sql, [bytes, count], read))
    }
}

/// Does nothing if the memory has just been forgotten.
pub(super) fn add(db: &Connection, memory: MemoryId, turn: TurnId, role: TurnRole) -> Db<()> {
    let sql = "INSERT OR IGNORE INTO memory_links
               SELECT memories.id, turns.id, ?3 FROM memories, turns WHERE memories.id = ?1 AND turns.id = ?2";
    db.run(sql, params![memory, turn, Word(role)]).map(drop)
}

pub(super) fn evidence(db: &Connection, memory: MemoryId) -> Db<Vec<Evidence>> {
    let sql = format!(
        "{USER_MESSAGES} WHERE turns.id IN (SELECT turn FROM memory_links WHERE memory = ? AND role = ?)
         ORDER BY turns.id"
    );
    db.rows(&sql, params![memory, Word(TurnRole::Evidence)], read)
}

fn read(row: &Row<'_>) -> rusqlite::Result<Evidence> {
    Ok(Evidence { chat: row.get(0)?, turn: row.get(1)?, text: row.get(2)? })
}
