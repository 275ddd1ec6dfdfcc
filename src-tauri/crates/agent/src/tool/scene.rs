//! Where a turn stands. A scene is built whole and never changed: a handoff or another model makes
//! a new one.

use std::sync::Arc;

use base::{Code, Error, Result, text};
use extensions::{agents::Profile, definitions::Definitions, skills::Skills};
use store::{Actor, Author, ChatId, Passage, Store, TurnId};
use tokio_util::sync::CancellationToken;

use super::{Spec, Toolbox, usable};
use crate::{
    budget::Budget,
    events::{Answer, Ask, LiveTurn},
    job::{Family, Job},
    model::Gateway,
    role::Role,
};

#[derive(Clone)]
pub struct Scene {
    pub store: Arc<Store>,
    pub skills: Arc<Skills>,
    pub chat: ChatId,
    pub turn: TurnId,
    /// The turn that the user or a routine began, which is this one unless it works for another.
    pub root: (ChatId, TurnId),
    /// How many turns stand between this one and the user.
    pub depth: usize,
    pub role: Role,
    pub tools: Toolbox,
    pub budget: Budget,
    /// Set while a small model is choosing the calls itself, which it does less well than it should.
    pub has_small_model: bool,
    /// The other app that makes this call. Such a call has no turn, and nobody to ask.
    pub client: Option<String>,
    /// The images from tools that go with the request that is being made.
    pub(crate) images: Vec<store::ToolImage>,
    pub(crate) family: Arc<Family>,
    pub(crate) gateway: Arc<Gateway>,
    pub(crate) live: Arc<LiveTurn>,
}

impl Scene {
    pub fn job(&self) -> &Job {
        &self.family.job
    }

    /// This scene or, after a handoff, one with the rights of the new holder.
    pub(crate) fn with_present_holder(&self, profiles: &Definitions<Profile>) -> Result<Self> {
        Ok(match self.role.successor(&self.store, profiles, self.chat)? {
            Some(role) => Self { tools: self.tools.limited_to(&role), role, ..self.clone() },
            None => self.clone(),
        })
    }

    pub fn usable_tools(&self) -> Result<Vec<&Spec>> {
        usable(&self.store, self.tools.allowed(), Some(self.chat))
    }

    /// Whether a tool's result goes to the user as it is. An agent's goes to whoever gave it the job.
    pub(crate) fn lets_speak(&self, tool: &str) -> bool {
        self.depth == 0 && self.tools.find(tool).is_some_and(|tool| tool.spec().speaks)
    }

    /// The results that speak for themselves, and are not in the reply yet.
    pub(crate) fn unspoken(&self) -> Result<Vec<String>> {
        let turn = self.store.turns().get(self.turn)?;
        let (calls, said) = (turn.calls().filter(|call| self.lets_speak(&call.tool)), turn.reply());
        let texts = calls.filter_map(|call| call.outcome.as_ref()?.text.clone());
        Ok(texts.filter(|text| !said.contains(text)).collect())
    }

    /// Who makes this turn's calls.
    pub fn actor(&self) -> Actor {
        match self.role.holder() {
            Some(holder) => Actor::Agent { name: holder.about.name.clone() },
            None => self.background_actor().unwrap_or(Actor::Assistant),
        }
    }

    /// A family's writes are one batch, and Undo must be able to tell a routine's.
    pub fn author(&self) -> Author {
        let actor = self.background_actor().unwrap_or_else(|| self.actor());
        Author { actor, turn: self.client.is_none().then_some(self.root.1) }
    }

    fn background_actor(&self) -> Option<Actor> {
        match (&self.client, &self.job().unattended) {
            (Some(name), _) => Some(Actor::Client { name: name.clone() }),
            (None, Some(run)) => Some(Actor::Routine { name: run.routine.clone() }),
            (None, None) => None,
        }
    }

    /// The chat that its calls are logged under.
    pub(crate) fn audited_chat(&self) -> Option<ChatId> {
        self.client.is_none().then_some(self.root.0)
    }

    pub fn dates(&self) -> when::Context {
        let now = self.store.now();
        let zone = now.time_zone().clone();
        when::Context { now: now.datetime(), zone, ..self.job().dates.clone() }
    }

    /// Asks the user, and waits for as long as they take.
    pub async fn ask(&self, asker: Actor, ask: Ask) -> Answer {
        if self.client.is_some() {
            return Answer::Deny;
        }
        self.live.ask(asker, ask).await
    }

    /// Ends the whole family's work after this round, and gives `reason` back.
    pub fn halt(&self, reason: Error) -> Error {
        self.family.halt.get_or_init(|| reason).clone()
    }

    /// Why no further step may begin, if none may.
    pub fn halted(&self) -> Option<Error> {
        if self.live.stop.is_cancelled() {
            let message =
                text!("The reply was stopped before this step.", "回复在这一步之前已被停止。");
            let suggestion = text!("Nothing was done.", "未执行任何操作。");
            return Some(Error::new(Code::Interrupted, message, suggestion));
        }
        self.family.halt.get().cloned()
    }

    /// For a long wait that cannot be awaited. It is cancelled when the turn is stopped.
    pub fn stop_signal(&self) -> CancellationToken {
        self.live.stop.child_token()
    }

    /// To be called wherever only `part` of a text is sent. The words that mark a secret, such as
    /// a private key's first line or a column's heading, may be in the rest.
    pub fn learn_secrets(&self, whole: &str, part: &str) -> Result<()> {
        self.gateway.learn_secrets(self.root.0, whole, part)
    }

    /// [`Self::learn_secrets`] for passages, which are parts of their turns.
    pub fn learn_secrets_in(&self, passages: &[Passage]) -> Result<()> {
        for passage in passages {
            let turn = self.store.turns().get(passage.turn)?;
            self.learn_secrets(&format!("{}\n{}", turn.message, turn.reply()), &passage.text)?;
        }
        Ok(())
    }
}
