//! The Chinese lunar calendar, for the lunar years 1900 to 2100.

use std::ops::RangeInclusive;

use icu_calendar::{Iso, cal::ChineseTraditional, types::Month};
use jiff::{Span, civil::Date};

/// Outside these years the library only approximates.
const YEARS: RangeInclusive<i16> = 1900..=2100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LunarDate {
    /// The solar year in which the lunar year begins.
    pub year: i16,
    pub month: i8,
    /// Whether it is the leap month that follows the ordinary one of that number.
    pub leap: bool,
    /// Negative to count from the month's end.
    pub day: i8,
}

impl LunarDate {
    pub fn of(date: Date) -> Option<Self> {
        let LunarMonth { year, number, leap, first, .. } = LunarMonth::around(date)?;
        let day = i8::try_from(date.duration_since(first).as_hours() / 24 + 1).ok()?;
        Some(Self { year, month: number, leap, day })
    }

    /// `None` if the year has no such leap month, or the month no such day.
    pub fn to_date(self) -> Option<Date> {
        LunarMonth::named(self.year, self.month, self.leap)?.day(self.day.into())
    }

    /// The ordinary month stands in for a missing leap month, and the 29th for a missing 30th.
    pub fn nearest_date(self) -> Option<Date> {
        let month = |leap| LunarMonth::named(self.year, self.month, leap);
        month(self.leap).or_else(|| month(false))?.day_or_last(self.day.into())
    }
}

/// The first such day on or after `from`. The 29th stands in for a missing 30th.
pub fn next(month: i8, leap: bool, day: i8, from: Date) -> Option<Date> {
    LunarMonth::onwards(from)
        .filter(|each| (each.number, each.leap) == (month, leap))
        .filter_map(|month| month.day_or_last(day.into()))
        .find(|date| *date >= from)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LunarMonth {
    pub year: i16,
    pub number: i8,
    pub leap: bool,
    pub first: Date,
    /// 29 or 30.
    pub length: i16,
}

impl LunarMonth {
    pub(crate) fn named(year: i16, number: i8, leap: bool) -> Option<Self> {
        let number = u8::try_from(number).ok()?;
        let month = if leap { Month::leap(number) } else { Month::new(number) };
        let first = icu_calendar::Date::try_new_chinese_traditional(year.into(), month, 1).ok()?;
        Self::beginning(first)
    }

    pub(crate) fn around(date: Date) -> Option<Self> {
        let (month, day) = (date.month().unsigned_abs(), date.day().unsigned_abs());
        let date = icu_calendar::Date::try_new_iso(date.year().into(), month, day).ok()?;
        let date = date.to_calendar(ChineseTraditional::new());
        let (year, month) = (date.cyclic_year().related_iso, date.month().to_input());
        Self::beginning(icu_calendar::Date::try_new_chinese_traditional(year, month, 1).ok()?)
    }

    /// The month that `date` is in, and all that follow it.
    pub(crate) fn onwards(date: Date) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::around(date), |month| month.following())
    }

    pub(crate) fn following(self) -> Option<Self> {
        Self::around(self.day(-1)?.tomorrow().ok()?)
    }

    /// Counts from 1, or back from -1.
    pub(crate) fn day(self, day: i16) -> Option<Date> {
        let index = if day < 0 { self.length + day } else { day - 1 };
        let index = Some(index).filter(|index| (0..self.length).contains(index))?;
        self.first.checked_add(Span::new().try_days(index).ok()?).ok()
    }

    pub(crate) fn day_or_last(self, day: i16) -> Option<Date> {
        self.day(if day == 30 { -1 } else { day })
    }

    fn beginning(first: icu_calendar::Date<ChineseTraditional>) -> Option<Self> {
        let year = i16::try_from(first.cyclic_year().related_iso).ok();
        let (month, solar) = (first.month().to_input(), first.to_calendar(Iso));
        Some(Self {
            year: year.filter(|year| YEARS.contains(year))?,
            number: month.number().cast_signed(),
            leap: month.is_leap(),
            first: Date::new(
                solar.era_year().year.try_into().ok()?,
                solar.month().ordinal.cast_signed(),
                solar.day_of_month().0.cast_signed(),
            )
            .ok()?,
            length: first.days_in_month().into(),
        })
    }
}
