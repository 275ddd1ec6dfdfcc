//! What is about to happen, worked out without doing it. A call that cannot work fails here.

use std::collections::HashSet;

use base::{Error, Result, Text, text};
use extensions::workflows::{Action, BAD_TEMPLATE, Repeat, Scope, Step, Template, Work, as_text};
use serde::Serialize;
use serde_json::{Value, json};
use store::StepState;
use ts_rs::TS;

use super::{
    actions::is_empty,
    engine::{Engine, items},
    ledger::Slot,
    tool_denied,
};
use crate::{Effect, Preview, Review, tools::validate};

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlannedCall {
    pub step: Text,
    #[serde(flatten)]
    pub call: PlannedTool,
    /// Whether it runs only if a later condition holds, or as a fallback.
    pub conditional: bool,
    /// What is called to take it back, if a later step fails.
    pub compensation: Option<PlannedTool>,
    /// What its own approval would show, as far as that is known yet.
    pub preview: Option<Preview>,
    /// Whether it asks for itself too, when its turn comes.
    pub every_time: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PlannedTool {
    pub tool: String,
    pub source: Option<String>,
    pub arguments: Value,
    /// The arguments that wait on an earlier call. Their templates stand in for them.
    pub unknown: Vec<String>,
}

pub(super) struct Entry {
    /// The step's id.
    pub(super) step: String,
    pub(super) title: Text,
    /// Absent for a prompt or a question.
    pub(super) call: Option<PlannedCall>,
    /// What a question asks.
    pub(super) question: Option<String>,
    pub(super) conditional: bool,
    pub(super) changes: bool,
    pub(super) irreversible: bool,
}

impl Engine<'_> {
    pub(super) fn plan(&self, steps: &[&Step], scope: &Scope) -> Result<Vec<Entry>> {
        let (mut scope, mut plan) = (scope.clone(), Vec::new());
        let rows = self.ledger.rows()?.into_iter();
        let mut skipped: HashSet<_> =
            rows.filter(|row| row.state == StepState::Skipped).map(|row| row.id).collect();
        let mut unsure = HashSet::new();
        for step in steps {
            let holds = match &step.when {
                _ if !step.after.is_empty() && step.after.iter().all(|id| skipped.contains(id)) => {
                    Some(false)
                }
                Some(when) if when.is_known(&scope) => Some(when.holds(&scope)?),
                Some(_) => None,
                None => Some(true),
            };
            let conditional = holds.is_none() || step.after.iter().any(|id| unsure.contains(id));
            let result = match holds {
                Some(false) => Some(Value::Null),
                _ => self.plan_step(
                    step,
                    Slot::of(self.context.workflow, step, scope.clone()),
                    conditional,
                    &mut plan,
                )?,
            };
            if holds == Some(false)
                || (matches!(step.repeat, Repeat::ForEach { .. }) && result == Some(json!([])))
            {
                skipped.insert(step.id.clone());
            }
            unsure.extend(conditional.then_some(&step.id));
            if let Some(value) = result.filter(|_| !conditional) {
                scope.insert(&step.id, value);
            }
        }
        Ok(plan)
    }

    /// Returns the step's result, if an earlier run has it.
    fn plan_step(
        &self,
        step: &Step,
        slot: Slot,
        conditional: bool,
        plan: &mut Vec<Entry>,
    ) -> Result<Option<Value>> {
        match &step.repeat {
            Repeat::Once => self.plan_attempt(step, &slot, conditional, plan),
            Repeat::ForEach { list, max } if list.is_known(&slot.scope) => {
                let items = items(&slot, list, *max)?;
                let results =
                    items.iter().map(|slot| self.plan_attempt(step, slot, conditional, plan));
                Ok(results.collect::<Result<Vec<_>>>()?.into_iter().collect())
            }
            Repeat::ForEach { list, max } => {
                let (list, Text { en, zh }) = (as_text(&list.sketch(&slot.scope)?), &step.title);
                let mut slot = slot;
                slot.title = text!(
                    "{en}: each of {list}, {max} at most",
                    "{zh}：{list} 中的每一项，最多 {max} 项"
                );
                self.plan_attempt(step, &slot, conditional, plan).map(|_| None)
            }
            Repeat::Until { condition, max } => {
                let mut slot = slot.with(&step.id, Value::Null);
                for number in 1..=*max {
                    let is_next = slot.scope.has(&step.id);
                    match self.plan_attempt(
                        step,
                        &slot.round(number),
                        conditional || !is_next,
                        plan,
                    )? {
                        Some(value) => {
                            slot = slot.with(&step.id, value.clone());
                            if condition.is_known(&slot.scope) && condition.holds(&slot.scope)? {
                                return Ok(Some(value));
                            }
                        }
                        None => slot.scope.remove(&step.id),
                    }
                }
                Ok(None)
            }
        }
    }

    fn plan_attempt(
        &self,
        step: &Step,
        slot: &Slot,
        conditional: bool,
        plan: &mut Vec<Entry>,
    ) -> Result<Option<Value>> {
        let spare = slot.fallback();
        let settled = self.ledger.row(&slot.key)?.map(|row| (row.state, row.value));
        let fallback = match (settled, &step.if_empty, &step.if_failed) {
            (Some((StepState::Done, value)), Some(fallback), _) if is_empty(&value) => fallback,
            (Some((StepState::Done, value)), ..) => return Ok(Some(value)),
            (Some((StepState::Recovered, _)), _, Some(fallback)) => fallback,
            _ => {
                plan.extend(self.entry(step, &step.action, slot, conditional)?);
                for fallback in step.actions().skip(1) {
                    plan.extend(self.entry(step, fallback, &spare, true)?);
                }
                return Ok(None);
            }
        };
        let done = self.ledger.done(&spare.key)?;
        if done.is_none() {
            plan.extend(self.entry(step, fallback, &spare, conditional)?);
        }
        Ok(done)
    }

    fn entry(
        &self,
        step: &Step,
        action: &Action,
        slot: &Slot,
        conditional: bool,
    ) -> Result<Option<Entry>> {
        let question = match &action.work {
            Work::Value(_) => return Ok(None),
            Work::Ask { question, .. } => {
                Some(as_text(&self.weight.add(question.sketch(&slot.scope)?)?))
            }
            _ => None,
        };
        let at_step = |cause: Error| {
            let (Text { en, zh }, Text { en: why_en, zh: why_zh }) = (&slot.title, &cause.message);
            Error {
                message: text!("“{en}” cannot run. {why_en}", "“{zh}”无法运行。{why_zh}"),
                ..cause
            }
        };
        let mut before = slot.scope.clone();
        before.remove(&step.id);
        let undo = action.compensate.as_deref().map(|undo| self.planned(undo, &before, false));
        let compensation = undo.transpose().map_err(at_step)?.flatten();
        let call = self.planned(action, &slot.scope, !conditional).map_err(at_step)?;
        let effect = self.order.effect(action);
        Ok(Some(Entry {
            step: step.id.clone(),
            title: slot.title.clone(),
            call: call.map(|call| {
                let Review { preview, must_ask: every_time } =
                    self.review(action, &call).unwrap_or_default();
                let step = slot.title.clone();
                PlannedCall { step, call, conditional, compensation, preview, every_time }
            }),
            question,
            conditional,
            changes: effect != Effect::Reads,
            irreversible: effect == Effect::Outside,
        }))
    }

    /// A failure is left for the call itself to meet: an earlier step may yet make what it lacks.
    fn review(&self, action: &Action, call: &PlannedTool) -> Option<Review> {
        let spec = self.order.tool(action).ok()?.filter(|_| !self.context.dry_run)?;
        let run = self.context.call;
        let (tool, arguments) =
            validate(run, &spec.definition.name, &call.arguments.to_string()).ok()?;
        let mut review = tool.review(&arguments, run).ok()?;
        // What a command can reach does not depend on its gaps. A diff or an address does.
        review
            .preview
            .take_if(|it| !call.unknown.is_empty() && !matches!(it, Preview::Shell { .. }));
        Some(review)
    }

    /// A call that is not `certain` to be made may have values that make sense only if it is.
    fn planned(
        &self,
        action: &Action,
        scope: &Scope,
        certain: bool,
    ) -> Result<Option<PlannedTool>> {
        let Some(spec) = self.order.tool(action)? else { return Ok(None) };
        if certain && self.is_denied(spec)? {
            return Err(tool_denied(spec));
        }
        let misfits = |it: &Template| it.fill(scope).is_err_and(|why| &*why.code == BAD_TEMPLATE);
        let is_open = |it: &Template| !it.is_known(scope) || (!certain && misfits(it));
        let fill = |it: &Template| if is_open(it) { it.sketch(scope) } else { it.fill(scope) };
        let mut arguments = self.arguments(action, fill)?;
        let unknown: Vec<_> = match &action.work {
            Work::Tool { with, .. } => {
                with.iter().filter(|(_, it)| is_open(it)).map(|(name, _)| name.clone()).collect()
            }
            Work::Agent { task, .. } if is_open(task) => vec!["task".to_owned()],
            _ => Vec::new(),
        };
        if unknown.is_empty() {
            match validate(self.context.call, &spec.definition.name, &arguments.to_string()) {
                Ok((_, checked)) => arguments = checked,
                Err(cause) if certain => return Err(cause),
                Err(_) => {}
            }
        }
        Ok(Some(PlannedTool {
            tool: spec.title().to_owned(),
            source: spec.source(),
            arguments,
            unknown,
        }))
    }
}
