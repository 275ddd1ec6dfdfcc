//! Every write that makes or changes a saved memory.

use std::sync::Arc;

use base::{Error, Result, text};
use rusqlite::{Connection, params};

use super::{
    Memories, get,
    model::{Memory, MemoryState},
    no_such_memory, wording,
};
use crate::{
    database::{Store, Topic},
    ids::MemoryId,
    index::{self, Collection},
    journal::model::Actor,
    sql::{Db, Json, Queries, Seconds},
};

/// Stands for a person's own act. There is one for each store, and whoever is only lent the store
/// cannot come by it.
#[derive(Debug)]
pub struct Consent(());

impl Store {
    /// Gives up ownership of the store, in exchange for its one [`Consent`].
    pub fn share(self) -> (Arc<Self>, Consent) {
        (Arc::new(self), Consent(()))
    }
}

impl Memories<'_> {
    /// One result for each text, all in one commit. A text that is saved already is not doubled.
    pub fn add(self, _: &Consent, by: &Actor, texts: &[String]) -> Result<Vec<Result<Memory>>> {
        let now = self.store.stamp();
        let add = |db: &Connection, text: &str| {
            if let Some(id) = twin(db, text)? {
                return get(db, id);
            }
            let id: MemoryId = db.value(
                "INSERT INTO memories (text, subject, source, origin, consent, confidence, updated)
                 VALUES (?1, ?2, 'typed', ?3, ?3, 1, ?4) RETURNING id",
                params![text, wording::subject(text), Json(by), now],
            )?;
            index::put(db, Collection::Memories, None, &id.to_string(), text)?;
            get(db, id)
        };
        self.store.write(Topic::Memories, |db| {
            let each = texts.iter().map(|text| match wording::check(text) {
                Ok(text) => add(db, text).map(Ok),
                Err(refusal) => Ok(Err(refusal)),
            });
            each.collect()
        })
    }

    pub fn edit(self, _: &Consent, id: MemoryId, text: &str) -> Result<Memory> {
        let (text, now) = (wording::check(text)?, self.store.stamp());
        self.store.write(Topic::Memories, |db| {
            set_text(db, &saved(db, id)?, text, now)?;
            get(db, id)
        })
    }

    pub fn pin(self, _: &Consent, id: MemoryId, pinned: bool) -> Result<Memory> {
        self.store.write(Topic::Memories, |db| {
            db.run(
                "UPDATE memories SET pinned = ? WHERE id = ?",
                params![pinned, saved(db, id)?.id],
            )?;
            get(db, id)
        })
    }

    /// Saves a proposal, reworded if `text` is given. With `replace`, it takes the place of the
    /// memory that it offered to replace, which [`Self::restore`] can bring back.
    pub fn approve(
        self,
        _: &Consent,
        by: &Actor,
        id: MemoryId,
        text: Option<&str>,
        replace: bool,
    ) -> Result<Memory> {
        let (text, now) = (text.map(wording::check).transpose()?, self.store.now().timestamp());
        self.store.write(Topic::Memories, |db| {
            let proposal = get(db, id)?;
            if proposal.expires.is_some_and(|expires| expires <= now) {
                return Err(no_such_memory(id).into());
            }
            db.run(
                "UPDATE memories SET consent = ?, expires = NULL, replaces = NULL WHERE id = ?",
                params![Json(by), id],
            )?;
            set_text(db, &proposal, text.unwrap_or(&proposal.text), Seconds(now))?;
            if let Some(old) = proposal.replaces.as_ref().filter(|_| replace) {
                take_the_place_of(db, id, old.id)?;
                db.run("UPDATE memories SET replaced_by = ? WHERE id = ?", [id, old.id])?;
            }
            get(db, id)
        })
    }

    /// Brings back a memory that another replaced, as it was. Both are then saved.
    pub fn restore(self, _: &Consent, id: MemoryId) -> Result<Memory> {
        self.store.write(Topic::Memories, |db| {
            db.run("UPDATE memories SET replaced_by = NULL WHERE id = ?", [id])?;
            let memory = saved(db, id)?;
            set_text(db, &memory, &memory.text, Seconds(memory.updated))?;
            get(db, id)
        })
    }
}

fn saved(db: &Connection, id: MemoryId) -> Db<Memory> {
    let memory = get(db, id)?;
    if memory.state == MemoryState::Pending {
        return Err(Error::new(
            "not_saved",
            text!(
                "Memory {id} has been suggested but not saved yet.",
                "记忆 {id} 只是一条建议，尚未保存。"
            ),
            text!("Approve it first.", "请先确认保存。"),
        )
        .into());
    }
    Ok(memory)
}

fn twin(db: &Connection, text: &str) -> Db<Option<MemoryId>> {
    db.optional(
        "SELECT id FROM memories WHERE text = ? COLLATE NOCASE AND consent NOT NULL AND replaced_by IS NULL",
        [text],
    )
}

fn set_text(db: &Connection, memory: &Memory, text: &str, now: Seconds) -> Db<()> {
    let id = memory.id;
    if text != memory.text {
        db.run("INSERT INTO memory_versions VALUES (?, ?)", params![id, memory.text])?;
        db.run("UPDATE memories SET confidence = 1 WHERE id = ?", [id])?;
    }
    // Memories with the same text are merged, so that forgetting one does not leave the other.
    let sql = "SELECT id FROM memories WHERE text = ? COLLATE NOCASE AND consent NOT NULL
               AND replaced_by IS NULL AND id != ?";
    for twin in db.values(sql, params![text, id])? {
        absorb(db, id, twin)?;
    }
    db.run(
        "UPDATE memories SET text = ?, subject = ?, updated = ? WHERE id = ?",
        params![text, wording::subject(text), now, id],
    )?;
    index::put(db, Collection::Memories, None, &id.to_string(), text)
}

/// Makes `old` an earlier version of `new`.
fn absorb(db: &Connection, new: MemoryId, old: MemoryId) -> Db<()> {
    for sql in [
        "UPDATE memory_versions SET memory = ?1 WHERE memory = ?2",
        "INSERT INTO memory_versions SELECT ?1, text FROM memories WHERE id = ?2",
        "UPDATE OR IGNORE memory_links SET memory = ?1 WHERE memory = ?2",
        "UPDATE memories SET replaced_by = ?1 WHERE replaced_by = ?2",
    ] {
        db.run(sql, [new, old])?;
    }
    take_the_place_of(db, new, old)?;
    db.run("DELETE FROM memories WHERE id = ?", [old]).map(drop)
}

fn take_the_place_of(db: &Connection, new: MemoryId, old: MemoryId) -> Db<()> {
    for sql in [
        "UPDATE memories SET replaces = ?1 WHERE replaces = ?2",
        "UPDATE memories SET pinned = true WHERE id = ?1 AND (SELECT pinned FROM memories WHERE id = ?2)",
    ] {
        db.run(sql, [new, old])?;
    }
    index::remove(db, Collection::Memories, &old.to_string())
}
