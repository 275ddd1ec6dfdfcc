use base::Result;
use rusqlite::{Connection, params};

use super::rows;
use crate::{
    Author, Receipt, Report, ReportId, SavedReport, Store, Written,
    journal::Record,
    sql::{Db, Json, Queries},
};

impl Store {
    /// Newest first.
    pub fn saved_reports(&self) -> Result<Vec<SavedReport>> {
        let bodies: Vec<Json<_>> =
            self.read(|db| db.values("SELECT body FROM reports ORDER BY id DESC", []))?;
        Ok(bodies.into_iter().map(|json| json.0).collect())
    }

    pub fn save_report(
        &self,
        author: &Author,
        title: String,
        report: Report,
        summary: Option<String>,
    ) -> Result<Written<SavedReport>> {
        self.journalled(author, |writer| {
            let id = ReportId(rows::next_id(writer.db, "reports")?);
            let (created, report) = (writer.now.timestamp(), Some(report));
            let saved = SavedReport { id, title, created, report, summary, chat: None };
            writer.put(None, Some(Record::Report(saved.clone())))?;
            Ok(saved)
        })
    }

    pub fn delete_report(&self, author: &Author, id: ReportId) -> Result<Receipt> {
        let deleted = self.journalled(author, |writer| {
            writer.put(find(writer.db, id)?.map(Record::Report), None)
        });
        Ok(deleted?.receipt)
    }
}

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
