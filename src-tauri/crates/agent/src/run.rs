//! Turns that are running. Their state lives here, so it outlasts any window that shows it.

use std::{
    collections::HashMap,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, atomic::AtomicBool},
};

use async_trait::async_trait;
use base::{Error, Language, Locking, Result};
use extensions::{hooks::Hooks, skills::Skills};
use futures::{FutureExt, future::join_all};
use llm::{Message, Reply};
use sandbox::Sandbox;
use store::{
    Actor, Author, ChatId, Lease, ModelChoice, Progress, Step, Store, Turn, TurnId, TurnState,
};
use tokio::{runtime::Handle, sync::broadcast};
use tokio_util::sync::CancellationToken;
use when::DateOrder;

use crate::{
    Completion, ContextSettings, Event, Focus, Model, Tool, ToolSource, TurnEvent,
    context::Budget,
    hooks::Sessions,
    model::{Clean, Windows},
    questions::Questions,
    turn,
};

pub struct Agent {
    pub(crate) store: Arc<Store>,
    pub(crate) sources: Vec<Arc<dyn ToolSource>>,
    pub(crate) skills: Arc<Skills>,
    pub(crate) hooks: Arc<Hooks>,
    pub(crate) sessions: Sessions,
    pub(crate) sandbox: Sandbox,
    pub(crate) questions: Questions,
    pub(crate) windows: Windows,
    pub(crate) clean: Clean,
    events: broadcast::Sender<Event>,
    runtime: Handle,
    running: Mutex<HashMap<ChatId, Arc<Run>>>,
}

/// Connects to a model. That is part of a turn, since the keychain can be slow or refuse.
#[async_trait]
pub trait Models: Send + Sync {
    /// The default model if there is no choice, or its provider is gone.
    async fn connect(&self, choice: Option<ModelChoice>) -> Result<Model>;
}

/// What a turn is given, besides its chat's history.
pub struct Job {
    pub models: Arc<dyn Models>,
    pub instructions: String,
    pub date_order: DateOrder,
    pub focus: Focus,
}

/// One running turn, as its tools see it.
pub struct Run {
    pub(crate) agent: Arc<Agent>,
    pub(crate) chat: ChatId,
    pub(crate) turn: TurnId,
    pub(crate) job: Job,
    /// The reply that is streaming and not yet stored.
    pub(crate) partial: Mutex<Reply>,
    /// Of the calls that are running, by id.
    pub(crate) progress: Mutex<HashMap<String, Progress>>,
    /// Set when the user lets this turn go past the month's limit.
    pub(crate) may_overspend: AtomicBool,
    pub(crate) stop: CancellationToken,
    ended: CancellationToken,
    tools: Mutex<Vec<Arc<dyn Tool>>>,
    budget: Mutex<Budget>,
}

impl Agent {
    /// Must be called inside the runtime that the turns will run on.
    pub fn new(
        store: Arc<Store>,
        sources: Vec<Arc<dyn ToolSource>>,
        skills: Arc<Skills>,
        hooks: Arc<Hooks>,
        sandbox: Sandbox,
        events: broadcast::Sender<Event>,
    ) -> Arc<Self> {
        let (questions, windows, clean, running) = Default::default();
        let runtime = Handle::current();
        Arc::new(Self {
            store,
            sources,
            skills,
            hooks,
            sessions: Sessions::default(),
            sandbox,
            questions,
            windows,
            clean,
            events,
            runtime,
            running,
        })
    }

    /// Runs a turn that the store has begun.
    pub fn start(self: &Arc<Self>, lease: Lease, turn: TurnId, job: Job) {
        let (agent, chat) = (self.clone(), lease.chat());
        let (partial, progress, may_overspend, stop, ended, tools, budget) = Default::default();
        let run = Arc::new(Run {
            agent,
            chat,
            turn,
            job,
            partial,
            progress,
            may_overspend,
            stop,
            ended,
            tools,
            budget,
        });
        self.running.locked().insert(chat, run.clone());
        run.emit(TurnEvent::Started);
        self.runtime.spawn(async move {
            let work = AssertUnwindSafe(turn::take(&run)).catch_unwind();
            let ending = work.await.unwrap_or_else(|_| Err(Error::internal("the turn panicked")));
            run.end(lease, ending);
        });
    }

    /// Does what may take a while, such as embedding, away from the runtime's threads.
    pub(crate) async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = self.store.clone();
        tokio::task::spawn_blocking(move || work(&store)).await.map_err(Error::internal)?
    }

    /// Every tool, whatever its permission.
    pub async fn tools(&self) -> Vec<Arc<dyn Tool>> {
        join_all(self.sources.iter().map(|source| source.tools())).await.concat()
    }

    pub fn completions(&self, language: Language) -> Vec<Completion> {
        self.skill_completions(language)
            .chain(self.sources.iter().flat_map(|source| source.completions()))
            .collect()
    }

    /// A turn as it stands, with what has streamed so far.
    pub fn turn(&self, id: TurnId) -> Result<Turn> {
        let run = self.running.locked().values().find(|run| run.turn == id).cloned();
        let Some(run) = run else { return self.store.turn(id) };
        // Held while the store is read, so that a reply being stored is seen exactly once.
        let partial = run.partial.locked();
        let mut turn = self.store.turn(id)?;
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

    /// Stops the turn in one chat, or in all, and waits for it to end.
    pub async fn stop(&self, chat: Option<ChatId>) {
        let mut runs: Vec<_> = self.running.locked().values().cloned().collect();
        runs.retain(|run| chat.is_none_or(|chat| chat == run.chat));
        runs.iter().for_each(|run| run.stop.cancel());
        for run in runs {
            run.ended.cancelled().await;
        }
    }
}

impl Run {
    pub(crate) fn store(&self) -> &Store {
        &self.agent.store
    }

    /// The turn that the user began, which is this one unless it works for another.
    pub(crate) fn root(&self) -> (ChatId, TurnId) {
        (self.chat, self.turn)
    }

    pub(crate) async fn model(&self) -> Result<Model> {
        self.job.models.connect(self.store().chat(self.chat)?.model).await
    }

    pub(crate) async fn summariser(&self) -> Result<Model> {
        match self.store().setting::<ContextSettings>()?.summariser {
            Some(choice) => self.job.models.connect(Some(choice)).await,
            None => self.model().await,
        }
    }

    /// Finds the turn's tools, and the budget that its model allows.
    pub(crate) async fn equip(&self, model: &Model) -> Result<()> {
        let (window, rate) = self.agent.window(model).await?;
        *self.budget.locked() = Budget::new(window, rate);
        let tools = self.agent.tools().await;
        *self.tools.locked() = tools;
        Ok(())
    }

    pub(crate) fn budget(&self) -> Budget {
        *self.budget.locked()
    }

    pub(crate) fn tools(&self) -> Vec<Arc<dyn Tool>> {
        self.tools.locked().clone()
    }

    pub(crate) fn tool(&self, name: &str) -> Option<Arc<dyn Tool>> {
        self.tools.locked().iter().find(|tool| tool.spec().definition.name == name).cloned()
    }

    pub(crate) fn usable_tools(&self) -> Result<Vec<Arc<dyn Tool>>> {
        self.agent.usable(self.tools(), Some(self.chat))
    }

    pub(crate) fn author(&self) -> Author {
        Author { actor: Actor::Assistant, turn: Some(self.turn) }
    }

    pub(crate) fn dates(&self) -> when::Context {
        when::Context { now: self.store().now().datetime(), order: self.job.date_order }
    }

    pub(crate) fn emit(&self, event: TurnEvent) {
        self.agent.events.send(Event::Turn { chat: self.chat, turn: self.turn, event }).ok();
    }

    fn end(&self, lease: Lease, ending: Result<turn::Ending>) {
        *self.partial.locked() = Reply::default();
        let (state, error) = match ending {
            Ok(turn::Ending::Answered) => (TurnState::Done, None),
            Ok(turn::Ending::Stopped(reason)) => (TurnState::Stopped, reason),
            Err(error) => (TurnState::Failed, Some(error)),
        };
        // If this fails, the turn is left running with no lease, and the next reader repairs it.
        if let Err(error) = self.store().end_turn(self.turn, state, error.as_ref()) {
            tracing::error!(code = error.code, "a turn's end could not be stored");
        }
        self.agent.running.locked().remove(&self.chat);
        drop(lease);
        self.emit(TurnEvent::Ended);
        self.ended.cancel();
    }
}
