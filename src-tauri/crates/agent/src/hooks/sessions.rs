//! A session is a chat in one process: from its first turn here until it is deleted or we quit.

use std::{collections::HashMap, sync::Mutex};

use base::{Error, Locking, Result};
use extensions::hooks::HookEvent;
use futures::future::join_all;
use serde_json::json;
use store::ChatId;

use super::{Firing, context};
use crate::{Agent, Run};

#[derive(Default)]
pub(crate) struct Sessions(Mutex<HashMap<ChatId, Session>>);

#[derive(Default)]
pub(super) struct Session {
    /// What the `SessionStart` hooks said, once they have run. It is not stored, so it goes with
    /// every message.
    context: Option<String>,
    /// Why the current turn must end, with any that work for it.
    pub(super) halt: Option<Error>,
}

impl Sessions {
    pub(super) fn with<T>(&self, run: &Run, work: impl FnOnce(&mut Session) -> T) -> T {
        work(self.0.locked().entry(run.root().0).or_default())
    }
}

/// Begins a turn, and its session if need be. Returns the session's text for the model.
pub(super) async fn enter(run: &Run) -> Result<String> {
    let sessions = &run.agent.sessions;
    let known = sessions.with(run, |session| {
        session.halt = None;
        session.context.clone()
    });
    if let Some(context) = known {
        return Ok(context);
    }
    let is_heard = |source| {
        let hooks = run.agent.hooks.matching(HookEvent::SessionStart, source);
        hooks.is_ok_and(|hooks| !hooks.is_empty())
    };
    // A long chat is not read for nothing.
    let resumes =
        (is_heard("startup") || is_heard("resume")) && run.store().turns(run.chat)?.len() > 1;
    let source = if resumes { "resume" } else { "startup" };
    let firing = Firing::in_turn(run, HookEvent::SessionStart, source)?;
    let context = context(&firing.run(|_| json!({ "source": source })).await?);
    sessions.with(run, |session| session.context = Some(context.clone()));
    Ok(context)
}

impl Agent {
    /// Ends one chat's session, as it is deleted, or every one.
    pub async fn end_sessions(&self, only: Option<ChatId>) {
        let is_ending = |chat: &ChatId, _: &mut Session| only.is_none_or(|only| only == *chat);
        let ended: Vec<_> = self.sessions.0.locked().extract_if(is_ending).collect();
        let reason = if only.is_some() { "clear" } else { "other" };
        let end = |chat| async move {
            let firing = Firing::new(self, chat, HookEvent::SessionEnd, reason)?;
            firing.run(|_| json!({ "reason": reason })).await
        };
        let started = ended.into_iter().filter(|(_, session)| session.context.is_some());
        let endings: Vec<_> = started.map(|(chat, _)| end(chat)).collect();
        for error in join_all(endings).await.into_iter().filter_map(Result::err) {
            tracing::warn!(code = error.code, "a session's last hooks did not run");
        }
    }
}
