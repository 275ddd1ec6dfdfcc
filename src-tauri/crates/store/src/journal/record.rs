//! The kinds of record that the journal can take back.

use std::path::{Path, PathBuf};

use jiff::{ZonedDateTime, tz::TimeZone};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    contents::Contents,
    model::{Action, Change, RecordKind},
    values,
};
use crate::{
    files,
    records::{
        conflict_rows::{self, ConflictRow},
        filter_rows::{self, SavedFilter},
        project_rows::{self, Project},
        report::SavedReport,
        report_rows,
        task::Task,
        task_rows,
    },
    sql::Db,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Record {
    Task(Task),
    Project(Project),
    Filter(SavedFilter),
    Report(SavedReport),
    File {
        path: PathBuf,
        #[serde(rename = "text")]
        contents: Contents,
    },
    Conflict(ConflictRow),
}

impl Record {
    pub(super) fn file(path: &Path, bytes: &[u8]) -> Self {
        Self::File { path: path.to_owned(), contents: Contents::of(bytes) }
    }

    pub(super) fn key(&self) -> String {
        match self {
            Self::Task(task) => format!("task {}", task.id),
            Self::Project(project) => project_key(&project.name),
            Self::Filter(filter) => format!("filter {}", filter.id),
            Self::Report(report) => format!("report {}", report.id),
            Self::File { path, .. } => file_key(path),
            Self::Conflict(conflict) => format!("conflict {}", conflict.id),
        }
    }

    /// This record as it is stored now.
    pub(super) fn current(&self, db: &Connection) -> Db<Option<Self>> {
        Ok(match self {
            Self::Task(task) => task_rows::find(db, task.id)?.map(Self::Task),
            Self::Project(project) => project_rows::stored(db, &project.name)?.map(Self::Project),
            Self::Filter(filter) => filter_rows::find(db, filter.id)?.map(Self::Filter),
            Self::Report(report) => report_rows::find(db, report.id)?.map(Self::Report),
            Self::Conflict(it) => conflict_rows::find(db, it.id)?.map(Self::Conflict),
            Self::File { path, .. } => {
                files::read_whole(path)?.map(|bytes| Self::file(path, &bytes))
            }
        })
    }

    /// Whether this record is now `expected`. Travel rewrites a fixed time, but does not change it.
    pub(super) fn stands_as(&self, db: &Connection, expected: Option<&Self>) -> Db<bool> {
        Ok(match (self.current(db)?, expected) {
            (Some(Self::Task(task)), Some(Self::Task(expected))) if task.has_fixed_times() => {
                task.seen_from(&TimeZone::UTC) == expected.clone().seen_from(&TimeZone::UTC)
            }
            (current, _) => current.as_ref() == expected,
        })
    }

    pub(super) fn task(&self) -> Option<&Task> {
        if let Self::Task(task) = self { Some(task) } else { None }
    }

    fn contents(&self) -> Option<&Contents> {
        if let Self::File { contents, .. } = self { Some(contents) } else { None }
    }
}

pub(crate) fn project_key(name: &str) -> String {
    format!("project {}", name.to_ascii_lowercase())
}

pub(super) fn file_key(path: &Path) -> String {
    format!("file {}", path.display())
}

pub(super) fn replace(
    db: &Connection,
    before: Option<&Record>,
    after: Option<&Record>,
    now: &ZonedDateTime,
) -> Db<()> {
    match (before, after) {
        (_, Some(Record::File { path, .. })) | (Some(Record::File { path, .. }), None) => {
            let [from, to] = [before, after]
                .map(|side| side.and_then(Record::contents).map(Contents::bytes).transpose());
            Ok(files::swap(path, from?.as_deref(), to?.as_deref())?)
        }
        (_, Some(Record::Task(task))) => {
            task_rows::save(db, before.and_then(Record::task), task, now)
        }
        (_, Some(Record::Project(project))) => project_rows::save(db, project),
        (_, Some(Record::Filter(filter))) => filter_rows::save(db, filter),
        (_, Some(Record::Report(report))) => report_rows::save(db, report),
        (_, Some(Record::Conflict(conflict))) => conflict_rows::save(db, conflict),
        (Some(Record::Conflict(conflict)), None) => conflict_rows::remove(db, conflict.id),
        (Some(Record::Task(task)), None) => task_rows::remove(db, task.id),
        (Some(Record::Project(project)), None) => project_rows::remove(db, &project.name),
        (Some(Record::Filter(filter)), None) => filter_rows::remove(db, filter.id),
        (Some(Record::Report(report)), None) => report_rows::remove(db, report.id),
        (None, None) => Ok(()),
    }
}

pub(super) fn describe(
    before: Option<&Record>,
    after: Option<&Record>,
    undone: bool,
) -> Option<Change> {
    let name;
    let (kind, id, title, due) = match after.or(before)? {
        Record::Task(task) => (RecordKind::Task, task.id.to_string(), &task.title, task.due),
        Record::Project(project) => {
            (RecordKind::Project, project.name.clone(), &project.name, None)
        }
        Record::Filter(filter) => (RecordKind::Filter, filter.id.to_string(), &filter.name, None),
        Record::Report(report) => (RecordKind::Report, report.id.to_string(), &report.title, None),
        Record::Conflict(it) => {
            (RecordKind::Conflict, it.id.to_string(), &it.clash.kept.title, None)
        }
        Record::File { path, .. } => {
            name = path.file_name()?.display().to_string();
            (RecordKind::File, path.display().to_string(), &name, None)
        }
    };
    let is_done =
        |record: &Record| record.task().is_some_and(|task| task.status == base::Status::Done);
    let is_closed = |record: &Record| record.task().is_some_and(|task| task.status.is_closed());
    let (action, fields) = match (before, after) {
        (None, _) => (Action::Added, Vec::new()),
        (Some(Record::Conflict(_)), _) => (Action::Settled, Vec::new()),
        (_, None) => (Action::Deleted, Vec::new()),
        (Some(Record::File { .. }), _) => (Action::Edited, Vec::new()),
        (Some(before), Some(after)) => {
            let action = if is_done(after) && !is_done(before) {
                Action::Completed
            } else if is_closed(before) && !is_closed(after) {
                Action::Reopened
            } else {
                Action::Edited
            };
            (action, differing_fields(before, after))
        }
    };
    let values = match (before.and_then(Record::task), after.and_then(Record::task)) {
        (Some(before), Some(after)) => values::between(before, after, action),
        (None, Some(added)) => values::of_new(added),
        _ => Vec::new(),
    };
    let title = title.clone();
    Some(Change { kind, id, action, title, due, fields, values, undone, renamed_from: None })
}

fn differing_fields(before: &Record, after: &Record) -> Vec<String> {
    let fields = |record| match serde_json::to_value(record) {
        Ok(Value::Object(variant)) => variant.into_values().next().unwrap_or_default(),
        _ => Value::Null,
    };
    let (before, after) = (fields(before), fields(after));
    let (was, is) =
        (before.as_object().into_iter().flatten(), after.as_object().into_iter().flatten());
    // An empty field may be left out, and is then only on the other side.
    let emptied = was.filter(|(name, _)| after.get(name).is_none());
    let differing = is.chain(emptied).filter(|(name, _)| before[name] != after[name]);
    differing.map(|(name, _)| name.clone()).collect()
}
