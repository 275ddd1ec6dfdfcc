//! The names that calendar programs give to time zones.

use jiff::tz::TimeZone;

const WINDOWS: &str = include_str!("windows.txt");
/// Some systems leave out names such as US/Eastern.
const FORMER: &str = include_str!("former.txt");

/// The zone that a TZID names, in IANA's way or in that of Windows.
pub(crate) fn named_zone(id: &str) -> Option<TimeZone> {
    // Older apps put a path of their own first: /mozilla.org/20050126_1/America/New_York.
    let names = std::iter::successors(Some(id), |name| Some(name.split_once('/')?.1));
    let iana = |name| look_up(FORMER, name).or_else(|| TimeZone::get(name).ok());
    windows_zone(id).or_else(|| names.take(8).find_map(iana)).filter(|zone| !zone.is_unknown())
}

pub(crate) fn windows_zone(id: &str) -> Option<TimeZone> {
    look_up(WINDOWS, id)
}

/// One for each zone of Windows, which between them have nearly every rule that is in use.
pub(crate) fn main_zones() -> impl Iterator<Item = TimeZone> {
    WINDOWS.lines().filter_map(|row| TimeZone::get(row.split_once('=')?.1).ok())
}

fn look_up(table: &str, name: &str) -> Option<TimeZone> {
    let mut rows = table.lines().filter_map(|row| row.split_once('='));
    TimeZone::get(rows.find(|(known, _)| known.eq_ignore_ascii_case(name))?.1).ok()
}
