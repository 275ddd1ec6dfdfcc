//! The scripts of a chat's latest turn that have begun to change things. This is stored, so that a
//! retry after Stop or a crash can tell them from scripts that did nothing.

use base::Result;
use serde::{Deserialize, Serialize};
use store::{ChatState, TurnId};

use crate::tool::Scene;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HalfDone {
    turn: TurnId,
    calls: Vec<String>,
}

impl ChatState for HalfDone {
    const KEY: &'static str = "half_done";
}

impl HalfDone {
    pub(super) fn add(scene: &Scene, call: &str) -> Result<()> {
        if Self::has(scene, call)? {
            return Ok(());
        }
        scene.store.chat_state().update(scene.chat, |stored: &mut Self| {
            if stored.turn != scene.turn {
                *stored = Self { turn: scene.turn, calls: Vec::new() };
            }
            stored.calls.push(call.to_owned());
        })
    }

    pub(super) fn has(scene: &Scene, call: &str) -> Result<bool> {
        let stored: Self = scene.store.chat_state().get(scene.chat)?;
        Ok(stored.turn == scene.turn && stored.calls.iter().any(|id| id == call))
    }
}
