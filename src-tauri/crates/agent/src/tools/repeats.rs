//! Small models often make a call again after seeing its result. It must not run twice or loop.

use base::{Result, Text, text};
use llm::ToolCall;
use serde_json::{Value, json};
use store::Outcome;

use super::{Effect, Output, Spec};

/// How many rounds in a row may ask for what an earlier round did.
const PATIENCE: u32 = 3;

#[derive(Default)]
pub(super) struct Repeats {
    made: Vec<Made>,
    rounds: Vec<Vec<(String, Value)>>,
    stale_rounds: u32,
}

struct Made {
    tool: String,
    arguments: Value,
    result: Result<Text>,
    repeatable: bool,
}

impl Repeats {
    pub(super) fn begin_round(&mut self, calls: &[ToolCall]) {
        let plain = |call: &ToolCall| {
            (call.name.clone(), serde_json::from_str(&call.arguments).unwrap_or_default())
        };
        let round: Vec<_> = calls.iter().map(plain).collect();
        self.stale_rounds = if self.rounds.contains(&round) { self.stale_rounds + 1 } else { 0 };
        self.rounds.push(round);
    }

    pub(super) fn are_too_many(&self) -> bool {
        self.stale_rounds >= PATIENCE
    }

    /// What to answer instead of running a call that was already made.
    pub(super) fn earlier(&self, spec: &Spec, arguments: &Value) -> Option<Result<Output>> {
        let same = |made: &&Made| made.tool == spec.definition.name && made.arguments == *arguments;
        Some(self.made.iter().find(same)?.result.clone().map(|line| Output {
            data: json!({
                "already_done": line.en,
                "note": "This call was made earlier in this turn and was not run again. Answer the user now.",
            }),
            outcome: Outcome { line: text!("Skipped a repeated step", "已跳过重复的步骤"), ..Outcome::default() },
        }))
    }

    pub(super) fn remember(&mut self, spec: &Spec, arguments: Value, outcome: &Outcome) {
        let result = match (spec.effect, &outcome.error) {
            // Neither changed anything, and either may go differently later.
            (Effect::Reads, _) | (Effect::Writes, Some(_)) => return,
            (Effect::Outside, Some(error)) => Err(error.clone()),
            (_, None) => Ok(outcome.line.clone()),
        };
        self.made.retain(|made| !made.repeatable);
        let (tool, repeatable) = (spec.definition.name.clone(), spec.repeatable);
        self.made.push(Made { tool, arguments, result, repeatable });
    }
}
