//! Turns: each is one message from the user, and all that came of it.

pub(crate) mod attachments;
mod children;
pub(crate) mod history;
pub(crate) mod images;
pub(crate) mod lease;
pub(crate) mod model;
pub(crate) mod offloaded;
pub(crate) mod outside;
pub(crate) mod passages;
mod replacing;
pub(crate) mod transcript;
mod writing;

use base::{Error, text};

use crate::database::noun;

noun! { turns -> Turns }

pub(crate) fn gone() -> Error {
    Error::new(
        "not_found",
        text!("That chat no longer exists.", "该对话已不存在。"),
        text!("Start a new chat.", "请开始新的对话。"),
    )
}
