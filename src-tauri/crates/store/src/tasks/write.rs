//! Adding, editing, completing and deleting: the one path for a click, the agent and the terminal.

use std::collections::HashMap;

use base::{Error, Result, Status, text};
use jiff::SignedDuration;
use when::{Context, Reminder, Repeat, When};

use super::{fields::check_level, order, projects, rows};
use crate::{
    Author, Place, Store, Task, TaskEdit, TaskId, Written,
    journal::{Record, Writer},
    sql::{Db, Queries},
};

impl Store {
    /// Adds all the tasks or none. Each is given its id, place and time of creation.
    pub fn add_tasks(&self, author: &Author, tasks: Vec<Task>) -> Result<Written<Vec<Task>>> {
        self.journalled(author, |writer| tasks.into_iter().map(|task| writer.add(task)).collect())
    }

    /// Edits all the tasks or none. Returns them, and then the next task of each repeat that the
    /// edit completed.
    pub fn edit_tasks(
        &self,
        author: &Author,
        ids: &[TaskId],
        edit: &TaskEdit,
        place: Option<Place>,
        dates: &Context,
    ) -> Result<Written<Vec<Task>>> {
        self.journalled(author, |writer| {
            let mut following = Vec::new();
            for &id in ids {
                following.extend(writer.edit(id, edit, dates)?);
            }
            if let Some(place) = place {
                order::place(writer, ids, place)?;
            }
            ids.iter().chain(&following).map(|&id| rows::get(writer.db, id)).collect()
        })
    }

    /// Deletes tasks with their subtasks.
    pub fn delete_tasks(&self, author: &Author, ids: &[TaskId]) -> Result<Written<Vec<Task>>> {
        self.journalled(author, |writer| {
            let tasks = ids.iter().map(|&id| rows::get(writer.db, id)).collect::<Db<Vec<_>>>()?;
            rows::removing(writer.db, ids.len(), || {
                for &id in ids {
                    let task = rows::find(writer.db, id)?;
                    for task in rows::descendants(writer.db, id)?.into_iter().rev().chain(task) {
                        writer.put(Some(Record::Task(task)), None)?;
                    }
                }
                Ok(tasks)
            })
        })
    }
}

impl Writer<'_> {
    fn add(&mut self, mut task: Task) -> Db<Task> {
        task.uid = uuid::Uuid::new_v4().to_string();
        task.created = self.now.timestamp();
        if let Some(parent) = task.parent {
            let parent = rows::get(self.db, parent)?;
            (task.project, task.heading) = (parent.project, parent.heading);
        }
        self.settle(&mut task)?;
        self.insert(task)
    }

    /// Stores a settled task under a new id, last in the manual order.
    pub(super) fn insert(&mut self, mut task: Task) -> Db<Task> {
        if let Some(parent) = task.parent {
            check_level(rows::level(self.db, parent)? + 1)?;
        }
        task.id = TaskId(rows::next_id(self.db, "tasks")?);
        task.position = order::last(self.db)?;
        self.put(None, Some(Record::Task(task.clone())))?;
        Ok(task)
    }

    pub(super) fn change(&mut self, task: Task, change: impl FnOnce(&mut Task)) -> Db<()> {
        let mut after = task.clone();
        change(&mut after);
        self.put(Some(Record::Task(task)), Some(Record::Task(after)))
    }

    /// Checks a task, and spells its project and tags as they are already spelt.
    pub(super) fn settle(&self, task: &mut Task) -> Db<()> {
        task.tidy()?;
        self.respell(task)
    }

    pub(super) fn respell(&self, task: &mut Task) -> Db<()> {
        if let Some(project) = &mut task.project {
            *project = projects::spelling(self.db, project)?.unwrap_or(project.clone());
        }
        for tag in &mut task.tags {
            let known =
                self.db.optional("SELECT tag FROM task_tags WHERE tag = ?", [tag.as_str()])?;
            *tag = known.unwrap_or(tag.clone());
        }
        Ok(())
    }

    fn edit(&mut self, id: TaskId, edit: &TaskEdit, dates: &Context) -> Db<Option<TaskId>> {
        let before = rows::get(self.db, id)?;
        let mut task = before.clone();
        task.apply(edit, dates)?;
        self.settle(&mut task)?;
        self.keep_with_parent(&before, &mut task)?;
        if (&task.project, &task.heading) != (&before.project, &before.heading) {
            for subtask in rows::descendants(self.db, id)? {
                self.change(subtask, |subtask| {
                    (subtask.project, subtask.heading) =
                        (task.project.clone(), task.heading.clone());
                })?;
            }
        }
        task.status = edit.status.unwrap_or(task.status);
        let closing = task.status.is_closed() && !before.status.is_closed();
        let following = if closing { self.close(&mut task)? } else { None };
        task.completed.take_if(|_| !task.status.is_closed());
        self.put(Some(Record::Task(before)), Some(Record::Task(task)))?;
        Ok(following)
    }

    /// A subtask lives where its parent does: it follows a new parent, and leaves the old one if
    /// it is moved elsewhere.
    fn keep_with_parent(&self, before: &Task, task: &mut Task) -> Db<()> {
        let Some(parent) = task.parent else { return Ok(()) };
        let parent = rows::get(self.db, parent)?;
        if task.parent == before.parent {
            task.parent
                .take_if(|_| task.project != before.project && task.project != parent.project);
        } else if rows::is_within(self.db, parent.id, task.id)? {
            return Err(Error::new(
                "bad_parent",
                text!("A task cannot be a subtask of itself.", "任务不能成为自己的子任务。"),
                text!("Choose a parent outside it.", "请选择它之外的任务作为上级。"),
            )
            .into());
        } else {
            check_level(rows::level(self.db, parent.id)? + rows::height(self.db, task.id)?)?;
            (task.project, task.heading) = (parent.project, parent.heading);
        }
        Ok(())
    }

    /// Closes the open subtasks too, and makes the next task of a repeat that is done.
    fn close(&mut self, task: &mut Task) -> Db<Option<TaskId>> {
        let subtasks = rows::descendants(self.db, task.id)?;
        let repeat = task.recurrence().filter(|_| task.status == Status::Done);
        let due = task.due.unwrap_or(When::Day(self.now.date()));
        let mut following = None;
        if let Some((next, repeat)) = repeat.and_then(|rule| rule.next(due, self.now.datetime())) {
            following = Some(self.repeat(task, &subtasks, due, next, &repeat)?);
            // The rule moves on, so that reopening and completing again makes no second copy.
            task.set_recurrence(None);
        }
        task.completed = Some(self.now.timestamp());
        for subtask in subtasks.into_iter().filter(|subtask| !subtask.status.is_closed()) {
            self.change(subtask, |subtask| {
                (subtask.status, subtask.completed) = (task.status, task.completed);
            })?;
        }
        Ok(following)
    }

    fn repeat(
        &mut self,
        task: &Task,
        subtasks: &[Task],
        due: When,
        next: When,
        rule: &Repeat,
    ) -> Db<TaskId> {
        let gap = next.date().duration_since(due.date());
        let mut copy = reopened(task, gap)?;
        copy.due = Some(next);
        copy.set_recurrence(Some(rule));
        let copy = self.add(copy)?;
        let id = copy.id;
        self.change(copy, |copy| copy.position = task.position)?;
        let mut copies = HashMap::from([(task.id, id)]);
        for subtask in subtasks {
            let parent = subtask.parent.and_then(|parent| copies.get(&parent).copied());
            copies.insert(subtask.id, self.add(Task { parent, ..reopened(subtask, gap)? })?.id);
        }
        Ok(id)
    }
}

/// An open copy of a task, with all its dates later by `gap`.
fn reopened(task: &Task, gap: SignedDuration) -> Db<Task> {
    let later = |when: When| when.date().checked_add(gap).map(|day| when.on(day));
    let mut copy = Task { status: Status::Open, completed: None, ..task.clone() };
    copy.due = task.due.map(later).transpose()?;
    copy.start = task.start.map(|start| start.checked_add(gap)).transpose()?;
    for reminder in &mut copy.reminders {
        if let Reminder::At { at } = reminder {
            *at = later(*at)?;
        }
    }
    Ok(copy)
}
