//! Adding a task and moving one can be said in much the same words. Whether it exists tells them apart.

use agent::Order;
use base::{Result, Text};

use super::{
    adding::{add, is_lone},
    finding::{Among, best_fits},
    keys::Fit,
    scheduling::reschedule,
    titles::says_nothing,
    vocabulary::{CHANGED, MOVING, has},
};

/// "The inspection is now on Friday" leaves a model undecided, and the words settle it.
pub(super) async fn told_to_add(mut order: Order) -> Result<Text> {
    let is_news = order.slot("when").is_some() && has(&order.message, CHANGED);
    if is_news && !order.is_sure && is_lone(&order) {
        let (fit, tasks) = best_fits(&order.scene, order.subject(), &order.message, Among::Open)?;
        if fit >= Fit::Within && matches!(&tasks[..], [task] if task.due.is_some()) {
            order.is_sure = true;
            return reschedule(order).await;
        }
    }
    add(order).await
}

/// "Put tiles in the Bathroom list" reads as a move, but there may be nothing to move yet.
pub(super) async fn told_to_move(order: Order) -> Result<Text> {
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
