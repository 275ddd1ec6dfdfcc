//! How a small model is asked. It is poor at calling tools and slow to read their definitions, so one
//! short pass has it write the message again as commands, such as `add call Sam | when on Monday`.
//! Ordinary code does the rest, and words the reply from what really happened.

mod grammar;
mod line;
mod order;
mod pass;
mod prompt;
mod words;

use base::{Result, Text};
use futures::future::BoxFuture;

pub use self::order::Order;
pub(crate) use self::pass::{Verdict, needs_larger_model, rehearse, take};

/// What a small model is taught about one thing that the assistant can do.
pub struct Ability {
    pub commands: &'static [Command],
    /// Paragraphs of one `> message` and the commands that it stands for, in both languages.
    pub examples: &'static str,
}

/// Written `verb subject | label value | label value`.
pub struct Command {
    /// Its first letters are best unlike those of every other, since the model's confidence in a
    /// command is read from its first token.
    pub verb: &'static str,
    /// What the model is told of it.
    pub meaning: &'static str,
    pub subject: Subject,
    /// Each may be left out. They are written in this order.
    pub slots: &'static [Slot],
    /// Carries it out, and says in Markdown what came of it.
    pub run: fn(Order) -> BoxFuture<'static, Result<Text>>,
}

/// The user's own words after the verb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    None,
    Optional,
    Required,
    /// Any number, with semicolons between them.
    Several,
}

pub struct Slot {
    pub label: &'static str,
    /// The values that it can have. If there are none, it takes the user's own words.
    pub choices: &'static [&'static str],
}

impl Slot {
    pub const fn words(label: &'static str) -> Self {
        Self { label, choices: &[] }
    }
}
