//! The writes that forgetting is made of. Each is short and whole in itself, so that others can
//! write between two of them.

use std::path::PathBuf;

use base::Result;
use rusqlite::{Connection, params, params_from_iter, types::Value};

use crate::{
    ids::{MemoryId, TurnId},
    index::{self, Collection},
    records::task_rows,
    sql::{Db, Queries},
    turns::passages,
};

/// One column of one row.
#[derive(Clone)]
pub(super) struct Cell {
    pub(super) table: &'static str,
    pub(super) column: &'static str,
    /// The column that tells its row from the others, and the value that it has there.
    pub(super) key: (&'static str, Value),
    pub(super) text: String,
}

pub(super) enum Edit {
    /// It is left out if the cell has changed since it was read.
    Rewrite(Cell, String),
    Sql(String, Vec<Value>),
    Index {
        collection: Collection,
        scope: Option<String>,
        key: String,
        text: String,
    },
    DeleteMemory(MemoryId),
}

pub(super) struct FileEdit {
    pub(super) path: PathBuf,
    pub(super) before: String,
    pub(super) after: String,
}

impl Cell {
    pub(super) fn deletion(&self) -> Edit {
        let Self { table, column, key: (key, row), text } = self;
        let sql = format!("DELETE FROM {table} WHERE {key} = ? AND \"{column}\" = ?");
        Edit::Sql(sql, vec![row.clone(), text.clone().into()])
    }
}

impl Edit {
    pub(super) fn apply(&self, db: &Connection) -> Db<()> {
        match self {
            Self::Rewrite(cell, text) => {
                rewrite(db, cell, text)?;
                follow(db, cell)
            }
            Self::Sql(sql, values) => db.run(sql, params_from_iter(values)).map(drop),
            Self::Index { collection, scope, key, text } => {
                index::put(db, *collection, scope.as_deref(), key, text)
            }
            Self::DeleteMemory(id) => {
                db.run("DELETE FROM memories WHERE id = ?", [id])?;
                index::remove(db, Collection::Memories, &id.to_string())
            }
        }
    }
}

impl FileEdit {
    /// It is left out if the file has changed since it was read.
    pub(super) fn apply(&self) -> Result<bool> {
        let is_unchanged = std::fs::read(&self.path).is_ok_and(|now| now == self.before.as_bytes());
        if is_unchanged {
            base::write_file(&self.path, &self.after)?;
        }
        Ok(is_unchanged)
    }
}

fn rewrite(db: &Connection, cell: &Cell, after: &str) -> Db<()> {
    let Cell { table, column, key: (key, row), text } = cell;
    // Where the column is unique, another row may have been scrubbed to the same.
    for value in ["?1", "?1 || ' ' || hex(randomblob(3))"] {
        let sql = format!(
            "UPDATE OR IGNORE {table} SET \"{column}\" = {value} WHERE {key} = ?2 AND \"{column}\" = ?3"
        );
        db.run(&sql, params![after, row, text])?;
    }
    Ok(())
}

/// Brings along the indexes that follow from a row.
fn follow(db: &Connection, Cell { table, column, key: (_, row), .. }: &Cell) -> Db<()> {
    match (*table, *column) {
        ("messages", "body") => {
            let turn = db.optional::<TurnId>("SELECT turn FROM messages WHERE id = ?", [row])?;
            turn.map_or(Ok(()), |turn| passages::refresh(db, turn))
        }
        ("tasks", "title" | "notes" | "tags") => {
            let index =
                if *column == "tags" { task_rows::index_tags } else { task_rows::index_words };
            let task = db.row("SELECT * FROM tasks WHERE id = ?", [row], task_rows::read)?;
            task.map_or(Ok(()), |task| index(db, &task))
        }
        _ => Ok(()),
    }
}
