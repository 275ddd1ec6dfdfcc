//! A chat as the person reads it: turns and their steps.

use base::Result;
use llm::Message;
use rusqlite::Connection;
use serde_json::Value;

use crate::{
    Call, ChatId, Outcome, Receipt, Step, Store, Turn, TurnId, journal,
    sql::{Db, Json, Queries, Seconds, Word},
};

impl Store {
    /// Oldest first. A turn whose process died is ended before it is shown.
    pub fn turns(&self, chat: ChatId) -> Result<Vec<Turn>> {
        let sql = "SELECT id, state = 'running' FROM turns WHERE chat = ? ORDER BY id";
        let turns: Vec<(TurnId, bool)> =
            self.read_in(chat, |db| db.rows(sql, [chat], |row| row.try_into()))?;
        if turns.iter().any(|(_, running)| *running) {
            self.lease(chat).ok();
        }
        turns.into_iter().map(|(id, _)| self.turn(id)).collect()
    }

    pub fn turn(&self, id: TurnId) -> Result<Turn> {
        let turn = self.read_in(id, |db| turn(db, id))?;
        Ok(Turn { receipt: self.read(|db| journal::turn_receipt(db, id))?, ..turn })
    }
}

/// Without its receipt, which is in the journal.
pub(crate) fn turn(db: &Connection, id: TurnId) -> Db<Turn> {
    let sql = "SELECT chat, state, error, model, started, attachments, skill, agent, skill_version FROM turns WHERE id = ?";
    let found = db.row(sql, [id], |row| {
        Ok(Turn {
            id,
            chat: row.get(0)?,
            message: String::new(),
            attached: row.get::<_, Json<_>>(5)?.0,
            steps: Vec::new(),
            state: row.get::<_, Word<_>>(1)?.0,
            error: row.get::<_, Option<Json<_>>>(2)?.map(|json| json.0),
            receipt: Receipt::default(),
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
    let children = super::children::of(db, id)?;
    for step in &mut turn.steps {
        if let Step::Call(call) = step {
            let own = children.iter().filter(|(_, parent)| *parent == call.id);
            call.children = own.map(|(child, _)| *child).collect();
        }
    }
    Ok(turn)
}

pub(super) fn unanswered_calls(db: &Connection, id: TurnId) -> Db<Vec<String>> {
    let turn = turn(db, id)?;
    Ok(turn.calls().filter(|call| call.outcome.is_none()).map(|call| call.id.clone()).collect())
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
                self.steps.extend(said(reply.reasoning).map(|text| Step::Reasoning { text }));
                self.steps.extend(said(reply.text).map(|text| Step::Text { text }));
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
