//! A task's length and working time, and how the working time follows its other dates.

use base::{Error, Result, shorten, text};
use jiff::civil::Date;
use when::{Context, Reminder, When, parse_moment};

use crate::records::task::Task;

/// The longest that a task can be.
pub const MAX_MINUTES: u32 = 24 * 60;

impl Task {
    /// A day alone keeps the time of day at which it was to be worked on before.
    pub(super) fn set_work(&mut self, words: &str, dates: &Context) -> Result<()> {
        let timed = parse_moment(words, dates)?;
        let at = match (timed.when, self.work_at) {
            (at @ When::At(_), _) => at,
            (When::Day(day), Some(earlier)) => earlier.on(day),
            (When::Day(_), None) => return Err(no_time_of_day(words)),
        };
        (self.work_at, self.pinned) = (Some(at), true);
        self.minutes = timed.minutes.or(self.minutes);
        Ok(())
    }

    pub(super) fn clear_work(&mut self) {
        (self.work_at, self.pinned) = (None, false);
    }

    pub(super) fn clear_length(&mut self) {
        let works_up_to_due = self.works_up_to_due();
        self.minutes = None;
        if works_up_to_due {
            self.work_up_to_due();
        }
    }

    /// A time that a person chose moves to `day`. One from a plan was only good for its own day.
    pub(super) fn put_work_off(&mut self, day: Date) {
        let Some(at) = self.work_at.filter(|at| at.date() < day) else { return };
        if self.pinned || self.works_up_to_due() {
            self.work_at = Some(at.on(day));
        } else {
            self.clear_work();
        }
    }

    /// Leaves no block behind when an edit has changed other dates than the working time.
    pub(super) fn keep_work_in_step(&mut self, before: &Self, today: Date) {
        if before.works_up_to_due() {
            self.work_up_to_due();
        } else if self.due != before.due {
            self.work_at = self.work_for_new_due(before.due, today);
        }
        if let Some(start) = self.start.filter(|_| self.start != before.start) {
            self.put_work_off(start);
        }
    }

    fn work_for_new_due(&self, old_due: Option<When>, today: Date) -> Option<When> {
        let (mut at, due) = (self.work_at?, self.due?);
        let old_day = old_due.map(When::date);
        if self.pinned && old_day == Some(at.date()) {
            at = at.on(due.date());
        }
        let is_in_time = if due.time().is_some() { at < due } else { at.date() <= due.date() };
        let is_wanted = self.pinned || at.date() == due.date() || old_day == Some(due.date());
        (is_in_time && is_wanted && at.date() >= today.min(due.date())).then_some(at)
    }

    /// Refuses a length that is out of range, and drops what means nothing without a working time.
    pub(super) fn tidy_work(&mut self) -> Result<()> {
        if self.work_at.is_none() {
            self.pinned = false;
            self.reminders.retain(|reminder| !matches!(reminder, Reminder::BeforeWork { .. }));
        }
        self.minutes.map_or(Ok(()), check_length)
    }
}

fn check_length(minutes: u32) -> Result<()> {
    if (1..=MAX_MINUTES).contains(&minutes) {
        return Ok(());
    }
    Err(Error::new(
        "bad_length",
        text!(
            "A task's length must be between 1 minute and 24 hours, not {minutes} minutes.",
            "任务的时长须在 1 分钟到 24 小时之间，不能是 {minutes} 分钟。"
        ),
        text!(
            "Enter a length in that range, or leave it empty. For a task that takes several days, use a start date and a due date.",
            "请填写这个范围内的时长，或不填。跨越多天的任务请使用开始日期和截止日期。"
        ),
    ))
}

fn no_time_of_day(words: &str) -> Error {
    let words = shorten(words.trim(), 60);
    Error::new(
        "no_time",
        text!(
            "A work time needs a time of day, but “{words}” does not include one.",
            "安排任务需要具体时间，但“{words}”中没有。"
        ),
        text!(
            "Add a time, as in “Tuesday 10am”. To choose only a day, set the start date instead.",
            "请加上时间，例如“周二上午10点”。如果只想指定哪一天，请设置开始日期。"
        ),
    )
}
