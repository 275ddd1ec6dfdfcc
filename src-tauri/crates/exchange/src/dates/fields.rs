//! Puts a file's times, zones, lengths and repeats into a task's fields.

use jiff::{ZonedDateTime, tz::TimeZone};
use when::{Reminder, Repeat, When};

use super::{Dates, Moment, length, minutes, names_year, read_rule};
use crate::{
    draft::Draft,
    words,
    zones::{is_a_place, read_zone, whole_minute},
};

impl Dates {
    /// Reads a time that has a column of its own. With no date beside it, it may be one itself.
    pub(crate) fn set_time(&mut self, draft: &mut Draft, label: &str, text: &str) {
        match draft.item.due {
            Some(When::Day(day)) => {
                // After an ISO date, 10:00-11:30 would end in a UTC offset.
                let whole = format!("{} {text}", day.strftime("%Y/%m/%d"));
                let read = when::parse_moment(&whole, &self.context).ok();
                let Some(read) = draft.check(label, text, read) else { return };
                (draft.item.due, draft.item.minutes) = (Some(read.when), read.minutes);
                draft.item.fixed = read.fixed.and_then(|at| self.as_written(&at));
            }
            None if names_year(text) => self.read_due(draft, label, text),
            _ => draft.keep(label, text),
        }
    }

    pub(crate) fn reminder(
        &mut self,
        draft: &mut Draft,
        label: &str,
        text: &str,
    ) -> Option<Reminder> {
        let read = match Moment::iso(text) {
            Some(at) => Some(self.reminder_at(&at)),
            None => self
                .settle_order(draft, text)
                .and_then(|plain| when::parse_reminder(&plain, &self.context).ok()),
        };
        draft.check(label, text, read)
    }

    /// A repeat in words, and its first occurrence, in whose zone it counts.
    pub(crate) fn repeat_words(
        &mut self,
        draft: &mut Draft,
        text: &str,
    ) -> Option<(Repeat, Moment)> {
        when::parse_repeat(text, &self.context).ok()?;
        let plain = self.settle_order(draft, text)?;
        let typed = when::quick_add(&plain, &self.context, &[], &[]);
        if let Some((repeat, first)) = typed.repeat.zip(typed.fixed) {
            return Some((repeat, Moment::Zoned(first)));
        }
        let (repeat, first) = when::parse_repeat(&plain, &self.context).ok()?;
        Some((repeat, first.into()))
    }

    /// Sets a repeat from a rule or from words. Words also give a due date to a task with none.
    pub(crate) fn set_repeat(&mut self, draft: &mut Draft, label: &str, text: &str) {
        let read = read_rule(text).or_else(|| {
            let (repeat, first) = self.repeat_words(draft, text)?;
            let zone = match &first {
                Moment::Zoned(first) => Some(first.time_zone()),
                Moment::Day(_) | Moment::Local(_) => None,
            };
            let own = first.when(zone.unwrap_or(&self.zone));
            match draft.item.due {
                Some(When::At(due)) => {
                    let local = due.to_zoned_datetime(self.zone.clone()).ok();
                    if let Some((at, zone)) = draft.item.fixed.clone().or(local).zip(zone) {
                        self.fix(draft, &at, zone);
                    }
                }
                day => {
                    let due = day.map_or(own, |day| own.on(day.date()));
                    draft.item.due = Some(due);
                    if let Moment::Zoned(at) = Moment::from(due).in_zone(zone) {
                        self.fix(draft, &at, at.time_zone());
                    }
                }
            }
            Some(repeat)
        });
        draft.item.repeat = draft.check(label, text, read);
    }

    /// Sets the due date of a task whose repeat, if it has one, counts in the zone of `moment`.
    pub(crate) fn set_due(&self, draft: &mut Draft, moment: &Moment) {
        draft.item.due = Some(moment.when(&self.zone));
        draft.item.fixed = match moment {
            Moment::Day(_) | Moment::Local(_) => None,
            // An offset says which moment it is, but not where its owner lives.
            Moment::Zoned(at) if !is_a_place(at.time_zone()) && draft.item.repeat.is_none() => {
                whole_minute(at, &self.zone)
            }
            Moment::Zoned(at) => whole_minute(at, at.time_zone()),
        };
    }

    /// Reads a due date from a file that may write local times in UTC.
    pub(crate) fn read_due(&mut self, draft: &mut Draft, label: &str, text: &str) {
        let Some((moment, minutes)) = self.stretch(draft, label, text) else { return };
        draft.item.minutes = minutes.or(draft.item.minutes);
        draft.item.due = Some(moment.when(&self.zone));
        if let Moment::Zoned(at) = moment {
            draft.item.fixed = self.as_written(&at);
        }
    }

    /// The moment in the zone whose days its writer meant. UTC and the user's own offset say
    /// nothing of that, so they stand for the user's zone.
    fn as_written(&self, at: &ZonedDateTime) -> Option<ZonedDateTime> {
        let is_elsewhere = is_a_place(at.time_zone())
            || !(at.offset().is_zero() || at.offset() == self.zone.to_offset(at.timestamp()));
        whole_minute(at, if is_elsewhere { at.time_zone() } else { &self.zone })
    }

    /// Makes it due at a fixed moment that repeats in `zone`.
    fn fix(&self, draft: &mut Draft, at: &ZonedDateTime, zone: &TimeZone) {
        if let Some(at) = whole_minute(at, zone) {
            draft.item.due = Some(When::At(self.zone.to_datetime(at.timestamp())));
            draft.item.fixed = Some(at);
        }
    }

    pub(crate) fn zone_named(
        &self,
        draft: &mut Draft,
        label: &str,
        name: &str,
    ) -> Option<TimeZone> {
        draft.check(label, name, read_zone(name, &self.context))
    }

    /// Reads the zone of a due time from a column of its own.
    pub(crate) fn set_zone(&self, draft: &mut Draft, label: &str, name: &str) {
        let Some(When::At(due)) = draft.item.due else { return };
        let Some(zone) = self.zone_named(draft, label, name) else { return };
        let at = draft.item.fixed.clone().or_else(|| due.to_zoned_datetime(zone.clone()).ok());
        if let Some(at) = at {
            self.fix(draft, &at, &zone);
        }
    }

    /// A reminder at a moment, which stays that moment if it has a zone.
    pub(crate) fn reminder_at(&self, moment: &Moment) -> Reminder {
        let at = moment.when(&self.zone);
        match moment {
            Moment::Zoned(_) => Reminder::fixed(at, &self.zone),
            Moment::Day(_) | Moment::Local(_) => Reminder::At { at },
        }
    }

    /// A time to work on the task, which planning leaves alone unless the file says otherwise.
    pub(crate) fn set_work(&mut self, draft: &mut Draft, label: &str, text: &str) {
        let Some((moment, minutes)) = self.stretch(draft, label, text) else { return };
        let at = moment.when(&self.zone);
        draft.item.minutes = draft.item.minutes.or(minutes);
        draft.item.work_at = draft.check(label, text, at.time().map(|_| at));
        draft.item.pinned = draft.item.work_at.is_some();
    }

    /// Reads a length in words or as ISO 8601. A bare number is minutes.
    pub(crate) fn set_length(&self, draft: &mut Draft, label: &str, text: &str) {
        let read = match words::whole_number(text) {
            Some(minutes) => minutes.try_into().ok(),
            None => text
                .parse()
                .ok()
                .and_then(minutes)
                .or_else(|| when::parse_length(text, &self.context).ok()?.try_into().ok()),
        };
        draft.item.minutes = draft.check(label, text, read.and_then(length));
    }
}
