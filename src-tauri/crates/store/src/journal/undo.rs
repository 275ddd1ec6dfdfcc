//! Undo and redo are one operation, run in opposite directions.

use base::{Error, Result, text};
use jiff::ZonedDateTime;
use rusqlite::{Connection, params};

use super::{Entry, LISTED, Record, entries, record};
use crate::{
    BatchId, Reversal, Store, Task, Topic,
    sql::{Db, Queries},
    tasks::rows,
};

impl Store {
    /// Takes back a batch, or the latest that no routine made. A record that was changed again
    /// since is left alone.
    pub fn undo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.write(Topic::Tasks, |db| {
            let found = db.optional(
                "SELECT id FROM batches
                 WHERE NOT undone AND iif(?1 IS NULL, actor ->> 'kind' != 'routine', id = ?1)
                   AND EXISTS (SELECT 1 FROM changes WHERE batch = batches.id)
                 ORDER BY id DESC LIMIT 1",
                [batch],
            )?;
            let batch = found.ok_or_else(|| {
                Error::new(
                    "nothing_to_undo",
                    text!("There is nothing to undo.", "没有可撤销的操作。"),
                    text!(
                        "Changes to tasks and files can be undone once made.",
                        "对任务和文件的更改可以在之后撤销。"
                    ),
                )
            })?;
            db.run(
                "UPDATE batches SET undone = 1, redo_rank = 1 + coalesce(
                    (SELECT max(redo_rank) FROM batches WHERE redo_rank IS NOT NULL), 0)
                 WHERE id = ?",
                [batch],
            )?;
            reverse(db, batch, true, &self.now())
        })
    }

    /// Makes an undone batch again, or the one undone last.
    pub fn redo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.write(Topic::Tasks, |db| {
            let found = db.optional(
                "SELECT id FROM batches
                 WHERE undone AND iif(?1 IS NULL, redo_rank IS NOT NULL, id = ?1)
                 ORDER BY redo_rank DESC LIMIT 1",
                [batch],
            )?;
            let batch = found.ok_or_else(|| {
                Error::new(
                    "nothing_to_redo",
                    text!("There is nothing to redo.", "没有可重做的操作。"),
                    text!("Redo follows an undo.", "撤销之后才能重做。"),
                )
            })?;
            db.run("UPDATE batches SET undone = 0, redo_rank = NULL WHERE id = ?", [batch])?;
            reverse(db, batch, false, &self.now())
        })
    }
}

fn reverse(db: &Connection, batch: BatchId, undoing: bool, now: &ZonedDateTime) -> Db<Reversal> {
    let mut waiting = entries(db, batch, u32::MAX)?;
    waiting.retain(|entry| entry.undone != undoing);
    if undoing {
        waiting.reverse();
    }
    let removes = |entry: &&Entry| if undoing { &entry.before } else { &entry.after }.is_none();
    let removals = waiting.iter().filter(removes).count();
    let mut applied = rows::removing(db, removals, || apply_all(db, &mut waiting, undoing, now))?;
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

/// Returns what was applied, and leaves the rest waiting. A task can go only after its subtasks and
/// come back only after its parent, so an entry gets another try for as long as another succeeds.
fn apply_all(
    db: &Connection,
    waiting: &mut Vec<Entry>,
    undoing: bool,
    now: &ZonedDateTime,
) -> Db<Vec<Entry>> {
    let mut applied = Vec::new();
    loop {
        let count = applied.len();
        for mut entry in std::mem::take(waiting) {
            if apply(db, &entry, undoing, now)? {
                entry.undone = undoing;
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

fn apply(db: &Connection, entry: &Entry, undoing: bool, now: &ZonedDateTime) -> Db<bool> {
    let (before, after) = (entry.before.as_ref(), entry.after.as_ref());
    let (from, to) = if undoing { (after, before) } else { (before, after) };
    let Some(record) = from.or(to) else { return Ok(false) };
    let replace = || -> Db<bool> {
        let fits = record.current(db)?.as_ref() == from
            && keeps_the_tree(db, from.and_then(Record::task), to.and_then(Record::task))?;
        fits.then(|| record::replace(db, from, to, now)).transpose().map(|done| done.is_some())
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
