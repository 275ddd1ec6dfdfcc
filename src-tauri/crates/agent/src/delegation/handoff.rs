use base::{Error, Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use store::Call;

use super::{HANDOFF, not_among};
use crate::{
    Calling, Effect, Output,
    builtin::{Command, wording},
};

/// In one turn.
const MAX_HOPS: usize = 8;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Handoff {
    agent: String,
    /// What is left for it to do
    note: Option<String>,
}

impl Command for Handoff {
    const NAME: &str = HANDOFF;
    const DESCRIPTION: &str =
        "Pass this conversation to another agent, which then talks to the user in your place.";
    const EFFECT: Effect = Effect::Writes;
    const REPEATABLE: bool = true;
    const TRIGGERS: &[&str] =
        &["hand this conversation over to another agent", "把对话转交给其他智能体"];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let peers = run.role().peers;
        let found = run.agent.profiles.find(&self.agent);
        let next = found.filter(|next| peers.iter().any(|peer| peer.about.name == next.about.name));
        let next = next.ok_or_else(|| not_among(&self.agent, &peers))?;
        let name = &next.about.name;

        let turn = run.store().turns().get(run.turn)?;
        let worked = |call: &&Call| call.outcome.as_ref().is_some_and(|it| it.error.is_none());
        let done: Vec<_> = turn.calls().filter(worked).collect();
        let receiver = |call: &&Call| run.agent.profiles.find(call.arguments["agent"].as_str()?);
        let since_any_work = done.iter().rev().take_while(|call| call.tool == HANDOFF);
        let receivers = since_any_work.filter_map(receiver).map(|agent| agent.about.name.clone());
        // Newest first, so its first two are the pass that is being made.
        let path: Vec<_> = [name.clone()].into_iter().chain(receivers).collect();
        if path.windows(2).skip(1).any(|pass| *pass == path[..2]) {
            return Err(run.halt(ping_pong()));
        }
        if done.iter().filter(|call| call.tool == HANDOFF).count() >= MAX_HOPS {
            return Err(run.halt(too_many_hops()));
        }

        run.agent.pass_chat(run.chat, &next)?;
        run.take_role()?;
        let mut outcome = wording::outcome(
            text!("Passed the conversation to {name}", "已将对话转交给 {name}"),
            [],
        );
        outcome.text = self.note;
        let data = format!("The conversation is now with {name}. As {name}, carry on from here.");
        Ok(Output { data: data.into(), outcome })
    }
}

fn ping_pong() -> Error {
    Error::new(
        "ping_pong",
        text!(
            "The agents kept passing the conversation back and forth, so they were stopped.",
            "智能体一直在来回转交对话，已将其停止。"
        ),
        text!(
            "Take the conversation back, or make each agent's description say what is its work.",
            "请收回对话，或在各智能体的描述中写清分工。"
        ),
    )
}

fn too_many_hops() -> Error {
    Error::new(
        "hop_limit",
        text!(
            "The conversation changed hands {MAX_HOPS} times without an answer, so it was stopped.",
            "对话已转交 {MAX_HOPS} 次仍没有答复，已将其停止。"
        ),
        text!(
            "Send a message to go on, or take the conversation back.",
            "可以发送消息让它继续，或收回对话。"
        ),
    )
}
