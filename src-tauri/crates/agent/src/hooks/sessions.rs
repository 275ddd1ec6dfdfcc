//! A session is a chat in one process: from its first turn here until it is deleted or we quit.

use base::{Locking, Result};
use extensions::hooks::HookEvent;
use futures::future::join_all;
use serde_json::json;
use store::ChatId;

use super::{Firing, HookRunner, context};

impl HookRunner {
    /// Begins a chat's session, unless it has one. Returns the session's text for the model.
    pub(super) async fn enter_session(&self, chat: ChatId) -> Result<String> {
        if let Some(context) = self.sessions.locked().get(&chat) {
            return Ok(context.clone());
        }
        let is_heard = |source| {
            let hooks = self.hooks.matching(HookEvent::SessionStart, source);
            hooks.is_ok_and(|hooks| !hooks.is_empty())
        };
        // The chat may be long, so it is read only if a hook would use the answer.
        let resumes = (is_heard("startup") || is_heard("resume"))
            && self.store.turns().of_chat(chat)?.len() > 1;
        let source = if resumes { "resume" } else { "startup" };
        let firing = Firing::new(self, chat, HookEvent::SessionStart, source)?;
        let context = context(&firing.run(|_| json!({ "source": source })).await?);
        self.sessions.locked().insert(chat, context.clone());
        Ok(context)
    }

    /// Ends one chat's session, as it is deleted, or every one.
    pub(crate) async fn end_sessions(&self, only: Option<ChatId>) {
        let is_ending = |chat: &ChatId, _: &mut String| only.is_none_or(|only| only == *chat);
        let ended: Vec<_> = self.sessions.locked().extract_if(is_ending).collect();
        let reason = if only.is_some() { "clear" } else { "other" };
        let end = |chat| async move {
            let firing = Firing::new(self, chat, HookEvent::SessionEnd, reason)?;
            firing.run(|_| json!({ "reason": reason })).await
        };
        let endings: Vec<_> = ended.into_iter().map(|(chat, _)| end(chat)).collect();
        for error in join_all(endings).await.into_iter().filter_map(Result::err) {
            tracing::warn!(code = &*error.code, "a session's last hooks did not run");
        }
    }
}
