//! A routine's schedule: a repeat, and the moment that it counts from.

use base::{Error, Result, Text, shorten, text};
use jiff::civil::DateTime;
use serde::Serialize;
use ts_rs::TS;
use when::{Context, Reminder, Repeat, When, Workdays};

/// A schedule, for a person to check.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Timing {
    pub words: Text,
    /// Absent while the routine is off, and once its schedule has ended.
    pub next: Option<When>,
}

impl Timing {
    pub fn read(words: &str, dates: &Context) -> Result<Self> {
        let schedule = Schedule::read(words, dates)?;
        let next = schedule.after(dates.now);
        Ok(Self { words: schedule.describe(next), next })
    }
}

pub(super) struct Schedule {
    pub(super) repeat: Repeat,
    pub(super) first: DateTime,
    workdays: Workdays,
}

impl Schedule {
    pub(super) fn read(words: &str, dates: &Context) -> Result<Self> {
        let Ok((repeat, first)) = when::parse_repeat(words, dates) else {
            let is_a_date = when::parse_when(words, dates).is_ok();
            return Err(if is_a_date { only_once(words) } else { unreadable(words) });
        };
        if repeat.after_completion() {
            return Err(unreadable(words));
        }
        let schedule =
            Self { repeat, first: Reminder::moment(first), workdays: dates.workdays.clone() };
        let second = schedule.after(dates.now).and_then(|next| schedule.after(next.start()));
        second.map(|_| schedule).ok_or_else(|| only_once(words))
    }

    pub(super) fn stored(rule: String, first: DateTime, workdays: Workdays) -> Result<Self> {
        Ok(Self { repeat: Repeat::new(&rule, false)?, first, workdays })
    }

    pub(super) fn after(&self, now: DateTime) -> Option<When> {
        let mut first = When::At(self.first);
        // A table that was added since may have made the first day a holiday.
        if self.repeat.follows_holidays() {
            first = self.repeat.first(first, &self.workdays)?;
        }
        self.repeat.after(first, now, &self.workdays)
    }

    pub(super) fn describe(&self, next: Option<When>) -> Text {
        let days = self.repeat.anchored(When::At(self.first)).describe_near(next, &self.workdays);
        // A rule that names hours has no one time of day.
        if self.repeat.rule().contains("HOUR") {
            return days;
        }
        let time = self.first.strftime("%H:%M");
        text!("{days}, at {time}", "{days}，{time}", days)
    }
}

fn unreadable(words: &str) -> Error {
    let words = shorten(words.trim(), 60);
    Error::new(
        "bad_schedule",
        text!("A routine cannot run on the schedule “{words}”.", "例行事务无法按“{words}”运行。"),
        text!(
            "Try a schedule such as “every weekday at 8”. A routine cannot run more than once an hour.",
            "请写成“每个工作日早上八点”这样的形式。例行事务最多每小时运行一次。"
        ),
    )
}

fn only_once(words: &str) -> Error {
    let words = shorten(words.trim(), 60);
    Error::new(
        "does_not_repeat",
        text!("“{words}” is not a repeating schedule.", "“{words}”不是重复的时间安排。"),
        text!(
            "Say how often it should run, as in “every Friday at 4pm”. For something that happens only once, add a task with a reminder.",
            "请说明重复的频率，例如“每周五下午四点”。如果只需一次，请添加带提醒的任务。"
        ),
    )
}
