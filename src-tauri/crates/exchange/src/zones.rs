//! The zone of a due time that is a fixed moment, as files name it.

use jiff::{Timestamp, ZonedDateTime, fmt::temporal::Pieces, tz::TimeZone};
use when::When;

use crate::item::Item;

pub(crate) fn is_a_place(zone: &TimeZone) -> bool {
    zone.iana_name().is_some_and(|name| name != "UTC")
}

/// An IANA name, or an offset such as +08:00.
pub(crate) fn read_zone(name: &str) -> Option<TimeZone> {
    let offset = || Pieces::parse(&format!("2000-01-01T00:00{name}")).ok()?.to_numeric_offset();
    TimeZone::get(name).ok().or_else(|| offset().map(TimeZone::fixed))
}

pub(crate) fn spell_zone(at: &ZonedDateTime) -> String {
    at.time_zone().iana_name().map_or_else(|| at.strftime("%:z").to_string(), str::to_owned)
}

/// The moment without its seconds, as it is in `zone`.
pub(crate) fn whole_minute(at: &ZonedDateTime, zone: &TimeZone) -> Option<ZonedDateTime> {
    let second = at.timestamp().as_second() - i64::from(at.second());
    Some(Timestamp::from_second(second).ok()?.to_zoned_datetime(zone.clone()))
}

/// The due date as a file gives it beside a zone, and that zone's name or nothing.
pub(crate) fn due_with_zone(item: &Item) -> (Option<When>, String) {
    match &item.fixed {
        Some(at) => (Some(When::At(at.datetime())), spell_zone(at)),
        None => (item.due, String::new()),
    }
}
