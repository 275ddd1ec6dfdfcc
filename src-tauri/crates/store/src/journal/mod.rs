//! A write and its journal entry commit together. Receipts and undo come from here.

pub(crate) mod model;
mod record;
mod undo;

use std::path::Path;

use base::Result;
use jiff::ZonedDateTime;
use rusqlite::{Connection, params};

pub(crate) use self::record::Record;
use crate::{
    Actor, Author, BatchId, Change, Receipt, Store, Topic, TurnId, Written,
    sql::{Db, Json, Queries, Seconds},
};

/// How many changes a receipt lists; an import may make hundreds of thousands.
const LISTED: u32 = 50;

/// A transaction in which each change to a record is journalled.
pub(crate) struct Writer<'a> {
    pub(crate) db: &'a Connection,
    pub(crate) now: ZonedDateTime,
    author: &'a Author,
    batch: Option<BatchId>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(db: &'a Connection, now: ZonedDateTime, author: &'a Author) -> Self {
        Self { db, now, author, batch: None }
    }

    /// Replaces `before` with `after`. An absent side makes it an addition or a deletion.
    pub(crate) fn put(&mut self, before: Option<Record>, after: Option<Record>) -> Db<()> {
        if before != after {
            record::replace(self.db, before.as_ref(), after.as_ref(), &self.now)?;
        }
        self.log(before, after)
    }

    /// Only the journal's side of [`Self::put`], for a record that is not in the database.
    pub(crate) fn log(&mut self, before: Option<Record>, after: Option<Record>) -> Db<()> {
        let Some(key) = after.as_ref().or(before.as_ref()).map(Record::key) else { return Ok(()) };
        if before == after {
            return Ok(());
        }
        let batch = self.batch()?;
        // A record changed twice keeps its first `before`, unless someone else changed it in
        // between: undo must not take that back.
        let cancelled_out: bool = self.db.value(
            "INSERT INTO changes (batch, key, before, after) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE
             SET before = iif(undone OR after IS NOT ?3, ?3, before), after = ?4, undone = 0
             RETURNING before IS after",
            params![batch, key, before.map(Json), after.map(Json)],
        )?;
        if cancelled_out {
            self.db.run("DELETE FROM changes WHERE batch = ? AND key = ?", params![batch, key])?;
        }
        Ok(())
    }

    /// Goes on writing in an earlier batch, if it is still the latest and has not been undone.
    pub(crate) fn resume(&mut self, batch: BatchId) -> Db<()> {
        let sql = "SELECT id FROM batches
                   WHERE id = ? AND id = (SELECT max(id) FROM batches) AND turn IS NULL AND NOT undone";
        self.batch = self.db.optional(sql, [batch])?;
        Ok(())
    }

    fn batch(&mut self) -> Db<BatchId> {
        if let Some(batch) = self.batch {
            return Ok(batch);
        }
        // What runs in the background must not cost the user their redo.
        if !matches!(self.author.actor, Actor::Routine { .. }) {
            self.db.run("UPDATE batches SET redo_rank = NULL WHERE redo_rank IS NOT NULL", [])?;
        }
        let batch = self.db.value(
            "INSERT INTO batches (turn, actor, at) VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET undone = 0 RETURNING id",
            params![self.author.turn, Json(&self.author.actor), Seconds(self.now.timestamp())],
        )?;
        Ok(*self.batch.insert(batch))
    }
}

impl Store {
    pub(crate) fn journalled<T>(
        &self,
        author: &Author,
        write: impl FnOnce(&mut Writer<'_>) -> Db<T>,
    ) -> Result<Written<T>> {
        self.write(Topic::Tasks, |db| {
            let mut writer = Writer::new(db, self.now(), author);
            let value = write(&mut writer)?;
            Ok(Written { value, receipt: receipt(db, writer.batch)? })
        })
    }

    /// All of a batch's changes, where its receipt lists only the first.
    pub fn changes(&self, batch: BatchId) -> Result<Vec<Change>> {
        self.read(|db| changes(db, batch, u32::MAX))
    }
}

/// Drops the journal's copies of the files in a folder.
pub(crate) fn drop_files(db: &Connection, folder: &Path) -> Db<()> {
    let start = record::file_key(&folder.join(""));
    db.run("DELETE FROM changes WHERE instr(key, ?) = 1", [start]).map(drop)
}

pub(crate) fn turn_receipt(db: &Connection, turn: TurnId) -> Db<Receipt> {
    receipt(db, db.optional("SELECT id FROM batches WHERE turn = ?", [turn])?)
}

fn receipt(db: &Connection, batch: Option<BatchId>) -> Db<Receipt> {
    let Some(batch) = batch else { return Ok(Receipt::default()) };
    let count = db.value("SELECT count(*) FROM changes WHERE batch = ?", [batch])?;
    Ok(Receipt {
        batch: (count > 0).then_some(batch),
        count,
        changes: changes(db, batch, LISTED)?,
        undone: db.value("SELECT undone FROM batches WHERE id = ?", [batch])?,
    })
}

fn changes(db: &Connection, batch: BatchId, limit: u32) -> Db<Vec<Change>> {
    Ok(entries(db, batch, limit)?.iter().filter_map(Entry::describe).collect())
}

struct Entry {
    id: i64,
    before: Option<Record>,
    after: Option<Record>,
    undone: bool,
}

impl Entry {
    fn describe(&self) -> Option<Change> {
        record::describe(self.before.as_ref(), self.after.as_ref(), self.undone)
    }
}

fn entries(db: &Connection, batch: BatchId, limit: u32) -> Db<Vec<Entry>> {
    db.rows(
        "SELECT id, before, after, undone FROM changes WHERE batch = ? ORDER BY id LIMIT ?",
        params![batch, limit],
        |row| {
            let side = |index| row.get::<_, Option<Json<Record>>>(index);
            Ok(Entry {
                id: row.get(0)?,
                before: side(1)?.map(|json| json.0),
                after: side(2)?.map(|json| json.0),
                undone: row.get(3)?,
            })
        },
    )
}
