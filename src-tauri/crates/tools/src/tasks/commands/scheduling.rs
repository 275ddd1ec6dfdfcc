//! When a task is due, and moving it to another time or list.

use std::collections::BTreeMap;

use agent::Order;
use base::{Result, Text, escape_markdown, text};
use serde_json::{Value, json};
use store::{Task, TaskId};
use when::{Context, Facing, PhraseKind, QuickAdd, When};

use super::{
    changing::{after, update},
    keys::keys,
    lists,
    meant::{self, Action, Meant},
    replies,
    vocabulary::{EARLIER, has},
};

/// A date or a repeat, with the words that it was read from.
pub(super) struct Timing {
    pub(super) words: String,
    pub(super) due: When,
    pub(super) repeat_words: Option<String>,
}

impl Timing {
    pub(super) fn read(said: &str, dates: &Context) -> Option<Self> {
        let plain = |due| Self { words: said.to_owned(), due, repeat_words: None };
        let read = Self::of(&when::quick_add(said, dates, &[], &[]));
        match read {
            Some(read) if read.repeat_words.is_some() => Some(read),
            // A bare "3" is an hour.
            _ => when::parse_when(said, dates)
                .ok()
                .map(plain)
                .or(read)
                .or_else(|| when::parse_when(&format!("at {said}"), dates).ok().map(plain)),
        }
    }

    pub(super) fn of(read: &QuickAdd) -> Option<Self> {
        let words = date_words(read).join(" ");
        // An RRULE cannot say that it counts from completion.
        let repeat_words = read.repeat.as_ref().map(|repeat| {
            if repeat.after_completion() { repeat.describe().en } else { repeat.rule().to_owned() }
        });
        Some(Self { words, due: read.due?, repeat_words })
    }

    pub(super) fn includes(&self, part: &Self) -> bool {
        keys(&part.words).is_subset(&keys(&self.words))
    }

    pub(super) fn names_a_day(&self, dates: &Context) -> bool {
        !when::periods_in(&self.words, Facing::Future, dates).is_empty()
    }

    /// A dinner at 19:00 that is moved "to 8" goes to 20:00.
    fn nearest_half_of_the_day(&self, due: When, task: &Task) -> When {
        let is_bare = !has(
            &self.words,
            "am,pm,a.m,p.m,morning,afternoon,evening,night,tonight,noon,午,早,晚,凌晨",
        ) && !self.words.to_lowercase().ends_with('m')
            && !self.words.starts_with('0');
        let (Some(time), Some(old)) = (due.time(), task.due.and_then(|old| old.time())) else {
            return due;
        };
        let later = time.checked_add(jiff::SignedDuration::from_hours(12)).ok().filter(|_| is_bare);
        let is_nearer = |later: &jiff::civil::Time| {
            later.duration_since(old).abs() < time.duration_since(old).abs()
        };
        later.filter(is_nearer).map_or(due, |later| When::At(due.date().to_datetime(later)))
    }

    /// A time with no day keeps the task's own day, unless that has passed.
    pub(super) fn due_for(&self, task: &Task, dates: &Context) -> When {
        let an_hour_on =
            Context { now: dates.now + jiff::SignedDuration::from_secs(3_660), ..*dates };
        let counts_from_now =
            Self::read(&self.words, &an_hour_on).is_some_and(|it| it.due.time() != self.due.time());
        let own_day = task.due.map(|due| self.due.on(due.date()));
        let is_time_alone =
            self.due.time().is_some() && !self.names_a_day(dates) && !counts_from_now;
        let own_day = own_day.map(|due| self.nearest_half_of_the_day(due, task));
        own_day.filter(|due| is_time_alone && due.start() > dates.now).unwrap_or(self.due)
    }
}

pub(super) fn date_words(read: &QuickAdd) -> Vec<String> {
    let phrases = read.phrases.iter();
    let dates = phrases.filter(|it| matches!(it.kind, PhraseKind::Due | PhraseKind::Repeat));
    dates.map(|phrase| phrase.text.clone()).collect()
}

/// Each part of a message that is a date, a time or a repeat.
pub(super) fn date_phrases(message: &str, dates: &Context) -> Vec<String> {
    const MOST_DATES: usize = 8;
    let (mut rest, mut phrases) = (message.to_owned(), Vec::new());
    // Quick add stops at one date.
    while phrases.len() < MOST_DATES {
        let found = date_words(&when::quick_add(&rest, dates, &[], &[]));
        if found.is_empty() {
            break;
        }
        rest = found.iter().fold(rest, |rest, words| rest.replacen(words, ", ", 1));
        phrases.extend(found);
    }
    phrases
}

enum Move {
    To(Timing),
    By { amount: String, is_later: bool },
}

impl Move {
    fn fields(&self, task: &Task, dates: &Context) -> Option<Value> {
        Some(match self {
            Self::To(Timing { repeat_words: Some(repeat), due, .. }) if due.time().is_none() => {
                json!({ "repeat": repeat })
            }
            Self::To(timing) => match &timing.repeat_words {
                Some(repeat) => json!({ "repeat": repeat, "due": timing.due }),
                None => json!({ "due": timing.due_for(task, dates) }),
            },
            Self::By { amount, is_later } => {
                let from = task.due.unwrap_or(When::Day(dates.now.date()));
                json!({ "due": shifted(from, amount, *is_later, dates)? })
            }
        })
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
    if movement.is_none() && project.is_none() {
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
        let fields = movement.as_ref().map_or(Some(json!({})), |it| it.fields(task, &dates));
        let Some(mut fields) = fields else { return Ok(needs_a_time(task)) };
        if let Some(project) = &project {
            fields["project"] = json!(project);
        }
        edits.entry(fields.to_string()).or_insert((fields, Vec::new())).1.push(task.id);
    }
    for (fields, ids) in edits.into_values() {
        update(&order, &ids, fields).await?;
    }
    Ok(after(&order, &tasks, &text!("I moved", "已调整")))
}

fn read_move(order: &Order, dates: &Context) -> Option<Move> {
    if let Some(amount) = order.slot("later").or(order.slot("earlier"))
        && shifted(When::At(dates.now), amount, true, dates).is_some()
    {
        let is_later = order.slot("later").is_some() && !has(&order.message, EARLIER);
        return Some(Move::By { amount: amount.to_owned(), is_later });
    }
    let said = ["when", "later", "earlier"].into_iter().find_map(|label| order.slot(label));
    let mut phrases = date_phrases(&order.message, dates);
    // Neither the date by which the task is named, nor "from 3 to 4", is where it goes.
    phrases.retain(|phrase| {
        !order.subjects().concat().contains(phrase) && !has(phrase, "from,to,从,到")
    });
    let fuller = match (said, &phrases[..]) {
        (Some(said), _) => phrases.iter().find(|phrase| phrase.contains(said)),
        (None, [only]) if order.is_alone && order.slot("list").is_none() => Some(only),
        (None, _) => None,
    };
    Timing::read(fuller.map(String::as_str).or(said)?, dates).map(Move::To)
}

/// Nothing if the amount cannot be read, or is in hours and `from` has no time.
fn shifted(from: When, amount: &str, is_later: bool, dates: &Context) -> Option<When> {
    let words = if amount.is_ascii() { format!("in {amount}") } else { format!("{amount}后") };
    let then = Context { now: from.start(), ..*dates };
    // "In March" reads as a date too, but does not move with the day that it is counted from.
    let day_after = Context { now: from.start().tomorrow().ok()?, ..*dates };
    let later = when::parse_when(&words, &then).ok()?;
    if when::parse_when(&words, &day_after).ok()? == later {
        return None;
    }
    let signed = |span: jiff::Span| if is_later { span } else { -span };
    match later {
        When::Day(day) => {
            let span = from.date().until((jiff::Unit::Month, day)).ok()?;
            Some(from.on(from.date().checked_add(signed(span)).ok()?))
        }
        When::At(moment) => {
            from.time()?;
            let span = from.start().until(moment).ok()?;
            from.start().checked_add(signed(span)).ok().map(When::At)
        }
    }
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
        "{task} has no time of day to move from, so I did not move it. Please tell me the new time.",
        "{task}还没有具体时间，所以没有调整。请直接告诉我新的时间。",
        task
    )
}
