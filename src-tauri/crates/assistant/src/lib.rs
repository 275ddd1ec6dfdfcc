//! The one door to Factotum: commands in, events out. The window and the command line only forward.

mod agents;
mod backups;
mod bindings;
mod chats;
mod commands;
mod doctor;
mod embedding;
mod evaluation;
mod files;
mod forgetting;
mod hooks;
mod inspector;
mod logs;
mod memories;
mod notes;
mod providers;
mod quick_add;
mod report_markdown;
mod reports;
mod routines;
mod routing;
mod scheduler;
mod servers;
mod settings;
mod skills;
mod tasks;
mod tools;
mod trials;
mod worker;
mod workflows;

use std::{
    collections::HashMap,
    ops::Deref,
    path::PathBuf,
    sync::{Arc, Mutex, atomic::AtomicI64},
};

use agent::{Agent, BuiltIn, Delegation, Extensions};
pub use agent::{
    Answer, Ask, Calling, Destination, Effect, Event, Focus, Output, Permission, PlannedCall,
    Preview, Question, Spec, Tool, ToolSource, TurnEvent,
};
pub use backups::{Contents, Imported, Power, PowerKind};
use base::{Clock, Home, Keychain, Result, SystemClock};
pub use bindings::typescript_bindings;
pub use doctor::{
    CHECK_SECONDS, CHECK_TRAY_FLAG, Finding, Health, NO_TRAY_STATUS, app_program, doctor,
};
pub use embedding::{SearchModel, SearchModelState};
pub use evaluation::{
    CaseResult, EvaluationCost, EvaluationEstimate, EvaluationPart, EvaluationRequest,
    EvaluationRun, EvaluationState, Score, SkillUnderTest,
};
pub use exchange::{Format, Problem};
pub use extensions::definitions::DefinitionRow;
pub use extensions::mcp::{Endpoint, ImportSource, ServerState, ServerView};
pub use extensions::skills::{SkillRow, SkillSource};
pub use extensions::workflows::TOOL_PREFIX as WORKFLOW_PREFIX;
use extensions::{agents::Profile, definitions::Definitions, hooks::Hooks, skills::Skills};
pub use files::{Opening, Upload};
pub use inspector::{Inspection, Sent};
pub use llm::Patience;
pub use logs::start_log;
pub use memories::{MemoryHit, MemorySearch};
pub use notes::NoteFolder;
pub use providers::FixedProvider;
pub use quick_add::{QuickAddLine, QuickAddPreview};
pub use report_markdown::report_markdown;
pub use sandbox::Sandbox;
use sandbox::Worker;
pub use settings::{Desktop, Preferences, Settings, Theme};
pub use store::{
    Action, Actor, Backup, BackupKind, BackupPreview, Backups, BatchId, Call, Change, Chat, ChatId,
    Cleaning, Clearable, Days, Difference, Exported, FileLink, ForgetReceipt, Grant, ImportOutcome,
    ImportRequest, Leftover, Memory, MemoryId, MemorySettings, MemorySource, MemoryState, Mention,
    ModelChoice, Outcome, Place, ProjectEdit, Receipt, Recovery, Report, Restored, Reversal,
    Routine, RoutineDraft, Sample, Sort, Step, StepState, Task, TaskEdit, TaskFields, TaskFilter,
    TaskId, TaskPage, TaskQuery, TaskRow, Ticked, Tidying, Topic, Trace, Turn, TurnId,
    TurnMemories, TurnState, Twin, TwinChoice, View,
};
use store::{Author, Store};
use tokio::sync::{broadcast, watch};
pub use tools::ToolEntry;
pub use when::{DateOrder, When};
pub use worker::serve_if_worker;

use crate::{
    embedding::EmbeddingPart,
    evaluation::{EvaluationSwitch, Stage},
    memories::MemoryPart,
    notes::NotePart,
    servers::ServerPart,
};

const EVENT_BACKLOG: usize = 4_096;

/// All that an assistant is made from. It reads no global state after this.
#[non_exhaustive]
pub struct Options {
    pub home: Home,
    /// Where downloaded models are.
    pub models: PathBuf,
    /// A mirror of Hugging Face to download them from.
    pub hub: Option<String>,
    /// Where other apps keep skills that can be offered.
    pub user_home: Option<PathBuf>,
    pub clock: Arc<dyn Clock>,
    /// Who sends the commands.
    pub actor: Actor,
    /// Whether a hook or a shell that Factotum started sends them, so that none is a person's yes.
    pub automated: bool,
    /// Used instead of the saved providers.
    pub provider: Option<FixedProvider>,
    /// The user's word that its model runs on this computer.
    pub provider_is_local: bool,
    pub patience: Patience,
    /// Where to look for Ollama, if not in its usual place.
    pub ollama_host: Option<String>,
    /// What confines the model's shell commands.
    pub sandbox: Sandbox,
    /// The program in which files are parsed. Its `main` begins with [`serve_if_worker`].
    pub worker: PathBuf,
    /// Tools besides the built-in ones.
    pub tools: Vec<Arc<dyn ToolSource>>,
    /// Present in the scratch assistant of an evaluation.
    stage: Option<Arc<Stage>>,
}

impl Options {
    pub fn new(home: Home, actor: Actor) -> Self {
        Self {
            models: home.path().join("models"),
            hub: None,
            user_home: None,
            home,
            clock: Arc::new(SystemClock),
            actor,
            automated: false,
            provider: None,
            provider_is_local: false,
            patience: Patience::default(),
            ollama_host: None,
            sandbox: Sandbox::default(),
            worker: worker::command_program(),
            tools: Vec::new(),
            stage: None,
        }
    }

    /// Follows the `FACTOTUM_*` variables and `OLLAMA_HOST`.
    pub fn from_environment(actor: Actor) -> Result<Self> {
        let variable =
            |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        // What is not a number is refused along with what is too small.
        let window =
            variable("FACTOTUM_CONTEXT_TOKENS").map(|tokens| tokens.trim().parse().unwrap_or(0));
        providers::check_window(window)?;
        let usual = Self::new(Home::from_environment()?, actor);
        Ok(Self {
            models: base::models_folder().unwrap_or_else(|| usual.models.clone()),
            automated: std::env::var_os("FACTOTUM_AUTOMATED").is_some(),
            hub: variable("HF_ENDPOINT"),
            user_home: std::env::home_dir(),
            provider: variable("FACTOTUM_BASE_URL").map(|base_url| FixedProvider {
                base_url,
                model: variable("FACTOTUM_MODEL").unwrap_or_default(),
                key: variable("FACTOTUM_API_KEY").map(Into::into),
                window,
            }),
            provider_is_local: providers::says_local(variable("FACTOTUM_LOCAL").as_deref())?,
            ollama_host: variable("OLLAMA_HOST"),
            worker: std::env::current_exe().unwrap_or_else(|_| usual.worker.clone()),
            ..usual
        })
    }
}

#[derive(Clone)]
pub struct Assistant(Arc<Parts>);

struct Parts {
    ground: Ground,
    agent: Arc<Agent>,
    servers: ServerPart,
    skills: Arc<Skills>,
    hooks: Arc<Hooks>,
    profiles: Arc<Definitions<Profile>>,
    workflows: agent::Workflows,
    notes: NotePart,
    embedding: EmbeddingPart,
    evaluation: EvaluationSwitch,
    memory: MemoryPart,
    /// Kept between turns, with their open connections and what they have learnt.
    clients: Mutex<HashMap<u64, llm::Provider>>,
    desktop: watch::Sender<Desktop>,
    /// The minute in which old log entries were last dropped.
    tidied: AtomicI64,
}

/// What every part is built on.
struct Ground {
    options: Options,
    store: Arc<Store>,
    keychain: Arc<Keychain>,
    /// Where documents are parsed.
    reader: Worker,
    events: broadcast::Sender<Event>,
}

impl Deref for Parts {
    type Target = Ground;

    fn deref(&self) -> &Ground {
        &self.ground
    }
}

/// A callback that tells every listener of a change.
fn announcer(events: &broadcast::Sender<Event>) -> impl Fn(Topic) + Send + Sync + use<> {
    let events = events.clone();
    move |topic| drop(events.send(Event::Changed { topic }))
}

impl Assistant {
    /// Must be called inside a tokio runtime.
    pub fn open(options: Options) -> Result<Self> {
        let events = broadcast::Sender::new(EVENT_BACKLOG);
        let embedder = search::Embedder::new(options.models.clone());
        let store =
            Store::open(options.home.clone(), embedder, options.clock.clone(), announcer(&events))?;
        let (store, consent) = store.share();
        let reader = Worker::new(options.worker.clone(), options.home.clone());
        let ground = Ground { options, store, keychain: Arc::default(), reader, events };
        let (servers, skills) = (ServerPart::new(&ground), skills::library(&ground));
        skills.set_versions(trials::Dealer { store: ground.store.clone() });
        let announce = announcer(&ground.events);
        let hooks = Hooks::new(ground.options.home.clone(), move || announce(Topic::Hooks));
        let announce = announcer(&ground.events);
        let profiles =
            Definitions::new(ground.options.home.clone(), move || announce(Topic::Agents));
        let mut sources = vec![Arc::new(BuiltIn::default()), servers.source()];
        sources.push(Arc::new(Delegation(profiles.clone())));
        let workflows = workflows::source(&ground, skills.clone());
        sources.push(Arc::new(workflows.clone()));
        sources.extend(ground.options.tools.iter().cloned());
        if let Some(stage) = &ground.options.stage {
            sources = stage.around(sources);
        }
        let extensions = Extensions {
            sources,
            skills: skills.clone(),
            hooks: hooks.clone(),
            profiles: profiles.clone(),
            workflows: workflows.clone(),
            sandbox: ground.options.sandbox.clone(),
            reader: ground.reader.clone(),
        };
        Ok(Self(Arc::new(Parts {
            agent: Agent::new(ground.store.clone(), extensions, ground.events.clone()),
            profiles,
            workflows,
            embedding: EmbeddingPart::new(&ground),
            evaluation: EvaluationSwitch::new(&ground.options.home),
            memory: MemoryPart::new(&ground, consent),
            clients: Mutex::default(),
            tidied: AtomicI64::default(),
            desktop: watch::Sender::default(),
            notes: NotePart::default(),
            hooks,
            servers,
            skills,
            ground,
        })))
    }

    /// Waits for what the app does in the background: unknown tool lists, and indexing.
    pub async fn settle(&self) -> Result<()> {
        self.0.servers.settle().await;
        self.0.agent.prepare_catalog().await?;
        self.settle_again().await
    }

    /// Enough for a later turn, which itself indexes the few tools and skills that have changed.
    pub async fn settle_again(&self) -> Result<()> {
        self.0.servers.settle().await;
        self.settle_notes().await?;
        self.store().embed_for_a_turn()
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.events.subscribe()
    }

    /// Stops every running turn and server, and leaves all the data in the database's one file.
    pub async fn shutdown(&self) {
        if let Err(error) = self.stop_to_quit().await {
            tracing::warn!(code = error.code, "a routine's run could not be marked as cut off");
        }
        self.stop_evaluation().await.ok();
        self.0.agent.end_sessions(None).await;
        self.0.servers.shutdown().await;
        self.empty_log();
    }

    /// Places that hold text and that forgetting would not know of. There should be none.
    pub fn unregistered_places(&self) -> Result<Vec<String>> {
        self.store().unregistered()
    }

    fn store(&self) -> &Store {
        &self.0.store
    }

    fn author(&self) -> Author {
        Author { actor: self.0.options.actor.clone(), turn: None }
    }

    fn emit(&self, event: Event) {
        self.0.events.send(event).ok();
    }
}
