//! A VTODO's properties, as the fields of a task.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
};

use base::{Priority, Result, Status, text};
use icalendar::{Component as _, EventLike};
use jiff::civil::Time;
use when::When;

use super::{
    AFTER_COMPLETION, ALL_DAY, ANCHOR, ESTIMATED_DURATION, HEADING, HOLIDAYS, MOVED_TO,
    ORIGINAL_DUE, OWN_RULE, PLANNED, PROJECT, REPEAT, SOMEDAY, START, WAITING_FOR, WORK_AT,
    alarms::read_alarm,
    components::{Todo, each_todo},
    lines::{Component, Property},
    recurrence::{count_from_due, has_anchor, read_repeat},
    values::{as_written, later, moment},
};
use crate::{
    dates::{Dates, Moment, length, minutes},
    draft::Draft,
    intake::Intake,
    words,
};

/// The starts of names that only their own app has a use for.
const BOOKKEEPING: [&str; 10] = [
    "DTSTAMP",
    "LAST-MODIFIED",
    "SEQUENCE",
    "CLASS",
    "TRANSP",
    "X-APPLE-",
    "X-MOZ-",
    "X-OC-",
    "X-LIC-",
    "X-EVOLUTION-",
];
/// Properties that [`read_schedule`] takes together.
const SCHEDULE: [&str; 13] = [
    "DUE",
    "DTSTART",
    "DURATION",
    "RRULE",
    REPEAT,
    START,
    AFTER_COMPLETION,
    HOLIDAYS,
    PLANNED,
    OWN_RULE,
    ANCHOR,
    ALL_DAY,
    MOVED_TO,
];

pub(crate) fn read(text: &str, intake: &mut Intake) -> Result<()> {
    let (hasher, mut seen) = (RandomState::new(), HashSet::new());
    let (mut added, mut parent_of) = (Vec::new(), HashMap::new());
    each_todo(text, intake, |todo, intake| {
        let (uid, summary) = (todo.own.value("UID"), todo.own.value("SUMMARY").unwrap_or(""));
        if todo.own.get("RECURRENCE-ID").is_some() {
            // We write it for other apps, and its series says the same to us.
            if todo.own.get(ORIGINAL_DUE).is_some() {
                return Ok(());
            }
            let reason = text!(
                "This is one occurrence of a repeating task, not a separate task",
                "这是重复任务的其中一次，不是独立的任务"
            );
            return intake.skip(todo.line, reason, summary);
        }
        if uid.is_some() && !seen.insert(hasher.hash_one((&todo.own, &todo.alarms))) {
            let reason =
                text!("The same task appears earlier in the file", "文件前面已有完全相同的任务");
            return intake.skip(todo.line, reason, summary);
        }
        let children = todo.own.properties.iter().filter(|property| is_relation(property, "CHILD"));
        parent_of.extend(children.filter_map(|child| Some((child.value.clone(), uid?.to_owned()))));
        let draft = read_todo(&todo, &mut intake.dates);
        added.extend(intake.add(draft)?);
        Ok(())
    })?;
    for index in added {
        let draft = intake.draft(index);
        let claimed = draft.item.uid.as_ref().and_then(|uid| parent_of.remove(uid));
        draft.parent_key = draft.parent_key.take().or(claimed);
    }
    Ok(())
}

pub(crate) fn is_relation(property: &Property, kind: &str) -> bool {
    property.name == "RELATED-TO"
        && property.parameter("RELTYPE").unwrap_or("PARENT").eq_ignore_ascii_case(kind)
}

pub(crate) fn read_todo(todo: &Todo, dates: &mut Dates) -> Draft {
    let mut draft = Draft::at(todo.line);
    draft.item.project = todo.calendar_name.clone();
    let mut scheduled = Vec::new();
    for property in todo.own.properties.iter().filter(|property| !property.value.is_empty()) {
        let name = property.name.as_str();
        if SCHEDULE.contains(&name) && !scheduled.contains(&name) {
            scheduled.push(name);
        } else if name != "EXDATE" || todo.own.get(MOVED_TO).is_none() {
            read_property(&mut draft, property, dates);
        }
    }
    let is_complete =
        todo.own.get("COMPLETED").is_some() || todo.own.value("PERCENT-COMPLETE") == Some("100");
    if is_complete && todo.own.get("STATUS").is_none() {
        draft.item.status = Status::Done;
    }
    let start = read_schedule(&mut draft, todo, dates);
    for alarm in &todo.alarms {
        let reminder = read_alarm(&mut draft, todo, alarm, start, dates);
        draft.item.reminders.extend(reminder);
    }
    if draft.item.title.is_empty() {
        draft.item.title = draft.item.notes.lines().next().unwrap_or("").to_owned();
    }
    for (line, text) in &todo.strays {
        draft.unreadable(&format!("#{line}"), text);
    }
    draft
}

fn read_property(draft: &mut Draft, property: &Property, dates: &mut Dates) {
    let (name, value) = (property.name.as_str(), property.value.as_str());
    match name {
        "UID" => draft.item.uid = Some(value.into()),
        "SUMMARY" if draft.item.title.is_empty() => draft.item.title = value.into(),
        "DESCRIPTION" | "COMMENT" => draft.add_to_notes(value),
        "CATEGORIES" => {
            let mut holder = icalendar::Todo::new();
            draft.item.tags.extend(
                holder.add_multi_property(name, value).get_categories().unwrap_or_default(),
            );
        }
        "PRIORITY" => {
            let read = match value.parse::<u8>() {
                Ok(1..=4) => Some(Priority::High),
                Ok(0 | 5) => Some(Priority::Medium),
                Ok(6..=9) => Some(Priority::Low),
                _ => words::priority(value),
            };
            draft.item.priority = draft.check(name, value, read).unwrap_or_default();
        }
        "STATUS" => {
            draft.item.status = draft.check(name, value, words::status(value)).unwrap_or_default()
        }
        "CREATED" => {
            draft.item.created =
                moment(draft, property, dates).and_then(|at| at.timestamp(&dates.zone))
        }
        "COMPLETED" => {
            draft.item.completed =
                moment(draft, property, dates).and_then(|at| at.timestamp(&dates.zone))
        }
        "PERCENT-COMPLETE" if matches!(value, "0" | "100") => {}
        "RELATED-TO" if is_relation(property, "CHILD") => {}
        "RELATED-TO" if is_relation(property, "PARENT") && draft.parent_key.is_none() => {
            draft.parent_key = Some(value.into());
        }
        ESTIMATED_DURATION => dates.set_length(draft, name, value),
        WORK_AT => dates.set_work(draft, name, value),
        ORIGINAL_DUE => draft.item.original_due = draft.check(name, value, value.parse().ok()),
        PROJECT => draft.item.project = Some(value.into()),
        HEADING => draft.item.heading = Some(value.into()),
        WAITING_FOR => draft.item.waiting_for = Some(value.into()),
        SOMEDAY => draft.item.someday = words::answer(value) == Some(true),
        "ATTACH" if property.parameter("ENCODING").is_some() => {
            draft.warnings.push(text!("An attached file was left out.", "有一个附件未导入。"));
        }
        "EXDATE" | "RDATE" | "EXRULE" | "RRULE" | "DUE" | "DTSTART" => {
            draft.unreadable(name, value)
        }
        _ if BOOKKEEPING.iter().any(|start| name.starts_with(start)) => {}
        _ => draft.keep(name, value),
    }
}

/// Reads the due date, the start date and the repeat. Gives DTSTART, which alarms may count from.
fn read_schedule(draft: &mut Draft, whole: &Todo, dates: &mut Dates) -> Option<When> {
    let (todo, is_anchor) = (&whole.own, has_anchor(&whole.own));
    read_repeat(draft, todo);
    let start = todo.get("DTSTART").and_then(|property| moment(draft, property, dates));
    let due = match (todo.get("DUE"), todo.value("DURATION")) {
        (Some(due), length) => {
            match length.filter(|_| draft.item.minutes.is_none()) {
                Some(length) => dates.set_length(draft, "DURATION", length),
                None => draft.keep("DURATION", length.unwrap_or("")),
            }
            moment(draft, due, dates)
        }
        (None, Some(length)) => {
            let end = start
                .as_ref()
                .zip(length.parse().ok())
                .and_then(|(start, span)| later(start, span));
            draft.check("DURATION", length, end)
        }
        (None, None) if is_anchor || todo.get("RRULE").is_none() => None,
        (None, None) => start.clone().filter(|_| draft.item.repeat.is_some()),
    };
    // A rule goes by the clocks of DTSTART.
    let due = match (&start, due) {
        (Some(Moment::Zoned(start)), Some(Moment::Zoned(due))) if draft.item.repeat.is_some() => {
            Some(Moment::Zoned(due.timestamp().to_zoned_datetime(start.time_zone().clone())))
        }
        (_, due) => due,
    };
    if let Some(due) = &due {
        dates.set_due(draft, due);
    }
    count_from_due(draft, whole, (start.as_ref(), due.as_ref()), dates);
    let start = start.filter(|_| !is_anchor).map(|start| start.when(&dates.zone));
    if let Some((start, minutes)) = start.zip(block_length(todo, start)) {
        (draft.item.work_at, draft.item.pinned) = (Some(start), true);
        draft.item.minutes.get_or_insert(minutes);
    } else if let Some(start) = start.filter(|start| Some(*start) != draft.item.due) {
        // Apple and others repeat the due date as DTSTART, which an RRULE needs.
        draft.item.start = Some(start.date());
        if start.start() != start.date().into() && todo.get(START).is_none() {
            draft.keep("DTSTART", &start.spelt());
        }
    }
    if let Some(day) = todo.value(START) {
        draft.item.start = dates.day(draft, START, day);
    }
    if todo.value(PLANNED).and_then(words::answer) == Some(true) {
        draft.item.pinned = false;
    }
    if let Some(moved) = todo.get(MOVED_TO) {
        // Another app may have gone on to a later occurrence.
        draft.item.original_due.take_if(|original| Some(*original) != as_written(todo, "DUE"));
        if let Some(due) = draft.item.original_due.and_then(|_| moment(draft, moved, dates)) {
            dates.set_due(draft, &due);
        }
    }
    start
}

/// A task that starts at a time of day and has a DURATION instead of a DUE takes up that time.
fn block_length(todo: &Component, start: Option<When>) -> Option<u32> {
    let time = start?.time()?;
    let span = todo.value("DURATION").filter(|_| todo.get("DUE").is_none())?;
    let is_whole_day = |minutes: u32| time == Time::midnight() && minutes == 24 * 60;
    length(minutes(span.parse().ok()?)?).filter(|minutes| !is_whole_day(*minutes))
}
