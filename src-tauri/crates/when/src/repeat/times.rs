//! Several times a day. An RRULE falls on every pairing of its hours and minutes, so for times
//! such as 08:30 and 17:00, `BYSETPOS` picks the pairings that are meant.

use super::{Frequency, Rule};

/// An hour and a minute.
pub(crate) type TimeOfDay = (i16, i16);

impl Rule {
    /// This rule's days, at each of the times. No two may be in the same hour.
    pub(crate) fn at_times(&self, times: &[TimeOfDay]) -> Option<Self> {
        let times = sorted(times.iter().copied());
        let hours = sorted(times.iter().map(|(hour, _)| *hour));
        let minutes = sorted(times.iter().map(|(_, minute)| *minute));
        if times.is_empty() || hours.len() < times.len() || self.frequency == Frequency::Hourly {
            return None;
        }
        let mut rule = Self { hours, minutes, ..self.clone() };
        let pairings = rule.pairings();
        if pairings == times && self.positions.is_empty() {
            return Some(rule);
        }
        let each_day = i16::try_from(pairings.len()).ok()?;
        let meant = || (0..).zip(&pairings).filter(|(_, pairing)| times.contains(pairing));
        let mut positions = Vec::new();
        for day in self.day_positions()? {
            let first = match day {
                1.. => (day - 1).checked_mul(each_day)?.checked_add(1)?,
                _ => day.checked_mul(each_day)?,
            };
            positions.extend(meant().map(|(index, _)| first.saturating_add(index)));
        }
        rule.positions = sorted(positions.into_iter());
        Some(rule)
    }

    /// The days and the times that [`Self::at_times`] would make this rule from.
    pub(super) fn days_and_times(&self) -> Option<(Self, Vec<TimeOfDay>)> {
        let pairings = self.pairings();
        let each_day = i16::try_from(pairings.len()).ok().filter(|count| *count > 0)?;
        let (mut days, mut times) = (Vec::new(), Vec::new());
        for &position in &self.positions {
            // Positions count from 1, or back from -1.
            let from_start = i16::from(position > 0);
            let index = position - from_start;
            days.push(index.div_euclid(each_day) + from_start);
            times.push(pairings[usize::from(index.rem_euclid(each_day).unsigned_abs())]);
        }
        let times = if times.is_empty() { pairings } else { sorted(times.into_iter()) };
        let untimed = [Vec::new(), sorted(days.into_iter())].map(|positions| Self {
            hours: Vec::new(),
            minutes: Vec::new(),
            positions,
            ..self.clone()
        });
        let days = untimed.into_iter().find(|days| days.at_times(&times).as_ref() == Some(self))?;
        Some((days, times))
    }

    fn pairings(&self) -> Vec<TimeOfDay> {
        let minutes = &self.minutes;
        self.hours.iter().flat_map(|&hour| minutes.iter().map(move |&at| (hour, at))).collect()
    }

    /// Where the rule's days stand among those that it names in one period.
    fn day_positions(&self) -> Option<Vec<i16>> {
        if !self.positions.is_empty() {
            return Some(self.positions.clone());
        }
        let days = match self.frequency {
            Frequency::Daily => 1,
            _ => (self.weekdays.len() + self.month_days.len()).max(1),
        };
        Some((1..=i16::try_from(days).ok()?).collect())
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items.dedup();
    items
}
