//! The way through a step: its condition, its loop and its fallbacks. A preview goes the same way
//! as a run, and differs only in noting each action instead of taking it.

use std::{collections::HashSet, sync::Mutex};

use base::{Code, Error, Locking, Result, Text, text};
use extensions::workflows::{Action, Repeat, Scope, Step, Template, Work, as_text};
use futures::future::join_all;
use serde_json::{Value, json};
use store::StepState;

use super::{actions::Actions, forecast::Entry, ledger::Slot};

/// How many rounds of a loop of lookups run at once.
const ABREAST: usize = 4;

/// Each of its methods gives a result, or `None` where that is not known without acting.
pub(super) struct Walk<'w, 'a> {
    actions: &'w Actions<'a>,
    /// A preview leaves the run's record as it is, and keeps what it finds in `foreseen`.
    is_preview: bool,
    foreseen: Mutex<Foreseen>,
}

#[derive(Default)]
struct Foreseen {
    entries: Vec<Entry>,
    skipped: HashSet<String>,
    /// The steps that may or may not run.
    unsure: HashSet<String>,
}

impl<'w, 'a> Walk<'w, 'a> {
    pub(super) fn real(actions: &'w Actions<'a>) -> Self {
        Self { actions, is_preview: false, foreseen: Mutex::default() }
    }

    /// What these steps would do. One that cannot work fails here.
    pub(super) async fn preview(
        actions: &'w Actions<'a>,
        steps: &[&'a Step],
        scope: &Scope,
    ) -> Result<Vec<Entry>> {
        let walk = Self { is_preview: true, ..Self::real(actions) };
        walk.in_turn(steps, &mut scope.clone()).await?;
        Ok(std::mem::take(&mut walk.foreseen.locked().entries))
    }

    pub(super) async fn in_turn(&self, steps: &[&'a Step], scope: &mut Scope) -> Result<()> {
        for step in steps {
            if let Some(value) = self.step(step, scope.clone()).await? {
                scope.insert(&step.id, value);
            }
        }
        Ok(())
    }

    pub(super) async fn step(&self, step: &'a Step, scope: Scope) -> Result<Option<Value>> {
        if let Some(reason) = self.actions.context.call.halted() {
            return Err(reason);
        }
        let result =
            self.if_it_holds(step, Slot::of(self.actions.context.workflow, step, scope)).await;
        // It may have failed before any action could record that.
        if let Err(cause) = &result
            && self.state_of(&step.id)? == Some(StepState::Waiting)
        {
            self.mark(&step.id, StepState::Failed, Some(&cause.message))?;
        }
        result
    }

    async fn if_it_holds(&self, step: &'a Step, mut slot: Slot) -> Result<Option<Value>> {
        let mut follows_only_skipped = !step.after.is_empty();
        for id in &step.after {
            follows_only_skipped &= self.state_of(id)? == Some(StepState::Skipped);
        }
        let holds = match &step.when {
            _ if follows_only_skipped => Some(false),
            Some(when) if self.knows(when, &slot.scope) => Some(when.holds(&slot.scope)?),
            Some(_) => None,
            None => Some(true),
        };
        let follows_unsure = step.after.iter().any(|id| self.foreseen.locked().unsure.contains(id));
        slot.conditional = holds.is_none() || follows_unsure;
        let value = match holds {
            Some(false) => self.skip(step, Value::Null)?,
            _ => self.rounds(step, slot.clone()).await?,
        };
        if slot.conditional {
            self.foreseen.locked().unsure.insert(step.id.clone());
            return Ok(None);
        }
        Ok(value)
    }

    async fn rounds(&self, step: &'a Step, mut slot: Slot) -> Result<Option<Value>> {
        match &step.repeat {
            Repeat::Once => self.attempt(step, &slot).await,
            Repeat::Until { condition, max } => self.until(step, slot, condition, *max).await,
            Repeat::ForEach { list, max } if self.knows(list, &slot.scope) => {
                self.for_each(step, items(&slot, list, *max)?).await
            }
            Repeat::ForEach { list, max } => {
                let (list, title) = (as_text(&list.sketch(&slot.scope)?), &step.title);
                slot.title = text!(
                    "{title}: each of {list}, {max} at most",
                    "{title}：{list} 中的每一项，最多 {max} 项",
                    title
                );
                self.attempt(step, &slot).await.map(|_| None)
            }
        }
    }

    async fn for_each(&self, step: &'a Step, items: Vec<Slot>) -> Result<Option<Value>> {
        if items.is_empty() {
            return self.skip(step, json!([]));
        }
        self.expand(step, &items)?;
        let abreast =
            self.actions.order.is_lookup(step) && !matches!(step.action.work, Work::Ask { .. });
        let mut values = Vec::new();
        for batch in items.chunks(if abreast { ABREAST } else { 1 }) {
            let attempts: Vec<_> = batch.iter().map(|slot| self.attempt(step, slot)).collect();
            for result in join_all(attempts).await {
                values.push(result?);
            }
        }
        Ok(values.into_iter().collect())
    }

    async fn until(
        &self,
        step: &'a Step,
        slot: Slot,
        condition: &Template,
        max: usize,
    ) -> Result<Option<Value>> {
        let mut slot = slot.with(&step.id, Value::Null);
        for number in 1..=max {
            let round = slot.round(number);
            self.expand(step, std::slice::from_ref(&round))?;
            match self.attempt(step, &round).await? {
                Some(value) => {
                    slot.scope.insert(&step.id, value.clone());
                    if self.knows(condition, &slot.scope) && condition.holds(&slot.scope)? {
                        return Ok(Some(value));
                    }
                }
                // Whether there is another round depends on this one.
                None if self.is_preview => {
                    slot.scope.remove(&step.id);
                    slot.conditional = true;
                }
                None => return Ok(None),
            }
        }
        if self.is_preview {
            return Ok(None);
        }
        let title = &step.title;
        Err(over_the_limit(text!(
            "“{title}” ran {max} times, but its condition was never met.",
            "“{title}”已运行 {max} 次，条件仍未满足。",
            title
        )))
    }

    /// A step's action, and its fallback if that is called for.
    async fn attempt(&self, step: &'a Step, slot: &Slot) -> Result<Option<Value>> {
        if let Some(fallback) = &step.if_failed
            && self.state_of(&slot.key)? == Some(StepState::Recovered)
        {
            return self.recover(step, fallback, slot).await;
        }
        match (self.act(step, &step.action, slot).await, &step.if_empty, &step.if_failed) {
            (Ok(Some(value)), Some(fallback), _) if is_empty(&value) => {
                self.act(step, fallback, &slot.fallback()).await
            }
            (Err(cause), _, Some(fallback)) if !self.is_preview && may_be_worked_around(&cause) => {
                self.recover(step, fallback, slot).await
            }
            (Ok(None), ..) if self.is_preview => {
                let mut spare = slot.fallback();
                spare.conditional = true;
                for fallback in step.actions().skip(1) {
                    self.foresee(step, fallback, &spare)?;
                }
                Ok(None)
            }
            (result, ..) => result,
        }
    }

    async fn recover(
        &self,
        step: &Step,
        fallback: &'a Action,
        slot: &Slot,
    ) -> Result<Option<Value>> {
        // Marked before the fallback starts, so that a run that goes on from here does not try both.
        self.mark(&slot.key, StepState::Recovered, None)?;
        let result = self.act(step, fallback, &slot.fallback()).await;
        if result.as_ref().is_err_and(|cause| !is_inconclusive(cause)) {
            self.mark(&slot.key, StepState::Failed, None)?;
        }
        result
    }

    async fn act(&self, step: &Step, action: &'a Action, slot: &Slot) -> Result<Option<Value>> {
        if !self.is_preview {
            return self.actions.act(step, action, slot).await;
        }
        let done = self.actions.ledger.done(&slot.key)?;
        if done.is_none() {
            self.foresee(step, action, slot)?;
        }
        Ok(done)
    }

    fn foresee(&self, step: &Step, action: &Action, slot: &Slot) -> Result<()> {
        let entry = Entry::of(self.actions, step, action, slot)?;
        self.foreseen.locked().entries.extend(entry);
        Ok(())
    }

    fn skip(&self, step: &Step, value: Value) -> Result<Option<Value>> {
        if self.state_of(&step.id)? == Some(StepState::Waiting) {
            if self.is_preview {
                self.foreseen.locked().skipped.insert(step.id.clone());
            }
            self.mark(&step.id, StepState::Skipped, None)?;
        }
        Ok(Some(value))
    }

    fn state_of(&self, key: &str) -> Result<Option<StepState>> {
        if self.foreseen.locked().skipped.contains(key) {
            return Ok(Some(StepState::Skipped));
        }
        Ok(self.actions.ledger.row(key)?.map(|row| row.state))
    }

    fn mark(&self, key: &str, state: StepState, line: Option<&Text>) -> Result<()> {
        if self.is_preview { Ok(()) } else { self.actions.ledger.mark(key, state, line) }
    }

    fn expand(&self, step: &Step, rounds: &[Slot]) -> Result<()> {
        let rows = rounds.iter().map(|slot| slot.row(&step.action, &self.actions.order));
        if self.is_preview { Ok(()) } else { self.actions.ledger.expand(&step.id, rows) }
    }

    /// A run waits for all that a template reads. A preview cannot.
    fn knows(&self, template: &Template, scope: &Scope) -> bool {
        !self.is_preview || template.is_known(scope)
    }
}

/// Whether a step may yet prove to have worked, or was only stopped.
pub(super) fn is_inconclusive(cause: &Error) -> bool {
    matches!(cause.code, Code::OutcomeUnknown | Code::Interrupted)
}

/// A no from the user is not a failure to work around.
fn may_be_worked_around(cause: &Error) -> bool {
    !is_inconclusive(cause) && !matches!(cause.code, Code::Denied | Code::ToolDenied)
}

/// A slot for each item of a loop. A step that was skipped gives none.
fn items(slot: &Slot, list: &Template, max: usize) -> Result<Vec<Slot>> {
    let title = &slot.title;
    match list.fill(&slot.scope)? {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) if items.len() <= max => {
            Ok((1..).zip(items).map(|(number, item)| slot.item(number, item)).collect())
        }
        Value::Array(items) => {
            let count = items.len();
            Err(over_the_limit(text!(
                "“{title}” has {count} items, but the limit is {max}.",
                "“{title}”有 {count} 项，最多只能有 {max} 项。",
                title
            )))
        }
        _ => Err(Error::new(
            Code::BadTemplate,
            text!(
                "The for_each of “{title}” is not a list.",
                "“{title}”的 for_each 不是列表。",
                title
            ),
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

/// Nothing at all, or a result whose lists are all empty, such as `{"rooms": []}`.
fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => {
            let lists: Vec<_> = fields.values().filter_map(Value::as_array).collect();
            fields.values().all(Value::is_null)
                || (!lists.is_empty() && lists.iter().all(|list| list.is_empty()))
        }
        Value::Bool(_) | Value::Number(_) => false,
    }
}
