//! What an import will write. It is worked out by reading alone, and a preview shows just this.

use base::{Result, Text, shorten, text};
use exchange::{Item, Problem, Reading};
use jiff::{Timestamp, ZonedDateTime};
use rusqlite::Connection;
use when::When;

use super::{
    model::{ImportOutcome, Twin, TwinChoice},
    projects::Projects,
    twins::StoredTasks,
};
use crate::{
    ids::TaskId,
    journal::model::Receipt,
    records::{project_rows::Project, task::Task, task_rows, uids::is_unique},
    sql::Db,
    tasks::fields,
};

const SAMPLE: usize = 50;
const NAMED_TWINS: usize = 1_000;

pub(super) struct Prepared {
    pub(super) tasks: Vec<Addition>,
    pub(super) projects: Vec<Project>,
    pub(super) outcome: ImportOutcome,
}

pub(super) struct Addition {
    pub(super) task: Task,
    /// The index of its parent, if that is being added too.
    pub(super) new_parent: Option<usize>,
}

/// What became of one of the file's tasks.
#[derive(Clone, Copy)]
enum Fate {
    Skipped,
    Stored(TaskId),
    Added(usize),
}

pub(super) struct Preparer<'a> {
    pub(super) db: &'a Connection,
    pub(super) digest: &'a str,
    pub(super) add_twins: Option<&'a TwinChoice>,
    pub(super) now: &'a ZonedDateTime,
}

impl Preparer<'_> {
    pub(super) fn prepare(&self, reading: Reading) -> Db<Prepared> {
        let Reading { format, items, skipped, warnings, events, projects, columns, sheets } =
            reading;
        let outcome = ImportOutcome {
            format,
            imported: 0,
            duplicates: 0,
            twins: Vec::new(),
            more_twins: 0,
            skipped,
            warnings,
            events,
            empty_places: 0,
            columns,
            sheets,
            sample: Vec::new(),
            receipt: Receipt::default(),
        };
        let mut prepared = Prepared { tasks: Vec::new(), projects: Vec::new(), outcome };
        let mut places = Projects::new(self.db);
        for project in projects {
            match check_names(&project) {
                Ok(()) => places.list(project)?,
                Err(refusal) => {
                    prepared.outcome.skipped.push(Problem { line: 0, reason: refusal.message })
                }
            }
        }
        let mut stored = StoredTasks::load(self.db, self.digest)?;
        let mut fates = Vec::with_capacity(items.len());
        for (row, item) in (0..).zip(items) {
            let parent = item.parent.and_then(|parent| fates.get(parent).copied());
            fates.push(self.decide(row, item, parent, &mut stored, &mut places, &mut prepared)?);
        }
        prepared.outcome.empty_places = places.empty_places();
        prepared.projects = places.into_needed();
        Ok(prepared)
    }

    fn decide(
        &self,
        row: u32,
        item: Item,
        parent: Option<Fate>,
        stored: &mut StoredTasks,
        places: &mut Projects<'_>,
        prepared: &mut Prepared,
    ) -> Db<Fate> {
        let (line, own_uid) = (item.line, item.uid.clone());
        let mut task = from_item(item, self.now);
        if let Err(refusal) = task.tidy() {
            prepared.outcome.skipped.push(Problem { line, reason: refusal.message });
            return Ok(Fate::Skipped);
        }
        let moved_start = start_by_due(&mut task);
        let mut new_parent = None;
        match parent {
            Some(Fate::Stored(id)) => {
                task.parent = Some(id);
                file_with(&mut task, &task_rows::get(self.db, id)?);
            }
            Some(Fate::Added(index)) => {
                new_parent = Some(index);
                file_with(&mut task, &prepared.tasks[index].task);
            }
            Some(Fate::Skipped) | None => {}
        }
        places.respell(&mut task)?;

        // A uid from the file's digest finds the task again, even after it has been edited.
        let uids: Vec<_> =
            own_uid.iter().cloned().chain([format!("{}-{row}", self.digest)]).collect();
        let may_be_alike = new_parent.is_none() && !own_uid.as_deref().is_some_and(is_unique);
        let mut twin = uids.iter().rev().find_map(|uid| stored.claim_by_uid(uid));
        if twin.is_none() && may_be_alike {
            let numbered = own_uid.and_then(|uid| stored.claim_by_number(&uid, &task));
            twin = numbered.or_else(|| stored.claim_alike(&task));
        }
        if let Some(same_as) = twin {
            if prepared.outcome.twins.len() < NAMED_TWINS {
                let (title, project) = (task.title.clone(), task.project.clone());
                let twin = Twin { row, line, title, project, due: task.due, same_as };
                prepared.outcome.twins.push(twin);
            } else {
                prepared.outcome.more_twins += 1;
            }
            if !self.add_twins.is_some_and(|choice| choice.includes(row)) {
                prepared.outcome.duplicates += 1;
                return Ok(Fate::Stored(same_as));
            }
        }
        if let Some(reason) = moved_start {
            prepared.outcome.warnings.push(Problem { line, reason });
        }
        let unused = uids.into_iter().find(|uid| !stored.has_uid(uid));
        task.uid = unused.unwrap_or_else(|| uuid::Uuid::new_v4().to_string());
        if places.receive(&task) {
            prepared.outcome.warnings.push(Problem { line, reason: restored(&task) });
        }
        Ok(prepared.add(Addition { task, new_parent }))
    }
}

fn check_names(project: &exchange::Project) -> Result<()> {
    let mut names = project.headings.iter().chain([&project.name]);
    names.try_for_each(|it| fields::name(Some(it)).map(drop))
}

fn restored(task: &Task) -> Text {
    let name = task.project.as_deref().unwrap_or_default();
    text!(
        "The archived project “{name}” will be restored so that you can see its new tasks.",
        "已归档的项目“{name}”会被恢复，以便显示其中的新任务。"
    )
}

impl Prepared {
    fn add(&mut self, addition: Addition) -> Fate {
        let task = &addition.task;
        self.outcome.imported += 1;
        if self.outcome.sample.len() < SAMPLE {
            self.outcome.sample.push(task.clone());
        }
        self.tasks.push(addition);
        Fate::Added(self.tasks.len() - 1)
    }
}

/// Brings a start that is after the due date forward to it, and gives the warning for that.
fn start_by_due(task: &mut Task) -> Option<Text> {
    let due = task.due?.date();
    let start = task.start.filter(|start| *start > due)?;
    task.start = Some(due);
    let title = shorten(&task.title, 60);
    let [start, due] = [start, due].map(|day| When::Day(day).words());
    Some(text!(
        "“{title}” has a start date, {start}, that is after its due date. It will start on its due date, {due}, instead.",
        "“{title}”的开始日期 {start} 晚于截止日期，将改为在截止当天（{due}）开始。",
        start,
        due
    ))
}

/// A subtask whose row names no project is in its parent's.
fn file_with(subtask: &mut Task, parent: &Task) {
    if subtask.project.is_none() && parent.project.is_some() {
        (subtask.project, subtask.heading) = (parent.project.clone(), parent.heading.clone());
    }
}

pub(crate) fn from_item(item: Item, now: &ZonedDateTime) -> Task {
    let (here, now) = (now.time_zone(), now.timestamp());
    let whole = |at: Timestamp| Timestamp::from_second(at.as_second()).unwrap_or(at);
    let mut task = Task {
        title: item.title,
        notes: item.notes,
        priority: item.priority,
        status: item.status,
        due: item.due,
        original_due: item.original_due.filter(|_| item.repeat.is_some()),
        minutes: item.minutes,
        work_at: item.work_at,
        pinned: item.pinned,
        start: item.start.map(|start| item.work_at.map_or(start, |work| start.min(work.date()))),
        someday: item.someday,
        waiting_for: item.waiting_for,
        reminders: item.reminders,
        project: item.project,
        heading: item.heading,
        tags: item.tags,
        created: whole(item.created.or(item.completed).unwrap_or(now)),
        completed: item.status.is_closed().then(|| whole(item.completed.unwrap_or(now))),
        ..Task::default()
    };
    task.set_recurrence(item.repeat.as_ref());
    if let Some(moment) = item.fixed {
        task.fix_at(moment.timestamp(), moment.time_zone(), here);
    }
    task
}
