//! New tasks.

use agent::Order;
use base::{Result, Text, text};
use serde_json::{Value, json};
use when::{Facing, PhraseKind, QuickAdd, Reminder};

use super::{
    super::add::AddTask,
    finding,
    keys::{clauses, keys, telling_keys},
    lists, replies,
    timing::{Timing, date_phrases, date_words},
    titles::{condition_after, says_nothing, with_its_beginning, with_those_between},
    vocabulary::{ADDING, AS_WELL, LIST_NOUNS, ONE_POINTER, has},
};
use crate::declare::BuiltIn;

pub(super) async fn add(order: Order) -> Result<Text> {
    let mut drafts = Vec::new();
    let subjects = if has_only_details_of_one(&order) {
        vec![with_its_beginning(&order, order.subject())]
    } else if is_lone(&order) {
        order.subjects().iter().map(|subject| with_its_beginning(&order, subject)).collect()
    } else {
        with_those_between(&order.message, order.subjects())
    };
    for subject in &subjects {
        drafts.extend(draft(&order, subject)?);
    }
    // The model may have copied the asking in place of the task, which is then beside its date.
    if let Some(said) = order.slot("when").filter(|_| drafts.is_empty()) {
        let mut clauses = clauses(&order.message);
        let clause = clauses.find(|clause| clause.contains(said)).unwrap_or_default();
        drafts.extend(draft(&order, clause)?);
    }
    if let [only] = &drafts[..] {
        drafts = at_both_times(&order, only).unwrap_or(drafts);
    }
    if drafts.is_empty() {
        return Ok(text!(
            "What is the task? Tell me what to do and when, such as “call the dentist tomorrow at 9”.",
            "要记下什么事？请把事情和时间一起告诉我，例如“明天九点给牙医打电话”。"
        ));
    }
    let mut added = Vec::new();
    for arguments in drafts {
        let output = order.call(AddTask::NAME, arguments).await?;
        added.extend(replies::tasks_of(&order.scene, &output));
    }
    if added.is_empty() {
        return Ok(text!("That has already been added.", "这已经添加过了。"));
    }
    Ok(replies::added(&added))
}

/// "At 8am and 8pm", with no repeat, is two reminders.
fn at_both_times(order: &Order, draft: &Value) -> Option<Vec<Value>> {
    let (message, dates) = (&order.message, order.scene.dates());
    let mut phrases = date_phrases(message, &dates);
    phrases.sort_by_key(|phrase| message.find(phrase));
    let [first, second] = &phrases[..] else { return None };
    let are_joined =
        [" and ", "和"].iter().any(|and| message.contains(&format!("{first}{and}{second}")));
    if !are_joined || !order.is_alone || !draft["repeat"].is_null() {
        return None;
    }
    let (first, second) = (Timing::read(first, &dates)?, Timing::read(second, &dates)?);
    let same_day = first.names_a_day(&dates) && !second.names_a_day(&dates);
    let dues = [first.due, if same_day { second.due.on(first.due.date()) } else { second.due }];
    let at = |due: String| {
        let mut draft = draft.clone();
        draft["due"] = due.into();
        draft
    };
    Some(vec![at(first.argument(dues[0])), at(second.argument(dues[1]))])
}

/// Whether the message asks for just one task, so that all that it says is about that one.
pub(super) fn is_lone(order: &Order) -> bool {
    let is_a_task = |subject: &&String| {
        !when::quick_add(subject, &order.scene.dates(), &[], &[]).title.is_empty()
    };
    order.is_alone && order.subjects().iter().filter(is_a_task).count() <= 1
        || has_only_details_of_one(order)
}

/// Whether all that the model named after the first task is that task's work time or reminder, which
/// it tends to take for tasks of their own.
pub(super) fn has_only_details_of_one(order: &Order) -> bool {
    let phrases = when::quick_add(&order.message, &order.scene.dates(), &[], &[]).phrases;
    let has_details =
        phrases.iter().any(|phrase| matches!(phrase.kind, PhraseKind::Work | PhraseKind::Reminder));
    let Some(first) = order.all_subjects().next().filter(|_| has_details) else { return false };
    let mut own = keys(first);
    own.extend(phrases.iter().flat_map(|phrase| keys(&phrase.text)));
    order.all_subjects().all(|subject| keys(subject).is_subset(&own))
}

/// The arguments for one task, unless the words say nothing of what it is.
fn draft(order: &Order, subject: &str) -> Result<Option<Value>> {
    let (dates, projects) = (order.scene.dates(), order.scene.store.projects().spaced_names()?);
    // What the model left out of a lone task is still in the message.
    let whole = if is_lone(order) {
        when::quick_add(&sentences_about(order, subject), &dates, &[], &projects)
    } else {
        QuickAdd::default()
    };

    let (own, timing) = title_and_timing(order, subject, &whole, &projects);

    let mut title =
        replies::capitalised(own.title.trim_matches([',', '.', '，', '。', ':', '：', ' ']));
    let days = when::periods_in(&own.title, Facing::Future, &dates).into_iter();
    let undated = days.fold(own.title.clone(), |rest, (words, ..)| rest.replace(words, " "));
    if says_nothing(&undated) {
        return Ok(None);
    }
    if timing.is_none() && order.slot("list").is_none() {
        title += condition_after(&order.message, subject).unwrap_or_default();
    }
    let listed = order.slot("list").map(|said| lists::destination(order, said)).transpose()?;
    let marked = own.priority.or(whole.priority).map(|priority| json!(priority));
    let tags = if own.tags.is_empty() { whole.tags } else { own.tags };
    let work_at = own.work_at.map(|at| (at, own.work_is_implied));
    let work_at = whole.work_at.map(|at| (at, whole.work_is_implied)).or(work_at);
    let reminders = if own.reminders.is_empty() { whole.reminders } else { own.reminders };
    let reminders: Vec<_> = reminders.into_iter().map(reminder_words).collect();
    let is_someday = (own.someday || whole.someday) && timing.is_none() && work_at.is_none();
    let mut arguments = json!({
        "title": title,
        "due": timing.as_ref().map(|timing| due_after_earlier_lines(order, timing)).transpose()?,
        "start": timing.as_ref().and_then(|timing| timing.start),
        "minutes": timing.as_ref().and_then(|it| it.minutes).or(own.minutes).or(whole.minutes),
        "work_at": work_at.map(|(at, _)| at),
        "pinned": work_at.map(|(_, is_implied)| !is_implied),
        "reminders": Some(reminders).filter(|reminders| !reminders.is_empty()),
        "someday": is_someday.then_some(true),
        "repeat": timing.and_then(|timing| timing.repeat_words),
        "project": own.project.or(whole.project).or(listed.flatten()).or(implied_list(order)?),
        "priority": marked.or(order.slot("priority").map(Value::from)),
        "tags": Some(tags).filter(|tags| !tags.is_empty()),
    });
    if let Value::Object(fields) = &mut arguments {
        fields.retain(|_, value| !value.is_null());
    }
    Ok(Some(arguments))
}

pub(super) fn reminder_words(reminder: Reminder) -> String {
    match reminder {
        Reminder::Before { minutes } => format!("{minutes} minutes before"),
        Reminder::BeforeWork { minutes } => format!("{minutes} minutes before work"),
        Reminder::At { at } | Reminder::Fixed { at, .. } => at.to_string(),
    }
}

/// In "Today was awful. Add milk.", the first sentence says nothing of the task.
fn sentences_about(order: &Order, subject: &str) -> String {
    let own = keys(&format!("{subject} {}", order.slot("when").unwrap_or_default()));
    let is_about_it = |sentence: &&str| {
        let rest = when::quick_add(sentence, &order.scene.dates(), &[], &[]).title;
        let is_mostly_own = keys(sentence).intersection(&own).count() * 2 >= own.len();
        is_mostly_own
            || has(sentence, ADDING)
            || has(sentence, ONE_POINTER)
            || telling_keys(&rest).len() <= 1
    };
    let sentences =
        order.message.split_inclusive(['。', '！', '？']).flat_map(|it| it.split_inclusive(". "));
    sentences.filter(is_about_it).collect()
}

/// The subject as quick add reads it, and the fullest date that the slot, the subject and the
/// `whole` message give between them.
fn title_and_timing(
    order: &Order,
    subject: &str,
    whole: &QuickAdd,
    projects: &[String],
) -> (QuickAdd, Option<Timing>) {
    let dates = order.scene.dates();
    let read = |text: &str, literal: &[String]| when::quick_add(text, &dates, literal, projects);
    let mut own = read(subject, &[]);
    let in_title = date_words(&own);
    let said = own_date(order, subject);
    let timing = match said.and_then(|said| Timing::read(&said, &dates)) {
        Some(timing) if !in_title.is_empty() => {
            let both = Timing::read(&format!("{} {}", in_title.join(" "), timing.words), &dates);
            let is_one_date = !timing.names_a_day(&dates)
                || when::periods_in(subject, Facing::Future, &dates).is_empty();
            both.filter(|both| is_one_date && both.includes(&timing)).or_else(|| {
                // A second date is part of the title, as in "book the table for Friday".
                own = read(subject, &in_title);
                Some(timing)
            })
        }
        timing => timing.or_else(|| Timing::of(&own)),
    };
    let timing = match (timing, Timing::of(whole)) {
        (Some(part), Some(fuller)) if !fuller.includes(&part) => Some(part),
        (part, fuller) => fuller.or(part),
    };
    let timing = match (timing, frequency(&order.message).filter(|_| is_lone(order))) {
        (Some(timing), _) if timing.repeat_words.is_some() => Some(timing),
        (timing, None) => timing,
        (timing, Some(often)) => {
            let words = timing.as_ref().map_or("", |timing| &timing.words);
            Timing::read(&format!("{often} {words}"), &dates).or(timing)
        }
    };
    (own, timing)
}

/// Among several tasks, a date in the same clause as one is that one's, whichever the model gave it to.
fn own_date(order: &Order, subject: &str) -> Option<String> {
    let said = order.slot("when");
    let clauses: Vec<_> = clauses(&order.message).collect();
    let place_of = |words: &str| clauses.iter().position(|it| keys(words).is_subset(&keys(it)));
    let Some(place) = place_of(subject).filter(|_| !is_lone(order)) else {
        return said.map(str::to_owned);
    };
    let places = order.all_subjects().filter_map(|other| place_of(other)).collect::<Vec<_>>();
    let has_it_alone = places.iter().filter(|other| **other == place).count() <= 1;
    match (said, &date_phrases(clauses[place], &order.scene.dates())[..]) {
        (Some(said), [only]) if !said.contains(only) => Some(only.clone()),
        (None, [only]) if has_it_alone => Some(only.clone()),
        // In "iron the shirts, wash the car on Sunday", one command for both gives both the day.
        (Some(said), [])
            if order.subjects().len() == 1
                && places.iter().any(|&other| other > place && clauses[other].contains(said)) =>
        {
            None
        }
        (said, _) => said.map(str::to_owned),
    }
}

/// How often, where it is said of the reminder itself, as in "a daily reminder".
fn frequency(message: &str) -> Option<&'static str> {
    let is_said =
        |often: &&str| has(message, &format!("{often} reminder,{often} alarm,{often} task"));
    ["daily", "weekly", "monthly", "yearly"].into_iter().find(is_said)
}

/// In "physio tomorrow at 9 and a call at 3", the call is tomorrow too.
fn due_after_earlier_lines(order: &Order, timing: &Timing) -> Result<String> {
    let earlier = if order.is_another() { finding::spoken_of(&order.scene)?.pop() } else { None };
    let earlier = earlier.filter(|_| timing.repeat_words.is_none());
    let earlier = earlier.and_then(|task| task.due);
    Ok(timing.argument(timing.in_place_of(earlier, &order.scene.dates())))
}

/// The list that the message names though the model passed over it. Or, after "add milk to
/// Groceries", the same list for "and eggs too".
fn implied_list(order: &Order) -> Result<Option<String>> {
    if order.is_alone && has(&order.message, LIST_NOUNS) {
        let message = order.message.to_lowercase();
        let subjects = order.subjects().iter();
        let mut rest = subjects.fold(message, |rest, it| rest.replace(&it.to_lowercase(), " "));
        return lists::take_named(&order.scene, &mut rest, true);
    }
    let carries_on =
        has(&order.message, AS_WELL) || order.message.to_lowercase().starts_with("and ");
    if !carries_on
        || !order.is_alone
        || order.slot("when").is_some()
        || order.slot("list").is_some()
    {
        return Ok(None);
    }
    let mut projects = finding::spoken_of(&order.scene)?.into_iter().map(|task| task.project);
    let first = projects.next().flatten();
    Ok(first.filter(|first| projects.all(|other| other.as_ref() == Some(first))))
}
