//! The doctor's checks for the command line, which runs them even if the assistant cannot be opened.

use base::Language;
use store::Actor;

use crate::{
    doctor::{Finding, Limit, detached, examine},
    options::Options,
    parts::Assistant,
};

/// Checks the assistant that the environment names, and says which language its user reads.
pub async fn doctor(seconds: u16) -> (Vec<Finding>, Language) {
    let limit = Limit(seconds);
    let open = detached(|| Assistant::open(Options::from_environment(Actor::CommandLine)?));
    match limit.within(open).await {
        Ok(assistant) => {
            let findings = examine(Ok(assistant.doctor()), limit).await;
            assistant.shutdown().await;
            (findings, assistant.settings().language())
        }
        Err(error) => (examine(Err(error), limit).await, Language::of_system()),
    }
}
