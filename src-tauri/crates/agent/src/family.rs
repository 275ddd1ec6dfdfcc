//! What a turn shares with every turn that works for it, so that a child has no budget of its own.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use async_trait::async_trait;
use base::{Error, Result, text};
use store::{ChatId, ModelChoice, TurnId};
use when::DateOrder;

use crate::{Focus, Model, Tool};

/// Requests to models, by a turn and all its children together.
const MAX_ROUNDS: usize = 100;

/// Connects to a model. That is part of a turn, since the keychain can be slow or refuse.
#[async_trait]
pub trait Models: Send + Sync {
    /// The default model if there is no choice, or its provider is gone. `instead` names another
    /// model of the same provider.
    async fn connect(&self, choice: Option<ModelChoice>, instead: Option<&str>) -> Result<Model>;
}

/// What a turn is given, besides its chat's history.
pub struct Job {
    pub models: Arc<dyn Models>,
    pub instructions: String,
    pub date_order: DateOrder,
    pub focus: Focus,
    /// Present when a routine began the turn.
    pub unattended: Option<Unattended>,
}

#[derive(Clone, Debug)]
pub struct Unattended {
    pub routine: String,
    /// No further request is sent once the run has used this many tokens.
    pub max_tokens: u32,
    /// The same in money, where the model has a price.
    pub max_cost: Option<f64>,
}

pub(crate) struct Family {
    /// The turn that the user or a routine began.
    pub(crate) root: (ChatId, TurnId),
    pub(crate) job: Job,
    /// Set when the user lets this turn go past the month's limit.
    pub(crate) may_overspend: AtomicBool,
    /// Every tool, as the root found them.
    pub(crate) tools: Mutex<Vec<Arc<dyn Tool>>>,
    pub(crate) halt: OnceLock<Error>,
    rounds: AtomicUsize,
}

impl Family {
    pub(crate) fn new(root: (ChatId, TurnId), job: Job) -> Arc<Self> {
        let (may_overspend, tools, halt, rounds) = Default::default();
        Arc::new(Self { root, job, may_overspend, tools, halt, rounds })
    }

    pub(crate) fn take_round(&self) -> Result<()> {
        if self.rounds.fetch_add(1, Ordering::Relaxed) < MAX_ROUNDS {
            return Ok(());
        }
        Err(Error::new(
            "round_limit",
            text!(
                "This job and its agents took {MAX_ROUNDS} steps in all without finishing, so it was stopped.",
                "这项工作及其智能体共执行了 {MAX_ROUNDS} 步仍未完成，已将其停止。"
            ),
            text!(
                "Retry to let it go on, or ask for less at once.",
                "可以重试让它继续，或把请求拆小一些。"
            ),
        ))
    }
}
