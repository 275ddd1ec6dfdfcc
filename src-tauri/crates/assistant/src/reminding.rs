//! What a reminder says, on this computer and on the phone.

use base::{Text, text};
use jiff::SignedDuration;
use store::Task;
use when::{Context, Reminder, When};

/// Names the working time if that reminds and is nearer than the due time.
pub(crate) fn reminder_words(task: &Task, late: bool, dates: &Context) -> Text {
    let now = dates.now;
    // Whole days come first, so that a due date with no time is no nearer than work on that day.
    let distance = |when: When| {
        let time =
            when.time().map_or(SignedDuration::MAX, |_| now.duration_until(when.start()).abs());
        (now.date().duration_until(when.date()).abs(), time)
    };
    let reminds_of_work = task.reminders.iter().any(|it| matches!(it, Reminder::BeforeWork { .. }));
    let is_nearer = |at: &When| task.due.is_none_or(|due| distance(*at) < distance(due));
    let work_at = task.work_at.filter(|at| reminds_of_work && is_nearer(at));
    let spelt = |when: Option<When>| when.map(|when| dates.spell_out(when));
    match (spelt(work_at), spelt(task.due)) {
        (Some(at), _) if late => {
            text!("Late reminder. Planned for {at}", "错过的提醒：原定 {at} 开始", at)
        }
        (Some(at), _) => text!("Planned for {at}", "{at} 开始", at),
        (_, Some(due)) if late => text!("Late reminder. Due {due}", "错过的提醒：{due} 到期", due),
        (_, Some(due)) => text!("Due {due}", "{due} 到期", due),
        _ if late => text!("Late reminder", "错过的提醒"),
        _ => text!("Reminder", "提醒"),
    }
}
