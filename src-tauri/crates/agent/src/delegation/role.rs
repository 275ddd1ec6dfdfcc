//! Who holds a conversation, and what that leaves it able to do.

use std::sync::Arc;

use base::{Error, Result, text};
use extensions::agents::Profile;
use serde::{Deserialize, Serialize};
use store::{ChatId, ChatState};

use super::{HANDOFF, not_among, roster};
use crate::{Agent, router::READ_RESULT};

/// Every agent that has held the chat since the user last chose, the present one last.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Holders(Vec<String>);

impl ChatState for Holders {
    const KEY: &'static str = "holders";
}

/// Empty while the assistant itself holds the conversation.
#[derive(Clone, Default)]
pub(crate) struct Role {
    holders: Vec<Arc<Profile>>,
    /// Whom the conversation may go to next.
    pub(super) peers: Vec<Arc<Profile>>,
}

impl Role {
    /// Fails if a holder's file is gone or broken, since its limits would go with it.
    pub(crate) fn of(agent: &Agent, chat: ChatId) -> Result<Self> {
        let Holders(names) = agent.store.chat_state().get(chat)?;
        let find = |name: &String| agent.profiles.find(name).ok_or_else(|| missing(name));
        let holders = names.iter().map(find).collect::<Result<Vec<_>>>()?;
        let peers = agent.profiles.loaded().into_iter().map(|(peer, _)| peer);
        let peers = peers.filter(|peer| holders.last().is_none_or(|last| last.may_hand_to(peer)));
        Ok(Self { peers: peers.collect(), holders })
    }

    pub(crate) fn holder(&self) -> Option<&Profile> {
        self.holders.last().map(|holder| &**holder)
    }

    /// A tool must be allowed to every holder, so that no handoff can gain one.
    pub(crate) fn allows(&self, tool: &str) -> bool {
        match tool {
            HANDOFF => !self.peers.is_empty(),
            READ_RESULT => true,
            _ => self.holders.iter().all(|holder| holder.allows(tool)),
        }
    }

    /// The holder's own part of the system text.
    pub(crate) fn prompt(&self) -> Option<String> {
        let Profile { about, prompt, .. } = self.holder()?;
        let mut text = format!(
            "You are the agent “{}” in Factotum, a personal assistant.\n\n{prompt}",
            about.name
        );
        if !self.peers.is_empty() {
            let peers = roster(self.peers.iter().map(|peer| &**peer));
            text += &format!(
                "\n\nIf the next step is one of these agents' work, call {HANDOFF}:\n{peers}"
            );
        }
        Some(text)
    }
}

impl Agent {
    /// The agent that holds a chat, unless the assistant does.
    pub fn holder(&self, chat: ChatId) -> Result<Option<String>> {
        Ok(self.store.chat_state().get::<Holders>(chat)?.0.pop())
    }

    /// The user's own choice: it lifts the limits of all who held the chat before.
    pub fn give_chat(&self, chat: ChatId, to: Option<&str>) -> Result<()> {
        let to = to.map(|name| self.profile(name)).transpose()?;
        let holders = Holders(to.iter().map(|agent| agent.about.name.clone()).collect());
        self.store.chat_state().update(chat, |stored| *stored = holders)
    }

    pub(super) fn pass_chat(&self, chat: ChatId, to: &Profile) -> Result<()> {
        self.store.chat_state().update(chat, |Holders(names)| {
            names.retain(|name| *name != to.about.name);
            names.push(to.about.name.clone());
        })
    }

    pub(crate) fn profile(&self, name: &str) -> Result<Arc<Profile>> {
        self.profiles.find(name).ok_or_else(|| {
            if let Some(problem) = self.profiles.problem_of(name) {
                return problem;
            }
            let all: Vec<_> = self.profiles.loaded().into_iter().map(|(one, _)| one).collect();
            not_among(name, &all)
        })
    }
}

fn missing(name: &str) -> Error {
    Error::new(
        "agent_missing",
        text!(
            "This conversation went to the agent {name}, whose file is gone or no longer loads.",
            "此对话曾交给智能体 {name}，但它的文件已不存在或无法加载。"
        ),
        text!(
            "Take the conversation back, or mend the agent in Settings.",
            "请收回对话，或在设置中修复该智能体。"
        ),
    )
}
