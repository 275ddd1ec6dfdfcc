//! Reads the dates of an edit into a task, and keeps them in order among themselves.

use base::{Error, Result, shorten, text};
use jiff::ZonedDateTime;
use when::{Context, Repeat, Timed, When, parse_moment, parse_repeat, parse_when, quick_add};

use super::model::TaskFields;
use crate::records::{fixed::converted, task::Task};

impl Task {
    pub(super) fn fill_dates(&mut self, fields: &TaskFields, dates: &Context) -> Result<()> {
        let before = self.clone();
        let due = fields.due.as_ref().map(|words| parse_moment(words, dates)).transpose()?;
        if let Some(due) = &due {
            self.set_due(due, dates);
        }
        if let Some(words) = &fields.work_at {
            self.set_work(words, dates)?;
        }
        if let Some(start) = &fields.start {
            self.start = Some(parse_when(start, dates)?.date());
        }
        if let Some(words) = &fields.repeat {
            let has_own_time = due.as_ref().is_some_and(|due| due.when.time().is_some());
            match fixed_repeat(words, dates).filter(|_| !has_own_time) {
                Some((repeat, first)) => self.set_fixed_repeat(&repeat, &first, dates),
                None => self.set_repeat(parse_repeat(words, dates)?, due.as_ref(), dates),
            }
        }
        self.minutes = fields.minutes.or(self.minutes);
        if fields.work_at.is_none() {
            self.keep_work_in_step(&before, dates.now.date());
        }
        self.pinned = self.work_at.is_some() && fields.pinned.unwrap_or(self.pinned);
        if let Some(work) = self.work_at {
            self.start = self.start.map(|start| start.min(work.date()));
        }
        if fields.someday == Some(true) {
            self.start = None;
        }
        let given = [&fields.due, &fields.start, &fields.repeat, &fields.work_at];
        let scheduled = given.iter().any(|words| words.is_some());
        self.someday = fields.someday.unwrap_or(before.someday && !scheduled);
        if scheduled { self.start_by_due(fields) } else { Ok(()) }
    }

    /// A day alone keeps the time of day. A repeat counts on from the new date.
    fn set_due(&mut self, due: &Timed, dates: &Context) {
        let (before, own_time) = (self.due, self.due_in_its_zone().and_then(When::time));
        self.minutes = due.minutes.or(self.minutes);
        match (due.when, &due.fixed) {
            (When::Day(day), _) => self.move_to_day(day, dates),
            (when, None) if before == Some(when) => {}
            (when, None) => {
                self.make_plain();
                self.due = Some(when);
            }
            (when, Some(moment)) => {
                let is_its_zone = self.zone().as_ref() == Some(moment.time_zone());
                if !is_its_zone {
                    self.make_plain();
                }
                self.fix_at(moment.timestamp(), moment.time_zone(), &dates.zone);
                let there = When::At(moment.datetime());
                let falls_on = |rule: &Repeat, due| rule.first(due, &dates.workdays) == Some(due);
                // "Monday 2pm EST" for a task on Mondays means that zone's Mondays.
                if let Some(rule) = self.recurrence()
                    && (is_its_zone || falls_on(&rule, there) && !falls_on(&rule, when))
                {
                    self.set_recurrence(Some(&rule.anchored(there)));
                } else if let Some(local) = self.recurrence() {
                    self.set_local_recurrence(&local);
                }
            }
        }
        if self.due != before {
            // Daylight saving may skip its time on the new day, but not on the later ones.
            let kept = own_time.filter(|_| due.when.time().is_none() && self.repeat.is_some());
            let own = self.due_in_its_zone();
            let meant = own.zip(kept).map(|(own, time)| When::At(own.date().to_datetime(time)));
            self.original_due = meant.filter(|meant| Some(*meant) != own);
        }
    }

    /// Turns a fixed moment into the local time that it is now, and its repeat into local days.
    pub fn make_plain(&mut self) {
        if self.fixed.is_some() {
            self.set_recurrence(self.local_recurrence().as_ref());
            self.unfix();
            self.original_due = None;
        }
    }

    pub(super) fn clear_time(&mut self) {
        if self.works_up_to_due() {
            self.clear_work();
        }
        self.make_plain();
        self.due = self.due.map(|due| When::Day(due.date()));
        self.original_due = None;
    }

    /// Starts a repeat that names a zone, at its first occurrence from the due day on.
    fn set_fixed_repeat(&mut self, repeat: &Repeat, first: &ZonedDateTime, dates: &Context) {
        let zone = first.time_zone();
        let day = self.due.map(|due| match due {
            When::Day(day) => day,
            When::At(at) => converted(at, &dates.zone, zone).date(),
        });
        let from = day.map(|day| When::At(day.to_datetime(first.time())));
        let later = from.and_then(|from| repeat.first(from, &dates.workdays));
        let later = later.and_then(|later| zone.to_timestamp(later.start()).ok());
        let moment = later.unwrap_or(first.timestamp());
        self.fix_at(moment, zone, &dates.zone);
        self.set_recurrence(Some(&repeat.anchored(When::At(zone.to_datetime(moment)))));
        self.original_due = None;
    }

    /// `given` is a due date that came with the repeat.
    fn set_repeat(
        &mut self,
        (repeat, first): (Repeat, When),
        given: Option<&Timed>,
        dates: &Context,
    ) {
        // "Thursday 2pm EST, every Thursday" means that zone's Thursdays.
        if let Some(moment) = given.and_then(|given| given.fixed.as_ref()) {
            self.fix_at(moment.timestamp(), moment.time_zone(), &dates.zone);
            self.set_recurrence(Some(&repeat.anchored(When::At(moment.datetime()))));
            self.original_due = None;
            return;
        }
        let at_time = |day: When, time: Option<_>| {
            time.map_or(When::Day(day.date()), |time| When::At(day.date().to_datetime(time)))
        };
        let due = match self.due.or(self.work_at.map(|at| When::Day(at.date()))) {
            Some(due @ When::At(_)) if given.is_some() => due,
            Some(due) if repeat.names_hours() => repeat
                .first(When::Day(due.date()), &dates.workdays)
                .map_or(first, |own| own.max(first)),
            Some(due) if given.is_some() => at_time(due, first.time()),
            Some(due) => {
                let day = repeat.first(due, &dates.workdays).unwrap_or(due);
                at_time(day, first.time().or(due.time()))
            }
            None => first,
        };
        if self.due.and_then(When::time) != due.time() {
            self.unfix();
            self.due = Some(due);
        } else {
            self.move_to_day(due.date(), dates);
        }
        self.set_local_recurrence(&repeat);
    }

    /// A due date brings a later start forward with it, but a start never moves a due date.
    fn start_by_due(&mut self, fields: &TaskFields) -> Result<()> {
        let (Some(start), Some(due)) = (self.start, self.due.map(When::date)) else {
            return Ok(());
        };
        if start > due && fields.start.is_some() {
            let title = shorten(&self.title, 60);
            let [start, due] = [start, due].map(|day| When::Day(day).words());
            return Err(Error::new(
                "starts_after_due",
                text!(
                    "“{title}” cannot start on {start}, because it is due on {due}.",
                    "“{title}”的截止日期是 {due}，不能到 {start} 才开始。",
                    start,
                    due
                ),
                text!(
                    "Choose an earlier start date, or move the due date as well.",
                    "请选择更早的开始日期，或同时推迟截止日期。"
                ),
            ));
        }
        self.start = Some(start.min(due));
        Ok(())
    }
}

/// A repeat such as "every Monday 2pm EST", in the days of its own zone, and its first moment.
fn fixed_repeat(words: &str, dates: &Context) -> Option<(Repeat, ZonedDateTime)> {
    let read = quick_add(words, dates, &[], &[]);
    read.repeat.zip(read.fixed).filter(|_| read.title.is_empty())
}
