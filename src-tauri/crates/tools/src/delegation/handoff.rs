use agent::{Calling, Duty, Effect, Output, Reading, Scene, Spec, Want, role};
use base::{Error, Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use store::Call;

use super::{introduce_agents, names_an_agent};
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

/// In one turn.
const MAX_HOPS: usize = 8;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Handoff {
    agent: String,
    /// What is left for it to do
    note: Option<String>,
}

impl BuiltIn for Handoff {
    const NAME: &str = "handoff";
    const TITLE: [&str; 2] = ["Pass the conversation on", "转交对话"];
    const DESCRIPTION: &str =
        "Pass this conversation to another agent, which then talks to the user in your place.";
    const EFFECT: Effect = Effect::Writes;
    const DUTY: Option<Duty> = Some(Duty::HandsOver);
    const REPEATABLE: bool = true;
    const TRIGGERS: &[&str] =
        &["hand this conversation over to another agent", "把对话转交给其他智能体"];

    fn adjust(spec: &mut Spec, kit: &Kit) {
        introduce_agents(spec, kit);
    }

    fn wanted(_: &Scene, reading: &Reading, kit: &Kit) -> Result<Want> {
        Ok(Want::Needed.when(names_an_agent(reading, kit)))
    }

    fn card(&self) -> Card {
        Card::Handoff { agent: self.agent.clone() }
    }

    fn doing(&self) -> Option<Text> {
        let name = &self.agent;
        Some(text!("Passing the conversation to {name}…", "正在把对话转交给 {name}…"))
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let peers = &call.role.peers;
        let found = kit.profiles.find(&self.agent);
        let next = found.filter(|next| peers.iter().any(|peer| peer.about.name == next.about.name));
        let next = next.ok_or_else(|| role::not_among(&self.agent, peers))?;
        let name = &next.about.name;

        let turn = call.store.turns().get(call.turn)?;
        let worked = |step: &&Call| step.outcome.as_ref().is_some_and(|it| it.error.is_none());
        let done: Vec<_> = turn.calls().filter(worked).collect();
        let receiver = |step: &&Call| kit.profiles.find(step.arguments["agent"].as_str()?);
        let since_any_work = done.iter().rev().take_while(|step| step.tool == Self::NAME);
        let receivers = since_any_work.filter_map(receiver).map(|agent| agent.about.name.clone());
        let holders: Vec<_> = [name.clone()].into_iter().chain(receivers).collect();
        // The holders are newest first, so the first pair is this pass and the rest are earlier ones.
        let mut passes = holders.windows(2);
        if passes.next().is_some_and(|this| passes.any(|earlier| earlier == this)) {
            return Err(call.halt(ping_pong()));
        }
        if done.iter().filter(|step| step.tool == Self::NAME).count() >= MAX_HOPS {
            return Err(call.halt(too_many_hops()));
        }

        role::pass_chat(&call.store, call.chat, &next)?;
        agent::expect_only_words(call, &turn)?;
        let data = format!("The conversation is now with {name}. As {name}, carry on from here.");
        let line = text!("Passed the conversation to {name}", "已将对话转交给 {name}");
        Ok(Output::new(data, line).showing(self.note.unwrap_or_default()))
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
            "Go back to the assistant, or edit each agent's description to say which work it should handle.",
            "请切回助手，或在各智能体的描述中写清分工。"
        ),
    )
}

fn too_many_hops() -> Error {
    Error::new(
        "hop_limit",
        text!(
            "The conversation was passed between agents {MAX_HOPS} times without an answer, so it was stopped.",
            "对话已转交 {MAX_HOPS} 次仍没有答复，已将其停止。"
        ),
        text!(
            "Send a message to continue, or go back to the assistant.",
            "可以发送消息让它继续，或切回助手。"
        ),
    )
}
