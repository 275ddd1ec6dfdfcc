//! The memories themselves, and what Factotum made of them and of the chats that had them.

use std::collections::BTreeSet;

use base::shorten;
use rusqlite::{Connection, types::Value};

use super::{Found, Survey};
use crate::{
    chat_state::{ChatState, Compaction},
    forget::{edits::Edit, erasure::Erasure, receipt::Tally, words::Words},
    ids::{ChatId, MemoryId, TurnId},
    index::Collection,
    sql::{Db, IDS, Json, Queries},
};

/// The chosen memories, their twins in a backup, and proposals that repeat them. Any other memory
/// that has the words is the user's to decide on.
pub(super) fn doomed_memories(
    db: &Connection,
    erasure: &Erasure,
    words: &Words,
    tally: &mut Tally,
) -> Db<BTreeSet<MemoryId>> {
    let texts = BTreeSet::from_iter(&erasure.texts);
    let sql = "SELECT id, text, consent IS NULL, replaced_by NOT NULL, chat,
                      (SELECT count(*) FROM memory_versions WHERE memory = id)
               FROM memories";
    let all: Vec<(MemoryId, String, bool, bool, Option<ChatId>, u32)> =
        db.rows(sql, [], |row| row.try_into())?;
    let mut doomed = BTreeSet::new();
    for (id, text, is_pending, is_replaced, chat, versions) in all {
        let is_repeat = is_pending && words.scrub_copies(&text).is_some();
        let is_twin = (erasure.is_total || texts.contains(&text)) && !erasure.spares(id);
        if erasure.memories.contains(&id) || is_repeat || is_twin {
            doomed.insert(id);
            tally.chats.extend(chat);
            tally.erase("memory_versions", versions as usize);
            if is_replaced {
                tally.erase_named("replaced_memories", Some(shorten(&text, 80)));
            } else {
                tally.erase("memories", 1);
                tally.erase("documents", (!is_pending).into());
            }
        } else if words.are_in(&text) {
            tally.leave("memories", Some(shorten(&text, 80)));
        }
    }
    Ok(doomed)
}

pub(super) fn chats_of(db: &Connection, turns: &BTreeSet<TurnId>) -> Db<BTreeSet<ChatId>> {
    let sql = format!("SELECT DISTINCT chat FROM turns WHERE id IN {IDS}");
    Ok(BTreeSet::from_iter(db.values::<ChatId>(&sql, [Json(turns)])?))
}

impl Survey<'_> {
    /// A recorded request is only a log. In a chat that never had the memory, anything else is
    /// offered with that chat.
    pub(super) fn derived(&mut self, Found { cell, turn, chat }: Found) -> Db<()> {
        let chat = chat.map_or_else(|| self.chat_of(turn), |chat| Ok(Some(chat)))?;
        // Those of a chat that had the memory are dealt with at the end.
        let other_chat = chat.filter(|chat| !self.touched.contains(chat));
        let Some(chat) = other_chat.filter(|_| self.words.are_in(&cell.text)) else {
            return Ok(());
        };
        if cell.table == "requests" {
            self.tally.erase(cell.table, 1);
            self.edits.push(cell.deletion());
        } else {
            self.offer_chat(chat, &cell.text)?;
        }
        Ok(())
    }

    /// Drops what was made from the chats that had the memory, since it may say it in other words.
    pub(super) fn derived_records(&mut self) -> Db<Vec<Edit>> {
        self.name_tasks_written()?;

        let chats = serde_json::to_string(&self.touched)?;
        let sources = serde_json::to_string(&self.turns.sources)?;
        let sources = if self.erasure.keep_conversation { "[]" } else { &sources };
        let mut edits = Vec::new();
        for (table, rows, ids) in [
            ("requests", format!("turn IN (SELECT id FROM turns WHERE chat IN {IDS})"), &*chats),
            ("chat_notes", format!("chat IN {IDS} AND key = '{}'", Compaction::KEY), &*chats),
            ("case_candidates", format!("chat IN {IDS} AND draft NOT NULL"), &*chats),
            ("own_cases", format!("turn IN {IDS}"), sources),
            ("evaluation_results", format!("turn IN {IDS}"), sources),
        ] {
            let sql = match table {
                // The row stays, so that the case is not offered again.
                "case_candidates" => {
                    format!("UPDATE {table} SET message = NULL, draft = NULL WHERE rowid = ?")
                }
                _ => format!("DELETE FROM {table} WHERE rowid = ?"),
            };
            let rows: Vec<Value> =
                self.db.values(&format!("SELECT rowid FROM {table} WHERE {rows}"), [ids])?;
            self.tally.erase(table, rows.len());
            edits.extend(rows.into_iter().map(|row| Edit::Sql(sql.clone(), vec![row])));
        }
        Ok(edits)
    }

    /// A backup may show a memory as replaced by a forgotten one, though the user has since brought it
    /// back. It is brought back there too, so that it is not deleted with its replacement.
    pub(super) fn brought_back(&self) -> Db<Vec<Edit>> {
        let sql = format!("SELECT id, text FROM memories WHERE replaced_by IN {IDS}");
        let hidden: Vec<(MemoryId, String)> =
            self.db.rows(&sql, [Json(&self.memories)], |row| row.try_into())?;
        let mut edits = Vec::new();
        for (id, text) in hidden.into_iter().filter(|(id, _)| self.erasure.spares(*id)) {
            let sql = "UPDATE memories SET replaced_by = NULL WHERE id = ?".to_owned();
            edits.push(Edit::Sql(sql, vec![id.0.into()]));
            let key = id.to_string();
            edits.push(Edit::Index { collection: Collection::Memories, scope: None, key, text });
        }
        Ok(edits)
    }

    /// A turn that knew the memory may have put some of it in a task, in words of its own.
    fn name_tasks_written(&mut self) -> Db<()> {
        let sql = format!(
            "SELECT title FROM tasks WHERE id IN (
                 SELECT CAST(after ->> '$.task.id' AS INTEGER) FROM changes JOIN batches ON batches.id = batch
                 WHERE turn IN {IDS})"
        );
        for title in self.db.values::<String>(&sql, [Json(&self.turns.all)])? {
            if !self.words.are_in(&title) {
                self.tally.leave("tasks_written", Some(shorten(&title, 80)));
            }
        }
        Ok(())
    }

    /// Memories and passages follow their rows. What else is indexed comes from the user's files.
    pub(super) fn index_entries(&mut self) -> Db<()> {
        for collection in [Collection::Catalog, Collection::Needs, Collection::Notes] {
            let sql = "SELECT key, scope, text FROM documents WHERE collection = ?";
            let documents: Vec<(String, Option<String>, String)> =
                self.db.rows(sql, [collection], |row| row.try_into())?;
            for (key, scope, text) in documents {
                let Some(text) = self.words.scrub_statements(&text) else { continue };
                if collection == Collection::Notes {
                    self.name_note(&key)?;
                }
                self.tally.erase("documents", 1);
                self.edits.push(Edit::Index { collection, scope, key, text });
            }
        }
        Ok(())
    }
}
