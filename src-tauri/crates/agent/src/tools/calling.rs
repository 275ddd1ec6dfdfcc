//! A call in progress, and its time limit.

use std::{ops::Deref, time::Duration};

use base::{Error, Locking, Result, text};
use llm::ToolCall;
use serde_json::Value;
use store::{Actor, Outcome, Progress};
use tokio::{
    sync::{Mutex, watch},
    time::{Instant, sleep_until},
};

use super::{Output, Spec, pipeline};
use crate::{Answer, Ask, Run, TurnEvent};

/// However much progress a call reports, it ends after this many times its limit.
const CEILING: u32 = 30;
/// How many inner calls are listed for the person, besides those that left something behind.
const LISTED: usize = 20;

pub struct Calling<'a> {
    pub(crate) run: &'a Run,
    id: &'a str,
    actor: Actor,
    limit: Duration,
    timer: watch::Sender<Timer>,
    /// Held by a question or an inner call.
    waiting: Mutex<()>,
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
    paused: bool,
}

impl<'a> Calling<'a> {
    pub(super) fn new(run: &'a Run, id: &'a str, actor: Actor, spec: &Spec) -> Self {
        let (now, limit) = (Instant::now(), spec.limit);
        let timer = Timer { deadline: now + limit, ceiling: now + limit * CEILING, paused: false };
        let (waiting, inner) = Default::default();
        Self { run, id, actor, limit, timer: watch::Sender::new(timer), waiting, inner }
    }

    /// Shows progress, and starts the time limit afresh.
    pub fn report(&self, progress: Progress) {
        self.timer.send_modify(|timer| timer.deadline = Instant::now() + self.limit);
        self.run.progress.locked().insert(self.id.to_owned(), progress.clone());
        self.run.emit(TurnEvent::Progress { id: self.id.to_owned(), progress });
    }

    /// Asks the user. The time limit does not run meanwhile.
    pub async fn ask(&self, ask: Ask) -> Answer {
        let _alone = self.waiting.lock().await;
        let _paused = Pause::begin(self);
        self.run.ask(self.actor.clone(), ask).await
    }

    /// Calls another tool, by the same path as the model does. The inner call has its own time
    /// limit, and its result is kept from the model.
    pub(crate) async fn call(&self, actor: Actor, name: &str, arguments: &Value) -> Result<Output> {
        let _alone = self.waiting.lock().await;
        let _paused = Pause::begin(self);
        let (id, name, arguments) = (self.id.to_owned(), name.to_owned(), arguments.to_string());
        let output =
            pipeline::perform(self.run, actor, &ToolCall { id, name, arguments }).await?.output;
        let (mut inner, outcome) = (self.inner.locked(), &output.outcome);
        if inner.len() < LISTED || outcome.irreversible || !outcome.files.is_empty() {
            inner.push(Outcome { tasks: Vec::new(), ..outcome.clone() });
        }
        Ok(output)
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
            let Timer { deadline, ceiling, paused } = *timer.borrow_and_update();
            tokio::select! {
                biased;
                result = &mut work => return result,
                _ = timer.changed() => {}
                () = sleep_until(deadline.min(ceiling)), if !paused => return Err(self.timed_out()),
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
        call.timer.send_modify(|timer| timer.paused = true);
        Self { call, since: Instant::now() }
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.call.timer.send_modify(|timer| {
            let ceiling = timer.ceiling + self.since.elapsed();
            *timer = Timer { deadline: Instant::now() + self.call.limit, ceiling, paused: false };
        });
    }
}
