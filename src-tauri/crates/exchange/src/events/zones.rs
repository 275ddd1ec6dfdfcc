//! The zones of one file, and its times read in them.

use std::{collections::HashMap, sync::Arc};

use base::{shorten, text};

use super::{
    defined_zone::{DefinedZone, parse_offset},
    parts::{Outline, ZonePart},
    time::{Length, Time, Zone},
};
use crate::{
    ical::Property,
    reading::Problem,
    zone_names::{named_zone, windows_zone},
};

pub(super) struct Zones {
    /// X-WR-TIMEZONE. Times that float are in it, and a series in UTC repeats by its clocks.
    home: Option<Zone>,
    by_id: HashMap<String, Zone>,
    unknown: Vec<Problem>,
}

/// One of a property's values, with its length if it is a period.
pub(super) type Dated = (Time, Option<Length>);

impl Zones {
    pub(super) fn of(outline: &Outline) -> Self {
        let by_id: HashMap<_, _> = outline.zones.iter().filter_map(declared).collect();
        let home = outline.own.value("X-WR-TIMEZONE");
        let home = home.and_then(|id| by_id.get(id).cloned().or_else(|| undeclared(id)));
        Self { home, by_id, unknown: Vec::new() }
    }

    /// The values of a property of the event at `line`. `None` if one of them cannot be read.
    pub(super) fn times(&mut self, line: u32, property: &Property) -> Option<Vec<Dated>> {
        let (id, values) = match (property.parameter("TZID"), property.value.rsplit_once(':')) {
            // An id such as (UTC+01:00) Paris needs quotes, and does not always have them.
            (Some(id), Some((rest, values)))
                if Time::parse(values).is_some() && values.len() > 8 =>
            {
                (Some(format!("{id}:{rest}")), values)
            }
            (id, _) => (id.map(str::to_owned), property.value.as_str()),
        };
        let is_date = property.parameter("VALUE").is_some_and(|it| it.eq_ignore_ascii_case("DATE"));
        let mut time = |text: &str| {
            let time = Time::parse(text)?;
            Some(match &id {
                _ if is_date && time.at == time.at.start_of_day() => Time::day(time.at.date()),
                Some(id) if !time.is_day && time.zone.is_floating() => {
                    Time { zone: self.find(line, id), ..time }
                }
                _ => time,
            })
        };
        let values = values.split(',').filter(|value| !value.trim().is_empty());
        let read = values.map(|value| {
            let Some((start, end)) = value.split_once('/') else {
                return Some((time(value)?, None));
            };
            let start = time(start)?;
            let until = |end: Time| Length::seconds(end.instant_in(&start.zone) - start.instant());
            let length = Length::parse(end).or_else(|| time(end).map(until))?;
            Some((start, Some(length).filter(|length| length.total() >= 0)))
        });
        read.collect()
    }

    /// An event's start, on the calendar's own clocks if it names no zone.
    pub(super) fn at_home(&self, start: Time) -> Time {
        let names_none = !start.is_day && (start.zone.is_floating() || start.zone.is_utc());
        let Some(home) = self.home.as_ref().filter(|_| names_none) else { return start };
        let moved = Time { at: start.clock_in(home), zone: home.clone(), is_day: false };
        // The hour that the clocks show twice can be told apart only in UTC.
        if start.zone.is_floating() || moved.instant() == start.instant() { moved } else { start }
    }

    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.unknown
    }

    fn find(&mut self, line: u32, id: &str) -> Zone {
        let id = id.trim();
        if let Some(zone) = self.by_id.get(id) {
            return zone.clone();
        }
        let zone = undeclared(id).unwrap_or_else(|| {
            let id = shorten(id, 60);
            let reason = text!(
                "The time zone “{id}” is not recognised, so its times were read as local times.",
                "无法识别时区“{id}”，其中的时间已按本地时间处理。"
            );
            self.unknown.push(Problem { line, reason });
            Zone::Floating
        });
        self.by_id.insert(id.to_owned(), zone.clone());
        zone
    }
}

/// A place's name comes before the file's rules for it, which are often partial or out of date.
/// A name such as EST says less than its rules do.
fn declared(ZonePart { own, observances }: &ZonePart) -> Option<(String, Zone)> {
    let id = own.value("TZID")?.trim_matches('"');
    let place = if id.contains('/') { named_zone(id) } else { windows_zone(id) };
    let defined = || DefinedZone::read(observances).map(|zone| Zone::Defined(Arc::new(zone)));
    let located = || named_zone(own.value("X-LIC-LOCATION")?).map(Zone::Known);
    let zone = match place {
        Some(zone) => Zone::Known(zone),
        None if id == "UTC" => Zone::UTC,
        None => defined().or_else(located)?,
    };
    Some((id.to_owned(), zone))
}

fn undeclared(id: &str) -> Option<Zone> {
    let offset = id.strip_prefix("GMT").or(id.strip_prefix("UTC")).and_then(parse_offset);
    offset.map_or_else(|| named_zone(id).map(Zone::Known), Zone::fixed)
}
