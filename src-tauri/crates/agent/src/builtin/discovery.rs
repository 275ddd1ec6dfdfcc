//! Tools with which the model reaches what it was not sent: other tools, and skills.

use std::collections::BTreeMap;

use base::{Error, Result, shorten, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Command, wording};
use crate::{
    Calling, Effect, Output, Run,
    ranking::Kind,
    router::{self, Catalog, MAX_RETRIEVED},
};

#[derive(Deserialize, JsonSchema)]
pub(super) struct FindTools {
    /// What you need to do. Omit it to list everything
    query: Option<String>,
}

impl Command for FindTools {
    const NAME: &str = "find_tools";
    const DESCRIPTION: &str = "Find more tools and skills than are listed here.";
    const ESSENTIALS: Option<&[(&str, &str)]> = Some(&[("query", "")]);
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let Some(query) = self.query else { return everything(run) };
        let mut found = Catalog::of(run)?.route(run.store(), &query)?.candidates;
        found.truncate(MAX_RETRIEVED);
        if found.is_empty() {
            return everything(run);
        }
        let tools: Vec<_> = found
            .iter()
            .filter(|one| one.kind == Kind::Tool)
            .map(|tool| tool.key.clone())
            .collect();
        router::offer(run, &tools, &[], MAX_RETRIEVED)?;
        let found = found.iter().map(|one| json!({ "name": one.key, "is": json!(one)["kind"], "for": shorten(&one.description, 120) }));
        let line = text!("Looked for tools for “{query}”", "查找了与“{query}”有关的工具");
        Ok(Output { data: found.collect(), outcome: wording::outcome(line, []) })
    }
}

fn everything(run: &Run) -> Result<Output> {
    let mut tools: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for tool in run.usable_tools()? {
        let source = tool.spec().source().unwrap_or_else(|| "built in".to_owned());
        tools.entry(source).or_default().push(tool.spec().definition.name.clone());
    }
    let skills = run.agent.skills.enabled();
    let skills: Vec<_> =
        skills.iter().filter(|skill| skill.model_invocable).map(|skill| &skill.command).collect();
    let outcome = wording::outcome(text!("Listed the tools and skills", "已列出工具和技能"), []);
    Ok(Output { data: json!({ "tools": tools, "skills": skills }), outcome })
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct UseSkill {
    name: String,
    task: Option<String>,
    /// A bundled file to read instead
    file: Option<String>,
}

impl Command for UseSkill {
    const NAME: &str = "use_skill";
    const DESCRIPTION: &str = "Load a skill's instructions.";
    const ESSENTIALS: Option<&[(&str, &str)]> = Some(&[("name", ""), ("file", "")]);
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let loaded = run.agent.loaded_skill(run.chat)?;
        let skill = run.agent.skills.find(self.name.trim_start_matches('/'));
        let skill =
            skill.filter(|skill| skill.model_invocable || loaded.as_ref() == Some(&skill.command));
        let name = shorten(&self.name, 80);
        let skill = skill.ok_or_else(|| {
            Error::new(
                "unknown_skill",
                text!("There is no skill called {name}.", "没有名为 {name} 的技能。"),
                text!(
                    "Look with find_tools, or go on without one.",
                    "请用 find_tools 查找，或不使用技能继续。"
                ),
            )
        })?;
        if let Some(file) = self.file {
            let outcome = wording::outcome(
                text!("Read {file} from the skill {name}", "读取了技能 {name} 的 {file}"),
                [],
            );
            let text = router::as_loaded(run, skill)?.read_file(&file)?;
            return Ok(Output { data: text.into(), outcome });
        }
        let tools = router::load_skill(run, &skill, &self.task.unwrap_or_default())?;
        router::offer(run, &tools, &[], MAX_RETRIEVED)?;
        Ok(Output {
            data: "Loaded. Its instructions are now in the <context> block of the user's message. Follow them.".into(),
            outcome: wording::outcome(text!("Used the skill {name}", "使用了技能 {name}"), []),
        })
    }
}
