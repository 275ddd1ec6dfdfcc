//! The user's own test cases, and the turns that could become cases.

use base::Result;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::gone;
use crate::{
    database::{Topic, noun},
    ids::{CaseId, ChatId, TurnId},
    sql::{Db, Queries, Word},
};

/// How many candidates are offered at a time.
const OFFERED: u32 = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct CaseCandidate {
    pub turn: TurnId,
    pub chat: ChatId,
    pub reason: CandidateReason,
    pub message: String,
    /// A case in YAML, for the user to correct.
    pub draft: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CandidateReason {
    Undone,
    Retried,
    Regenerated,
    MarkedBad,
    ToolErrors,
}

noun! { cases -> Cases }

impl Cases<'_> {
    /// The newest turns, not yet offered, that were undone or in which at least two calls, and
    /// half of all, failed. The user's own No or Stop is no failure.
    pub fn troubled_turns(self) -> Result<Vec<(TurnId, CandidateReason)>> {
        let sql = "WITH undone AS (SELECT turn FROM batches WHERE undone),
                   failing AS (
                       SELECT turn FROM messages WHERE outcome NOT NULL GROUP BY turn
                       HAVING total(outcome ->> '$.error.code' NOT IN ('denied', 'interrupted'))
                           >= max(2, count(*) / 2.0))
                   SELECT id, coalesce(id IN undone, 0) FROM turns
                   WHERE parent IS NULL AND state != 'running' AND (id IN undone OR id IN failing)
                     AND id NOT IN (SELECT turn FROM case_candidates)
                   ORDER BY id DESC LIMIT ?";
        self.store.read(|db| {
            db.rows(sql, [OFFERED], |row| {
                let undone: bool = row.get(1)?;
                let reason =
                    if undone { CandidateReason::Undone } else { CandidateReason::ToolErrors };
                Ok((row.get(0)?, reason))
            })
        })
    }

    /// A turn is offered once, unless the user then marks it bad.
    pub fn offer(self, candidate: &CaseCandidate) -> Result<()> {
        let CaseCandidate { turn, chat, reason, message, draft } = candidate;
        let sql = "INSERT INTO case_candidates VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT
                   DO UPDATE SET reason = ?3, message = ?4, draft = ?5 WHERE ?3 = 'marked_bad'";
        self.store.execute(
            Topic::Evaluation,
            sql,
            params![turn, chat, Word(reason), message, draft],
        )
    }

    /// Newest first.
    pub fn candidates(self) -> Result<Vec<CaseCandidate>> {
        let sql = "SELECT * FROM case_candidates WHERE draft NOT NULL ORDER BY turn DESC LIMIT ?";
        self.store.read(|db| {
            db.rows(sql, [OFFERED], |row| {
                Ok(CaseCandidate {
                    turn: row.get("turn")?,
                    chat: row.get("chat")?,
                    reason: row.get::<_, Word<_>>("reason")?.0,
                    message: row.get("message")?,
                    draft: row.get("draft")?,
                })
            })
        })
    }

    pub fn bad_turns(self, chat: ChatId) -> Result<Vec<TurnId>> {
        let sql = "SELECT turn FROM case_candidates WHERE chat = ? AND reason = 'marked_bad'";
        self.store.read(|db| db.values(sql, [chat]))
    }

    pub fn unmark_bad(self, turn: TurnId) -> Result<()> {
        let sql = "DELETE FROM case_candidates WHERE turn = ? AND reason = 'marked_bad'";
        self.store.execute(Topic::Evaluation, sql, [turn])
    }

    pub fn dismiss(self, turn: TurnId) -> Result<()> {
        self.store.write(Topic::Evaluation, |db| close(db, turn).map(drop))
    }

    pub fn accept(self, turn: TurnId, text: &str) -> Result<CaseId> {
        self.store.write(Topic::Evaluation, |db| {
            let chat = close(db, turn)?.ok_or_else(gone)?;
            let sql = "INSERT INTO own_cases (chat, turn, text) VALUES (?, ?, ?) RETURNING id";
            db.value(sql, params![chat, turn, text])
        })
    }

    /// Each with its text, oldest first.
    pub fn list(self) -> Result<Vec<(CaseId, String)>> {
        self.store.read(|db| {
            db.rows("SELECT id, text FROM own_cases ORDER BY id", [], |row| row.try_into())
        })
    }

    /// Adds a case if there is no `id`.
    pub fn save(self, id: Option<CaseId>, text: &str) -> Result<CaseId> {
        let sql = match id {
            Some(_) => "UPDATE own_cases SET text = ?2 WHERE id = ?1 RETURNING id",
            None => "INSERT INTO own_cases (id, text) VALUES (?1, ?2) RETURNING id",
        };
        self.store.write(Topic::Evaluation, |db| {
            Ok(db.optional(sql, params![id, text])?.ok_or_else(gone)?)
        })
    }

    pub fn delete(self, id: CaseId) -> Result<()> {
        self.store.execute(Topic::Evaluation, "DELETE FROM own_cases WHERE id = ?", [id])
    }
}

/// Returns the candidate's chat, if it was still on offer.
fn close(db: &Connection, turn: TurnId) -> Db<Option<ChatId>> {
    let sql = "UPDATE case_candidates SET message = NULL, draft = NULL
               WHERE turn = ? AND draft NOT NULL RETURNING chat";
    db.optional(sql, [turn])
}
