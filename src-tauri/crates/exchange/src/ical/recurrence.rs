//! A VTODO's RRULE, as the rule of a task's due dates.

use base::{shorten, text};
use when::{Repeat, When, Workdays};

use super::{
    AFTER_COMPLETION, ANCHOR, HOLIDAYS, OWN_RULE, REPEAT,
    components::Todo,
    lines::Component,
    moving::{moved, nearest, simplified},
    schedule::{just_before, rule_from},
    until,
    values::{as_written, says_yes},
};
use crate::{
    dates::{Dates, Moment, read_rule},
    draft::Draft,
};

/// Whether DTSTART is there only for a rule to count from.
pub(crate) fn has_anchor(todo: &Component) -> bool {
    let is_marked = says_yes(todo, ANCHOR);
    match clocks_as_written(todo) {
        Some((start, due)) => {
            (is_marked || due.time().is_some()) && just_before(due) == Some(start)
        }
        None => is_marked && todo.get("DUE").is_none() && todo.get("DURATION").is_none(),
    }
}

/// DTSTART and DUE, if they name the same zone.
fn clocks_as_written(todo: &Component) -> Option<(When, When)> {
    let zone = |name| todo.get(name).map(|it| (it.parameter("TZID"), it.value.ends_with('Z')));
    as_written(todo, "DTSTART")
        .zip(as_written(todo, "DUE"))
        .filter(|_| zone("DTSTART") == zone("DUE"))
}

/// The repeat as the file gives it, which [`count_from_due`] then finishes.
pub(super) fn read_repeat(draft: &mut Draft, todo: &Component) {
    let Some(rule) = todo.value("RRULE").or(todo.value(REPEAT)) else { return };
    let read = match says_yes(todo, AFTER_COMPLETION) {
        true => Repeat::new(rule, true).ok(),
        false => read_rule(rule),
    };
    draft.item.repeat = draft.check("RRULE", rule, read);
}

/// To be called once the due date is set.
pub(super) fn count_from_due(
    draft: &mut Draft,
    todo: &Todo,
    (start, due): (Option<&Moment>, Option<&Moment>),
    dates: &Dates,
) {
    let Some((read, rule)) = draft.item.repeat.clone().zip(todo.own.value("RRULE")) else { return };
    let zone = draft.item.fixed.as_ref().map(|at| at.time_zone().clone());
    let clock = zone.as_ref().unwrap_or(&dates.zone);
    let (start, due) = (start.map(|it| it.when(clock)), due.map(|it| it.when(clock)));
    let has_time = due.or(start).is_some_and(|first| first.time().is_some());
    let mut repeat = until::in_zone(&read, rule, has_time.then_some(clock)).unwrap_or(read.clone());
    if let Some((start, due)) = clocks_as_written(&todo.own).or(start.zip(due)) {
        // Another app may have changed the RRULE or the dates, and kept our own rule.
        let is_behind_it = |own: &Repeat| {
            let written = rule_from(own, due, start)
                .map(|it| until::as_written(it.rule(), start, zone.as_ref()));
            written
                .is_some_and(|it| Repeat::new(&it, read.after_completion()).as_ref() == Ok(&read))
        };
        let own = todo.own.value(OWN_RULE);
        let trusted = own.and_then(|it| Repeat::new(it, read.after_completion()).ok());
        if let Some(own) = trusted.filter(is_behind_it) {
            draft.item.repeat = Some(own);
            return;
        }
        // Factotum's RRULE is the task's own unless it gives another.
        let is_own = todo.is_by_factotum && own.is_none();
        if !is_own && counts_from_start(&repeat, start, due) {
            repeat = moved_to_due(draft, &repeat, start, due);
        }
    }
    let on_workdays = says_yes(&todo.own, HOLIDAYS).then(|| repeat.with_holidays()).flatten();
    draft.item.repeat = Some(on_workdays.unwrap_or(repeat));
}

/// Some apps write the rule for DUE, which shows where DTSTART is not one of its times.
fn counts_from_start(repeat: &Repeat, start: When, due: When) -> bool {
    let falls_on = |when: When| repeat.first(when, &Workdays::default()) == Some(when);
    start.start() < due.start() && !repeat.after_completion() && (falls_on(start) || !falls_on(due))
}

fn moved_to_due(draft: &mut Draft, repeat: &Repeat, start: When, due: When) -> Repeat {
    let exact = moved(repeat, start, due);
    if let Some(exact) = exact.or_else(|| moved(&simplified(repeat, start.date()), start, due)) {
        return exact;
    }
    draft.keep("RRULE", repeat.rule());
    let rule = shorten(repeat.rule(), 80);
    draft.warnings.push(text!(
        "The repeat rule “{rule}” counts from the start date, and Factotum cannot reproduce its due dates exactly. The closest rule is used instead, so check the future dates.",
        "重复规则“{rule}”从开始日期算起，Factotum 无法完全还原它的截止日期。已改用最接近的规则，请核对之后的日期。"
    ));
    nearest(repeat)
}
