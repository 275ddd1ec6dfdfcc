//! Giving tasks their times: one by hand, or a day's from a plan.

use std::collections::HashSet;

use base::{Error, Result, shorten, text};
use jiff::SignedDuration;
use when::{Context, When};

use super::{Agendas, model::DayPlan};
use crate::{
    ids::{BatchId, TaskId},
    journal::model::{Author, Receipt},
    records::task_rows,
    tasks::model::{Clearable, TaskEdit},
};

/// How long after its first block should have begun a plan may still be accepted.
const GRACE: SignedDuration = SignedDuration::from_mins(15);

impl Agendas<'_> {
    /// Moves a task's block, or gives it one. It joins an `earlier` batch if nothing came between.
    pub fn schedule(
        self,
        author: &Author,
        id: TaskId,
        (at, minutes): (Option<When>, Option<u32>),
        earlier: Option<BatchId>,
        dates: &Context,
    ) -> Result<Receipt> {
        let written = self.store.journal().write(author, |writer| {
            earlier.map_or(Ok(()), |batch| writer.resume(batch))?;
            let task = task_rows::get(writer.db, id)?;
            let is_at_its_due_time = task.is_at_its_due_time();
            let mut edit = TaskEdit::default();
            edit.fields.minutes = minutes;
            match at {
                Some(at) if is_at_its_due_time && at.time().is_some() => {
                    let mut moved = task.clone();
                    moved.move_occurrence(at, dates)?;
                    writer.change(task, |task| *task = moved)?;
                }
                Some(at) => edit.fields.work_at = Some(at.to_string()),
                None if is_at_its_due_time && task.repeat.is_some() => {
                    return Err(repeats_at_its_time(&task.title).into());
                }
                None if is_at_its_due_time => edit.clear = Some(vec![Clearable::Time]),
                None => edit.clear = Some(vec![Clearable::WorkAt]),
            }
            writer.edit(id, &edit, &HashSet::from([id]), dates)
        })?;
        Ok(written.receipt)
    }

    /// Carries out a plan as one change, if it is still what planning would give.
    pub fn accept(self, author: &Author, plan: &DayPlan) -> Result<Receipt> {
        let long_ago = self.store.now().datetime().saturating_sub(GRACE);
        let is_late = plan.blocks.first().is_some_and(|block| block.start.start() < long_ago);
        if is_late || self.plan_from(plan.day, plan.from.start())? != *plan {
            return Err(Error::new(
                "stale_plan",
                text!(
                    "Your schedule has changed since this plan was made.",
                    "生成这份安排之后，你的日程发生了变化。"
                ),
                text!("Plan the day again.", "请重新安排。"),
            ));
        }
        let written = self.store.journal().write(author, |writer| {
            for block in &plan.blocks {
                writer.change(task_rows::get(writer.db, block.task)?, |task| {
                    (task.work_at, task.pinned) = (Some(block.start), false);
                })?;
            }
            for left in plan.left.iter().filter(|left| left.loses_block) {
                writer.change(task_rows::get(writer.db, left.task)?, |task| {
                    task.work_at = None;
                    // Its block may have been all that listed it under that day.
                    if task.due.is_none_or(|due| due.date() > plan.day) {
                        task.start = Some(task.start.map_or(plan.day, |day| day.min(plan.day)));
                    }
                })?;
            }
            Ok(())
        })?;
        Ok(written.receipt)
    }
}

/// Without its time, every later occurrence would lose it too.
fn repeats_at_its_time(title: &str) -> Error {
    let title = shorten(title, 60);
    Error::new(
        "repeats_at_its_time",
        text!(
            "“{title}” repeats at this time, so it cannot be unscheduled.",
            "“{title}”按这个时间重复，不能取消安排。"
        ),
        text!(
            "Move or skip this occurrence instead. To remove the time from every occurrence, change the task's due date.",
            "可以移动或跳过这一次。如果每一次都不需要具体时间，请修改它的截止日期。"
        ),
    )
}
