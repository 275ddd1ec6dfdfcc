//! A rule's occurrences, from the rrule crate. It is given wall-clock times as UTC, which has no
//! daylight saving to move them.

use chrono::{Datelike, TimeZone, Timelike};
use jiff::{
    SignedDuration,
    civil::{DateTime, date},
};
use rrule::{RRule, Tz, Unvalidated};

use super::{Frequency, Rule};
use crate::when::When;

impl Rule {
    /// The occurrences from `start` on, whatever `COUNT` says.
    pub(super) fn series(&self, start: When) -> impl Iterator<Item = When> + use<> {
        let timed =
            start.time().is_some() || self.frequency == Frequency::Hourly || !self.hours.is_empty();
        let end = self.until.map_or(DateTime::MAX, When::end);
        let moments = expand(&self.endless(), start.start()).into_iter().flatten();
        moments
            .map_while(move |moment| When::new(moment.date(), timed.then(|| moment.time())))
            .take_while(move |occurrence| occurrence.start() <= end)
    }

    /// A later start of the same series, a little before `moment`, so that a task overdue by
    /// years is not walked hour by hour.
    pub(super) fn skip_towards(&self, start: When, moment: DateTime) -> When {
        let days = match self.frequency {
            Frequency::Hourly | Frequency::Daily => 1,
            Frequency::Weekly => 7,
            Frequency::Monthly | Frequency::Yearly => return start,
        };
        let stride = 24 * days * i64::from(self.interval);
        let strides = (start.start().duration_until(moment).as_hours() / stride - 1).max(0);
        let skipped = start.date().checked_add(SignedDuration::from_hours(strides * stride));
        skipped.map_or(start, |date| start.on(date))
    }

    /// False for rules such as "every February 30" and "the second day of each day".
    pub(super) fn can_occur(&self) -> bool {
        let within_a_day = matches!(self.frequency, Frequency::Hourly | Frequency::Daily);
        let picks_times = self.days_and_times().is_some_and(|(days, _)| days.positions.is_empty());
        if within_a_day && !self.positions.is_empty() && !picks_times {
            return false;
        }
        // Weekdays and leap years repeat in 28 years, and the search ends with the year 9999.
        let start = When::Day(date(9970, 1, 1));
        self.is_plain() || Self { interval: 1, ..self.endless() }.series(start).next().is_some()
    }
}

fn expand(rule: &Rule, start: DateTime) -> Option<impl Iterator<Item = DateTime> + use<>> {
    let [month, day, hour, minute] = [start.month(), start.day(), start.hour(), start.minute()]
        .map(|field| u32::from(field.unsigned_abs()));
    let start = Tz::UTC.with_ymd_and_hms(start.year().into(), month, day, hour, minute, 0);
    let set = rule.to_string().parse::<RRule<Unvalidated>>().ok()?.build(start.single()?).ok()?;
    Some(set.limit().into_iter().map_while(|at| {
        let [month, day, hour, minute] =
            [at.month(), at.day(), at.hour(), at.minute()].map(|field| field as i8);
        DateTime::new(at.year().try_into().ok()?, month, day, hour, minute, 0, 0).ok()
    }))
}
