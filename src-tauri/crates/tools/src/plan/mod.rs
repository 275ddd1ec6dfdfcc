//! The model's own checklist for a long job. It is no part of the user's tasks.

use agent::{Briefing, Calling, Effect, Output, Reading, Scene, Want};
use base::{Result, Text, one_line, shorten, text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use store::{ChatId, ChatState, Store, TurnId};
use ts_rs::TS;

use crate::{
    card::{Card, PlanStatus, PlanStep},
    declare::{BuiltIn, Declaration, Kit, declare},
};

pub(crate) const TOOLS: &[Declaration] = &[declare::<UpdatePlan>()];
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

impl Plan {
    /// It has no steps if the chat has no plan, or if the plan's turn was regenerated.
    pub fn of(store: &Store, chat: ChatId) -> Result<Self> {
        let plan: Self = store.chat_state().get(chat)?;
        let stands = !plan.steps.is_empty() && store.turns().is_shown(plan.turn)?;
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

/// The plan as its tool last restated it, unless it is finished.
fn unfinished(scene: &Scene) -> Result<Option<String>> {
    let plan = Plan::of(&scene.store, scene.chat)?;
    Ok((plan.done() < plan.steps.len()).then(|| plan.restated()))
}

#[derive(Deserialize, JsonSchema)]
struct UpdatePlan {
    /// The whole plan, each time
    #[schemars(length(max = 20))]
    steps: Vec<PlanStep>,
}

impl BuiltIn for UpdatePlan {
    const NAME: &str = "update_plan";
    const TITLE: [&str; 2] = ["Keep a plan", "记录计划"];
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

    fn wanted(scene: &Scene, _: &Reading, _: &Kit) -> Result<Want> {
        Ok(if unfinished(scene)?.is_some() { Want::AsWell } else { Want::NotYet })
    }

    fn briefing(_: &Scene, _: &Reading) -> Result<Option<Briefing>> {
        Ok(Some(Briefing::fresh(|scene| Ok(unfinished(scene)?.unwrap_or_default()))))
    }

    fn card(&self) -> Card {
        Card::Checklist { steps: self.steps.clone() }
    }

    fn doing(&self) -> Option<Text> {
        Some(text!("Updating the plan…", "正在更新计划…"))
    }

    async fn run(mut self, call: &Calling, _: &Kit) -> Result<Output> {
        for step in &mut self.steps {
            step.text = shorten(&one_line(&step.text), MAX_STEP);
        }
        let plan = Plan { steps: self.steps, turn: call.turn };
        call.store.chat_state().update(call.chat, |stored| *stored = plan.clone())?;
        let (done, all) = (plan.done(), plan.steps.len());
        let line = match plan.steps.iter().find(|step| step.status == PlanStatus::Doing) {
            Some(PlanStep { text: step, .. }) => {
                text!("Plan, {done} of {all} done: {step}", "计划已完成 {done}/{all}：{step}")
            }
            None => text!("Plan, {done} of {all} done", "计划已完成 {done}/{all}"),
        };
        Ok(Output::new(plan.restated(), line))
    }
}
