//! Lists of tasks: which, in what order, in which groups.

use base::Result;
use jiff::ZonedDateTime;
use rusqlite::{Connection, params};

use super::{
    Tasks,
    filter::{NOT_ARCHIVED, Selection},
    model::{
        FilterRow, Overview, Sort, TagRow, TaskFilter, TaskGroup, TaskPage, TaskQuery, TaskRow,
        View,
    },
};
use crate::{
    holidays,
    ids::TaskId,
    records::{filter_rows, project_rows, task::Task, task_rows},
    sql::{Db, Queries, Seconds},
};

const BY_PRIORITY: &str = "CASE priority WHEN 'high' THEN 0 WHEN 'medium' THEN 1 ELSE 2 END";

impl Tasks<'_> {
    pub fn get(self, id: TaskId) -> Result<TaskRow> {
        self.store.read_tasks(|db| for_list(db, task_rows::get(db, id)?))
    }

    pub fn list(self, query: &TaskQuery) -> Result<TaskPage> {
        self.store.read_tasks(|db| {
            let found = self.find(db, query)?;
            let page = found
                .iter()
                .skip(query.offset.unwrap_or(0) as usize)
                .take(query.limit.unwrap_or(u32::MAX) as usize);
            let groups = found.chunk_by(|a, b| a.1 == b.1).map(|run| TaskGroup {
                key: run[0].1.clone(),
                count: u32::try_from(run.len()).unwrap_or(u32::MAX),
            });
            let groups: Vec<_> = groups.collect();
            Ok(TaskPage {
                tasks: page
                    .map(|(id, _)| for_list(db, task_rows::get(db, *id)?))
                    .collect::<Db<_>>()?,
                total: groups.iter().map(|group| group.count).sum(),
                groups,
            })
        })
    }

    /// Every task that matches, in one pass, with none of what a page adds to its rows.
    pub fn matching(self, filter: &TaskFilter, sort: Option<Sort>) -> Result<Vec<Task>> {
        self.store.read_tasks(|db| {
            let mut selection = Selection::new(filter, &self.store.now())?;
            let order = order(filter, sort, &mut selection);
            let sql = format!("SELECT tasks.* {} ORDER BY {order}", selection.sql());
            db.rows(&sql, selection.params(), task_rows::read)
        })
    }

    /// The ids of the whole list, whatever the query's page.
    pub fn ids(self, query: &TaskQuery) -> Result<Vec<TaskId>> {
        self.store
            .read_tasks(|db| Ok(self.find(db, query)?.into_iter().map(|(id, _)| id).collect()))
    }

    pub fn overview(self) -> Result<Overview> {
        let now = self.store.now();
        self.store.read_tasks(|db| {
            let count = |view, overdue| {
                let filter = TaskFilter { view: Some(view), overdue, ..TaskFilter::default() };
                Selection::new(&filter, &now)?.count(db)
            };
            Ok(Overview {
                today: count(View::Today, None)?,
                overdue: count(View::Today, Some(true))?,
                upcoming: count(View::Upcoming, None)?,
                inbox: count(View::Inbox, None)?,
                someday: count(View::Someday, None)?,
                waiting: count(View::Waiting, None)?,
                all: count(View::All, None)?,
                projects: project_rows::all(db)?,
                tags: tags(db)?,
                filters: filters(db, &now)?,
            })
        })
    }

    /// Those of open tasks.
    pub fn tags(self) -> Result<Vec<TagRow>> {
        self.store.read(tags)
    }

    /// Each task's id and group, in order.
    pub(super) fn find(self, db: &Connection, query: &TaskQuery) -> Db<Vec<(TaskId, String)>> {
        let now = self.store.now();
        let mut selection = Selection::new(&query.filter, &now)?;
        let (view, grouped) = (query.filter.view, query.grouped == Some(true));
        let grouping = if grouped { grouping(db, &query.filter, &mut selection)? } else { None };
        let (key, groups_first) = match grouping {
            Some((key, order)) => (key, format!("{order}, ")),
            None => ("''".to_owned(), String::new()),
        };
        let order = order(&query.filter, query.sort, &mut selection);
        let sql = format!(
            "SELECT id, {key} AS grouping, completed {} ORDER BY {groups_first}{order}",
            selection.sql()
        );
        db.rows(&sql, selection.params(), |row| {
            // SQLite does not know the user's zone, so the days of Done are worked out here.
            let completed: Option<Seconds> = row.get(2)?;
            let key = match completed.filter(|_| grouped && view == Some(View::Done)) {
                Some(Seconds(at)) => now.time_zone().to_datetime(at).date().to_string(),
                None => row.get(1)?,
            };
            Ok((row.get(0)?, key))
        })
    }
}

fn filters(db: &Connection, now: &ZonedDateTime) -> Db<Vec<FilterRow>> {
    let mut rows = Vec::new();
    for filter in filter_rows::all(db)? {
        let count = Selection::new(&filter.criteria.clone().into(), now)?.count(db)?;
        rows.push(FilterRow { filter, count });
    }
    Ok(rows)
}

fn tags(db: &Connection) -> Db<Vec<TagRow>> {
    let sql = format!(
        "SELECT tag, count(*) FROM task_tags JOIN tasks ON id = task
         WHERE status IN ('open', 'doing') AND {NOT_ARCHIVED} GROUP BY tag"
    );
    db.rows(&sql, [], |row| Ok(TagRow { name: row.get(0)?, open: row.get(1)? }))
}

/// The SQL that sorts a list.
fn order(filter: &TaskFilter, sort: Option<Sort>, selection: &mut Selection) -> String {
    match sort {
        None if selection.is_search() => "bm25(task_terms, 10, 1), position".to_owned(),
        None if filter.view == Some(View::Done) => "completed DESC, id DESC".to_owned(),
        None if filter.view == Some(View::Today) || filter.overdue == Some(true) => {
            format!("iif({}, due, NULL) NULLS LAST, position, id", selection.overdue())
        }
        None | Some(Sort::Manual) => "position, id".to_owned(),
        Some(Sort::Priority) => format!("{BY_PRIORITY}, due NULLS LAST, position"),
        Some(Sort::Due) => format!("due NULLS LAST, {BY_PRIORITY}, position"),
        Some(Sort::Newest) => "created DESC, id DESC".to_owned(),
    }
}

/// The SQL for a group's key, and for the groups' order.
fn grouping(
    db: &Connection,
    filter: &TaskFilter,
    selection: &mut Selection,
) -> Db<Option<(String, String)>> {
    let by_key = "grouping".to_owned();
    Ok(match (filter.view, &filter.project) {
        (Some(View::Done), _) => Some(("''".to_owned(), "completed DESC".to_owned())),
        (Some(View::Today), _) => {
            Some((format!("iif({}, 'overdue', 'today')", selection.overdue()), by_key))
        }
        (Some(View::Upcoming), _) => {
            let today = selection.today();
            let (work, due) = ("substr(work_at, 1, 10)", "substr(due, 1, 10)");
            let first_to_come = format!(
                "CASE WHEN start > {today} THEN start
                      WHEN {due} > {today} AND {due} < {work} THEN {due}
                      WHEN {work} > {today} THEN {work}
                      ELSE {due} END"
            );
            Some((first_to_come, by_key))
        }
        (Some(View::Waiting), _) => {
            // "Sam" and "sam" are one person, and so need one key.
            let person = "min(waiting_for COLLATE BINARY) OVER (PARTITION BY waiting_for)";
            Some((format!("coalesce({person}, '')"), "waiting_for".to_owned()))
        }
        (_, Some(project)) => {
            let headings = project_rows::find(db, project)?.unwrap_or_default().headings;
            let headings = selection.bind(serde_json::to_string(&headings)?);
            let order = format!("(SELECT key FROM json_each({headings}) WHERE value = heading)");
            Some(("coalesce(heading, '')".to_owned(), order))
        }
        (_, None) => None,
    })
}

fn for_list(db: &Connection, task: Task) -> Db<TaskRow> {
    let counts = db.row(
        "SELECT count(*), count(*) FILTER (WHERE status IN ('done', 'cancelled')),
                (SELECT title FROM tasks WHERE id = ?2)
         FROM tasks WHERE parent = ?1",
        params![task.id, task.parent],
        |row| row.try_into(),
    )?;
    let (subtasks, subtasks_closed, parent_title) = counts.unwrap_or_default();
    let repeat_text = match task.local_recurrence() {
        Some(repeat) => Some(repeat.describe_near(task.due, &holidays::tables(db)?)),
        None => None,
    };
    Ok(TaskRow { task, repeat_text, parent_title, subtasks, subtasks_closed })
}
