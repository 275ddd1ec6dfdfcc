//! Undo and redo are one operation, run in opposite directions.

use base::{Error, Result, text};
use jiff::ZonedDateTime;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::{Entry, LISTED, Record, entries, intent::Intent, kept_entries, record};
use crate::{
    BatchId, Reversal, Store, Task, Topic,
    sql::{Db, Queries},
    tasks::rows,
};

/// One Undo or Redo.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Reversing {
    pub(super) batch: BatchId,
    pub(super) undoing: bool,
    /// A crash cut it short, so some of its files may be done already.
    pub(super) resumed: bool,
}

impl Store {
    /// Takes back what stands of a batch, or of the latest that no routine made. A record that was
    /// changed again since is left alone.
    pub fn undo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.reverse_chosen(true, |db| Ok(next_to_undo(db, batch)?.ok_or_else(nothing_to_undo)?))
    }

    /// Makes again what is undone of a batch, or of the one undone last.
    pub fn redo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        let sql = "SELECT id FROM batches
                   WHERE undone AND iif(?1 IS NULL, redo_rank IS NOT NULL, id = ?1)
                   ORDER BY redo_rank DESC LIMIT 1";
        self.reverse_chosen(false, |db| {
            Ok(db.optional(sql, [batch])?.ok_or_else(nothing_to_redo)?)
        })
    }

    fn reverse_chosen(
        &self,
        undoing: bool,
        choose: impl FnOnce(&Connection) -> Db<BatchId>,
    ) -> Result<Reversal> {
        let mut log = self.intent_log()?;
        let reversing = Reversing { batch: self.read(choose)?, undoing, resumed: false };
        if !self.read(|db| super::files_of(db, reversing.batch))?.is_empty() {
            log.begin(&Intent::Reverse(reversing))?;
        }
        let reversal = self.reverse(reversing);
        // After a failure its files may be ahead of the journal, just as after a crash.
        if reversal.is_ok() {
            log.end()?;
        }
        reversal
    }

    pub(super) fn reverse(&self, reversing: Reversing) -> Result<Reversal> {
        self.write(Topic::Tasks, |db| reverse(db, reversing, &self.now()))
    }
}

/// With no batch named, one that Undo has been through is passed over until more of it can go.
fn next_to_undo(db: &Connection, named: Option<BatchId>) -> Db<Option<BatchId>> {
    let sql = "SELECT id FROM batches
               WHERE stands AND id < ?2 AND iif(?1 IS NULL, actor ->> 'kind' != 'routine', id = ?1)
                 AND EXISTS (SELECT 1 FROM changes WHERE batch = batches.id)
               ORDER BY id DESC LIMIT 1";
    let mut below = BatchId(i64::MAX);
    while let Some(batch) = db.optional(sql, params![named, below])? {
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

fn reverse(db: &Connection, reversing: Reversing, now: &ZonedDateTime) -> Db<Reversal> {
    let Reversing { batch, undoing, .. } = reversing;
    let mut waiting = entries(db, batch, u32::MAX)?;
    waiting.retain(|entry| entry.undone != undoing);
    if undoing {
        waiting.reverse();
    }
    let removes = |entry: &&Entry| if undoing { &entry.before } else { &entry.after }.is_none();
    let removals = waiting.iter().filter(removes).count();
    let mut applied = rows::removing(db, removals, || apply_all(db, &mut waiting, reversing, now))?;
    settle(db, reversing, !applied.is_empty())?;
    let in_order = |entries: &mut [Entry], limit: usize| {
        entries.sort_by_key(|entry| entry.id);
        entries.iter().take(limit).filter_map(Entry::describe).collect()
    };
    Ok(Reversal {
        batch,
        count: u32::try_from(applied.len()).unwrap_or(u32::MAX),
        changes: in_order(&mut applied, LISTED as usize),
        kept: in_order(&mut waiting, usize::MAX),
    })
}

/// Records how far a reversal got, for the receipt and for the next Undo or Redo.
fn settle(db: &Connection, Reversing { batch, undoing, .. }: Reversing, moved: bool) -> Db<()> {
    db.run(
        "UPDATE changes SET kept = undone != ?2 WHERE batch = ?1 AND kept != (undone != ?2)",
        params![batch, undoing],
    )?;
    db.run(
        "UPDATE batches SET
             undone = EXISTS (SELECT 1 FROM changes WHERE batch = ?1 AND changes.undone),
             stands = EXISTS (SELECT 1 FROM changes WHERE batch = ?1 AND NOT changes.undone),
             redone = iif(?3, NOT ?2, redone),
             redo_rank = CASE
                 WHEN NOT ?2 THEN NULL
                 WHEN ?3 THEN 1 + coalesce(
                     (SELECT max(redo_rank) FROM batches WHERE redo_rank IS NOT NULL), 0)
                 ELSE redo_rank END
         WHERE id = ?1",
        params![batch, undoing, moved],
    )
    .map(drop)
}

/// Returns what was applied, and leaves the rest waiting. A task can go only after its subtasks and
/// come back only after its parent, so an entry gets another try for as long as another succeeds.
fn apply_all(
    db: &Connection,
    waiting: &mut Vec<Entry>,
    reversing: Reversing,
    now: &ZonedDateTime,
) -> Db<Vec<Entry>> {
    let mut applied = Vec::new();
    loop {
        let count = applied.len();
        for mut entry in std::mem::take(waiting) {
            if apply(db, &entry, reversing, now)? {
                entry.undone = reversing.undoing;
                applied.push(entry);
            } else {
                waiting.push(entry);
            }
        }
        if applied.len() == count {
            return Ok(applied);
        }
    }
}

fn apply(db: &Connection, entry: &Entry, reversing: Reversing, now: &ZonedDateTime) -> Db<bool> {
    let Reversing { undoing, resumed, .. } = reversing;
    let (before, after) = (entry.before.as_ref(), entry.after.as_ref());
    let (from, to) = if undoing { (after, before) } else { (before, after) };
    let Some(record) = from.or(to) else { return Ok(false) };
    let replace = || -> Db<bool> {
        if !fits(db, from, to)? {
            return Ok(resumed && record.current(db)?.as_ref() == to);
        }
        record::replace(db, from, to, now).map(|()| true)
    };
    let replaced = match record {
        // A file that can no longer be read or written must not hold up the rest.
        Record::File { .. } => replace().unwrap_or(false),
        _ => replace()?,
    };
    if !replaced {
        return Ok(false);
    }
    db.run("UPDATE changes SET undone = ? WHERE id = ?", params![undoing, entry.id])?;
    Ok(true)
}

/// Whether a record is still `from`, and can become `to`.
fn fits(db: &Connection, from: Option<&Record>, to: Option<&Record>) -> Db<bool> {
    let Some(record) = from.or(to) else { return Ok(false) };
    Ok(record.current(db)?.as_ref() == from
        && keeps_the_tree(db, from.and_then(Record::task), to.and_then(Record::task))?)
}

/// Whether every subtask would still have a parent, and none would be its own ancestor.
fn keeps_the_tree(db: &Connection, from: Option<&Task>, to: Option<&Task>) -> Db<bool> {
    Ok(match (from, to) {
        (Some(task), None) => rows::children(db, task.id)?.is_empty(),
        (_, Some(Task { id, parent: Some(parent), .. })) => {
            rows::find(db, *parent)?.is_some()
                && (from.is_none() || !rows::is_within(db, *parent, *id)?)
        }
        _ => true,
    })
}

fn nothing_to_undo() -> Error {
    Error::new(
        "nothing_to_undo",
        text!("There is nothing to undo.", "没有可撤销的操作。"),
        text!(
            "Changes to tasks and files can be undone once made.",
            "对任务和文件的更改可以在之后撤销。"
        ),
    )
}

fn nothing_to_redo() -> Error {
    Error::new(
        "nothing_to_redo",
        text!("There is nothing to redo.", "没有可重做的操作。"),
        text!("Redo follows an undo.", "撤销之后才能重做。"),
    )
}
