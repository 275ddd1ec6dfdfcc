//! A call in progress, and its time limit.

use std::{ops::Deref, sync::OnceLock, time::Duration};

use base::{Error, Locking, Result, text};
use llm::ToolCall;
use serde_json::Value;
use store::{Actor, Attempt, Outcome, OutsideAction, Progress};
use tokio::{
    sync::{Mutex, watch},
    time::{Instant, sleep_until},
};

use super::{Effect, Output, Spec, pipeline};
use crate::{Answer, Ask, Run, TurnEvent};

/// However much progress a call reports, it ends after this many times its limit.
const CEILING: u32 = 30;
/// How many inner calls are listed for the person, besides those that left something behind.
const LISTED: usize = 20;
/// In bytes. A longer argument is left out of the note of an outside action.
const NOTED_ARGUMENT: usize = 120;

pub struct Calling<'a> {
    pub(crate) run: &'a Run,
    id: &'a str,
    attempt: &'a Attempt,
    spec: &'a Spec,
    /// Its place among the turn's outside actions, once it is one.
    outside: OnceLock<u32>,
    limit: Duration,
    timer: watch::Sender<Timer>,
    one_question: Mutex<()>,
    inner: std::sync::Mutex<Vec<Outcome>>,
}

impl Deref for Calling<'_> {
    type Target = Run;

    fn deref(&self) -> &Run {
        self.run
    }
}

#[derive(Clone, Copy)]
struct Timer {
    deadline: Instant,
    ceiling: Instant,
    /// How many questions and inner calls it is waiting for.
    pauses: u32,
}

impl<'a> Calling<'a> {
    pub(super) fn new(run: &'a Run, id: &'a str, attempt: &'a Attempt, spec: &'a Spec) -> Self {
        let (now, limit) = (Instant::now(), spec.limit);
        let timer = Timer { deadline: now + limit, ceiling: now + limit * CEILING, pauses: 0 };
        let (timer, (outside, one_question, inner)) =
            (watch::Sender::new(timer), Default::default());
        Self { run, id, attempt, spec, outside, limit, timer, one_question, inner }
    }

    /// Marks the point from which the call may have done what Undo cannot take back.
    pub(crate) fn act_outside(&self) -> Result<()> {
        if self.spec.effect != Effect::Outside {
            return Ok(());
        }
        let Attempt { tool, source, arguments, .. } = self.attempt;
        let mut arguments = arguments.as_object().cloned().unwrap_or_default();
        arguments.retain(|_, value| value.to_string().len() <= NOTED_ARGUMENT);
        let action = OutsideAction {
            call: self.id.to_owned(),
            tool: self.spec.definition.name.clone(),
            title: source.as_ref().map_or(tool.clone(), |source| format!("{source} · {tool}")),
            arguments: Value::from(arguments).to_string(),
            outcome: None,
        };
        self.outside.set(self.store().turns().begin_outside(self.run.turn, &action)?).ok();
        Ok(())
    }

    pub(super) fn account_for_own_action(&self, outcome: &mut Outcome) {
        outcome.irreversible = self.outside.get().is_some();
        if let Some(&place) = self.outside.get() {
            // If this fails, the note still says that the action may have taken effect.
            self.store().turns().end_outside(self.run.turn, place, outcome).ok();
        }
    }

    pub(crate) fn caller(&self) -> &Actor {
        &self.attempt.actor
    }

    /// Shows progress, and starts the time limit afresh.
    pub fn report(&self, progress: Progress) {
        self.timer.send_modify(|timer| timer.deadline = Instant::now() + self.limit);
        self.run.progress.locked().insert(self.id.to_owned(), progress.clone());
        self.run.emit(TurnEvent::Progress { id: self.id.to_owned(), progress });
    }

    /// Asks the user. The time limit does not run meanwhile.
    pub async fn ask(&self, ask: Ask) -> Answer {
        let _alone = self.one_question.lock().await;
        let _paused = Pause::begin(self);
        self.run.ask(self.attempt.actor.clone(), ask).await
    }

    pub(crate) fn id(&self) -> &str {
        self.id
    }

    /// Calls another tool, by the same path as the model does. The inner call has its own time
    /// limit, and its result is kept from the model.
    pub(crate) async fn call(&self, actor: Actor, name: &str, arguments: &Value) -> Result<Output> {
        self.call_inner(actor, name, arguments, None).await
    }

    /// [`Self::call`], where the user has just been shown the call and said yes. It still asks if a
    /// hook changes it, or if it is of a kind that asks every time.
    pub(crate) async fn call_confirmed(
        &self,
        actor: Actor,
        name: &str,
        arguments: &Value,
    ) -> Result<Output> {
        let checked = pipeline::validate(self.run, name, &arguments.to_string()).ok();
        self.call_inner(actor, name, arguments, checked.as_ref().map(|(_, checked)| checked)).await
    }

    async fn call_inner(
        &self,
        actor: Actor,
        name: &str,
        arguments: &Value,
        confirmed: Option<&Value>,
    ) -> Result<Output> {
        let _paused = Pause::begin(self);
        let (id, name, arguments) = (self.id.to_owned(), name.to_owned(), arguments.to_string());
        let call = ToolCall { id, name, arguments };
        let output = pipeline::perform(self.run, actor, &call, confirmed).await?.output;
        self.account_for(&output.outcome);
        Ok(output)
    }

    /// Notes how a call that was made for this one ended.
    pub(crate) fn account_for(&self, outcome: &Outcome) {
        let mut inner = self.inner.locked();
        if inner.len() < LISTED || outcome.left_something() {
            inner.push(Outcome { tasks: Vec::new(), ..outcome.clone() });
        }
    }

    /// Also for a call that failed or ran out of time: what its inner calls did is done.
    pub(super) fn account_for_inner_calls(&self, outcome: &mut Outcome) {
        for mut inner in self.inner.locked().drain(..) {
            outcome.irreversible |= inner.irreversible;
            outcome.files.retain(|file| inner.files.iter().all(|newer| newer.path != file.path));
            outcome.files.append(&mut inner.files);
            outcome.inner.push(inner);
        }
    }

    pub(super) async fn within_limit<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let mut timer = self.timer.subscribe();
        let mut work = std::pin::pin!(work);
        loop {
            let Timer { deadline, ceiling, pauses } = *timer.borrow_and_update();
            tokio::select! {
                biased;
                result = &mut work => return result,
                _ = timer.changed() => {}
                () = sleep_until(deadline.min(ceiling)), if pauses == 0 => return Err(self.timed_out()),
            }
        }
    }

    fn timed_out(&self) -> Error {
        let seconds = self.limit.as_secs_f32();
        Error::new(
            "timeout",
            text!(
                "The tool did not finish in time (its limit is {seconds} s).",
                "工具未能按时完成（时限为 {seconds} 秒）。"
            ),
            text!(
                "It may still have taken effect, so do not simply retry. Check first, or give it a longer limit in Settings.",
                "它可能已经生效，请勿直接重试。请先确认，或在设置中放宽时限。"
            ),
        )
    }
}

/// A guard, so that the timer runs on even if the question is abandoned.
struct Pause<'a> {
    call: &'a Calling<'a>,
    since: Instant,
}

impl<'a> Pause<'a> {
    fn begin(call: &'a Calling<'a>) -> Self {
        call.timer.send_modify(|timer| timer.pauses += 1);
        Self { call, since: Instant::now() }
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.call.timer.send_modify(|timer| {
            let ceiling = timer.ceiling + self.since.elapsed();
            let deadline = Instant::now() + self.call.limit;
            *timer = Timer { deadline, ceiling, pauses: timer.pauses - 1 };
        });
    }
}
