//! A chat as the model is to read it, and how far it has been compacted.

use std::ops::Range;

use base::{Code, Result, escape_tags};
use llm::Message;
use rusqlite::{Connection, Row, params};

use super::{
    Turns,
    model::{Attachment, Outcome},
};
use crate::{
    chat_state::{ChatState, Compaction},
    ids::{ChatId, MessageId, TurnId},
    records::task::TaskLink,
    sql::{Db, Json, Queries},
};

#[derive(Clone, Debug)]
pub struct Stored {
    pub id: MessageId,
    pub turn: TurnId,
    /// A user's message includes what was attached to it, in tags that neither can close.
    pub message: Message,
    /// Where each attachment's text is in the message.
    pub attached: Vec<Range<usize>>,
    pub outcome: Option<Outcome>,
}

/// Attachments belong to a turn's first message. The last column says whether the turn failed.
const SELECT: &str = "SELECT messages.id, turn, body, outcome,
        iif(messages.id = (SELECT min(id) FROM messages WHERE turn = turns.id), attachments, '[]'),
        state = 'failed'
    FROM turns JOIN messages ON turn = turns.id";

impl Turns<'_> {
    /// The messages of the turns after `after`, oldest first. Images that may have made a turn fail
    /// are left out, or they would fail every later one too.
    pub fn history(self, chat: ChatId, after: TurnId) -> Result<Vec<Stored>> {
        let sql = format!(
            "{SELECT} WHERE chat = ? AND turns.id > ? AND NOT hidden AND error ->> 'code' IS NOT ? ORDER BY turns.id, messages.id"
        );
        self.store.read_in(chat, |db| {
            let last_blind =
                "SELECT max(id) FROM turns WHERE chat = ? AND NOT hidden AND error ->> 'code' = ?";
            let blind: Option<TurnId> = db.value(last_blind, params![chat, &*Code::NoVision])?;
            db.rows(&sql, params![chat, after, &*Code::MessageBlocked], |row| {
                let failed: bool = row.get(5)?;
                read(row, !failed && Some(row.get(1)?) > blind)
            })
        })
    }

    /// The tools that were called in the last turn that called any.
    pub fn tools_last_used(self, chat: ChatId) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT call.value ->> 'name' FROM messages, json_each(body, '$.calls') AS call
                   WHERE turn = (SELECT turns.id FROM turns JOIN messages ON turn = turns.id
                                 WHERE chat = ? AND outcome IS NOT NULL AND NOT hidden
                                 ORDER BY turns.id DESC LIMIT 1)";
        self.store.read_in(chat, |db| db.values(sql, [chat]))
    }

    /// The tasks that a turn's calls have touched or found or, if it has made none, those of the
    /// turn before it.
    pub fn tasks_last_spoken_of(self, chat: ChatId, turn: TurnId) -> Result<Vec<TaskLink>> {
        let sql = "SELECT outcome FROM messages WHERE outcome IS NOT NULL AND turn = iif(
                       EXISTS (SELECT 1 FROM messages WHERE turn = ?2 AND outcome IS NOT NULL), ?2,
                       (SELECT max(id) FROM turns WHERE chat = ?1 AND NOT hidden AND id < ?2))
                   ORDER BY id";
        let outcomes: Vec<Json<Outcome>> =
            self.store.read_in(chat, |db| db.values(sql, params![chat, turn]))?;
        Ok(outcomes.into_iter().flat_map(|Json(outcome)| outcome.tasks).collect())
    }

    /// What the assistant said in the last turn that a skill guided.
    pub fn last_reply_with_skill(self, chat: ChatId) -> Result<String> {
        let sql = "SELECT max(id) FROM turns WHERE chat = ? AND skill IS NOT NULL AND NOT hidden";
        let turn: Option<TurnId> = self.store.read_in(chat, |db| db.value(sql, [chat]))?;
        turn.map_or(Ok(String::new()), |turn| Ok(self.get(turn)?.reply()))
    }

    pub fn message(self, chat: ChatId, id: MessageId) -> Result<Option<Stored>> {
        let sql = format!("{SELECT} WHERE chat = ? AND messages.id = ?");
        self.store.read_in(chat, |db| db.row(&sql, params![chat, id], |row| read(row, false)))
    }
}

/// Drops a chat's summary if it covers `turn`. It is written again when next needed.
pub(crate) fn drop_summary(db: &Connection, chat: ChatId, turn: TurnId) -> Db<()> {
    let sql = "DELETE FROM chat_notes
               WHERE chat = ? AND key = ? AND CAST(value ->> 'summarised' AS INTEGER) >= ?";
    db.run(sql, params![chat, Compaction::KEY, turn]).map(drop)
}

fn read(row: &Row<'_>, with_images: bool) -> rusqlite::Result<Stored> {
    let (Json(mut message), mut attached) = (row.get(2)?, Vec::new());
    if let Message::User { text, images } = &mut message {
        let mut before = String::new();
        for attachment in row.get::<_, Json<Vec<Attachment>>>(4)?.0 {
            let image = with_images.then(|| attachment.image_url()).flatten();
            let content = match (attachment.image, &image) {
                (false, _) => &attachment.text,
                (true, Some(_)) => "An image.",
                (true, None) => "An image, which you cannot see.",
            };
            let (name, content) = (escape_tags(&attachment.label), escape_tags(content));
            before += &format!("<attachment name={name:?}>\n");
            attached.push(before.len()..before.len() + content.len());
            before.extend([&content, "\n</attachment>\n\n"]);
            images.extend(image);
        }
        *text = before + &escape_tags(text);
    }
    let outcome = row.get::<_, Option<Json<_>>>(3)?.map(|json| json.0);
    Ok(Stored { id: row.get(0)?, turn: row.get(1)?, message, attached, outcome })
}
