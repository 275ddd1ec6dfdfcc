//! Deleting tasks. Very many go in slices, so that other writers get in.

use std::collections::HashSet;

use base::Result;
use rusqlite::Connection;

use super::Tasks;
use crate::{
    ids::TaskId,
    journal::{
        Writer,
        at_length::MANY,
        model::{Author, Written},
        record::Record,
    },
    records::{project_rows, task::Task, task_rows},
    sql::Db,
};

const TASKS_IN_A_STEP: usize = 50;

impl Tasks<'_> {
    /// Deletes tasks with their subtasks. If one of them does not exist, none is deleted.
    pub fn delete(self, author: &Author, ids: &[TaskId]) -> Result<Written<Vec<Task>>> {
        let (tasks, doomed) = self.store.read_at_length(|db| {
            let tasks = ids.iter().map(|&id| task_rows::get(db, id)).collect::<Db<Vec<_>>>()?;
            Ok((tasks, with_subtasks(db, ids)?))
        })?;
        if doomed.len() < MANY {
            return self.store.journal().write(author, |writer| writer.delete(ids).map(|()| tasks));
        }
        let mut steps = doomed.chunks(TASKS_IN_A_STEP);
        let receipt = self.store.journal().write_at_length(
            self.store.journal().intent_log()?,
            author,
            doomed.len(),
            |writer| {
                let Some(ids) = steps.next() else { return Ok(false) };
                task_rows::erasing_later(writer.db, || writer.delete(ids))?;
                Ok(true)
            },
        )?;
        task_rows::erase_removed(self.store)?;
        Ok(Written { value: tasks, receipt })
    }
}

impl Writer<'_> {
    /// Passes over a task that has already gone.
    fn delete(&mut self, ids: &[TaskId]) -> Db<()> {
        for &id in ids {
            let Some(task) = task_rows::find(self.db, id)? else { continue };
            project_rows::keep_place(self.db, &task)?;
            for subtask in task_rows::descendants(self.db, id)?.into_iter().rev() {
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
        let subtasks = task_rows::descendants(db, id)?.into_iter().rev().map(|task| task.id);
        all.extend(subtasks.chain([id]).filter(|&id| seen.insert(id)));
    }
    Ok(all)
}
