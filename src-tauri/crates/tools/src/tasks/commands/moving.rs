//! Moving a task to another time or list, and changing its length.

use std::collections::BTreeMap;

use agent::Order;
use base::{Result, Text, escape_markdown, text};
use serde_json::{Value, json};
use store::{Stretch, Task, TaskId, shifted};
use when::{Context, When};

use super::{
    changing::{after, update},
    lists,
    meant::{self, Action, Meant},
    naming, replies,
    timing::{Timing, date_phrases},
    vocabulary::{AVAILABILITY, CHANGED, DEADLINE, DOING, EARLIER, FROM_OR_TO, RESCHEDULED, has},
    working::{asks_for_work, length_in, work_in},
};

enum Move {
    To(Timing),
    /// An amount, which begins with a minus sign if it is earlier.
    By(String),
}

impl Move {
    /// Nothing if it lacks a time of day.
    fn fields(&self, task: &Task, message: &str, dates: &Context) -> Option<Value> {
        // The words of a task called "Work on the slides" ask for nothing.
        let message = &message.to_lowercase().replace(&task.title.to_lowercase(), " ");
        if let Some(at) = self.new_work_time(task, message, dates) {
            return Some(json!({ "work_at": at }));
        }
        let repeats = matches!(self, Self::To(Timing { repeat_words: Some(_), .. }));
        if asks_for_work(message) && task.due.is_some() && !repeats && !has(message, DEADLINE) {
            return None;
        }
        Some(match self {
            Self::To(Timing { repeat_words: Some(repeat), due, .. }) if due.time().is_none() => {
                json!({ "repeat": repeat })
            }
            Self::To(timing) => match &timing.repeat_words {
                Some(repeat) => json!({ "repeat": repeat, "due": timing.argument(timing.due) }),
                None => json!({ "due": timing.argument(timing.in_place_of(task.due, dates)) }),
            },
            Self::By(amount) => {
                shifted(task.due.unwrap_or(When::Day(dates.now.date())), amount, dates)?;
                json!({ "shift": amount })
            }
        })
    }

    /// A task that has a working time is moved by moving that, for as long as it ends by the deadline.
    fn new_work_time(&self, task: &Task, message: &str, dates: &Context) -> Option<When> {
        let is_asked_for = asks_for_work(message) || self.is_ahead_of_deadline(task, message);
        if !is_asked_for && (task.work_at.is_none() || has(message, DEADLINE)) {
            return None;
        }
        let at = match self {
            Self::To(timing) if timing.repeat_words.is_some() => return None,
            Self::To(timing) => timing.in_place_of(task.work_at, dates),
            Self::By(amount) => shifted(task.work_at?, amount, dates)?,
        };
        // A time from a plan is only good for its own day, so it does not go along to another.
        let start = match at {
            When::At(start) => start,
            When::Day(day) => task.work_at.filter(|_| task.pinned)?.on(day).start(),
        };
        let end = Stretch::lasting(start, task.length()).end;
        let is_in_time = task.due.is_none_or(|due| match due {
            When::At(due) => end <= due,
            When::Day(due) => start.date() <= due,
        });
        (is_asked_for || is_in_time).then_some(When::At(start))
    }

    /// "I'll do the tax return this afternoon" does not bring its deadline forward.
    fn is_ahead_of_deadline(&self, task: &Task, message: &str) -> bool {
        let (Self::To(to), Some(When::Day(due))) = (self, task.due) else { return false };
        let is_a_new_date =
            [DEADLINE, RESCHEDULED, CHANGED, "move,改,挪"].iter().any(|words| has(message, words));
        to.due.date() < due && (has(message, AVAILABILITY) || has(message, DOING) && !is_a_new_date)
    }

    fn minutes(&self) -> Option<u32> {
        match self {
            Self::To(timing) => timing.minutes,
            Self::By(_) => None,
        }
    }
}

pub(super) async fn reschedule(order: Order) -> Result<Text> {
    let dates = order.scene.dates();
    let movement = read_move(&order, &dates);
    if let (None, Some(said)) = (&movement, order.slot("when")) {
        return Ok(unreadable(said));
    }
    let project = order.slot("list").map(|said| lists::destination(&order, said)).transpose()?;
    let project = project.flatten();
    let minutes = length_in(&order.message, &dates).filter(|_| order.is_alone);
    let minutes = minutes.or(movement.as_ref().and_then(Move::minutes));
    if movement.is_none() && project.is_none() && minutes.is_none() {
        return Ok(text!(
            "Where should it go? Please ask again with a day, a time or the name of one of your lists.",
            "要改到什么时候，或者移到哪个清单？请带上日期、时间或清单名称再说一次。"
        ));
    }
    let tasks = match meant::tasks(&order, &Action::on_open_tasks(text!("move", "调整"))).await? {
        Meant::Tasks(tasks) => tasks,
        Meant::Unknown(reply) => return Ok(reply),
    };

    let mut edits: BTreeMap<String, (Value, Vec<TaskId>)> = BTreeMap::new();
    for task in &tasks {
        let fields = match &movement {
            Some(movement) => movement.fields(task, &order.message, &dates),
            None => Some(json!({})),
        };
        let Some(mut fields) = fields else { return Ok(needs_a_time(task)) };
        if let Some(project) = &project {
            fields["project"] = json!(project);
        }
        if let Some(minutes) = minutes {
            fields["minutes"] = minutes.into();
        }
        edits.entry(fields.to_string()).or_insert((fields, Vec::new())).1.push(task.id);
    }
    for (fields, ids) in edits.into_values() {
        update(&order, &ids, fields).await?;
    }
    let is_moved = movement.is_some() || project.is_some();
    let opening = if is_moved {
        text!("I've moved", "已调整")
    } else {
        text!("I've changed", "已修改")
    };
    Ok(after(&order, &tasks, &opening))
}

fn read_move(order: &Order, dates: &Context) -> Option<Move> {
    if let Some(amount) = order.slot("later").or(order.slot("earlier"))
        && shifted(When::At(dates.now), amount, dates).is_some()
    {
        let is_later = order.slot("later").is_some() && !has(&order.message, EARLIER);
        return Some(Move::By(format!("{}{amount}", if is_later { "" } else { "-" })));
    }
    let said = ["when", "later", "earlier"].into_iter().find_map(|label| order.slot(label));
    if let Some(work_at) = work_in(&order.message, dates).filter(|_| order.is_alone) {
        return Timing::read(&work_at.to_string(), dates).map(Move::To);
    }
    let mut phrases = date_phrases(&order.message, dates);
    // Neither the date by which the task is named, nor "from 3 to 4", is where it goes.
    phrases.retain(|phrase| {
        !naming::names(order).concat().contains(phrase) && !has(phrase, FROM_OR_TO)
    });
    let fuller = match (said, &phrases[..]) {
        (Some(said), _) => phrases.iter().find(|phrase| phrase.contains(said)),
        (None, [only]) if order.is_alone && order.slot("list").is_none() => Some(only),
        (None, _) => None,
    };
    Timing::read(fuller.map(String::as_str).or(said)?, dates).map(Move::To)
}

fn unreadable(said: &str) -> Text {
    let said = escape_markdown(said);
    text!(
        "I could not read “{said}” as a date, so I did not move it. Try something like “Friday at 3pm”.",
        "我没能把“{said}”识别为日期，所以没有调整。可以试试“周五下午三点”这样的说法。"
    )
}

fn needs_a_time(task: &Task) -> Text {
    let task = replies::link(task);
    text!(
        "{task} has no time of day yet, so I did not move it. Please tell me the day and the time.",
        "{task}还没有具体时间，所以没有调整。请告诉我哪天几点。",
        task
    )
}
