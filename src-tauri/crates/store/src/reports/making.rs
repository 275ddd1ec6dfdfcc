//! Reports. Counts go through the same filters as lists, so the two cannot disagree.

use std::collections::BTreeMap;

use base::{Error, Priority, Result, Status, text};
use jiff::{
    Timestamp, ToSpan, ZonedDateTime,
    civil::{Date, Weekday},
};
use rusqlite::Connection;
use when::When;

use super::Reports;
use crate::{
    day::DaySettings,
    records::report::{Days, Moment, Period, ProjectCount, Report, Timeline},
    sql::{Db, Queries, Seconds, Word},
    tasks::{
        filter::Selection,
        model::{TaskFilter, View},
    },
};

const OLDEST: usize = 5;
const RECENT: usize = 20;

impl Reports<'_> {
    pub fn make(self, days: Days) -> Result<Report> {
        if let (Some(from), Some(to)) = (days.from, days.to)
            && from > to
        {
            let [from, to] = [from, to].map(|day| When::Day(day).words());
            return Err(Error::new(
                "bad_range",
                text!(
                    "The range ends ({to}) before it begins ({from}).",
                    "结束日期（{to}）早于开始日期（{from}）。",
                    from,
                    to
                ),
                text!("Swap the two dates.", "请对调这两个日期。"),
            ));
        }
        let day: DaySettings = self.store.settings().get()?;
        let week_start = day.week_start_in(&base::system_locale()).into();
        self.store
            .read_tasks(|db| Reporter { db, now: self.store.now(), days, week_start }.report())
    }
}

struct Reporter<'a> {
    db: &'a Connection,
    now: ZonedDateTime,
    days: Days,
    week_start: Weekday,
}

fn any_status() -> TaskFilter {
    TaskFilter { statuses: Some(Status::ALL.to_vec()), ..TaskFilter::default() }
}

fn added(days: Days) -> TaskFilter {
    TaskFilter { added: Some(days), ..any_status() }
}

fn completed(days: Days) -> TaskFilter {
    TaskFilter { completed: Some(days), statuses: Some(vec![Status::Done]), ..any_status() }
}

impl Reporter<'_> {
    fn report(&self) -> Db<Report> {
        let active = self.select(&TaskFilter { active: Some(self.days), ..any_status() })?;
        let mut by_status = BTreeMap::from(Status::ALL.map(|status| (status, 0)));
        let mut by_priority = BTreeMap::from(Priority::ALL.map(|priority| (priority, 0)));
        let sql = format!("SELECT status, priority, count(*) {} GROUP BY 1, 2", active.sql());
        let counts: Vec<(Word<Status>, Word<Priority>, u32)> =
            self.db.rows(&sql, active.params(), |row| row.try_into())?;
        for (Word(status), Word(priority), count) in counts {
            *by_status.entry(status).or_default() += count;
            *by_priority.entry(priority).or_default() += count;
        }
        let timeline = self.timeline(&active)?;
        let added = self.times(&added(self.days), "created")?;
        let completed = self.times(&completed(self.days), "completed")?;
        let series = self.series(&added, &completed)?;
        let overdue = TaskFilter { overdue: Some(true), ..TaskFilter::default() };
        let open = TaskFilter { view: Some(View::All), ..TaskFilter::default() };
        Ok(Report {
            days: self.days,
            total: by_status.values().sum(),
            by_status,
            by_priority,
            by_project: self.by_project(&active)?,
            added: series.iter().map(|period| period.added).sum(),
            completed: series.iter().map(|period| period.completed).sum(),
            overdue: self.select(&overdue)?.count(self.db)?,
            series,
            oldest_open: self.moments(&open, "created", "ASC", OLDEST)?,
            timeline,
        })
    }

    fn select(&self, filter: &TaskFilter) -> Db<Selection> {
        Selection::new(filter, &self.now)
    }

    fn local(&self, at: Timestamp) -> When {
        let at = self.now.time_zone().to_datetime(at);
        When::At(at.date().at(at.hour(), at.minute(), 0, 0))
    }

    fn by_project(&self, active: &Selection) -> Db<Vec<ProjectCount>> {
        let sql = format!(
            "SELECT coalesce(project, ''), count(*), count(*) FILTER (WHERE status = 'done') {}
             GROUP BY project ORDER BY 2 DESC, 1",
            active.sql()
        );
        self.db.rows(&sql, active.params(), |row| {
            Ok(ProjectCount { project: row.get(0)?, total: row.get(1)?, done: row.get(2)? })
        })
    }

    fn timeline(&self, active: &Selection) -> Db<Timeline> {
        let end = |which: &str| -> Db<Option<When>> {
            let sql = format!("SELECT {which}(created) {}", active.sql());
            let at: Option<Seconds> = self.db.value(&sql, active.params())?;
            Ok(at.map(|at| self.local(at.0)))
        };
        let mut recent = self.moments(&completed(self.days), "completed", "DESC", RECENT)?;
        recent.extend(self.moments(&added(self.days), "created", "DESC", RECENT)?);
        recent.sort_by_key(|moment| std::cmp::Reverse(moment.at));
        recent.truncate(RECENT);
        Ok(Timeline { earliest: end("min")?, latest: end("max")?, recent })
    }

    fn moments(
        &self,
        filter: &TaskFilter,
        column: &str,
        way: &str,
        limit: usize,
    ) -> Db<Vec<Moment>> {
        let selection = self.select(filter)?;
        let sql = format!(
            "SELECT id, title, {column} {} ORDER BY {column} {way}, id {way} LIMIT {limit}",
            selection.sql()
        );
        self.db.rows(&sql, selection.params(), |row| {
            let at = self.local(row.get::<_, Seconds>(2)?.0);
            Ok(Moment { id: row.get(0)?, title: row.get(1)?, at, completed: column == "completed" })
        })
    }

    /// The local days of a column of timestamps, in order.
    fn times(&self, filter: &TaskFilter, column: &str) -> Db<Vec<Date>> {
        let selection = self.select(filter)?;
        let sql = format!("SELECT {column} {} ORDER BY 1", selection.sql());
        let times: Vec<Seconds> = self.db.values(&sql, selection.params())?;
        Ok(times.into_iter().map(|at| self.local(at.0).date()).collect())
    }

    fn series(&self, added: &[Date], completed: &[Date]) -> Db<Vec<Period>> {
        let today = self.days.to.unwrap_or(self.now.date());
        let known = || added.iter().chain(completed).copied().chain([today]);
        let first = self.days.from.or(known().min()).unwrap_or(today);
        let last = self.days.to.or(known().max()).unwrap_or(today).max(first);
        let length = (last - first).get_days();
        let count = |days: &[Date], from, to| {
            let within =
                days.partition_point(|day| *day <= to) - days.partition_point(|day| *day < from);
            u32::try_from(within).unwrap_or(u32::MAX)
        };
        let (mut series, mut from) = (Vec::new(), first);
        while from <= last {
            let to = last.min(match length {
                ..=45 => from,
                46..=200 => from.checked_add((6 - from.weekday().since(self.week_start)).days())?,
                201..=1_500 => from.last_of_month(),
                _ => from.last_of_year(),
            });
            let (added, completed) = (count(added, from, to), count(completed, from, to));
            series.push(Period { from, to, added, completed });
            from = to.tomorrow()?;
        }
        Ok(series)
    }
}
