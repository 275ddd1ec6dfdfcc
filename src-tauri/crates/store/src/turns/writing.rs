//! Writing a turn as it happens.

use base::{Code, Error, Result, text};
use llm::{Message, Reply};
use rusqlite::{Connection, params};

use super::{
    Turns, children,
    lease::Lease,
    model::{Attachment, Call, Outcome, TurnState},
    outside::{self, OutsideAction},
    passages, replacing, transcript,
};
use crate::{
    database::Topic,
    ids::{ChatId, MessageId, TurnId},
    journal::{
        self,
        model::{Actor, Change, Receipt},
    },
    sql::{Db, Json, Queries, Word},
};

impl Turns<'_> {
    /// Stores the user's message before anything else can fail. With `replaces`, that turn and
    /// all later ones go once this one has succeeded.
    pub fn begin(
        self,
        lease: &Lease,
        actor: &Actor,
        model: &str,
        text: &str,
        attachments: &[Attachment],
        replaces: Option<TurnId>,
    ) -> Result<TurnId> {
        let (chat, now) = (lease.chat(), self.store.stamp());
        self.store.write_in(chat, Topic::Chats, |db| {
            replacing::give_up(db, chat)?;
            db.run(
                "DELETE FROM drafts WHERE chat = ? AND trim(text) = trim(?)",
                params![chat, text],
            )?;
            db.run(
                "UPDATE turns SET edit = NULL WHERE chat = ? AND id >= ? AND trim(edit) = trim(?)",
                params![chat, replaces, text],
            )?;
            db.run("UPDATE chats SET updated = ? WHERE id = ?", params![now, chat])?;
            let turn = db.value(
                "INSERT INTO turns (chat, actor, state, model, started, attachments, replaces)
                 VALUES (?, ?, 'running', ?, ?, ?, ?) RETURNING id",
                params![chat, Json(actor), model, now, Json(attachments), replaces],
            )?;
            append(db, turn, &Message::user(text), None)?;
            replacing::begin(db, turn)?;
            Ok(turn)
        })
    }

    /// Makes a chat and its first turn inside the caller's transaction. The chat is held before
    /// that commits, so no reader can take the turn for a dead one.
    pub(crate) fn begin_in_new_chat(
        self,
        db: &Connection,
        title: &str,
        actor: &Actor,
        model: &str,
        message: &str,
    ) -> Db<(Lease, TurnId)> {
        let now = self.store.stamp();
        let sql = "INSERT INTO chats (title, updated) VALUES (?, ?) RETURNING id";
        let lease = self.hold(db.value(sql, params![title, now])?)?;
        let turn = db.value(
            "INSERT INTO turns (chat, actor, state, model, started)
             VALUES (?, ?, 'running', ?, ?) RETURNING id",
            params![lease.chat(), Json(actor), model, now],
        )?;
        append(db, turn, &Message::user(message), None)?;
        Ok((lease, turn))
    }

    /// Sets a chat's last turn running again, with all that it has said and done.
    pub fn resume(self, lease: &Lease, turn: TurnId, model: &str) -> Result<()> {
        self.store.write_in(turn, Topic::Chats, |db| {
            let resumed = db.run(
                "UPDATE turns SET state = 'running', error = NULL, model = ?3
                 WHERE id = ?1 AND state != 'done' AND id = (SELECT max(id) FROM turns WHERE chat = ?2)",
                params![turn, lease.chat(), model],
            )?;
            if resumed == 0 {
                return Err(Error::new(
                    "cannot_retry",
                    text!("Only the last reply in a chat can be retried, and only if it did not finish.", "只能重试对话中的最后一条回复，且该回复必须尚未完成。"),
                    text!("Send the message again.", "请重新发送这条消息。"),
                )
                .into());
            }
            replacing::begin(db, turn)
        })
    }

    /// A reply that directly follows another continues it, and the two are stored as one.
    pub fn record_reply(self, turn: TurnId, mut reply: Reply) -> Result<()> {
        let sql = "DELETE FROM messages WHERE id = (SELECT max(id) FROM messages WHERE turn = ?)
                     AND body ->> 'role' = 'assistant' AND body -> 'calls' IS NULL
                   RETURNING body";
        self.store.write_in(turn, None, |db| {
            if let Some(Json(Message::Assistant(start))) = db.optional(sql, [turn])? {
                reply.text = transcript::continued(&start.text, &reply.text);
                if reply.reasoning.is_empty() {
                    reply.reasoning = start.reasoning;
                }
            }
            append(db, turn, &Message::Assistant(reply), None).map(drop)
        })
    }

    /// Tells the model something in the middle of a turn.
    pub fn record_notice(self, turn: TurnId, text: String) -> Result<()> {
        self.store.write_in(turn, Topic::Chats, |db| {
            append(db, turn, &Message::user(text), None).map(drop)
        })
    }

    /// Stores a call's result: `content` for the model and `outcome` for the person. Where
    /// `content` is only a sample, `whole` is kept as a file.
    pub fn record_result(
        self,
        (chat, turn): (ChatId, TurnId),
        call_id: String,
        content: String,
        whole: Option<&str>,
        mut outcome: Outcome,
    ) -> Result<Outcome> {
        self.store.write_in(turn, None, |db| {
            let id = append(db, turn, &Message::tool(call_id, content), Some(&outcome))?;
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

    /// Ends a turn, first giving a result to each call that has none.
    pub fn end(self, turn: TurnId, state: TurnState, error: Option<&Error>) -> Result<()> {
        let receipt = self.store.read(|db| journal::turn_receipt(db, turn))?;
        let replaced = self.store.write_in(turn, Topic::Chats, |db| {
            for call in transcript::turn(db, turn)?.calls().filter(|call| call.outcome.is_none()) {
                interrupt(db, turn, call, &receipt)?;
            }
            outside::clear(db, turn)?;
            let values = params![Word(state), error.map(Json), receipt.count > 0, turn];
            db.run("UPDATE turns SET state = ?, error = ?, wrote = ? WHERE id = ?", values)?;
            let replaced = replacing::end(db, turn, state)?;
            passages::refresh(db, turn)?;
            Ok(replaced)
        })?;
        if let Some((chat, turns)) = replaced {
            // The files go after their turns. One that cannot be removed now goes with the chat.
            self.remove_results(chat, turns).ok();
        }
        Ok(())
    }
}

/// Gives a call that was cut off a result, which says how far it is known to have got.
fn interrupt(db: &Connection, turn: TurnId, call: &Call, receipt: &Receipt) -> Db<()> {
    let error = Error::new(
        Code::Interrupted,
        text!("This step was interrupted.", "这一步被中断了。"),
        text!(
            "It may or may not have taken effect. Check before repeating it.",
            "它可能已生效，也可能没有。重做之前请先确认。"
        ),
    );
    let actions = outside::of_call(db, turn, &call.id)?;
    let mut told = error.clone();
    told.message.en += &outside::report(&actions);
    let standing = receipt.changes.iter().filter(|change| !change.undone);
    let changes: Vec<_> = standing.map(Change::for_model).collect();
    if !changes.is_empty() {
        told.message.en += &format!(" This turn's changes so far: {}.", changes.join("; "));
    }

    let mut outcome = Outcome { irreversible: !actions.is_empty(), ..error.into() };
    let is_inner = |action: &OutsideAction| !action.title.is_empty() && action.tool != call.tool;
    for mut inner in actions.into_iter().filter(is_inner).map(OutsideAction::into_outcome) {
        outcome.files.append(&mut inner.files);
        outcome.inner.push(inner);
    }
    let message = Message::tool(&call.id, told.for_model());
    append(db, turn, &message, Some(&outcome)).map(drop)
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
