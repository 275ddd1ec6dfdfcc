//! A run's record. Each row is one action: a step, a round of a loop, a fallback or a compensation.

use agent::Effect;
use base::{Result, Text, shorten, text};
use extensions::workflows::{Action, Scope, Step, Work, Workflow, as_text};
use serde_json::Value;
use store::{StepKind, StepState, Store, WorkflowRunId, WorkflowRunState, WorkflowStep};

use super::order::Order;

const FALLBACK: &str = ":fallback";
pub(super) const UNDO: &str = ":undo";

/// Where an action stands in a run, and what it can read.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) key: String,
    pub(super) title: Text,
    pub(super) scope: Scope,
    /// In a preview, whether it runs only if something that is not known yet holds.
    pub(super) conditional: bool,
    place: u32,
}

impl Slot {
    pub(super) fn of(workflow: &Workflow, step: &Step, scope: Scope) -> Self {
        let place = workflow.steps.iter().take_while(|other| other.id != step.id).count() as u32;
        Self { key: step.id.clone(), title: step.title.clone(), scope, conditional: false, place }
    }

    /// Rounds are counted from 1.
    pub(super) fn round(&self, number: usize) -> Self {
        let title = &self.title;
        self.derived(
            &format!("#{number}"),
            text!("{title} ({number})", "{title}（{number}）", title),
        )
    }

    pub(super) fn item(&self, number: usize, item: Value) -> Self {
        let named = ["name", "title"].iter().find_map(|field| item.get(field));
        let label =
            named.or((!item.is_object()).then_some(&item)).map(|it| shorten(&as_text(it), 60));
        let (mut slot, title) = (self.round(number), &self.title);
        if let Some(label) = label {
            slot.title = text!("{title}: {label}", "{title}：{label}", title);
        }
        slot.with("item", item)
    }

    pub(super) fn fallback(&self) -> Self {
        let title = &self.title;
        self.derived(FALLBACK, text!("{title} (fallback)", "{title}（备用方案）", title))
    }

    pub(super) fn undo(&self) -> Self {
        let title = &self.title;
        self.derived(UNDO, text!("Reverse “{title}”", "撤回“{title}”", title))
    }

    pub(super) fn with(mut self, name: &str, value: Value) -> Self {
        self.scope.insert(name, value);
        self
    }

    /// Its row, before it runs.
    pub(super) fn row(&self, action: &Action, order: &Order<'_>) -> WorkflowStep {
        let effect = order.effect(action);
        WorkflowStep {
            id: self.key.clone(),
            title: self.title.clone(),
            kind: match action.work {
                Work::Tool { .. } | Work::Value(_) => StepKind::Tool,
                Work::Prompt(_) => StepKind::Prompt,
                Work::Agent { .. } => StepKind::Agent,
                Work::Ask { .. } => StepKind::Ask,
            },
            irreversible: effect == Effect::Outside,
            state: StepState::Waiting,
            line: None,
            place: self.place,
            changes: effect != Effect::Reads,
            value: Value::Null,
            writes: None,
        }
    }

    fn derived(&self, suffix: &str, title: Text) -> Self {
        Self { key: format!("{}{suffix}", self.key), title, ..self.clone() }
    }
}

/// The id of the step that a row belongs to.
pub(super) fn step_of(key: &str) -> &str {
    key.split(['#', ':']).next().unwrap_or(key)
}

/// It holds no rows itself: the store is the one record.
pub(super) struct Ledger<'a> {
    pub(super) store: &'a Store,
    pub(super) run: WorkflowRunId,
    /// The changes that an earlier run made, which this one does not make again.
    pub(super) inherited: Vec<WorkflowStep>,
}

impl Ledger<'_> {
    pub(super) fn rows(&self) -> Result<Vec<WorkflowStep>> {
        self.store.workflow_runs().steps(self.run, None)
    }

    pub(super) fn row(&self, key: &str) -> Result<Option<WorkflowStep>> {
        Ok(self.store.workflow_runs().steps(self.run, Some(key))?.pop())
    }

    /// An action's result, if it has succeeded.
    pub(super) fn done(&self, key: &str) -> Result<Option<Value>> {
        Ok(self.row(key)?.filter(|row| row.state == StepState::Done).map(|row| row.value))
    }

    pub(super) fn put(&self, row: WorkflowStep) -> Result<()> {
        self.store.workflow_runs().put_steps(self.run, &[row], None)
    }

    /// Without a `line`, the row keeps the one that it has.
    pub(super) fn mark(&self, key: &str, state: StepState, line: Option<&Text>) -> Result<()> {
        let Some(mut row) = self.row(key)? else { return Ok(()) };
        row.state = state;
        row.line = line.cloned().or(row.line);
        self.put(row)
    }

    /// Puts a loop's rounds in the place of its step, leaving those that have run as they are.
    pub(super) fn expand(
        &self,
        step: &str,
        rounds: impl Iterator<Item = WorkflowStep>,
    ) -> Result<()> {
        let known = self.rows()?;
        let new: Vec<_> =
            rounds.filter(|round| known.iter().all(|row| row.id != round.id)).collect();
        self.store.workflow_runs().put_steps(self.run, &new, Some(step))
    }

    /// Ends a run that the user said no to. It stays unfinished while a step is in doubt, or while an
    /// earlier run's irreversible change stands, so that the next run does not repeat that.
    pub(super) fn cancel(&self) -> Result<()> {
        let must_be_kept = |row: &WorkflowStep| match row.state {
            StepState::Done => {
                row.irreversible && self.inherited.iter().any(|old| old.id == row.id)
            }
            state => state == StepState::Unknown,
        };
        let is_over = !self.rows()?.iter().any(must_be_kept);
        self.end(if is_over { WorkflowRunState::Cancelled } else { WorkflowRunState::Unfinished })
    }

    pub(super) fn end(&self, state: WorkflowRunState) -> Result<()> {
        self.store.workflow_runs().end(self.run, state)
    }
}
