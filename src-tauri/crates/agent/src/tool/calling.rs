//! A call in progress, and its time limit.

use std::{
    ops::Deref,
    sync::{Arc, Mutex},
    time::Duration,
};

use async_trait::async_trait;
use base::{Code, Error, Locking, Result, text};
use llm::ToolCall;
use serde_json::Value;
use store::{Actor, Attempt, Call, ChatId, Outcome, OutsideAction, Progress, TurnId};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};

use super::{Effect, Output, Scene, Tool};
use crate::events::{Answer, Ask, TurnEvent};

/// However much progress a call reports, it ends after this many times its limit.
const CEILING: u32 = 30;
/// How many inner calls are listed for the person, besides those that left something behind.
const LISTED: usize = 20;
/// In bytes. A longer argument is left out of the note of an outside action.
const NOTED_ARGUMENT: usize = 120;

/// Does what one call needs of the whole loop: other calls, and turns that work for it.
#[async_trait]
pub(crate) trait Dispatcher: Send + Sync {
    async fn perform(
        self: Arc<Self>,
        scene: &Scene,
        actor: Actor,
        call: &ToolCall,
        confirmed: Option<&Value>,
    ) -> Result<Output>;

    async fn run_child(
        self: Arc<Self>,
        parent: &Scene,
        turn: (ChatId, TurnId),
        inherited: Vec<Call>,
    );
}

pub struct Calling {
    scene: Scene,
    dispatcher: Arc<dyn Dispatcher>,
    tool: Arc<dyn Tool>,
    id: String,
    attempt: Attempt,
    /// Its place among the turn's outside actions, once it is one.
    outside: Mutex<Option<u32>>,
    limit: Duration,
    timer: watch::Sender<Timer>,
    one_question: tokio::sync::Mutex<()>,
    inner: Mutex<Vec<Outcome>>,
}

impl Deref for Calling {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

#[derive(Clone, Copy)]
struct Timer {
    deadline: Instant,
    ceiling: Instant,
    /// How many questions and inner calls it is waiting for.
    pauses: u32,
}

impl Calling {
    pub(crate) fn new(
        scene: &Scene,
        dispatcher: &Arc<dyn Dispatcher>,
        tool: &Arc<dyn Tool>,
        id: &str,
        attempt: &Attempt,
    ) -> Self {
        let (now, limit) = (Instant::now(), tool.spec().limit);
        let timer = Timer { deadline: now + limit, ceiling: now + limit * CEILING, pauses: 0 };
        Self {
            scene: scene.clone(),
            dispatcher: dispatcher.clone(),
            tool: tool.clone(),
            id: id.to_owned(),
            attempt: attempt.clone(),
            outside: Mutex::default(),
            limit,
            timer: watch::Sender::new(timer),
            one_question: tokio::sync::Mutex::default(),
            inner: Mutex::default(),
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn caller(&self) -> &Actor {
        &self.attempt.actor
    }

    /// Marks the point from which the call may have done what Undo cannot take back.
    pub fn act_outside(&self) -> Result<()> {
        let (spec, Attempt { tool, source, arguments, .. }) = (self.tool.spec(), &self.attempt);
        if spec.effect != Effect::Outside {
            return Ok(());
        }
        let mut short = arguments.as_object().cloned().unwrap_or_default();
        short.retain(|_, value| value.to_string().len() <= NOTED_ARGUMENT);
        let action = OutsideAction {
            call: self.id.clone(),
            tool: spec.name().to_owned(),
            title: source.as_ref().map_or(tool.clone(), |source| format!("{source} · {tool}")),
            arguments: Value::from(short).to_string(),
            outcome: None,
        };
        *self.outside.locked() = Some(self.store.turns().begin_outside(self.turn, &action)?);
        Ok(())
    }

    /// Takes back [`Self::act_outside`], for an action that is known never to have begun.
    pub fn did_not_act(&self) -> Result<()> {
        let Some(place) = self.outside.locked().take() else { return Ok(()) };
        self.store.turns().cancel_outside(self.turn, place)
    }

    /// Shows progress, and starts the time limit afresh.
    pub fn report(&self, progress: Progress) {
        self.timer.send_modify(|timer| timer.deadline = Instant::now() + self.limit);
        self.live.progress.locked().insert(self.id.clone(), progress.clone());
        self.live.emit(TurnEvent::Progress { id: self.id.clone(), progress });
    }

    /// Asks the user, in the caller's name. The time limit does not run meanwhile.
    pub async fn ask_user(&self, ask: Ask) -> Answer {
        let _alone = self.one_question.lock().await;
        let _paused = Pause::begin(self);
        self.scene.ask(self.attempt.actor.clone(), ask).await
    }

    /// Calls another tool, by the same path as the model does. The inner call has its own time
    /// limit, and its result is kept from the model.
    pub async fn call(&self, actor: Actor, name: &str, arguments: &Value) -> Result<Output> {
        self.call_inner(actor, name, arguments, None).await
    }

    /// [`Self::call`], where the user has just been shown the call and said yes. It still asks if a
    /// hook changes it, or if it is of a kind that asks every time.
    pub async fn call_confirmed(
        &self,
        actor: Actor,
        name: &str,
        arguments: &Value,
    ) -> Result<Output> {
        let checked = self.tools.check(name, &arguments.to_string()).ok();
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
        let call = ToolCall {
            id: self.id.clone(),
            name: name.to_owned(),
            arguments: arguments.to_string(),
        };
        let output = self.dispatcher.clone().perform(&self.scene, actor, &call, confirmed).await?;
        self.account_for(&output.outcome);
        Ok(output)
    }

    /// Runs a turn that the store has begun for this call. Dropping the future stops it.
    /// `inherited` are the calls that were made in earlier attempts at the same job.
    pub async fn run_child(&self, turn: (ChatId, TurnId), inherited: Vec<Call>) {
        self.dispatcher.clone().run_child(&self.scene, turn, inherited).await;
    }

    /// Notes how a call that was made for this one ended.
    pub fn account_for(&self, outcome: &Outcome) {
        let mut inner = self.inner.locked();
        if inner.len() < LISTED || outcome.left_something() {
            inner.push(Outcome { tasks: Vec::new(), ..outcome.clone() });
        }
    }

    /// Adds its own outside action and its inner calls, which stand even if it then failed.
    pub(crate) fn account_for_what_it_did(&self, outcome: &mut Outcome) {
        let place = *self.outside.locked();
        outcome.irreversible = place.is_some();
        if let Some(place) = place {
            self.family.note_outside_call(self.tool.spec().name(), &self.attempt.arguments);
            // If this fails, the record still says that the action may have taken effect.
            self.store.turns().end_outside(self.turn, place, outcome).ok();
        }
        for mut inner in self.inner.locked().drain(..) {
            outcome.irreversible |= inner.irreversible;
            outcome.files.retain(|file| inner.files.iter().all(|newer| newer.path != file.path));
            outcome.files.append(&mut inner.files);
            outcome.inner.push(inner);
        }
    }

    pub(crate) async fn within_limit<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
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
            Code::Timeout,
            text!(
                "The tool did not finish within its time limit of {seconds} seconds.",
                "工具未能按时完成（时限为 {seconds} 秒）。"
            ),
            text!(
                "It may still have taken effect, so do not simply retry. Check first, or give it a longer limit in Settings.",
                "它可能已经生效，请勿直接重试。请先确认，或在设置中放宽时限。"
            ),
        )
    }
}

/// Holds the time limit until it is dropped, which also happens if a question is abandoned.
struct Pause<'a> {
    call: &'a Calling,
    since: Instant,
}

impl<'a> Pause<'a> {
    fn begin(call: &'a Calling) -> Self {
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
