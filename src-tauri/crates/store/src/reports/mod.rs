//! Reports on the tasks, and those that are saved.

mod making;

use base::Result;

use crate::{
    database::noun,
    ids::ReportId,
    journal::{
        model::{Author, Receipt, Written},
        record::Record,
    },
    records::{
        report::{Report, SavedReport},
        report_rows, task_rows,
    },
    sql::{Json, Queries},
};

noun! { reports -> Reports }

impl Reports<'_> {
    /// Newest first.
    pub fn saved(self) -> Result<Vec<SavedReport>> {
        let bodies: Vec<Json<_>> =
            self.store.read(|db| db.values("SELECT body FROM reports ORDER BY id DESC", []))?;
        Ok(bodies.into_iter().map(|json| json.0).collect())
    }

    pub fn save(
        self,
        author: &Author,
        title: String,
        report: Report,
        summary: Option<String>,
    ) -> Result<Written<SavedReport>> {
        self.store.journal().write(author, |writer| {
            let id = ReportId(task_rows::next_id(writer.db, "reports")?);
            let (created, report) = (writer.now.timestamp(), Some(report));
            let saved = SavedReport { id, title, created, report, summary, chat: None };
            writer.put(None, Some(Record::Report(saved.clone())))?;
            Ok(saved)
        })
    }

    pub fn delete(self, author: &Author, id: ReportId) -> Result<Receipt> {
        let deleted = self.store.journal().write(author, |writer| {
            writer.put(report_rows::find(writer.db, id)?.map(Record::Report), None)
        });
        Ok(deleted?.receipt)
    }
}
