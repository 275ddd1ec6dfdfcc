//! The one or two tools that a message most likely wants. A small model does far better with
//! those alone than with every core tool, so it begins with them.

use llm::ToolDefinition;
use serde_json::Value;

use super::{
    Candidate, Route, Routed,
    cues::{Cue, Cues},
    is_fixed,
    ranking::Kind,
};
use crate::plan::UPDATE_PLAN;

const ADD_TASK: &str = "add_task";
const LIST_TASKS: &str = "list_tasks";
const UPDATE_TASK: &str = "update_task";
const REPORT: &str = "get_task_report";
/// A runner-up this close to the best tool may be the right one.
const RIVAL: f32 = 0.9;
/// Below this score the choice may be wrong.
const SURE: f32 = 0.42;

/// `needed` are the tools that a skill, an attachment or the like has asked for.
pub(super) fn likeliest(
    route: &Route,
    cues: &Cues,
    has_selection: bool,
    needed: &[String],
) -> Vec<String> {
    let has_task = has_selection || !cues.tasks.is_empty();
    let can_begin =
        |one: &&Candidate| one.key != UPDATE_PLAN && (has_task || one.key != UPDATE_TASK);
    let wanted: Vec<_> = route.candidates[..route.relevant]
        .iter()
        .filter(|one| one.is_wanted())
        .filter(can_begin)
        .collect();
    let ranked: Vec<_> = wanted.iter().filter(|one| one.kind == Kind::Tool).collect();
    let rivals = ranked.iter().take(2).filter(|one| one.score >= ranked[0].score * RIVAL);
    let mut tools: Vec<_> = rivals.map(|one| one.key.as_str()).collect();
    if !needed.is_empty() {
        tools.truncate(usize::from(route.skill.is_none()));
        tools.extend(needed.iter().map(String::as_str));
    } else if !route.courtesy {
        add_by_wording(&mut tools, route, cues, has_task);
    }
    let wants_work = !route.courtesy && (!cues.has(Cue::Question) || cues.has(Cue::Addressing));
    let is_guess = tools.is_empty() && wants_work;
    // A bare "buy milk" is like no request at all.
    tools.extend((is_guess && !cues.has(Cue::Addressing)).then_some(ADD_TASK));
    let skill_leads = wanted.first().is_some_and(|best| best.kind == Kind::Skill);
    tools.extend((skill_leads && needed.is_empty() && !route.courtesy).then_some("use_skill"));
    // With `find_tools` a wrong choice costs one request. But it lures a small model from the
    // right tool and from a plain answer, so it goes only where there may be something to find.
    let is_sure = wanted.first().is_some_and(|best| best.score >= SURE);
    let passed_over = ranked.iter().any(|one| !one.built_in && !tools.contains(&&*one.key));
    tools
        .extend((is_guess || (passed_over && !is_sure && !route.courtesy)).then_some("find_tools"));
    tools.into_iter().map(str::to_owned).collect()
}

/// Likeness says little about the core tools, since a message to any of them is mostly the task.
fn add_by_wording(tools: &mut Vec<&str>, route: &Route, cues: &Cues, has_task: bool) {
    let place = |key| route.candidates.iter().position(|one| one.key == key).unwrap_or(usize::MAX);
    tools.extend(cues.has(Cue::Adding).then_some(ADD_TASK));
    if cues.has(Cue::Question) {
        let is_about_tasks = cues.points_at_a_task || place(LIST_TASKS) < 2;
        tools.extend((tools.is_empty() && is_about_tasks).then_some(LIST_TASKS));
        return;
    }
    tools.extend(cues.has(Cue::Remembering).then_some("remember"));
    let leans_to_change = has_task && place(UPDATE_TASK) < place(ADD_TASK);
    tools.extend((cues.points_at_a_task || leans_to_change).then_some(UPDATE_TASK));
    // A repeating task is like a routine.
    tools.extend(cues.ground("repeat").then_some(ADD_TASK));
}

impl Routed {
    /// Keeps the likeliest tools, and of ours only the arguments that the message gives ground for.
    pub(crate) fn narrow(&self, tools: &mut Vec<ToolDefinition>) {
        tools.retain(|tool| self.is_likely(&tool.name));
        for tool in tools.iter_mut().filter(|tool| is_fixed(&tool.name)) {
            let Some(Value::Object(properties)) = tool.parameters.get_mut("properties") else {
                continue;
            };
            properties.retain(|argument, _| self.cues.ground(argument));
            for (argument, schema) in properties {
                if let Some(hint) = self.cues.hint(argument) {
                    schema["description"] = hint.into();
                }
                if let Some(Value::Array(choices)) = schema.get_mut("enum") {
                    choices
                        .retain(|choice| choice != "cancelled" || self.cues.has(Cue::Cancelling));
                }
            }
        }
    }

    pub(super) fn is_likely(&self, tool: &str) -> bool {
        self.likeliest.iter().any(|likely| likely == tool)
    }

    /// The tasks that a change may mean and, for a small model, the dates that it names.
    pub(crate) fn groundwork(&self, lean: bool) -> String {
        let changes = self.is_likely(UPDATE_TASK);
        let date = self.cues.date().filter(|_| lean && (changes || self.is_likely(ADD_TASK)));
        let tasks = self.cues.task_list().filter(|_| changes);
        let periods = self.cues.periods().filter(|_| lean && self.is_likely(REPORT));
        // A period says which day, but a task needs its time too.
        let date = date.filter(|_| periods.is_none() || self.cues.has_a_time());
        [periods, date, tasks].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
