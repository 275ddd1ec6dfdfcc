//! Commands on tools as a whole: their permissions, the audit log and its statistics.

use std::sync::Arc;

use agent::{Effect, Permission, Permissions, Runner, Spec, ToolPhrases};
use base::{Error, Result, text};
use serde::Serialize;
use store::{Activity, ActivityFilter, Statistics, Store};
use tools::{Completion, Slash};
use ts_rs::TS;

use crate::{commands::commands, settings::Settings};

#[derive(Clone, Debug, Serialize, TS)]
pub struct ToolEntry {
    /// On the wire; what the other commands take.
    pub name: String,
    /// As its server spells it.
    pub title: String,
    /// Its server, unless it is built in.
    pub source: Option<String>,
    pub description: String,
    pub effect: Effect,
    pub permission: Permission,
    /// The user's own trigger phrases.
    pub phrases: Vec<String>,
}

pub struct Toolbox {
    pub(crate) store: Arc<Store>,
    pub(crate) runner: Arc<Runner>,
    pub(crate) slash: Slash,
    pub(crate) settings: Arc<Settings>,
}

#[commands]
impl Toolbox {
    /// What can follow `/` or `@` in a message.
    pub fn completions(&self) -> Result<Vec<Completion>> {
        Ok(self.slash.completions(self.settings.language()))
    }

    #[reads(Activity)]
    pub fn activity(&self, filter: ActivityFilter) -> Result<Vec<Activity>> {
        self.store.activity().list(&filter)
    }

    #[reads(Chats, Activity)]
    fn statistics(&self) -> Result<Statistics> {
        self.store.activity().statistics()
    }

    fn clear_activity(&self) -> Result<()> {
        self.store.activity().clear()
    }

    #[command("tools")]
    #[reads(Settings)]
    pub fn list(&self) -> Result<Vec<ToolEntry>> {
        let specs = self.specs();
        let permissions: Permissions = self.store.settings().get()?;
        let ToolPhrases(mut phrases) = self.store.settings().get()?;
        let entries = specs.iter().map(|spec| ToolEntry {
            name: spec.name().to_owned(),
            title: spec.title().to_owned(),
            source: spec.source(),
            description: spec.definition.description.clone(),
            effect: spec.effect,
            permission: permissions.of(spec),
            phrases: phrases.remove(spec.name()).unwrap_or_default(),
        });
        Ok(entries.collect())
    }

    pub fn set_permission(&self, tools: Vec<String>, permission: Permission) -> Result<()> {
        let known = self.specs();
        let mut chosen = Vec::new();
        for tool in &tools {
            let Some(spec) = known.iter().find(|spec| spec.name() == tool) else {
                return Err(Error::new(
                    "not_found",
                    text!("There is no tool called {tool}.", "没有名为 {tool} 的工具。"),
                    text!("Check that its server is turned on.", "请确认它所属的服务器已启用。"),
                ));
            };
            chosen.push(spec);
        }
        Permissions::choose(&self.store, &chosen, permission)
    }
}

impl Toolbox {
    /// Of every tool, whatever its permission.
    pub fn specs(&self) -> Vec<Spec> {
        self.runner.tools().iter().map(|tool| tool.spec().clone()).collect()
    }
}
