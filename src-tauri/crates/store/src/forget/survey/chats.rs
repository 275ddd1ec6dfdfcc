//! What a chat has besides its messages: its title, attachments, activity and workflow runs.

use super::{
    Found, Survey,
    messages::{SAVE_REPORT, Voice},
};
use crate::{
    forget::receipt::Place,
    ids::{ChatId, TurnId},
    memories::MEMORY_TOOLS,
    sql::{Db, Queries},
};

impl Survey<'_> {
    pub(super) fn in_a_chat(&mut self, Found { cell, turn, chat }: Found) -> Db<()> {
        let chat = chat.map_or_else(|| self.chat_of(turn), |chat| Ok(Some(chat)))?;
        if (cell.table, cell.column) == ("chats", "title")
            && chat.is_some_and(|chat| self.retitled.contains(&chat))
        {
            return Ok(());
        }
        if (cell.table, cell.column) == ("turns", "attachments") {
            self.name_attachments(&cell.text, self.is_source(turn))?;
        }
        let tool = if cell.table == "activity" {
            let sql = "SELECT tool FROM activity WHERE id = ? AND source IS NULL";
            self.db.optional::<String>(sql, [&cell.key.1])?.unwrap_or_default()
        } else {
            String::new()
        };
        let is_memory_call = MEMORY_TOOLS.contains(&tool.as_str());
        let reporting = turn.filter(|_| tool == SAVE_REPORT && cell.column == "arguments");
        let mut ours = match (self.is_source(turn) && cell.column != "actor", reporting) {
            (true, _) if is_memory_call => self.words.scrub_loosely(&cell.text),
            (true, _) => self.scrub_source(&cell.text),
            (false, Some(turn)) => self.own_copy((turn, Voice::Model), &cell.text)?,
            (false, None) if is_memory_call => self.words.scrub_copies(&cell.text),
            (false, None) => None,
        };
        self.tally.erase(cell.table, ours.is_some().into());
        if let Some(reply) = chat.zip(reporting) {
            ours = self.offer_reply(reply, ours.as_deref().unwrap_or(&cell.text))?.or(ours);
        }
        let rest = ours.as_deref().unwrap_or(&cell.text);
        let ticked = match chat {
            Some(chat) => self.offer_chat(chat, rest)?,
            None => self.offer(&Place::whole(cell.table), rest),
        };
        self.rewrite(cell, ticked.or(ours));
        Ok(())
    }

    pub(super) fn chat_of(&self, turn: Option<TurnId>) -> Db<Option<ChatId>> {
        self.db.optional("SELECT chat FROM turns WHERE id = ?", [turn])
    }

    /// [`Self::offer`], with the chat as the place.
    pub(super) fn offer_chat(&mut self, chat: ChatId, text: &str) -> Db<Option<String>> {
        let (owner, title) = self.owner_of(chat)?;
        let scrubbed = self.offer(&Place::new("chats", owner, title), text);
        if scrubbed.is_some() {
            self.touched.insert(chat);
        }
        Ok(scrubbed)
    }

    /// The chat that the user sees, with its title. A sub-agent's chat is part of another.
    pub(super) fn owner_of(&self, chat: ChatId) -> Db<(ChatId, String)> {
        let sql = "SELECT id, title FROM chats
                   WHERE id = (SELECT coalesce(owner, id) FROM chats WHERE id = ?)";
        Ok(self.db.row(sql, [chat], |row| row.try_into())?.unwrap_or((chat, String::new())))
    }
}
