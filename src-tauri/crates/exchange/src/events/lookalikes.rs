//! A task can repeat only in a zone that has a name, so one that a file defines needs a stand-in.

use std::collections::HashMap;

use jiff::{ToSpan, civil::Date, tz::TimeZone};

use super::{defined_zone::DefinedZone, parts::Outline};
use crate::zone_names::{main_zones, named_zone};

/// For each zone that only the file explains, a named one whose clocks agree with it for a year
/// from `today`.
pub(crate) fn defined_zones(text: &str, today: Date) -> HashMap<String, TimeZone> {
    let parts = Outline::of(text).unwrap_or_default().zones;
    let noons = || today.series(1.day()).take(366).map(|day| day.at(12, 0, 0, 0));
    let lookalikes = parts.iter().filter_map(|part| {
        let id = part.own.value("TZID")?.trim_matches('"');
        let defined = DefinedZone::read(&part.observances).filter(|_| named_zone(id).is_none())?;
        let agrees = |zone: &TimeZone| {
            noons().all(|noon| {
                let offset = zone.to_timestamp(noon).map(|at| zone.to_offset(at).seconds());
                offset.ok() == Some(defined.offset(noon))
            })
        };
        Some((id.to_owned(), main_zones().find(agrees)?))
    });
    lookalikes.collect()
}
