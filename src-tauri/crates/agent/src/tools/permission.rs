//! Whether a call may run. Only the user's own choices decide it.

use std::{collections::BTreeMap, sync::Arc};

use base::{Error, Result, text};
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

/// The user's choices, by each tool's name on the wire.
#[derive(Default, Serialize, Deserialize)]
pub struct Permissions(BTreeMap<String, Choice>);

#[derive(Serialize, Deserialize)]
struct Choice {
    permission: Permission,
    fingerprint: Option<String>,
}

impl Setting for Permissions {
    const KEY: &'static str = "permissions";
}

impl Permissions {
    pub fn of(&self, spec: &Spec) -> Permission {
        // A denial follows its tool when the server is renamed.
        let denied = |choice: &&Choice| {
            choice.permission == Permission::Deny
                && choice.fingerprint.is_some()
                && choice.fingerprint == fingerprint(spec)
        };
        match self.0.get(&spec.definition.name).or_else(|| self.0.values().find(denied)) {
            Some(Choice { permission: Permission::Allow, fingerprint: then })
                if *then != fingerprint(spec) =>
            {
                Permission::Ask
            }
            Some(choice) => choice.permission,
            None if spec.asks || spec.effect == Effect::Outside => Permission::Ask,
            None => Permission::Allow,
        }
    }

    /// The tools that the user has let run without asking.
    pub fn allowed(&self) -> impl Iterator<Item = &str> {
        let allowed = self.0.iter().filter(|(_, choice)| choice.permission == Permission::Allow);
        allowed.map(|(name, _)| name.as_str())
    }

    pub fn choose(store: &Store, specs: &[&Spec], permission: Permission) -> Result<()> {
        let choice = |spec: &&Spec| {
            (spec.definition.name.clone(), Choice { permission, fingerprint: fingerprint(spec) })
        };
        store.update_setting(|Self(choices)| choices.extend(specs.iter().map(choice)))
    }
}

impl Agent {
    /// Those of `tools` that are worth telling a model of, since they would not refuse.
    pub(crate) fn usable(
        &self,
        tools: Vec<Arc<dyn Tool>>,
        chat: Option<ChatId>,
    ) -> Result<Vec<Arc<dyn Tool>>> {
        let permissions: Permissions = self.store.setting()?;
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
        run.store().note::<Masks>(run.root().0)?.within(&arguments)
    } else {
        Vec::new()
    };
    let every_time = must_ask || matches!(hooks, Some(Ruling::Ask));
    match (run.store().setting::<Permissions>()?.of(spec), hooks) {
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
