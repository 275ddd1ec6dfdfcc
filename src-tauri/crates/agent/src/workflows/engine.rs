//! One run: the early steps side by side, one confirmation, then the rest in turn.

use std::{
    collections::HashSet,
    sync::{Mutex, OnceLock},
};

use base::{Error, Locking, Result, Text, text};
use extensions::workflows::{Action, BAD_TEMPLATE, Repeat, Scope, Step, Template, Work};
use futures::{StreamExt, future::join_all, stream::FuturesUnordered};
use serde_json::{Map, Value, json};
use store::{StepState, WorkflowRunState};

use super::{
    Context, DECLINED, TOOL_DENIED,
    actions::{LEFT_FOR_LATER, is_empty},
    declined,
    ledger::{Ledger, Slot},
    order::Order,
    report,
    resume::IN_DOUBT,
    weight::Weight,
};
use crate::{Answer, Ask, Output};

/// How many rounds of a loop of lookups run at once.
const ABREAST: usize = 4;

pub(super) struct Engine<'a> {
    pub(super) context: Context<'a>,
    pub(super) order: Order<'a>,
    pub(super) ledger: Ledger<'a>,
    /// The steps whose calls the user has said yes to.
    pub(super) confirmed: OnceLock<HashSet<String>>,
    /// What is done and has a compensation, oldest first.
    pub(super) compensable: Mutex<Vec<(Slot, &'a Action)>>,
    pub(super) weight: Weight,
}

impl<'a> Engine<'a> {
    pub(super) fn new(context: Context<'a>, order: Order<'a>, ledger: Ledger<'a>) -> Self {
        let (confirmed, compensable, weight) = Default::default();
        Self { context, order, ledger, confirmed, compensable, weight }
    }

    pub(super) async fn run(&self, inputs: Map<String, Value>) -> Result<Output> {
        let (context, now) = (self.context, self.ledger.store.now());
        let mut scope = context.empty_scope();
        inputs.into_iter().for_each(|(name, value)| scope.insert(&name, value));
        let part = |format: &str| now.strftime(format).to_string();
        scope.insert(
            "now",
            json!({ "date": part("%F"), "time": part("%H:%M"), "weekday": part("%A") }),
        );
        scope.insert("language", json!(context.language));

        // A change that is bound to be refused must not follow one that was made.
        let changes = self.order.early.iter().filter(|step| !self.order.is_lookup(step));
        let mut ending = self.plan(&changes.copied().collect::<Vec<_>>(), &scope).map(drop);
        if ending.is_ok() {
            ending = self.run_early(&mut scope).await;
        }
        if context.dry_run {
            let mut left = self
                .order
                .early
                .iter()
                .filter(|step| !scope.has(&step.id))
                .copied()
                .collect::<Vec<_>>();
            left.extend(&self.order.late);
            let plan = ending.and_then(|()| self.plan(&left, &scope));
            self.ledger.end(WorkflowRunState::Done)?;
            let rows = self.ledger.rows()?;
            let plan = plan.map_err(|cause| report::failure(context, cause, &rows))?;
            return Ok(report::dry_run(context, &plan, &rows));
        }
        if ending.is_ok() {
            ending = self.run_late(&mut scope).await;
        }
        if let Err(cause) = ending {
            // What is in doubt may have worked, and then nothing should be taken back.
            if &*cause.code != IN_DOUBT {
                self.compensate().await?;
            }
            match &*cause.code {
                DECLINED => self.ledger.cancel()?,
                _ => self.ledger.end(WorkflowRunState::Unfinished)?,
            }
            return Err(report::failure(context, cause, &self.ledger.rows()?));
        }
        self.ledger.end(WorkflowRunState::Done)?;
        report::success(context, &self.ledger, &scope)
    }

    /// After a failure no step starts, and those under way are waited for.
    async fn run_early(&self, scope: &mut Scope) -> Result<()> {
        let (mut waiting, mut running, mut ending) =
            (self.order.early.clone(), FuturesUnordered::new(), Ok(()));
        loop {
            let is_ready =
                |step: &Step| ending.is_ok() && step.needs.iter().all(|id| scope.has(id));
            while let Some(place) = waiting.iter().position(|step| is_ready(step)) {
                let (step, scope) = (waiting.remove(place), scope.clone());
                running.push(async move { (step, self.step(step, scope).await) });
            }
            match running.next().await {
                Some((step, Ok(value))) => scope.insert(&step.id, value),
                Some((_, Err(cause))) if &*cause.code == LEFT_FOR_LATER => {}
                Some((_, Err(cause))) => ending = ending.and(Err(cause)),
                None => return ending,
            }
        }
    }

    async fn run_late(&self, scope: &mut Scope) -> Result<()> {
        let mut plan = self.plan(&self.order.late, scope)?;
        plan.retain(|entry| entry.changes);
        if plan.iter().any(|entry| entry.irreversible) {
            let steps = plan.iter().map(|entry| entry.step.clone()).collect();
            let calls = plan.into_iter().filter_map(|entry| entry.call).collect();
            let ask = Ask::Confirm { workflow: self.context.name().to_owned(), calls };
            if !matches!(
                self.context.call.run.ask(self.context.actor(), ask).await,
                Answer::Once | Answer::Always
            ) {
                return Err(declined(text!("Its plan was not confirmed.", "它的计划未获确认。")));
            }
            self.confirmed.get_or_init(|| steps);
        }
        for step in &self.order.late {
            let value = self.step(step, scope.clone()).await?;
            scope.insert(&step.id, value);
        }
        Ok(())
    }

    async fn step(&self, step: &'a Step, scope: Scope) -> Result<Value> {
        if let Some(reason) = self.context.call.halted() {
            return Err(reason);
        }
        let slot = Slot::of(self.context.workflow, step, scope);
        let result = self.rounds(step, &slot).await;
        // It may have failed before any action could say so.
        if let Some(cause) = result.as_ref().err().filter(|cause| &*cause.code != LEFT_FOR_LATER) {
            self.ledger.update(&step.id, |row| {
                if row.state == StepState::Waiting {
                    (row.state, row.line) = (StepState::Failed, Some(cause.message.clone()));
                }
            })?;
        }
        result
    }

    async fn rounds(&self, step: &'a Step, slot: &Slot) -> Result<Value> {
        let skip = || {
            self.ledger.update(&step.id, |row| {
                if row.state == StepState::Waiting {
                    row.state = StepState::Skipped;
                }
            })
        };
        let mut follows_skipped = !step.after.is_empty();
        for id in &step.after {
            follows_skipped &=
                self.ledger.row(id)?.is_some_and(|row| row.state == StepState::Skipped);
        }
        if follows_skipped
            || !step.when.as_ref().map_or(Ok(true), |when| when.holds(&slot.scope))?
        {
            return skip().map(|()| Value::Null);
        }
        let row = |slot: &Slot| slot.row(&step.action, &self.order);
        match &step.repeat {
            Repeat::Once => self.attempt(step, slot).await,
            Repeat::ForEach { list, max } => {
                let (items, mut values) = (items(slot, list, *max)?, Vec::new());
                if items.is_empty() {
                    return skip().map(|()| json!([]));
                }
                self.ledger.expand(&step.id, items.iter().map(row))?;
                let abreast =
                    self.order.is_lookup(step) && !matches!(step.action.work, Work::Ask { .. });
                for batch in items.chunks(if abreast { ABREAST } else { 1 }) {
                    let attempts: Vec<_> =
                        batch.iter().map(|slot| self.attempt(step, slot)).collect();
                    values
                        .extend(join_all(attempts).await.into_iter().collect::<Result<Vec<_>>>()?);
                }
                Ok(values.into())
            }
            Repeat::Until { condition, max } => {
                let mut slot = slot.clone().with(&step.id, Value::Null);
                for number in 1..=*max {
                    let round = slot.round(number);
                    self.ledger.expand(&step.id, [row(&round)].into_iter())?;
                    let value = self.attempt(step, &round).await?;
                    slot = slot.with(&step.id, value.clone());
                    if condition.holds(&slot.scope)? {
                        return Ok(value);
                    }
                }
                let Text { en, zh } = &step.title;
                Err(over_the_limit(text!(
                    "“{en}” ran {max} times, and its condition never held.",
                    "“{zh}”已运行 {max} 次，条件仍未满足。"
                )))
            }
        }
    }

    /// A step's action, and its fallback if that is called for.
    async fn attempt(&self, step: &'a Step, slot: &Slot) -> Result<Value> {
        let spare = slot.fallback();
        let recovered = self.ledger.row(&slot.key)?.filter(|row| row.state == StepState::Recovered);
        let (fallback, failed) = match (&step.if_failed, recovered) {
            (Some(fallback), Some(_)) => (fallback, true),
            _ => {
                match (self.act(step, &step.action, slot).await, &step.if_empty, &step.if_failed) {
                    (Ok(value), Some(fallback), _) if is_empty(&value) => (fallback, false),
                    // A no is not a failure to work around, and what is in doubt may not have failed.
                    (Err(cause), _, Some(fallback))
                        if ![DECLINED, TOOL_DENIED, IN_DOUBT, LEFT_FOR_LATER]
                            .contains(&&*cause.code) =>
                    {
                        (fallback, true)
                    }
                    (result, ..) => return result,
                }
            }
        };
        // Before the fallback starts, so that a run that goes on from here does not try both.
        let mark = |state| {
            self.ledger.update(&slot.key, |row| row.state = if failed { state } else { row.state })
        };
        mark(StepState::Recovered)?;
        let result = self.act(step, fallback, &spare).await;
        if result.as_ref().is_err_and(|cause| &*cause.code != IN_DOUBT) {
            mark(StepState::Failed)?;
        }
        result
    }

    /// Newest first. One that fails is in the record, and the others are still tried.
    async fn compensate(&self) -> Result<()> {
        let done = std::mem::take(&mut *self.compensable.locked());
        for (slot, compensation) in done.into_iter().rev() {
            if self.record(compensation, &slot.undo()).await.is_ok() {
                self.ledger.update(&slot.key, |row| row.state = StepState::Compensated)?;
            }
        }
        Ok(())
    }
}

/// A slot for each item of a loop. A step that was skipped gives none.
pub(super) fn items(slot: &Slot, list: &Template, max: usize) -> Result<Vec<Slot>> {
    let Text { en, zh } = &slot.title;
    match list.fill(&slot.scope)? {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) if items.len() <= max => {
            Ok((1..).zip(items).map(|(number, item)| slot.item(number, item)).collect())
        }
        Value::Array(items) => {
            let count = items.len();
            Err(over_the_limit(text!(
                "“{en}” has {count} items, and may have at most {max}.",
                "“{zh}”有 {count} 项，最多只能有 {max} 项。"
            )))
        }
        _ => Err(Error::new(
            BAD_TEMPLATE,
            text!("The for_each of “{en}” is not a list.", "“{zh}”的 for_each 不是列表。"),
            text!("Name a list, such as found.tasks.", "请指定一个列表，例如 found.tasks。"),
        )),
    }
}

fn over_the_limit(message: Text) -> Error {
    Error::new(
        "loop_limit",
        message,
        text!("Give it less to do, or raise the step's max.", "请减少处理量，或调高该步骤的 max。"),
    )
}
