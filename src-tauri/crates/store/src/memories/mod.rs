//! What the assistant remembers. Anyone with the store can propose; only [`Consent`] can save.

pub(crate) mod consent;
mod links;
pub(crate) mod model;
mod proposals;
mod wording;

use base::{Error, Result, text};
use rusqlite::{Connection, Params, Row};
use search::Hit;

use self::model::{Memory, MemorySource, MemoryState, Replaced};
use crate::{
    database::noun,
    ids::MemoryId,
    index::Collection,
    sql::{Db, Json, Queries, Seconds, Word},
};

/// The tools whose calls and results speak of memories.
pub const MEMORY_TOOLS: [&str; 3] = ["remember", "search_memories", "forget"];

noun! { memories -> Memories }

impl Memories<'_> {
    /// Pinned ones first, then the newest.
    pub fn saved(self) -> Result<Vec<Memory>> {
        self.store.read(|db| select(db, "m.consent NOT NULL ORDER BY m.pinned DESC, m.id DESC", []))
    }

    pub fn pinned(self) -> Result<Vec<Memory>> {
        self.store.read(|db| select(db, "m.pinned ORDER BY m.id DESC", []))
    }

    /// The saved memories among `ids`, in their order.
    pub fn among(self, ids: &[MemoryId]) -> Result<Vec<Memory>> {
        self.store.read(|db| {
            let found = ids.iter().map(|id| select(db, "m.id = ? AND m.consent NOT NULL", [id]));
            Ok(found.collect::<Db<Vec<_>>>()?.concat())
        })
    }

    /// Saved memories, best first. It may embed text, so it blocks.
    pub fn find(self, query: &str, limit: usize) -> Result<Vec<(Memory, Hit)>> {
        let hits = self.store.index().search(Collection::Memories, None, query, limit)?;
        self.store.read(|db| {
            let mut found = Vec::new();
            for hit in hits {
                let id: MemoryId = hit.key.parse()?;
                let memory = select(db, "m.id = ? AND m.consent NOT NULL", [id])?.pop();
                found.extend(memory.map(|memory| (memory, hit)));
            }
            Ok(found)
        })
    }

    pub fn newest(self, count: usize) -> Result<Vec<Memory>> {
        let condition = "m.consent NOT NULL ORDER BY m.id DESC LIMIT ?";
        self.store.read(|db| select(db, condition, [count as i64]))
    }

    /// For each subject that `needs` name, such as "city", the newest memory that states it.
    pub fn stating(self, needs: &str) -> Result<Vec<Memory>> {
        let wanted = wording::subjects_in(needs);
        let ids: Result<Vec<MemoryId>> = self.store.read(|db| {
            let all = "SELECT DISTINCT subject FROM memories WHERE subject NOT NULL";
            let newest = "SELECT id FROM memories WHERE subject = ? AND consent NOT NULL AND replaced_by IS NULL
                          ORDER BY id DESC LIMIT 1";
            let subjects = db.values::<String>(all, [])?.into_iter();
            let asked = subjects.filter(|subject| wording::is_among(subject, &wanted));
            asked.filter_map(|subject| db.optional(newest, [subject]).transpose()).collect()
        });
        self.among(&ids?)
    }
}

/// `condition` calls the table `m`. A memory that was replaced is never among them.
fn select(db: &Connection, condition: &str, params: impl Params) -> Db<Vec<Memory>> {
    let sql = format!(
        "SELECT m.id, m.text, m.source, m.origin, m.chat, m.turn, m.confidence, m.updated, m.expires,
                m.pinned, m.last_used, old.id, old.text, m.after_tool,
                (SELECT json_group_array(json_object('id', id || '', 'text', text))
                 FROM memories WHERE replaced_by = m.id)
         FROM memories m LEFT JOIN memories old ON old.id = m.replaces
         WHERE m.replaced_by IS NULL AND {condition}"
    );
    let mut memories = db.rows(&sql, params, read)?;
    for memory in memories.iter_mut().filter(|memory| memory.source == MemorySource::Suggestion) {
        memory.evidence = links::evidence(db, memory.id)?;
    }
    Ok(memories)
}

fn get(db: &Connection, id: MemoryId) -> Db<Memory> {
    Ok(select(db, "m.id = ?", [id])?.pop().ok_or_else(|| no_such_memory(id))?)
}

fn read(row: &Row<'_>) -> rusqlite::Result<Memory> {
    let time = |column: usize| row.get::<_, Option<Seconds>>(column).map(|at| at.map(|at| at.0));
    let expires = time(8)?;
    let replaced = row.get::<_, Option<_>>(11)?.zip(row.get::<_, Option<_>>(12)?);
    Ok(Memory {
        id: row.get(0)?,
        text: row.get(1)?,
        state: if expires.is_some() { MemoryState::Pending } else { MemoryState::Saved },
        source: row.get::<_, Word<_>>(2)?.0,
        origin: row.get::<_, Json<_>>(3)?.0,
        chat: row.get(4)?,
        turn: row.get(5)?,
        confidence: row.get(6)?,
        updated: row.get::<_, Seconds>(7)?.0,
        expires,
        pinned: row.get(9)?,
        last_used: time(10)?,
        replaces: replaced.map(|(id, text)| Replaced { id, text }),
        replaced: row.get::<_, Json<_>>(14)?.0,
        after_tool: row.get(13)?,
        evidence: Vec::new(),
    })
}

pub(crate) fn no_such_memory(id: MemoryId) -> Error {
    Error::new(
        "not_found",
        text!("There is no memory {id}.", "没有编号为 {id} 的记忆。"),
        text!(
            "It may have been forgotten or may have expired. List the memories to see their ids.",
            "它可能已被删除或已过期。请列出记忆以查看编号。"
        ),
    )
}
