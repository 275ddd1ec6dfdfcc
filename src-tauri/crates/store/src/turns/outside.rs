//! What a running turn has done that Undo cannot take back. Each action is noted before it begins,
//! since Stop or a crash may keep its call from ever saying so.

use base::{Result, text};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::{Turns, model::Outcome};
use crate::{
    ids::TurnId,
    sql::{Db, Json, Queries},
};

/// How many of them the model is told of by name.
const NAMED: usize = 30;
/// The turns that work for a turn, at any depth, each with that turn's call that it serves.
const HELPERS: &str = "WITH RECURSIVE helpers (id, call) AS (
    SELECT id, call FROM turns WHERE parent = ?1
    UNION ALL SELECT turns.id, helpers.call FROM turns JOIN helpers ON parent = helpers.id)";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OutsideAction {
    /// The id of the model's call that it is, or is a part of.
    pub call: String,
    /// The tool's name on the wire.
    pub tool: String,
    /// The name that people know the tool by.
    pub title: String,
    /// Enough of them, as JSON, for the model to tell one action from another.
    pub arguments: String,
    /// Absent until it has ended.
    pub outcome: Option<Outcome>,
}

impl OutsideAction {
    /// For the receipt.
    pub(super) fn into_outcome(self) -> Outcome {
        let title = self.title;
        self.outcome.filter(|outcome| outcome.error.is_none()).unwrap_or_else(|| Outcome {
            line: text!("{title} may have taken effect", "{title} 可能已生效"),
            irreversible: true,
            ..Outcome::default()
        })
    }
}

impl Turns<'_> {
    /// Notes an action that is about to begin, and returns its place among the turn's.
    pub fn begin_outside(self, turn: TurnId, action: &OutsideAction) -> Result<u32> {
        let sql = "UPDATE turns SET outside = json_insert(outside, '$[#]', json(?))
                   WHERE id = ? RETURNING json_array_length(outside) - 1";
        self.store.write_in(turn, None, |db| db.value(sql, params![Json(action), turn]))
    }

    pub fn end_outside(self, turn: TurnId, place: u32, outcome: &Outcome) -> Result<()> {
        let Outcome { line, files, error, source, .. } = outcome.clone();
        let brief =
            Outcome { line, files, error, source, irreversible: true, ..Outcome::default() };
        let sql = "UPDATE turns SET outside = json_set(outside, ?, json(?)) WHERE id = ?";
        let path = format!("$[{place}].outcome");
        self.store.execute_in(turn, None, sql, params![path, Json(brief), turn])
    }

    /// For an action that never began. It keeps its place, but belongs to no call.
    pub fn cancel_outside(&self, turn: TurnId, place: u32) -> Result<()> {
        let sql = "UPDATE turns SET outside = json_set(outside, ?, json('{}')) WHERE id = ?";
        self.store
            .write_in(turn, None, |db| db.run(sql, params![format!("$[{place}]"), turn]).map(drop))
    }

    /// Tells the model what a call that did not finish has done outside. It is empty if nothing.
    pub fn outside_report(self, turn: TurnId, call: &str) -> Result<String> {
        Ok(report(&self.store.read_in(turn, |db| of_call(db, turn, call))?))
    }
}

/// The actions of a call, and of all the turns that worked for it.
pub(super) fn of_call(db: &Connection, turn: TurnId, call: &str) -> Db<Vec<OutsideAction>> {
    let sql = format!(
        "{HELPERS} SELECT action.value FROM turns, json_each(outside) AS action
         WHERE (turns.id = ?1 AND action.value ->> 'call' = ?2)
            OR turns.id IN (SELECT id FROM helpers WHERE call = ?2)
         ORDER BY turns.id, action.key"
    );
    Ok(db.values(&sql, params![turn, call])?.into_iter().map(|Json(action)| action).collect())
}

/// Drops the actions when the user's turn ends, since its calls' results then describe them.
pub(super) fn clear(db: &Connection, turn: TurnId) -> Db<()> {
    let sql = format!(
        "{HELPERS} UPDATE turns SET outside = '[]'
         WHERE id IN (SELECT id FROM helpers UNION ALL SELECT ?1) AND outside != '[]'
           AND (SELECT parent IS NULL FROM turns WHERE id = ?1)"
    );
    db.run(&sql, [turn]).map(drop)
}

pub(super) fn report(actions: &[OutsideAction]) -> String {
    let describe = |OutsideAction { title, arguments, outcome, .. }: &OutsideAction| {
        let is_done = outcome.as_ref().is_some_and(|outcome| outcome.error.is_none());
        let state = if is_done { "done" } else { "may have taken effect" };
        format!("{title} {arguments}: {state}")
    };
    let named = actions.iter().filter(|action| !action.title.is_empty());
    let mut lines: Vec<_> = named.map(describe).collect();
    if lines.is_empty() {
        return String::new();
    }
    let more = lines.len().saturating_sub(NAMED);
    lines.truncate(NAMED);
    if more > 0 {
        lines.push(format!("and {more} more"));
    }
    format!(" It had already run these, which must not be repeated: {}.", lines.join("; "))
}
