//! The reminder that comes with a time, and the reminders that an edit gives.

use base::Result;
use when::{Context, Reminder, When, parse_reminder};

use crate::{day::DaySettings, records::task::Task};

impl Task {
    pub(super) fn read_reminders(&mut self, words: &[String], dates: &Context) -> Result<()> {
        let read = words.iter().map(|words| parse_reminder(words, dates));
        self.remind(read.collect::<Result<_>>()?);
        Ok(())
    }

    /// Replaces the reminders. With no due date, "before" can only mean before the working time.
    pub fn remind(&mut self, reminders: Vec<Reminder>) {
        let has_only_work = self.due.is_none() && self.work_at.is_some();
        let meant = reminders.into_iter().map(|reminder| match reminder {
            Reminder::Before { minutes } if has_only_work => Reminder::BeforeWork { minutes },
            other => other,
        });
        self.set_reminders(meant.collect());
    }

    /// For a due time that is new since `before`, and for a new working time that a person chose.
    pub(super) fn remind_by_default(&mut self, before: &Self, day: &DaySettings) {
        let Some(minutes) = day.default_reminder.map(i32::from) else { return };
        let is_timed = |task: &Self| task.due.and_then(When::time).is_some();
        let is_for_work = |reminder: &Reminder| matches!(reminder, Reminder::BeforeWork { .. });
        if is_timed(self) && !is_timed(before) && self.reminders.iter().all(is_for_work) {
            self.reminders.push(Reminder::Before { minutes });
        }
        let is_chosen = self.pinned && !before.pinned && self.work_at != before.work_at;
        if is_chosen && !self.reminders.iter().any(is_for_work) {
            self.reminders.push(Reminder::BeforeWork { minutes });
        }
    }

    /// Takes away the reminder that came with the due time.
    pub(super) fn drop_default_reminder(&mut self, day: &DaySettings) {
        let minutes = day.default_reminder.unwrap_or(0).into();
        let usual = [Reminder::Before { minutes: 0 }, Reminder::Before { minutes }];
        self.reminders.retain(|reminder| !usual.contains(reminder));
    }
}
