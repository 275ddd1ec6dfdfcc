//! `factotum route`: what a request would be routed to.

use assistant::{Assistant, WORKFLOW_PREFIX};
use base::{Result, Text, text};
use serde_json::json;

use crate::{input, output::Output};

const SHOWN: usize = 8;

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, argument: &str) -> Result<()> {
    assistant.settle().await?;
    for query in input::inputs(argument) {
        let Some(query) = input::readable(query, output)? else { continue };
        let Ok(mut route) =
            assistant.routing().route(query).inspect_err(|error| output.fail(error))
        else {
            continue;
        };
        route.candidates.retain(|one| !one.built_in && !one.key.starts_with(WORKFLOW_PREFIX));
        route.candidates.truncate(SHOWN);
        let candidates = route
            .candidates
            .iter()
            .map(|one| json!({ "name": one.name, "kind": json!(one)["kind"], "score": one.score }));
        output.record(
            &json!({ "skill": route.skill, "candidates": candidates.collect::<Vec<_>>() }),
            || {
                let names: Vec<_> = route
                    .candidates
                    .iter()
                    .map(|one| format!("{} {:.2}", one.name, one.score))
                    .collect();
                let names = if names.is_empty() {
                    text!("none", "无")
                } else {
                    Text::verbatim(names.join(", "))
                };
                let skill = route.skill.as_deref().unwrap_or("-");
                text!(
                    "Skill to load: {skill}. Candidates: {names}",
                    "将加载的技能：{skill}。候选：{names}",
                    names
                )
            },
        );
        output.show();
    }
    Ok(())
}
