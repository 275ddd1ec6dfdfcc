//! Whether the user has reason to think that a reply changed something. If it changed nothing, they
//! are told so. That guards against a model that says it did what it did not, so doubt counts as yes.

mod phrases;

use std::collections::BTreeSet;

use base::Result;
use serde::{Deserialize, Serialize};
use store::{ChatState, Store, Turn, TurnId};

use crate::{
    ranking::ASKED_FOR,
    tool::{Effect, Reading, Scene},
};

/// The turns whose message was understood as a request for a change.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Requests(BTreeSet<TurnId>);

impl ChatState for Requests {
    const KEY: &'static str = "change_requests";
}

/// Whether the message asked for a change, or the reply claims one.
pub fn expects_a_change(store: &Store, turn: &Turn) -> bool {
    let was_noted = || {
        let noted = store.chat_state().get::<Requests>(turn.chat);
        noted.map_or(true, |Requests(turns)| turns.contains(&turn.id))
    };
    phrases::asks_for_a_change(&turn.message)
        || phrases::claims_a_change(&turn.reply())
        || was_noted()
}

/// Notes a message that routing finds most like a tool that changes things, or that names a date as
/// a new task would. Routing cannot tell "move it to Friday" from "did it move to Friday?", so
/// questions are left out.
pub(crate) fn read(scene: &Scene, Reading { query, route, .. }: &Reading) -> Result<()> {
    if route.courtesy || phrases::wants_only_words(query) {
        return Ok(());
    }
    let best = route.candidates.first().filter(|best| best.score >= ASKED_FOR);
    let tool = best.and_then(|best| scene.tools.find(&best.key));
    let is_request = match tool {
        Some(tool) if tool.spec().effect != Effect::Reads => true,
        _ => when::quick_add(query, &scene.dates(), &[], &[]).due.is_some(),
    };
    if is_request { note_request(scene) } else { Ok(()) }
}

/// Notes that the turn's message asks for a change, unless its words alone will show that.
pub(crate) fn note_request(scene: &Scene) -> Result<()> {
    if phrases::asks_for_a_change(&scene.store.turns().get(scene.turn)?.message) {
        return Ok(());
    }
    scene.store.chat_state().update(scene.chat, |Requests(turns): &mut Requests| {
        turns.insert(scene.turn);
    })
}
