//! Rough bounds on when an entry happens, by which a store can index it. They hold in every zone.

use jiff::civil::{Date, DateTime, date};

use super::{
    time::{DAY, Instant, Zone, later},
    timing::{BETWEEN_ZONES, Repeats, Timing},
};

const LEAP_YEAR: i16 = 2000;
const DAYS_IN_A_SEASON: i16 = 6;
const ALL_YEAR: i64 = i64::MAX;

/// An entry can touch some days only if its reach and theirs overlap, in days and in seasons.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// In days since 1970.
    pub first: i64,
    pub last: i64,
    /// A bit for each six days of the year, so that a birthday is passed over for most of it.
    pub seasons: i64,
}

impl Reach {
    pub fn of_days(from: Date, to: Date) -> Self {
        let (from, to) = (DateTime::from(from), DateTime::from(to));
        Self {
            first: day(Zone::Floating.instant(from)) - 1,
            last: day(Zone::Floating.instant(to)) + 1,
            seasons: seasons(from, to),
        }
    }
}

impl Timing {
    pub fn reach(&self) -> Reach {
        let length = self.length.total();
        let Some(repeats) = &self.repeats else {
            let start = self.start.instant();
            return Reach { first: day(start), last: day(start + length), seasons: ALL_YEAR };
        };
        let Repeats { rule, origin, part, shift, .. } = &**repeats;
        let first = part.start.max(origin.instant());
        let last = part.end.min(origin.zone.instant(rule.last().unwrap_or(DateTime::MAX)));
        // One more day, because other years have no February 29.
        let margin = BETWEEN_ZONES + DAY;
        let year = date(LEAP_YEAR, 1, 1).series(jiff::Span::new().days(1)).take(366);
        let may_fall_on = rule.season(origin.at.date());
        let touched = year.filter(|day| may_fall_on(*day)).map(|day| {
            let start = later(day.to_datetime(origin.at.time()), *shift);
            seasons(later(start, -margin), later(start, length + margin))
        });
        Reach {
            first: day(first + shift) - 1,
            last: day(last.max(first) + shift + length) + 1,
            seasons: touched.fold(0, |all, seasons| all | seasons),
        }
    }
}

fn day(instant: Instant) -> i64 {
    instant.div_euclid(DAY)
}

fn seasons(from: DateTime, to: DateTime) -> i64 {
    if from.duration_until(to).as_secs() >= 350 * DAY {
        return ALL_YEAR;
    }
    let [first, last] = [from, to].map(|at| (at.day_of_year() - 1) / DAYS_IN_A_SEASON);
    let (onwards, up_to) = (ALL_YEAR << first & ALL_YEAR, (2 << last) - 1);
    if from.year() == to.year() { onwards & up_to } else { onwards | up_to }
}
