//! Yearly and monthly repeats in the lunar calendar, as RFC 7529 has them.

use base::{Text, text};
use jiff::civil::Date;

use super::{Frequency, Repeat, Rule};
use crate::lunar::{LunarDate, LunarMonth};

const MONTHS: [&str; 12] = ["正", "二", "三", "四", "五", "六", "七", "八", "九", "十", "冬", "腊"];
const DIGITS: [&str; 10] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];

/// What stands in for a leap month or a 30th that does not exist: nothing, what comes before it,
/// or what comes after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    Omit,
    Backward,
    Forward,
}

impl Repeat {
    pub fn is_lunar(&self) -> bool {
        self.rule.lunar
    }
}

impl Rule {
    pub(crate) fn lunar_yearly(month: i16, leap_month: bool, day: i16) -> Self {
        let yearly = Self { frequency: Frequency::Yearly, ..Self::lunar_monthly(vec![day]) };
        Self { months: vec![month], leap_month, ..yearly }
    }

    pub(crate) fn lunar_monthly(month_days: Vec<i16>) -> Self {
        Self { lunar: true, skip: Skip::Backward, month_days, ..Self::every(1, Frequency::Monthly) }
    }

    /// Whether it names only what a lunar rule can: days of the month, and for a year one month.
    pub(super) fn fits_the_moon(&self) -> bool {
        let months_fit = match self.frequency {
            Frequency::Yearly if self.months.is_empty() => self.month_days.is_empty(),
            Frequency::Yearly => self.months.len() == 1,
            Frequency::Monthly => self.months.is_empty(),
            _ => false,
        };
        months_fit
            && self.month_days.iter().all(|day| (-29..=30).contains(day))
            && self.weekdays.is_empty()
            && [&self.week_numbers, &self.year_days, &self.positions].iter().all(|it| it.is_empty())
    }

    /// Takes the month and the day from `date`, where the rule names none.
    pub(super) fn anchor_to_the_moon(&mut self, date: Date) {
        let Some(LunarDate { month, leap, day, .. }) = LunarDate::of(date) else { return };
        if self.frequency == Frequency::Yearly && self.months.is_empty() {
            (self.months, self.leap_month) = (vec![month.into()], leap);
        }
        if self.month_days.is_empty() {
            self.month_days.push(day.into());
        }
    }

    /// The days of each period in turn, from the period that `start` is in.
    pub(super) fn lunar_days(mut self, start: Date) -> Box<dyn Iterator<Item = Date>> {
        self.anchor_to_the_moon(start);
        let interval = self.interval.unsigned_abs().into();
        if self.frequency == Frequency::Monthly {
            let months = LunarMonth::onwards(start).step_by(interval);
            return Box::new(months.flat_map(move |month| self.days_in(month)));
        }
        let first_year = LunarMonth::around(start).map(|month| month.year);
        let years = first_year.into_iter().flat_map(|year| year..=i16::MAX).step_by(interval);
        let years = years.take_while(|year| LunarMonth::named(*year, 1, false).is_some());
        Box::new(years.flat_map(move |year| {
            self.month_in(year).map(|month| self.days_in(month)).unwrap_or_default()
        }))
    }

    fn month_in(&self, year: i16) -> Option<LunarMonth> {
        let number = i8::try_from(*self.months.first()?).ok()?;
        let ordinary = LunarMonth::named(year, number, false);
        LunarMonth::named(year, number, self.leap_month).or_else(|| match self.skip {
            Skip::Omit => None,
            Skip::Backward => ordinary,
            Skip::Forward => ordinary?.following(),
        })
    }

    fn days_in(&self, month: LunarMonth) -> Vec<Date> {
        let days = self.month_days.iter().filter_map(|&day| match self.skip {
            Skip::Omit => month.day(day),
            Skip::Backward => month.day_or_last(day),
            Skip::Forward => month.day(day).or_else(|| month.following()?.day(1)),
        });
        let mut days: Vec<_> = days.collect();
        days.sort();
        days
    }

    /// The English words after "every", and the Chinese from 每 on.
    pub(super) fn lunar_pattern(&self) -> Option<Text> {
        let (last, others) = self.month_days.iter().partition::<Vec<i16>, _>(|day| **day < 0);
        let days = super::words::list(others.into_iter().chain(last).map(day_name))?;
        let period = match (self.frequency, self.interval) {
            (Frequency::Yearly, 1) => text!("lunar year", "每年"),
            (Frequency::Yearly, count) => text!("{count} lunar years", "每{count}年"),
            (_, 1) => text!("lunar month", "每月"),
            (_, count) => text!("{count} lunar months", "每{count}个月"),
        };
        let month = match self.months[..] {
            [number] => {
                let name = MONTHS.get(usize::try_from(number - 1).ok()?)?;
                if self.leap_month {
                    text!("leap month {number}, ", "闰{name}月")
                } else {
                    text!("month {number}, ", "{name}月")
                }
            }
            _ => Text::verbatim(""),
        };
        let may_be_missing = self.leap_month || self.month_days.contains(&30);
        (self.skip == Skip::Backward || !may_be_missing).then(|| {
            text!("{period} on {month}{days}", "{period}农历{month}{days}", period, month, days)
        })
    }
}

fn day_name(day: i16) -> Option<Text> {
    if day == -1 {
        return Some(text!("the last day", "最后一天"));
    }
    let tens = match day {
        1..=10 => "初",
        11..=19 => "十",
        20 => "二",
        21..=29 => "廿",
        30 => "三",
        _ => return None,
    };
    let ones = DIGITS[usize::from((day - 1).unsigned_abs() % 10)];
    Some(text!("day {day}", "{tens}{ones}"))
}
