//! The calls that a model makes: each gets one stored result, offloaded if it is large.

use std::sync::Mutex;

use base::{Locking, Result, tokens::head};
use futures::future::try_join_all;
use llm::ToolCall;

use super::{
    Output,
    pipeline::{Performed, perform, validate},
    repeats::Repeats,
};
use crate::{Run, TurnEvent, context::rows::Rows};

pub(crate) struct Rounds<'a> {
    run: &'a Run,
    repeats: Mutex<Repeats>,
}

impl<'a> Rounds<'a> {
    pub(crate) fn new(run: &'a Run) -> Result<Self> {
        let mut repeats = Repeats::default();
        let turn = run.store().turns().get(run.turn)?;
        // Another agent's other steps are ones that this one has not seen, and may need.
        let inherited = run.inherited.iter().map(|call| (call, false));
        for (call, is_own) in inherited.chain(turn.calls().map(|call| (call, true))) {
            if let Some(outcome) = &call.outcome
                && let Ok((tool, arguments)) =
                    validate(run, &call.tool, &call.arguments.to_string())
                && (is_own || !tool.spec().repeatable)
            {
                repeats.inherit(run, tool.spec(), arguments, outcome)?;
            }
        }
        Ok(Self { run, repeats: Mutex::new(repeats) })
    }

    pub(crate) fn are_going_in_circles(&self) -> bool {
        self.repeats.locked().are_too_many()
    }

    /// In order, but for neighbours that may run side by side.
    pub(crate) async fn run_all(&self, calls: &[ToolCall]) -> Result<()> {
        let shares = |call: &ToolCall| {
            self.run.tool(&call.name).is_some_and(|tool| tool.spec().side_by_side)
        };
        let groups: Vec<_> = calls.chunk_by(|a, b| shares(a) && shares(b)).collect();
        for group in groups {
            try_join_all(group.iter().map(|call| self.run_and_record(call))).await?;
        }
        self.repeats.locked().end_round(calls);
        Ok(())
    }

    async fn run_and_record(&self, call: &ToolCall) -> Result<()> {
        let (id, name) = (call.id.clone(), call.name.clone());
        let arguments = serde_json::from_str(&call.arguments).unwrap_or_default();
        self.run.emit(TurnEvent::ToolCall { id: id.clone(), name: name.clone(), arguments });
        let Performed { output: Output { data, outcome }, remarks } = self.run_once(call).await?;
        let content = data.as_str().map_or_else(|| data.to_string(), str::to_owned);
        let budget = self.run.budget();
        let (mut content, whole) = if head(&content, budget.result).len() < content.len() {
            let sample = Rows::of(&content).sample(budget.sample);
            self.run.note_secrets(&content, &sample)?;
            (sample, Some(content))
        } else {
            (content, None)
        };
        if !remarks.is_empty() {
            content += &format!("\n\nFrom the user's hooks: {}", head(&remarks, budget.sample));
        }
        let turn = (self.run.chat, self.run.turn);
        let outcome = self.run.store().turns().record_result(
            turn,
            id.clone(),
            content,
            whole.as_deref(),
            outcome,
        )?;
        self.run.emit(TurnEvent::ToolResult { id, name, outcome: Box::new(outcome) });
        Ok(())
    }

    async fn run_once(&self, call: &ToolCall) -> Result<Performed> {
        let valid = validate(self.run, &call.name, &call.arguments).ok();
        if let Some((tool, arguments)) = &valid
            && let Some(output) = self.repeats.locked().earlier(self.run, tool.spec(), arguments)?
        {
            return Ok(Performed { output, remarks: String::new() });
        }
        let performed = perform(self.run, self.run.actor(), call, None).await?;
        if let Some((tool, arguments)) = valid {
            self.repeats.locked().remember(self.run, tool.spec(), arguments, &performed.output)?;
        }
        Ok(performed)
    }
}
