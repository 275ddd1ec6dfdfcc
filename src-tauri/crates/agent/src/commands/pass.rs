//! The pass itself: ask for the commands, and carry them out.

use std::sync::Arc;

use base::{Code, Language, Result, one_line, tokens::estimate_tokens};
use llm::Completion;

use super::{
    Ability, Order,
    asker::Asker,
    form::{self, Form},
    grammar,
    line::{self, Line},
    prompt,
    verdict::{self, Verdict},
    words,
};
use crate::{
    model::{Connection, Gateway},
    pipeline::Rounds,
    tool::{Reading, Scene},
    wording::language_of,
};

/// In estimated tokens. A longer message is a text to work on rather than an everyday request.
const LONGEST_MESSAGE: usize = 300;
/// The least confidence at which a command is taken to be the one that was meant.
const SURE: f32 = 0.55;

pub(crate) async fn take(
    scene: &Scene,
    connection: &Connection,
    rounds: &Arc<Rounds>,
    abilities: &'static [Ability],
    reading: &Reading,
) -> Result<Verdict> {
    let message = on_one_line(&reading.message);
    if words::pieces(&message).is_empty() {
        return Ok(Verdict::Talk);
    }
    let has_attachments = !scene.store.turns().attachments(scene.turn)?.is_empty();
    let is_text_for_a_skill =
        reading.message.trim().lines().count() > 2 && reading.route.likeliest_skill().is_some();
    if has_attachments
        || is_text_for_a_skill
        || message.starts_with('/')
        || estimate_tokens(&message) > LONGEST_MESSAGE
    {
        return Ok(Verdict::Undecided);
    }

    // It is masked as it was typed, since a secret may be known by its line or its column.
    let masked = on_one_line(&scene.gateway.masked(connection, scene.root.0, &reading.message)?);
    let forms = form::for_message(abilities, scene, &masked)?;
    let hints = hints(scene, abilities, reading, &masked)?;
    let language = language_of(&message);
    let asker = Asker { connection: connection.clone(), abilities, language };
    let hinted = hints.iter().fold(masked.clone(), |text, hint| format!("{text} [{hint}]"));
    let Completion { reply, cut_short, openings, .. } =
        asker.ask(scene, hinted, grammar::shape(&forms, &masked)).await?;
    let lines = match reply.text.trim() {
        verdict::CHAT => return Ok(Verdict::Talk),
        verdict::USE => return Ok(Verdict::NeedsTool),
        verdict::LARGE => return Ok(Verdict::Stopped(verdict::needs_larger_model())),
        verdict::UNCLEAR => return Ok(Verdict::Replied(verdict::ask_for_more(language))),
        written => line::read_all(&forms, written, &message),
    };
    let Some(lines) = lines.filter(|_| !cut_short) else { return Ok(Verdict::Undecided) };

    // After a failure, a Retry would otherwise do again what the first try did.
    let has_changed_things = scene.store.turns().get(scene.turn)?.receipt.count > 0;
    let is_sure = !has_changed_things && confidence(&lines[0], &forms, &openings) >= SURE;
    let (is_alone, mut replies) = (lines.len() == 1, Vec::new());
    let mut last_verb = None;
    for line in lines {
        let is_another = last_verb.replace(line.command.verb) == Some(line.command.verb);
        let (scene, message, rounds) = (scene.clone(), message.clone(), rounds.clone());
        let asker = (!openings.is_empty()).then(|| asker.clone());
        let run = line.command.run;
        replies.push(
            match run(Order { scene, message, is_alone, is_another, is_sure, line, rounds, asker })
                .await
            {
                Ok(reply) => reply,
                Err(refusal) if refusal.code == Code::Denied => refusal.message,
                Err(error) => return Ok(Verdict::Stopped(error)),
            },
        );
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
        let request = prompt::request(
            abilities,
            language_of(greeting),
            greeting.to_owned(),
            grammar::shape(&[], greeting),
        );
        gateway.complete(connection, request, None, &mut drop).await?;
    }
    Ok(())
}

/// Each line of a typed list becomes an item.
fn on_one_line(message: &str) -> String {
    let lines: Vec<_> = message.lines().map(one_line).filter(|line| !line.is_empty()).collect();
    lines.join(if language_of(message) == Language::Zh { "、" } else { ", " })
}

fn hints(
    scene: &Scene,
    abilities: &[Ability],
    reading: &Reading,
    message: &str,
) -> Result<Vec<String>> {
    let mut hints = Vec::new();
    for ability in abilities {
        hints.extend((ability.hints)(scene, message)?);
    }
    let asked_for = reading.route.asked_for();
    hints.extend(asked_for.map(|one| format!("tool: {}", search::spell_out(&one.name))));
    Ok(hints)
}

/// A command's probability against its rivals'. A rival that has no place for what went into
/// the slots, as completing has none for a new date, does not count. A model that gives no
/// probabilities is taken at its word.
fn confidence(line: &Line, forms: &[Form], openings: &[(String, f32)]) -> f32 {
    let begins = |verb: &str, opening: &str| verb.starts_with(opening.trim());
    let has_the_slots = |form: &&Form| {
        line.slots.iter().all(|(label, _)| form.slots.iter().any(|(own, _)| own == label))
    };
    let is_a_rival = |opening: &str| {
        line.slots.is_empty()
            || forms.iter().filter(has_the_slots).any(|form| begins(form.command.verb, opening))
    };
    let (own, others): (Vec<_>, Vec<_>) =
        openings.iter().partition(|(opening, _)| begins(line.command.verb, opening));
    let own: f32 = own.iter().map(|(_, probability)| probability).sum();
    let rivals: Vec<_> = others.iter().filter(|(opening, _)| is_a_rival(opening)).collect();
    if rivals.is_empty() {
        1.0
    } else {
        own / (own + rivals.iter().map(|(_, rival)| rival).sum::<f32>())
    }
}
