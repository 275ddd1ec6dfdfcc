//! Repeats on China's workdays. Such a rule is the one for Monday to Friday with `X-HOLIDAYS=CN`
//! after it, so that taking that part away leaves the nearest rule that other apps know.

use base::{Text, text};
use jiff::{Span, civil::Date};

use super::{ByDay, Frequency, Repeat, Rule};
use crate::{when::When, workdays::Workdays};

impl Rule {
    /// The rule with China's workdays in place of Monday to Friday, if those are its days.
    pub(crate) fn with_holidays(self) -> Self {
        Self { holidays: self.is_on_workdays(), ..self }
    }

    pub(super) fn is_on_workdays(&self) -> bool {
        let others = [&self.months, &self.week_numbers, &self.year_days, &self.month_days];
        matches!(self.frequency, Frequency::Daily | Frequency::Weekly | Frequency::Monthly)
            && self.weekdays == ByDay::workdays()
            && others.iter().all(|part| part.is_empty())
    }

    /// The days of each period in turn, from the period that `start` is in.
    pub(super) fn workdays(self, start: Date, table: Workdays) -> impl Iterator<Item = Date> {
        let into_week = start.weekday().to_monday_zero_offset();
        let (first, length) = match self.frequency {
            Frequency::Monthly => (start.first_of_month(), Span::new().months(1)),
            Frequency::Weekly => {
                (start.saturating_sub(Span::new().days(into_week)), Span::new().days(7))
            }
            _ => (start, Span::new().days(1)),
        };
        let periods = std::iter::successors(Some(first), move |day| day.checked_add(length).ok());
        periods.step_by(self.interval.unsigned_abs().into()).flat_map(move |first| {
            let end = first.saturating_add(length);
            let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
            let days = days.take_while(|day| *day < end).filter(|day| table.works_in_china(*day));
            at_positions(days.collect(), &self.positions)
        })
    }
}

/// Positions count from 1, or back from -1. With none, every day is meant.
fn at_positions(days: Vec<Date>, positions: &[i16]) -> Vec<Date> {
    let count = days.len() as i16;
    let is_meant = |nth: i16| {
        positions.is_empty() || positions.contains(&nth) || positions.contains(&(nth - count - 1))
    };
    (1..).zip(days).filter(|(nth, _)| is_meant(*nth)).map(|(_, day)| day).collect()
}

impl Repeat {
    pub fn follows_holidays(&self) -> bool {
        self.rule.holidays
    }

    /// The same repeat on Monday to Friday, for an app that knows no holidays.
    pub fn without_holidays(&self) -> Self {
        Self::of(Rule { holidays: false, ..(*self.rule).clone() }, self.after_completion)
    }

    /// The same repeat on China's workdays. `None` unless its days are Monday to Friday.
    pub fn with_holidays(&self) -> Option<Self> {
        let rule = Rule { holidays: true, ..(*self.rule).clone() };
        Self::new(&rule.to_string(), self.after_completion).ok()
    }

    /// As [`Self::describe`], but it also says if the holidays around `due` are not known.
    pub fn describe_near(&self, due: Option<When>, workdays: &Workdays) -> Text {
        let words = self.describe();
        match due.map(|due| due.date().year()) {
            Some(year) if self.rule.holidays && !workdays.knows(year) => text!(
                "{words} (no holiday schedule for {year}, so Monday to Friday is used)",
                "{words}（没有 {year} 年的节假日安排，暂按周一至周五）",
                words
            ),
            _ => words,
        }
    }
}
