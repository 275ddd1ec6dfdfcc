//! What a chat has besides its messages: its title, attachments, activity and workflow runs.

use super::{Found, Survey};
use crate::{
    ChatId, MEMORY_TOOLS, TurnId,
    forget::receipt::Place,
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
        let is_memory_call = cell.table == "activity" && {
            let sql = "SELECT tool FROM activity WHERE id = ? AND source IS NULL";
            let tool = self.db.optional::<String>(sql, [&cell.key.1])?;
            tool.is_some_and(|tool| MEMORY_TOOLS.contains(&tool.as_str()))
        };
        let ours = match (self.is_source(turn) && cell.column != "actor", is_memory_call) {
            (true, true) => self.words.scrub_loosely(&cell.text),
            (true, false) => self.scrub_source(&cell.text),
            (false, true) => self.words.scrub_copies(&cell.text),
            (false, false) => None,
        };
        self.tally.erase(cell.table, ours.is_some().into());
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

    /// [`Self::offer`]. A sub-agent's chat is part of the one that owns it.
    pub(super) fn offer_chat(&mut self, chat: ChatId, text: &str) -> Db<Option<String>> {
        let sql = "SELECT id, title FROM chats
                   WHERE id = (SELECT coalesce(owner, id) FROM chats WHERE id = ?)";
        let owner: Option<(ChatId, String)> = self.db.row(sql, [chat], |row| row.try_into())?;
        let (owner, title) = owner.unwrap_or((chat, String::new()));
        let scrubbed = self.offer(&Place::new("chats", owner, title), text);
        self.touched.extend(scrubbed.is_some().then_some(chat));
        Ok(scrubbed)
    }
}
