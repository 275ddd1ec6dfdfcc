//! What a tool is. [`pipeline::perform`] is the only way to run one.

mod arguments;
mod calling;
pub(crate) mod permission;
mod pipeline;
mod repeats;
mod rounds;
mod schema;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use base::{Language, Result};
use llm::ToolDefinition;
use serde::Serialize;
use serde_json::Value;
use store::{Attachment, ChatId, Outcome, Store};
use ts_rs::TS;

pub use self::calling::Calling;
pub(crate) use self::{pipeline::validate, rounds::Rounds, schema::schema_of};
use crate::{Preview, Run, context::Budget};

pub(crate) const USUAL_LIMIT: Duration = Duration::from_secs(10);

/// Whether a tool is worth telling the model of: in one chat, or in any.
pub(crate) type Offered = fn(&Store, Option<ChatId>) -> Result<bool>;

#[async_trait]
pub trait Tool: Send + Sync {
    fn spec(&self) -> &Spec;

    /// Looks at a call before permission is decided. One that cannot work fails here, so that the
    /// user is not asked in vain.
    fn review(&self, _arguments: &Value, _run: &Run) -> Result<Review> {
        Ok(Review::default())
    }

    /// `arguments` have been checked against the schema. Stop and the time limit drop the future.
    async fn run(&self, arguments: Value, call: &Calling<'_>) -> Result<Output>;
}

#[derive(Default)]
pub struct Review {
    /// Shown in place of the arguments, if the user is asked.
    pub preview: Option<Preview>,
    /// Asks even if the tool is always allowed.
    pub must_ask: bool,
}

#[async_trait]
pub trait ToolSource: Send + Sync {
    /// Asked at the start of each turn, so it must not wait for anything slow.
    async fn tools(&self) -> Vec<Arc<dyn Tool>>;

    /// What a message names with `/` or `@`. It is stored with the message.
    async fn attachments(&self, _message: &str) -> Result<Vec<Attachment>> {
        Ok(Vec::new())
    }

    /// The tool and arguments that a message stands for, if it is itself a call and needs no model.
    fn direct_call(&self, _message: &str) -> Option<(String, Value)> {
        None
    }

    /// All that can follow `/` or `@`.
    fn completions(&self, _language: Language) -> Vec<Completion> {
        Vec::new()
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completion {
    /// What to type, beginning with `/` or `@`.
    pub text: String,
    /// What may follow it.
    pub hint: String,
    pub description: String,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spec {
    pub definition: ToolDefinition,
    pub effect: Effect,
    pub(crate) built_in: bool,
    /// Present for a server's tool.
    pub origin: Option<Origin>,
    /// What the user's choices about it are kept by, where its name can change.
    pub(crate) identity: Option<String>,
    /// Makes it ask first, as outside effects do, until the user says otherwise.
    pub asks: bool,
    /// Requests for it in people's words, for the router.
    pub triggers: Vec<String>,
    /// The main arguments, each with a short hint or none. A model with a small window is given
    /// these in place of their descriptions.
    pub(crate) essentials: Option<&'static [(&'static str, &'static str)]>,
    /// Tools that it is of little use without, and that are sent with it.
    pub(crate) companions: &'static [&'static str],
    pub(crate) offered: Offered,
    /// Whether the same call may run again in a turn once anything has changed. For a tool that
    /// would add or send the same thing twice, it takes more than that: see `repeats`.
    pub(crate) repeatable: bool,
    /// Whether it calls [`Calling::act_outside`] itself. If not, a tool with outside effects is
    /// taken to have had them as soon as it is run.
    pub(crate) says_when_it_acts: bool,
    /// Whether calls to it may run at the same time as their neighbours.
    pub(crate) side_by_side: bool,
    /// How long a call may go without progress.
    pub limit: Duration,
}

impl Spec {
    pub fn new(name: &str, description: &str, parameters: Value, effect: Effect) -> Self {
        let (name, description) = (name.to_owned(), description.to_owned());
        let definition = ToolDefinition { name, description, parameters };
        Self {
            definition,
            effect,
            built_in: false,
            origin: None,
            identity: None,
            asks: false,
            triggers: Vec::new(),
            essentials: None,
            companions: &[],
            offered: |_, _| Ok(true),
            repeatable: false,
            says_when_it_acts: false,
            side_by_side: effect == Effect::Reads,
            limit: USUAL_LIMIT,
        }
    }

    pub(crate) fn definition_for(&self, budget: &Budget) -> ToolDefinition {
        let mut definition = self.definition.clone();
        if let Some(essentials) = self.essentials.filter(|_| budget.lean)
            && let Some(Value::Object(properties)) = definition.parameters.get_mut("properties")
        {
            for (name, hint) in essentials {
                let Some(Value::Object(property)) = properties.get_mut(*name) else { continue };
                property.shift_remove("description");
                property
                    .extend((!hint.is_empty()).then(|| ("description".to_owned(), (*hint).into())));
            }
        }
        definition
    }

    /// The name that people know the tool by.
    pub fn title(&self) -> &str {
        self.origin.as_ref().map_or(&self.definition.name, |origin| &origin.tool)
    }

    pub fn source(&self) -> Option<String> {
        self.origin.as_ref().map(|origin| origin.server.clone())
    }
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub server: String,
    /// The name that the server gave the tool.
    pub tool: String,
    /// An "Always" lapses when this changes.
    pub fingerprint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Known to change nothing, so calls may run side by side.
    Reads,
    /// Changes only what the journal can take back.
    Writes,
    /// May change what Factotum cannot take back, and so asks first.
    Outside,
}

pub struct Output {
    /// For the model. A string is sent as it is.
    pub data: Value,
    /// For the person.
    pub outcome: Outcome,
}
