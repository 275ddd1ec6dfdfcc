//! A small model's commands, and what code makes of them. It is Monday 8 March 2027, 09:00.

mod adding;
mod calendar;
mod changing;
mod doubt;
mod passing;
mod questions;
mod working;

use agent::{Answer, Ask, Focus};
use factotum_tests::{
    door::Door,
    provider::{Script, Telling},
};
use serde_json::{Value, json};
use store::Turn;

/// A three-billion-parameter model behind Ollama, and these tasks as quick add reads them.
async fn open(tasks: &[&str]) -> Door {
    let door = Door::open().await;
    door.model.tell_window(Telling::Loaded, 8_192);
    door.model.tell_parameters(3_000_000_000);
    for task in tasks {
        door.add(task).await;
    }
    door
}

/// A turn in a new chat, in which the model writes `commands`.
async fn order(door: &Door, message: &str, commands: &str) -> Turn {
    door.script([Script::text(commands)]);
    door.say(message).await
}

async fn follow_up(door: &Door, before: &Turn, message: &str, commands: &str) -> Turn {
    door.script([Script::text(commands)]);
    door.say_in(before.chat, message).await
}

/// A turn that must ask. Returns it with the question and its choices, in English.
async fn asked(door: &Door, message: &str, commands: &str, answer: Answer) -> (Turn, Vec<String>) {
    door.script([Script::text(commands)]);
    let turn = door.send(None, message);
    let words = give(door, answer).await;
    (door.finish(turn.id).await, words)
}

async fn give(door: &Door, answer: Answer) -> Vec<String> {
    let asked = door.question().await;
    let Ask::Choice { question, choices, .. } = asked.ask else { panic!("{:?}", asked.ask) };
    door.assistant.chats().answer(asked.id, answer).expect("the answer to be taken");
    [question].into_iter().chain(choices).map(|text| text.en).collect()
}

async fn with_selection(door: &Door, titles: &[&str], message: &str, commands: &str) -> Turn {
    let mut selected = Vec::new();
    for title in titles {
        selected
            .push(serde_json::from_value(task(door, title).await["id"].clone()).expect("an id"));
    }
    door.script([Script::text(commands)]);
    let focus = Focus { selected: Some(selected), ..Focus::default() };
    let turn = door.assistant.chats().send(None, message.to_owned(), focus, None);
    door.finish(turn.expect("the turn to start").id).await
}

async fn task(door: &Door, title: &str) -> Value {
    let tasks = door.every_task().await;
    let found = tasks.iter().find(|task| task["title"] == title);
    found.unwrap_or_else(|| panic!("no task is called {title}: {tasks:?}")).clone()
}

async fn open_titles(door: &Door) -> Vec<String> {
    let mut titles = door.titles(json!({ "view": "all" })).await;
    titles.sort();
    titles
}

fn changed(turn: &Turn) -> Vec<&str> {
    let mut titles: Vec<_> = turn.receipt.changes.iter().map(|change| &*change.title).collect();
    titles.sort_unstable();
    titles
}
