//! What code can tell from a message before the model reads it.

use std::collections::HashSet;

use agent::{Scene, Subject, Values};
use base::Result;

use super::{
    finding::{self, Among},
    keys::{Fit, clauses, fit, telling_keys, without_verb},
    lists,
    timing::date_phrases,
    vocabulary::{
        CORRECTING, HIGH, LIST_NOUNS, LOW, NOT_YET, NOTE_TO_SELF, NOTE_WORDS, OPENS_A_NEW_TASK,
        PARTICULARS, PRESSING, RELAXED, SAVING, SKIPPING, WRITING, has,
    },
    working::{amounts_in, length_in, work_in},
};
use crate::calendar::{self, Period};

pub(super) const PRIORITIES: &[&str] = &["high", "medium", "low"];
const SHORTLIST: u32 = 40;

/// Whether the message speaks of a task that exists or asks about an event, and whether the last turn did.
pub(super) fn hints(scene: &Scene, message: &str) -> Result<Vec<String>> {
    let terms = search::terms(message).into_iter();
    let tasks = scene.store.tasks().with_any_term(terms, false, SHORTLIST)?;
    let is_known = tasks.iter().any(|task| is_mentioned(&task.title, message))
        || asks_about_an_event(scene, message)?;
    let hints = [(is_known, "known task"), (may_follow_up(scene)?, "follow-up")];
    Ok(hints.iter().filter(|(holds, _)| *holds).map(|(_, hint)| (*hint).to_owned()).collect())
}

fn asks_about_an_event(scene: &Scene, message: &str) -> Result<bool> {
    if !has(message, PARTICULARS) {
        return Ok(false);
    }
    let events = calendar::events(scene, Period::ahead(scene.dates().now.date()))?;
    let titles: HashSet<_> = events.iter().map(|event| &event.title).collect();
    Ok(titles.into_iter().any(|title| is_mentioned(title, message)))
}

/// A clause that has a task's whole title, and neither denies nor asks, may say that it is done.
pub(super) fn overlooked(scene: &Scene, clause: &str) -> Result<Option<&'static str>> {
    let has_a_title = finding::best_fits(scene, clause, clause, Among::Open)?.0 >= Fit::Covers;
    let is_plain = !has(clause, NOT_YET) && !clause.ends_with(['?', '？']);
    Ok((has_a_title && is_plain).then_some("done"))
}

pub(super) fn may_follow_up(scene: &Scene) -> Result<bool> {
    let has_selection = scene.job().focus.selected.as_ref().is_some_and(|ids| !ids.is_empty());
    Ok(has_selection || !finding::spoken_of(scene)?.is_empty())
}

/// Only a follow-up may leave its task unnamed.
pub(super) fn task(scene: &Scene, _: &str) -> Result<Option<Subject>> {
    Ok(Some(if may_follow_up(scene)? { Subject::Optional } else { Subject::Required }))
}

pub(super) fn tasks(scene: &Scene, _: &str) -> Result<Option<Subject>> {
    Ok(Some(if may_follow_up(scene)? { Subject::AnyNumber } else { Subject::Several }))
}

/// In "remind me to cancel the gym", the cancelling is the user's to do.
pub(super) fn deletion(scene: &Scene, message: &str) -> Result<Option<Subject>> {
    let lower = message.to_lowercase();
    let is_one_new_task = OPENS_A_NEW_TASK.split(',').any(|words| lower.starts_with(words))
        && clauses(message).filter(|clause| !clause.is_empty()).count() == 1;
    Ok(tasks(scene, message)?.filter(|_| !is_one_new_task))
}

pub(super) fn note(scene: &Scene, message: &str) -> Result<Option<Subject>> {
    let only_asks = message.ends_with(['?', '？', '吗']) && !has(message, WRITING);
    Ok(task(scene, message)?
        .filter(|_| has(message, NOTE_WORDS) && !only_asks && !has(message, NOTE_TO_SELF)))
}

pub(super) fn skip(scene: &Scene, message: &str) -> Result<Option<Subject>> {
    Ok(task(scene, message)?.filter(|_| has(message, SKIPPING)))
}

pub(super) fn new_list(_: &Scene, message: &str) -> Result<Option<Subject>> {
    Ok(has(message, LIST_NOUNS).then_some(Subject::Required))
}

fn is_mentioned(title: &str, message: &str) -> bool {
    let object = without_verb(title);
    let said = search::terms(message);
    let is_telling = |term: &String| term.chars().count() > 1 && !telling_keys(term).is_empty();
    fit(title, title, message) == Fit::Whole
        || search::terms(object).iter().any(|term| is_telling(term) && said.contains(term))
}

pub(super) fn dates(scene: &Scene, message: &str) -> Result<Values> {
    let phrases = date_phrases(message, &scene.dates());
    Ok(if phrases.is_empty() { Values::None } else { Values::Phrases(phrases) })
}

/// Any words, since in "from 5 to 6" a bare number is a time. But "an hour earlier" has no date.
pub(super) fn new_date(scene: &Scene, message: &str) -> Result<Values> {
    let has_only_an_amount = amounts_in(message).next().is_some()
        && dates(scene, message)? == Values::None
        && work_in(message, &scene.dates()).is_none();
    Ok(if has_only_an_amount { Values::None } else { Values::Words })
}

/// Those by which a task may be moved.
pub(super) fn amounts(scene: &Scene, message: &str) -> Result<Values> {
    let amounts: Vec<_> = amounts_in(message).map(str::to_owned).collect();
    let is_a_length = length_in(message, &scene.dates()).is_some();
    Ok(if amounts.is_empty() || is_a_length { Values::None } else { Values::Phrases(amounts) })
}

pub(super) fn list(scene: &Scene, message: &str) -> Result<Values> {
    let is_spoken_of = has(message, LIST_NOUNS)
        || lists::take_named(scene, &mut message.to_lowercase(), true)?.is_some();
    Ok(if is_spoken_of { Values::Words } else { Values::None })
}

pub(super) fn priority(_: &Scene, message: &str) -> Result<Values> {
    let says = |lists: [&str; 2]| lists.into_iter().any(|list| has(message, list));
    Ok(match (says([HIGH, PRESSING]), says([LOW, RELAXED])) {
        (true, true) => Values::OneOf(&["high", "low"]),
        (true, false) => Values::OneOf(&["high"]),
        (false, true) => Values::OneOf(&["low"]),
        (false, false) => Values::None,
    })
}

pub(super) fn report_title(_: &Scene, message: &str) -> Result<Values> {
    Ok(if has(message, SAVING) { Values::Words } else { Values::None })
}

pub(super) fn wrong_word(_: &Scene, message: &str) -> Result<Values> {
    Ok(if has(message, CORRECTING) { Values::Words } else { Values::None })
}
