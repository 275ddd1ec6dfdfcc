//! Other agents: those that a job is given to, and those that the conversation is passed to.

mod delegate;
mod handoff;
mod role;

use std::sync::Arc;

use async_trait::async_trait;
use base::{Error, one_line, shorten, text};
use extensions::{agents::Profile, definitions::Definitions};

pub(crate) use self::role::Role;
use crate::{Run, Spec, Tool, ToolSource, builtin::tool_with};

pub(crate) const DELEGATE: &str = "delegate";
pub(crate) const HANDOFF: &str = "handoff";
/// The rest can still be named, and a wrong name gets the whole list.
const DESCRIBED: usize = 12;

pub struct Delegation(pub Arc<Definitions<Profile>>);

#[async_trait]
impl ToolSource for Delegation {
    async fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let agents = self.0.loaded();
        let roster = roster(agents.iter().map(|(agent, _)| &**agent));
        let introduce =
            |spec: &mut Spec| spec.definition.description += &format!(" The agents:\n{roster}");
        // A request that fits one of the user's own agents brings the tool; the built-in ones
        // wait to be named, so that a user who wants none never meets them.
        let own = agents.iter().filter(|(_, built_in)| !built_in);
        vec![
            tool_with::<delegate::Delegate>(|spec| {
                introduce(spec);
                spec.side_by_side = true;
                spec.triggers.extend(own.map(|(agent, _)| agent.about.description.en.clone()));
            }),
            tool_with::<handoff::Handoff>(introduce),
        ]
    }
}

/// The tools that a message may need because it names an agent.
pub(crate) fn tools_for(run: &Run, message: &str) -> Vec<String> {
    let message = message.to_lowercase().replace(' ', "-");
    let agents = run.agent.profiles.loaded();
    let names_one = agents.iter().any(|(agent, _)| {
        let mut places = message.match_indices(&agent.about.name);
        let joins = |next: Option<char>| next.is_some_and(|next| next.is_ascii_alphanumeric());
        places.any(|(at, name)| {
            !joins(message[..at].chars().next_back())
                && !joins(message[at + name.len()..].chars().next())
        })
    });
    if names_one { vec![DELEGATE.to_owned(), HANDOFF.to_owned()] } else { Vec::new() }
}

fn roster<'a>(agents: impl Iterator<Item = &'a Profile>) -> String {
    let line = |agent: &Profile| {
        let about = one_line(&agent.about.description.en);
        format!("- {}: {}", agent.about.name, shorten(&about, 160))
    };
    agents.take(DESCRIBED).map(line).collect::<Vec<_>>().join("\n")
}

fn not_among(name: &str, agents: &[Arc<Profile>]) -> Error {
    let (name, names) = (shorten(name, 80), agents.iter().map(|agent| agent.about.name.as_str()));
    let names = names.collect::<Vec<_>>().join(", ");
    Error::new(
        "unknown_agent",
        text!(
            "There is no agent called {name} for this.",
            "没有可用于此事的名为 {name} 的智能体。"
        ),
        text!(
            "Choose one of these, or do it yourself: {names}",
            "请从以下智能体中选择，或自己完成：{names}"
        ),
    )
}
