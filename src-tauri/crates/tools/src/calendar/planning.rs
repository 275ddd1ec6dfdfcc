//! Planning a day by command, for a small model. The plan is only shown: the user accepts it in the window.

use std::sync::LazyLock;

use agent::{Order, Scene, Subject};
use base::{Result, Text, text};
use regex::Regex;
use serde_json::json;
use store::{DayPlan, PlannedBlock, Stretch, Unplanned};
use when::{Context, Facing};

use super::{
    answers::caveat,
    plan::{PlanDay, link},
};
use crate::{
    dates::{describe_day, describe_hours},
    declare::BuiltIn,
    links::task_link,
};

const MOST_LEFT: usize = 10;

pub(super) fn grounds(_: &Scene, message: &str) -> Result<Option<Subject>> {
    static PLANNING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)plan|schedul|organi[sz]|timetable|time.?block|prioriti[sz]|fit |slot |map out|lay out|sort out|focus|安排|规划|计划|排|先做";
        Regex::new(pattern).expect("a valid pattern")
    });
    Ok(PLANNING.is_match(message).then_some(Subject::None))
}

pub(super) async fn plan(order: Order) -> Result<Text> {
    let dates = order.scene.dates();
    let today = dates.now.date();
    let periods = when::periods_in(&order.message, Facing::Future, &dates);
    let day = periods.first().map_or(today, |(_, first, _)| today.max(*first));
    order.call(PlanDay::NAME, json!({ "day": day })).await?;
    let plan = order.scene.store.agenda().plan(day)?;
    if plan.is_over {
        let tomorrow = link(today.tomorrow().unwrap_or(today));
        return Ok(text!(
            "Today's working hours are over. You can [plan tomorrow]({tomorrow}) instead.",
            "今天的工作时间已经结束，可以改为[安排明天]({tomorrow})。"
        ));
    }
    let day = describe_day(day);
    if plan.blocks.is_empty() && plan.left.is_empty() {
        return Ok(text!(
            "There are no tasks to schedule for {day}.",
            "{day}没有需要安排时间的任务。",
            day
        ));
    }
    let parts = [proposal(&plan, &day, &dates), misfits(&plan.left), caveat(&order.scene)?];
    Ok(Text::join(parts.into_iter().flatten(), "\n\n", "\n\n"))
}

fn proposal(plan: &DayPlan, day: &Text, dates: &Context) -> Option<Text> {
    let line = |block: &PlannedBlock| {
        let time = Stretch { start: block.start.start(), end: block.end.start() };
        let (hours, task) = (describe_hours(time, dates), task_link(block.task, &block.title));
        text!("- {hours} · {task}", "- {hours} · {task}", hours)
    };
    let list = Text::join(plan.blocks.iter().map(line), "\n", "\n");
    let link = link(plan.day);
    (!plan.blocks.is_empty()).then(|| {
        text!(
            "Here is a plan for {day}:\n\n{list}\n\nNothing has changed yet. [See it on the timeline]({link}) to accept it.",
            "{day}可以这样安排：\n\n{list}\n\n目前还没有任何改动。[在时间轴上查看]({link})后即可接受。",
            day,
            list
        )
    })
}

fn misfits(left: &[Unplanned]) -> Option<Text> {
    let links = left.iter().take(MOST_LEFT).map(|left| task_link(left.task, &left.title));
    let names = Text::join(links.map(Text::verbatim), ", ", "、");
    match left.len() {
        0 => None,
        count if count > MOST_LEFT => Some(text!(
            "There is not enough free time for {count} tasks, including {names}.",
            "{names}等 {count} 个任务排不下。",
            names
        )),
        _ => Some(text!("There is not enough free time for {names}.", "{names}排不下。", names)),
    }
}
