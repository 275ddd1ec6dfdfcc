//! Moves that mean something different for each task, depending on where it is.

use base::Result;
use jiff::civil::Date;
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
                    MoveTarget::Today => due_on(today),
                    MoveTarget::Upcoming if upcoming_day(&task, today).is_some() => continue,
                    MoveTarget::Upcoming => due_on(today.tomorrow()?),
                    MoveTarget::Day(day) => listed_under(&task, day, today),
                    MoveTarget::OutOfParent => {
                        writer.lift(&task, &chosen, dates)?;
                        continue;
                    }
                };
                writer.edit(id, &TaskEdit { fields, ..TaskEdit::default() }, &chosen, dates)?;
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
        let stays_aside = parent.someday && task.due.is_none() && task.start.is_none();
        let someday = stays_aside.then_some(true);
        let fields = TaskFields { parent: parent.parent, someday, ..TaskFields::default() };
        let edit = TaskEdit { fields, clear: Some(vec![Clearable::Parent]), ..TaskEdit::default() };
        self.edit(task.id, &edit, chosen, dates)?;
        order::place(self, &[task.id], Place::After(parent.id))
    }
}

/// Whether it is due today, or has started and is due later or never.
fn is_for_today(task: &Task, today: Date) -> bool {
    match task.due {
        Some(due) if due.date() <= today => due.date() == today,
        _ => task.start.is_some_and(|start| start <= today),
    }
}

/// The day that Upcoming lists it under: its start, and after that its due date.
fn upcoming_day(task: &Task, today: Date) -> Option<Date> {
    [task.start, task.due.map(When::date)].into_iter().flatten().find(|day| *day > today)
}

fn due_on(day: Date) -> TaskFields {
    TaskFields { due: Some(day.to_string()), ..TaskFields::default() }
}

/// Changes the date that Upcoming lists it by. A start pushes the due date ahead of it.
fn listed_under(task: &Task, day: Date, today: Date) -> TaskFields {
    if upcoming_day(task, today) == Some(day) {
        return TaskFields::default();
    }
    if task.start.is_none_or(|start| start <= today) {
        return due_on(day);
    }
    let due = task.due.filter(|due| due.date() < day).map(|_| day.to_string());
    TaskFields { start: Some(day.to_string()), due, ..TaskFields::default() }
}
