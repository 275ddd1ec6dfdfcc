//! A session is a chat in one process: from its first turn here until it is deleted or we quit.

use std::{collections::HashMap, sync::Mutex};

use base::{Locking, Result};
use extensions::hooks::HookEvent;
use futures::future::join_all;
use serde_json::json;
use store::ChatId;

use super::{Firing, context};
use crate::{Agent, Run};

/// What each session's `SessionStart` hooks said. It is not stored, so it goes with every message.
#[derive(Default)]
pub(crate) struct Sessions(Mutex<HashMap<ChatId, String>>);

/// Begins a turn, and its session if need be. Returns the session's text for the model.
pub(super) async fn enter(run: &Run) -> Result<String> {
    let Sessions(sessions) = &run.agent.sessions;
    if let Some(context) = sessions.locked().get(&run.chat) {
        return Ok(context.clone());
    }
    let is_heard = |source| {
        let hooks = run.agent.hooks.matching(HookEvent::SessionStart, source);
        hooks.is_ok_and(|hooks| !hooks.is_empty())
    };
    // A long chat is not read for nothing.
    let resumes = (is_heard("startup") || is_heard("resume"))
        && run.store().turns().of_chat(run.chat)?.len() > 1;
    let source = if resumes { "resume" } else { "startup" };
    let firing = Firing::in_turn(run, HookEvent::SessionStart, source)?;
    let context = context(&firing.run(|_| json!({ "source": source })).await?);
    sessions.locked().insert(run.chat, context.clone());
    Ok(context)
}

impl Agent {
    /// Ends one chat's session, as it is deleted, or every one.
    pub async fn end_sessions(&self, only: Option<ChatId>) {
        let is_ending = |chat: &ChatId, _: &mut String| only.is_none_or(|only| only == *chat);
        let ended: Vec<_> = self.sessions.0.locked().extract_if(is_ending).collect();
        let reason = if only.is_some() { "clear" } else { "other" };
        let end = |chat| async move {
            let firing = Firing::new(self, chat, HookEvent::SessionEnd, reason)?;
            firing.run(|_| json!({ "reason": reason })).await
        };
        let endings: Vec<_> = ended.into_iter().map(|(chat, _)| end(chat)).collect();
        for error in join_all(endings).await.into_iter().filter_map(Result::err) {
            tracing::warn!(code = error.code, "a session's last hooks did not run");
        }
    }
}
