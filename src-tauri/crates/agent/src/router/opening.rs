//! The tools that a message most likely wants, and what can be worked out for them beforehand.
//! These are guesses, so they only ever add to a request.

use super::{
    Candidate, Route, Routed,
    cues::{Cue, Cues},
    ranking::Kind,
};
use crate::plan::UPDATE_PLAN;

const ADD_TASK: &str = "add_task";
const LIST_TASKS: &str = "list_tasks";
const UPDATE_TASK: &str = "update_task";
const REPORT: &str = "get_task_report";
/// A runner-up this close to the best tool may be the right one.
const RIVAL: f32 = 0.9;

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
    let wanted = route.candidates[..route.relevant].iter().filter(|one| one.is_wanted());
    let ranked: Vec<_> = wanted.filter(can_begin).filter(|one| one.kind == Kind::Tool).collect();
    let rivals = ranked.iter().take(2).filter(|one| one.score >= ranked[0].score * RIVAL);
    let mut tools: Vec<_> = rivals.map(|one| one.key.as_str()).collect();
    if !needed.is_empty() {
        tools.truncate(usize::from(route.skill.is_none()));
        tools.extend(needed.iter().map(String::as_str));
    } else if !route.courtesy {
        add_by_wording(&mut tools, route, cues, has_task);
    }
    // A bare "buy milk" is like no request at all.
    if tools.is_empty() && !route.courtesy && !cues.has(Cue::Question) {
        tools.push(ADD_TASK);
    }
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
    tools.extend(cues.repeats().then_some(ADD_TASK));
}

impl Routed {
    pub(crate) fn expects_a_call(&self) -> bool {
        !self.likeliest.is_empty()
    }

    fn is_likely(&self, tool: &str) -> bool {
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
