//! Adding a task and moving one can be said in much the same words. Whether it exists tells them apart.

use agent::{Order, SURE};
use base::{Result, Text, text};
use when::When;

use super::{
    adding::{add, has_only_details_of_one, is_lone},
    changing::annotate,
    finding::{Among, best_fits},
    grounds::may_follow_up,
    keys::{Fit, keys, telling_keys},
    moving::reschedule,
    naming::names,
    reminding::remind_before,
    replies,
    timing::date_phrases,
    titles::says_nothing,
    vocabulary::{ADDING, ANOTHER, AS_WELL, CHANGED, MOVING, RESCHEDULED, has},
    working::{asks_for_work, work_in},
};

/// A model that gave moving this much of a chance was in two minds.
const IN_TWO_MINDS: f32 = 0.2;

/// "The inspection is on Friday" may add a task or give a new date to one that exists.
pub(super) async fn told_to_add(mut order: Order) -> Result<Text> {
    if let Some(reply) = remind_before(&order).await? {
        return Ok(reply);
    }
    if has_only_details_of_one(&order) {
        if order.is_another() {
            return Ok(Text::default());
        }
        order.is_alone = true;
    }
    let (message, dates) = (&order.message, order.scene.dates());
    let has_a_date =
        !date_phrases(message, &dates).is_empty() || work_in(message, &dates).is_some();
    let says_more = order.slot("priority").is_some() || asks_for_another(&order);
    if !has_a_date || !is_lone(&order) || says_more {
        return add(order).await;
    }
    match is_about_an_old_task(&order).await? {
        Some(true) => {
            order.is_sure = !order.is_an_excerpt;
            reschedule(order).await
        }
        Some(false) => add(order).await,
        None => Ok(text!("Nothing was changed.", "没有做任何更改。")),
    }
}

/// The task's own words do not count, or the New York flight could never be moved.
fn asks_for_another(order: &Order) -> bool {
    let rest = order.message.replacen(order.subject(), " ", 1);
    [AS_WELL, ADDING, ANOTHER].iter().any(|words| has(&rest, words))
}

fn is_news(message: &str) -> bool {
    has(message, RESCHEDULED) || has(message, CHANGED)
}

/// Where it may be either, the user is asked, and may leave that unanswered.
async fn is_about_an_old_task(order: &Order) -> Result<Option<bool>> {
    let (scene, message) = (&order.scene, &order.message);
    if names(order) == [""] {
        // A date by itself is for the task that was just spoken of.
        let rest = when::quick_add(message, &scene.dates(), &[], &[]).title;
        return Ok(Some(telling_keys(&rest).is_empty() && may_follow_up(scene)?));
    }
    let (fit, tasks) = best_fits(scene, order.subject(), message, Among::Open)?;
    let ([task], true) = (&tasks[..], fit >= Fit::Within) else { return Ok(Some(false)) };
    let today = When::Day(scene.dates().now.date());
    let is_same_title = keys(&task.title) == keys(order.subject());
    let lacks_a_time = task.block().is_none() && has(message, "schedule");
    let is_waiting =
        task.repeat.is_none() && (lacks_a_time || task.due.is_none_or(|due| due == today));
    let says_so = has(message, RESCHEDULED) || !order.is_sure && is_news(message);
    if says_so && task.due.is_some() || is_same_title && is_waiting || asks_for_work(message) {
        return Ok(Some(true));
    }
    if order.chance_of_verb("move") < IN_TWO_MINDS {
        return Ok(Some(false));
    }
    let label = replies::label(task);
    let question = text!("Is this a new date for {label}?", "这是{label}的新时间吗？", label);
    let choices =
        vec![text!("Yes, move it", "是的，改期"), text!("No, add a new task", "不是，添加新任务")];
    Ok(order.choose(question, choices).await.map(|choice| choice == 0))
}

/// "Put tiles in the Bathroom list" reads as a move, but there may be nothing to move yet.
pub(super) async fn told_to_move(mut order: Order) -> Result<Text> {
    if let Some(reply) = remind_before(&order).await? {
        return Ok(reply);
    }
    // With "instead" or the like, doubt between these two verbs is no doubt.
    let either = order.chance_of_verb("move") + order.chance_of_verb("add");
    order.is_sure |=
        order.is_alone && either >= SURE && is_news(&order.message) && !asks_for_another(&order);

    let is_into_a_list = order.slot("list").is_some() && order.slot("when").is_none();
    let mut are_all_new =
        is_into_a_list && !has(&order.message, MOVING) && !order.subjects().is_empty();
    for said in order.subjects() {
        are_all_new = are_all_new
            && !says_nothing(said)
            && best_fits(&order.scene, said, said, Among::Open)?.0 <= Fit::Near;
    }
    if are_all_new { add(order).await } else { reschedule(order).await }
}

/// With no note and no task to put it on, "note that down" asks for a new task.
pub(super) async fn told_to_note(order: Order) -> Result<Text> {
    let said = order.subject();
    let is_new = order.slot("text").is_none()
        && !says_nothing(said)
        && best_fits(&order.scene, said, said, Among::Open)?.0 == Fit::None;
    if is_new { add(order).await } else { annotate(order).await }
}
