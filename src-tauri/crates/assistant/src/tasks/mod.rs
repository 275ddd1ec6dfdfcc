//! Commands on tasks. None needs a model or the network.

mod quick_add;

use std::{path::Path, sync::Arc};

use base::{Error, Result};
use exchange::Format;
use sandbox::Worker;
use serde::Serialize;
use store::{
    Author, BatchId, Change, Criteria, ExportOutcome, FilterId, ImportOutcome, ImportRequest,
    MoveTarget, Overview, Place, ProjectEdit, Receipt, Reversal, SavedFilter, Store, Task,
    TaskEdit, TaskFields, TaskId, TaskPage, TaskQuery, TaskRow, UnknownTable, Written,
};
use ts_rs::TS;
use when::{Timed, When};

pub use self::quick_add::{QuickAddLine, QuickAddPreview};
use crate::{commands::commands, settings::Settings};

pub struct Tasks {
    pub(crate) store: Arc<Store>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) author: Author,
    pub(crate) reader: Worker,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct DateReading {
    pub when: When,
    /// The length of a range of times.
    pub minutes: Option<u32>,
}

#[commands]
impl Tasks {
    #[reads(Tasks)]
    fn overview(&self) -> Result<Overview> {
        self.store.tasks().overview()
    }

    #[reads(Tasks)]
    pub fn list_tasks(&self, query: TaskQuery) -> Result<TaskPage> {
        self.store.tasks().list(&query)
    }

    fn task_ids(&self, query: TaskQuery) -> Result<Vec<TaskId>> {
        self.store.tasks().ids(&query)
    }

    #[reads(Tasks)]
    pub fn task(&self, id: TaskId) -> Result<TaskRow> {
        self.store.tasks().get(id)
    }

    pub fn add_task(&self, fields: TaskFields) -> Result<Written<Task>> {
        let mut task = Task::default();
        task.fill(&fields, &self.settings.dates()?, &self.settings.day()?)?;
        let Written { mut value, receipt } = self.store.tasks().add(&self.author, vec![task])?;
        Ok(Written { value: value.pop().ok_or_else(|| Error::internal("no task"))?, receipt })
    }

    pub fn preview_quick_add(&self, line: QuickAddLine) -> Result<QuickAddPreview> {
        quick_add::preview(&self.store, &self.settings.dates()?, &line)
    }

    /// Adds a task for each line, as one change.
    pub fn quick_add(&self, lines: Vec<QuickAddLine>) -> Result<Written<Vec<Task>>> {
        self.store
            .tasks()
            .add(&self.author, quick_add::read_all(&self.store, &self.settings.dates()?, &lines)?)
    }

    pub fn edit_tasks(
        &self,
        ids: Vec<TaskId>,
        edit: TaskEdit,
        place: Option<Place>,
    ) -> Result<Receipt> {
        Ok(self
            .store
            .tasks()
            .edit(&self.author, &ids, &edit, place, &self.settings.dates()?)?
            .receipt)
    }

    fn amend_task(&self, id: TaskId, edit: TaskEdit, earlier: Option<BatchId>) -> Result<Receipt> {
        self.store.tasks().amend(&self.author, id, &edit, earlier, &self.settings.dates()?)
    }

    fn move_tasks(
        &self,
        ids: Vec<TaskId>,
        to: MoveTarget,
        place: Option<Place>,
    ) -> Result<Receipt> {
        self.store.tasks().move_to(&self.author, &ids, to, place, &self.settings.dates()?)
    }

    pub fn delete_tasks(&self, ids: Vec<TaskId>) -> Result<Receipt> {
        Ok(self.store.tasks().delete(&self.author, &ids)?.receipt)
    }

    fn edit_project(&self, name: String, edit: ProjectEdit) -> Result<Receipt> {
        self.store.projects().edit(&self.author, &name, &edit)
    }

    /// What the project that had this name is called now. Null if it was deleted.
    fn present_project_name(&self, name: String) -> Result<Option<String>> {
        self.store.projects().present_name(&name)
    }

    /// Adds a filter, or replaces the one with this id.
    fn save_filter(
        &self,
        id: Option<FilterId>,
        name: String,
        criteria: Criteria,
    ) -> Result<Written<SavedFilter>> {
        self.store.saved_filters().save(&self.author, id, &name, criteria)
    }

    fn delete_filter(&self, id: FilterId) -> Result<Receipt> {
        self.store.saved_filters().delete(&self.author, id)
    }

    /// Reads a date as a task's fields would.
    fn read_date(&self, text: String) -> Result<DateReading> {
        let Timed { when, minutes, .. } = when::parse_moment(&text, &self.settings.dates()?)?;
        Ok(DateReading { when, minutes })
    }

    /// Reads a time of day, as HH:MM.
    fn read_time(&self, text: String, twelve_hours: bool) -> Result<String> {
        let time = when::parse_time(&text, twelve_hours, &self.settings.dates()?)?;
        Ok(format!("{:02}:{:02}", time.hour(), time.minute()))
    }

    /// In minutes.
    pub fn read_length(&self, text: String) -> Result<u32> {
        when::parse_length(&text, &self.settings.dates()?)
    }

    /// Whether any reminder is still to go off.
    #[reads(Tasks)]
    fn has_reminders(&self) -> Result<bool> {
        self.store.tasks().has_alarms()
    }

    pub fn snooze(&self, id: TaskId, minutes: u16) -> Result<()> {
        self.store.tasks().snooze(id, minutes)
    }

    pub fn undo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.store.journal().undo(batch)
    }

    pub fn redo(&self, batch: Option<BatchId>) -> Result<Reversal> {
        self.store.journal().redo(batch)
    }

    pub fn import_tasks(&self, request: ImportRequest) -> Result<ImportOutcome> {
        let order = self.settings.dates()?.order;
        self.store.tasks().import(&self.author, &request, order, &self.reader)
    }

    fn unknown_table(&self, request: ImportRequest) -> Result<UnknownTable> {
        self.store.tasks().unknown_table(&request, &self.reader)
    }

    fn export_tasks(&self, format: Format, path: String) -> Result<ExportOutcome> {
        let (text, outcome) = self.store.tasks().export(format)?;
        base::write_file(Path::new(&path), text).map(|()| outcome)
    }
}

impl Tasks {
    /// Unlike the window's Undo, it also takes back a command that another app gave.
    pub fn undo_last_command(&self) -> Result<Reversal> {
        self.store.journal().undo_last_command()
    }

    pub fn can_reverse(&self, batch: BatchId) -> Result<bool> {
        self.store.journal().has(batch)
    }

    /// All that a batch changed, where a receipt lists only the first changes.
    pub fn changes(&self, batch: Option<BatchId>) -> Result<Vec<Change>> {
        batch.map_or(Ok(Vec::new()), |batch| self.store.journal().changes(batch))
    }

    pub fn export_text(&self, format: Format) -> Result<(String, ExportOutcome)> {
        self.store.tasks().export(format)
    }
}
