//! The user's choices about which tools may run.

use std::collections::BTreeMap;

use base::Result;
use extensions::mcp::ToolNames;
use serde::{Deserialize, Serialize};
use store::{Setting, Store};
use ts_rs::TS;

use super::{Effect, Spec};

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
        match self.find(key(spec), spec.name(), fingerprint(spec).as_deref()) {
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
    pub fn denies(&self, name: &str) -> bool {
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
                permissions.put(key(spec), spec.name(), choice);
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

fn key(spec: &Spec) -> &str {
    spec.identity.as_deref().unwrap_or(spec.name())
}

fn fingerprint(spec: &Spec) -> Option<String> {
    spec.origin.as_ref().map(|origin| origin.fingerprint.clone())
}
