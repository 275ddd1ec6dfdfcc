//! What the agent keeps about a chat that had the memory, such as its plan and its masked values.

use serde_json::Value;

use super::Survey;
use crate::{
    chat_state::{ChatState, Compaction},
    forget::{edits::Cell, words::Words},
    registry::WORDLESS_STATES,
    sql::{Db, IDS, Json, Queries},
};

impl Survey<'_> {
    /// Each loses what it has of the memory, and keeps the rest.
    pub(super) fn chat_states(&mut self) -> Db<()> {
        let sql = format!("SELECT rowid, key, value FROM chat_notes WHERE chat IN {IDS}");
        let states: Vec<(i64, String, String)> =
            self.db.rows(&sql, [Json(&self.touched)], |row| row.try_into())?;
        for (row, key, text) in states {
            // A summary is deleted whole, since it may have the memory in any words.
            if key == Compaction::KEY || WORDLESS_STATES.contains(&key.as_str()) {
                continue;
            }
            let before: Value = serde_json::from_str(&text)?;
            let mut after = before.clone();
            drop_pieces(self.words, &mut after);
            let rest = if after == before { text.clone() } else { after.to_string() };
            let rest = self.words.scrub_loosely(&rest).unwrap_or(rest);
            self.tally.erase("chat_notes", (rest != text).into());
            let key = ("rowid", row.into());
            self.rewrite(Cell { table: "chat_notes", column: "value", key, text }, Some(rest));
        }
        Ok(())
    }
}

/// Takes the entries that are a piece of the memory out of every list.
fn drop_pieces(words: &Words, state: &mut Value) {
    match state {
        Value::Array(entries) => entries.retain(|entry| !words.has_a_piece(&entry.to_string())),
        Value::Object(fields) => fields.values_mut().for_each(|field| drop_pieces(words, field)),
        _ => {}
    }
}
