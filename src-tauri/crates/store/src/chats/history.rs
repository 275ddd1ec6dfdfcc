//! A chat as the model is to read it, and how far it has been compacted.

use base::Result;
use llm::Message;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use super::ChatNote;
use crate::{
    Attachment, ChatId, MessageId, Outcome, Store, TurnId,
    sql::{Db, Json, Queries},
};

#[derive(Clone, Debug)]
pub struct Stored {
    pub id: MessageId,
    pub turn: TurnId,
    /// A user's message includes what was attached to it.
    pub message: Message,
    pub outcome: Option<Outcome>,
}

/// Messages stay in the store whatever this says, so dropping it loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Compaction {
    /// Stands for the turns up to `summarised`.
    pub summary: String,
    pub summarised: TurnId,
    /// Tool results up to this one are sent as their handles.
    pub shrunk: MessageId,
}

impl ChatNote for Compaction {
    const KEY: &'static str = "compaction";
}

/// The code of a turn whose message a hook kept from the model. No later turn sends it either.
pub const MESSAGE_BLOCKED: &str = "message_blocked";

/// Attachments belong to a turn's first message.
const SELECT: &str = "SELECT messages.id, turn, body, outcome,
        iif(messages.id = (SELECT min(id) FROM messages WHERE turn = turns.id), attachments, '[]')
    FROM turns JOIN messages ON turn = turns.id";

impl Store {
    /// The messages of the turns after `after`, oldest first.
    pub fn history(&self, chat: ChatId, after: TurnId) -> Result<Vec<Stored>> {
        let sql = format!(
            "{SELECT} WHERE chat = ? AND turns.id > ? AND error ->> 'code' IS NOT ? ORDER BY turns.id, messages.id"
        );
        self.read_in(chat, |db| db.rows(&sql, params![chat, after, MESSAGE_BLOCKED], read))
    }

    /// The tools that were called in the last turn that called any.
    pub fn tools_last_used(&self, chat: ChatId) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT call.value ->> 'name' FROM messages, json_each(body, '$.calls') AS call
                   WHERE turn = (SELECT turns.id FROM turns JOIN messages ON turn = turns.id
                                 WHERE chat = ? AND outcome IS NOT NULL ORDER BY turns.id DESC LIMIT 1)";
        self.read_in(chat, |db| db.values(sql, [chat]))
    }

    /// What the assistant said in the last turn that a skill guided.
    pub fn last_reply_with_skill(&self, chat: ChatId) -> Result<String> {
        let sql = "SELECT max(id) FROM turns WHERE chat = ? AND skill IS NOT NULL";
        let turn: Option<TurnId> = self.read_in(chat, |db| db.value(sql, [chat]))?;
        turn.map_or(Ok(String::new()), |turn| Ok(self.turn(turn)?.reply()))
    }

    pub fn message(&self, chat: ChatId, id: MessageId) -> Result<Option<Stored>> {
        let sql = format!("{SELECT} WHERE chat = ? AND messages.id = ?");
        self.read_in(chat, |db| db.row(&sql, params![chat, id], read))
    }
}

/// Drops a chat's summary if it covers `turn`. It is written again when next needed.
pub(crate) fn drop_summary(db: &Connection, chat: ChatId, turn: TurnId) -> Db<()> {
    let sql = "DELETE FROM chat_notes
               WHERE chat = ? AND key = ? AND CAST(value ->> 'summarised' AS INTEGER) >= ?";
    db.run(sql, params![chat, Compaction::KEY, turn]).map(drop)
}

fn read(row: &Row<'_>) -> rusqlite::Result<Stored> {
    let Json(mut message) = row.get(2)?;
    if let Message::User { text } = &mut message {
        let Json::<Vec<Attachment>>(attachments) = row.get(4)?;
        for Attachment { label, text: attached } in attachments.into_iter().rev() {
            *text = format!("<attachment name={label:?}>\n{attached}\n</attachment>\n\n{text}");
        }
    }
    let outcome = row.get::<_, Option<Json<_>>>(3)?.map(|json| json.0);
    Ok(Stored { id: row.get(0)?, turn: row.get(1)?, message, outcome })
}
