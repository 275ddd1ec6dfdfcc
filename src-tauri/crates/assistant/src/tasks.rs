//! Commands on tasks. None needs a model or the network.

use std::path::Path;

use base::{Error, Result};
use exchange::Format;
use store::{
    BatchId, Change, ImportOutcome, ImportRequest, MoveTarget, Overview, Place, ProjectEdit,
    Receipt, Reversal, Task, TaskEdit, TaskFields, TaskId, TaskPage, TaskQuery, TaskRow, Written,
};
use when::When;

use crate::{Assistant, Event, commands::commands};

commands! {
    TaskCommand, TaskReplies;
    blocking {
        fn overview() -> Overview;
        fn list_tasks(query: TaskQuery) -> TaskPage;
        fn task_ids(query: TaskQuery) -> Vec<TaskId>;
        fn task(id: TaskId) -> TaskRow;
        fn add_task(fields: TaskFields) -> Written<Task>;
        fn edit_tasks(ids: Vec<TaskId>, edit: TaskEdit, place: Option<Place>) -> Receipt;
        fn amend_task(id: TaskId, edit: TaskEdit, earlier: Option<BatchId>) -> Receipt;
        fn move_tasks(ids: Vec<TaskId>, to: MoveTarget, place: Option<Place>) -> Receipt;
        fn delete_tasks(ids: Vec<TaskId>) -> Receipt;
        fn edit_project(name: String, edit: ProjectEdit) -> Receipt;
        fn read_date(text: String) -> When;
        fn snooze(id: TaskId, minutes: u16) -> ();
        fn undo(batch: Option<BatchId>) -> Reversal;
        fn redo(batch: Option<BatchId>) -> Reversal;
        fn import_tasks(request: ImportRequest) -> ImportOutcome;
        fn export_tasks(format: Format, path: String) -> u32;
    }
    awaited {}
}

impl Assistant {
    fn overview(&self) -> Result<Overview> {
        self.store().overview()
    }

    pub fn list_tasks(&self, query: TaskQuery) -> Result<TaskPage> {
        self.store().list_tasks(&query)
    }

    fn task_ids(&self, query: TaskQuery) -> Result<Vec<TaskId>> {
        self.store().task_ids(&query)
    }

    pub fn task(&self, id: TaskId) -> Result<TaskRow> {
        self.store().task(id)
    }

    fn add_task(&self, fields: TaskFields) -> Result<Written<Task>> {
        let mut task = Task::default();
        task.fill(&fields, &self.dates()?)?;
        let Written { mut value, receipt } = self.store().add_tasks(&self.author(), vec![task])?;
        Ok(Written { value: value.pop().ok_or_else(|| Error::internal("no task"))?, receipt })
    }

    pub fn edit_tasks(
        &self,
        ids: Vec<TaskId>,
        edit: TaskEdit,
        place: Option<Place>,
    ) -> Result<Receipt> {
        Ok(self.store().edit_tasks(&self.author(), &ids, &edit, place, &self.dates()?)?.receipt)
    }

    fn amend_task(&self, id: TaskId, edit: TaskEdit, earlier: Option<BatchId>) -> Result<Receipt> {
        self.store().amend_task(&self.author(), id, &edit, earlier, &self.dates()?)
    }

    fn move_tasks(
        &self,
        ids: Vec<TaskId>,
        to: MoveTarget,
        place: Option<Place>,
    ) -> Result<Receipt> {
        self.store().move_tasks(&self.author(), &ids, to, place, &self.dates()?)
    }

    fn delete_tasks(&self, ids: Vec<TaskId>) -> Result<Receipt> {
        Ok(self.store().delete_tasks(&self.author(), &ids)?.receipt)
    }

    fn edit_project(&self, name: String, edit: ProjectEdit) -> Result<Receipt> {
        self.store().edit_project(&self.author(), &name, &edit)
    }

    /// Reads a date as a task's fields would.
    fn read_date(&self, text: String) -> Result<When> {
        when::parse_when(&text, &self.dates()?)
    }

    pub fn snooze(&self, id: TaskId, minutes: u16) -> Result<()> {
        self.store().snooze(id, minutes)
    }

    /// Asks the main window to show a task.
    pub fn reveal(&self, task: TaskId) {
        self.emit(Event::Reveal { task });
    }

    pub fn undo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.store().undo(batch)
    }

    pub fn redo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.store().redo(batch)
    }

    pub fn can_reverse(&self, batch: BatchId) -> Result<bool> {
        self.store().is_in_journal(batch)
    }

    /// All that a batch changed, where a receipt lists only the first changes.
    pub fn changes(&self, batch: Option<BatchId>) -> Result<Vec<Change>> {
        batch.map_or(Ok(Vec::new()), |batch| self.store().changes(batch))
    }

    pub fn import_tasks(&self, request: ImportRequest) -> Result<ImportOutcome> {
        self.store().import(&self.author(), &request, self.dates()?.order)
    }

    pub fn export_text(&self, format: Format) -> Result<String> {
        Ok(self.store().export(format)?.0)
    }

    /// Returns how many tasks were written.
    fn export_tasks(&self, format: Format, path: String) -> Result<u32> {
        let (text, count) = self.store().export(format)?;
        base::write_file(Path::new(&path), text).map(|()| count)
    }
}
