//! What was said in chats, cut into passages that can be found again.

use base::{
    Code,
    tokens::{estimate_tokens, head},
};
use rusqlite::{Connection, params};

use super::{children, model::Turn, transcript};
use crate::{
    ids::{ChatId, TurnId},
    index::{self, Collection},
    sql::{Db, Queries},
};

const PASSAGE_TOKENS: usize = 180;
/// Of one turn. The rest of a huge paste is still there to read through its handle.
const MAX_PASSAGES: usize = 40;

/// Makes the index match the turn as it is stored now.
pub(crate) fn refresh(db: &Connection, id: TurnId) -> Db<()> {
    let turn = transcript::turn(db, id)?;
    // What a sub-agent says is no conversation of the user's.
    if children::owner(db, turn.chat)? != turn.chat {
        return Ok(());
    }
    let (scope, texts) = (turn.chat.to_string(), passages(&turn));
    for place in 0..MAX_PASSAGES {
        let key = format!("{id}:{place}");
        match texts.get(place) {
            Some(text) => index::put(db, Collection::History, Some(&scope), &key, text)?,
            None => index::remove(db, Collection::History, &key)?,
        }
    }
    Ok(())
}

/// Removes the passages of a chat's turns from `first` on.
pub(crate) fn remove(db: &Connection, chat: ChatId, first: TurnId) -> Db<()> {
    let sql = "SELECT key FROM documents WHERE collection = ? AND scope = ? AND CAST(key AS INTEGER) >= ?";
    let keys: Vec<String> =
        db.values(sql, params![Collection::History, chat.to_string(), first])?;
    keys.iter().try_for_each(|key| index::remove(db, Collection::History, key))
}

/// The speakers' marks are signs, not words, so that they match no search.
pub(crate) fn passages(turn: &Turn) -> Vec<String> {
    if turn.error.as_ref().is_some_and(|error| error.code == Code::MessageBlocked) {
        return Vec::new();
    }
    let said = format!("» {}\n« {}", turn.message.trim(), turn.reply());
    let sentences = said.split_inclusive(['\n', '.', '。', '?', '？', '!', '！']);
    let mut passages = vec![String::new()];
    for sentence in sentences {
        let mut rest = sentence;
        while !rest.is_empty() && passages.len() <= MAX_PASSAGES {
            let piece;
            (piece, rest) = rest.split_at(head(rest, PASSAGE_TOKENS).len());
            match passages.last_mut() {
                Some(last) if estimate_tokens(last) + estimate_tokens(piece) <= PASSAGE_TOKENS => {
                    last.push_str(piece)
                }
                _ => passages.push(piece.to_owned()),
            }
        }
        if passages.len() > MAX_PASSAGES {
            break;
        }
    }
    passages.truncate(MAX_PASSAGES);
    passages
}
