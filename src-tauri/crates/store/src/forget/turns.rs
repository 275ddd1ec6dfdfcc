//! Erases what may say a memory in other words: the turns it came from, and what was made of them.

use std::collections::BTreeSet;

use base::{Text, shorten};
use llm::{Message, Reply};
use rusqlite::{Connection, params};

use super::{MARK, Needles, Tally};
use crate::{
    ChatId, MEMORY_TOOLS, MessageId, Outcome, TurnId,
    chats::{children, passages},
    registry::WORDLESS_NOTES,
    sql::{Db, Json, Queries},
};

/// Blanks a turn's use of the memory tools and, unless `keep_words`, all that was said in it.
/// Other calls stay, since they account for what the turn did.
pub(super) fn blank(db: &Connection, turn: TurnId, keep_words: bool, tally: &mut Tally) -> Db<()> {
    let sql = "SELECT id, body FROM messages WHERE turn = ? ORDER BY id";
    let messages: Vec<(MessageId, Json<Message>)> = db.rows(sql, [turn], |row| row.try_into())?;
    let mut memory_calls = Vec::new();
    for (id, Json(before)) in messages {
        let mut message = before.clone();
        match &mut message {
            Message::User { text, .. } if !keep_words => *text = MARK.to_owned(),
            Message::Assistant(Reply { text, reasoning, calls, .. }) => {
                for call in
                    calls.iter_mut().filter(|call| MEMORY_TOOLS.contains(&call.name.as_str()))
                {
                    call.arguments = "{}".to_owned();
                    memory_calls.push(call.id.clone());
                }
                if !keep_words {
                    reasoning.clear();
                    *text = if calls.is_empty() { MARK.to_owned() } else { String::new() };
                }
            }
            Message::Tool { call_id, content } if memory_calls.contains(call_id) => {
                *content = MARK.to_owned();
                let outcome = Outcome { line: Text::verbatim(MARK), ..Outcome::default() };
                db.run("UPDATE messages SET outcome = ? WHERE id = ?", params![Json(outcome), id])?;
            }
            Message::User { .. } | Message::Tool { .. } => {}
        }
        if message != before {
            tally.erase(
                "messages",
                db.run("UPDATE messages SET body = ? WHERE id = ?", params![Json(message), id])?,
            );
        }
    }
    if !keep_words {
        let sql = "UPDATE turns SET attachments = '[]' WHERE id = ? AND attachments != '[]'";
        tally.erase("turns", db.run(sql, [turn])?);
        for table in ["own_cases", "evaluation_results"] {
            tally.erase(table, db.run(&format!("DELETE FROM {table} WHERE turn = ?"), [turn])?);
        }
    }
    // The log knows a call's chat and time, and a chat has one turn at a time.
    let blanked = db.run(
        "UPDATE activity SET arguments = '{}', line = ?2 FROM turns
         WHERE turns.id = ?1 AND activity.chat = turns.chat AND arguments != '{}'
           AND source IS NULL AND tool IN (SELECT value FROM json_each(?3))
           AND at >= started AND at <= ifnull((SELECT min(later.started) FROM turns later
               WHERE later.chat = turns.chat AND later.id > ?1 AND later.parent IS NULL), at)",
        params![turn, Json(Text::verbatim(MARK)), Json(MEMORY_TOOLS)],
    )?;
    tally.erase("activity", blanked);
    children::of(db, turn)?.iter().try_for_each(|(child, _)| blank(db, *child, keep_words, tally))
}

/// A title is the start of a chat's first message, so it may hold only a part of a text.
pub(super) fn retitle(
    db: &Connection,
    needles: &Needles,
    blanked: Option<&BTreeSet<TurnId>>,
    tally: &mut Tally,
) -> Db<()> {
    let chats: Vec<(ChatId, String, TurnId, String)> = db.rows(
        "SELECT chats.id, title, turn, body ->> 'text' FROM chats JOIN messages ON messages.id =
            (SELECT min(id) FROM messages WHERE turn = (SELECT min(id) FROM turns WHERE chat = chats.id))",
        [],
        |row| row.try_into(),
    )?;
    for (chat, title, turn, message) in chats {
        if title.is_empty() || !message.trim_start().starts_with(title.trim_end_matches('…')) {
            continue;
        }
        let is_blanked = blanked.is_some_and(|blanked| blanked.contains(&turn));
        let after = if is_blanked { Some(MARK.to_owned()) } else { needles.scrub(&message) };
        if let Some(line) = after.as_deref().and_then(|after| after.trim().lines().next()) {
            let sql = "UPDATE chats SET title = ?1 WHERE id = ?2 AND title != ?1";
            let line = shorten(line, title.chars().count().max(MARK.len()));
            tally.erase("chats", db.run(sql, params![line, chat])?);
        }
    }
    Ok(())
}

/// Drops or remakes all that was made from a turn that held or was given the text.
pub(super) fn drop_derived(db: &Connection, turn: TurnId, tally: &mut Tally) -> Db<()> {
    let Some(chat) = db.optional::<ChatId>("SELECT chat FROM turns WHERE id = ?", [turn])? else {
        return Ok(());
    };
    tally.chats.insert(chat);
    // A provider's opaque data may be the model's reasoning, encrypted.
    let sql = "UPDATE messages SET body = json_remove(body, '$.opaque') WHERE turn = ? AND body -> 'opaque' NOT NULL";
    db.run(sql, [turn])?;
    let sql = "DELETE FROM requests WHERE turn IN (SELECT id FROM turns WHERE chat = ?)";
    tally.erase("requests", db.run(sql, [chat])?);
    let sql =
        "UPDATE case_candidates SET message = NULL, draft = NULL WHERE chat = ? AND draft NOT NULL";
    tally.erase("case_candidates", db.run(sql, [chat])?);
    let sql =
        "DELETE FROM chat_notes WHERE chat = ? AND key NOT IN (SELECT value FROM json_each(?))";
    tally.erase("chat_notes", db.run(sql, params![chat, Json(WORDLESS_NOTES)])?);
    children::of(db, turn)?.iter().try_for_each(|(child, _)| drop_derived(db, *child, tally))?;
    passages::refresh(db, turn)
}
