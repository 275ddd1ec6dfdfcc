//! A zone that only its file's VTIMEZONE explains.

use std::{collections::HashMap, sync::Mutex};

use base::Locking;
use jiff::civil::{DateTime, date};
use serde::{Deserialize, Serialize};

use super::{
    rule::Rule,
    time::{DAY, Time, Zone, later},
};
use crate::ical::Component;

/// A yearly rule has occurred within this long, even if it last did so in the year before.
const TWO_YEARS: i64 = 2 * 366 * DAY;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct DefinedZone {
    observances: Vec<Observance>,
    /// The changes that bear on each year that has been asked about, in order.
    #[serde(skip)]
    years: Mutex<HashMap<i16, Vec<(DateTime, i32)>>>,
}

/// Standard or daylight time, and when it begins. Offsets are seconds east of UTC.
#[derive(Debug, Serialize, Deserialize)]
struct Observance {
    from: i32,
    to: i32,
    start: DateTime,
    dates: Vec<DateTime>,
    rule: Option<Rule>,
}

impl DefinedZone {
    /// `None` unless all of it can be read, since half of a zone would be wrong for half of the year.
    pub(super) fn read(observances: &[Component]) -> Option<Self> {
        let observances: Vec<_> =
            observances.iter().map(Observance::read).collect::<Option<_>>()?;
        (!observances.is_empty()).then(|| Self { observances, years: Mutex::default() })
    }

    pub(super) fn offset(&self, at: DateTime) -> i32 {
        let mut years = self.years.locked();
        let changes = years.entry(at.year()).or_insert_with(|| {
            let mut changes: Vec<_> =
                self.observances.iter().flat_map(|it| it.changes(at.year())).collect();
            changes.sort_unstable();
            changes
        });
        let latest = changes.iter().rev().find(|(since, _)| *since <= at);
        let earliest = || self.observances.iter().min_by_key(|it| it.start).map_or(0, |it| it.from);
        latest.map_or_else(earliest, |(_, offset)| *offset)
    }
}

impl Observance {
    fn read(part: &Component) -> Option<Self> {
        let to = parse_offset(part.value("TZOFFSETTO")?)?;
        let from = part.value("TZOFFSETFROM").and_then(parse_offset).unwrap_or(to);
        let start = Time::parse(part.value("DTSTART")?)?.at;
        let dates = part.all("RDATE").flat_map(|dates| dates.value.split(','));
        let dates = dates.filter_map(Time::parse).map(|time| time.at).collect();
        let before = Time { at: start, zone: Zone::fixed(from)?, is_day: false };
        let rule = part.value("RRULE").map(|rule| Rule::read(rule, &before)).transpose().ok()?;
        Some(Self { from, to, start, dates, rule: rule.flatten() })
    }

    /// From which times on the clock it applies: all in `year`, and at least the last before that.
    fn changes(&self, year: i16) -> Vec<(DateTime, i32)> {
        let end = date(year, 12, 31).at(23, 59, 59, 0);
        let repeated = self.rule.iter().flat_map(|rule| {
            let end = rule.last().map_or(end, |last| last.min(end));
            rule.between(self.start, later(end, -TWO_YEARS), end)
        });
        let skipped_by_the_clocks = i64::from(self.to - self.from).max(0);
        let onsets = repeated.chain([self.start]).chain(self.dates.iter().copied());
        onsets.map(|onset| (later(onset, skipped_by_the_clocks), self.to)).collect()
    }
}

/// +0530, -08, +05:30, +8 or -000115.
pub(super) fn parse_offset(text: &str) -> Option<i32> {
    let (sign, digits) = match text.split_at_checked(1)? {
        ("-", digits) => (-1, digits),
        ("+", digits) => (1, digits),
        _ => (1, text),
    };
    let digits = digits.replace(':', "");
    let number = i32::try_from(digits.parse::<u32>().ok()?).ok()?;
    let (hours, minutes, seconds) = match digits.len() {
        1 | 2 => (number, 0, 0),
        3 | 4 => (number / 100, number % 100, 0),
        6 => (number / 10_000, number / 100 % 100, number % 100),
        _ => return None,
    };
    (hours < 24 && minutes < 60).then_some(sign * (hours * 3600 + minutes * 60 + seconds))
}
