//! One VEVENT as it is written: a whole event, or a change to one of an event's occurrences.

use base::{Text, shorten, text};

use super::{
    details::Details,
    rule::Rule,
    time::{DAY, Instant, Length, Time, Zone, later},
    zones::{Dated, Zones},
};
use crate::ical::{Component, Property};

const MAX_RULES: usize = 10;

pub(super) struct Event {
    pub uid: Option<String>,
    pub sequence: i64,
    pub modified: Option<Instant>,
    pub details: Details,
    pub is_private: bool,
    pub is_cancelled: bool,
    pub start: Time,
    pub length: Length,
    pub rules: Vec<Rule>,
    /// Its start and rules in UTC, if it was written so and has been put in the calendar's zone.
    in_utc: Option<(Time, Vec<Rule>)>,
    /// EXRULE, from the standard's first edition.
    pub removing_rules: Vec<Rule>,
    pub added: Vec<Dated>,
    pub removed: Vec<Time>,
    /// The start of the occurrence that it changes.
    pub replaces: Option<Time>,
    /// Whether the later occurrences change with it.
    pub goes_on: bool,
}

impl Event {
    /// The error says what is wrong with it.
    pub(super) fn read(line: u32, part: &Component, zones: &mut Zones) -> Result<Self, Text> {
        let mut times = |name: &str| -> Result<Vec<Dated>, Text> {
            let read = part.all(name).map(|it| zones.times(line, it).ok_or_else(|| unreadable(it)));
            Ok(read.collect::<Result<Vec<_>, _>>()?.concat())
        };
        let first = |times: Vec<Dated>| times.into_iter().next().map(|(time, _)| time);
        let replaces = first(times("RECURRENCE-ID")?);
        let start = first(times("DTSTART")?).or(replaces.clone());
        let start = start.ok_or_else(|| text!("it has no start time", "没有开始时间"))?;
        let (end, added) = (first(times("DTEND")?), times("RDATE")?);
        let removed = times("EXDATE")?.into_iter().map(|(time, _)| time).collect();
        let duration = part.get("DURATION").filter(|_| end.is_none());
        let duration = duration.map(|it| Length::parse(&it.value).ok_or_else(|| unreadable(it)));

        let utc_start = Some(start.clone()).filter(|start| start.zone.is_utc());

        // Outlook writes whole days as times from midnight to midnight.
        let is_all_day = part.says("X-MICROSOFT-CDO-ALLDAYEVENT", "TRUE")
            && [Some(&start), end.as_ref()]
                .iter()
                .flatten()
                .all(|it| it.at == it.at.start_of_day());
        let (start, end) = match is_all_day {
            true => (Time::day(start.at.date()), end.map(|end| Time::day(end.at.date()))),
            false => (zones.at_home(start), end),
        };
        let (start, length) = settle(start, end, duration.transpose()?);

        if part.all("RRULE").chain(part.all("EXRULE")).count() > MAX_RULES {
            return Err(text!(
                "it has more than {MAX_RULES} repeat rules",
                "重复规则超过了 {MAX_RULES} 条"
            ));
        }
        let rules = |name, start: &Time| -> Result<Vec<Rule>, Text> {
            part.all(name).filter_map(|it| Rule::read(&it.value, start).transpose()).collect()
        };
        let in_utc = utc_start.filter(|_| !start.is_day && !start.zone.is_utc());
        let in_utc = in_utc.and_then(|start| rules("RRULE", &start).ok().map(|it| (start, it)));
        let range = part.get("RECURRENCE-ID").and_then(|id| id.parameter("RANGE"));
        Ok(Self {
            uid: part.value("UID").map(str::to_owned),
            sequence: part.value("SEQUENCE").and_then(|it| it.parse().ok()).unwrap_or(0),
            modified: part.value("LAST-MODIFIED").and_then(Time::parse).map(|it| it.instant()),
            details: Details::read(part),
            // The standard says to treat a class that is not known as private.
            is_private: part.value("CLASS").is_some() && !part.says("CLASS", "PUBLIC"),
            is_cancelled: part.says("STATUS", "CANCELLED") || part.says("STATUS", "CANCELED"),
            goes_on: range.is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE")),
            in_utc,
            rules: rules("RRULE", &start)?,
            removing_rules: rules("EXRULE", &start)?,
            start,
            length,
            added,
            removed,
            replaces,
        })
    }

    /// Of two versions of the same thing, the greater is the newer.
    pub(super) fn version(&self) -> (i64, Option<Instant>) {
        (self.sequence, self.modified)
    }

    /// Programs differ on whether a series in UTC repeats by the calendar's clocks. It stays in UTC
    /// if its start, its exceptions and the occurrences that `changes` replace fit better there.
    pub(super) fn choose_clocks(&mut self, changes: &[Self]) {
        let Some((start, rules)) = self.in_utc.take() else { return };
        let replaced = changes.iter().filter_map(|change| change.replaces.as_ref());
        let named: Vec<_> = replaced.chain(&self.removed).chain([&self.start]).collect();
        let fitting = |start: &Time, rules: &[Rule]| {
            let times = named.iter().map(|time| time.clock_in(&start.zone));
            times.filter(|at| rules.iter().any(|rule| rule.gives(start.at, *at))).count()
        };
        if fitting(&start, &rules) > fitting(&self.start, &self.rules) {
            (self.start, self.rules) = (start, rules);
        }
    }

    pub(super) fn repeats(&self) -> bool {
        !self.rules.is_empty() || !self.added.is_empty() || !self.removed.is_empty()
    }
}

/// A start and a length that is not negative, however the ends were written.
fn settle(mut start: Time, end: Option<Time>, duration: Option<Length>) -> (Time, Length) {
    let is_midnight = |end: &Time| end.at == end.at.start_of_day();
    if start.is_day {
        let has_hours = end.as_ref().is_some_and(|end| !is_midnight(end))
            || duration.is_some_and(|length| length.seconds % DAY != 0);
        if !has_hours {
            let until = end.map(|end| start.at.duration_until(end.at).as_secs());
            let seconds = until.or(duration.map(Length::total)).unwrap_or(0);
            return (start, Length::days((seconds / DAY).max(1)));
        }
        start.is_day = false;
    }
    if start.zone.is_floating() {
        start.zone = end.as_ref().map_or(Zone::Floating, |end| end.zone.clone());
    }
    let until = end.map(|end| Length::seconds(end.instant_in(&start.zone) - start.instant()));
    let length = until.or(duration).unwrap_or_default();
    match length.total() {
        0.. => (start, length),
        // The two ends have changed places.
        back if back > -DAY => {
            (Time { at: later(start.at, back), ..start }, Length::seconds(-back))
        }
        _ => (start, Length::default()),
    }
}

fn unreadable(Property { name, value, .. }: &Property) -> Text {
    let value = shorten(value, 60);
    text!("its {name} “{value}” cannot be read", "无法识别它的 {name}“{value}”")
}
