//! Commands on tools as a whole: their permissions, the audit log and its statistics.

use agent::{Completion, Effect, Permission, Permissions, ToolPhrases};
use base::{Error, Result, text};
use serde::Serialize;
use store::{Activity, ActivityFilter, Statistics};
use ts_rs::TS;

use crate::{Assistant, commands::commands};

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

commands! {
    ToolCommand, ToolReplies;
    blocking {
        fn completions() -> Vec<Completion>;
        fn activity(filter: ActivityFilter) -> Vec<Activity>;
        fn statistics() -> Statistics;
        fn clear_activity() -> ();
    }
    awaited {
        fn tools() -> Vec<ToolEntry>;
        fn set_permission(tools: Vec<String>, permission: Permission) -> ();
    }
}

impl Assistant {
    /// What can follow `/` or `@` in a message.
    pub fn completions(&self) -> Result<Vec<Completion>> {
        Ok(self.0.agent.completions(self.language()))
    }

    pub fn activity(&self, filter: ActivityFilter) -> Result<Vec<Activity>> {
        self.store().activity(&filter)
    }

    fn statistics(&self) -> Result<Statistics> {
        self.store().statistics()
    }

    fn clear_activity(&self) -> Result<()> {
        self.store().clear_activity()
    }

    pub async fn tools(&self) -> Result<Vec<ToolEntry>> {
        let tools = self.0.agent.tools().await;
        let permissions: Permissions = self.store().setting()?;
        let ToolPhrases(mut phrases) = self.store().setting()?;
        let entries = tools.iter().map(|tool| tool.spec()).map(|spec| ToolEntry {
            name: spec.definition.name.clone(),
            title: spec.title().to_owned(),
            source: spec.source(),
            description: spec.definition.description.clone(),
            effect: spec.effect,
            permission: permissions.of(spec),
            phrases: phrases.remove(&spec.definition.name).unwrap_or_default(),
        });
        Ok(entries.collect())
    }

    pub async fn set_permission(&self, tools: Vec<String>, permission: Permission) -> Result<()> {
        let known = self.0.agent.tools().await;
        let find = |tool: &String| {
            known
                .iter()
                .map(|known| known.spec())
                .find(|spec| spec.definition.name == *tool)
                .ok_or_else(|| {
                    Error::new(
                        "not_found",
                        text!("There is no tool called {tool}.", "没有名为 {tool} 的工具。"),
                        text!(
                            "Check that its server is turned on.",
                            "请确认它所属的服务器已启用。"
                        ),
                    )
                })
        };
        Permissions::choose(
            self.store(),
            &tools.iter().map(find).collect::<Result<Vec<_>>>()?,
            permission,
        )
    }
}
