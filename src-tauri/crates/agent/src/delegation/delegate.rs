use std::time::Duration;

use base::{Error, Result, Text, shorten, text};
use schemars::JsonSchema;
use serde::Deserialize;
use store::{Actor, Turn, TurnState};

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
        let child = run.store().begin_child_turn((run.turn, run.id()), &actor, &self.task)?;
        run.agent.give_chat(child.0, Some(&name))?;
        run.run_child(child).await;

        let turn = run.store().turn(child.1)?;
        let outcomes = turn.calls().filter_map(|call| call.outcome.as_ref());
        outcomes
            .filter(|outcome| outcome.left_something())
            .for_each(|outcome| run.account_for(outcome));
        if turn.state != TurnState::Done {
            return Err(unfinished(&name, &turn));
        }
        let result = turn.closing_words().map_or("(It finished without a word.)", str::trim);
        let mut outcome = wording::outcome(text!("{name} finished", "{name} 已完成"), []);
        outcome.text = Some(shorten(result, SHOWN));
        Ok(Output { data: result.into(), outcome })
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
