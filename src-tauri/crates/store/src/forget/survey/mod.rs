//! Finds what forgetting has to change in one database: the live one, a backup or the private
//! chats'. It only reads, so it is the preview too, and keeps nobody waiting.
//!
//! Factotum's own copies of a memory are always erased. Any other text that has its words belongs
//! to a [`Place`], and is erased only if the user has ticked that.

mod chats;
mod derived;
mod documents;
mod files;
mod messages;
mod records;
mod replies;
mod states;

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;

use super::{
    edits::{Cell, Edit, FileEdit},
    erasure::{Erasure, Links},
    receipt::{Place, Tally},
    words::Words,
};
use crate::{
    ids::{ChatId, MemoryId, TurnId},
    registry::{self, NAME_COLUMNS, Table, Treatment},
    sql::{Db, Queries},
};

pub(super) struct Survey<'a> {
    db: &'a Connection,
    erasure: &'a Erasure,
    words: &'a Words,
    tally: &'a mut Tally,
    memories: BTreeSet<MemoryId>,
    turns: Links,
    /// The chats whose summaries and recorded requests may have the words.
    touched: BTreeSet<ChatId>,
    /// The chats into which the user or a tool has brought the words, in the messages read so far.
    raised: BTreeSet<ChatId>,
    retitled: BTreeSet<ChatId>,
    /// The new name of each project that is renamed, by its old one in lower case.
    renamed: BTreeMap<String, String>,
    /// The titles that have the words, each with when it was written. They are read when first needed.
    titles: Option<Vec<(String, i64)>>,
    edits: Vec<Edit>,
    file_edits: Vec<FileEdit>,
}

/// A cell that may have the words, with the turn and the chat that its row names.
struct Found {
    cell: Cell,
    turn: Option<TurnId>,
    chat: Option<ChatId>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(
        db: &'a Connection,
        erasure: &'a Erasure,
        words: &'a Words,
        tally: &'a mut Tally,
    ) -> Db<Self> {
        let memories = derived::doomed_memories(db, erasure, words, tally)?;
        let turns = Links::of(db, &memories, erasure.turns.clone())?;
        let touched = derived::chats_of(db, &turns.all)?;
        tally.chats.extend(&touched);
        let mut survey = Self {
            turns,
            touched,
            raised: BTreeSet::new(),
            retitled: BTreeSet::new(),
            renamed: BTreeMap::new(),
            titles: None,
            edits: Vec::new(),
            file_edits: Vec::new(),
            db,
            erasure,
            words,
            tally,
            memories,
        };
        // Messages come first, since a chat's title follows its first one.
        let mut tables: Vec<_> = registry::tables().collect();
        tables.sort_by_key(|table| table.name != "messages");
        for table in tables.into_iter().filter(|table| table.treatment() != Treatment::Apart) {
            for found in survey.scan(table)? {
                survey.consider(table, found)?;
            }
        }
        survey.index_entries()?;
        Ok(survey)
    }

    /// The memories go last: until they have, a failure leaves them there to forget again.
    pub(super) fn into_edits(mut self) -> Db<(Vec<Edit>, Vec<FileEdit>)> {
        let mut edits = self.derived_records()?;
        self.chat_states()?;
        edits.append(&mut self.edits);
        edits.extend(self.brought_back()?);
        edits.extend(self.memories.iter().map(|&id| Edit::DeleteMemory(id)));
        Ok((edits, self.file_edits))
    }

    fn scan(&self, table: &Table) -> Db<Vec<Found>> {
        let name = table.name;
        let has_rowid: bool =
            self.db.value("SELECT NOT wr FROM pragma_table_list WHERE name = ?", [name])?;
        let columns: Vec<String> =
            self.db.values("SELECT name FROM pragma_table_info(?)", [name])?;
        let named = |column| if columns.iter().any(|has| has == column) { column } else { "NULL" };
        let (turn, chat) = match name {
            "turns" => ("id", "chat"),
            "chats" => ("NULL", "id"),
            "workflow_steps" => ("(SELECT turn FROM workflow_runs WHERE id = run)", "NULL"),
            _ => (named("turn"), named("chat")),
        };
        let mut found = Vec::new();
        for &column in table.words.iter().filter(|column| !NAME_COLUMNS.contains(column)) {
            let key = if has_rowid { "rowid" } else { column };
            let sql = format!("SELECT {key}, \"{column}\", {turn}, {chat} FROM {name}");
            self.db.rows(&sql, [], |row| {
                let (text, turn) = (row.get_ref(1)?.as_str(), row.get::<_, Option<TurnId>>(2)?);
                if let Ok(text) = text
                    && (self.words.may_be_in(text) || self.may_paraphrase(name, turn, text))
                {
                    let (key, text) = ((key, row.get(0)?), text.to_owned());
                    let cell = Cell { table: name, column, key, text };
                    found.push(Found { cell, turn, chat: row.get(3)? });
                }
                Ok(())
            })?;
        }
        Ok(found)
    }

    fn may_paraphrase(&self, table: &str, turn: Option<TurnId>, text: &str) -> bool {
        if table == "reports" || (table == "changes" && text.starts_with(r#"{"report":"#)) {
            return self.words.may_be_retold_in(text);
        }
        // A provider's opaque data may be the model's reasoning, encrypted.
        let may_tell = || text.contains("\"opaque\":") || self.words.may_be_retold_in(text);
        self.is_source(turn) || (self.is_linked(turn) && may_tell())
    }

    fn consider(&mut self, table: &Table, found: Found) -> Db<()> {
        match table.treatment() {
            Treatment::Messages => self.message(found),
            Treatment::WithItsChat => self.in_a_chat(found),
            Treatment::Derived => self.derived(found),
            Treatment::UsersOwn => self.record(found.cell),
            Treatment::Apart => Ok(()),
        }
    }

    fn is_source(&self, turn: Option<TurnId>) -> bool {
        turn.is_some_and(|turn| self.turns.sources.contains(&turn))
    }

    fn is_linked(&self, turn: Option<TurnId>) -> bool {
        turn.is_some_and(|turn| self.turns.all.contains(&turn))
    }

    /// For text in a turn that the memory came from.
    fn scrub_source(&self, text: &str) -> Option<String> {
        if self.erasure.keep_conversation {
            self.words.scrub(text)
        } else {
            self.words.scrub_loosely(text)
        }
    }

    /// Shows the user a place if `text` has the words, and gives it scrubbed if they ticked that.
    fn offer(&mut self, place: &Place, text: &str) -> Option<String> {
        let scrubbed = self.words.scrub(text)?;
        let is_ticked = self.erasure.ticked.has(&place.id());
        self.tally.offer(place, is_ticked, || self.words.excerpt(text));
        is_ticked.then_some(scrubbed)
    }

    fn rewrite(&mut self, cell: Cell, text: Option<String>) {
        if let Some(text) = text.filter(|text| *text != cell.text) {
            self.edits.push(Edit::Rewrite(cell, text));
        }
    }
}
