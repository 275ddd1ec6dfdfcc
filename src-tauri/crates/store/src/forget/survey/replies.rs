//! What a model wrote after it was given the memory: its replies, and the reports saved from them.

use base::{one_line, shorten};
use rusqlite::params;
use serde_json::Value;

use super::{Survey, messages::Voice};
use crate::{
    forget::receipt::Place,
    ids::{ChatId, TurnId},
    sql::{Db, IDS, Json, Queries},
};

impl Survey<'_> {
    /// A reply without the memory that it tells back, unless it may have the words from elsewhere.
    pub(super) fn scrub_retold(&mut self, turn: TurnId, text: &str) -> Db<Option<String>> {
        if self.words.scrub_retold(text, &[]).is_none() || self.had_another_source(turn)? {
            return Ok(None);
        }
        if self.titles.is_none() {
            self.titles = Some(self.titles_with_the_words()?);
        }
        // The selected tasks and the open project go with a message, and are not stored with it.
        let started: i64 =
            self.db.optional("SELECT started FROM turns WHERE id = ?", [turn])?.unwrap_or_default();
        let earlier = self.titles.iter().flatten().filter(|(_, written)| *written <= started);
        let titles: Vec<_> = earlier.map(|(title, _)| title.as_str()).collect();
        Ok(self.words.scrub_retold(text, &titles))
    }

    /// [`Self::offer_reworded`], with the reply as a place of its own.
    pub(super) fn offer_reply(
        &mut self,
        (chat, turn): (ChatId, TurnId),
        text: &str,
    ) -> Db<Option<String>> {
        let (_, title) = self.owner_of(chat)?;
        let scrubbed = self.offer_reworded(&Place::new("replies", turn, title), turn, text);
        if scrubbed.is_some() {
            self.touched.insert(chat);
        }
        Ok(scrubbed)
    }

    /// Treats a report's summary as a reply of the turn that wrote it. Says whether the summary had
    /// a copy of the memory.
    pub(super) fn scrub_summary(&mut self, place: &Place, report: &mut Value) -> Db<bool> {
        let (Some(turn), Value::String(summary)) =
            (self.writer_of(report)?, &mut report["summary"])
        else {
            return Ok(false);
        };
        let own_copy = self.own_copy((turn, Voice::Model), summary)?;
        let had_a_copy = own_copy.is_some();
        if let Some(scrubbed) = own_copy {
            *summary = scrubbed;
        }
        if let Some(scrubbed) = self.offer_reworded(place, turn, summary) {
            *summary = scrubbed;
        }
        Ok(had_a_copy)
    }

    /// Shows the user a place if `text` may put the memory in other words, and gives it scrubbed if
    /// they ticked that.
    fn offer_reworded(&mut self, place: &Place, turn: TurnId, text: &str) -> Option<String> {
        if !self.is_linked(Some(turn)) || self.is_source(Some(turn)) {
            return None;
        }
        let (scrubbed, sentences) = self.words.scrub_reworded(text)?;
        let is_ticked = self.erasure.ticked.has(&place.id());
        let shown = sentences.iter().map(|sentence| shorten(&one_line(sentence), 120));
        self.tally.offer(place, is_ticked, || shown.collect::<Vec<_>>().join(" … "));
        is_ticked.then_some(scrubbed)
    }

    /// The routine's turn that wrote a report, or the linked turn that saved it with a tool.
    fn writer_of(&self, report: &Value) -> Db<Option<TurnId>> {
        if let Some(chat) = report["chat"].as_str() {
            return self.db.value("SELECT min(id) FROM turns WHERE chat = ?", [chat]);
        }
        let sql = format!(
            "SELECT turn FROM batches JOIN changes ON batch = batches.id
             WHERE turn IN {IDS} AND key = 'report ' || ? AND before IS NULL"
        );
        self.db.optional(&sql, params![Json(&self.turns.all), report["id"].as_str()])
    }

    /// Those of tasks, also as the journal has them from before a change, and the names of projects.
    fn titles_with_the_words(&self) -> Db<Vec<(String, i64)>> {
        let sql = "SELECT title, created FROM tasks
                   UNION ALL SELECT before ->> '$.task.title', ifnull(unixepoch(before ->> '$.task.created'), 0)
                             FROM changes WHERE key GLOB 'task *' AND before NOT NULL
                   UNION ALL SELECT name, 0 FROM projects";
        let mut titles: Vec<(String, i64)> = self.db.rows(sql, [], |row| row.try_into())?;
        titles.retain(|(title, _)| self.words.are_in(title));
        Ok(titles)
    }

    /// Whether a reply may have the words from a message, a tool's result or an attachment, and not
    /// because it was given the memory.
    fn had_another_source(&self, turn: TurnId) -> Db<bool> {
        let Some(chat) = self.chat_of(Some(turn))? else { return Ok(false) };
        let sql = "SELECT id, attachments FROM turns
                   WHERE chat = ? AND id <= ? AND attachments != '[]'";
        let attached: Vec<(TurnId, String)> =
            self.db.rows(sql, params![chat, turn], |row| row.try_into())?;
        let has_them =
            |(id, text): &(TurnId, String)| !self.is_source(Some(*id)) && self.words.are_in(text);
        Ok(self.raised.contains(&chat) || attached.iter().any(has_them))
    }
}
