//! One running turn, as its tools see it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use base::{Error, Locking, Result};
use llm::Reply;
use store::{Actor, Author, Call, ChatId, Progress, Store, TurnId};
use tokio_util::sync::CancellationToken;

use crate::{
    Agent, ContextSettings, Event, Job, Model, Tool, TurnEvent,
    context::Budget,
    delegation::{HANDOFF, Role},
    family::Family,
};

pub struct Run {
    pub(crate) agent: Arc<Agent>,
    pub(crate) chat: ChatId,
    pub(crate) turn: TurnId,
    pub(crate) family: Arc<Family>,
    /// How many turns stand between this one and the user.
    pub(crate) depth: usize,
    /// The calls that other turns made in earlier attempts at this one's job.
    pub(crate) inherited: Vec<Call>,
    /// The reply that is streaming and not yet stored.
    pub(crate) partial: Mutex<Reply>,
    /// Of the calls that are running, by id.
    pub(crate) progress: Mutex<HashMap<String, Progress>>,
    pub(crate) stop: CancellationToken,
    pub(crate) ended: CancellationToken,
    role: Mutex<Role>,
    /// A child starts with its parent's, and a role only takes some away.
    tools: Mutex<Vec<Arc<dyn Tool>>>,
    budget: Mutex<Budget>,
}

impl Run {
    pub(crate) fn first(agent: Arc<Agent>, turn: (ChatId, TurnId), job: Job) -> Arc<Self> {
        Arc::new(Self::new(agent, turn, Family::new(turn, job)))
    }

    fn new(agent: Arc<Agent>, (chat, turn): (ChatId, TurnId), family: Arc<Family>) -> Self {
        let (depth, partial, progress, stop, ended, role, tools, budget) = Default::default();
        Self {
            agent,
            chat,
            turn,
            family,
            depth,
            inherited: Vec::new(),
            partial,
            progress,
            stop,
            ended,
            role,
            tools,
            budget,
        }
    }

    /// Runs a turn that the store has begun for this one. Dropping the future stops it.
    pub(crate) async fn run_child(&self, turn: (ChatId, TurnId), inherited: Vec<Call>) {
        let (role, mut tools) = (self.role(), self.tools.locked().clone());
        // Whether the child may hand off is for its own file to say.
        tools.retain(|tool| {
            let name = &tool.spec().definition.name;
            name == HANDOFF || role.allows(name)
        });
        let child = Arc::new(Self {
            depth: self.depth + 1,
            inherited,
            stop: self.stop.child_token(),
            tools: Mutex::new(tools),
            ..Self::new(self.agent.clone(), turn, self.family.clone())
        });
        let _stops = child.stop.clone().drop_guard();
        self.agent.launch(child.clone(), None);
        child.ended.cancelled().await;
    }

    pub(crate) fn store(&self) -> &Store {
        &self.agent.store
    }

    pub(crate) fn job(&self) -> &Job {
        &self.family.job
    }

    /// The turn that the user or a routine began, which is this one unless it works for another.
    pub(crate) fn root(&self) -> (ChatId, TurnId) {
        self.family.root
    }

    pub(crate) fn role(&self) -> Role {
        self.role.locked().clone()
    }

    /// Reads who holds the conversation now.
    pub(crate) fn take_role(&self) -> Result<()> {
        *self.role.locked() = Role::of(&self.agent, self.chat)?;
        Ok(())
    }

    pub(crate) async fn model(&self) -> Result<Model> {
        let instead = self.role().holder().and_then(|holder| holder.model.clone());
        self.job()
            .models
            .connect(self.store().chats().get(self.chat)?.model, instead.as_deref())
            .await
    }

    pub(crate) async fn summariser(&self) -> Result<Model> {
        match self.store().settings().get::<ContextSettings>()?.summariser {
            Some(choice) => self.job().models.connect(Some(choice), None).await,
            None => self.model().await,
        }
    }

    pub(crate) async fn gather_tools(&self) {
        if self.depth == 0 {
            let tools = self.agent.tools().await;
            self.family.tools.locked().clone_from(&tools);
            *self.tools.locked() = tools;
        }
    }

    /// Takes the budget that a model's window allows.
    pub(crate) async fn fit_to(&self, model: &Model) -> Result<()> {
        self.fit_within(model, usize::MAX).await
    }

    pub(crate) async fn fit_within(&self, model: &Model, most: usize) -> Result<()> {
        let (window, rate) = self.agent.window(model).await?;
        *self.budget.locked() = Budget::new(window.min(most), rate);
        Ok(())
    }

    pub(crate) fn budget(&self) -> Budget {
        *self.budget.locked()
    }

    /// All that this turn may call.
    pub(crate) fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let (role, mut tools) = (self.role(), self.tools.locked().clone());
        tools.retain(|tool| role.allows(&tool.spec().definition.name));
        tools
    }

    pub(crate) fn tool(&self, name: &str) -> Option<Arc<dyn Tool>> {
        let found =
            self.tools.locked().iter().find(|tool| tool.spec().definition.name == name).cloned();
        found.filter(|_| self.role.locked().allows(name))
    }

    pub(crate) fn usable_tools(&self) -> Result<Vec<Arc<dyn Tool>>> {
        self.agent.usable(self.tools(), Some(self.chat))
    }

    /// Who makes this turn's calls.
    pub(crate) fn actor(&self) -> Actor {
        match self.role.locked().holder() {
            Some(holder) => Actor::Agent { name: holder.about.name.clone() },
            None => self.routine().unwrap_or(Actor::Assistant),
        }
    }

    /// A family's writes are one batch, and Undo must be able to tell a routine's.
    pub(crate) fn author(&self) -> Author {
        Author { actor: self.routine().unwrap_or_else(|| self.actor()), turn: Some(self.root().1) }
    }

    fn routine(&self) -> Option<Actor> {
        self.job().unattended.as_ref().map(|it| Actor::Routine { name: it.routine.clone() })
    }

    pub(crate) fn dates(&self) -> when::Context {
        when::Context { now: self.store().now().datetime(), order: self.job().date_order }
    }

    /// Ends the whole family's work after this round, and gives `reason` back.
    pub(crate) fn halt(&self, reason: Error) -> Error {
        self.family.halt.get_or_init(|| reason).clone()
    }

    pub(crate) fn halted(&self) -> Option<Error> {
        self.family.halt.get().cloned()
    }

    pub(crate) fn emit(&self, event: TurnEvent) {
        self.emit_in((self.chat, self.turn), event);
    }

    pub(crate) fn emit_in(&self, (chat, turn): (ChatId, TurnId), event: TurnEvent) {
        self.agent.events.send(Event::Turn { chat, turn, event }).ok();
    }
}
