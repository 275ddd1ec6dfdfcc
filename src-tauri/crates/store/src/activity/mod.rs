//! The audit log: every tool call, who made it, who allowed it and how it ended.

pub(crate) mod statistics;

use std::{collections::HashMap, time::Duration};

use base::{Result, Text, hide_secrets, hide_secrets_in};
use jiff::Timestamp;
use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::{
    database::{Topic, noun},
    ids::{ActivityId, ChatId},
    journal::model::Actor,
    sql::{Json, Queries, Seconds, Word},
    tidying::Tidying,
    turns::model::Outcome,
};

const PAGE: usize = 100;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Attempt {
    pub chat: Option<ChatId>,
    pub actor: Actor,
    pub tool: String,
    /// The server that the tool belongs to.
    pub source: Option<String>,
    pub arguments: Value,
    pub decision: Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// By the tool's permission, without asking.
    Allowed,
    /// By the user, when asked.
    Approved,
    /// By the user, when asked.
    Denied,
    /// By the tool's permission, without asking.
    Blocked,
    /// The call named no tool, or its arguments were wrong.
    Invalid,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Activity {
    pub id: ActivityId,
    #[ts(type = "string")]
    pub at: Timestamp,
    #[serde(flatten)]
    pub attempt: Attempt,
    /// Absent while the call runs, and if it was interrupted.
    pub line: Option<Text>,
    /// The code of the error that it ended with.
    pub error: Option<String>,
    pub milliseconds: Option<u32>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ActivityFilter {
    /// Words that must all be in an entry: in its line, names, arguments or `labels`.
    pub text: Option<String>,
    /// The words that the window shows for each tool, decision and kind of actor, and for `unfinished`.
    pub labels: Option<HashMap<String, String>>,
    pub decision: Option<Decision>,
    /// A call that was denied or blocked has not failed.
    pub failed: Option<bool>,
    /// For the next page of a hundred: the last id of this one.
    pub before: Option<ActivityId>,
}

impl ActivityFilter {
    fn finds(&self, Activity { attempt, line, error, .. }: &Activity) -> bool {
        let Some(text) = &self.text else { return true };
        let Attempt { actor, tool, source, arguments, decision, .. } = attempt;
        let (actor, decision, arguments) = (json!(actor), json!(decision), arguments.to_string());
        let unfinished = line.is_none().then_some("unfinished");
        let codes = [Some(tool.as_str()), actor["kind"].as_str(), decision.as_str(), unfinished];
        let labels = codes.into_iter().filter_map(|code| self.labels.as_ref()?.get(code?));
        let lines = line.iter().flat_map(|line| [&line.en, &line.zh]);
        let parts =
            [tool, &arguments].into_iter().chain(source).chain(error).chain(lines).chain(labels);
        let shown: Vec<_> = parts.map(String::as_str).chain(actor["name"].as_str()).collect();
        let shown = shown.join(" ").to_lowercase();
        let mut words = text.split(|mark: char| mark.is_whitespace() || "·“”".contains(mark));
        words.all(|word| shown.contains(&word.to_lowercase()))
    }
}

noun! { activity -> ActivityLog }

impl ActivityLog<'_> {
    /// Logs a call before it runs, so that a crash cannot hide it.
    pub fn log_attempt(self, attempt: &Attempt) -> Result<ActivityId> {
        let Attempt { chat, actor, tool, source, arguments, decision } = attempt;
        let (now, arguments) = (self.store.stamp(), Json(hide_secrets_in(arguments)));
        self.store.write_in(chat.unwrap_or_default(), Topic::Activity, |db| {
            db.value(
                "INSERT INTO activity (chat, at, actor, tool, source, arguments, decision, turn)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
                     (SELECT max(id) FROM turns WHERE chat = ?1 AND parent IS NULL))
                 RETURNING id",
                params![chat, now, Json(actor), tool, source, arguments, Word(decision)],
            )
        })
    }

    pub fn log_outcome(self, id: ActivityId, outcome: &Outcome, took: Duration) -> Result<()> {
        let line = Text { en: hide_secrets(&outcome.line.en), zh: hide_secrets(&outcome.line.zh) };
        let error = outcome.error.as_ref().map(|error| &*error.code);
        let took = u32::try_from(took.as_millis()).unwrap_or(u32::MAX);
        let sql = "UPDATE activity SET line = ?, error = ?, milliseconds = ? WHERE id = ?";
        self.store.execute_in(id, Topic::Activity, sql, params![Json(line), error, took, id])
    }

    /// Newest first.
    pub fn list(self, filter: &ActivityFilter) -> Result<Vec<Activity>> {
        let sql = "SELECT * FROM activity
                   WHERE decision = coalesce(?1, decision)
                     AND (?2 IS NULL OR ?2 = (error IS NOT NULL AND error != 'denied'
                                              AND decision NOT IN ('denied', 'blocked')))
                     AND id < coalesce(?3, 1 << 62)
                   ORDER BY id DESC";
        let values = params![Word(filter.decision), filter.failed, filter.before];
        self.store.read(|db| {
            let mut statement = db.prepare_cached(sql)?;
            let entries = statement.query_map(values, |row| {
                Ok(Activity {
                    id: row.get("id")?,
                    at: row.get::<_, Seconds>("at")?.0,
                    attempt: Attempt {
                        chat: row.get("chat")?,
                        actor: row.get::<_, Json<_>>("actor")?.0,
                        tool: row.get("tool")?,
                        source: row.get("source")?,
                        arguments: row.get::<_, Json<_>>("arguments")?.0,
                        decision: row.get::<_, Word<_>>("decision")?.0,
                    },
                    line: row.get::<_, Option<Json<_>>>("line")?.map(|json| json.0),
                    error: row.get("error")?,
                    milliseconds: row.get("milliseconds")?,
                })
            })?;
            let found =
                entries.filter(|entry| entry.as_ref().ok().is_none_or(|entry| filter.finds(entry)));
            Ok(found.take(PAGE).collect::<rusqlite::Result<Vec<_>>>()?)
        })
    }

    pub fn clear(self) -> Result<()> {
        self.trim(i64::MAX, Tidying::Whole)
    }

    /// Deletes the log, and so the statistics, up to a time.
    pub(crate) fn trim(self, limit: i64, tidying: Tidying) -> Result<()> {
        tidying.delete_older(self.store, "skill_uses", limit, Some(Topic::Activity))?;
        tidying.delete_older(self.store, "activity", limit, Some(Topic::Activity))
    }
}
