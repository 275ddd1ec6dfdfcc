//! Whether the user has reason to think that a reply changed something. If it changed nothing, they
//! are told so. That guards against a model that says it did what it did not, so doubt counts as yes:
//! a short reply is taken to confirm a change unless something shows that only words were wanted.

mod phrases;

use std::collections::BTreeMap;

use base::Result;
use serde::{Deserialize, Serialize};
use store::{ChatState, Store, Turn, TurnId};

use crate::{
    ranking::{ASKED_FOR, Candidate},
    tool::{Effect, Reading, Scene},
};

/// In bytes, which makes about two sentences in either language. A longer reply reads as an answer.
const LONGEST_ACKNOWLEDGEMENT: usize = 160;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wish {
    Change,
    Words,
}

/// What routing or a small model's commands made of a turn's message, where its wording says otherwise.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Wishes(BTreeMap<TurnId, Wish>);

impl ChatState for Wishes {
    const KEY: &'static str = "wishes";
}

/// Whether the message asked for a change, or the reply claims one.
pub fn expects_a_change(store: &Store, turn: &Turn) -> bool {
    let wishes = store.chat_state().get::<Wishes>(turn.chat).unwrap_or_default();
    let wish = wishes.0.get(&turn.id).copied().unwrap_or_else(|| by_wording(&turn.message));
    let reply = turn.reply();
    let may_pass_for_done = wish == Wish::Change && reply.len() <= LONGEST_ACKNOWLEDGEMENT;
    may_pass_for_done
        || phrases::asks_for_a_change(&turn.message)
        || phrases::claims_a_change(&reply)
}

fn by_wording(message: &str) -> Wish {
    if phrases::wants_only_words(message) { Wish::Words } else { Wish::Change }
}

/// Notes a message that routing finds to be like only tools that read, such as "my calendar".
pub(crate) fn read(scene: &Scene, Reading { message, route, .. }: &Reading) -> Result<()> {
    let only_reads = |one: &Candidate| {
        scene.tools.find(&one.key).is_some_and(|tool| tool.spec().effect == Effect::Reads)
    };
    let best = route.candidates.first().filter(|best| best.score >= ASKED_FOR);
    let is_a_lookup = best.is_some_and(only_reads) && route.close_tools().all(only_reads);
    if is_a_lookup { note(scene, message, Wish::Words) } else { Ok(()) }
}

/// For a tool whose work leaves no change behind, such as passing the conversation on.
pub fn expect_only_words(scene: &Scene, turn: &Turn) -> Result<()> {
    note(scene, &turn.message, Wish::Words)
}

/// A later note replaces an earlier one.
pub(crate) fn note(scene: &Scene, message: &str, wish: Wish) -> Result<()> {
    let is_news = wish != by_wording(message);
    scene.store.chat_state().update(scene.chat, |Wishes(wishes): &mut Wishes| {
        if is_news {
            wishes.insert(scene.turn, wish);
        } else {
            wishes.remove(&scene.turn);
        }
    })
}
