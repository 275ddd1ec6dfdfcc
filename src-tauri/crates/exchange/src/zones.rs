//! The zone of a due time that is a fixed moment, as files name it.

use jiff::{Timestamp, ZonedDateTime, fmt::temporal::Pieces, tz::TimeZone};
use when::{Context, When};

use crate::{item::Item, zone_names::named_zone};

pub(crate) fn is_a_place(zone: &TimeZone) -> bool {
    zone.iana_name().is_some_and(|name| name != "UTC")
}

/// An IANA or a Windows name, an offset such as +08:00, or what may follow a typed time.
pub(crate) fn read_zone(name: &str, context: &Context) -> Option<TimeZone> {
    let offset = || Pieces::parse(&format!("2000-01-01T00:00{name}")).ok()?.to_numeric_offset();
    let typed = || {
        let moment = when::parse_moment(&format!("2pm {name}"), context).ok()?.fixed?;
        Some(moment.time_zone().clone())
    };
    // To IANA, EST is a zone with no daylight saving. People mean New York by it.
    let abbreviated = if name.contains(['/', ' ']) { None } else { typed() };
    offset().map(TimeZone::fixed).or(abbreviated).or_else(|| named_zone(name)).or_else(typed)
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
