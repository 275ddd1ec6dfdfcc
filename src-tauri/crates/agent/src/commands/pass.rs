//! The pass itself: ask for the commands, and carry them out.

use std::sync::Arc;

use base::{Code, Error, Language, Result, one_line, text, tokens::estimate_tokens};
use llm::Completion;

use super::{Ability, Order, line, prompt, words};
use crate::{
    asking,
    model::{Account, Connection, Gateway, Shares, message_tokens},
    pipeline::Rounds,
    tool::{Reading, Scene},
    wording::language_of,
};

/// For messages that no command is for.
pub(super) const OWN_VERBS: [(&str, &str); 4] = [
    (CHAT, "small talk, or a question or request that words alone can answer"),
    (USE, "needs a tool, a file, the web or another app"),
    (UNCLEAR, "does not say what to add or which task is meant"),
    (LARGE, "a long piece of writing, research or programming"),
];
const CHAT: &str = "chat";
const USE: &str = "use";
const UNCLEAR: &str = "vague";
const LARGE: &str = "large";

/// In estimated tokens. A longer message is a text to work on rather than an everyday request.
const LONGEST_MESSAGE: usize = 300;
/// The least probability at which a command is taken to be the one that was meant.
const SURE: f32 = 0.6;

pub(crate) enum Verdict {
    /// The commands were carried out, and this is the reply.
    Replied(String),
    /// The model should answer in its own words.
    Talk,
    NeedsTools,
}

pub(crate) async fn take(
    scene: &Scene,
    connection: &Connection,
    rounds: &Arc<Rounds>,
    abilities: &[Ability],
    reading: &Reading,
) -> Result<Verdict> {
    let message = one_line(&reading.message);
    if words::pieces(&message).is_empty() {
        return Ok(Verdict::Talk);
    }
    let has_attachments = !scene.store.turns().attachments(scene.turn)?.is_empty();
    if has_attachments || message.starts_with('/') || estimate_tokens(&message) > LONGEST_MESSAGE {
        return Ok(Verdict::NeedsTools);
    }

    let Completion { reply, cut_short, openings, .. } =
        ask(scene, connection, abilities, reading, &message).await?;
    tracing::debug!(confidence = openings.first().map(|(_, probability)| probability), "pass");
    let language = language_of(&message);
    let lines = match reply.text.trim() {
        CHAT => return Ok(Verdict::Talk),
        LARGE => return Err(needs_larger_model()),
        UNCLEAR => return Ok(Verdict::Replied(ask_for_more(language))),
        written => line::read_all(&prompt::commands(abilities), written, &message),
    };
    let Some(lines) = lines.filter(|_| !cut_short) else { return Ok(Verdict::NeedsTools) };

    // After a failure, a Retry would otherwise do again what the first try did.
    let has_changed_things = scene.store.turns().get(scene.turn)?.receipt.count > 0;
    let is_sure = !has_changed_things && confidence(lines[0].command.verb, &openings) >= SURE;
    let (is_alone, mut replies) = (lines.len() == 1, Vec::new());
    for line in lines {
        let (scene, message, rounds) = (scene.clone(), message.clone(), rounds.clone());
        let run = line.command.run;
        replies.push(match run(Order { scene, message, is_alone, is_sure, line, rounds }).await {
            Ok(reply) => reply,
            Err(refusal) if refusal.code == Code::Denied => refusal.message,
            Err(error) => return Err(error),
        });
    }
    let replies: Vec<_> = replies.iter().map(|reply| reply.get(language)).collect();
    Ok(Verdict::Replied(replies.join("\n\n")))
}

/// Has a model read the examples in each language, so that no user's message waits for that.
pub(crate) async fn rehearse(
    gateway: &Gateway,
    connection: &Connection,
    abilities: &[Ability],
) -> Result<()> {
    for greeting in ["你好", "hello"] {
        let request = prompt::request(abilities, greeting, greeting, None);
        gateway.complete(connection, request, None, &mut drop).await?;
    }
    Ok(())
}

async fn ask(
    scene: &Scene,
    connection: &Connection,
    abilities: &[Ability],
    reading: &Reading,
    message: &str,
) -> Result<Completion> {
    let hint = reading.route.asked_for().map(|candidate| search::spell_out(&candidate.name));
    let masked = scene.gateway.masked(connection, scene.root.0, message)?;
    let request = prompt::request(abilities, message, &masked, hint.as_deref());
    let whole: usize = request.messages.iter().map(message_tokens).sum();
    let history = estimate_tokens(message);
    let system = estimate_tokens(&request.system) + whole - history;
    let tokens = Shares { system, history, ..Shares::default() };
    let account = Account { window: scene.budget.window, tokens, ..Account::default() };
    asking::admit(scene, connection).await?;
    asking::complete(scene, connection, request, account, &mut drop).await
}

/// A model that gives no probabilities is taken at its word.
fn confidence(verb: &str, openings: &[(String, f32)]) -> f32 {
    let others = openings.iter().filter(|(opening, _)| !verb.starts_with(opening.trim()));
    1.0 - others.map(|(_, probability)| probability).sum::<f32>()
}

fn ask_for_more(language: Language) -> String {
    let question = text!(
        "Could you say a little more? Tell me what the task is, and what you would like me to do with it.",
        "能再说具体一点吗？请告诉我是哪件事，以及希望我怎么处理。"
    );
    question.get(language).to_owned()
}

pub(crate) fn needs_larger_model() -> Error {
    Error::new(
        "needs_larger_model",
        text!("This job is too much for a small model.", "这项工作超出了小模型的能力。"),
        text!(
            "Add a larger model in Settings and choose it for this chat, or ask for one small step at a time.",
            "请在设置中添加更大的模型并为此对话选用它，或者每次只提一个小要求。"
        ),
    )
}
