//! Tells what a message asks of the calendar, as opposed to the user's tasks.

use agent::{Order, Scene};
use base::{Result, Text, one_line, text};
use jiff::{ToSpan, civil::Time};
use store::{CalendarEvent, USUAL_MINUTES};

use super::{
    description::{Description, Side},
    finding::{Among, best_fits},
    keys::{Fit, fit, telling_keys},
    vocabulary::{AVAILABILITY, EVENT_NOUNS, FIRST_TO_COME, TASK_NOUNS, has, take},
};
use crate::calendar::{self, Period};

/// When a day is taken to begin and end, for a question about its morning or evening.
const WAKING_HOURS: (i8, i8) = (8, 22);
const DAYS_AHEAD: i32 = 6;
/// How many of a repeating event's occurrences answer "when is it?".
const NEXT_TIMES: usize = 3;

/// The whole answer, if the question is about free time.
pub(super) async fn free_time(order: &Order) -> Result<Option<Text>> {
    let (scene, said) = (&order.scene, said(order));
    let mut rest = said.to_lowercase();
    // "Cancel the free trial" is a task.
    if !take(&mut rest, AVAILABILITY) || best_fits(scene, said, said, Among::Open)?.0 >= Fit::Covers
    {
        return Ok(None);
    }
    let wanted = Description::read(scene, &rest)?;
    let today = scene.dates().now.date();
    let mut period =
        period(scene, &wanted, &rest).unwrap_or(Period { from: today, to: today, part: None });
    let is_a_part_of_the_day = wanted.time.is_none();
    if let Some((first, end)) = wanted.hours.filter(|_| is_a_part_of_the_day) {
        period.part = Some(hours(first.max(WAKING_HOURS.0), end.min(WAKING_HOURS.1)));
    }
    calendar::free_time(order, period).await.map(Some)
}

/// What the calendar adds to a question about tasks.
pub(super) struct Listed {
    pub(super) text: Option<Text>,
    /// Whether events were asked for and found, so that finding no task is not worth saying.
    pub(super) answers_it: bool,
}

pub(super) async fn asked_about(order: &Order, wanted: &Description) -> Result<Listed> {
    let (scene, said) = (&order.scene, said(order));
    let is_about_tasks = wanted.overdue
        || wanted.priority.is_some()
        || wanted.project.is_some()
        || has(said, TASK_NOUNS) && !has(said, EVENT_NOUNS);
    if is_about_tasks {
        return Ok(Listed { text: None, answers_it: false });
    }
    let whole = Description::read(scene, said)?;
    let asked = period(scene, &whole, said).or_else(|| period(scene, wanted, order.subject()));
    let name = wanted.name.as_deref().and_then(without_event_nouns);
    let today = scene.dates().now.date();
    let wants_the_next = has(said, FIRST_TO_COME) && has(said, EVENT_NOUNS);
    let period = match asked {
        Some(period) => period,
        None if name.is_some() || wants_the_next => Period::ahead(today),
        None if has(said, EVENT_NOUNS) => {
            Period { from: today, to: today.saturating_add(DAYS_AHEAD.days()), part: None }
        }
        None => return Ok(Listed { text: None, answers_it: false }),
    };
    let mut events = calendar::events(scene, period)?;
    if let Some(name) = &name {
        let named = best_named(&events, name, said);
        // Words that are in no title, as in "what does tomorrow look like", narrow nothing.
        if !named.is_empty() || asked.is_none() {
            events = named;
        }
    }
    if asked.is_none() && wants_the_next {
        let now = scene.dates().now;
        events.retain(|event| event.start.time().is_some() && event.start.start() >= now);
        events.truncate(1);
    } else if asked.is_none() && name.is_some() {
        events.truncate(NEXT_TIMES);
    }
    let answers_it = !events.is_empty() && (wanted.name.is_some() || has(said, EVENT_NOUNS));
    let is_about_days = asked.is_some() && !answers_it;
    Ok(Listed { text: calendar::whats_on(order, period, events, is_about_days).await?, answers_it })
}

/// What to tell a user who asks to change something that is an event, and no task of theirs.
pub(super) fn refusal(order: &Order, said: &str, among: Among) -> Result<Option<Text>> {
    let Some((name, events)) = named_by(&order.scene, said)? else { return Ok(None) };
    let Some(event) = events.first() else { return Ok(None) };
    let is_nearer = fit(&event.title, &name, said) > best_fits(&order.scene, &name, said, among)?.0;
    Ok(is_nearer.then(|| calendar::read_only(event)))
}

/// "Cancel Monday's meetings" may be about the calendar, and not about the tasks that are due then.
pub(super) fn may_be_meant(order: &Order, said: &str) -> Result<bool> {
    if !has(&order.message, EVENT_NOUNS) || has(&order.message, TASK_NOUNS) {
        return Ok(false);
    }
    let wanted = Description::read(&order.scene, said)?;
    let is_unnamed = wanted.name.as_deref().and_then(without_event_nouns).is_none();
    match period(&order.scene, &wanted, said).filter(|_| is_unnamed) {
        Some(period) => Ok(!calendar::events(&order.scene, period)?.is_empty()),
        None => Ok(false),
    }
}

/// The name in some words that speak of one thing, and the occurrences of the event that has it.
pub(super) fn named_by(scene: &Scene, said: &str) -> Result<Option<(String, Vec<CalendarEvent>)>> {
    let wanted = Description::read(scene, said)?;
    let Some(name) = wanted.name.as_deref().filter(|_| !wanted.is_plural) else { return Ok(None) };
    let period = period(scene, &wanted, said).unwrap_or(Period::ahead(scene.dates().now.date()));
    Ok(Some((name.to_owned(), best_named(&calendar::events(scene, period)?, name, said))))
}

/// For a question that found neither.
pub(super) fn nothing_named(name: &str, scene: &Scene) -> Result<Text> {
    Ok(match scene.store.calendars().list()?.is_empty() {
        true => text!("I found no task that mentions “{name}”.", "没有找到提到“{name}”的任务。"),
        false => text!(
            "I found no task or event that mentions “{name}”.",
            "没有找到提到“{name}”的任务或日程。"
        ),
    })
}

/// What the model left out of a lone question is still in the message.
fn said(order: &Order) -> &str {
    if order.is_alone { &order.message } else { order.subject() }
}

pub(super) fn without_event_nouns(name: &str) -> Option<String> {
    let mut rest = name.to_owned();
    take(&mut rest, EVENT_NOUNS);
    Some(one_line(&rest)).filter(|rest| !telling_keys(rest).is_empty())
}

/// The events whose titles fit a name best, if they fit it well.
fn best_named(events: &[CalendarEvent], name: &str, said: &str) -> Vec<CalendarEvent> {
    let fits: Vec<_> = events.iter().map(|event| fit(&event.title, name, said)).collect();
    let best = fits.iter().max().filter(|best| **best > Fit::Near);
    let named = events.iter().zip(&fits).filter(|(_, fit)| Some(*fit) == best);
    named.map(|(event, _)| event.clone()).collect()
}

/// Nothing if the words name neither a day nor a time.
fn period(scene: &Scene, wanted: &Description, said: &str) -> Option<Period> {
    let dates = scene.dates();
    let today = dates.now.date();
    let minutes = when::quick_add(said, &dates, &[], &[]).minutes.unwrap_or(USUAL_MINUTES);
    let part = wanted.time.map(|time| match wanted.side {
        Some(side) => beside(time, side),
        None => (time, minutes),
    });
    let part = part.or(wanted.hours.map(|(first, end)| hours(first, end)));
    let Some(days) = wanted.days else {
        return part.map(|part| Period { from: today, to: today, part: Some(part) });
    };
    let from = days.from.unwrap_or(today.min(days.to.unwrap_or(today)));
    let to = days.to.unwrap_or(from.saturating_add(DAYS_AHEAD.days())).max(from);
    Some(Period { from, to, part })
}

/// The waking hours on one side of a time, or all of that side if it has none.
fn beside(time: Time, side: Side) -> (Time, u32) {
    let [morning, night] = [WAKING_HOURS.0, WAKING_HOURS.1].map(|it| Time::constant(it, 0, 0, 0));
    let (start, end) = match side {
        Side::Before => (if morning < time { morning } else { Time::MIN }, time),
        Side::After => (time, if time < night { night } else { Time::MAX }),
    };
    (start, u32::try_from(start.duration_until(end).as_mins()).unwrap_or_default())
}

fn hours(first: i8, end: i8) -> (Time, u32) {
    (Time::constant(first, 0, 0, 0), u32::from(end.abs_diff(first)) * 60)
}
