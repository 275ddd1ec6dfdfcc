//! Desktop notifications: reminders, with Done and Snooze, routines' results, and questions that wait.

use std::{future::pending, thread};

use assistant::{Ask, Assistant, Destination, Event, Question, TaskEdit, TaskId};
use base::{Status, Text, text};

use crate::system::{self, NotShown, Notice, OPEN};

const SNOOZE_MINUTES: u16 = 10;

const DONE: &str = "done";
const SNOOZE: &str = "snooze";

/// The wait for an answer may outlast the app, so it has a thread that nothing joins.
pub(crate) fn remind(assistant: &Assistant, task: TaskId, title: String, body: Text) {
    let assistant = assistant.clone();
    thread::spawn(move || {
        let reminder = notice(&assistant, &Text::verbatim(title), &body, &[DONE, SNOOZE, OPEN]);
        match system::show(&Notice { stays: true, ..reminder }, pending()) {
            Ok(Some(key)) => act(&assistant, task, &key),
            Ok(None) => {}
            // With no notification server, the window is the only way left to remind.
            Err(NotShown) => assistant.events().emit(Event::Reveal { task }),
        }
    });
}

/// It is answered in the window, where all of it can be read.
pub(crate) fn announce(assistant: &Assistant, question: Question) {
    let body = match &question.ask {
        Ask::Approval { tool, .. } => text!("{tool} needs your approval.", "{tool} 需要你的批准。"),
        Ask::Form { source, .. } | Ask::Link { source, .. } => {
            text!("{source} has a question.", "{source} 有问题要问你。")
        }
        Ask::Confirm { workflow, .. } => {
            text!("{workflow} needs your confirmation.", "{workflow} 需要你的确认。")
        }
        Ask::Choice { question, .. } => question.clone(),
        Ask::Spend { uncounted: Some(uncounted), .. } => uncounted.error().message,
        Ask::Spend { .. } => {
            text!("You've reached this month's spending limit.", "已达到本月的支出上限。")
        }
    };
    let assistant = assistant.clone();
    thread::spawn(move || {
        let mut routines = assistant.routines().list().into_iter().flatten();
        let asking =
            routines.find(|it| it.last.as_ref().is_some_and(|run| run.chat == question.chat));
        let title = match asking.map(|routine| routine.draft.name) {
            Some(name) => text!("“{name}” is waiting for you", "“{name}”正在等你回复"),
            None => text!("Factotum is waiting for you", "Factotum 正在等你回复"),
        };
        let destination = Destination::Chat(question.chat);
        offer_to_open(&assistant, &title, &body, destination, answered(&assistant, question.id));
    });
}

pub(crate) fn report(assistant: &Assistant, name: String, body: Text, destination: Destination) {
    let assistant = assistant.clone();
    thread::spawn(move || {
        offer_to_open(&assistant, &Text::verbatim(name), &body, destination, pending());
    });
}

async fn answered(assistant: &Assistant, question: u32) {
    let mut events = assistant.subscribe();
    while assistant
        .chats()
        .questions()
        .is_ok_and(|waiting| waiting.iter().any(|one| one.id == question))
    {
        events.recv().await.ok();
    }
}

fn offer_to_open(
    assistant: &Assistant,
    title: &Text,
    body: &Text,
    destination: Destination,
    outdated: impl Future<Output = ()>,
) {
    let clicked = system::show(&notice(assistant, title, body, &[OPEN]), outdated);
    if clicked.is_ok_and(|key| key.as_deref() == Some(OPEN)) {
        assistant.events().emit(Event::Show { destination });
    }
}

fn act(assistant: &Assistant, task: TaskId, key: &str) {
    let outcome = match key {
        DONE => {
            assistant.tasks().edit_tasks(vec![task], TaskEdit::status(Status::Done), None).map(drop)
        }
        SNOOZE => assistant.tasks().snooze(task, SNOOZE_MINUTES),
        OPEN => return assistant.events().emit(Event::Reveal { task }),
        _ => return,
    };
    if let Err(error) = outcome {
        system::show(&notice(assistant, &error.message, &error.suggestion, &[]), pending()).ok();
    }
}

fn notice(assistant: &Assistant, title: &Text, body: &Text, keys: &[&'static str]) -> Notice {
    let language = assistant.settings().language();
    let say = |words: &Text| words.get(language).to_owned();
    let buttons = keys.iter().map(|&key| (key, say(&label(key)))).collect();
    Notice { title: say(title), body: say(body), buttons, stays: false }
}

fn label(key: &str) -> Text {
    match key {
        DONE => text!("Done", "完成"),
        SNOOZE => text!("Snooze {SNOOZE_MINUTES} minutes", "{SNOOZE_MINUTES} 分钟后提醒"),
        _ => text!("Open", "打开"),
    }
}
