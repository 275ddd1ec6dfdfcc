//! Moving a task's due date, and what goes with it: its start, its reminders and its working time.

use base::{Error, Result, text};
use jiff::{SignedDuration, Span, ZonedDateTime, civil::Date, tz::TimeZone};
use when::{Context, Reminder, When, Workdays};

use crate::records::{fixed::converted, task::Task};

impl Task {
    /// Moves this occurrence alone: the later ones of a repeat stay where they are.
    pub fn move_occurrence(&mut self, to: When, dates: &Context) -> Result<()> {
        if let Some(from) = self.due {
            self.move_dates(from, to, &dates.zone).map_err(|_| out_of_range())?;
        }
        self.place_occurrence(to, dates);
        Ok(())
    }

    /// Makes it due on another day at the same time, which for a fixed one is its own zone's.
    pub fn move_to_day(&mut self, day: Date, dates: &Context) {
        self.set_due_keeping_zone(self.due_on(day, dates), dates);
    }

    /// The due date that [`Self::move_to_day`] would give it.
    pub(super) fn due_on(&self, day: Date, dates: &Context) -> When {
        let same_local_time = self.due.map_or(When::Day(day), |due| due.on(day));
        let Some((zone, own)) = self.zone().zip(self.due_in_its_zone()) else {
            return same_local_time;
        };
        // Two zones' dates can be two days apart.
        let near = (-2..=2).filter_map(|days| day.checked_add(Span::new().days(days)).ok());
        near.map(|there| converted(own.on(there).start(), &zone, &dates.zone))
            .find(|local| local.date() == day)
            .map_or(same_local_time, When::At)
    }

    /// Sets only the due date, and remembers where the series had it.
    pub(super) fn place_occurrence(&mut self, to: When, dates: &Context) {
        let before = self.clone();
        self.set_due_keeping_zone(to, dates);
        self.keep_place_in_series(&before);
    }

    /// Has the later occurrences stay where they were `before` this one was moved.
    pub(super) fn keep_place_in_series(&mut self, before: &Self) {
        let original = before.occurrence().filter(|_| self.repeat.is_some()).map(|it| it.original);
        self.original_due = original.filter(|original| Some(*original) != self.due_in_its_zone());
    }

    fn set_due_keeping_zone(&mut self, due: When, dates: &Context) {
        if self.due != Some(due) {
            let zone = self.zone();
            self.due = Some(due);
            zone.inspect(|zone| self.fix_in(zone, dates));
        }
    }

    /// The task at the occurrence that follows when this one is `done`. `None` if there is none.
    pub(super) fn following(&self, done: &ZonedDateTime, workdays: &Workdays) -> Option<Self> {
        self.changed_in_its_zone(done.time_zone(), |task, zone| {
            let done = zone.to_datetime(done.timestamp());
            task.due.get_or_insert(When::Day(done.date()));
            let this = task.occurrence()?;
            let (next, rule) = task.recurrence()?.next(this, done, workdays)?;
            task.move_dates(this.due, next, zone).ok()?;
            task.set_recurrence(Some(&rule));
            (task.due, task.original_due) = (Some(next), Some(next));
            Some(())
        })
    }

    /// The task with all its dates later by whole days, a repeat's later occurrences too.
    pub(super) fn days_later(&self, gap: SignedDuration, here: &TimeZone) -> Result<Self> {
        let later = self.changed_in_its_zone(here, |task, zone| {
            task.move_by(gap, gap, zone).ok()?;
            for due in [&mut task.due, &mut task.original_due].into_iter().flatten() {
                *due = moved(*due, gap, gap).ok()?;
            }
            Some(())
        });
        later.ok_or_else(out_of_range)
    }

    /// Changes its dates on the clock that its repeat goes by, and writes them as they are `here`.
    fn changed_in_its_zone(
        &self,
        here: &TimeZone,
        change: impl FnOnce(&mut Self, &TimeZone) -> Option<()>,
    ) -> Option<Self> {
        let zone = self.zone().unwrap_or_else(|| here.clone());
        let mut task = self.clone().seen_from(&zone);
        change(&mut task, &zone)?;
        if task.fixed.is_some() {
            task.fix_at(zone.to_timestamp(task.due?.start()).ok()?, &zone, &zone);
        }
        // They differ for a time that daylight saving skips, which is put off on that day only.
        task.original_due = task.original_due.filter(|original| Some(*original) != task.due);
        Some(task.seen_from(here))
    }

    /// Moves what goes with the due date, before that itself moves from one time to another.
    pub(super) fn move_dates(
        &mut self,
        from: When,
        to: When,
        zone: &TimeZone,
    ) -> Result<(), jiff::Error> {
        let days = to.date().duration_since(from.date());
        match (from, to) {
            (When::At(from), When::At(to)) => self.move_by(days, to.duration_since(from), zone),
            _ => self.move_by(days, days, zone),
        }
    }

    /// A working time that planning chose is dropped, as it was free only on its own day.
    fn move_by(
        &mut self,
        days: SignedDuration,
        exactly: SignedDuration,
        zone: &TimeZone,
    ) -> Result<(), jiff::Error> {
        if exactly.is_zero() {
            return Ok(());
        }
        let work_at = self.work_at.filter(|_| self.pinned || self.works_up_to_due());
        self.work_at = work_at.map(|at| moved(at, days, exactly)).transpose()?;
        self.start = self.start.map(|start| start.checked_add(days)).transpose()?;
        for reminder in &mut self.reminders {
            if let Reminder::At { at } | Reminder::Fixed { at, .. } = *reminder {
                *reminder = reminder.moved_to(moved(at, days, exactly)?, zone);
            }
        }
        Ok(())
    }
}

/// What has a time of day moves by `exactly`, and the rest by `days`.
fn moved(when: When, days: SignedDuration, exactly: SignedDuration) -> Result<When, jiff::Error> {
    match when {
        When::Day(day) => day.checked_add(days).map(When::Day),
        When::At(moment) => moment.checked_add(exactly).map(When::At),
    }
}

fn out_of_range() -> Error {
    Error::new(
        "bad_date",
        text!("That date is out of range.", "日期超出范围。"),
        text!("Use a date closer to today.", "请使用离今天更近的日期。"),
    )
}
