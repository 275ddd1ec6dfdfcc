//! The evaluations that are kept, with their results.

pub(crate) mod cases;

use base::{Error, Result, text};
use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    database::{Topic, noun},
    ids::{CaseId, EvaluationId},
    sql::{Json, Queries},
};

noun! { evaluations -> Evaluations }

impl Evaluations<'_> {
    pub fn add(self, about: &impl Serialize) -> Result<EvaluationId> {
        let sql = "INSERT INTO evaluations (about) VALUES (?) RETURNING id";
        self.store.write(None, |db| db.value(sql, [Json(about)]))
    }

    pub fn update(self, id: EvaluationId, about: &impl Serialize) -> Result<()> {
        let sql = "UPDATE evaluations SET about = ? WHERE id = ?";
        self.store.execute(None, sql, params![Json(about), id])
    }

    /// `own` is the user's case as it was run. If forgetting has reached it since, nothing is kept.
    pub fn add_result(
        self,
        run: EvaluationId,
        result: &impl Serialize,
        own: Option<&(CaseId, String)>,
    ) -> Result<()> {
        let (case, text) = own.map(|(case, text)| (case, text)).unzip();
        let sql = "INSERT INTO evaluation_results (run, chat, turn, result)
                   SELECT evaluations.id, chat, turn, ?2
                   FROM evaluations LEFT JOIN own_cases ON own_cases.id = ?3 AND text = ?4
                   WHERE evaluations.id = ?1 AND own_cases.id IS ?3";
        self.store.execute(Topic::Evaluation, sql, params![run, Json(result), case, text])
    }

    /// Newest first.
    pub fn list(self) -> Result<Vec<EvaluationId>> {
        self.store.read(|db| db.values("SELECT id FROM evaluations ORDER BY id DESC", []))
    }

    pub fn get<A: DeserializeOwned, R: DeserializeOwned>(
        self,
        id: EvaluationId,
    ) -> Result<(A, Vec<R>)> {
        self.store.read(|db| {
            let about = db.optional("SELECT about FROM evaluations WHERE id = ?", [id])?;
            let Json(about) = about.ok_or_else(gone)?;
            let sql = "SELECT result FROM evaluation_results WHERE run = ? ORDER BY id";
            Ok((about, db.values(sql, [id])?.into_iter().map(|Json(result)| result).collect()))
        })
    }

    pub fn delete(self, id: EvaluationId) -> Result<()> {
        let sql = "DELETE FROM evaluations WHERE id = ?";
        self.store.execute(Topic::Evaluation, sql, [id])
    }
}

fn gone() -> Error {
    Error::new(
        "not_found",
        text!("That evaluation run or test case no longer exists.", "该评测记录或用例已不存在。"),
        text!("Choose one from the list.", "请从列表中选择。"),
    )
}
