//! Kept evaluation runs, the user's own cases, and the turns that could become cases.

use base::{Error, Result, text};
use rusqlite::{Connection, params, types::Value};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use ts_rs::TS;

use crate::{
    BatchId, CaseId, ChatId, EvaluationId, Store, Task, Topic, TurnId,
    sql::{Db, Json, Queries, Word},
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

impl Store {
    pub fn add_evaluation(&self, about: &impl Serialize) -> Result<EvaluationId> {
        let sql = "INSERT INTO evaluations (about) VALUES (?) RETURNING id";
        self.write(None, |db| db.value(sql, [Json(about)]))
    }

    pub fn update_evaluation(&self, id: EvaluationId, about: &impl Serialize) -> Result<()> {
        let sql = "UPDATE evaluations SET about = ? WHERE id = ?";
        self.write(None, |db| db.run(sql, params![Json(about), id]).map(drop))
    }

    /// `own` is the user's case as it was run. If forgetting has reached it since, nothing is kept.
    pub fn add_case_result(
        &self,
        run: EvaluationId,
        result: &impl Serialize,
        own: Option<&(CaseId, String)>,
    ) -> Result<()> {
        let (case, text) = own.map(|(case, text)| (case, text)).unzip();
        let sql = "INSERT INTO evaluation_results (run, chat, turn, result)
                   SELECT evaluations.id, chat, turn, ?2
                   FROM evaluations LEFT JOIN own_cases ON own_cases.id = ?3 AND text = ?4
                   WHERE evaluations.id = ?1 AND own_cases.id IS ?3";
        self.write(Topic::Evaluation, |db| {
            db.run(sql, params![run, Json(result), case, text]).map(drop)
        })
    }

    /// Newest first.
    pub fn evaluations(&self) -> Result<Vec<EvaluationId>> {
        self.read(|db| db.values("SELECT id FROM evaluations ORDER BY id DESC", []))
    }

    pub fn evaluation<A: DeserializeOwned, R: DeserializeOwned>(
        &self,
        id: EvaluationId,
    ) -> Result<(A, Vec<R>)> {
        self.read(|db| {
            let about = db.optional("SELECT about FROM evaluations WHERE id = ?", [id])?;
            let Json(about) = about.ok_or_else(gone)?;
            let sql = "SELECT result FROM evaluation_results WHERE run = ? ORDER BY id";
            Ok((about, db.values(sql, [id])?.into_iter().map(|Json(result)| result).collect()))
        })
    }

    pub fn delete_evaluation(&self, id: EvaluationId) -> Result<()> {
        let sql = "DELETE FROM evaluations WHERE id = ?";
        self.write(Topic::Evaluation, |db| db.run(sql, [id]).map(drop))
    }

    /// Counts all that was spent in `scratch` as spent here, today.
    pub fn take_on_usage(&self, scratch: &Self) -> Result<()> {
        let sql = "SELECT model, local, input, cached, output, estimated, milliseconds FROM usage";
        let rows: Vec<Vec<Value>> =
            scratch.read(|db| db.rows(sql, [], |row| (0..7).map(|at| row.get(at)).collect()))?;
        let today = Value::Text(self.now().date().to_string());
        self.write(Topic::Usage, |db| {
            rows.iter().try_for_each(|row| {
                let values = rusqlite::params_from_iter([&today].into_iter().chain(row));
                db.run(
                    "INSERT INTO usage VALUES (NULL, NULL, NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                    values,
                )
                .map(drop)
            })
        })
    }

    /// The newest turns, not yet offered, that were undone or in which at least two calls, and
    /// half of all, failed. The user's own No or Stop is no failure.
    pub fn troubled_turns(&self) -> Result<Vec<(TurnId, CandidateReason)>> {
        let sql = "WITH undone AS (SELECT turn FROM batches WHERE undone),
                   failing AS (
                       SELECT turn FROM messages WHERE outcome NOT NULL GROUP BY turn
                       HAVING total(outcome ->> '$.error.code' NOT IN ('denied', 'interrupted'))
                           >= max(2, count(*) / 2.0))
                   SELECT id, coalesce(id IN undone, 0) FROM turns
                   WHERE parent IS NULL AND state != 'running' AND (id IN undone OR id IN failing)
                     AND id NOT IN (SELECT turn FROM case_candidates)
                   ORDER BY id DESC LIMIT ?";
        self.read(|db| {
            db.rows(sql, [OFFERED], |row| {
                let undone: bool = row.get(1)?;
                let reason =
                    if undone { CandidateReason::Undone } else { CandidateReason::ToolErrors };
                Ok((row.get(0)?, reason))
            })
        })
    }

    /// The tasks that a batch edited or deleted, as they were before it.
    pub fn tasks_before(&self, batch: BatchId) -> Result<Vec<Task>> {
        let sql =
            "SELECT before -> 'task' FROM changes WHERE batch = ? AND before -> 'task' NOT NULL";
        self.read(|db| Ok(db.values(sql, [batch])?.into_iter().map(|Json(task)| task).collect()))
    }

    /// A turn is offered once, unless the user then marks it bad.
    pub fn offer_candidate(&self, candidate: &CaseCandidate) -> Result<()> {
        let CaseCandidate { turn, chat, reason, message, draft } = candidate;
        let sql = "INSERT INTO case_candidates VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT
                   DO UPDATE SET reason = ?3, message = ?4, draft = ?5 WHERE ?3 = 'marked_bad'";
        self.write(Topic::Evaluation, |db| {
            db.run(sql, params![turn, chat, Word(reason), message, draft]).map(drop)
        })
    }

    /// Newest first.
    pub fn case_candidates(&self) -> Result<Vec<CaseCandidate>> {
        let sql = "SELECT * FROM case_candidates WHERE draft NOT NULL ORDER BY turn DESC LIMIT ?";
        self.read(|db| {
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

    pub fn bad_turns(&self, chat: ChatId) -> Result<Vec<TurnId>> {
        let sql = "SELECT turn FROM case_candidates WHERE chat = ? AND reason = 'marked_bad'";
        self.read(|db| db.values(sql, [chat]))
    }

    pub fn unmark_bad(&self, turn: TurnId) -> Result<()> {
        let sql = "DELETE FROM case_candidates WHERE turn = ? AND reason = 'marked_bad'";
        self.write(Topic::Evaluation, |db| db.run(sql, [turn]).map(drop))
    }

    pub fn dismiss_candidate(&self, turn: TurnId) -> Result<()> {
        self.write(Topic::Evaluation, |db| close(db, turn).map(drop))
    }

    pub fn accept_candidate(&self, turn: TurnId, text: &str) -> Result<CaseId> {
        self.write(Topic::Evaluation, |db| {
            let chat = close(db, turn)?.ok_or_else(gone)?;
            let sql = "INSERT INTO own_cases (chat, turn, text) VALUES (?, ?, ?) RETURNING id";
            db.value(sql, params![chat, turn, text])
        })
    }

    /// Each with its text, oldest first.
    pub fn own_cases(&self) -> Result<Vec<(CaseId, String)>> {
        self.read(|db| {
            db.rows("SELECT id, text FROM own_cases ORDER BY id", [], |row| row.try_into())
        })
    }

    /// Adds a case if there is no `id`.
    pub fn save_case(&self, id: Option<CaseId>, text: &str) -> Result<CaseId> {
        let sql = match id {
            Some(_) => "UPDATE own_cases SET text = ?2 WHERE id = ?1 RETURNING id",
            None => "INSERT INTO own_cases (id, text) VALUES (?1, ?2) RETURNING id",
        };
        self.write(Topic::Evaluation, |db| {
            Ok(db.optional(sql, params![id, text])?.ok_or_else(gone)?)
        })
    }

    pub fn delete_case(&self, id: CaseId) -> Result<()> {
        self.write(Topic::Evaluation, |db| {
            db.run("DELETE FROM own_cases WHERE id = ?", [id]).map(drop)
        })
    }
}

/// Returns the candidate's chat, if it was still on offer.
fn close(db: &Connection, turn: TurnId) -> Db<Option<ChatId>> {
    let sql = "UPDATE case_candidates SET message = NULL, draft = NULL
               WHERE turn = ? AND draft NOT NULL RETURNING chat";
    db.optional(sql, [turn])
}

fn gone() -> Error {
    Error::new(
        "not_found",
        text!("That run or case is no longer there.", "该评测记录或用例已不存在。"),
        text!("Choose one from the list.", "请从列表中选择。"),
    )
}
