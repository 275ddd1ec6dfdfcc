//! A chat as the person reads it: turns and their steps.

use base::Result;
use llm::Message;
use rusqlite::Connection;
use serde_json::Value;

use super::{
    Turns, children,
    model::{Call, Outcome, Step, Turn},
};
use crate::{
    ids::{ChatId, TurnId},
    journal::{self, model::Receipt},
    sql::{Db, Json, Queries, Seconds, Word},
};

impl Turns<'_> {
    /// Oldest first. A turn whose process died is ended before it is shown.
    pub fn of_chat(self, chat: ChatId) -> Result<Vec<Turn>> {
        let sql = "SELECT EXISTS (SELECT 1 FROM turns WHERE chat = ? AND state = 'running')";
        if self.store.read_in(chat, |db| db.value(sql, [chat]))? {
            self.lease(chat).ok();
        }
        let sql = "SELECT id FROM turns WHERE chat = ? AND NOT hidden ORDER BY id";
        let ids: Vec<TurnId> = self.store.read_in(chat, |db| db.values(sql, [chat]))?;
        ids.into_iter().map(|id| self.get(id)).collect()
    }

    pub fn get(self, id: TurnId) -> Result<Turn> {
        let turn = self.store.read_in(id, |db| turn(db, id))?;
        let receipt = self.store.read(|db| journal::turn_receipt(db, id))?;
        let expired = turn.receipt.expired && receipt.count == 0;
        Ok(Turn { receipt: Receipt { expired, ..receipt }, ..turn })
    }
}

/// The receipt is left empty, because a private chat's database has no journal.
pub(crate) fn turn(db: &Connection, id: TurnId) -> Db<Turn> {
    let sql = "SELECT chat, state, error, model, started, attachments, skill, agent, skill_version,
                      wrote, replaces, edit FROM turns WHERE id = ?";
    let found = db.row(sql, [id], |row| {
        Ok(Turn {
            id,
            chat: row.get(0)?,
            message: String::new(),
            attached: row.get::<_, Json<_>>(5)?.0,
            steps: Vec::new(),
            state: row.get::<_, Word<_>>(1)?.0,
            error: row.get::<_, Option<Json<_>>>(2)?.map(|json| json.0),
            receipt: Receipt { expired: row.get(9)?, ..Receipt::default() },
            lacks_change: false,
            replaces: row.get(10)?,
            edit: row.get(11)?,
            skill: row.get(6)?,
            agent: row.get(7)?,
            skill_version: row.get::<_, Word<_>>(8)?.0,
            model: row.get(3)?,
            started: row.get::<_, Seconds>(4)?.0,
        })
    })?;
    let mut turn = found.ok_or_else(super::gone)?;
    let sql = "SELECT body, outcome FROM messages WHERE turn = ? ORDER BY id";
    let messages: Vec<(Json<Message>, Option<Json<Outcome>>)> =
        db.rows(sql, [id], |row| row.try_into())?;
    for (Json(message), outcome) in messages {
        turn.absorb(message, outcome.map(|json| json.0));
    }
    let children = children::of(db, id)?;
    for step in &mut turn.steps {
        if let Step::Call(call) = step {
            let own = children.iter().filter(|(_, parent)| *parent == call.id);
            call.children = own.map(|(child, _)| *child).collect();
        }
    }
    Ok(turn)
}

/// A reply that broke off, with what the model wrote when it was asked to go on.
pub(super) fn continued(start: &str, rest: &str) -> String {
    // Some models begin again, whatever they are asked.
    if rest.starts_with(start) {
        return rest.to_owned();
    }
    // A reply rarely begins with a space, even where a new sentence needs one.
    let needs_space = start.ends_with(['.', '!', '?']) && rest.starts_with(char::is_uppercase);
    format!("{start}{}{rest}", if needs_space { " " } else { "" })
}

impl Turn {
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.steps.iter().filter_map(|step| match step {
            Step::Call(call) => Some(&**call),
            Step::Reasoning { .. } | Step::Text { .. } | Step::Notice { .. } => None,
        })
    }

    /// Adds a message's steps; also those of a reply that is still streaming.
    pub fn absorb(&mut self, message: Message, outcome: Option<Outcome>) {
        match message {
            Message::User { text, .. } if self.message.is_empty() => self.message = text,
            Message::User { text, .. } => self.steps.push(Step::Notice { text }),
            Message::Assistant(reply) => {
                let said = |text: String| Some(text).filter(|text| !text.trim().is_empty());
                let text = match self.steps.pop_if(|step| matches!(step, Step::Text { .. })) {
                    Some(Step::Text { text: start }) => continued(&start, &reply.text),
                    _ => reply.text,
                };
                self.steps.extend(said(reply.reasoning).map(|text| Step::Reasoning { text }));
                self.steps.extend(said(text).map(|text| Step::Text { text }));
                self.steps.extend(reply.calls.into_iter().map(|call| {
                    let parsed = serde_json::from_str(&call.arguments);
                    let arguments = parsed.unwrap_or(Value::String(call.arguments));
                    Step::Call(Box::new(Call {
                        id: call.id,
                        tool: call.name,
                        arguments,
                        outcome: None,
                        progress: None,
                        children: Vec::new(),
                        card: Value::Null,
                        doing: None,
                        in_receipt: false,
                    }))
                }));
            }
            Message::Tool { call_id, .. } => {
                let waiting = self.steps.iter_mut().find_map(|step| match step {
                    Step::Call(call) if call.id == call_id && call.outcome.is_none() => Some(call),
                    _ => None,
                });
                if let Some(call) = waiting {
                    call.outcome = outcome;
                }
            }
        }
    }
}
