//! Memory as a turn meets it. This crate never holds the store's `Consent`, so nothing here can
//! save, change or forget a memory.

mod cues;
mod recall;
mod suggest;
mod tools;

pub use self::recall::Recalled;
pub(crate) use self::{
    recall::{briefing, choose, recall},
    suggest::after_turn,
    tools::tools,
};
