//! The model's own checklist for a long job. It is no part of the user's tasks.

use std::sync::Arc;

use base::{Result, one_line, shorten, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use store::{ChatId, ChatState, TurnId};
use ts_rs::TS;

use crate::{
    Agent, Calling, Effect, Output, Run, Tool,
    builtin::{Command, tool, wording},
};

pub(crate) const UPDATE_PLAN: &str = "update_plan";
const MAX_STEP: usize = 160;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Plan {
    pub steps: Vec<PlanStep>,
    /// The turn that last changed it.
    pub turn: TurnId,
}

impl ChatState for Plan {
    const KEY: &'static str = "plan";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct PlanStep {
    pub text: String,
    #[serde(default)]
    pub status: PlanStatus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlanStatus {
    #[default]
    Open,
    Doing,
    Done,
}

impl Plan {
    /// A plan whose turn was regenerated went with it.
    fn of(agent: &Agent, chat: ChatId) -> Result<Self> {
        let plan: Self = agent.store.chat_state().get(chat)?;
        let stands = !plan.steps.is_empty() && agent.store.turns().is_shown(plan.turn)?;
        Ok(if stands { plan } else { Self::default() })
    }

    fn done(&self) -> usize {
        self.steps.iter().filter(|step| step.status == PlanStatus::Done).count()
    }

    fn restated(&self) -> String {
        let lines = self.steps.iter().map(|PlanStep { text, status }| match status {
            PlanStatus::Open => format!("[ ] {text}\n"),
            PlanStatus::Doing => format!("[>] {text}\n"),
            PlanStatus::Done => format!("[x] {text}\n"),
        });
        let (done, all) = (self.done(), self.steps.len());
        format!("Your plan ({done} of {all} done):\n{}", lines.collect::<String>())
    }
}

impl Agent {
    pub fn plan(&self, chat: ChatId) -> Result<Plan> {
        Plan::of(self, chat)
    }
}

/// The plan as its tool last restated it, unless it is finished.
pub(crate) fn unfinished(run: &Run) -> Result<Option<String>> {
    let plan = Plan::of(&run.agent, run.chat)?;
    Ok((plan.done() < plan.steps.len()).then(|| plan.restated()))
}

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    vec![tool::<UpdatePlan>()]
}

#[derive(Deserialize, JsonSchema)]
struct UpdatePlan {
    /// The whole plan, each time
    #[schemars(length(max = 20))]
    steps: Vec<PlanStep>,
}

impl Command for UpdatePlan {
    const NAME: &str = UPDATE_PLAN;
    const DESCRIPTION: &str = "Keep your own checklist for a job of three steps or more, and update \
        it as you go. It is not the user's task list.";
    const EFFECT: Effect = Effect::Writes;
    const REPEATABLE: bool = true;
    const TRIGGERS: &[&str] = &[
        "work through this step by step",
        "keep a checklist as you go",
        "一步一步来做",
        "边做边记录进度",
    ];

    async fn run(mut self, run: &Calling<'_>) -> Result<Output> {
        for step in &mut self.steps {
            step.text = shorten(&one_line(&step.text), MAX_STEP);
        }
        let plan = Plan { steps: self.steps, turn: run.turn };
        run.store().chat_state().update(run.chat, |stored| *stored = plan.clone())?;
        let (done, all) = (plan.done(), plan.steps.len());
        let line = match plan.steps.iter().find(|step| step.status == PlanStatus::Doing) {
            Some(PlanStep { text: step, .. }) => {
                text!("Plan, {done} of {all} done: {step}", "计划已完成 {done}/{all}：{step}")
            }
            None => text!("Plan, {done} of {all} done", "计划已完成 {done}/{all}"),
        };
        Ok(Output { data: plan.restated().into(), outcome: wording::outcome(line, []) })
    }
}
