//! A question to the user is an event, and its answer is a command.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicU32, Ordering},
    },
};

use base::{Error, Locking, Result, Sensitive, Text, text};
use llm::Currency;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::{Actor, ChatId, TurnId};
use tokio::sync::oneshot;
use ts_rs::TS;

use super::{ExpectedCall, Preview};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Question {
    pub id: u32,
    pub chat: ChatId,
    pub turn: TurnId,
    pub asker: Actor,
    #[serde(flatten)]
    pub ask: Ask,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ask {
    /// May this call run? `source` is where the tool comes from, unless it is built in.
    /// `private` lists the kinds of masked value that it would be given.
    /// Where `every_time` is set, Always counts only as Once.
    Approval {
        tool: String,
        source: Option<String>,
        arguments: Value,
        private: Vec<Sensitive>,
        preview: Option<Preview>,
        /// What agreeing is called, if not "Allow once".
        verb: Option<Text>,
        every_time: bool,
        /// Whether the very same call has already acted outside in this turn.
        repeated: bool,
    },
    /// The month's limit is reached, or else it cannot count the `uncounted` model. Once goes on for
    /// this turn, Always for this month.
    Spend { spent: f64, limit: f64, currency: String, uncounted: Option<Uncounted> },
    /// A server or a workflow wants values that fit `schema`, a flat JSON Schema. Submit or Deny.
    Form { source: String, message: String, schema: Value },
    /// A server wants a page opened in the browser. Once or Deny.
    Link { source: String, message: String, url: String },
    /// A workflow is about to make these calls, and some cannot be undone. Once or Deny.
    Confirm { workflow: String, calls: Vec<ExpectedCall> },
    /// Which of these is meant? Pick or Deny. Where `is_approval` is set, the one choice is to go
    /// ahead with what the user has asked for.
    Choice { question: Text, choices: Vec<Text>, is_approval: bool },
}

/// A model whose cost the monthly limit cannot count.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Uncounted {
    pub model: String,
    /// The currency of its price, which has no exchange rate. Absent if it has no price.
    pub priced_in: Option<Currency>,
    /// Whether the answer is no where nobody can be asked.
    pub is_strict: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    Once,
    Always,
    Deny,
    Submit { values: Value },
    Pick { choice: usize },
}

#[derive(Default)]
pub(crate) struct Questions {
    asked: AtomicU32,
    waiting: Mutex<BTreeMap<u32, (Question, oneshot::Sender<Answer>)>>,
}

impl Questions {
    pub(super) fn open(
        &self,
        (chat, turn): (ChatId, TurnId),
        asker: Actor,
        ask: Ask,
    ) -> (Question, oneshot::Receiver<Answer>) {
        let id = self.asked.fetch_add(1, Ordering::Relaxed) + 1;
        let question = Question { id, chat, turn, asker, ask };
        let (reply, answer) = oneshot::channel();
        self.waiting.locked().insert(id, (question.clone(), reply));
        (question, answer)
    }

    pub(crate) fn waiting(&self) -> Vec<Question> {
        let mut waiting = self.waiting.locked();
        // A turn that was stopped has dropped its end of the channel.
        waiting.retain(|_, (_, reply)| !reply.is_closed());
        waiting.values().map(|(question, _)| question.clone()).collect()
    }

    pub(crate) fn answer(&self, question: u32, answer: Answer) -> Result<()> {
        let waiting = self.waiting.locked().remove(&question);
        waiting.and_then(|(_, reply)| reply.send(answer).ok()).ok_or_else(|| {
            Error::new(
                "not_found",
                text!(
                    "That question is no longer waiting for an answer.",
                    "该问题已不再等待回答。"
                ),
                text!(
                    "It has already been answered, or the reply was stopped.",
                    "它已被回答，或回复已停止。"
                ),
            )
        })
    }
}
