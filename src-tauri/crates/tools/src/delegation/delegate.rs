use std::time::Duration;

use agent::{Calling, Duty, Effect, Output, Reading, Review, Scene, Spec, Want, role};
use base::{Error, Result, Text, shorten, text};
use schemars::JsonSchema;
use serde::Deserialize;
use store::{Actor, Call, Outcome, Turn, TurnState};

use super::{DELEGATE, introduce_agents, names_an_agent};
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

/// An agent may give work to another, but that one must do it itself.
const MAX_DEPTH: usize = 2;
const SHOWN: usize = 4_000;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Delegate {
    agent: String,
    /// The whole job. The agent sees nothing of this chat
    #[schemars(length(min = 1))]
    task: String,
}

impl BuiltIn for Delegate {
    const NAME: &str = DELEGATE;
    const TITLE: [&str; 2] = ["Give an agent a job", "把工作交给智能体"];
    const DESCRIPTION: &str = "Give a job to an agent that works apart and returns only its result. \
        Calls made together run in parallel.";
    const EFFECT: Effect = Effect::Writes;
    const DUTY: Option<Duty> = Some(Duty::Delegates);
    const REPEATABLE: bool = true;
    /// Its rounds bound it, and it may wait for the user.
    const LIMIT: Duration = Duration::from_hours(24 * 7);
    const TRIGGERS: &[&str] = &[
        "use sub-agents for this",
        "delegate this",
        "research these in parallel",
        "交给子智能体",
        "并行调研",
    ];

    fn adjust(spec: &mut Spec, kit: &Kit) {
        introduce_agents(spec, kit);
        spec.side_by_side = true;
        // A request that fits one of the user's own agents brings the tool. The built-in agents
        // wait to be named, so that a user who wants none never meets them.
        for (agent, built_in) in kit.profiles.loaded() {
            if !built_in {
                spec.triggers.push(agent.about.description.en.clone());
            }
        }
    }

    fn wanted(_: &Scene, reading: &Reading, kit: &Kit) -> Result<Want> {
        Ok(Want::Needed.when(names_an_agent(reading, kit)))
    }

    fn card(&self) -> Card {
        Card::Delegation
    }

    fn doing(&self) -> Option<Text> {
        let name = &self.agent;
        Some(text!("Waiting for {name}…", "正在等待 {name}…"))
    }

    fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        if scene.depth >= MAX_DEPTH {
            return Err(Error::new(
                "depth_limit",
                text!(
                    "Work can be delegated only {MAX_DEPTH} levels deep.",
                    "工作最多只能向下委派 {MAX_DEPTH} 层。"
                ),
                text!("Do this part yourself.", "请自己完成这一部分。"),
            ));
        }
        role::profile(&kit.profiles, &self.agent).map(|_| Review::default())
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let profile = role::profile(&kit.profiles, &self.agent)?;
        let name = &profile.about.name;
        let actor = Actor::Agent { name: name.clone() };
        let inherited = self.earlier_attempts(call)?;
        let child = call.store.turns().begin_child((call.turn, call.id()), &actor, &self.task)?;
        role::give_chat(&call.store, child.0, Some(&profile))?;
        call.run_child(child, inherited).await;

        let turn = call.store.turns().get(child.1)?;
        for outcome in turn.calls().filter_map(|step| step.outcome.as_ref()) {
            if outcome.left_something() {
                call.account_for(outcome);
            }
        }
        if turn.state != TurnState::Done {
            let error = unfinished(name, &turn);
            let mut told = error.clone();
            told.message.en += &call.store.turns().outside_report(call.turn, call.id())?;
            return Ok(Output { data: told.for_model().into(), outcome: error.into() });
        }
        let result = turn.closing_words().map_or("(It finished without a word.)", str::trim);
        Ok(Output::new(result, text!("{name} finished", "{name} 已完成"))
            .showing(shorten(result, SHOWN)))
    }
}

impl Delegate {
    /// The calls of this turn's agents that had the same job, or did not finish theirs. A new agent
    /// knows nothing of them, and must not send or add the same things again.
    fn earlier_attempts(&self, scene: &Scene) -> Result<Vec<Call>> {
        let is_attempt = |call: &&Call| {
            let counts = |it: &Outcome| it.error.is_some() || call.arguments["task"] == self.task;
            call.tool == DELEGATE && call.outcome.as_ref().is_some_and(counts)
        };
        let (turn, mut calls) = (scene.store.turns().get(scene.turn)?, Vec::new());
        for &child in turn.calls().filter(is_attempt).flat_map(|call| &call.children) {
            calls.extend(scene.store.turns().get(child)?.calls().cloned());
        }
        Ok(calls)
    }
}

fn unfinished(name: &str, turn: &Turn) -> Error {
    let stopped = text!("The agent was stopped.", "该智能体已被停止。");
    let why = turn.error.as_ref().map_or(stopped, |error| error.message.clone());
    Error::new(
        "agent_failed",
        text!("{name} did not finish. {why}", "{name} 未能完成。{why}", why),
        text!(
            "The changes that it has made so far are kept. Check them, then give it a smaller job or tell the user.",
            "它已做的更改仍然有效。请先确认，再给它更小的任务，或告知用户。"
        ),
    )
}
