//! Starts and stops turns. Their state lives here, so it outlasts any window that shows it.

use std::{
    collections::HashMap,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex},
};

use base::{Error, Language, Locking, Result};
use extensions::{agents::Profile, definitions::Definitions, hooks::Hooks, skills::Skills};
use futures::{FutureExt, future::join_all};
use llm::{Message, Reply};
use sandbox::{Sandbox, Worker};
use store::{ChatId, Lease, Step, Store, Turn, TurnId, TurnState};
use tokio::{runtime::Handle, sync::broadcast};

use crate::{
    Completion, Event, Job, Run, Tool, ToolSource, TurnEvent, Workflows,
    hooks::Sessions,
    model::{Clean, Windows},
    questions::Questions,
    turn::{self, Ending},
};

/// What the user has plugged in.
pub struct Extensions {
    pub sources: Vec<Arc<dyn ToolSource>>,
    pub skills: Arc<Skills>,
    pub hooks: Arc<Hooks>,
    pub profiles: Arc<Definitions<Profile>>,
    pub workflows: Workflows,
    pub sandbox: Sandbox,
    /// Where documents are parsed.
    pub reader: Worker,
}

pub struct Agent {
    pub(crate) store: Arc<Store>,
    pub(crate) sources: Vec<Arc<dyn ToolSource>>,
    pub(crate) skills: Arc<Skills>,
    pub(crate) hooks: Arc<Hooks>,
    pub(crate) profiles: Arc<Definitions<Profile>>,
    pub(crate) workflows: Workflows,
    pub(crate) sandbox: Sandbox,
    pub(crate) reader: Worker,
    pub(crate) sessions: Sessions,
    pub(crate) questions: Questions,
    pub(crate) windows: Windows,
    pub(crate) clean: Clean,
    pub(crate) events: broadcast::Sender<Event>,
    runtime: Handle,
    running: Mutex<HashMap<TurnId, Arc<Run>>>,
    /// Turns whose end could not be stored, as on a full disk, and why.
    unsaved: Mutex<HashMap<TurnId, Error>>,
}

impl Agent {
    /// Must be called inside the runtime that the turns will run on.
    pub fn new(
        store: Arc<Store>,
        Extensions { sources, skills, hooks, profiles, workflows, sandbox, reader }: Extensions,
        events: broadcast::Sender<Event>,
    ) -> Arc<Self> {
        let (sessions, questions, windows, clean, running) = Default::default();
        let runtime = Handle::current();
        Arc::new(Self {
            store,
            sources,
            skills,
            hooks,
            profiles,
            workflows,
            sandbox,
            reader,
            sessions,
            questions,
            windows,
            clean,
            events,
            runtime,
            running,
            unsaved: Mutex::default(),
        })
    }

    /// Runs a turn that the store has begun.
    pub fn start(self: &Arc<Self>, lease: Lease, turn: TurnId, job: Job) {
        self.launch(Run::first(self.clone(), (lease.chat(), turn), job), Some(lease));
    }

    /// A child has no lease: its root's covers it, and is held until the child has ended.
    pub(crate) fn launch(&self, run: Arc<Run>, lease: Option<Lease>) {
        self.unsaved.locked().remove(&run.turn);
        self.running.locked().insert(run.turn, run.clone());
        run.emit(TurnEvent::Started);
        self.runtime.spawn(async move {
            let work = AssertUnwindSafe(turn::take(&run)).catch_unwind();
            let ending = work.await.unwrap_or_else(|_| Err(Error::internal("the turn panicked")));
            if lease.is_some() {
                run.agent.stop_all(|other| other.depth > 0 && other.root() == run.root()).await;
            }
            run.agent.end(&run, lease, ending);
        });
    }

    /// Does what may take a while, such as embedding, away from the runtime's threads.
    pub(crate) async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = self.store.clone();
        base::blocking(move || work(&store)).await
    }

    /// Every tool, whatever its permission.
    pub async fn tools(&self) -> Vec<Arc<dyn Tool>> {
        join_all(self.sources.iter().map(|source| source.tools())).await.concat()
    }

    pub fn completions(&self, language: Language) -> Vec<Completion> {
        self.skill_completions(language)
            .chain(self.sources.iter().flat_map(|source| source.completions(language)))
            .collect()
    }

    /// Whether a message is itself a call, and so needs no model.
    pub fn is_direct(&self, message: &str) -> bool {
        self.sources.iter().any(|source| source.direct_call(message).is_some())
    }

    /// A turn as it stands, with what has streamed so far.
    pub fn turn(&self, id: TurnId) -> Result<Turn> {
        let Some(run) = self.running.locked().get(&id).cloned() else { return self.at_rest(id) };
        // Held while the store is read, so that a reply being stored is seen exactly once.
        let partial = run.partial.locked();
        let mut turn = self.store.turns().get(id)?;
        turn.absorb(Message::Assistant(partial.clone()), None);
        for step in &mut turn.steps {
            if let Step::Call(call) = step
                && call.outcome.is_none()
            {
                call.progress = run.progress.locked().get(&call.id).cloned();
            }
        }
        Ok(turn)
    }

    /// A turn that is not running here.
    fn at_rest(&self, id: TurnId) -> Result<Turn> {
        let turn = self.store.turns().get(id)?;
        Ok(match self.unsaved.locked().get(&id) {
            Some(cause) if turn.state == TurnState::Running => {
                Turn { state: TurnState::Failed, error: Some(cause.clone()), ..turn }
            }
            _ => turn,
        })
    }

    /// Stops the turn in one chat, or in all, and waits for it to end.
    pub async fn stop(&self, chat: Option<ChatId>) {
        self.stop_all(|run| chat.is_none_or(|chat| chat == run.chat)).await;
    }

    async fn stop_all(&self, wanted: impl Fn(&Run) -> bool) {
        let runs: Vec<_> =
            self.running.locked().values().filter(|run| wanted(run)).cloned().collect();
        runs.iter().for_each(|run| run.stop.cancel());
        for run in runs {
            run.ended.cancelled().await;
        }
    }

    fn end(&self, run: &Run, lease: Option<Lease>, ending: Result<Ending>) {
        *run.partial.locked() = Reply::default();
        let (state, error) = match ending {
            Ok(Ending::Answered) => (TurnState::Done, None),
            Ok(Ending::Stopped(reason)) => (TurnState::Stopped, reason),
            Err(error) => {
                tracing::warn!(code = error.code, "a turn failed");
                (TurnState::Failed, Some(error))
            }
        };
        // If this fails, the turn is left running with no lease, and the next reader repairs it.
        if let Err(error) = self.store.turns().end(run.turn, state, error.as_ref()) {
            tracing::error!(code = error.code, "a turn's end could not be stored");
            self.unsaved.locked().insert(run.turn, error);
        }
        self.running.locked().remove(&run.turn);
        drop(lease);
        run.emit(TurnEvent::Ended);
        run.ended.cancel();
    }
}
