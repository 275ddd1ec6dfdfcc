//! Memories that wait for a yes. Nothing here can save one.

use base::{Error, Result, text};
use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};

use super::{
    MEMORY_TOOLS, Memories, get, links,
    model::{Memory, MemorySettings, MemorySource, MemoryState, Proposal, TurnRole},
    select, wording,
};
use crate::{
    database::Topic,
    ids::{ChatId, MemoryId, TurnId},
    sql::{Db, Json, Queries, Word},
};

const LIFETIME_SECONDS: i64 = 14 * 24 * 60 * 60;
/// From these on, by meaning or by shared terms, two texts are taken to be about the same thing.
const SAME_MEANING: f32 = 0.92;
const SAME_TERMS: f32 = 0.6;

impl Memories<'_> {
    /// Whether a chat may read and propose memories.
    pub fn are_on_in(self, chat: ChatId) -> Result<bool> {
        Ok(!chat.is_private() && self.store.settings().get::<MemorySettings>()?.enabled)
    }

    /// [`Self::are_on_in`], with the reason if not.
    pub fn require_on(self, chat: ChatId) -> Result<()> {
        if self.are_on_in(chat)? {
            return Ok(());
        }
        let (message, suggestion) = if chat.is_private() {
            (
                text!("Memory is not used in private chats.", "私密对话不使用记忆。"),
                text!("Use a regular chat for this.", "请在普通对话中进行。"),
            )
        } else {
            (
                text!("Memory is turned off.", "记忆功能已关闭。"),
                text!("You can turn it on in Settings.", "可以在设置中开启。"),
            )
        };
        Err(Error::new("memory_off", message, suggestion))
    }

    /// Newest first.
    pub fn proposals(self) -> Result<Vec<Memory>> {
        let now = self.store.now().timestamp().as_second();
        self.store.read(|db| select(db, "m.expires > ? ORDER BY m.id DESC", [now]))
    }

    pub fn propose(self, proposal: &Proposal<'_>) -> Result<Memory> {
        let (text, replaces) = self.examine(proposal)?;
        let proposal = Proposal { text, replaces, ..proposal.clone() };
        self.store
            .write(Topic::Memories, |db| get(db, self.insert(db, &proposal, MemorySource::Chat)?))
    }

    /// Proposes what recurred in `evidence`, unless it is known, or one of the `phrasings` was
    /// suggested before.
    pub fn suggest(
        self,
        proposal: &Proposal<'_>,
        evidence: &[TurnId],
        phrasings: &[String],
    ) -> Result<bool> {
        let digest = |phrasing| i32::from_le_bytes(Sha256::digest(phrasing).as_chunks().0[0]);
        let digests = Json(phrasings.iter().map(digest).collect::<Vec<_>>());
        let sql = "SELECT EXISTS (SELECT 1 FROM suggested WHERE digest IN (SELECT value FROM json_each(?)))";
        let is_stale: bool = self.store.read(|db| db.value(sql, [&digests]))?;
        if wording::check(proposal.text).is_err() {
            return Ok(false);
        }
        let (text, replaces) =
            if is_stale { (proposal.text, None) } else { self.examine(proposal)? };
        let known = [self.among(replaces.as_slice())?, self.proposals()?].concat();
        let is_new = !is_stale && !known.iter().any(|known| wording::repeats(text, &known.text));
        self.store.write(is_new.then_some(Topic::Memories), |db| {
            db.run("INSERT OR IGNORE INTO suggested SELECT value FROM json_each(?)", [&digests])?;
            if is_new {
                let proposal = Proposal { text, replaces, ..proposal.clone() };
                let id = self.insert(db, &proposal, MemorySource::Suggestion)?;
                evidence
                    .iter()
                    .try_for_each(|&turn| links::add(db, id, turn, TurnRole::Evidence))?;
            }
            Ok(is_new)
        })
    }

    pub fn decline(self, id: MemoryId) -> Result<()> {
        self.store.write(Topic::Memories, |db| {
            if get(db, id)?.state == MemoryState::Saved {
                return Err(Error::new(
                    "already_saved",
                    text!("Memory {id} is already saved.", "记忆 {id} 已经保存。"),
                    text!("To remove it, choose Forget.", "如需删除，请选择“忘掉”。"),
                )
                .into());
            }
            db.run("DELETE FROM memories WHERE id = ?", [id]).map(drop)
        })
    }

    /// It is called often, so it writes only if one has expired.
    pub(crate) fn expire_proposals(self, now: i64) -> Result<()> {
        let now = [now];
        if self
            .store
            .read(|db| db.value("SELECT EXISTS (SELECT 1 FROM memories WHERE expires <= ?)", now))?
        {
            self.store.write(Topic::Memories, |db| {
                db.run("DELETE FROM memories WHERE expires <= ?", now)
            })?;
        }
        Ok(())
    }

    /// A proposal's text as it would be stored, and the memory that it repeats or contradicts.
    fn examine<'a>(self, proposal: &Proposal<'a>) -> Result<(&'a str, Option<MemoryId>)> {
        self.require_on(proposal.turn.0)?;
        let text = wording::check(proposal.text)?;
        let sql = "SELECT id FROM memories
                   WHERE consent NOT NULL AND replaced_by IS NULL
                     AND (id = ?1 OR text = ?2 COLLATE NOCASE OR subject = ?3)
                   ORDER BY id IS ?1 DESC, id DESC";
        let values = params![proposal.replaces, text, wording::subject(text)];
        if let Some(id) = self.store.read(|db| db.optional(sql, values))? {
            return Ok((text, Some(id)));
        }
        let similar = self.find(text, 5)?.into_iter().find(|(memory, hit)| {
            hit.similarity >= Some(SAME_MEANING)
                || wording::term_overlap(text, &memory.text) >= SAME_TERMS
        });
        Ok((text, similar.map(|(memory, _)| memory.id)))
    }

    /// A text that is proposed again moves to the new turn, and keeps its id.
    fn insert(
        self,
        db: &Connection,
        proposal: &Proposal<'_>,
        source: MemorySource,
    ) -> Db<MemoryId> {
        let Proposal { text, origin, turn: (chat, turn), replaces } = proposal;
        let now = self.store.now().timestamp().as_second();
        let confidence = if source == MemorySource::Suggestion { 0.7 } else { 0.9 };
        let sql = "SELECT id FROM memories WHERE text = ? COLLATE NOCASE AND consent IS NULL";
        let earlier: Option<MemoryId> = db.optional(sql, [text])?;
        let after_tool =
            if source == MemorySource::Chat { tool_read_before(db, proposal)? } else { None };
        let id = db.value(
            "INSERT INTO memories (id, text, source, origin, chat, turn, confidence, updated, expires, replaces, after_tool)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, (SELECT id FROM memories WHERE id = ?10), ?11)
             ON CONFLICT DO UPDATE
             SET (origin, chat, turn, expires, replaces, after_tool) = (?4, ?5, ?6, ?9, excluded.replaces, ?11)
             RETURNING id",
            params![earlier, text, Word(source), Json(origin), chat, turn, confidence, now, now + LIFETIME_SECONDS, replaces, after_tool],
        )?;
        links::add(db, id, *turn, TurnRole::Source)?;
        Ok(id)
    }
}

/// The last tool that gave a result in the proposal's turn, to a sub-agent or a workflow too. One in
/// an earlier turn counts unless the user has just said the thing themselves.
fn tool_read_before(db: &Connection, proposal: &Proposal<'_>) -> Db<Option<String>> {
    let (chat, turn) = proposal.turn;
    let sql = "SELECT concat_ws(': ', source, tool), turn IS ?2 FROM activity
               WHERE chat = ?1 AND milliseconds NOT NULL AND actor ->> 'kind' != 'hook'
                 AND (source NOT NULL OR tool NOT IN (SELECT value FROM json_each(?3)))
               ORDER BY id DESC LIMIT 1";
    let last: Option<(String, bool)> =
        db.row(sql, params![chat, turn, Json(MEMORY_TOOLS)], |row| row.try_into())?;
    let sql = "SELECT body ->> 'text' FROM messages WHERE turn = ? ORDER BY id LIMIT 1";
    let said: String = db.optional(sql, [turn])?.unwrap_or_default();
    let counts = |is_this_turns| is_this_turns || !wording::is_mostly_in(proposal.text, &said);
    Ok(last.filter(|(_, is_this_turns)| counts(*is_this_turns)).map(|(tool, _)| tool))
}
