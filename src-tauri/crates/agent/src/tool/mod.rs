//! What a tool is, and what it is given.

mod arguments;
mod calling;
mod permissions;
mod reading;
mod scene;
mod spec;
mod toolbox;

use std::sync::Arc;

use async_trait::async_trait;
use base::{Error, Result, Text};
use serde_json::Value;
use store::{Attachment, Outcome};

pub use self::{
    arguments::mend,
    calling::Calling,
    permissions::{Permission, Permissions},
    reading::{Briefing, Reading, Want},
    scene::Scene,
    spec::{Duty, Effect, Offered, Origin, Spec, USUAL_LIMIT},
    toolbox::Toolbox,
};
pub(crate) use self::{calling::Dispatcher, toolbox::usable};
use crate::events::Preview;

#[async_trait]
pub trait Tool: Send + Sync {
    fn spec(&self) -> &Spec;

    /// Whether a message calls for it, for a reason that likeness would miss.
    fn wanted(&self, _scene: &Scene, _reading: &Reading) -> Result<Want> {
        Ok(Want::ByLikeness)
    }

    /// What the model is told with the message, even in a turn that may not call the tool.
    /// It is asked once a turn, where Stop need not wait for it, so it may embed and search.
    fn briefing(&self, _scene: &Scene, _reading: &Reading) -> Result<Option<Briefing>> {
        Ok(None)
    }

    /// What the model is told whenever it is sent this tool. It goes in the system text, which
    /// providers cache, so it must seldom change.
    fn standing(&self, _scene: &Scene) -> Result<String> {
        Ok(String::new())
    }

    /// Called once a turn that the user began has been answered.
    fn after_turn(&self, _scene: &Scene) -> Result<()> {
        Ok(())
    }

    /// What the user's hooks are given beside a call's own arguments.
    fn hook_fields(&self, _arguments: &Value, _scene: &Scene) -> Vec<HookField> {
        Vec::new()
    }

    /// Looks at a call before permission is decided. One that cannot work fails here, so that the
    /// user is not asked in vain.
    fn review(&self, _arguments: &Value, _scene: &Scene) -> Result<Review> {
        Ok(Review::default())
    }

    /// `arguments` have been checked against the schema.
    ///
    /// A tool that only reads may block as it likes, since Stop and the time limit leave it behind.
    /// Any other is ended only where it awaits, so it must not await between a write and its result.
    async fn run(&self, arguments: Value, call: &Calling) -> Result<Output>;
}

#[async_trait]
pub trait ToolSource: Send + Sync {
    /// Asked at the start of each turn, so it must not wait for anything slow.
    fn tools(&self) -> Vec<Arc<dyn Tool>>;

    /// What a message names with `/` or `@`. It is stored with the message.
    async fn attachments(&self, _message: &str) -> Result<Vec<Attachment>> {
        Ok(Vec::new())
    }

    /// The tool and arguments that a message stands for, if it is itself a call and needs no model.
    /// An error keeps the message from the model.
    fn direct_call(&self, _message: &str, _scene: &Scene) -> Result<Option<(String, Value)>> {
        Ok(None)
    }
}

#[derive(Default)]
pub struct Review {
    /// Shown in place of the arguments, if the user is asked.
    pub preview: Option<Preview>,
    /// Asks even if the tool is always allowed.
    pub must_ask: bool,
    /// Where the user confirms an action rather than permits a tool, the word for it, such as "Create".
    pub verb: Option<Text>,
}

/// An argument under the name, and in the form, that hooks written for other programs expect.
pub struct HookField {
    pub name: &'static str,
    pub argument: &'static str,
    pub value: Value,
}

pub struct Output {
    /// For the model. A string is sent as it is.
    pub data: Value,
    /// For the person.
    pub outcome: Outcome,
}

impl Output {
    pub fn new(data: impl Into<Value>, line: Text) -> Self {
        Self { data: data.into(), outcome: Outcome { line, ..Outcome::default() } }
    }

    /// With text for the person to read under the line, unless it is empty.
    pub fn showing(mut self, text: String) -> Self {
        self.outcome.text = Some(text).filter(|text| !text.is_empty());
        self
    }
}

impl From<Error> for Output {
    fn from(error: Error) -> Self {
        Self { data: error.for_model().into(), outcome: error.into() }
    }
}
