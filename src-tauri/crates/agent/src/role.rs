//! Who holds a conversation, and what that leaves it able to do.

use std::sync::Arc;

use base::{Error, Result, one_line, shorten, text};
use extensions::{agents::Profile, definitions::Definitions};
use serde::{Deserialize, Serialize};
use store::{ChatId, ChatState, Store};

/// How many agents are described to a model. It can still name the rest.
const DESCRIBED: usize = 12;

/// Every agent that has held the chat since the user last chose, the present one last.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Holders(Vec<String>);

impl ChatState for Holders {
    const KEY: &'static str = "holders";
}

/// Empty while the assistant itself holds the conversation.
#[derive(Clone)]
pub struct Role {
    holders: Vec<Arc<Profile>>,
    /// Whom the conversation may go to next.
    pub peers: Vec<Arc<Profile>>,
}

impl Role {
    /// Fails if a holder's file is gone or broken, since its limits would go with it.
    pub(crate) fn of(store: &Store, profiles: &Definitions<Profile>, chat: ChatId) -> Result<Self> {
        let Holders(names) = store.chat_state().get(chat)?;
        let find = |name: &String| profiles.find(name).ok_or_else(|| missing(name));
        let holders = names.iter().map(find).collect::<Result<Vec<_>>>()?;
        let mut peers = all(profiles);
        peers.retain(|peer| holders.last().is_none_or(|last| last.may_hand_to(peer)));
        Ok(Self { holders, peers })
    }

    /// The new role, if the chat has changed hands.
    pub(crate) fn successor(
        &self,
        store: &Store,
        profiles: &Definitions<Profile>,
        chat: ChatId,
    ) -> Result<Option<Self>> {
        let Holders(names) = store.chat_state().get(chat)?;
        if names.iter().eq(self.holders.iter().map(|holder| &holder.about.name)) {
            return Ok(None);
        }
        Self::of(store, profiles, chat).map(Some)
    }

    pub fn holder(&self) -> Option<&Profile> {
        self.holders.last().map(|holder| &**holder)
    }

    /// A tool must be allowed to every holder, so that no handoff can gain one.
    pub fn allows(&self, tool: &str) -> bool {
        self.holders.iter().all(|holder| holder.allows(tool))
    }

    /// The holder's own part of the system text. `handoff` is the tool that passes the chat on.
    pub(crate) fn prompt(&self, handoff: &str) -> Option<String> {
        let Profile { about, prompt, .. } = self.holder()?;
        let name = &about.name;
        let mut text =
            format!("You are the agent “{name}” in Factotum, a personal assistant.\n\n{prompt}");
        if !self.peers.is_empty() {
            let peers = roster(&self.peers);
            text += &format!(
                "\n\nIf the next step is one of these agents' work, call {handoff}:\n{peers}"
            );
        }
        Some(text)
    }
}

/// The agent that holds a chat, unless the assistant does.
pub fn holder(store: &Store, chat: ChatId) -> Result<Option<String>> {
    Ok(store.chat_state().get::<Holders>(chat)?.0.pop())
}

/// Gives a chat to an agent or back to the assistant. That lifts the limits of all who held it before.
pub fn give_chat(store: &Store, chat: ChatId, to: Option<&Profile>) -> Result<()> {
    let holders = Holders(to.iter().map(|agent| agent.about.name.clone()).collect());
    store.chat_state().update(chat, |stored| *stored = holders)
}

/// Hands a chat on. The limits of all who held it before still apply.
pub fn pass_chat(store: &Store, chat: ChatId, to: &Profile) -> Result<()> {
    store.chat_state().update(chat, |Holders(names)| {
        names.retain(|name| *name != to.about.name);
        names.push(to.about.name.clone());
    })
}

pub fn all(profiles: &Definitions<Profile>) -> Vec<Arc<Profile>> {
    profiles.loaded().into_iter().map(|(profile, _)| profile).collect()
}

pub fn profile(profiles: &Definitions<Profile>, name: &str) -> Result<Arc<Profile>> {
    let problem = || profiles.problem_of(name).unwrap_or_else(|| not_among(name, &all(profiles)));
    profiles.find(name).ok_or_else(problem)
}

/// A line for each agent, for the model.
pub fn roster(agents: &[Arc<Profile>]) -> String {
    let line = |agent: &Arc<Profile>| {
        let about = one_line(&agent.about.description.en);
        format!("- {}: {}", agent.about.name, shorten(&about, 160))
    };
    agents.iter().take(DESCRIBED).map(line).collect::<Vec<_>>().join("\n")
}

pub fn not_among(name: &str, agents: &[Arc<Profile>]) -> Error {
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

fn missing(name: &str) -> Error {
    Error::new(
        "agent_missing",
        text!(
            "This chat was passed to the agent {name}, but the agent's file is missing or cannot be loaded.",
            "此对话曾交给智能体 {name}，但它的文件已不存在或无法加载。"
        ),
        text!(
            "Go back to the assistant, or fix the agent in Settings > Advanced > Agents.",
            "请切回助手，或在“设置 > 高级 > 智能体”中修复该智能体。"
        ),
    )
}
