//! Where the user's hooks meet a turn.

use base::Result;
use serde_json::Value;

use crate::{Agent, Output, Run, Spec};

/// What the hooks say about a call that is about to run.
#[derive(Default)]
pub(crate) struct Verdict {
    /// Replaces the arguments, which are then checked again.
    pub(crate) arguments: Option<Value>,
    pub(crate) ruling: Option<Ruling>,
    /// For the model, with the result.
    pub(crate) context: String,
}

pub(crate) enum Ruling {
    /// In place of the usual question. It overrides no denial, and no question that must be asked.
    Allow,
    Ask,
    Block(base::Error),
}

/// Returns text for the model, or fails with `store::MESSAGE_BLOCKED`.
pub(crate) async fn before_turn(_run: &Run, _message: &str) -> Result<String> {
    Ok(String::new())
}

pub(crate) async fn before_call(_run: &Run, _spec: &Spec, _arguments: &Value) -> Result<Verdict> {
    Ok(Verdict::default())
}

/// Returns text for the model, to go with the result.
pub(crate) async fn after_call(
    _run: &Run,
    _spec: &Spec,
    _arguments: &Value,
    _output: &Output,
) -> Result<String> {
    Ok(String::new())
}

/// Returns what to tell the model, if it is to go on. `again` says that a hook has made it go on.
pub(crate) async fn before_stop(_run: &Run, _again: bool) -> Result<Option<String>> {
    Ok(None)
}

impl Agent {
    /// Ends one chat's session, or every one.
    pub async fn end_sessions(&self, _chat: Option<store::ChatId>) {}
}
