//! The pass itself: ask for the commands, and carry them out.

use std::sync::Arc;

use base::{Code, Language, Result, one_line, tokens::estimate_tokens};

use super::{
    Ability, Order,
    asker::Asker,
    excerpt::{self, LONGEST_MESSAGE},
    grammar,
    line::Line,
    overlooked, prompt,
    rewriting::{Rewritten, rewrite},
    verdict::{self, Verdict},
    words,
};
use crate::{
    expectation::{self, Wish},
    model::{Connection, Gateway},
    pipeline::Rounds,
    tool::{Reading, Scene},
    wording::language_of,
};

/// The least confidence at which a command is taken to be the one that was meant.
pub const SURE: f32 = 0.55;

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
    if message.starts_with('/') {
        return Ok(Verdict::Undecided);
    }
    if reading.message.trim().lines().count() > 2 && reading.route.likeliest_skill().is_some() {
        return Ok(Verdict::WorksOnText);
    }
    let is_long = estimate_tokens(&message) > LONGEST_MESSAGE;
    let typed = match is_long {
        true => excerpt::of(scene, &reading.message).await?,
        false => reading.message.clone(),
    };
    scene.learn_secrets(&reading.message, &typed)?;
    let message = on_one_line(&typed);

    // It is masked as it was typed, since a secret may be known by its line or its column.
    let masked = on_one_line(&scene.gateway.masked(connection, scene.root.0, &typed)?);
    let language = language_of(&message);
    let asker = Asker { connection: connection.clone(), abilities, language };
    let asked_for = reading.route.asked_for();
    let hint = asked_for.map(|one| format!("tool: {}", search::spell_out(&one.name)));
    let Rewritten { text, lines, confidence, openings } =
        rewrite(scene, &asker, (&message, &masked), hint).await?;
    let has_attachments = !scene.store.turns().attachments(scene.turn)?.is_empty();
    match text.as_str() {
        verdict::CHAT => return Ok(Verdict::Talk),
        // Of a text that it has not seen, the model can tell only whether something is to be done.
        verdict::UNCLEAR | verdict::LARGE if is_long || has_attachments => {
            return Ok(Verdict::Talk);
        }
        verdict::USE if is_long || has_attachments => return Ok(Verdict::Undecided),
        verdict::USE => return Ok(Verdict::NeedsTool),
        verdict::LARGE => return Ok(Verdict::Stopped(verdict::needs_larger_model())),
        verdict::UNCLEAR => return Ok(Verdict::Replied(verdict::ask_for_more(language))),
        _ => {}
    }
    let Some(lines) = lines else { return Ok(Verdict::Undecided) };
    let changes = lines.iter().any(|line| line.command.changes);
    expectation::note(scene, &reading.message, if changes { Wish::Change } else { Wish::Words })?;
    if has_attachments {
        return Ok(if changes { Verdict::WorksOnText } else { Verdict::Undecided });
    }

    // After a failure, a Retry would otherwise do again what the first try did.
    let has_changed_things = scene.store.turns().get(scene.turn)?.receipt.count > 0;
    let may_be_sure = !is_long && !has_changed_things;
    let passed_over = match may_be_sure && !openings.is_empty() {
        true => overlooked::find(scene, &asker, &message, &lines).await?,
        false => None,
    };
    let order = |message: &str, lines: &[Line], place, is_sure| Order {
        scene: scene.clone(),
        message: message.to_owned(),
        is_an_excerpt: is_long,
        is_alone: lines.len() == 1,
        is_sure,
        lines: lines.to_vec(),
        place,
        openings: if may_be_sure { openings.clone() } else { Vec::new() },
        rounds: rounds.clone(),
        asker: (!openings.is_empty()).then(|| asker.clone()),
    };
    let extra = passed_over.into_iter().map(|(clause, line)| order(clause, &[line], 0, true));
    let is_sure = may_be_sure && confidence >= SURE;
    let own = (0..lines.len()).map(|place| order(&message, &lines, place, is_sure));
    carry_out(extra.chain(own).collect(), language).await
}

async fn carry_out(orders: Vec<Order>, language: Language) -> Result<Verdict> {
    let is_long = orders.iter().any(|order| order.is_an_excerpt);
    let mut replies = Vec::new();
    for order in orders {
        replies.push(match (order.line().command.run)(order).await {
            Ok(reply) => reply,
            Err(refusal) if refusal.code == Code::Denied => refusal.message,
            Err(error) => return Ok(Verdict::Stopped(error)),
        });
    }
    replies.extend(is_long.then(verdict::read_in_part));
    let replies = replies.iter().map(|reply| reply.get(language));
    let mut replies: Vec<_> = replies.filter(|reply| !reply.is_empty()).collect();
    replies.dedup();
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
