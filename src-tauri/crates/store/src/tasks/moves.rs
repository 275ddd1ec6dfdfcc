//! Moves that mean something different for each task, depending on where it is.

use base::{Error, Result, text};
use jiff::civil::{Date, DateTime, Time};
use when::{Context, When};

use super::{
    Tasks,
    model::{Clearable, MoveTarget, Place, TaskEdit, TaskFields},
    order,
    write::Chosen,
};
use crate::{
    ids::TaskId,
    journal::{
        Writer,
        model::{Author, Receipt},
    },
    records::{task::Task, task_rows},
    sql::Db,
};

impl Tasks<'_> {
    /// Moves all the tasks or none. One that is there already keeps its dates.
    pub fn move_to(
        self,
        author: &Author,
        ids: &[TaskId],
        to: MoveTarget,
        place: Option<Place>,
        dates: &Context,
    ) -> Result<Receipt> {
        let chosen: Chosen = ids.iter().copied().collect();
        let written = self.store.journal().write(author, |writer| {
            let today = dates.now.date();
            // Each lands straight after its parent, so going backwards keeps their order.
            for &id in ids.iter().rev() {
                let task = task_rows::get(writer.db, id)?;
                let fields = match to {
                    MoveTarget::Today if is_for_today(&task, today) => continue,
                    MoveTarget::Today => moved_to(&task, today),
                    MoveTarget::Upcoming if is_for_later(&task, today) => continue,
                    MoveTarget::Upcoming => moved_to(&task, today.tomorrow()?),
                    MoveTarget::Day(day) => listed_under(&task, day, today),
                    MoveTarget::Rescheduled(day) if day < today => return Err(past_day().into()),
                    MoveTarget::Rescheduled(day) => moved_to(&task, day),
                    // This is a new due date, so unlike a move it changes a repeat's later times.
                    MoveTarget::Time(time) => {
                        writer.edit(id, &due_at(&task, time, dates.now)?, &chosen, dates)?;
                        continue;
                    }
                    MoveTarget::OutOfParent => {
                        writer.lift(&task, &chosen, dates)?;
                        continue;
                    }
                };
                writer.edit(id, &TaskEdit { fields, ..TaskEdit::default() }, &chosen, dates)?;
                let moved = task_rows::get(writer.db, id)?;
                writer.change(moved, |moved| moved.keep_place_in_series(&task))?;
            }
            place.map_or(Ok(()), |place| order::place(writer, ids, place))
        })?;
        Ok(written.receipt)
    }
}

impl Writer<'_> {
    /// Puts a subtask beside its parent, unless it is carried by a task above it.
    fn lift(&mut self, task: &Task, chosen: &Chosen, dates: &Context) -> Db<()> {
        let Some(parent) = task.parent else { return Ok(()) };
        if task_rows::is_under(self.db, task.id, chosen)? {
            return Ok(());
        }
        let parent = task_rows::get(self.db, parent)?;
        let stays_aside = parent.someday && days_of(task).next().is_none();
        let someday = stays_aside.then_some(true);
        let fields = TaskFields { parent: parent.parent, someday, ..TaskFields::default() };
        let edit = TaskEdit { fields, clear: Some(vec![Clearable::Parent]), ..TaskEdit::default() };
        self.edit(task.id, &edit, chosen, dates)?;
        order::place(self, &[task.id], Place::After(parent.id))
    }
}

/// A task that has no due date is due at the next such time that is not before its other dates.
fn due_at(task: &Task, time: Time, now: DateTime) -> Db<TaskEdit> {
    let next = if time < now.time() { now.date().tomorrow()? } else { now.date() };
    let day = task.due.map_or_else(|| days_of(task).fold(next, Date::max), When::date);
    let due = Some(When::At(day.to_datetime(time)).to_string());
    Ok(TaskEdit { fields: TaskFields { due, ..TaskFields::default() }, ..TaskEdit::default() })
}

fn past_day() -> Error {
    Error::new(
        "not_later",
        text!("That day has already passed.", "这一天已经过去了。"),
        text!("Choose today or a later day.", "请选择今天或之后的日期。"),
    )
}

fn days_of(task: &Task) -> impl Iterator<Item = Date> {
    [task.start, task.work_at.map(When::date), task.due.map(When::date)].into_iter().flatten()
}

/// The day of a working time that is apart from its due date, which can then stay where it is.
fn own_work_day(task: &Task) -> Option<Date> {
    let day = task.work_at.filter(|_| !task.works_up_to_due())?.date();
    task.due.is_none_or(|due| due.date() != day).then_some(day)
}

/// Whether it is in Today, and not there for a day that has passed.
fn is_for_today(task: &Task, today: Date) -> bool {
    match (task.due.map(When::date), own_work_day(task)) {
        (Some(due), _) if due <= today => due == today,
        (_, Some(work)) => work == today,
        _ => days_of(task).any(|day| day <= today),
    }
}

fn is_for_later(task: &Task, today: Date) -> bool {
    upcoming_day(task, today).is_some() && own_work_day(task).is_none_or(|work| work > today)
}

/// The day that Upcoming lists it under: the first of its days that is still to come.
fn upcoming_day(task: &Task, today: Date) -> Option<Date> {
    days_of(task).filter(|day| *day > today).min()
}

/// Moves its own working time if it has one, which pushes the due date ahead of it.
fn moved_to(task: &Task, day: Date) -> TaskFields {
    if own_work_day(task).is_none() {
        return TaskFields { due: Some(day.to_string()), ..TaskFields::default() };
    }
    TaskFields {
        work_at: Some(day.to_string()),
        pinned: Some(task.pinned),
        due: pushed_due(task, day),
        ..TaskFields::default()
    }
}

fn pushed_due(task: &Task, day: Date) -> Option<String> {
    task.due.filter(|due| due.date() < day).map(|_| day.to_string())
}

/// Changes the date that Upcoming lists it by. A start pushes the due date ahead of it.
fn listed_under(task: &Task, day: Date, today: Date) -> TaskFields {
    if is_for_later(task, today) && upcoming_day(task, today) == Some(day) {
        return TaskFields::default();
    }
    if task.start.is_none_or(|start| start <= today) {
        return moved_to(task, day);
    }
    TaskFields { start: Some(day.to_string()), due: pushed_due(task, day), ..TaskFields::default() }
}
