//! The door for the window and the command line: this crate's commands, and then the assistant's.

use std::sync::Arc;

use assistant::{
    Assistant, Options,
    bindings::Bindings,
    chats::SecondTry,
    commands::{Noun, dispatch},
};
use base::Result;
use serde_json::Value;
use store::CandidateReason;

use crate::{
    evaluations::Evaluations,
    own::OwnCases,
    trials::{Dealer, Trials},
};

/// An assistant, with evaluation and skill trials on top.
#[derive(Clone)]
pub struct Core {
    pub assistant: Assistant,
    pub evaluations: Arc<Evaluations>,
    pub own_cases: Arc<OwnCases>,
    trials: Arc<Trials>,
}

impl Core {
    /// Must be called inside a tokio runtime.
    pub fn open(options: Options) -> Result<Self> {
        let (models, worker) = (options.models.clone(), options.worker.clone());
        let assistant = Assistant::open(options)?;
        let (store, skills) = (assistant.store(), &assistant.skills().library);
        let evaluations = Arc::new(Evaluations::new(&assistant, models, worker));
        let own_cases = Arc::new(OwnCases {
            store: store.clone(),
            settings: assistant.settings().clone(),
            skills: skills.clone(),
        });
        let trials = Arc::new(Trials {
            store: store.clone(),
            skills: skills.clone(),
            evaluations: evaluations.clone(),
        });
        skills.set_versions(Dealer { store: store.clone() });
        let cases = own_cases.clone();
        assistant.chats().on_second_try(move |turn, how| match how {
            SecondTry::Retried => cases.offer_as_case(turn, CandidateReason::Retried),
            SecondTry::Replaced => cases.offer_as_case(turn, CandidateReason::Regenerated),
        });
        Ok(Self { assistant, evaluations, own_cases, trials })
    }

    /// Runs a command as a window sends it.
    pub async fn call(&self, command: Value) -> Result<Value> {
        dispatch(command, |command| {
            self.evaluations
                .reply_to(command)
                .or_else(|| self.own_cases.reply_to(command))
                .or_else(|| self.trials.reply_to(command))
                .or_else(|| self.assistant.reply_to(command))
        })
        .await
    }

    pub async fn shutdown(&self) {
        self.evaluations.stop_evaluation().await.ok();
        self.assistant.shutdown().await;
    }
}

/// The TypeScript for all that crosses this door.
pub fn typescript_bindings() -> String {
    Bindings::typescript(|bindings| {
        Evaluations::declare(bindings);
        OwnCases::declare(bindings);
        Trials::declare(bindings);
        Assistant::declare(bindings);
    })
}
