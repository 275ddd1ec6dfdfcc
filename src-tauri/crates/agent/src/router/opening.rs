//! The one or two tools that a message most likely wants. A small model does far better with
//! those alone than with every core tool, so it begins with them.

use llm::ToolDefinition;
use serde_json::Value;

use super::{Candidate, Route, Routed, cues::Cues, ranking::Kind};

const UPDATE_TASK: &str = "update_task";
const ADD_TASK: &str = "add_task";
/// A runner-up this close to the best tool may be the right one.
const RIVAL: f32 = 0.9;

/// `needed` are the tools that a skill, a folder or the like has asked for.
pub(super) fn likeliest(
    route: &Route,
    cues: &Cues,
    has_selection: bool,
    needed: &[String],
) -> Vec<String> {
    let relevant = &route.candidates[..route.relevant];
    let score = |key| route.candidates.iter().find(|one| one.key == key).map(|one| one.score);
    let has_task = has_selection || !cues.tasks.is_empty();
    let wanted: Vec<_> = (relevant.iter())
        .filter(|one| {
            one.kind == Kind::Tool && one.is_wanted() && (has_task || one.key != UPDATE_TASK)
        })
        .collect();
    let rivals = wanted.iter().take(2).filter(|one| one.score >= wanted[0].score * RIVAL);
    let mut tools: Vec<_> = rivals.map(|one| one.key.as_str()).collect();
    if !needed.is_empty() {
        tools.truncate(usize::from(route.skill.is_none()));
        tools.extend(needed.iter().map(String::as_str));
    } else if cues.is_question {
        tools.extend((tools.is_empty() && !relevant.is_empty()).then_some("list_tasks"));
    } else if !route.courtesy {
        let leans_to_change = has_task && tools.is_empty() && score(UPDATE_TASK) > score(ADD_TASK);
        tools.extend((cues.quotes_a_task || leans_to_change).then_some(UPDATE_TASK));
        // A bare "buy milk" is like no request at all.
        tools.extend(tools.is_empty().then_some(ADD_TASK));
    }
    let is_skill = |best: &&Candidate| best.kind == Kind::Skill && best.is_wanted();
    tools.extend(
        relevant.first().filter(is_skill).filter(|_| needed.is_empty()).map(|_| "use_skill"),
    );
    // With this, a wrong guess costs a capable model one more request.
    tools.extend((!route.courtesy).then_some("find_tools"));
    tools.into_iter().map(str::to_owned).collect()
}

impl Routed {
    /// Keeps the likeliest tools, and of ours only the arguments that the message gives ground for.
    pub(crate) fn narrow(&self, tools: &mut Vec<ToolDefinition>) {
        tools.retain(|tool| self.likeliest.contains(&tool.name));
        for tool in tools.iter_mut().filter(|tool| super::is_fixed(&tool.name)) {
            if let Some(Value::Object(properties)) = tool.parameters.get_mut("properties") {
                properties.retain(|argument, _| self.cues.ground(argument));
            }
        }
    }

    pub(crate) fn may_change_a_task(&self) -> bool {
        self.likeliest.iter().any(|tool| tool == UPDATE_TASK)
    }
}
