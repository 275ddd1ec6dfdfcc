//! Forgetting a memory or a chat, from every place that the registry names.

mod chat;
mod database;
mod disk;
mod files;
mod needles;
mod receipt;
mod turns;

use std::collections::BTreeSet;

use base::{Locking, Result};
use jiff::Timestamp;
use rusqlite::Connection;

pub(crate) use self::disk::{note_unwiped, wipe};
pub use self::receipt::{ForgetReceipt, Trace};
use self::{needles::Needles, receipt::Tally};
use crate::{
    ChatId, Consent, MemoryId, Store, Topic, TurnId, TurnState,
    memories::no_such_memory,
    sql::{Db, Json, Queries},
};

/// What stands where words were erased. It needs no translation, and matches no search.
const MARK: &str = "[…]";

/// One act of forgetting. It holds the forgotten text, so it is dropped when the act is complete.
pub struct Erasure {
    memories: Vec<MemoryId>,
    /// Whether those go too that only a backup has.
    is_total: bool,
    /// The other memories, which stay even if they once had, or have, the same words.
    spared: BTreeSet<MemoryId>,
    texts: Vec<String>,
    needles: Needles,
    /// The turns that the memories came from, or that asked to forget them.
    sources: BTreeSet<TurnId>,
    /// Those, and the turns that were given them.
    linked: BTreeSet<TurnId>,
    keep_conversation: bool,
    /// Turns that were running meanwhile, and so may yet store the text.
    running: Vec<(ChatId, TurnId)>,
}

impl Store {
    /// Plans to forget one memory, or with `None` all memories and proposals.
    pub fn plan_forgetting(
        &self,
        id: Option<MemoryId>,
        keep_conversation: bool,
    ) -> Result<Erasure> {
        self.read(|db| {
            let all = db.values::<MemoryId>("SELECT id FROM memories", [])?.into_iter();
            let (memories, spared): (Vec<_>, Vec<_>) =
                all.partition(|&one| id.is_none_or(|id| id == one));
            if let Some(id) = id.filter(|_| memories.is_empty()) {
                return Err(no_such_memory(id).into());
            }
            let texts: Vec<String> = db.values(
                "SELECT text FROM memories WHERE ?1 IS NULL OR id = ?1
                 UNION SELECT text FROM memory_versions WHERE ?1 IS NULL OR memory = ?1",
                [id],
            )?;
            let (sources, linked) = linked_turns(db, &memories)?;
            let needles = Needles::new(&texts)?;
            Ok(Erasure {
                memories,
                is_total: id.is_none(),
                spared: spared.into_iter().collect(),
                texts,
                needles,
                sources,
                linked,
                keep_conversation,
                running: Vec::new(),
            })
        })
    }

    /// What [`Self::forget`] would do: the same code, with every write taken back.
    pub fn preview_forgetting(&self, erasure: &Erasure) -> Result<ForgetReceipt> {
        let mut tally = Tally::default();
        self.erase_on_disk(erasure, true, &mut tally)?;
        self.receipt(erasure, tally)
    }

    pub fn forget(&self, _: &Consent, erasure: &mut Erasure) -> Result<ForgetReceipt> {
        let mut tally = Tally::default();
        let erasing = self.begin_erasing()?;
        let running = "SELECT chat, id FROM turns WHERE state = 'running'";
        erasure.running = self.read(|db| db.rows(running, [], |row| row.try_into()))?;
        // A second pass must spare what the user has saved since the first.
        let saved = "SELECT id FROM memories WHERE consent NOT NULL";
        erasure.spared.extend(self.read(|db| db.values::<MemoryId>(saved, []))?);
        self.erase_on_disk(erasure, false, &mut tally)?;
        erasure.running.retain(|(chat, _)| tally.chats.contains(chat));
        self.erase_in_memory(erasure)?;
        if erasing.finish(self).is_err() {
            tally.leave(receipt::UNWIPED, None);
        }
        self.announce(Some(Topic::All));
        self.receipt(erasure, tally)
    }

    /// Whether a reply was being written that may repeat the text. If so, forget again after it.
    pub fn is_still_answering(&self, erasure: &Erasure) -> bool {
        erasure.running.iter().any(|&(chat, id)| {
            let is_running = || self.turn(id).is_ok_and(|turn| turn.state == TurnState::Running);
            // Taking the lease ends a turn whose process has died.
            is_running() && self.lease(chat).is_err()
        })
    }

    /// The database goes last: until it has, a failure leaves the memory there to forget again.
    fn erase_on_disk(&self, erasure: &Erasure, rehearsal: bool, tally: &mut Tally) -> Result<()> {
        let by_words = erasure.without_ids()?;
        self.erase_in_backups(rehearsal, tally, |db, kinship| {
            let mut found = Tally::default();
            database::erase(db, if kinship.shares_ids { erasure } else { &by_words }, &mut found)?;
            Ok(found.erased_any())
        })?;
        self.name_damaged(Timestamp::MIN, tally);
        files::scrub(&self.home, &erasure.needles, rehearsal, tally);
        let erase = |db: &Connection| database::erase(db, erasure, tally);
        if rehearsal { self.rehearse(erase) } else { self.write(None, erase) }
    }

    fn erase_in_memory(&self, erasure: &Erasure) -> Result<()> {
        if self.has_private_chats() {
            self.write_in(ChatId::PRIVATE, None, |db| {
                database::erase(db, erasure, &mut Tally::default())
            })?;
        }
        for (_, result) in self.private_results.locked().values_mut() {
            if let Some(scrubbed) = erasure.needles.scrub(result) {
                *result = scrubbed;
            }
        }
        self.forget_held();
        Ok(())
    }

    fn receipt(&self, erasure: &Erasure, tally: Tally) -> Result<ForgetReceipt> {
        let mut chats = self.chats()?;
        chats.retain(|chat| tally.chats.contains(&chat.id));
        Ok(tally.into_receipt(erasure.memories.clone(), chats))
    }
}

impl Erasure {
    /// Whether [`Store::forget`] ran during a reply in a chat that it touched.
    pub fn met_a_reply(&self) -> bool {
        !self.running.is_empty()
    }

    /// For a database in which the same ids may be other records'.
    fn without_ids(&self) -> Result<Self> {
        Ok(Self {
            memories: Vec::new(),
            is_total: self.is_total,
            spared: BTreeSet::new(),
            texts: self.texts.clone(),
            needles: Needles::new(&self.texts)?,
            sources: BTreeSet::new(),
            linked: BTreeSet::new(),
            keep_conversation: self.keep_conversation,
            running: Vec::new(),
        })
    }
}

/// The turns that are the memories' sources, and all that are linked to them.
fn linked_turns(
    db: &Connection,
    memories: &[MemoryId],
) -> Db<(BTreeSet<TurnId>, BTreeSet<TurnId>)> {
    let links: Vec<(TurnId, bool)> = db.rows(
        "SELECT turn, role != 'given' FROM memory_links
         WHERE memory IN (SELECT CAST(value AS INTEGER) FROM json_each(?))",
        [Json(memories)],
        |row| row.try_into(),
    )?;
    let sources = links.iter().filter(|(_, is_source)| *is_source).map(|(turn, _)| *turn).collect();
    Ok((sources, links.into_iter().map(|(turn, _)| turn).collect()))
}
