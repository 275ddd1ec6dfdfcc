//! A saved filter's row.

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::criteria::Criteria;
use crate::{
    ids::FilterId,
    sql::{Db, Json, Queries},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SavedFilter {
    pub id: FilterId,
    pub name: String,
    // Flat, so that forgetting finds the same fields in the journal as in the row.
    #[serde(flatten)]
    pub criteria: Criteria,
}

const SELECT: &str = "SELECT id, name, project, tag, text, choices FROM saved_filters";

fn read(row: &Row<'_>) -> rusqlite::Result<SavedFilter> {
    let Json(choices) = row.get(5)?;
    let criteria =
        Criteria { project: row.get(2)?, tag: row.get(3)?, text: row.get(4)?, ..choices };
    Ok(SavedFilter { id: row.get(0)?, name: row.get(1)?, criteria })
}

/// Oldest first.
pub(crate) fn all(db: &Connection) -> Db<Vec<SavedFilter>> {
    db.rows(&format!("{SELECT} ORDER BY id"), [], read)
}

pub(crate) fn of_project(db: &Connection, project: &str) -> Db<Vec<SavedFilter>> {
    db.rows(&format!("{SELECT} WHERE project = ?"), [project], read)
}

pub(crate) fn find(db: &Connection, id: FilterId) -> Db<Option<SavedFilter>> {
    db.row(&format!("{SELECT} WHERE id = ?"), [id], read)
}

pub(crate) fn save(db: &Connection, filter: &SavedFilter) -> Db<()> {
    let Criteria { project, tag, text, .. } = &filter.criteria;
    let choices = Criteria { project: None, tag: None, text: None, ..filter.criteria.clone() };
    let values = params![filter.id, filter.name, project, tag, text, Json(&choices)];
    db.run("REPLACE INTO saved_filters VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
}

pub(crate) fn remove(db: &Connection, id: FilterId) -> Db<()> {
    db.run("DELETE FROM saved_filters WHERE id = ?", [id]).map(drop)
}
