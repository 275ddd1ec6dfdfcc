//! Writing a turn as it happens.

use base::{Error, Result, text};
use llm::{Message, Reply};
use rusqlite::{Connection, params};

use super::{Lease, children, history, passages, transcript};
use crate::{
    Actor, Attachment, ChatId, MessageId, Outcome, Store, Topic, TurnId, TurnState,
    sql::{Db, Json, Queries, Seconds, Word},
};

impl Store {
    /// Stores the user's message before anything else can fail. With `replacing`, that turn and
    /// all later ones go.
    pub fn begin_turn(
        &self,
        lease: &Lease,
        actor: &Actor,
        model: &str,
        text: &str,
        attachments: &[Attachment],
        replacing: Option<TurnId>,
    ) -> Result<TurnId> {
        let (chat, now) = (lease.chat(), Seconds(self.now().timestamp()));
        let turn = self.write_in(chat, Topic::Chats, |db| {
            if let Some(first) = replacing {
                history::drop_summary(db, chat, first)?;
                passages::remove(db, chat, first)?;
                db.run("DELETE FROM turns WHERE chat = ? AND id >= ?", params![chat, first])?;
                children::sweep(db, chat)?;
            }
            db.run(
                "DELETE FROM drafts WHERE chat = ? AND trim(text) = trim(?)",
                params![chat, text],
            )?;
            db.run("UPDATE chats SET updated = ? WHERE id = ?", params![now, chat])?;
            let turn = db.value(
                "INSERT INTO turns (chat, actor, state, model, started, attachments)
                 VALUES (?, ?, 'running', ?, ?, ?) RETURNING id",
                params![chat, Json(actor), model, now, Json(attachments)],
            )?;
            append(db, turn, &Message::user(text), None)?;
            Ok(turn)
        })?;
        if let Some(first) = replacing {
            // Only once their turns are gone. A file that stays behind goes with the chat.
            self.remove_results(chat, first).ok();
        }
        Ok(turn)
    }

    /// Sets a chat's last turn running again, from its last message that was not a reply's text.
    pub fn resume_turn(&self, lease: &Lease, turn: TurnId, model: &str) -> Result<()> {
        self.write_in(turn, Topic::Chats, |db| {
            let resumed = db.run(
                "UPDATE turns SET state = 'running', error = NULL, model = ?3
                 WHERE id = ?1 AND state != 'done' AND id = (SELECT max(id) FROM turns WHERE chat = ?2)",
                params![turn, lease.chat(), model],
            )?;
            if resumed == 0 {
                return Err(Error::new(
                    "cannot_retry",
                    text!("Only a chat's last, unfinished reply can be retried.", "只能重试对话中最后一条未完成的回复。"),
                    text!("Send the message again.", "请重新发送这条消息。"),
                )
                .into());
            }
            db.run(
                "DELETE FROM messages WHERE id = (SELECT max(id) FROM messages WHERE turn = ?)
                   AND body ->> 'role' = 'assistant'",
                [turn],
            )
            .map(drop)
        })
    }

    pub fn record_reply(&self, turn: TurnId, reply: Reply) -> Result<()> {
        self.write_in(turn, None, |db| append(db, turn, &Message::Assistant(reply), None).map(drop))
    }

    /// Tells the model something in the middle of a turn.
    pub fn record_notice(&self, turn: TurnId, text: String) -> Result<()> {
        self.write_in(turn, Topic::Chats, |db| {
            append(db, turn, &Message::user(text), None).map(drop)
        })
    }

    /// Stores a call's result: `content` for the model and `outcome` for the person. Where
    /// `content` is only a sample, `whole` is kept as a file.
    pub fn record_result(
        &self,
        (chat, turn): (ChatId, TurnId),
        call_id: String,
        content: String,
        whole: Option<&str>,
        mut outcome: Outcome,
    ) -> Result<Outcome> {
        self.write_in(turn, None, |db| {
            let id = append(db, turn, &Message::Tool { call_id, content }, Some(&outcome))?;
            if let Some(whole) = whole {
                self.offload(children::owner(db, chat)?, turn, id, whole)?;
                outcome.offloaded = Some(id);
                db.run(
                    "UPDATE messages SET outcome = ? WHERE id = ?",
                    params![Json(&outcome), id],
                )?;
            }
            Ok(outcome)
        })
    }

    /// Notes that a call, and so each call that it works for, is about to do what cannot be undone.
    /// Stop or a crash may then keep its result from saying so.
    pub fn note_outside(&self, turn: TurnId, call: &str) -> Result<()> {
        let sql = "WITH RECURSIVE chain (turn, id) AS (
                       VALUES (?, ?) UNION SELECT parent, call FROM turns JOIN chain ON turns.id = turn)
                   UPDATE turns SET outside = json_insert(outside, '$[#]', chain.id)
                   FROM chain WHERE turns.id = chain.turn AND NOT instr(outside, json_quote(chain.id))";
        self.write_in(turn, None, |db| db.run(sql, params![turn, call]).map(drop))
    }

    /// Ends a turn, first giving a result to each call that has none.
    pub fn end_turn(&self, turn: TurnId, state: TurnState, error: Option<&Error>) -> Result<()> {
        let unfinished = Error::new(
            "interrupted",
            text!("This step was interrupted.", "这一步被中断了。"),
            text!(
                "It may or may not have taken effect. Check before repeating it.",
                "它可能已生效，也可能没有。重做之前请先确认。"
            ),
        );
        self.write_in(turn, Topic::Chats, |db| {
            let Json::<Vec<String>>(outside) =
                db.value("SELECT outside FROM turns WHERE id = ?", [turn])?;
            for call_id in transcript::unanswered_calls(db, turn)? {
                let irreversible = outside.contains(&call_id);
                let message = Message::Tool { call_id, content: unfinished.for_model() };
                append(
                    db,
                    turn,
                    &message,
                    Some(&Outcome { irreversible, ..unfinished.clone().into() }),
                )?;
            }
            let values = params![Word(state), error.map(Json), turn];
            db.run("UPDATE turns SET state = ?, error = ? WHERE id = ?", values)?;
            passages::refresh(db, turn)
        })
    }
}

pub(super) fn append(
    db: &Connection,
    turn: TurnId,
    message: &Message,
    outcome: Option<&Outcome>,
) -> Db<MessageId> {
    let sql = "INSERT INTO messages (turn, body, outcome) VALUES (?, ?, ?) RETURNING id";
    db.value(sql, params![turn, Json(message), outcome.map(Json)])
}
