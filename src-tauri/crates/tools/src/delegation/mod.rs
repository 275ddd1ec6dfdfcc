//! Other agents: those that a job is given to, and those that the conversation is passed to.

mod delegate;
mod handoff;

use agent::{Reading, Spec, role};

use crate::declare::{Declaration, Kit, declare};

pub(crate) const DELEGATE: &str = "delegate";
pub(crate) const TOOLS: &[Declaration] =
    &[declare::<delegate::Delegate>(), declare::<handoff::Handoff>()];

fn introduce_agents(spec: &mut Spec, kit: &Kit) {
    let roster = role::roster(&role::all(&kit.profiles));
    spec.definition.description += &format!(" The agents:\n{roster}");
}

fn names_an_agent(reading: &Reading, kit: &Kit) -> bool {
    let message = reading.message.to_lowercase().replace(' ', "-");
    let joins = |next: Option<char>| next.is_some_and(|next| next.is_ascii_alphanumeric());
    let stands_alone = |(at, name): (usize, &str)| {
        !joins(message[..at].chars().next_back())
            && !joins(message[at + name.len()..].chars().next())
    };
    role::all(&kit.profiles)
        .iter()
        .any(|agent| message.match_indices(&agent.about.name).any(stands_alone))
}
