//! What was said in chats, cut into passages that can be found again.

use base::{
    Result,
    tokens::{estimate_tokens, head},
};
use rusqlite::{Connection, params};
use serde::Serialize;
use ts_rs::TS;

use super::transcript;
use crate::{
    ChatId, Collection, Store, Turn, TurnId, index,
    sql::{Db, Queries},
};

const PASSAGE_TOKENS: usize = 180;
/// Of one turn. The rest of a huge paste is still there to read through its handle.
const MAX_PASSAGES: usize = 40;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Passage {
    pub chat: ChatId,
    pub title: String,
    pub turn: TurnId,
    pub text: String,
    pub score: f32,
}

impl Store {
    /// The passages that best match: in one chat's turns up to a given one, or in every chat.
    pub fn find_passages(
        &self,
        within: Option<(ChatId, TurnId)>,
        query: &str,
        limit: usize,
    ) -> Result<Vec<Passage>> {
        let scope = within.map(|(chat, _)| chat.to_string());
        let mut found: Vec<Passage> = Vec::new();
        for hit in self.search(Collection::History, scope.as_deref(), query, limit * 10)? {
            let Some((turn, place)) = hit.key.split_once(':') else { continue };
            let turn: TurnId = turn.parse()?;
            let too_new = within.is_some_and(|(_, last)| turn > last);
            if too_new || found.len() == limit || !(hit.relevant || hit.keywords > 0.0) {
                continue;
            }
            let whole = self.read(|db| transcript::turn(db, turn))?;
            let text = place.parse().ok().and_then(|place| passages(&whole).into_iter().nth(place));
            let (chat, score) = (self.chat(whole.chat)?, hit.score);
            found.extend(text.map(|text| Passage {
                chat: chat.id,
                title: chat.title,
                turn,
                text,
                score,
            }));
        }
        Ok(found)
    }
}

/// Makes the index match the turn as it is stored now.
pub(crate) fn refresh(db: &Connection, id: TurnId) -> Db<()> {
    let turn = transcript::turn(db, id)?;
    // What a sub-agent says is no conversation of the user's.
    if super::children::owner(db, turn.chat)? != turn.chat {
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
        db.values(sql, params![Collection::History as i64, chat.to_string(), first])?;
    keys.iter().try_for_each(|key| index::remove(db, Collection::History, key))
}

/// The speakers' marks are signs, not words, so that they match no search.
fn passages(turn: &Turn) -> Vec<String> {
    if turn.error.as_ref().is_some_and(|error| &*error.code == super::MESSAGE_BLOCKED) {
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
