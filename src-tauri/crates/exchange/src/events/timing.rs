//! When an entry happens, in whatever zone the user is.

use std::{collections::BTreeSet, ops::Range};

use jiff::{
    civil::{Date, DateTime},
    tz::TimeZone,
};
use serde::{Deserialize, Serialize};
use when::When;

use super::{
    rule::Rule,
    time::{DAY, Instant, Length, Time, Zone, later},
};

/// No two clocks on Earth are further apart.
pub(super) const BETWEEN_ZONES: i64 = 2 * DAY;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// With `repeats`, it says only in which zone the occurrences are, or that they are whole days.
    pub(super) start: Time,
    pub(super) length: Length,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) repeats: Option<Box<Repeats>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Repeats {
    pub rule: Rule,
    /// Where the rule counts from.
    pub origin: Time,
    /// The part of the series that this is, by the times that the rule gives.
    pub part: Range<Instant>,
    /// By how many seconds on the clock this part was moved.
    pub shift: i64,
    pub skipped: BTreeSet<Instant>,
    pub skipped_days: BTreeSet<Date>,
    /// The rules that remove times, and the event's earlier ones, which have already given theirs.
    pub skipped_rules: Vec<Rule>,
}

impl Timing {
    /// The start and end of each occurrence that touches these days in `zone`. The end of one that
    /// takes whole days is its last day.
    pub fn occurrences(
        &self,
        from: Date,
        to: Date,
        zone: &TimeZone,
    ) -> impl Iterator<Item = (When, When)> {
        let (first, last) = (DateTime::from(from), to.at(23, 59, 59, 0));
        let earliest = later(later(first, -BETWEEN_ZONES), self.length.total().saturating_neg());
        let latest = later(last, BETWEEN_ZONES);
        let repeated = self.repeats.iter().flat_map(move |it| it.starts(earliest, latest));
        let starts = repeated.chain(self.repeats.is_none().then_some(self.start.at));
        let zone = Zone::Known(zone.clone());
        starts.map(move |start| self.occurrence(start, &zone)).filter(move |(start, end)| {
            let goes_on = match end {
                When::Day(day) => *day >= from,
                When::At(end) => *end > first,
            };
            start.date() <= to && (start.date() >= from || goes_on)
        })
    }

    fn occurrence(&self, start: DateTime, zone: &Zone) -> (When, When) {
        let after_days = later(start, self.length.days.saturating_mul(DAY));
        if self.start.is_day {
            return (When::Day(start.date()), When::Day(later(after_days, -DAY).date()));
        }
        let (start, end) = match &self.start.zone {
            Zone::Floating => (start, later(after_days, self.length.seconds)),
            own => {
                let end = own.instant(after_days).saturating_add(self.length.seconds);
                (zone.clock(own.instant(start)), zone.clock(end))
            }
        };
        let minute = |at: DateTime| When::At(at.date().at(at.hour(), at.minute(), 0, 0));
        // The clocks may go back during it.
        (minute(start), minute(end.max(start)))
    }
}

impl Repeats {
    fn starts(&self, from: DateTime, to: DateTime) -> impl Iterator<Item = DateTime> {
        let Time { at: origin, zone, .. } = &self.origin;
        let back = self.shift.saturating_neg();
        let from = later(from, back).max(later(zone.clock(self.part.start), -DAY));
        let to = later(to, back).min(later(zone.clock(self.part.end), DAY));
        let is_kept = move |at: &DateTime| {
            let instant = zone.instant(*at);
            self.part.contains(&instant)
                && !self.skipped.contains(&instant)
                && !self.skipped_days.contains(&at.date())
                && !self.skipped_rules.iter().any(|rule| rule.gives(*origin, *at))
        };
        self.rule.between(*origin, from, to).filter(is_kept).map(|at| later(at, self.shift))
    }
}
