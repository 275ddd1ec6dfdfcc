//! What a tool says of itself.

use std::time::Duration;

use base::Result;
use llm::ToolDefinition;
use serde::Serialize;
use serde_json::Value;
use store::{ChatId, Store};
use ts_rs::TS;

use crate::budget::Budget;

pub const USUAL_LIMIT: Duration = Duration::from_secs(10);

/// Whether a tool is worth telling the model of: in one chat, or in any.
pub type Offered = fn(&Store, Option<ChatId>) -> Result<bool>;

#[derive(Clone, Debug)]
pub struct Spec {
    pub definition: ToolDefinition,
    pub effect: Effect,
    pub built_in: bool,
    /// Present for a server's tool.
    pub origin: Option<Origin>,
    /// What the user's choices about it are kept by, where its name can change.
    pub identity: Option<String>,
    pub duty: Option<Duty>,
    /// Makes it ask first, as outside effects do, until the user says otherwise.
    pub asks: bool,
    /// Whether it goes with every request, whatever the message.
    pub always_sent: bool,
    /// Whether it does so where the budget is wide. It is small, and people ask for it in too many
    /// ways to foresee.
    pub sent_if_there_is_room: bool,
    /// Requests for it in people's words, for the router.
    pub triggers: Vec<String>,
    /// The main arguments, each with a short hint or none. A model with a small window is given
    /// these in place of their descriptions. A small model is given no others, since it would fill them all in.
    pub essentials: &'static [(&'static str, &'static str)],
    /// Tools that it is of little use without, and that are sent with it.
    pub companions: &'static [&'static str],
    pub offered: Offered,
    /// Whether the same call may run again in a turn once anything has changed. For a tool that
    /// would add or send the same thing twice, it takes more than that: see `pipeline/repeats.rs`.
    pub repeatable: bool,
    /// Whether it calls `Calling::act_outside` itself. If not, a tool with outside effects is taken
    /// to have had them as soon as it is run.
    pub says_when_it_acts: bool,
    /// Whether the text that it shows becomes part of the reply, so that the model need not retype it.
    pub speaks: bool,
    /// Whether calls to it may run at the same time as their neighbours.
    pub side_by_side: bool,
    /// How long a call may go without progress.
    pub limit: Duration,
}

impl Spec {
    pub fn new(name: &str, description: &str, parameters: Value, effect: Effect) -> Self {
        let (name, description) = (name.to_owned(), description.to_owned());
        Self {
            definition: ToolDefinition { name, description, parameters },
            effect,
            built_in: false,
            origin: None,
            identity: None,
            duty: None,
            asks: false,
            always_sent: false,
            sent_if_there_is_room: false,
            triggers: Vec::new(),
            essentials: &[],
            companions: &[],
            offered: |_, _| Ok(true),
            repeatable: false,
            says_when_it_acts: false,
            speaks: false,
            side_by_side: effect == Effect::Reads,
            limit: USUAL_LIMIT,
        }
    }

    /// The name that the model calls it by.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The name that people know the tool by.
    pub fn title(&self) -> &str {
        self.origin.as_ref().map_or(self.name(), |origin| &origin.tool)
    }

    pub fn source(&self) -> Option<String> {
        self.origin.as_ref().map(|origin| origin.server.clone())
    }

    /// Whether it goes with every request. A small model reads slowly, so for it nothing does.
    pub(crate) fn is_core(&self, budget: &Budget, to_small_model: bool) -> bool {
        !to_small_model && (self.always_sent || self.sent_if_there_is_room && budget.is_wide)
    }

    /// Whether the router decides when it is sent.
    pub(crate) fn is_routed(&self, budget: &Budget, to_small_model: bool) -> bool {
        !self.is_core(budget, to_small_model) && self.duty != Some(Duty::ReadsResults)
    }

    pub(crate) fn definition_for(&self, budget: &Budget, is_small_model: bool) -> ToolDefinition {
        let mut definition = self.definition.clone();
        if is_small_model
            && !self.essentials.is_empty()
            && let Some(Value::Object(properties)) = definition.parameters.get_mut("properties")
        {
            properties
                .retain(|name, _| self.essentials.iter().any(|(essential, _)| essential == name));
        }
        if budget.is_cramped() && !self.essentials.is_empty() {
            strip_to_types(&mut definition.parameters);
        }
        if budget.lean {
            for (name, hint) in self.essentials {
                let property = definition.parameters.pointer_mut(&format!("/properties/{name}"));
                let Some(Value::Object(property)) = property else { continue };
                property.shift_remove("description");
                if !hint.is_empty() {
                    property.insert("description".to_owned(), (*hint).into());
                }
            }
        }
        definition
    }
}

/// Leaves a schema's names, types and choices. A call is still checked against all of it.
fn strip_to_types(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else { return };
    for key in ["description", "additionalProperties", "minimum", "minItems", "maxItems"] {
        schema.shift_remove(key);
    }
    schema.get_mut("items").into_iter().for_each(strip_to_types);
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(strip_to_types);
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

/// A job that the loop itself needs some tool to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Pages through what was too long to send. It is sent whenever the history has a handle.
    ReadsResults,
    FindsTools,
    LoadsSkills,
    Delegates,
    HandsOver,
}
