//! Each workflow is a tool, and its steps are calls through the one pipeline.

mod actions;
mod engine;
mod forecast;
mod inputs;
mod ledger;
mod order;
mod report;
mod resume;
mod walk;
mod weight;

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
    time::Duration,
};

use agent::{Answer, Ask, Calling, Effect, Output, Review, Scene, Spec, Tool, ToolSource, role};
use async_trait::async_trait;
use base::{Code, Error, Language, Locking, Result, Text, shorten, text};
use extensions::{
    agents::Profile,
    definitions::Definitions,
    workflows::{DRY_RUN, QUALIFIED, Scope, Step, Work, Workflow},
};
use sandbox::Worker;
use serde_json::Value;
use store::{Actor, TurnId};

use self::{actions::Actions, order::Order};
use crate::slash::Slash;

/// Its steps have their own limits, and it may wait for the user.
const LIMIT: Duration = Duration::from_hours(24 * 7);
const MAX_DESCRIPTION: usize = 1_000;

#[derive(Clone)]
pub struct Workflows {
    slash: Slash,
    profiles: Arc<Definitions<Profile>>,
    /// Where templates are filled in.
    worker: Worker,
    language: Arc<dyn Fn() -> Language + Send + Sync>,
    /// Which are under way in each turn, so that none can start itself through a script.
    under_way: Arc<Mutex<HashSet<(TurnId, String)>>>,
}

impl Workflows {
    pub fn new(
        slash: Slash,
        profiles: Arc<Definitions<Profile>>,
        worker: Worker,
        language: impl Fn() -> Language + Send + Sync + 'static,
    ) -> Self {
        Self { slash, profiles, worker, language: Arc::new(language), under_way: Arc::default() }
    }

    /// What is amiss with a workflow, given the tools and skills that there are now.
    pub fn warnings(&self, workflow: &Workflow, tools: &[Arc<dyn Tool>]) -> Vec<Text> {
        let name = &workflow.about.name;
        let mut warnings = Order::new(workflow, tools).warnings();
        if self.slash.starts_a_skill(name) {
            warnings.push(text!(
                "/{name} starts the skill with the same name. Start this workflow with /{QUALIFIED}{name}, or rename it.",
                "/{name} 会启动同名技能。请用 /{QUALIFIED}{name} 启动此工作流，或给它改名。"
            ));
        }
        warnings
    }
}

impl ToolSource for Workflows {
    fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let mut tools: Vec<Arc<dyn Tool>> = Vec::new();
        for (workflow, built_in) in self.slash.workflows.loaded() {
            let (name, about) = (&workflow.about.name, &workflow.about.description);
            let description =
                format!("{}\nRuns the workflow {name}.", shorten(&about.en, MAX_DESCRIPTION));
            let mut spec = Spec {
                built_in,
                limit: LIMIT,
                triggers: workflow.triggers.clone(),
                repeatable: true,
                speaks: true,
                ..Spec::new(
                    &workflow.wire_name(),
                    &description,
                    inputs::schema(&workflow),
                    Effect::Writes,
                )
            };
            if about.zh != about.en {
                spec.triggers.push(about.zh.clone());
            }
            tools.push(Arc::new(WorkflowTool { source: self.clone(), workflow, spec }));
        }
        tools
    }

    fn direct_call(&self, message: &str, scene: &Scene) -> Result<Option<(String, Value)>> {
        self.slash.check(message)?;
        let Some((workflow, invocation)) = self.slash.workflow(message) else { return Ok(None) };
        check_holder(scene, &workflow)?;
        Ok(Some((workflow.wire_name(), invocation.arguments.into())))
    }
}

/// Refuses a typed workflow that needs more than the agent that holds the chat may use.
fn check_holder(scene: &Scene, workflow: &Workflow) -> Result<()> {
    let Some(holder) = scene.role.holder() else { return Ok(()) };
    let lacks = |tools: &[Arc<dyn Tool>]| Order::new(workflow, tools).check_tools().is_err();
    let is_limited = lacks(scene.tools.allowed()) && !lacks(scene.tools.all());
    if scene.role.allows(&workflow.wire_name()) && !is_limited {
        return Ok(());
    }
    let (agent, name) = (&holder.about.name, &workflow.about.name);
    Err(Error::new(
        "agent_holds_chat",
        text!(
            "The agent {agent} is handling this chat, and is not allowed to run the workflow {name}.",
            "此对话正由智能体 {agent} 负责，它无权运行工作流 {name}。"
        ),
        text!(
            "Go back to the assistant and try again, or run the workflow in a new chat.",
            "请切回助手后重试，或在新对话中运行该工作流。"
        ),
    ))
}

struct WorkflowTool {
    source: Workflows,
    workflow: Arc<Workflow>,
    spec: Spec,
}

#[async_trait]
impl Tool for WorkflowTool {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn review(&self, arguments: &Value, _: &Scene) -> Result<Review> {
        inputs::refuse_strays(&self.workflow, arguments).map(|()| Review::default())
    }

    async fn run(&self, arguments: Value, call: &Calling) -> Result<Output> {
        let (workflow, language) = (&*self.workflow, (self.source.language)());
        let _under_way = UnderWay::begin(&self.source, (call.turn, workflow.about.name.clone()))?;
        let order = Order::new(workflow, call.tools.allowed());
        order.check_tools()?;
        for action in workflow.steps.iter().flat_map(Step::actions) {
            if let Work::Agent { name, .. } = &action.work {
                role::profile(&self.source.profiles, name)?;
            }
        }
        let (worker, dry_run) = (&self.source.worker, arguments[DRY_RUN] == true);
        let context = Context { call, workflow, worker, language, dry_run };
        let inputs = inputs::gather(context, &arguments).await?;
        let invoked = self.source.slash.workflow(&call.store.turns().get(call.turn)?.message);
        let typed = invoked.filter(|_| call.depth == 0).map(|(_, invocation)| invocation);
        match resume::begin(context, &order, &inputs, typed).await? {
            resume::Start::Run(ledger) => {
                engine::run(&Actions::new(context, order, ledger), inputs).await
            }
            resume::Start::AlreadyDone(steps) => Ok(report::already_done(context, &steps)),
        }
    }
}

/// What every part of one run needs.
#[derive(Clone, Copy)]
struct Context<'a> {
    call: &'a Calling,
    workflow: &'a Workflow,
    worker: &'a Worker,
    language: Language,
    dry_run: bool,
}

impl Context<'_> {
    fn name(&self) -> &str {
        &self.workflow.about.name
    }

    fn empty_scope(&self) -> Scope {
        Scope::new(self.worker.clone()).until(self.call.stop_signal())
    }

    fn actor(&self) -> Actor {
        Actor::Workflow { name: self.name().to_owned() }
    }

    /// Nothing if the user declines.
    async fn form(&self, message: &Text, schema: Value) -> Option<Value> {
        let (source, message) = (self.name().to_owned(), message.get(self.language).to_owned());
        match self.call.ask(self.actor(), Ask::Form { source, message, schema }).await {
            Answer::Submit { values } => Some(values),
            _ => None,
        }
    }
}

struct UnderWay<'a>(&'a Workflows, (TurnId, String));

impl<'a> UnderWay<'a> {
    fn begin(source: &'a Workflows, key: (TurnId, String)) -> Result<Self> {
        let is_first = source.under_way.locked().insert(key.clone());
        if is_first { Ok(Self(source, key)) } else { Err(already_running(&key.1)) }
    }
}

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        self.0.under_way.locked().remove(&self.1);
    }
}

fn already_running(name: &str) -> Error {
    Error::new(
        "workflow_running",
        text!(
            "{name} is already running, so it was not started again.",
            "{name} 正在运行，因此没有再次启动。"
        ),
        text!(
            "Wait for it to finish, answer its question, or stop it.",
            "请等它完成、回答它的提问，或将其停止。"
        ),
    )
}

fn tool_denied(spec: &Spec) -> Error {
    let tool = spec.title();
    Error::new(
        Code::ToolDenied,
        text!("{tool} was not allowed to run.", "{tool} 未获准运行。"),
        text!("It is set to Deny in Settings > Tools.", "它在“设置 > 工具”中被设为了“禁止”。"),
    )
}

fn declined(message: Text) -> Error {
    let next = text!(
        "The remaining steps need the user's own answer, so they must not be done another way.",
        "其余步骤需要用户亲自答复，不会换一种方式执行。"
    );
    Error::new(Code::Denied, message, next)
}
