//! One act of forgetting, in a form that can be carried out in any copy of the database.

use std::collections::BTreeSet;

use base::Result;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Forgetting;
use crate::{
    ids::{ChatId, MemoryId, TurnId},
    memories::no_such_memory,
    sql::{Db, Json, Queries},
};

/// Which of the other places that hold a memory's words lose them too.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ticked {
    All,
    /// By the ids in the preview's `elsewhere`.
    Only(BTreeSet<String>),
}

impl Default for Ticked {
    fn default() -> Self {
        Self::Only(BTreeSet::new())
    }
}

impl Ticked {
    pub(super) fn has(&self, id: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(ids) => ids.contains(id),
        }
    }
}

/// It holds the forgotten text, so it is dropped when the act is complete.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Erasure {
    pub(super) memories: BTreeSet<MemoryId>,
    /// Whether memories that are only in a backup are forgotten too.
    pub(super) is_total: bool,
    /// The other memories, which stay even if they once had, or have, the same words.
    spared: BTreeSet<MemoryId>,
    /// The newest memory when the forgetting began. Later ones stay too.
    newest: Option<MemoryId>,
    pub(super) texts: Vec<String>,
    pub(super) turns: Links,
    /// Whether the turns that it came from lose only its exact words.
    pub(super) keep_conversation: bool,
    pub(super) ticked: Ticked,
    /// Linked turns that were running meanwhile, and so may yet store the text.
    #[serde(skip)]
    pub(super) running: Vec<(ChatId, TurnId)>,
}

/// Each set has the turns of its sub-agents too.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Links {
    /// The turns that the memories came from, or that asked to forget them.
    pub(super) sources: BTreeSet<TurnId>,
    /// Those, and the turns that were given them.
    pub(super) all: BTreeSet<TurnId>,
}

impl Forgetting<'_> {
    /// Prepares to forget one memory with those that it replaced, or with `None` all memories and
    /// proposals.
    pub fn prepare(
        self,
        id: Option<MemoryId>,
        keep_conversation: bool,
        ticked: Ticked,
    ) -> Result<Erasure> {
        self.store.read(|db| {
            let sql = "WITH RECURSIVE doomed (id) AS (
                           SELECT id FROM memories WHERE ?1 IS NULL OR id = ?1
                           UNION SELECT memories.id FROM memories JOIN doomed ON replaced_by = doomed.id)
                       SELECT id FROM doomed";
            let memories = BTreeSet::from_iter(db.values::<MemoryId>(sql, [id])?);
            if let Some(id) = id.filter(|_| memories.is_empty()) {
                return Err(no_such_memory(id).into());
            }
            let texts = db.values(
                "WITH doomed (id) AS (SELECT CAST(value AS INTEGER) FROM json_each(?))
                 SELECT text FROM memories WHERE id IN doomed
                 UNION SELECT text FROM memory_versions WHERE memory IN doomed",
                [Json(&memories)],
            )?;
            let listed = db.values("SELECT id FROM memories WHERE replaced_by IS NULL", [])?;
            let newest = db.optional("SELECT seq FROM sqlite_sequence WHERE name = 'memories'", [])?;
            Ok(Erasure {
                is_total: id.is_none(),
                spared: listed.into_iter().filter(|id| !memories.contains(id)).collect(),
                newest: Some(newest.unwrap_or_default()),
                turns: Links::of(db, &memories, Links::default())?,
                memories,
                texts,
                keep_conversation,
                ticked,
                running: Vec::new(),
            })
        })
    }
}

impl Erasure {
    /// Whether forgetting ran during a reply that knew the memory.
    pub fn met_a_reply(&self) -> bool {
        !self.running.is_empty()
    }

    pub(super) fn spares(&self, id: MemoryId) -> bool {
        self.spared.contains(&id) || self.newest.is_some_and(|newest| id > newest)
    }

    /// For a database in which the same ids may be other records'.
    pub(super) fn without_ids(&self) -> Self {
        Self {
            is_total: self.is_total,
            texts: self.texts.clone(),
            keep_conversation: self.keep_conversation,
            ticked: if let Ticked::All = self.ticked { Ticked::All } else { Ticked::default() },
            ..Self::default()
        }
    }
}

impl Links {
    /// With those that are `known`, since each copy of the database may have some that another lacks.
    pub(super) fn of(db: &Connection, memories: &BTreeSet<MemoryId>, mut known: Self) -> Db<Self> {
        let sql = "WITH RECURSIVE linked (turn, is_source) AS (
                       SELECT turn, role != 'given' FROM memory_links
                       WHERE memory IN (SELECT CAST(value AS INTEGER) FROM json_each(?1))
                       UNION SELECT CAST(value AS INTEGER), true FROM json_each(?2)
                       UNION SELECT CAST(value AS INTEGER), false FROM json_each(?3)
                       UNION SELECT id, is_source FROM turns JOIN linked ON parent = turn)
                   SELECT * FROM linked";
        let values = (Json(memories), Json(&known.sources), Json(&known.all));
        let links: Vec<(TurnId, bool)> = db.rows(sql, values, |row| row.try_into())?;
        for (turn, is_source) in links {
            known.all.insert(turn);
            if is_source {
                known.sources.insert(turn);
            }
        }
        Ok(known)
    }
}
