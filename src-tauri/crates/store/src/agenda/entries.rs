//! What is on some days.

use base::{Error, Result, text};
use jiff::{
    ToSpan,
    civil::{Date, Time},
};
use rusqlite::Connection;
use when::{Context, DateOrder, When};

use super::{
    Agendas,
    model::{Agenda, AgendaEntry, TaskRole, TaskTime},
};
use crate::{
    day::DaySettings,
    records::{block::Stretch, report::Days, task::Task, task_rows},
    sql::{Db, Queries, Word},
    tasks::filter::NOT_ARCHIVED,
};

const MOST_DAYS: i32 = 3_660;

impl Agendas<'_> {
    /// Every occurrence that touches these days, both included.
    pub fn between(self, from: Date, to: Date) -> Result<Agenda> {
        check_range(from, to)?;
        let events = self.store.calendars().events(from, to)?;
        let mut entries: Vec<_> = events.into_iter().map(AgendaEntry::Event).collect();
        let dates = self.store.settings().dates(DateOrder::MonthFirst)?;
        for task in self.store.read_tasks(|db| dated_tasks(db, from, to))? {
            entries.extend(times_of(&task, from, to, &dates).into_iter().map(AgendaEntry::Task));
        }
        entries.sort_by_key(AgendaEntry::start);
        let working_hours = self.store.settings().get::<DaySettings>()?.working_hours;
        Ok(Agenda { entries, working_hours, marks: self.store.day_marks(from, to)? })
    }
}

fn check_range(from: Date, to: Date) -> Result<()> {
    if to < from {
        let [from, to] = [from, to].map(|day| When::Day(day).words());
        return Err(Error::new(
            "bad_range",
            text!(
                "The end date, {to}, is before the start date, {from}.",
                "结束日期 {to} 早于开始日期 {from}。",
                from,
                to
            ),
            text!("Put the earlier date first.", "请把较早的日期放在前面。"),
        ));
    }
    if to >= from.saturating_add(MOST_DAYS.days()) {
        return Err(Error::new(
            "bad_range",
            text!("An agenda can cover at most ten years.", "日程最多只能查看十年。"),
            text!("Choose a shorter range of dates.", "请缩短日期范围。"),
        ));
    }
    Ok(())
}

/// The tasks that may appear. A block lasts a day at most, so it may begin on the day before.
fn dated_tasks(db: &Connection, from: Date, to: Date) -> Db<Vec<Task>> {
    let sql = format!(
        "SELECT * FROM tasks WHERE {NOT_ARCHIVED} AND id IN (
             SELECT id FROM tasks
             WHERE status IN ('open', 'doing', 'done') AND due >= ?1 AND due <= ?2
             UNION SELECT id FROM tasks
             WHERE work_at >= ?1 AND work_at <= ?2 AND +status != 'cancelled'
             UNION SELECT id FROM tasks WHERE repeat NOT NULL AND +status IN ('open', 'doing'))
         ORDER BY position"
    );
    let first = When::Day(from.saturating_sub(1.day()));
    db.rows(&sql, [Word(first), Word(When::At(to.to_datetime(Time::MAX)))], task_rows::read)
}

fn times_of(task: &Task, from: Date, to: Date, dates: &Context) -> Vec<TaskTime> {
    let days = Days { from: Some(from.saturating_sub(1.day())), to: Some(to) };
    let later = task.occurrences(days, dates).into_iter().filter(|due| Some(*due) != task.due);
    let occurrences = later.map(|due| (foreseen(task, due), true));
    let mut times = Vec::new();
    for (occurrence, is_foreseen) in std::iter::once((task.clone(), false)).chain(occurrences) {
        let time = |role, start, end| TaskTime {
            role,
            start,
            end,
            is_foreseen,
            task: Box::new(task.clone()),
        };
        let block = occurrence.block();
        if let Some(block) = block.filter(|block| block.overlaps(Stretch::of_days(from, to))) {
            times.push(time(TaskRole::Block, When::At(block.start), When::At(block.end)));
        }
        if let Some(due) = occurrence.due.filter(|due| (from..=to).contains(&due.date()))
            && !occurrence.is_at_its_due_time()
            && !task.status.is_closed()
        {
            times.push(time(TaskRole::Deadline, due, due));
        }
    }
    times
}

/// A repeating task as it will be when it is due at a later time.
fn foreseen(task: &Task, due: When) -> Task {
    let gap = task.due.map(|first| due.date().duration_since(first.date())).unwrap_or_default();
    let work_at = task.work_at.filter(|_| task.pinned);
    let work_at = work_at.map(|at| at.on(at.date().saturating_add(gap)));
    Task { due: Some(due), work_at, minutes: task.minutes, ..Task::default() }
}
