//! A reminder that is counted back from an event or a task: "remind me 20 minutes before the review".
//! A model takes that for a task with no time, or for moving the review.

use std::sync::LazyLock;

use agent::Order;
use base::{Result, Text, text};
use jiff::SignedDuration;
use regex::Regex;
use serde_json::json;
use store::Task;
use when::{Reminder, When};

use super::{
    super::add::AddTask,
    adding::reminder_words,
    changing::update,
    events,
    finding::{Among, best_fits},
    keys::{Fit, fit},
    replies,
    titles::says_nothing,
    working::AMOUNT,
};
use crate::declare::BuiltIn;

struct Wish<'a> {
    minutes: i32,
    /// The words that name the event or the task.
    before: &'a str,
    /// What to do then, if that is said.
    errand: Option<&'a str>,
}

/// The reply, if that is all that the message asks and what it names has a time.
pub(super) async fn remind_before(order: &Order) -> Result<Option<Text>> {
    let (scene, dates) = (&order.scene, order.scene.dates());
    let Some(Wish { minutes, before, errand }) = read(order) else { return Ok(None) };
    let Some((name, events)) = events::named_by(scene, before)? else { return Ok(None) };
    let (task_fit, tasks) = best_fits(scene, &name, before, Among::Open)?;
    let event = events.iter().find(|event| event.start.start() > dates.now);
    let (title, start, task) = match (event, &tasks[..]) {
        (Some(event), _) if fit(&event.title, &name, before) >= task_fit => {
            (&event.title, Some(event.start), None)
        }
        (_, [task]) if task_fit >= Fit::Within => (&task.title, task.due, Some(task)),
        _ => return Ok(None),
    };
    let Some(When::At(start)) = start else { return Ok(None) };
    if !order.is_first() {
        return Ok(Some(Text::default()));
    }
    let at = When::At(start.saturating_sub(SignedDuration::from_mins(minutes.into())));
    let time = at.words();
    if at.start() <= dates.now {
        return Ok(Some(text!(
            "I didn't set a reminder, because {time} has already passed.",
            "{time} 已经过去了，所以没有设置提醒。",
            time
        )));
    }
    if let Some(task) = task.filter(|_| errand.is_none()) {
        return add_reminder(order, task, minutes, &time).await.map(Some);
    }
    let title = replies::capitalised(errand.unwrap_or(title));
    let arguments = json!({ "title": title, "due": at, "reminders": ["on time"] });
    let added = replies::tasks_of(scene, &order.call(AddTask::NAME, arguments).await?);
    Ok(Some(replies::added(&added)))
}

async fn add_reminder(order: &Order, task: &Task, minutes: i32, time: &Text) -> Result<Text> {
    let new = Reminder::Before { minutes };
    let others = task.reminders.iter().filter(|other| **other != new).copied();
    let reminders: Vec<_> = others.chain([new]).map(reminder_words).collect();
    update(order, &[task.id], json!({ "reminders": reminders })).await?;
    let task = replies::link(task);
    Ok(text!("I will remind you of {task} on {time}.", "会在{time} 提醒你{task}。", task, time))
}

fn read(order: &Order) -> Option<Wish<'_>> {
    static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            "REMIND to (?<errand>WORDS) (?<early>AMOUNT) before (?<before>WORDS)",
            "REMIND (?<early>AMOUNT) before (?<before>WORDS)(?: to (?<errand>WORDS))?",
            "请?提前(?<early>AMOUNT)提醒我(?:参加)?(?<before>WORDS)",
            "请?在?(?<before>WORDS)(?:开始)?[提之]?前(?<early>AMOUNT)提醒我(?:一下)?(?<errand>WORDS)?",
        ]
        .map(|form| {
            let form = form.replace("WORDS", "[^,;，；]+?").replace("AMOUNT", AMOUNT);
            let form = form.replace("REMIND", "(?:please |can you )?(?:remind|ping|alert|notify) me");
            Regex::new(&format!("(?i)^{form}[.!?。！？]?$")).expect("a valid pattern")
        })
    });
    let found = FORMS.iter().find_map(|form| form.captures(&order.message))?;
    let part = |name| found.name(name).map(|part| part.as_str());
    let early = format!("{} before", part("early")?);
    let Ok(Reminder::Before { minutes }) = when::parse_reminder(&early, &order.scene.dates())
    else {
        return None;
    };
    let errand = part("errand").filter(|errand| !says_nothing(errand));
    Some(Wish { minutes, before: part("before")?, errand })
}
