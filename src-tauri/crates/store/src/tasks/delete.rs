//! Deleting tasks. Very many go in slices, so that other writers get in.

use std::collections::HashSet;

use base::Result;
use rusqlite::Connection;

use super::{projects, rows};
use crate::{
    Author, Store, Task, TaskId, Written,
    journal::{MANY, Record, Writer},
    slices::LONG_SLICE,
    sql::Db,
};

const TASKS_IN_A_STEP: usize = 50;

impl Store {
    /// Deletes tasks with their subtasks, all of them or none.
    pub fn delete_tasks(&self, author: &Author, ids: &[TaskId]) -> Result<Written<Vec<Task>>> {
        let (tasks, doomed) = self.read_at_length(|db| {
            let tasks = ids.iter().map(|&id| rows::get(db, id)).collect::<Db<Vec<_>>>()?;
            Ok((tasks, with_subtasks(db, ids)?))
        })?;
        if doomed.len() < MANY {
            return self.journalled(author, |writer| writer.delete(ids).map(|()| tasks));
        }
        let mut steps = doomed.chunks(TASKS_IN_A_STEP);
        let receipt =
            self.journalled_at_length(self.intent_log()?, author, doomed.len(), |writer| {
                let Some(ids) = steps.next() else { return Ok(false) };
                rows::erasing_later(writer.db, || writer.delete(ids))?;
                Ok(true)
            })?;
        self.erase_removed_tasks()?;
        Ok(Written { value: tasks, receipt })
    }

    /// Rewrites the search index without the words that [`rows::erasing_later`] left there.
    pub(crate) fn erase_removed_tasks(&self) -> Result<()> {
        let mut is_first = true;
        self.in_slices(LONG_SLICE, None, |db| {
            rows::erase_removed(db, std::mem::take(&mut is_first))
        })
    }
}

impl Writer<'_> {
    /// Passes over a task that has already gone.
    fn delete(&mut self, ids: &[TaskId]) -> Db<()> {
        for &id in ids {
            let Some(task) = rows::find(self.db, id)? else { continue };
            projects::keep_place(self.db, &task)?;
            for subtask in rows::descendants(self.db, id)?.into_iter().rev() {
                self.put(Some(Record::Task(subtask)), None)?;
            }
            self.put(Some(Record::Task(task)), None)?;
        }
        Ok(())
    }
}

/// Each task once, after its subtasks.
fn with_subtasks(db: &Connection, ids: &[TaskId]) -> Db<Vec<TaskId>> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for &id in ids {
        let subtasks = rows::descendants(db, id)?.into_iter().rev().map(|task| task.id);
        all.extend(subtasks.chain([id]).filter(|&id| seen.insert(id)));
    }
    Ok(all)
}
