//! A saved report's row.

use rusqlite::{Connection, params};

use super::report::SavedReport;
use crate::{
    ids::ReportId,
    sql::{Db, Json, Queries},
};

pub(crate) fn find(db: &Connection, id: ReportId) -> Db<Option<SavedReport>> {
    let body: Option<Json<_>> = db.optional("SELECT body FROM reports WHERE id = ?", [id])?;
    Ok(body.map(|json| json.0))
}

pub(crate) fn save(db: &Connection, report: &SavedReport) -> Db<()> {
    db.run("REPLACE INTO reports VALUES (?, ?)", params![report.id, Json(report)]).map(drop)
}

pub(crate) fn remove(db: &Connection, id: ReportId) -> Db<()> {
    db.run("DELETE FROM reports WHERE id = ?", [id]).map(drop)
}
