//! A [`TaskFilter`] as SQL. Values are always bound, never spliced in.

use base::Status;
use jiff::{ZonedDateTime, civil::Date};
use rusqlite::{Connection, ParamsFromIter, ToSql, params_from_iter, types::Value};
use when::When;

use super::{
    fields::bare,
    model::{TaskFilter, View},
};
use crate::{
    records::report::Days,
    sql::{Db, Queries},
};

const OPEN: [Status; 2] = [Status::Open, Status::Doing];
const CLOSED: [Status; 2] = [Status::Done, Status::Cancelled];

pub(crate) const NOT_ARCHIVED: &str =
    "(project IS NULL OR project NOT IN (SELECT name FROM projects WHERE archived))";
/// A subtask is set aside with the task that it is listed under.
const UNDER_SOMEDAY: &str = "(parent IS NOT NULL AND parent IN (WITH RECURSIVE aside (task) AS (
    SELECT id FROM tasks WHERE someday AND status IN ('open', 'doing') UNION
    SELECT id FROM aside CROSS JOIN tasks ON parent = task WHERE +status IN ('open', 'doing'))
    SELECT task FROM aside))";
const WITHOUT_BLOCK: &str = "work_at IS NULL AND (due IS NULL OR length(due) = 10)";
const UNDER_OPEN: &str = "(parent IS NOT NULL AND EXISTS (SELECT 1 FROM tasks AS above
    WHERE above.id = tasks.parent AND above.status IN ('open', 'doing')))";
/// An import or an Undo can leave a subtask in another project than its parent.
const UNDER_OPEN_IN_PROJECT: &str = "(parent IS NOT NULL AND EXISTS (SELECT 1 FROM tasks AS above
    WHERE above.id = tasks.parent AND above.status IN ('open', 'doing')
      AND above.project IS tasks.project))";

/// The `FROM … WHERE …` of a query over `tasks`.
pub(crate) struct Selection {
    join: &'static str,
    conditions: Vec<String>,
    values: Vec<Value>,
    pub(crate) now: ZonedDateTime,
}

impl Selection {
    pub(crate) fn new(filter: &TaskFilter, now: &ZonedDateTime) -> Db<Self> {
        let mut selection =
            Self { join: "", conditions: Vec::new(), values: Vec::new(), now: now.clone() };
        selection.narrow(filter)?;
        Ok(selection)
    }

    pub(crate) fn sql(&self) -> String {
        format!("FROM tasks {} WHERE {}", self.join, self.conditions.join(" AND "))
    }

    pub(crate) fn params(&self) -> ParamsFromIter<impl Iterator<Item = &dyn ToSql>> {
        params_from_iter(self.values.iter().map(|value| value as &dyn ToSql))
    }

    pub(crate) fn count(&self, db: &Connection) -> Db<u32> {
        db.value(&format!("SELECT count(*) {}", self.sql()), self.params())
    }

    pub(crate) fn is_search(&self) -> bool {
        !self.join.is_empty()
    }

    /// Returns the placeholder that stands for `value`.
    pub(crate) fn bind(&mut self, value: impl Into<Value>) -> String {
        self.values.push(value.into());
        format!("?{}", self.values.len())
    }

    pub(crate) fn today(&mut self) -> String {
        self.bind(self.now.date().to_string())
    }

    pub(crate) fn overdue(&mut self) -> String {
        let (today, now) = (self.today(), self.bind(When::At(self.now.datetime()).to_string()));
        format!("coalesce(due < iif(length(due) > 10, {now}, {today}), 0)")
    }

    fn narrow(&mut self, filter: &TaskFilter) -> Db<()> {
        let usual = if filter.view == Some(View::Done) { &CLOSED } else { &OPEN };
        let statuses = filter.statuses.as_deref().unwrap_or(usual).iter();
        let statuses: Vec<_> = statuses.map(|status| self.bind(status.name().to_owned())).collect();
        let mut all = vec![format!("status IN ({})", statuses.join(", "))];
        all.extend(filter.view.and_then(|view| self.view(view)));
        if hides_archived(filter) {
            all.push(NOT_ARCHIVED.to_owned());
        }
        if let Some(priority) = filter.priority {
            all.push(format!("priority = {}", self.bind(priority.name().to_owned())));
        }
        match filter.project.as_deref() {
            Some("") => all.push("project IS NULL".to_owned()),
            Some(project) => {
                let names = [project, bare(project, '#')].map(|name| self.bind(name.to_owned()));
                all.push(format!("project IN ({})", names.join(", ")));
            }
            None => {}
        }
        if let Some(tag) = &filter.tag {
            let tag = self.bind(bare(tag, '@').to_owned());
            all.push(format!("id IN (SELECT task FROM task_tags WHERE tag = {tag})"));
        }
        if let Some(parent) = filter.parent {
            all.push(format!("parent = {}", self.bind(parent.0)));
        }
        if filter.top_level == Some(true) {
            let nested = match (filter.view, &filter.project) {
                (Some(View::Someday), _) => UNDER_SOMEDAY,
                (Some(View::Inbox), _) | (_, Some(_)) => UNDER_OPEN_IN_PROJECT,
                _ => UNDER_OPEN,
            };
            all.push(format!("NOT {nested}"));
        }
        if let Some(text) = filter.text.as_deref().filter(|text| !text.trim().is_empty()) {
            // The `+` stops the planner from searching the index once for each task.
            self.join = ", task_terms";
            let query = self.bind(search::phrases::all_of(text));
            all.push(format!("task_terms MATCH {query} AND id = +task_terms.rowid"));
        }
        if let Some(overdue) = filter.overdue {
            all.push(format!("{} = {overdue}", self.overdue()));
        }
        if let Some(unscheduled) = filter.unscheduled {
            all.push(format!(
                "({WITHOUT_BLOCK} AND NOT someday AND NOT {UNDER_SOMEDAY}) = {unscheduled}"
            ));
        }
        all.extend(filter.due.map(|days| self.due_during(days)));
        if let Some(due_in) = filter.due_in {
            all.push(match due_in.days(self.now.date()) {
                Some(days) => self.due_during(days),
                None => "due IS NULL".to_owned(),
            });
        }
        if let Some(days) = filter.added {
            all.push(format!("created {}", self.during(days)?));
        }
        if let Some(days) = filter.completed {
            all.push(format!("completed {}", self.during(days)?));
        }
        if let Some(days) = filter.active {
            let during = self.during(days)?;
            all.push(format!("(created {during} OR completed {during})"));
        }
        self.conditions = all;
        Ok(())
    }

    fn view(&mut self, view: View) -> Option<String> {
        Some(match view {
            View::Done | View::All => return None,
            View::Inbox => format!("project IS NULL AND NOT someday AND NOT {UNDER_SOMEDAY}"),
            View::Someday => format!("(someday OR {UNDER_SOMEDAY})"),
            // The list of ids lets a count use two indexes, and read no row.
            View::Waiting => "id IN (SELECT id FROM tasks WHERE waiting_for NOT NULL)".to_owned(),
            View::Today => self.has_day("<="),
            View::Upcoming => self.has_day(">"),
        })
    }

    /// Whether any of a task's days compares so with today.
    fn has_day(&mut self, comparison: &str) -> String {
        let test = format!("{comparison} {}", self.today());
        format!("(substr(due, 1, 10) {test} OR start {test} OR substr(work_at, 1, 10) {test})")
    }

    fn due_during(&mut self, Days { from, to }: Days) -> String {
        let from = self.bind(from.map(|day| day.to_string()).unwrap_or_default());
        let to = self.bind(to.unwrap_or(Date::MAX).to_string());
        format!("substr(due, 1, 10) BETWEEN {from} AND {to}")
    }

    /// Tests a timestamp against days of the user's own calendar.
    pub(crate) fn during(&mut self, days: Days) -> Db<String> {
        let start_of = |day: Date| self.now.time_zone().to_timestamp(day.into());
        let from = days.from.map(start_of).transpose()?;
        let until = days.to.map(|day| start_of(day.tomorrow()?)).transpose()?;
        let from = self.bind(from.map_or(i64::MIN, |from| from.as_second()));
        let to = self.bind(until.map_or(i64::MAX, |until| until.as_second() - 1));
        Ok(format!("BETWEEN {from} AND {to}"))
    }
}

/// An archived project's tasks are not waiting to be done, so they leave the lists of what is.
fn hides_archived(filter: &TaskFilter) -> bool {
    if let Some(view) = filter.view {
        return view != View::Done;
    }
    let is_named = filter.project.is_some() || filter.parent.is_some();
    let has_closed = filter.statuses.iter().flatten().any(|status| status.is_closed());
    let is_dated = filter.overdue == Some(true) || filter.due.is_some() || filter.due_in.is_some();
    let is_agenda = filter.tag.is_some() || is_dated;
    let is_search = filter.text.is_some() && !is_agenda;
    !is_named && !has_closed && !is_search
}
