//! An event's RRULE, in times on the series' own clocks.

use base::{Text, shorten, text};
use jiff::{
    Span,
    civil::{Date, DateTime},
};
use rrule::{Frequency, NWeekday, RRule, Unvalidated};
use serde::{Deserialize, Serialize};
use when::expand;

use super::time::{DAY, Time, later};

/// Every five minutes.
const MAX_IN_A_DAY: usize = 288;
/// Programs write a larger COUNT for "no end".
const MAX_COUNT: usize = 100_000;
/// A leap year from which every kind of year comes once more before the search ends, with 9999.
const LATE_YEAR: i16 = 9968;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Rule {
    /// Without COUNT and UNTIL, so that it can be taken up anywhere.
    endless: String,
    /// On the series' own clocks.
    last: Option<DateTime>,
    /// The end of the day that UNTIL names, if it has no time. It matters only while reading.
    #[serde(skip)]
    last_day: Option<DateTime>,
}

impl Rule {
    /// `None` if it never falls on any day. The error says what is wrong with it.
    pub(super) fn read(text: &str, start: &Time) -> Result<Option<Self>, Text> {
        let unreadable = || {
            let text = shorten(text, 80);
            text!("its repeat rule {text} cannot be read", "无法识别它的重复规则 {text}")
        };
        let plain = text.to_ascii_uppercase().replace([' ', '\\'], "");
        let counts_weekdays = plain.contains("FREQ=MONTHLY") || plain.contains("FREQ=YEARLY");
        let (mut parts, mut count, mut until) = (Vec::new(), None, None);
        for part in plain.split(';').filter(|part| !part.is_empty()) {
            match part.split_once('=').ok_or_else(unreadable)? {
                (_, "") | ("RSCALE", "GREGORIAN") | ("SKIP", "OMIT") | ("INTERVAL", "0") => {}
                ("BYHOUR" | "BYMINUTE" | "BYSECOND", _) if start.is_day => {}
                ("COUNT", value) => count = Some(value.parse::<i64>().map_err(|_| unreadable())?),
                ("UNTIL", value) => until = Some(Time::parse(value).ok_or_else(unreadable)?),
                (name, _) if name.starts_with("X-") => {}
                // The library would take "each week's first Monday" for every day.
                ("BYDAY", _) if !counts_weekdays => {
                    parts.push(part.replace(|c: char| c.is_ascii_digit() || "+-".contains(c), ""));
                }
                _ => parts.push(part.to_owned()),
            }
        }
        let endless = parts.join(";");
        let parsed = parse(&endless).ok_or_else(unreadable)?;
        if mixes_weekdays(&parsed) {
            return Err(unreadable());
        }
        if is_too_often(&parsed) || (start.is_day && step(&parsed).is_some_and(|it| it < DAY)) {
            return Err(text!("it repeats too often", "重复过于频繁"));
        }
        let mut occurrences = expand(parsed.clone(), start.at).ok_or_else(unreadable)?.peekable();
        if !can_occur(parsed, start.at) || occurrences.peek().is_none() {
            return Ok(None);
        }
        let count = count.and_then(|count| usize::try_from(count).ok());
        let counted = count.filter(|count| (1..=MAX_COUNT).contains(count));
        let counted = counted.and_then(|count| occurrences.take(count).last());
        let is_a_day = until.as_ref().is_some_and(|until| until.is_day) && !start.is_day;
        let until = until.map(|until| last_allowed(until, start));
        let last = counted.into_iter().chain(until).min();
        Ok(Some(Self { endless, last, last_day: until.filter(|_| is_a_day) }))
    }

    /// For a part of the series that was moved by so many seconds. A time in UNTIL names the last
    /// occurrence wherever that goes, but a day stays the last day.
    pub(super) fn moved_by(&self, shift: i64) -> Self {
        let moved_end = self.last_day.map(|end| later(end, shift.saturating_neg()));
        Self { last: self.last.into_iter().chain(moved_end).min(), ..self.clone() }
    }

    pub(super) fn last(&self) -> Option<DateTime> {
        self.last
    }

    /// The occurrences of a series that begins at `start`, with both ends included.
    pub(super) fn between(
        &self,
        start: DateTime,
        from: DateTime,
        to: DateTime,
    ) -> impl Iterator<Item = DateTime> + use<> {
        let to = self.last.map_or(to, |last| last.min(to));
        let rule = self.parsed().filter(|_| from <= to && start <= to);
        let near = rule.and_then(|rule| {
            let start = skip_towards(&rule, start, from);
            expand(rule, start)
        });
        near.into_iter().flatten().skip_while(move |at| *at < from).take_while(move |at| *at <= to)
    }

    pub(super) fn gives(&self, start: DateTime, at: DateTime) -> bool {
        self.between(start, at, at).next().is_some()
    }

    /// A test that is true at least of each month and day on which it falls in some year.
    pub(super) fn season(&self, start: Date) -> impl Fn(Date) -> bool + use<> {
        let (mut months, mut days) = (Vec::new(), Vec::new());
        if let Some(rule) = self.parsed() {
            months = rule.get_by_month().iter().map(|month| month.cast_signed()).collect();
            // The library passes over a day 0.
            days = rule.get_by_month_day().iter().copied().filter(|day| *day != 0).collect();
            let follows_start = step(&rule).is_none()
                && days.is_empty()
                && rule.get_by_weekday().is_empty()
                && rule.get_by_week_no().is_empty()
                && rule.get_by_year_day().is_empty();
            if follows_start {
                days.push(start.day());
            }
            if follows_start && months.is_empty() && rule.get_freq() == Frequency::Yearly {
                months.push(start.month());
            }
        }
        move |day| {
            let is_named = |named: &i8| *named < 0 || *named == day.day();
            (months.is_empty() || months.contains(&day.month()))
                && (days.is_empty() || days.iter().any(is_named))
        }
    }

    /// Stored data may have come from another computer, so the limit is checked again.
    fn parsed(&self) -> Option<RRule<Unvalidated>> {
        parse(&self.endless).filter(|rule| !is_too_often(rule))
    }
}

/// The library panics on a weekday with a letter outside ASCII.
fn parse(rule: &str) -> Option<RRule<Unvalidated>> {
    rule.is_ascii().then(|| rule.parse().ok())?
}

/// UNTIL should be a day for a series of whole days, and in UTC for one in a zone. Often it is not.
fn last_allowed(until: Time, start: &Time) -> DateTime {
    // Outlook ends a series of whole days at the local midnight that begins the last one.
    let may_be_midnight = until.at.second() == 0 && until.at.minute() % 15 == 0;
    if start.is_day && may_be_midnight {
        return until.day_meant().into();
    }
    if until.is_day { later(until.at, DAY - 1) } else { until.clock_in(&start.zone) }
}

/// For "the first Monday and every Friday", the library finds only days that are both.
fn mixes_weekdays(rule: &RRule<Unvalidated>) -> bool {
    let is_every = |day: &NWeekday| matches!(day, NWeekday::Every(_));
    let days = rule.get_by_weekday();
    days.iter().any(is_every) && !days.iter().all(is_every)
}

fn is_too_often(rule: &RRule<Unvalidated>) -> bool {
    let times = |named: &[u8], unnamed| if named.is_empty() { unnamed } else { named.len() };
    let interval = usize::from(rule.get_interval().max(1));
    let (hours, minutes) = match rule.get_freq() {
        Frequency::Secondly => return true,
        Frequency::Minutely => (24, 60_usize.div_ceil(interval)),
        Frequency::Hourly => (24_usize.div_ceil(interval), 1),
        _ => (1, 1),
    };
    let in_a_day = times(rule.get_by_hour(), hours)
        .saturating_mul(times(rule.get_by_minute(), minutes))
        .saturating_mul(times(rule.get_by_second(), 1));
    in_a_day > MAX_IN_A_DAY
}

/// False for a rule such as "every February 30", without a search through thousands of years.
fn can_occur(rule: RRule<Unvalidated>, start: DateTime) -> bool {
    let late = start.with().year(LATE_YEAR).build().ok();
    late.and_then(|late| expand(rule.interval(1), late)?.next()).is_some()
}

/// The seconds in one period. Months and years have no one length.
fn step(rule: &RRule<Unvalidated>) -> Option<i64> {
    let unit = match rule.get_freq() {
        Frequency::Secondly => 1,
        Frequency::Minutely => 60,
        Frequency::Hourly => 60 * 60,
        Frequency::Daily => DAY,
        Frequency::Weekly => 7 * DAY,
        Frequency::Monthly | Frequency::Yearly => return None,
    };
    Some(unit * i64::from(rule.get_interval().max(1)))
}

/// A later start of the same series, a whole period before `moment`, so that its age costs nothing.
fn skip_towards(rule: &RRule<Unvalidated>, start: DateTime, moment: DateTime) -> DateTime {
    if let Some(step) = step(rule) {
        let steps = start.duration_until(moment).as_secs() / step - 1;
        return later(start, steps.max(0) * step);
    }
    let unit = if rule.get_freq() == Frequency::Yearly { 12 } else { 1 };
    let step = unit * i64::from(rule.get_interval().max(1));
    let months = |at: DateTime| i64::from(at.year()) * 12 + i64::from(at.month());
    let steps = (months(moment) - months(start)) / step - 1;
    let starts = (1..=steps).rev().map(|steps| Span::new().try_months(steps * step).ok());
    // The rule may take its day from its start, and not every month has that day.
    starts
        .filter_map(|months| start.checked_add(months?).ok())
        .find(|later| later.day() == start.day())
        .unwrap_or(start)
}
