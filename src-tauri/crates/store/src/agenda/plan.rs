//! Fits a day's tasks into its free working time.

use std::collections::HashSet;

use base::{Error, Priority, Result, Status, text};
use jiff::{
    SignedDuration,
    civil::{Date, DateTime, Time},
};
use rusqlite::Connection;
use when::When;

use super::{
    Agendas,
    free::without,
    model::{AgendaEntry, DayPlan, Misfit, PlannedBlock, Unplanned},
};
use crate::{
    ids::TaskId,
    records::{block::Stretch, task::Task, task_rows},
    sql::{Db, Queries, Word},
    tasks::filter::NOT_ARCHIVED,
};

/// Blocks begin on a multiple of this many minutes.
const STEP: i8 = 5;

impl Agendas<'_> {
    pub fn plan(self, day: Date) -> Result<DayPlan> {
        let now = self.store.now().datetime();
        if day < now.date() {
            let day = When::Day(day).words();
            return Err(Error::new(
                "bad_date",
                text!(
                    "{day} has passed, so it cannot be planned.",
                    "{day} 已经过去，无法再安排。",
                    day
                ),
                text!("Plan today or a later day.", "请安排今天或之后的日子。"),
            ));
        }
        self.plan_from(day, rounded_up(now))
    }

    pub(super) fn plan_from(self, day: Date, from: DateTime) -> Result<DayPlan> {
        let agenda = self.between(day, day)?;
        let working =
            without(agenda.working_time(day), Stretch { start: DateTime::MIN, end: from });
        let mut tasks = self.store.read_tasks(|db| wanted_on(db, day))?;
        tasks.retain(|task| may_be_moved(task, day, from));
        tasks.sort_by_key(|task| urgency(task, day, from));

        let mut plan = DayPlan {
            day,
            from: When::At(from),
            is_over: working.is_empty(),
            blocks: Vec::new(),
            left: Vec::new(),
        };
        // A task with a due time keeps the block that it has if no better is found, since without
        // one it would take up the time after its deadline. The others are then fitted around it.
        let mut kept = Vec::new();
        loop {
            let moving: HashSet<_> = tasks.iter().map(|task| task.id).collect();
            let fixed = agenda.entries.iter().filter(|entry| !is_block_of(entry, &moving));
            let free = fixed.filter_map(AgendaEntry::busy).fold(working.clone(), without);
            (plan.blocks, plan.left) = fit(&tasks, free, from);
            let is_stuck = |task: &Task| {
                task.work_at.is_some()
                    && task.due.is_some_and(|due| due.time().is_some())
                    && plan.left.iter().any(|left| left.task == task.id)
            };
            let Some(stuck) = tasks.iter().position(is_stuck) else { break };
            let id = tasks.remove(stuck).id;
            let left = plan.left.iter().find(|left| left.task == id);
            kept.extend(left.map(|left| Unplanned { loses_block: false, ..left.clone() }));
        }
        plan.left.splice(0..0, kept);
        plan.blocks.sort_by_key(|block| block.start);
        Ok(plan)
    }
}

/// What Today will list on that day, less what somebody else has to do first.
fn wanted_on(db: &Connection, day: Date) -> Db<Vec<Task>> {
    let sql = format!(
        "SELECT * FROM tasks
         WHERE status IN ('open', 'doing') AND NOT someday AND waiting_for IS NULL AND {NOT_ARCHIVED}
           AND (due <= ?1 OR start <= ?1 OR work_at <= ?1)"
    );
    db.rows(&sql, [Word(When::At(day.to_datetime(Time::MAX)))], task_rows::read)
}

fn may_be_moved(task: &Task, day: Date, from: DateTime) -> bool {
    let Some(block) = task.block() else { return true };
    let has_own_time = task.pinned || task.is_at_its_due_time();
    if block.start.date() != day {
        // One that repeats at a time of its own comes round again without being planned.
        let was_missed = block.end <= from && block.start.date() < day;
        return was_missed && !(has_own_time && task.repeat.is_some());
    }
    let is_under_way = block.start < from && (from < block.end || task.status == Status::Doing);
    !has_own_time && !is_under_way
}

/// Due times that can still be met come first. All that is overdue counts as due on the day itself.
fn urgency(task: &Task, day: Date, from: DateTime) -> impl Ord + use<> {
    let deadline = match task.due {
        Some(When::At(due)) if due.date() == day && from < due => due,
        Some(due) => due.date().max(day).to_datetime(Time::MAX),
        None => DateTime::MAX,
    };
    let priority = match task.priority {
        Priority::High => 0,
        Priority::Medium => 1,
        Priority::Low => 2,
    };
    (deadline, priority, task.due, task.position)
}

fn is_block_of(entry: &AgendaEntry, tasks: &HashSet<TaskId>) -> bool {
    matches!(entry, AgendaEntry::Task(time) if !time.is_foreseen && tasks.contains(&time.task.id))
}

/// Gives each task in turn the earliest free stretch that holds it.
fn fit(
    tasks: &[Task],
    mut free: Vec<Stretch>,
    from: DateTime,
) -> (Vec<PlannedBlock>, Vec<Unplanned>) {
    let (mut blocks, mut left) = (Vec::new(), Vec::new());
    for task in tasks {
        let room = free.iter().find_map(|stretch| {
            let block = Stretch::lasting(rounded_up(stretch.start), task.length());
            (block.end <= stretch.end).then_some(block)
        });
        let is_too_late = |block: Stretch| matches!(task.due, Some(When::At(due)) if from < due && due < block.end);
        let title = task.title.clone();
        match room {
            Some(block) if !is_too_late(block) => {
                free = without(free, block);
                let (start, end) = (When::At(block.start), When::At(block.end));
                blocks.push(PlannedBlock { task: task.id, title, start, end });
            }
            _ => left.push(Unplanned {
                task: task.id,
                title,
                minutes: task.length(),
                reason: if room.is_some() { Misfit::TooLate } else { Misfit::NoRoom },
                loses_block: task.work_at.is_some() && !task.pinned,
            }),
        }
    }
    (blocks, left)
}

fn rounded_up(moment: DateTime) -> DateTime {
    let whole = moment.date().at(moment.hour(), moment.minute(), 0, 0);
    let missing = (STEP - moment.minute() % STEP) % STEP;
    whole.saturating_add(SignedDuration::from_mins(missing.into()))
}
