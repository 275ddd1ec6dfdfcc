//! A list of some days, with each repeating task on the days on which it will fall.

use std::collections::{HashMap, HashSet};

use base::Result;
use jiff::{
    civil::{Date, Time},
    tz::TimeZone,
};
use rusqlite::Connection;
use when::{Context, When, Workdays};

use super::{
    Tasks,
    model::{Sort, TaskFilter, TaskQuery, View},
};
use crate::{
    holidays,
    ids::TaskId,
    records::{report::Days, task::Task, task_rows},
    sql::{Db, Queries},
};

/// How many days one task is counted on.
const MOST_DAYS: usize = 366;
/// A repeat is hourly at the most.
const MOST_TIMES: usize = 24 * MOST_DAYS;

#[derive(Clone, Debug)]
pub struct Occurrences {
    /// The query's page.
    pub tasks: Vec<Occurring>,
    /// How many tasks the whole list has.
    pub found: u32,
    /// The same, with a repeating task counted once for each of its days.
    pub total: u32,
}

#[derive(Clone, Debug)]
pub struct Occurring {
    pub task: Task,
    /// Empty unless it falls on a day of the range other than its due date.
    pub days: Vec<When>,
}

impl Task {
    /// Every time that it falls on in a range: its due date, and then its repeats from today on.
    pub fn occurrences(&self, days: Days, dates: &Context) -> Vec<When> {
        self.times_in(days, dates.now.date(), &dates.zone, &dates.workdays)
            .take(MOST_TIMES)
            .collect()
    }

    /// Its first time on each day of a range. A range with no end gets only the first.
    pub fn falls_on(&self, days: Days, dates: &Context) -> Vec<When> {
        self.first_times_in(days, dates.now.date(), &dates.zone, &dates.workdays)
    }

    fn first_times_in(
        &self,
        days: Days,
        today: Date,
        here: &TimeZone,
        workdays: &Workdays,
    ) -> Vec<When> {
        let mut previous = None;
        self.times_in(days, today, here, workdays)
            .filter(|time| previous.replace(time.date()) != Some(time.date()))
            .take(if days.to.is_some() { MOST_DAYS } else { 1 })
            .collect()
    }

    fn times_in(
        &self,
        Days { from, to }: Days,
        today: Date,
        here: &TimeZone,
        workdays: &Workdays,
    ) -> impl Iterator<Item = When> + use<> {
        let (first, last) = (from.unwrap_or(Date::MIN), to.unwrap_or(Date::MAX));
        let eve = first.max(today).yesterday().unwrap_or(today);
        let repeats = self.repeats_after(eve.to_datetime(Time::MAX), here, workdays);
        let times = self.due.into_iter().chain(repeats);
        times
            .skip_while(move |time| time.date() < first)
            .take_while(move |time| time.date() <= last)
    }
}

impl Tasks<'_> {
    /// As [`Self::list`], but a `due` range also finds the tasks that will repeat in it.
    pub fn occurrences(self, query: &TaskQuery) -> Result<Occurrences> {
        self.store.read_tasks(|db| {
            let mut ids = self.found(db, query)?;
            let mut repeats = self.repeats_in_range(db, &query.filter)?;
            if !repeats.is_empty() {
                let due_then: HashSet<_> = ids.into_iter().collect();
                ids = self.found(db, &from_the_beginning(query))?;
                ids.retain(|id| due_then.contains(id) || repeats.contains_key(id));
                if query.sort == Some(Sort::Due) {
                    ids = by_first_day(db, ids, &repeats)?;
                }
            }
            let total: usize = ids.iter().map(|id| repeats.get(id).map_or(1, Vec::len)).sum();
            let page = ids
                .iter()
                .skip(query.offset.unwrap_or(0) as usize)
                .take(query.limit.unwrap_or(u32::MAX) as usize);
            let occurring = |id: &TaskId| {
                let days = repeats.remove(id).unwrap_or_default();
                Ok(Occurring { task: task_rows::get(db, *id)?, days })
            };
            Ok(Occurrences {
                tasks: page.map(occurring).collect::<Db<_>>()?,
                found: u32::try_from(ids.len()).unwrap_or(u32::MAX),
                total: u32::try_from(total).unwrap_or(u32::MAX),
            })
        })
    }

    fn found(self, db: &Connection, query: &TaskQuery) -> Db<Vec<TaskId>> {
        Ok(self.find(db, query)?.into_iter().map(|(id, _)| id).collect())
    }

    /// The days of each task that will come round again in the filter's range.
    fn repeats_in_range(
        self,
        db: &Connection,
        filter: &TaskFilter,
    ) -> Db<HashMap<TaskId, Vec<When>>> {
        // These ask how things stand now.
        let is_of_now = filter.overdue == Some(true) || filter.view == Some(View::Today);
        let Some(range) = filter.due.filter(|_| !is_of_now) else { return Ok(HashMap::new()) };
        let sql = "SELECT * FROM tasks WHERE repeat NOT NULL AND status IN ('open', 'doing')";
        let (now, workdays) = (self.store.now(), holidays::tables(db)?);
        let repeats = db.rows(sql, [], task_rows::read)?.into_iter().filter_map(|task| {
            let days = task.first_times_in(range, now.date(), now.time_zone(), &workdays);
            days.iter().any(|day| Some(*day) != task.due).then_some((task.id, days))
        });
        Ok(repeats.collect())
    }
}

/// The query with nothing that would leave out a task for being due before its range.
fn from_the_beginning(query: &TaskQuery) -> TaskQuery {
    let mut query = query.clone();
    let TaskFilter { due, view, overdue, .. } = &mut query.filter;
    (*due, *overdue) = (due.map(|days| Days { from: None, ..days }), None);
    if *view == Some(View::Upcoming) {
        *view = Some(View::All);
    }
    query
}

fn by_first_day(
    db: &Connection,
    ids: Vec<TaskId>,
    repeats: &HashMap<TaskId, Vec<When>>,
) -> Db<Vec<TaskId>> {
    let dated = ids.into_iter().map(|id| match repeats.get(&id) {
        Some(days) => Ok((days.first().copied(), id)),
        None => Ok((task_rows::get(db, id)?.due, id)),
    });
    let mut dated = dated.collect::<Db<Vec<_>>>()?;
    dated.sort_by_key(|(day, _)| *day);
    Ok(dated.into_iter().map(|(_, id)| id).collect())
}
