//! What a turn is given, and what it shares with every turn that works for it.

use std::{
    collections::HashSet,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use async_trait::async_trait;
use base::{Error, Locking, Result, text};
use serde::Deserialize;
use serde_json::Value;
use store::{ModelChoice, TaskFilter, TaskId};
use ts_rs::TS;

use crate::model::Connection;

/// Requests to models, by a turn and all its children together.
const MAX_ROUNDS: usize = 100;

/// Connects to a model. That is part of a turn, since the keychain can be slow or refuse.
#[async_trait]
pub trait Models: Send + Sync {
    /// The default model if there is no choice, or its provider is gone. `instead` names another
    /// model of the same provider.
    async fn connect(
        &self,
        choice: Option<ModelChoice>,
        instead: Option<&str>,
    ) -> Result<Connection>;
}

/// What a turn is given, besides its chat's history.
pub struct Job {
    pub models: Arc<dyn Models>,
    pub instructions: String,
    /// As they stood when the turn began.
    pub dates: when::Context,
    pub focus: Focus,
    /// Present when a routine began the turn.
    pub unattended: Option<Unattended>,
}

/// What the user is looking at, so that "these" and "here" mean something.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Focus {
    /// In words, such as "Today".
    pub view: Option<String>,
    pub filter: Option<TaskFilter>,
    pub selected: Option<Vec<TaskId>>,
}

#[derive(Clone, Debug)]
pub struct Unattended {
    pub routine: String,
    /// No further request is sent once the run has used this many tokens.
    pub max_tokens: u32,
    /// The same in money, where the model has a price.
    pub max_cost: Option<f64>,
}

/// A turn and its children share one of these, so that a child has no budget of its own.
pub(crate) struct Family {
    pub(crate) job: Job,
    /// Set when the user lets this turn go past the month's limit.
    pub(crate) may_overspend: AtomicBool,
    /// The ids of the models that the user lets this turn use, although the limit cannot count them.
    pub(crate) may_go_uncounted: Mutex<HashSet<String>>,
    /// Why all its work ends after this round.
    pub(crate) halt: OnceLock<Error>,
    rounds: AtomicUsize,
    /// The tool and arguments of each call that has acted outside.
    outside_calls: Mutex<HashSet<(String, String)>>,
}

impl Family {
    pub(crate) fn new(job: Job) -> Self {
        Self {
            job,
            may_overspend: AtomicBool::new(false),
            may_go_uncounted: Mutex::default(),
            halt: OnceLock::new(),
            rounds: AtomicUsize::new(0),
            outside_calls: Mutex::default(),
        }
    }

    pub(crate) fn note_outside_call(&self, tool: &str, arguments: &Value) {
        self.outside_calls.locked().insert((tool.to_owned(), arguments.to_string()));
    }

    pub(crate) fn has_made_outside_call(&self, tool: &str, arguments: &Value) -> bool {
        self.outside_calls.locked().contains(&(tool.to_owned(), arguments.to_string()))
    }

    pub(crate) fn take_round(&self) -> Result<()> {
        if self.rounds.fetch_add(1, Ordering::Relaxed) < MAX_ROUNDS {
            return Ok(());
        }
        Err(Error::new(
            "round_limit",
            text!(
                "This request was stopped because the assistant and its agents took {MAX_ROUNDS} steps in total without finishing.",
                "助手和智能体共执行了 {MAX_ROUNDS} 步仍未完成这个请求，已将其停止。"
            ),
            text!(
                "Retry to let it continue, or split your request into smaller ones.",
                "可以重试让它继续，或把请求拆小一些。"
            ),
        ))
    }
}
