//! The tools that Factotum comes with.

mod add_task;
mod discovery;
mod files;
mod list_tasks;
mod project;
mod recall;
mod report;
mod update_task;
pub(crate) mod wording;

use std::{marker::PhantomData, sync::Arc, time::Duration};

use async_trait::async_trait;
use base::{Error, Result, Text, explain, text};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::wording::describe_due;
use crate::{
    Calling, Effect, Output, Review, Run, Spec, Tool, ToolSource,
    tools::{Offered, USUAL_LIMIT, schema_of},
};

/// A built-in tool is the type of its arguments. [`Spec`] explains the constants.
pub(crate) trait Command: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    const DESCRIPTION: &str;
    const EFFECT: Effect;
    const ESSENTIALS: Option<&[(&str, &str)]> = None;
    const ASKS: bool = false;
    const TRIGGERS: &[&str] = &[];
    const COMPANIONS: &[&str] = &[];
    const OFFERED: Offered = |_, _| Ok(true);
    const REPEATABLE: bool = false;
    const SAYS_WHEN_IT_ACTS: bool = false;
    const LIMIT: Duration = USUAL_LIMIT;

    /// See [`Tool::review`].
    fn review(&self, _run: &Run) -> Result<Review> {
        Ok(Review::default())
    }

    /// Stop can come only where this waits, so it must not wait between a write and its result.
    fn run(self, run: &Calling<'_>) -> impl Future<Output = Result<Output>> + Send;
}

pub struct BuiltIn(Vec<Arc<dyn Tool>>);

impl Default for BuiltIn {
    fn default() -> Self {
        let own = vec![
            tool::<add_task::AddTask>(),
            tool::<list_tasks::ListTasks>(),
            tool::<update_task::UpdateTask>(),
            tool::<report::GetTaskReport>(),
            tool::<report::SaveReport>(),
            tool::<crate::routines::AddRoutine>(),
            tool::<project::EditProject>(),
            tool::<files::ImportTasks>(),
            tool::<files::ExportTasks>(),
            tool::<discovery::FindTools>(),
            tool::<discovery::UseSkill>(),
            tool::<recall::ReadResult>(),
            tool::<recall::SearchChats>(),
        ];
        let others = [
            crate::memory::tools(),
            crate::workspace::tools(),
            crate::notes::tools(),
            crate::web::tools(),
            crate::programs::tools(),
            crate::plan::tools(),
        ];
        Self([own, others.concat()].concat())
    }
}

#[async_trait]
impl ToolSource for BuiltIn {
    async fn tools(&self) -> Vec<Arc<dyn Tool>> {
        self.0.clone()
    }
}

struct Typed<C>(Spec, PhantomData<fn() -> C>);

pub(crate) fn tool<C: Command>() -> Arc<dyn Tool> {
    tool_with::<C>(|_| {})
}

/// For a tool whose description depends on what the user has installed.
pub(crate) fn tool_with<C: Command>(adjust: impl FnOnce(&mut Spec)) -> Arc<dyn Tool> {
    let mut spec = Spec {
        built_in: true,
        asks: C::ASKS,
        essentials: C::ESSENTIALS,
        triggers: C::TRIGGERS.iter().map(|&phrase| phrase.to_owned()).collect(),
        companions: C::COMPANIONS,
        offered: C::OFFERED,
        repeatable: C::REPEATABLE,
        says_when_it_acts: C::SAYS_WHEN_IT_ACTS,
        limit: C::LIMIT,
        ..Spec::new(C::NAME, C::DESCRIPTION, schema_of::<C>(), C::EFFECT)
    };
    adjust(&mut spec);
    Arc::new(Typed::<C>(spec, PhantomData))
}

impl<C: Command> Typed<C> {
    fn read(&self, mut arguments: Value) -> Result<C> {
        // Small models fill the arguments that they have no use for with blanks. Where a blank is
        // a real value, such as the text to put in another's place, the tool keeps it by requiring it.
        let required = self.0.definition.parameters["required"].as_array();
        let is_required =
            |name: &str| required.is_some_and(|all| all.iter().any(|one| one == name));
        if let Value::Object(fields) = &mut arguments {
            fields.retain(|name, value| match value {
                _ if is_required(name) => true,
                Value::String(text) => !text.trim().is_empty(),
                Value::Array(items) => !items.is_empty(),
                _ => true,
            });
        }
        C::deserialize(arguments).map_err(unreadable)
    }
}

#[async_trait]
impl<C: Command> Tool for Typed<C> {
    fn spec(&self) -> &Spec {
        &self.0
    }

    fn review(&self, arguments: &Value, run: &Run) -> Result<Review> {
        self.read(arguments.clone())?.review(run)
    }

    async fn run(&self, arguments: Value, call: &Calling<'_>) -> Result<Output> {
        self.read(arguments)?.run(call).await
    }
}

fn unreadable(cause: serde_json::Error) -> Error {
    let Text { en, zh } = explain(&cause);
    Error::new(
        "invalid_arguments",
        text!("The arguments are not valid: {en}", "参数无效：{zh}"),
        text!(
            "Call it again, corrected. Task ids are numbers from list_tasks.",
            "请更正后重新调用。任务编号是 list_tasks 返回的数字。"
        ),
    )
}
