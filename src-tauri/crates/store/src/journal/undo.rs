//! Undo and redo are one operation, run in opposite directions.

use base::{Error, Result, text};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::{
    Entry, Journal, at_length, intent::Intent, kept_entries, model::Reversal, record::Record,
};
use crate::{
    ids::BatchId,
    records::{task::Task, task_rows, uids},
    sql::{Db, Json, Queries},
};

/// One Undo or Redo.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Reversing {
    pub(super) batch: BatchId,
    pub(super) undoing: bool,
    /// A crash cut it short, so some of its files may be done already.
    pub(super) resumed: bool,
}

impl Journal<'_> {
    /// Takes back what stands of a batch, or of the latest that no routine, sync or other app made.
    /// A record that was changed again since is left alone.
    pub fn undo(self, batch: Option<BatchId>) -> Result<Reversal> {
        self.undo_skipping(batch, &["routine", "sync", "client"])
    }

    /// Takes back the latest turn or command, even if another app gave that command. A terminal
    /// has no receipts to choose from, and the same app could as well have run `factotum add`.
    pub fn undo_last_command(self) -> Result<Reversal> {
        self.undo_skipping(None, &["routine", "sync"])
    }

    fn undo_skipping(self, batch: Option<BatchId>, actors: &[&str]) -> Result<Reversal> {
        self.reverse_chosen(true, |db| {
            Ok(next_to_undo(db, batch, actors)?.ok_or_else(nothing_to_undo)?)
        })
    }

    /// Makes again what is undone of a batch, or of the one undone last.
    pub fn redo(self, batch: Option<BatchId>) -> Result<Reversal> {
        let sql = "SELECT id FROM batches
                   WHERE undone AND NOT expired AND iif(?1 IS NULL, redo_rank IS NOT NULL, id = ?1)
                   ORDER BY redo_rank DESC LIMIT 1";
        self.reverse_chosen(false, |db| {
            Ok(db.optional(sql, [batch])?.ok_or_else(nothing_to_redo)?)
        })
    }

    fn reverse_chosen(
        self,
        undoing: bool,
        choose: impl FnOnce(&Connection) -> Db<BatchId>,
    ) -> Result<Reversal> {
        let mut log = self.intent_log()?;
        let reversing = Reversing { batch: self.store.read(choose)?, undoing, resumed: false };
        let can_be_cut_short = self.store.read(|db| {
            let has_files = !super::files_of(db, reversing.batch)?.is_empty();
            Ok(has_files || at_length::is_large(db, reversing.batch)?)
        })?;
        if can_be_cut_short {
            log.begin(&Intent::Reverse(reversing))?;
        }
        let reversal = self.reverse(reversing);
        // After a failure the intent stays, so that the next holder of the lock finishes the work.
        if reversal.is_ok() {
            log.end()?;
        }
        reversal
    }
}

/// If no batch is named, it skips one whose remaining changes still cannot be undone.
fn next_to_undo(db: &Connection, named: Option<BatchId>, skipped: &[&str]) -> Db<Option<BatchId>> {
    let sql = "SELECT id FROM batches
               WHERE stands AND NOT expired AND id < ?2
                 AND iif(?1 IS NULL, actor ->> 'kind' NOT IN (SELECT value FROM json_each(?3)), id = ?1)
                 AND bytes > 0
               ORDER BY id DESC LIMIT 1";
    let mut below = BatchId(i64::MAX);
    while let Some(batch) = db.optional(sql, params![named, below, Json(skipped)])? {
        let mut kept = kept_entries(db, batch, u32::MAX)?;
        kept.retain(|entry| !entry.undone);
        let can_go = |entry: &Entry| fits(db, entry.after.as_ref(), entry.before.as_ref());
        if named.is_some()
            || kept.is_empty()
            || kept.iter().any(|it| matches!(can_go(it), Ok(true)))
        {
            return Ok(Some(batch));
        }
        below = batch;
    }
    Ok(None)
}

/// Whether a record is still `from`, and can become `to`.
pub(super) fn fits(db: &Connection, from: Option<&Record>, to: Option<&Record>) -> Db<bool> {
    let Some(record) = from.or(to) else { return Ok(false) };
    if let (None, Some(task)) = (from, to.and_then(Record::task))
        && uids::has_come_back(db, task)?
    {
        return Ok(false);
    }
    Ok(record.stands_as(db, from)?
        && keeps_the_tree(db, from.and_then(Record::task), to.and_then(Record::task))?)
}

/// Whether every subtask would still have a parent, and none would be its own ancestor.
fn keeps_the_tree(db: &Connection, from: Option<&Task>, to: Option<&Task>) -> Db<bool> {
    Ok(match (from, to) {
        (Some(task), None) => task_rows::children(db, task.id)?.is_empty(),
        (_, Some(Task { id, parent: Some(parent), .. })) => {
            task_rows::find(db, *parent)?.is_some()
                && (from.is_none() || !task_rows::line(db, *parent)?.contains(id))
        }
        _ => true,
    })
}

fn nothing_to_undo() -> Error {
    Error::new(
        "nothing_to_undo",
        text!("There is nothing to undo.", "没有可撤销的操作。"),
        text!(
            "Changes to tasks and files can be undone for 30 days.",
            "对任务和文件的更改可以在 30 天内撤销。"
        ),
    )
}

fn nothing_to_redo() -> Error {
    Error::new(
        "nothing_to_redo",
        text!("There is nothing to redo.", "没有可重做的操作。"),
        text!("You can only redo a change that you have undone.", "只有撤销过的更改才能重做。"),
    )
}
