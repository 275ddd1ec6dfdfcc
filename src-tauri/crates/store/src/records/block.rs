//! The time that a task takes up.

use base::{Text, text};
use jiff::{
    SignedDuration, ToSpan,
    civil::{Date, DateTime},
};
use when::When;

use super::task::Task;

/// How long a task is taken to be when it has no length.
pub const USUAL_MINUTES: u32 = 30;

/// A stretch of wall-clock time. `end` is not part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stretch {
    pub start: DateTime,
    pub end: DateTime,
}

impl Stretch {
    pub fn lasting(start: DateTime, minutes: u32) -> Self {
        Self { start, end: start.saturating_add(SignedDuration::from_mins(minutes.into())) }
    }

    /// Whole days, both included.
    pub fn of_days(first: Date, last: Date) -> Self {
        Self { start: first.into(), end: DateTime::from(last).saturating_add(1.day()) }
    }

    pub fn minutes(self) -> i64 {
        self.start.duration_until(self.end).as_mins()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// Such as "1 h 30 min".
pub fn describe_length(minutes: u32) -> Text {
    match (minutes / 60, minutes % 60) {
        (0, rest) => text!("{rest} min", "{rest} 分钟"),
        (hours, 0) => text!("{hours} h", "{hours} 小时"),
        (hours, rest) => text!("{hours} h {rest} min", "{hours} 小时 {rest} 分钟"),
    }
}

impl Task {
    pub fn length(&self) -> u32 {
        self.minutes.unwrap_or(USUAL_MINUTES)
    }

    /// Whether its block is there because it is due then, as that of a meeting is.
    pub fn is_at_its_due_time(&self) -> bool {
        self.work_at.is_none() && self.block().is_some()
    }

    /// A task takes up time from its working time, or else from its due time.
    pub fn block(&self) -> Option<Stretch> {
        match self.work_at.or(self.due)? {
            When::At(start) => Some(Stretch::lasting(start, self.length())),
            When::Day(_) => None,
        }
    }
}
