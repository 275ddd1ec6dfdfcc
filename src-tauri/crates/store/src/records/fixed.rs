//! A due time or a reminder that is one moment everywhere. Like any other it is written in local
//! time, but with the offset from UTC that it was written at, so it can be rewritten for any zone.

use jiff::{
    SignedDuration, Timestamp,
    civil::DateTime,
    fmt::temporal::{DateTimeParser, DateTimePrinter},
    tz::{Offset, TimeZone},
};
use when::{Context, Reminder, When};

use super::task::{Fixed, Task};

impl Task {
    /// Makes the due time, which is local, a fixed moment that repeats in `zone`. A due date with
    /// no time cannot be fixed.
    pub fn fix_in(&mut self, zone: &TimeZone, dates: &Context) {
        self.unfix();
        if let Some(When::At(due)) = self.due
            && let Ok(moment) = dates.zone.to_timestamp(due)
        {
            self.fix_at(moment, zone, &dates.zone);
        }
    }

    /// Makes it due at `moment`, as that is seen `here`. Unlike [`Self::fix_in`], it can name
    /// either of the two hours that look alike when the clocks go back.
    pub fn fix_at(&mut self, moment: Timestamp, zone: &TimeZone, here: &TimeZone) {
        let name = |zone: &TimeZone| DateTimePrinter::new().time_zone_to_string(zone).ok();
        // A system's zone may have no name.
        let zone = name(zone).or_else(|| name(&TimeZone::fixed(zone.to_offset(moment))));
        let (due, offset) = written(moment, here);
        (self.due, self.fixed) = (Some(due), zone.map(|zone| Fixed { zone, offset }));
    }

    pub fn unfix(&mut self) {
        self.fixed = None;
    }

    /// The zone of a fixed due time.
    pub fn zone(&self) -> Option<TimeZone> {
        let Fixed { zone, offset } = self.fixed.as_ref()?;
        // The data may come from a machine that knows more zones.
        let by_offset = || Some(TimeZone::fixed(Offset::from_seconds(*offset).ok()?));
        DateTimeParser::new().parse_time_zone(zone).ok().or_else(by_offset)
    }

    /// The due date on the clock that its repeat goes by.
    pub fn due_in_its_zone(&self) -> Option<When> {
        let there = self.fixed_moment().zip(self.zone());
        there.map(|(moment, zone)| written(moment, &zone).0).or(self.due)
    }

    pub fn fixed_moment(&self) -> Option<Timestamp> {
        moment(self.due?, self.fixed.as_ref()?.offset)
    }

    /// Replaces the reminders. A fixed one that is given again as a plain time stays fixed, since
    /// an editor sends them all back as text.
    pub fn set_reminders(&mut self, reminders: Vec<Reminder>) {
        let kept = |given: Reminder| {
            let is_it = |had: &&Reminder| matches!(had, Reminder::Fixed { at, .. } if given == Reminder::At { at: *at });
            self.reminders.iter().find(is_it).copied().unwrap_or(given)
        };
        self.reminders = reminders.into_iter().map(kept).collect();
    }

    pub(crate) fn has_fixed_times(&self) -> bool {
        self.fixed.is_some() || self.reminders.iter().any(|it| matches!(it, Reminder::Fixed { .. }))
    }

    /// The same task, with its fixed times written as they are in `zone`.
    pub(crate) fn seen_from(mut self, zone: &TimeZone) -> Self {
        if let Some(moment) = self.fixed_moment() {
            let (due, offset) = written(moment, zone);
            let works_up_to_due = self.works_up_to_due();
            self.due = Some(due);
            if works_up_to_due {
                self.work_up_to_due();
            }
            self.fixed = self.fixed.map(|fixed| Fixed { offset, ..fixed });
        }
        for reminder in &mut self.reminders {
            if let Reminder::Fixed { at, offset } = reminder
                && let Some(moment) = moment(*at, *offset)
            {
                (*at, *offset) = written(moment, zone);
            }
        }
        self
    }

    /// Whether its working time is only there so that its block ends when it is due.
    pub(crate) fn works_up_to_due(&self) -> bool {
        let end = self.work_at.map(|at| When::At(at.start().saturating_add(self.duration())));
        !self.pinned && end.is_some() && end == self.due
    }

    pub(crate) fn work_up_to_due(&mut self) {
        self.work_at = self.due.map(|due| When::At(due.start().saturating_sub(self.duration())));
    }

    fn duration(&self) -> SignedDuration {
        SignedDuration::from_mins(self.length().into())
    }
}

/// What the clocks of `to` show when those of `from` show `time`.
pub(crate) fn converted(time: DateTime, from: &TimeZone, to: &TimeZone) -> DateTime {
    from.to_timestamp(time).map_or(time, |moment| to.to_datetime(moment))
}

fn written(moment: Timestamp, zone: &TimeZone) -> (When, i32) {
    (When::At(zone.to_datetime(moment)), zone.to_offset(moment).seconds())
}

fn moment(written: When, offset: i32) -> Option<Timestamp> {
    let When::At(time) = written else { return None };
    Offset::from_seconds(offset).ok()?.to_timestamp(time).ok()
}
