//! Whether a call may run. Only the user's own choices decide it.

use std::{collections::BTreeMap, sync::Arc};

use base::{Error, Result, text};
use extensions::mcp::ToolNames;
use serde::{Deserialize, Serialize};
use store::{Attempt, ChatId, Decision, Setting, Store};
use ts_rs::TS;

use super::{Effect, Review, Spec, Tool};
use crate::{Agent, Answer, Ask, Run, hooks::Ruling, model::Masks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Permission {
    Allow,
    Ask,
    Deny,
}

/// The user's choices, by each tool's identity if it has one, and otherwise by its name.
#[derive(Default, Serialize, Deserialize)]
pub struct Permissions(BTreeMap<String, Choice>);

#[derive(Clone, Serialize, Deserialize)]
struct Choice {
    permission: Permission,
    fingerprint: Option<String>,
    /// On the wire, as it was last known.
    #[serde(default)]
    name: Option<String>,
}

impl Setting for Permissions {
    const KEY: &'static str = "permissions";
}

impl Permissions {
    pub fn of(&self, spec: &Spec) -> Permission {
        match self.find(key(spec), &spec.definition.name, fingerprint(spec).as_deref()) {
            Some(Choice { permission: Permission::Allow, fingerprint: then, .. })
                if *then != fingerprint(spec) =>
            {
                Permission::Ask
            }
            Some(choice) => choice.permission,
            None if spec.asks || spec.effect == Effect::Outside => Permission::Ask,
            None => Permission::Allow,
        }
    }

    /// For a tool that is not a server's.
    pub(crate) fn denies(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|choice| choice.permission == Permission::Deny)
    }

    /// The tools that the user has let run without asking.
    pub fn allowed(&self) -> impl Iterator<Item = &str> {
        let allowed = self.0.iter().filter(|(_, choice)| choice.permission == Permission::Allow);
        allowed.map(|(key, choice)| choice.name.as_deref().unwrap_or(key))
    }

    pub fn choose(store: &Store, specs: &[&Spec], permission: Permission) -> Result<()> {
        store.settings().update(|permissions: &mut Self| {
            for spec in specs {
                let choice = Choice { permission, fingerprint: fingerprint(spec), name: None };
                permissions.put(key(spec), &spec.definition.name, choice);
            }
        })
    }

    /// Ties to each of a server's tools the choice that now applies to it, so that no edit of the
    /// server can part them.
    pub fn tie(store: &Store, tools: &[ToolNames]) -> Result<()> {
        store.settings().update(|permissions: &mut Self| {
            for ToolNames { identity, wire, fingerprint } in tools {
                if let Some(choice) =
                    permissions.find(identity, wire, Some(fingerprint.as_str())).cloned()
                {
                    permissions.put(identity, wire, choice);
                }
            }
        })
    }

    /// A restriction also holds for a server that was removed and added again.
    fn find(&self, key: &str, name: &str, fingerprint: Option<&str>) -> Option<&Choice> {
        let restricts = |choice: &&Choice| {
            let is_same = fingerprint.is_some() && choice.fingerprint.as_deref() == fingerprint;
            choice.permission != Permission::Allow
                && (is_same || choice.name.as_deref() == Some(name))
        };
        self.0.get(key).or_else(|| self.0.get(name)).or_else(|| self.0.values().find(restricts))
    }

    fn put(&mut self, key: &str, name: &str, choice: Choice) {
        self.0.remove(name);
        self.0.insert(key.to_owned(), Choice { name: Some(name.to_owned()), ..choice });
    }
}

impl Agent {
    /// Those of `tools` that are worth telling a model of, since they would not refuse.
    pub(crate) fn usable(
        &self,
        tools: Vec<Arc<dyn Tool>>,
        chat: Option<ChatId>,
    ) -> Result<Vec<Arc<dyn Tool>>> {
        let permissions: Permissions = self.store.settings().get()?;
        let mut usable = Vec::new();
        for tool in tools {
            let spec = tool.spec();
            if permissions.of(spec) != Permission::Deny && (spec.offered)(&self.store, chat)? {
                usable.push(tool);
            }
        }
        Ok(usable)
    }
}

fn key(spec: &Spec) -> &str {
    spec.identity.as_deref().unwrap_or(&spec.definition.name)
}

fn fingerprint(spec: &Spec) -> Option<String> {
    spec.origin.as_ref().map(|origin| origin.fingerprint.clone())
}

/// `hooks` is what the user's hooks made of the call.
pub(super) async fn decide(
    run: &Run,
    attempt: &Attempt,
    spec: &Spec,
    Review { preview, must_ask }: Review,
    hooks: Option<&Ruling>,
    confirmed: bool,
) -> Result<Decision> {
    let Attempt { actor, tool, source, arguments, .. } = attempt.clone();
    let leaves = spec.origin.is_some() || spec.effect == Effect::Outside;
    let private = if leaves {
        run.store().chat_state().get::<Masks>(run.root().0)?.within(&arguments)
    } else {
        Vec::new()
    };
    let every_time = must_ask || matches!(hooks, Some(Ruling::Ask));
    match (run.store().settings().get::<Permissions>()?.of(spec), hooks) {
        (Permission::Deny, _) | (_, Some(Ruling::Block(_))) => return Ok(Decision::Blocked),
        _ if every_time || !private.is_empty() => {}
        _ if confirmed => return Ok(Decision::Approved),
        (Permission::Allow, _) | (_, Some(Ruling::Allow)) => return Ok(Decision::Allowed),
        (Permission::Ask, _) => {}
    }
    let ask = Ask::Approval { tool, source, arguments, private, preview, every_time };
    Ok(match run.ask(actor, ask).await {
        Answer::Always if !every_time => {
            Permissions::choose(run.store(), &[spec], Permission::Allow)?;
            Decision::Approved
        }
        Answer::Once | Answer::Always => Decision::Approved,
        Answer::Deny | Answer::Submit { .. } => Decision::Denied,
    })
}

pub(crate) fn denied(spec: &Spec) -> Error {
    let tool = spec.title();
    Error::new(
        "denied",
        text!("{tool} was not allowed to run.", "{tool} 未获准运行。"),
        text!(
            "Nothing was done. Do not try it another way.",
            "未执行任何操作，也不会换一种方式重试。"
        ),
    )
}
