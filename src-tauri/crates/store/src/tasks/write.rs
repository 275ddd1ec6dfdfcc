//! Adding, editing, completing and deleting: the one path for a click, the agent and the terminal.

use std::collections::HashSet;

use base::{Error, Result, Status, text};
use when::Context;

use super::{
    Tasks,
    fields::check_level,
    model::{Place, TaskEdit},
    order,
};
use crate::{
    ids::{BatchId, TaskId},
    journal::{
        Writer,
        model::{Author, Receipt, Written},
        record::Record,
    },
    records::{
        project_rows::{self, Project},
        task::Task,
        task_rows,
    },
    settings,
    sql::{Db, Queries},
};

/// The tasks that one command names.
pub(super) type Chosen = HashSet<TaskId>;

impl Tasks<'_> {
    /// Adds all the tasks or none. Each is given its id, place and time of creation.
    pub fn add(self, author: &Author, tasks: Vec<Task>) -> Result<Written<Vec<Task>>> {
        self.store.journal().write(author, |writer| {
            let add = |task: Task| {
                if task.parent.is_none() {
                    project_rows::check_not_archived(writer.db, &task)?;
                }
                writer.add(Task { uid: uuid::Uuid::new_v4().to_string(), ..task })
            };
            tasks.into_iter().map(add).collect()
        })
    }

    /// Edits all the tasks or none. Returns them, and then the next task of each repeat that the
    /// edit completed. A subtask that is moved together with its parent stays under it.
    pub fn edit(
        self,
        author: &Author,
        ids: &[TaskId],
        edit: &TaskEdit,
        place: Option<Place>,
        dates: &Context,
    ) -> Result<Written<Vec<Task>>> {
        let (chosen, unmoved): (Chosen, _) = (ids.iter().copied().collect(), edit.without_move());
        self.store.journal().write(author, |writer| {
            let mut following = Vec::new();
            // A task that is named twice is not shifted twice.
            let mut seen = Chosen::new();
            for &id in ids.iter().filter(|id| seen.insert(**id)) {
                let edit = match &unmoved {
                    Some(unmoved) if task_rows::is_under(writer.db, id, &chosen)? => unmoved,
                    _ => edit,
                };
                following.extend(writer.edit(id, edit, &chosen, dates)?);
            }
            if let Some(place) = place {
                order::place(writer, ids, place)?;
            }
            ids.iter().chain(&following).map(|&id| task_rows::get(writer.db, id)).collect()
        })
    }

    /// Edits a task as part of an `earlier` batch if nothing has come between, so that text which
    /// is saved again and again as it is typed is one Undo.
    pub fn amend(
        self,
        author: &Author,
        id: TaskId,
        edit: &TaskEdit,
        earlier: Option<BatchId>,
        dates: &Context,
    ) -> Result<Receipt> {
        let written = self.store.journal().write(author, |writer| {
            earlier.map_or(Ok(()), |batch| writer.resume(batch))?;
            writer.edit(id, edit, &Chosen::from([id]), dates)
        })?;
        Ok(written.receipt)
    }
}

impl Writer<'_> {
    pub(super) fn add(&mut self, mut task: Task) -> Db<Task> {
        task.created = self.now.timestamp();
        if let Some(parent) = task.parent {
            let parent = task_rows::get(self.db, parent)?;
            (task.project, task.heading) = (parent.project, parent.heading);
        }
        self.settle(&mut task)?;
        self.filing(&task, |writer| writer.insert(task.clone()))
    }

    /// Runs a write that puts a task in its project and heading, and stores them if they are new.
    pub(crate) fn filing<T>(
        &mut self,
        task: &Task,
        write: impl FnOnce(&mut Self) -> Db<T>,
    ) -> Db<T> {
        let Some(name) = &task.project else { return write(self) };
        let before = project_rows::keep_place(self.db, task)?;
        let value = write(self)?;
        let mut project =
            before.clone().unwrap_or(Project { name: name.clone(), ..Project::default() });
        let new_heading =
            task.heading.clone().filter(|heading| !project.headings.contains(heading));
        project.headings.extend(new_heading);
        self.put(before.map(Record::Project), Some(Record::Project(project)))?;
        Ok(value)
    }

    /// Stores a settled task under a new id, last in the manual order.
    pub(super) fn insert(&mut self, mut task: Task) -> Db<Task> {
        if let Some(parent) = task.parent {
            check_level(task_rows::line(self.db, parent)?.len() + 1)?;
        }
        task.id = TaskId(task_rows::next_id(self.db, "tasks")?);
        task.position = order::last(self.db)?;
        self.put(None, Some(Record::Task(task.clone())))?;
        Ok(task)
    }

    pub(crate) fn change(&mut self, task: Task, change: impl FnOnce(&mut Task)) -> Db<()> {
        let mut after = task.clone();
        change(&mut after);
        self.put(Some(Record::Task(task)), Some(Record::Task(after)))
    }

    /// Checks a task, and spells its project, heading and tags as they are already spelt.
    pub(crate) fn settle(&self, task: &mut Task) -> Db<()> {
        task.tidy()?;
        if let Some(project) = &mut task.project {
            *project = project_rows::spelling(self.db, project)?.unwrap_or(project.clone());
        }
        if task.heading.is_some()
            && let Some(project) = project_rows::keep_place(self.db, task)?
        {
            project.respell_heading(task);
        }
        self.respell_tags(task)
    }

    pub(super) fn respell_tags(&self, task: &mut Task) -> Db<()> {
        for tag in &mut task.tags {
            let known =
                self.db.optional("SELECT tag FROM task_tags WHERE tag = ?", [tag.as_str()])?;
            *tag = known.unwrap_or(tag.clone());
        }
        Ok(())
    }

    /// Returns the next task, if the edit completed a repeat.
    pub(crate) fn edit(
        &mut self,
        id: TaskId,
        edit: &TaskEdit,
        chosen: &Chosen,
        dates: &Context,
    ) -> Db<Option<TaskId>> {
        let before = task_rows::get(self.db, id)?;
        let mut task = Task { status: edit.status.unwrap_or(before.status), ..before.clone() };
        let reopening = before.status.is_closed() && !task.status.is_closed();
        let sequel = if reopening { self.untouched_sequel(&before)? } else { None };
        let sequel =
            sequel.filter(|sequel| !sequel.tasks.iter().any(|task| chosen.contains(&task.id)));
        if let Some(sequel) = &sequel {
            task.set_recurrence(Some(&sequel.rule));
        }
        task.apply(edit, dates, &settings::load(self.db)?)?;
        self.settle(&mut task)?;
        self.keep_with_parent(&before, &mut task)?;
        if task.parent.is_none() && task.project != before.project {
            project_rows::check_not_archived(self.db, &task)?;
        }
        self.carry_subtasks((&before, &task), edit, chosen, dates)?;
        let following = if is_filed_alike(&task, &before) {
            self.replace(before, task)?
        } else {
            self.refile(before, task)?
        };
        for copy in sequel.into_iter().flat_map(|sequel| sequel.tasks).rev() {
            self.put(Some(Record::Task(copy)), None)?;
        }
        Ok(following)
    }

    fn replace(&mut self, before: Task, mut task: Task) -> Db<Option<TaskId>> {
        let closing = task.status.is_closed() && !before.status.is_closed();
        let following = if closing { self.close(&mut task)? } else { None };
        task.completed.take_if(|_| !task.status.is_closed());
        self.put(Some(Record::Task(before)), Some(Record::Task(task)))?;
        Ok(following)
    }

    /// Replaces a task whose project or heading has changed, and brings its subtasks along.
    fn refile(&mut self, before: Task, task: Task) -> Db<Option<TaskId>> {
        project_rows::keep_place(self.db, &before)?;
        let subtasks = task_rows::descendants(self.db, task.id)?;
        let moved =
            Task { project: task.project.clone(), heading: task.heading.clone(), ..before.clone() };
        self.filing(&moved, |writer| {
            for each in std::iter::once(before).chain(subtasks) {
                writer.change(each, |each| {
                    (each.project, each.heading) = (task.project.clone(), task.heading.clone());
                })?;
            }
            Ok(())
        })?;
        self.replace(moved, task)
    }

    /// A subtask lives where its parent does: it follows a new parent, and leaves the old one if
    /// it is moved elsewhere.
    fn keep_with_parent(&self, before: &Task, task: &mut Task) -> Db<()> {
        let Some(parent) = task.parent else { return Ok(()) };
        let parent = task_rows::get(self.db, parent)?;
        if task.parent == before.parent {
            if !is_filed_alike(task, before) && !is_filed_alike(task, &parent) {
                task.parent = None;
            }
        } else if task_rows::line(self.db, parent.id)?.contains(&task.id) {
            return Err(Error::new(
                "bad_parent",
                text!("A task cannot be a subtask of itself.", "任务不能成为自己的子任务。"),
                text!(
                    "Choose a parent that is not this task or one of its subtasks.",
                    "请选择该任务及其子任务以外的任务作为父任务。"
                ),
            )
            .into());
        } else {
            check_level(
                task_rows::line(self.db, parent.id)?.len() + task_rows::height(self.db, task.id)?,
            )?;
            (task.project, task.heading) = (parent.project, parent.heading);
        }
        Ok(())
    }

    /// Closes the open subtasks too, and makes the next task of a repeat that is done.
    fn close(&mut self, task: &mut Task) -> Db<Option<TaskId>> {
        let subtasks = task_rows::descendants(self.db, task.id)?;
        let now = self.now.clone();
        let following =
            if task.status == Status::Done { self.repeat(task, &subtasks, &now)? } else { None };
        task.completed = Some(self.now.timestamp());
        for subtask in subtasks.into_iter().filter(|subtask| !subtask.status.is_closed()) {
            self.change(subtask, |subtask| {
                (subtask.status, subtask.completed) = (task.status, task.completed);
            })?;
        }
        Ok(following)
    }
}

fn is_filed_alike(one: &Task, other: &Task) -> bool {
    (&one.project, &one.heading) == (&other.project, &other.heading)
}
