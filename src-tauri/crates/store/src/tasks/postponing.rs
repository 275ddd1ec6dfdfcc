//! Putting a task off: by an amount, to its next occurrence, or until a day.

use base::{Error, Result, shorten, text};
use jiff::civil::{Date, DateTime};
use when::{Context, Reminder, When, parse_when};

use super::{model::TaskEdit, write::Chosen};
use crate::{
    journal::Writer,
    records::{task::Task, task_rows},
    sql::Db,
};

/// Mid-week and mid-month, where every real amount ends on another day than it does from the next.
const TUESDAY: DateTime = DateTime::constant(2027, 6, 15, 12, 0, 0, 0);

/// `from` moved by a signed amount, such as "2 days", "-30 minutes" or "一小时". Nothing if the
/// amount cannot be read, or is in hours and `from` has no time.
pub fn shifted(from: When, amount: &str, dates: &Context) -> Option<When> {
    let amount = amount.trim();
    let back = amount.strip_prefix(['-', '−', '－']);
    let length = back.unwrap_or(amount.trim_start_matches('+')).trim();
    let words = match (length.is_ascii(), back.is_some()) {
        (true, false) => format!("in {length}"),
        (true, true) => format!("{length} ago"),
        (false, false) => format!("{length}后"),
        (false, true) => format!("{length}前"),
    };
    let read = |now| parse_when(&words, &Context { now, ..dates.clone() }).ok();
    let moved = read(from.start())?;
    // "In March" and "周五前" read as dates too, but stay put when counted from the next day.
    if read(TUESDAY)? == read(TUESDAY.tomorrow().ok()?)? {
        return None;
    }
    match moved {
        When::Day(day) => Some(from.on(day)),
        When::At(_) => from.time().map(|_| moved),
    }
}

impl Task {
    /// Counts from the due date, or else the working time, the start date or today.
    pub(super) fn shift(&mut self, amount: &str, dates: &Context) -> Result<()> {
        let from = self.due.or(self.work_at).or(self.start.map(When::Day));
        let from = from.unwrap_or(When::Day(dates.now.date()));
        let Some(mut to) = shifted(from, amount, dates) else {
            let is_in_hours = shifted(When::At(from.start()), amount, dates).is_some();
            return Err(if is_in_hours { no_time(self) } else { bad_amount(amount) });
        };
        if self.due.is_some() && to.time() == from.time() {
            to = self.due_on(to.date(), dates);
        }
        let had_work = self.work_at.is_some();
        self.move_dates(from, to, &dates.zone).map_err(|_| bad_amount(amount))?;
        match (self.due, had_work, self.start) {
            (None, true, _) => self.work_at = Some(to),
            (None, false, Some(_)) => {}
            _ => self.place_occurrence(to, dates),
        }
        self.someday = false;
        Ok(())
    }

    /// Goes on to the occurrence that completing it would make.
    pub(super) fn skip(&mut self, dates: &Context) -> Result<()> {
        if self.recurrence().is_none() || self.status.is_closed() {
            return Err(no_repeat(self));
        }
        // Skipped ahead of time, a repeat that counts from completion must still move later.
        let done = self.due.map_or(dates.now, |due| due.start().max(dates.now));
        let done = dates.zone.to_zoned_datetime(done).ok();
        let next = done.and_then(|done| self.following(&done, &dates.workdays));
        *self = next.ok_or_else(|| no_next(self))?;
        Ok(())
    }

    pub(super) fn snooze_until(&mut self, words: &str, dates: &Context) -> Result<()> {
        let day = parse_when(words, dates)?.date();
        if day <= dates.now.date() {
            let day = When::Day(day).words();
            return Err(Error::new(
                "not_later",
                text!(
                    "A task cannot be snoozed until {day}, because that is not a future day.",
                    "{day} 不是将来的日期，不能把任务暂缓到那一天。",
                    day
                ),
                text!("Choose tomorrow or a later day.", "请选择明天或更晚的日期。"),
            ));
        }
        self.hide_until(day, dates);
        Ok(())
    }

    /// A start date is used only where the due date cannot do it, since it would outlast the snooze.
    fn hide_until(&mut self, day: Date, dates: &Context) {
        let works_up_to_due = self.works_up_to_due();
        match self.due {
            Some(due) if due.date() <= day => {
                self.place_occurrence(self.due_on(day, dates), dates);
                self.start = None;
            }
            Some(_) if self.repeat.is_some() && self.start.is_none() => {}
            _ => self.start = self.start.max(Some(day)),
        }
        self.someday = false;
        for reminder in &mut self.reminders {
            if let Reminder::At { at } | Reminder::Fixed { at, .. } = *reminder
                && at.date() < day
            {
                *reminder = reminder.moved_to(at.on(day), &dates.zone);
            }
        }
        self.put_work_off(day);
        if works_up_to_due {
            self.work_up_to_due();
        }
    }
}

impl Writer<'_> {
    /// The open subtasks of a task that was skipped, shifted or snoozed are put off with it.
    pub(super) fn carry_subtasks(
        &mut self,
        (before, after): (&Task, &Task),
        edit: &TaskEdit,
        chosen: &Chosen,
        dates: &Context,
    ) -> Db<()> {
        let snoozed =
            edit.snooze_until.as_ref().map(|words| parse_when(words, dates)).transpose()?;
        if snoozed.is_none() && edit.shift.is_none() && edit.skip != Some(true) {
            return Ok(());
        }
        let day_of = |task: &Task| task.due.or(task.work_at).map(When::date).or(task.start);
        for subtask in task_rows::descendants(self.db, before.id)? {
            let mut moved = subtask.clone();
            let first_day = subtask.start.or(day_of(&subtask));
            match (snoozed.map(When::date), day_of(before).zip(day_of(after))) {
                _ if subtask.status.is_closed() || chosen.contains(&subtask.id) => {}
                (Some(day), _) if first_day.is_some_and(|first| first < day) => {
                    moved.hide_until(day, dates)
                }
                (None, Some((from, to))) => {
                    moved = subtask.days_later(to.duration_since(from), &dates.zone)?;
                }
                _ => {}
            }
            self.change(subtask, |subtask| *subtask = moved)?;
        }
        Ok(())
    }
}

fn bad_amount(amount: &str) -> Error {
    let amount = shorten(amount, 60);
    Error::new(
        "bad_amount",
        text!("“{amount}” is not an amount of time.", "无法把“{amount}”识别为时长。"),
        text!(
            "Try an amount such as “2 days” or “1 hour”. To move a task earlier, put a minus sign in front.",
            "请写成“两天”或“一小时”这样的时长；要提前，就在前面加上负号。"
        ),
    )
}

fn no_time(task: &Task) -> Error {
    let title = shorten(&task.title, 60);
    Error::new(
        "no_time",
        text!(
            "“{title}” has no time of day, so it cannot be moved by hours or minutes.",
            "“{title}”没有具体时间，不能按小时或分钟调整。"
        ),
        text!("Give it a due time, or move it by days.", "请为它设置具体时间，或按天调整。"),
    )
}

fn no_repeat(task: &Task) -> Error {
    let title = shorten(&task.title, 60);
    Error::new(
        "no_repeat",
        text!(
            "“{title}” does not repeat, so it cannot be skipped.",
            "“{title}”不是重复任务，无法跳过。"
        ),
        text!("Move it to another day, or cancel it.", "请把它改到其他日期，或取消它。"),
    )
}

fn no_next(task: &Task) -> Error {
    let title = shorten(&task.title, 60);
    Error::new(
        "no_next",
        text!(
            "This is the last occurrence of “{title}”, so it cannot be skipped.",
            "这已是“{title}”的最后一次，无法跳过。"
        ),
        text!("Cancel it instead.", "可以改为取消它。"),
    )
}
