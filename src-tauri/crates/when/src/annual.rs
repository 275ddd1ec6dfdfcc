//! Days that come once a year: holidays and lunar dates.

use jiff::{
    ToSpan,
    civil::{Date, Weekday},
};

use crate::{
    lunar,
    repeat::{ByDay, Frequency, Rule},
};

/// The years in which the short formula for a solar term has no exception.
const YEARS_OF_TERMS: std::ops::Range<i16> = 2022..2100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Annual {
    /// A month and a day.
    Fixed(i8, i8),
    /// In `month`, the `nth` such weekday, and then so many days `later`.
    Weekday { month: i8, nth: i8, weekday: Weekday, later: i8 },
    /// So many days after Western Easter.
    Easter(i8),
    /// A day of -1 is the month's last.
    Lunar { month: i8, leap: bool, day: i8 },
    /// A solar term: its month, and when it fell in 2000, in ten-thousandths of a day.
    Term(i8, i32),
}

impl Annual {
    pub(crate) const fn weekday(month: i8, nth: i8, weekday: Weekday) -> Self {
        Self::Weekday { month, nth, weekday, later: 0 }
    }

    pub(crate) const fn lunar(month: i8, day: i8) -> Self {
        Self::Lunar { month, leap: false, day }
    }

    pub(crate) fn next(self, from: Date) -> Option<Date> {
        if let Self::Lunar { month, leap, day } = self {
            return lunar::next(month, leap, day, from);
        }
        self.in_year(from.year()).filter(|date| *date >= from).or(self.in_year(from.year() + 1))
    }

    pub(crate) fn in_year(self, year: i16) -> Option<Date> {
        let first_of = |month| Date::new(year, month, 1).ok();
        match self {
            Self::Fixed(month, day) => Date::new(year, month, day).ok(),
            Self::Weekday { month, nth, weekday, later } => {
                let date = first_of(month)?.nth_weekday_of_month(nth, weekday).ok()?;
                date.checked_add(later.days()).ok()
            }
            Self::Easter(days) => easter(year)?.checked_add(days.days()).ok(),
            Self::Lunar { .. } => self.next(first_of(1)?).filter(|date| date.year() == year),
            Self::Term(month, in_2000) => {
                let years = YEARS_OF_TERMS.contains(&year).then(|| i32::from(year) - 2000)?;
                let day = (2422 * years + in_2000) / 10_000 - years / 4;
                Date::new(year, month, day.try_into().ok()?).ok()
            }
        }
    }

    /// The repeat on this day. No RRULE can follow Easter or a solar term.
    pub(crate) fn rule(self, interval: i16) -> Option<Rule> {
        let yearly = |month: i8| Rule {
            months: vec![month.into()],
            ..Rule::every(interval, Frequency::Yearly)
        };
        match self {
            Self::Fixed(month, day) => Some(Rule { month_days: vec![day.into()], ..yearly(month) }),
            Self::Weekday { month, nth, weekday, later: 0 } => {
                Some(Rule { weekdays: vec![ByDay::new(nth.into(), weekday)], ..yearly(month) })
            }
            Self::Lunar { month, leap, day } => {
                Some(Rule { interval, ..Rule::lunar_yearly(month.into(), leap, day.into()) })
            }
            Self::Weekday { .. } | Self::Easter(_) | Self::Term(..) => None,
        }
    }
}

/// Gauss's method, in Lichtenberg's form.
fn easter(year: i16) -> Option<Date> {
    let number = i32::from(year);
    let (century, cycle) = (number / 100, number % 19);
    let skipped_leap_days = (3 * century + 3) / 4;
    let seed = (19 * cycle + 15 + skipped_leap_days - (8 * century + 13) / 25) % 30;
    // These two count days from the end of February.
    let full_moon = 21 + seed - (seed + cycle / 11) / 29;
    let first_sunday = 7 - (number + number / 4 + 2 - skipped_leap_days) % 7;
    let sunday = full_moon + 7 - (full_moon - first_sunday) % 7;
    Date::new(year, 3, 1).ok()?.checked_add((sunday - 1).days()).ok()
}
