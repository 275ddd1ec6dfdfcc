//! New tasks.

use agent::Order;
use base::{Result, Text, text};
use serde_json::{Value, json};
use when::{PhraseKind, QuickAdd};

use super::{
    super::add::AddTask,
    keys::keys,
    lists, replies,
    scheduling::Timing,
    vocabulary::{LIST_NOUNS, NOUNS, PLURAL_NOUNS, take},
};
use crate::declare::BuiltIn;

pub(super) async fn add(order: Order) -> Result<Text> {
    let mut drafts = Vec::new();
    for subject in order.subjects() {
        drafts.extend(draft(&order, subject)?);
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
    Ok(replies::report_on(&order.scene, &text!("I added", "已添加"), &added))
}

/// The arguments for one task, unless the words say nothing of what it is.
fn draft(order: &Order, subject: &str) -> Result<Option<Value>> {
    let (dates, projects) = (order.scene.dates(), order.scene.store.projects().spaced_names()?);
    let read = |text: &str, literal: &[String]| when::quick_add(text, &dates, literal, &projects);
    // What the model left out of a lone task is still in the message.
    let is_lone = order.is_alone && order.subjects().len() == 1;
    let whole = if is_lone { read(&order.message, &[]) } else { QuickAdd::default() };

    let mut own = read(subject, &[]);
    let in_title = date_words(&own);
    let said = order.slot("when");
    let timing = match said.and_then(|said| Timing::read(said, &dates)) {
        Some(timing) if !in_title.is_empty() => {
            let both = Timing::read(&format!("{} {}", in_title.join(" "), timing.words), &dates);
            both.filter(|both| both.includes(&timing)).or_else(|| {
                // A second date is part of the title, as in "book the table for Friday".
                own = read(subject, &in_title);
                Some(timing)
            })
        }
        timing => timing.or_else(|| Timing::of(&own)),
    };
    let timing = match (timing, Timing::of(&whole)) {
        (Some(part), Some(fuller)) if !fuller.includes(&part) => Some(part),
        (part, fuller) => fuller.or(part),
    };

    let mut title =
        replies::capitalised(own.title.trim_matches([',', '.', '，', '。', ':', '：', ' ']));
    if says_nothing(&title) {
        return Ok(None);
    }
    // "When I get home" is no date, but the user should not lose it.
    if let Some(said) = said.filter(|said| timing.is_none() && !title.contains(said)) {
        title = if said.is_ascii() { format!("{title} {said}") } else { format!("{said}{title}") };
    }
    let listed = order.slot("list").map(|said| lists::destination(order, said)).transpose()?;
    let marked = own.priority.or(whole.priority).map(|priority| json!(priority));
    let tags = if own.tags.is_empty() { whole.tags } else { own.tags };
    let mut arguments = json!({
        "title": title,
        "due": timing.as_ref().map(|timing| timing.due),
        "repeat": timing.and_then(|timing| timing.repeat_words),
        "project": own.project.or(whole.project).or(listed.flatten()),
        "priority": marked.or(order.slot("priority").map(Value::from)),
        "tags": Some(tags).filter(|tags| !tags.is_empty()),
    });
    if let Value::Object(fields) = &mut arguments {
        fields.retain(|_, value| !value.is_null());
    }
    Ok(Some(arguments))
}

fn date_words(read: &QuickAdd) -> Vec<String> {
    let phrases = read.phrases.iter();
    let dates = phrases.filter(|it| matches!(it.kind, PhraseKind::Due | PhraseKind::Repeat));
    dates.map(|phrase| phrase.text.clone()).collect()
}

/// Such as "a reminder" or "something".
fn says_nothing(title: &str) -> bool {
    let mut rest = title.to_lowercase();
    for list in [PLURAL_NOUNS, NOUNS, LIST_NOUNS, "new,remind,一个,一条,新"] {
        take(&mut rest, list);
    }
    keys(&rest).is_empty()
}
