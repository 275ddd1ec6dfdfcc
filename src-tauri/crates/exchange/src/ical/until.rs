//! The end of a repeat whose times have a zone. A file gives it in UTC, and a task has it on the
//! clocks of that zone.

use jiff::{civil::Time, tz::TimeZone};
use when::Repeat;

use crate::dates::Moment;

const LAST_SECOND: Time = Time::constant(23, 59, 59, 0);

/// `repeat` with the end that it was `written` with, if that was in UTC.
pub(super) fn in_zone(repeat: &Repeat, written: &str, zone: &TimeZone) -> Option<Repeat> {
    let Moment::Zoned(end) = end_of(written)? else { return None };
    let end = zone.to_datetime(end.timestamp());
    let end = end.strftime(if end.time() == LAST_SECOND { "%Y%m%d" } else { "%Y%m%dT%H%M%S" });
    Repeat::new(&ending(repeat.rule(), &end.to_string()), repeat.after_completion()).ok()
}

/// `None` if the rule has no end.
pub(super) fn in_utc(rule: &str, zone: &TimeZone) -> Option<String> {
    let end = match end_of(rule)? {
        Moment::Day(day) => Moment::Local(day.to_datetime(LAST_SECOND)),
        end => end,
    };
    Some(ending(rule, &end.timestamp(zone)?.strftime("%Y%m%dT%H%M%SZ").to_string()))
}

fn end_of(rule: &str) -> Option<Moment> {
    rule.to_ascii_uppercase().split(';').find_map(|part| Moment::iso(part.strip_prefix("UNTIL=")?))
}

fn ending(rule: &str, end: &str) -> String {
    let until = format!("UNTIL={end}");
    let parts = rule.split(';').map(|part| if part.starts_with("UNTIL=") { &until } else { part });
    parts.collect::<Vec<_>>().join(";")
}
