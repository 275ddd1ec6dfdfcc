//! Messages. What is Factotum's own copy in one depends on what its turn had to do with the memory.

use base::shorten;
use llm::{Message, Reply, ToolCall};
use rusqlite::{params, types::Value};

use super::{Found, Survey};
use crate::{
    forget::edits::Cell,
    ids::{ChatId, TurnId},
    memories::MEMORY_TOOLS,
    sql::{Db, Json, Queries},
};

/// Its results quote other chats, such as the one that the memory came from.
const CHAT_SEARCH: &str = "search_chats";
/// Its arguments are the model's own words, as a reply is.
pub(super) const SAVE_REPORT: &str = "save_report";

/// Whose words a part of a message is.
#[derive(Clone, Copy)]
pub(super) enum Voice<'a> {
    User,
    Model,
    /// A call of the tool with this name, or its result.
    Tool(&'a str),
}

impl Survey<'_> {
    pub(super) fn message(&mut self, Found { cell, turn, .. }: Found) -> Db<()> {
        let (Some(turn), Some(chat)) = (turn, self.chat_of(turn)?) else { return Ok(()) };
        let call = self.call_answered_by(&cell.key.1)?;
        let tool = Voice::Tool(call.as_ref().map_or("", |call| &call.name));
        let mut is_ours = false;
        let mut scrub = |voice: Voice<'_>, text: &mut String| -> Db<()> {
            if let Some(scrubbed) = self.own_copy((turn, voice), text)? {
                (*text, is_ours) = (scrubbed, true);
            }
            if let Voice::Model = voice
                && let Some(scrubbed) = self.offer_reply((chat, turn), text)?
            {
                *text = scrubbed;
            }
            if let Some(scrubbed) = self.offer_chat(chat, text)? {
                *text = scrubbed;
            }
            Ok(())
        };
        if cell.column != "body" {
            let mut text = cell.text.clone();
            scrub(tool, &mut text)?;
            self.rewrite(cell, Some(text));
            return Ok(());
        }
        let before: Message = serde_json::from_str(&cell.text)?;
        let mut message = before.clone();
        match &mut message {
            Message::User { text, .. } => scrub(Voice::User, text)?,
            Message::Tool { content, .. } => scrub(tool, content)?,
            Message::Assistant(Reply { text, reasoning, calls, .. }) => {
                scrub(Voice::Model, text)?;
                scrub(Voice::Model, reasoning)?;
                for call in calls {
                    let is_own = call.name == SAVE_REPORT;
                    let voice = if is_own { Voice::Model } else { Voice::Tool(&call.name) };
                    scrub(voice, &mut call.arguments)?;
                }
            }
        }
        let is_changed = message != before;
        match (&before, &mut message) {
            (Message::User { text: was, .. }, Message::User { text, .. }) if is_changed => {
                self.retitle((chat, turn), was, text)?;
            }
            (_, Message::Assistant(reply)) if is_changed || self.is_linked(Some(turn)) => {
                reply.opaque.take();
            }
            _ => {}
        }
        if let Message::User { text, .. } | Message::Tool { content: text, .. } = &before
            && !is_ours
            && self.words.are_in(text)
        {
            self.raised.insert(chat);
        }
        if is_ours {
            let shown = if let Message::User { text, .. } = &message { Some(text) } else { None };
            self.tally.erase_named("messages", shown.map(|text| shorten(text, 160)));
            self.touched.insert(chat);
            if let Some(call) = call.filter(|_| self.is_source(Some(turn))) {
                self.name_file_read(chat, &call)?;
            }
        }
        if message != before {
            self.rewrite(cell, Some(serde_json::to_string(&message)?));
        }
        Ok(())
    }

    /// `text` without what Factotum copied or derived from the memory.
    pub(super) fn own_copy(
        &mut self,
        (turn, voice): (TurnId, Voice<'_>),
        text: &str,
    ) -> Db<Option<String>> {
        let is_memory_call = matches!(voice, Voice::Tool(name) if MEMORY_TOOLS.contains(&name));
        Ok(match voice {
            _ if self.is_source(Some(turn)) && is_memory_call => self.words.scrub_loosely(text),
            _ if self.is_source(Some(turn)) => self.scrub_source(text),
            _ if is_memory_call => self.words.scrub_copies(text),
            Voice::Tool(CHAT_SEARCH) => self.words.scrub_statements(text),
            Voice::Model if self.is_linked(Some(turn)) => self.scrub_retold(turn, text)?,
            Voice::User | Voice::Model | Voice::Tool(_) => None,
        })
    }

    pub(super) fn call_answered_by(&self, message: &Value) -> Db<Option<ToolCall>> {
        let sql = "SELECT call.value FROM messages result
                   JOIN messages reply ON reply.turn = result.turn, json_each(reply.body, '$.calls') call
                   WHERE result.id = ? AND call.value ->> 'id' = result.body ->> 'call_id'";
        Ok(self.db.optional(sql, [message])?.map(|Json(call)| call))
    }

    /// A title is the start of a chat's first message, so it may hold only a part of a text.
    fn retitle(&mut self, (chat, turn): (ChatId, TurnId), was: &str, is: &str) -> Db<()> {
        let sql = "SELECT title FROM chats
                   WHERE id = ?1 AND title != '' AND ?2 = (SELECT min(id) FROM turns WHERE chat = ?1)";
        let title = self.db.optional::<String>(sql, params![chat, turn])?;
        let made_from_it =
            |title: &String| was.trim_start().starts_with(title.trim_end_matches('…'));
        let Some(title) = title.filter(made_from_it) else { return Ok(()) };
        let line = is.trim().lines().next().unwrap_or_default();
        let line = shorten(line, title.chars().count().max(20));
        self.retitled.insert(chat);
        self.tally.erase("titles", (self.is_source(Some(turn)) && line != title).into());
        let key = ("id", chat.0.into());
        self.rewrite(Cell { table: "chats", column: "title", key, text: title }, Some(line));
        Ok(())
    }
}
