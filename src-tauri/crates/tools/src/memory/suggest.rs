//! Suggests a memory when something keeps coming up. It goes by rules, so no model sees old chats.

use std::collections::HashSet;

use base::{Result, is_cjk};
use store::{Actor, ChatId, Evidence, MemorySettings, Proposal, Store, TurnId};

use super::cues;

const RECURRENCES: usize = 3;
const MESSAGES_READ: u32 = 300;
/// A longer message is likely to be pasted, and so not in the user's own voice.
const MESSAGE_BYTES: u32 = 1_200;

struct Recurrence {
    text: String,
    evidence: Vec<TurnId>,
    phrasings: Vec<String>,
}

/// Makes at most one suggestion. Blocks.
pub(super) fn after_turn(store: &Store, (chat, turn): (ChatId, TurnId)) -> Result<()> {
    if !store.memories().are_on_in(chat)? || !store.settings().get::<MemorySettings>()?.suggestions
    {
        return Ok(());
    }
    let cards = store.memories().of_turn(turn)?;
    let messages = store.memories().recent_messages(MESSAGES_READ, MESSAGE_BYTES)?;
    let Some(newest) = messages.iter().find(|message| message.turn == turn) else { return Ok(()) };
    if !cards.proposed.is_empty() || !cards.to_forget.is_empty() {
        return Ok(());
    }
    let mut found = statements(&newest.text, &messages);
    // A turn that changed tasks was a command, whatever its words.
    if cues::statements(&newest.text).is_empty() && store.turns().get(turn)?.receipt.batch.is_none()
    {
        found.extend(subjects(&newest.text, &messages));
    }
    for Recurrence { text, evidence, phrasings } in found {
        let proposal =
            Proposal { text: &text, origin: Actor::Assistant, turn: (chat, turn), replaces: None };
        if evidence.len() >= RECURRENCES
            && store.memories().suggest(&proposal, &evidence, &phrasings)?
        {
            break;
        }
    }
    Ok(())
}

fn statements(newest: &str, messages: &[Evidence]) -> Vec<Recurrence> {
    let recurrence = |statement: cues::Statement<'_>| {
        let repeats = messages.iter().filter_map(|message| {
            let same = cues::statements(&message.text)
                .into_iter()
                .find(|other| other.matches(&statement))?;
            Some((message.turn, same))
        });
        let (evidence, repeats): (Vec<_>, Vec<_>) = repeats.unzip();
        // The shortest wording has the least that belongs to one occasion.
        let plainest = repeats.iter().map(|same| same.words).min_by_key(|words| words.len());
        let mut text = plainest.unwrap_or(statement.words).to_owned();
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        Recurrence {
            text,
            evidence,
            phrasings: repeats.iter().map(cues::Statement::phrasing).collect(),
        }
    };
    cues::statements(newest).into_iter().map(recurrence).collect()
}

/// The subjects that any message names outright, and that the newest mentions.
fn subjects(newest: &str, messages: &[Evidence]) -> Vec<Recurrence> {
    if cues::is_task_talk(newest) {
        return Vec::new();
    }
    let mentioned = HashSet::<_>::from_iter(search::terms(newest));
    let related: Vec<_> = messages
        .iter()
        .map(|message| (message, search::terms(&message.text)))
        .filter(|(message, terms)| {
            terms.iter().any(|term| mentioned.contains(term)) && !cues::is_task_talk(&message.text)
        })
        .collect();
    let mut names: Vec<_> =
        related.iter().flat_map(|(message, _)| cues::subjects(&message.text)).collect();
    names.sort_by_key(|name| (std::cmp::Reverse(name.len()), *name));
    names.dedup();
    let recurrence = |name: &str| {
        let wanted = search::terms(name);
        if wanted.is_empty() || !wanted.iter().all(|term| mentioned.contains(term)) {
            return None;
        }
        let mentions =
            related.iter().filter(|(_, terms)| wanted.iter().all(|term| terms.contains(term)));
        Some(Recurrence {
            text: if newest.contains(is_cjk) {
                format!("我经常问到{name}")
            } else {
                format!("I often ask about {name}")
            },
            evidence: mentions.map(|(message, _)| message.turn).collect(),
            phrasings: wanted.into_iter().filter(|term| term.chars().count() > 1).collect(),
        })
    };
    names.into_iter().filter_map(recurrence).collect()
}
