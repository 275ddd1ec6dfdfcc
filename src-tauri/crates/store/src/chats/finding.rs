//! The search box over the saved chats. Besides what the index ranks, it finds the start of a word,
//! and what a turn's steps and receipt say.

use std::collections::BTreeSet;

use base::{Result, is_cjk};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use super::Chats;
use crate::{
    ids::{ChatId, TurnId},
    index::Collection,
    sql::{Db, Queries},
    turns::{model::Turn, passages::passages, transcript},
};

const MAX_WORDS: usize = 8;
/// How many of the newest turns that may match are read in full.
const MAX_READ: usize = 300;
/// In characters, on each side of the word that was found.
const AROUND: usize = 150;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Passage {
    pub chat: ChatId,
    pub title: String,
    pub turn: TurnId,
    pub text: String,
    pub score: f32,
}

impl Chats<'_> {
    /// The turns that have every word come first, and then those that are only near in meaning.
    pub fn search(self, query: &str, limit: usize) -> Result<Vec<Passage>> {
        let lowered = query.to_lowercase();
        let words: Vec<_> = lowered.split_whitespace().take(MAX_WORDS).collect();
        let has_all = |text: &str| words.iter().all(|word| find(text, word).is_some());
        let ranked = self.find_passages(None, query, limit)?;
        let (mut found, mut near): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|passage| has_all(&passage.text));

        for id in self.store.read(|db| candidates(db, &words))?.into_iter().rev().take(MAX_READ) {
            if found.len() >= limit {
                break;
            }
            let Ok(turn) = self.store.turns().get(id) else { continue };
            let text = readable(&turn);
            if has_all(&text) && found.iter().all(|passage| passage.turn != id) {
                let (title, text) = (self.get(turn.chat)?.title, excerpt(&text, &words));
                found.push(Passage { chat: turn.chat, title, turn: id, text, score: 0.0 });
            }
        }
        near.retain(|near| found.iter().all(|passage| passage.turn != near.turn));
        found.extend(near);
        found.truncate(limit);
        Ok(found)
    }

    /// The passages that best match: in one chat's turns up to a given one, or in every chat.
    pub fn find_passages(
        self,
        within: Option<(ChatId, TurnId)>,
        query: &str,
        limit: usize,
    ) -> Result<Vec<Passage>> {
        let scope = within.map(|(chat, _)| chat.to_string());
        let mut found: Vec<Passage> = Vec::new();
        for hit in
            self.store.index().search(Collection::History, scope.as_deref(), query, limit * 10)?
        {
            let Some((turn, place)) = hit.key.split_once(':') else { continue };
            let turn: TurnId = turn.parse()?;
            let too_new = within.is_some_and(|(_, last)| turn > last);
            if too_new || found.len() == limit || !(hit.relevant || hit.keywords > 0.0) {
                continue;
            }
            let whole = self.store.read(|db| transcript::turn(db, turn))?;
            let text = place.parse().ok().and_then(|place| passages(&whole).into_iter().nth(place));
            let (chat, score) = (self.get(whole.chat)?, hit.score);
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

/// The turns that may have every word, oldest first.
fn candidates(db: &Connection, words: &[&str]) -> Db<BTreeSet<TurnId>> {
    // Each plain `LIKE` comes first, since it spares most rows from being parsed.
    let sql = "SELECT id FROM turns WHERE parent IS NULL AND NOT hidden AND id IN (
                   SELECT turn FROM messages
                   WHERE iif(outcome IS NULL,
                       body LIKE ?1 AND body ->> 'text' LIKE ?1,
                       outcome LIKE ?1 AND (outcome ->> 'line' LIKE ?1 OR outcome ->> 'inner' LIKE ?1))
                   UNION SELECT turn FROM batches WHERE turn IS NOT NULL AND EXISTS (
                       SELECT 1 FROM (SELECT key, coalesce(after, before) AS record FROM changes
                                      WHERE batch = batches.id ORDER BY id LIMIT 50)
                       WHERE record LIKE ?1 AND coalesce(
                           record ->> '$.task.title', record ->> '$.report.title', key) LIKE ?1))";
    let mut shared: Option<BTreeSet<TurnId>> = None;
    for word in words {
        let having = db.values(sql, [pattern(word)])?.into_iter();
        let kept = having.filter(|turn| shared.as_ref().is_none_or(|all| all.contains(turn)));
        shared = Some(kept.collect());
    }
    Ok(shared.unwrap_or_default())
}

/// `LIKE` ignores case only in ASCII, and JSON escapes some signs, so those match anything.
fn pattern(word: &str) -> String {
    let is_literal = |character: char| {
        character.is_ascii_alphanumeric() || !(character.is_ascii() || character.is_lowercase())
    };
    format!("%{}%", word.replace(|character| !is_literal(character), "%"))
}

/// All that the person can read of a turn without opening a step.
fn readable(turn: &Turn) -> String {
    let mut lines = vec![format!("» {}", turn.message), format!("« {}", turn.reply())];
    let outcomes: Vec<_> = turn.calls().filter_map(|call| call.outcome.as_ref()).collect();
    lines.extend(turn.receipt.changes.iter().map(|change| change.title.clone()));
    let outside = outcomes.iter().flat_map(|outcome| outcome.outside_actions());
    for outcome in outcomes.iter().copied().chain(outside) {
        lines.extend([outcome.line.en.clone(), outcome.line.zh.clone()]);
    }
    lines.join("\n")
}

/// How many characters come before the first word that begins with `word`. Chinese has no spaces,
/// so there it may begin anywhere.
fn find(text: &str, word: &str) -> Option<usize> {
    let text = text.to_lowercase();
    let joins = |character: char| character.is_alphanumeric() && !is_cjk(character);
    let begins = |at: &usize| !(text[..*at].ends_with(joins) && word.starts_with(joins));
    let at = text.match_indices(word).map(|(at, _)| at).find(begins)?;
    Some(text[..at].chars().count())
}

/// The part of a line around the first word.
fn excerpt(text: &str, words: &[&str]) -> String {
    let first = words.first().copied().unwrap_or_default();
    let found = text.lines().find_map(|line| Some((line, find(line, first)?)));
    let (line, at) = found.unwrap_or((text, 0));
    line.chars().skip(at.saturating_sub(AROUND)).take(2 * AROUND).collect()
}
