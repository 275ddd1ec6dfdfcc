//! Memory as a turn meets it. This crate never holds the store's `Consent`, so nothing here can
//! save, change or forget a memory.

mod commands;
mod cues;
mod recall;
mod suggest;
mod tools;

pub(crate) use self::commands::ABILITY;
pub use self::recall::{Recalled, choose};
use crate::declare::{Declaration, declare};

pub(crate) const TOOLS: &[Declaration] =
    &[declare::<tools::Remember>(), declare::<tools::SearchMemories>(), declare::<tools::Forget>()];
