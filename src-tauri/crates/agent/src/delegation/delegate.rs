use std::time::Duration;

use base::{Error, Result, Text, shorten, text};
use schemars::JsonSchema;
use serde::Deserialize;
use store::{Actor, Call, Outcome, Turn, TurnState};

use super::DELEGATE;
use crate::{
    Calling, Effect, Output, Review, Run,
    builtin::{Command, wording},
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

impl Command for Delegate {
    const NAME: &str = DELEGATE;
    const DESCRIPTION: &str = "Give a job to an agent that works apart and returns only its result. \
        Calls made together run in parallel.";
    const EFFECT: Effect = Effect::Writes;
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

    fn review(&self, run: &Run) -> Result<Review> {
        if run.depth >= MAX_DEPTH {
            return Err(Error::new(
                "depth_limit",
                text!(
                    "Work can be handed down only {MAX_DEPTH} times.",
                    "工作最多只能向下委派 {MAX_DEPTH} 层。"
                ),
                text!("Do this part yourself.", "请自己完成这一部分。"),
            ));
        }
        run.agent.profile(&self.agent).map(|_| Review::default())
    }

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let name = run.agent.profile(&self.agent)?.about.name.clone();
        let actor = Actor::Agent { name: name.clone() };
        let inherited = self.earlier_attempts(run)?;
        let child = run.store().turns().begin_child((run.turn, run.id()), &actor, &self.task)?;
        run.agent.give_chat(child.0, Some(&name))?;
        run.run_child(child, inherited).await;

        let turn = run.store().turns().get(child.1)?;
        let outcomes = turn.calls().filter_map(|call| call.outcome.as_ref());
        outcomes
            .filter(|outcome| outcome.left_something())
            .for_each(|outcome| run.account_for(outcome));
        if turn.state != TurnState::Done {
            let error = unfinished(&name, &turn);
            let mut told = error.clone();
            told.message.en += &run.store().turns().outside_report(run.turn, run.id())?;
            return Ok(Output { data: told.for_model().into(), outcome: error.into() });
        }
        let result = turn.closing_words().map_or("(It finished without a word.)", str::trim);
        let mut outcome = wording::outcome(text!("{name} finished", "{name} 已完成"), []);
        outcome.text = Some(shorten(result, SHOWN));
        Ok(Output { data: result.into(), outcome })
    }
}

impl Delegate {
    /// The calls of this turn's agents that had the same job, or did not finish theirs. A new agent
    /// knows nothing of them, and must not send or add the same things again.
    fn earlier_attempts(&self, run: &Run) -> Result<Vec<Call>> {
        let is_attempt = |call: &&Call| {
            let counts = |it: &Outcome| it.error.is_some() || call.arguments["task"] == self.task;
            call.tool == DELEGATE && call.outcome.as_ref().is_some_and(counts)
        };
        let (turn, mut calls) = (run.store().turns().get(run.turn)?, Vec::new());
        for &child in turn.calls().filter(is_attempt).flat_map(|call| &call.children) {
            calls.extend(run.store().turns().get(child)?.calls().cloned());
        }
        Ok(calls)
    }
}

fn unfinished(name: &str, turn: &Turn) -> Error {
    let stopped = text!("It was stopped.", "它被停止了。");
    let Text { en, zh } = turn.error.as_ref().map_or(stopped, |error| error.message.clone());
    Error::new(
        "agent_failed",
        text!("{name} did not finish. {en}", "{name} 未能完成。{zh}"),
        text!(
            "What it changed so far stands. Check that, then give it a smaller job or tell the user.",
            "它已做的更改仍然有效。请先确认，再给它更小的任务，或告知用户。"
        ),
    )
}
