//! Memory by command, for a small model. As always, only the user saves or forgets.

use agent::{Ability, Command, Order, Scene, Subject};
use base::{Result, Text, escape_markdown, text};
use serde_json::json;

use super::tools::{Forget, Remember, SearchMemories};
use crate::declare::BuiltIn;

/// How many memories answer a question about one thing.
const MOST_RECALLED: usize = 3;

pub(crate) const ABILITY: Ability =
    Ability { hints, ..Ability::new(COMMANDS, include_str!("examples.txt")) };

const COMMANDS: &[Command] = &[
    Command {
        verb: "remember",
        meaning: "a lasting fact about the user, with nothing to do",
        changes: true,
        subject: |_, _| Ok(Some(Subject::Required)),
        slots: &[],
        run: |order| Box::pin(remember(order)),
    },
    Command {
        verb: "forget",
        meaning: "drop a fact that was remembered",
        changes: true,
        subject: |_, _| Ok(Some(Subject::Optional)),
        slots: &[],
        run: |order| Box::pin(forget(order)),
    },
    Command {
        verb: "know",
        meaning: "a question about a fact that the user told before",
        changes: false,
        subject: |_, _| Ok(Some(Subject::Optional)),
        slots: &[],
        run: |order| Box::pin(recall(order)),
    },
];

fn hints(scene: &Scene, message: &str) -> Result<Vec<String>> {
    let memories = scene.store.memories();
    let is_known = memories.are_on_in(scene.chat)?
        && memories.find(message, 1)?.iter().any(|(_, hit)| hit.relevant);
    Ok(Vec::from_iter(is_known.then(|| "memory".to_owned())))
}

async fn remember(order: Order) -> Result<Text> {
    order.call(Remember::NAME, json!({ "text": order.subject() })).await?;
    Ok(text!("I will remember that once you have approved it.", "你确认之后，我就会记住这一条。"))
}

async fn forget(order: Order) -> Result<Text> {
    // The model may have copied too little of the message to find the memory by.
    for words in [order.subject(), &order.message] {
        if !(Forget { memory: Some(words.to_owned()) }).meant(&order.scene)?.is_empty() {
            order.call(Forget::NAME, json!({ "memory": words })).await?;
            return Ok(text!(
                "I will forget it once you have confirmed.",
                "你确认之后，我就会忘记它。"
            ));
        }
    }
    Ok(nothing_saved())
}

async fn recall(order: Order) -> Result<Text> {
    let is_broad = search::terms(order.subject()).is_empty();
    let query = if is_broad { "me" } else { order.subject() };
    let output = order.call(SearchMemories::NAME, json!({ "query": query })).await?;
    let found = output.data["memories"].as_array().into_iter().flatten();
    let mut found: Vec<_> = found.filter_map(|memory| memory["text"].as_str()).collect();
    let mut heading = text!("Here is what I remember:", "我记得这些：");
    if !is_broad {
        // The search gives the nearest memories even when none is near.
        let hits = order.scene.store.memories().find(query, MOST_RECALLED)?;
        let is_relevant =
            |text: &&str| hits.iter().any(|(it, hit)| hit.relevant && it.text == *text);
        if found.iter().any(is_relevant) {
            found.retain(is_relevant);
        } else {
            found.truncate(MOST_RECALLED);
            heading = text!(
                "I am not sure that I have that saved. This is the closest thing that I remember:",
                "我不确定有没有保存过这件事。最接近的记忆是："
            );
        }
    }
    if found.is_empty() {
        return Ok(nothing_saved());
    }
    let list: String = found.iter().map(|text| format!("\n- {}", escape_markdown(text))).collect();
    Ok(text!("{heading}\n{list}", "{heading}\n{list}", heading))
}

fn nothing_saved() -> Text {
    text!("I have nothing saved about that.", "我没有保存过相关的记忆。")
}
