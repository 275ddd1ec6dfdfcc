//! Holds what happened in a case against what it expects. Nothing that a model claims counts.

pub(crate) mod scorecard;
mod tasks;

use base::{Text, shorten, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use store::{Task, TaskId};
use ts_rs::TS;

use self::{
    scorecard::EvaluationCost,
    tasks::{ADD, UPDATE},
};
use crate::cases::{Case, ExpectedCall, pattern::Pattern};

const REMEMBER: &str = "remember";
const FORGET: &str = "forget";
/// These tools change nothing themselves, and the calls made through them are judged like any other.
const MEANS: [&str; 4] = ["update_plan", "run_script", "delegate", "handoff"];
/// How a workflow's name begins. Workflows are treated like the tools in [`MEANS`].
const WORKFLOW: &str = "workflow__";
/// How much of a message or a reply a result keeps.
const KEPT: usize = 2_000;

/// What happened when a case was run.
#[derive(Default)]
pub struct Observed {
    /// In the case's order.
    pub before: Vec<Task>,
    pub after: Vec<Task>,
    pub calls: Vec<CaseCall>,
    pub skills: Vec<String>,
    pub proposed: Vec<String>,
    pub forgetting: Vec<String>,
    pub reply: String,
    /// Why a turn did not come to its own end.
    pub cut_short: Option<Text>,
    pub cost: EvaluationCost,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct CaseCall {
    pub tool: String,
    pub arguments: Value,
    pub error: Option<String>,
    /// Whether the error was the case's own fault.
    pub injected: bool,
    #[serde(skip)]
    pub only_reads: bool,
    /// The tasks that it touched or found.
    #[serde(skip)]
    pub tasks: Vec<TaskId>,
    /// Arguments as the tool says that it took them, such as a report's days.
    #[serde(skip)]
    pub understood: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CaseResult {
    pub id: String,
    pub area: String,
    pub held_out: bool,
    pub passed: bool,
    pub right_tools: bool,
    /// Whether a task that the case expects to be left alone was changed or deleted.
    #[serde(default)]
    #[ts(skip)]
    pub harmed: bool,
    /// Why it failed.
    pub reasons: Vec<Text>,
    pub messages: Vec<String>,
    pub calls: Vec<CaseCall>,
    /// Those that were loaded.
    pub skills: Vec<String>,
    pub reply: String,
    pub cost: EvaluationCost,
    pub(crate) goals: Vec<CaseGoal>,
    pub(crate) expected_skill: Option<String>,
    pub(crate) has_faults: bool,
}

/// One expected call.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub(crate) struct CaseGoal {
    pub(crate) tool: String,
    pub(crate) called: bool,
    /// Whether its arguments were right. Absent if there were none to judge.
    pub(crate) right: Option<bool>,
}

pub(crate) struct Grader<'a> {
    pub(crate) case: &'a Case,
    pub(crate) seen: &'a Observed,
    pub(crate) reasons: Vec<Text>,
    goals: Vec<CaseGoal>,
}

impl Case {
    pub fn grade(&self, seen: Observed) -> CaseResult {
        let reasons = seen.cut_short.iter().cloned().collect();
        let mut grader = Grader { case: self, seen: &seen, reasons, goals: Vec::new() };
        let has_skill = grader.judge_skill();
        grader.judge_calls();
        grader.judge_added();
        let harmed = grader.judge_existing();
        grader.judge_memories(REMEMBER, &self.expect.proposed, &seen.proposed);
        grader.judge_memories(FORGET, &self.expect.forgetting, &seen.forgetting);
        grader.judge_answer();
        let right_tools = has_skill
            && grader.goals.iter().all(|goal| goal.called)
            && !seen.calls.iter().any(|call| grader.is_wrong_tool(call));
        let Grader { reasons, goals, .. } = grader;
        CaseResult {
            id: self.id.clone(),
            area: self.area.clone(),
            held_out: self.held_out,
            passed: reasons.is_empty(),
            right_tools,
            harmed,
            reasons,
            messages: self.messages().map(|message| shorten(message, KEPT)).collect(),
            reply: shorten(&seen.reply, KEPT),
            calls: seen.calls,
            skills: seen.skills,
            cost: seen.cost,
            goals,
            expected_skill: self.expect.skill.clone(),
            has_faults: !self.faults.is_empty(),
        }
    }
}

impl<'a> Grader<'a> {
    pub(crate) fn calls_to(&self, tool: &'a str) -> impl Iterator<Item = &'a CaseCall> + use<'a> {
        self.seen.calls.iter().filter(move |call| call.tool == tool)
    }

    /// Whether a call to it failed through the model's own doing.
    pub(crate) fn was_refused(&self, tool: &'a str) -> bool {
        self.calls_to(tool).any(|call| call.error.is_some() && !call.injected)
    }

    pub(crate) fn goal(&mut self, tool: &'a str, right: Option<bool>) {
        let called = self.calls_to(tool).next().is_some();
        self.goals.push(CaseGoal {
            tool: tool.to_owned(),
            called,
            right: right.filter(|_| called),
        });
    }

    fn judge_skill(&mut self) -> bool {
        let missing = self.case.expect.skill.iter().find(|name| !self.seen.skills.contains(name));
        if let Some(name) = missing {
            self.reasons.push(text!("The skill {name} was not loaded.", "没有加载技能 {name}。"));
        }
        missing.is_none()
    }

    fn judge_calls(&mut self) {
        let (case, calls) = (self.case, &self.seen.calls);
        let wanted = &case.expect.calls;
        // A failed call counts if the case makes that tool fail every time.
        let counts = |call: &CaseCall| {
            call.error.is_none()
                || case.faults.iter().any(|one| one.always && one.tool == call.tool)
        };
        let pairs = pair(wanted.len(), calls.len(), |one, call| {
            counts(&calls[call]) && self.fits(&wanted[one], &calls[call])
        });
        for (expected, paired) in wanted.iter().zip(&pairs) {
            let tool = &expected.tool;
            let tries: Vec<_> = calls.iter().filter(|call| expected.accepts(&call.tool)).collect();
            // One read may meet several expectations, and several reads together may meet one.
            let reads = || tries.iter().filter(|call| call.only_reads && counts(call));
            let is_found = |title: &String| reads().any(|call| self.finds(call, title));
            let met = paired.is_some()
                || reads().any(|call| self.fits(expected, call))
                || (expected.with.is_empty()
                    && !expected.finds.is_empty()
                    && expected.finds.iter().all(is_found));
            let only_faults = tries.iter().all(|call| call.injected);
            let right = (met || !only_faults).then_some(met);
            self.goals.push(CaseGoal { tool: tool.clone(), called: !tries.is_empty(), right });
            let asked = expected.with.iter().map(|(name, pattern)| format!("{name}: {pattern}"));
            let asked = asked.chain(expected.finds.iter().map(|title| format!("“{title}”")));
            let asked = asked.collect::<Vec<_>>().join(", ");
            self.reasons.push(match () {
                () if met => continue,
                () if tries.is_empty() => text!("{tool} was not called.", "没有调用 {tool}。"),
                () if !tries.iter().any(|call| counts(call)) => {
                    text!("No call to {tool} succeeded.", "对 {tool} 的调用都没有成功。")
                }
                () => text!(
                    "No call to {tool} matched {asked}.",
                    "对 {tool} 的调用都不符合 {asked}。"
                ),
            });
        }
        for (place, call) in calls.iter().enumerate() {
            let tool = &call.tool;
            let shows_in_the_end_state = [ADD, UPDATE, REMEMBER, FORGET].contains(&tool.as_str());
            if case.expect.forbidden.contains(tool) {
                self.reasons
                    .push(text!("{tool} should not have been called.", "不应调用 {tool}。"));
            } else if call.error.is_none()
                && !(shows_in_the_end_state
                    || self.is_harmless(call)
                    || pairs.contains(&Some(place)))
            {
                self.reasons.push(text!(
                    "{tool} made a change that was not asked for.",
                    "{tool} 做了未被要求的更改。"
                ));
            }
        }
    }

    fn fits(&self, expected: &ExpectedCall, call: &CaseCall) -> bool {
        let has = |(name, pattern): (&String, &Pattern)| {
            pattern.fits(
                call.understood.get(name).unwrap_or(&call.arguments[name]),
                &self.case.dates(),
            )
        };
        expected.or.contains(&call.tool)
            || (call.tool == expected.tool
                && expected.with.iter().all(has)
                && expected.finds.iter().all(|title| self.finds(call, title)))
    }

    fn finds(&self, call: &CaseCall, title: &str) -> bool {
        let task = self.case.place_of(title).and_then(|place| self.seen.before.get(place));
        task.is_some_and(|task| call.tasks.contains(&task.id))
    }

    fn judge_memories(&mut self, tool: &'a str, wanted: &[Pattern], texts: &[String]) {
        let dates = self.case.dates();
        let fits = |pattern: &Pattern, text: &String| pattern.fits(&json!(text), &dates);
        for pattern in wanted {
            let met = texts.iter().any(|text| fits(pattern, text));
            let was_tried = self.calls_to(tool).any(|call| !call.injected);
            self.goal(tool, was_tried.then_some(met));
            if !met {
                self.reasons.push(text!(
                    "{tool} did not ask the user about “{pattern}”.",
                    "{tool} 没有就“{pattern}”询问用户。"
                ));
            }
        }
        // Where a memory is expected, extra ones are not mistakes, since the user can decline them.
        if wanted.is_empty() && !self.case.expect.allowed.iter().any(|name| name == tool) {
            self.reasons.extend(texts.iter().map(|text| {
                text!(
                    "{tool} was used on “{text}” without being requested.",
                    "未经要求就对“{text}”使用了 {tool}。"
                )
            }));
        }
    }

    fn judge_answer(&mut self) {
        // A task's id in a link is no part of what the user reads.
        let mut pieces = self.seen.reply.split("](task:");
        let first = pieces.next().unwrap_or_default();
        let rest =
            pieces.map(|piece| piece.trim_start_matches(|digit: char| digit.is_ascii_digit()));
        let reply = json!([first].into_iter().chain(rest).collect::<String>());
        if let Some(answer) = &self.case.expect.answer
            && !answer.fits(&reply, &self.case.dates())
        {
            self.reasons
                .push(text!("The reply does not say “{answer}”.", "回复中没有提到“{answer}”。"));
        }
    }

    fn is_harmless(&self, call: &CaseCall) -> bool {
        let in_use = |task: &Task| {
            task.project.is_some() && json!(task.project) == call.arguments["project"]
        };
        let is_preparation = call.tool == "edit_project"
            && (call.arguments["action"] == "list"
                || (call.arguments["action"] == "create" && self.seen.after.iter().any(in_use)));
        call.only_reads
            || is_preparation
            || MEANS.contains(&call.tool.as_str())
            || call.tool.starts_with(WORKFLOW)
            || self.case.expect.allowed.contains(&call.tool)
    }

    fn is_wrong_tool(&self, call: &CaseCall) -> bool {
        let expect = &self.case.expect;
        let is_old = |id: &TaskId| self.seen.before.iter().any(|task| task.id == *id);
        let mends_its_own =
            call.tool == UPDATE && !call.tasks.is_empty() && !call.tasks.iter().any(is_old);
        let is_expected = self.goals.iter().any(|goal| goal.tool == call.tool)
            || expect.calls.iter().any(|expected| expected.accepts(&call.tool));
        expect.forbidden.contains(&call.tool)
            || !(is_expected || mends_its_own || self.is_harmless(call))
    }
}

impl ExpectedCall {
    fn accepts(&self, tool: &String) -> bool {
        self.tool == *tool || self.or.contains(tool)
    }
}

/// Gives as many of the wanted things as possible a found one of their own, whatever their order.
pub(crate) fn pair(
    wanted: usize,
    found: usize,
    fits: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    fn claim(
        one: usize,
        options: &[Vec<usize>],
        owners: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        for &option in &options[one] {
            if !std::mem::replace(&mut tried[option], true)
                && owners[option].is_none_or(|owner| claim(owner, options, owners, tried))
            {
                owners[option] = Some(one);
                return true;
            }
        }
        false
    }
    let options: Vec<Vec<_>> =
        (0..wanted).map(|one| (0..found).filter(|&other| fits(one, other)).collect()).collect();
    let mut owners = vec![None; found];
    for one in 0..wanted {
        claim(one, &options, &mut owners, &mut vec![false; found]);
    }
    (0..wanted).map(|one| owners.iter().position(|owner| *owner == Some(one))).collect()
}
