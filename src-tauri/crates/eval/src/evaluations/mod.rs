//! Commands that score a model on cases, and keep the scores.

mod examiner;
mod scratch;
mod selection;
mod stage;

use std::{
    fs::File,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use assistant::{Assistant, commands::commands, events::Events, providers::Providers};
use base::{Error, Home, Locking, Result, text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use store::{EvaluationId, Store, Topic};
use tokio::sync::watch;
use ts_rs::TS;

pub use self::selection::{EvaluationEstimate, EvaluationPart, EvaluationRequest, SkillUnderTest};
use self::{examiner::Examiner, selection::Chosen};
use crate::grading::{
    CaseResult,
    scorecard::{CaseComparison, Scorecard, compare},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct EvaluationRun {
    pub id: EvaluationId,
    #[serde(flatten)]
    pub about: EvaluationFacts,
    /// Of the cases that have ended.
    pub scorecard: Scorecard,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct EvaluationFacts {
    #[ts(type = "string")]
    pub started: Timestamp,
    pub suite: String,
    /// The skill that was tried in a given version.
    pub skill: Option<String>,
    /// With `address`, who answered.
    pub model: String,
    pub address: String,
    pub currency: String,
    /// How many cases were to be run.
    pub total: usize,
    pub state: EvaluationState,
    pub error: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EvaluationState {
    Running,
    Done,
    Stopped,
    Failed,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct EvaluationReport {
    pub run: EvaluationRun,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct EvaluationComparison {
    pub before: EvaluationRun,
    pub after: EvaluationRun,
    pub cases: Vec<CaseComparison>,
}

/// A run that is stored, and has yet to be carried out.
struct Begun {
    id: EvaluationId,
    about: EvaluationFacts,
    request: EvaluationRequest,
    cases: Vec<Chosen>,
    stop: watch::Receiver<bool>,
    /// Tells other processes that the run is alive.
    lock: File,
}

pub struct Evaluations {
    store: Arc<Store>,
    events: Events,
    providers: Arc<Providers>,
    /// The user's folder of models and their worker program, which scratch assistants use too.
    models: PathBuf,
    worker: PathBuf,
    /// Tells the run that is under way to stop. It is closed once that run has ended.
    switch: Mutex<Option<watch::Sender<bool>>>,
}

#[commands]
impl Evaluations {
    /// Asks nothing of the model.
    #[reads(Settings, Evaluation)]
    pub fn estimate_evaluation(&self, request: EvaluationRequest) -> Result<EvaluationEstimate> {
        self.estimate(&request, &self.choose_cases(&request)?)
    }

    /// Returns at once. Each case that ends announces [`Topic::Evaluation`].
    fn start_evaluation(self: &Arc<Self>, request: EvaluationRequest) -> Result<EvaluationRun> {
        let (this, begun) = (self.clone(), self.begin_evaluation(request)?);
        let run = self.evaluation(begun.id)?.run;
        // A failure is kept with the run.
        tokio::spawn(base::apart(async move { this.carry_out(begun, |_| {}).await }));
        Ok(run)
    }

    /// Returns once the run has ended. The cases that it finished are kept.
    pub async fn stop_evaluation(&self) -> Result<()> {
        let switch = self.switch.locked().clone();
        if let Some(switch) = switch {
            switch.send_replace(true);
            switch.closed().await;
        }
        Ok(())
    }

    /// Newest first.
    #[command("evaluations")]
    #[reads(Evaluation)]
    pub fn list(&self) -> Result<Vec<EvaluationRun>> {
        self.store
            .evaluations()
            .list()?
            .into_iter()
            .map(|id| Ok(self.evaluation(id)?.run))
            .collect()
    }

    #[reads(Evaluation)]
    fn evaluation(&self, id: EvaluationId) -> Result<EvaluationReport> {
        // The lock is checked before the record is read, since a run stores its end and then unlocks.
        let is_alive = is_alive(self.store.home(), id);
        let (mut about, cases): (EvaluationFacts, Vec<_>) = self.store.evaluations().get(id)?;
        if about.state == EvaluationState::Running && !is_alive {
            about.state = EvaluationState::Stopped;
        }
        Ok(EvaluationReport {
            run: EvaluationRun { id, about, scorecard: Scorecard::of(&cases) },
            cases,
        })
    }

    fn delete_evaluation(&self, id: EvaluationId) -> Result<()> {
        if self.evaluation(id)?.run.about.state == EvaluationState::Running {
            return Err(running());
        }
        self.store.evaluations().delete(id)
    }

    #[reads(Evaluation)]
    fn compare_evaluations(
        &self,
        before: EvaluationId,
        after: EvaluationId,
    ) -> Result<EvaluationComparison> {
        let (before, after) = (self.evaluation(before)?, self.evaluation(after)?);
        let cases = compare(before.cases, after.cases);
        Ok(EvaluationComparison { before: before.run, after: after.run, cases })
    }
}

impl Evaluations {
    pub(crate) fn new(assistant: &Assistant, models: PathBuf, worker: PathBuf) -> Self {
        scratch::sweep(assistant.store().home());
        Self {
            store: assistant.store().clone(),
            events: assistant.events().clone(),
            providers: assistant.providers().clone(),
            models,
            worker,
            switch: Mutex::default(),
        }
    }

    /// Runs to the end, or until it is stopped, and reports each case as it ends.
    pub async fn evaluate(
        &self,
        request: EvaluationRequest,
        on_case: impl FnMut(&CaseResult) + Send,
    ) -> Result<EvaluationRun> {
        self.carry_out(self.begin_evaluation(request)?, on_case).await
    }

    fn begin_evaluation(&self, request: EvaluationRequest) -> Result<Begun> {
        let cases = self.choose_cases(&request)?;
        let EvaluationEstimate { model, address, currency, .. } =
            self.estimate(&request, &cases)?;
        let mut switch = self.switch.locked();
        if switch.as_ref().is_some_and(|switch| !switch.is_closed()) {
            return Err(running());
        }
        let about = EvaluationFacts {
            started: self.store.now().timestamp(),
            suite: request.suite().to_owned(),
            skill: request.skill.as_ref().map(|skill| skill.name.clone()),
            model,
            address,
            currency,
            total: cases.len(),
            state: EvaluationState::Running,
            error: None,
        };
        let id = self.store.evaluations().add(&about)?;
        let lock = self.store.home().lock(&lock_name(id))?;
        let stop = switch.insert(watch::Sender::new(false)).subscribe();
        self.events.changed(Topic::Evaluation);
        Ok(Begun { id, about, request, cases, stop, lock })
    }

    async fn carry_out(
        &self,
        Begun { id, mut about, request, cases, stop, lock }: Begun,
        mut on_case: impl FnMut(&CaseResult) + Send,
    ) -> Result<EvaluationRun> {
        let work = async {
            let examiner = Examiner::prepare(self, id, request.model, &cases, stop.clone()).await?;
            for Chosen { case, own } in &cases {
                let Some(result) = examiner.examine(case).await? else {
                    return Ok(EvaluationState::Stopped);
                };
                self.store.evaluations().add_result(id, &result, own.as_ref())?;
                on_case(&result);
            }
            Ok::<_, Error>(EvaluationState::Done)
        };
        let ending = work.await;
        about.state = ending.clone().unwrap_or(EvaluationState::Failed);
        about.error = ending.clone().err();
        self.store.evaluations().update(id, &about)?;
        std::fs::remove_file(lock_path(self.store.home(), id)).ok();
        drop((lock, stop));
        self.events.changed(Topic::Evaluation);
        ending.and_then(|_| Ok(self.evaluation(id)?.run))
    }
}

fn lock_name(id: EvaluationId) -> String {
    format!("evaluation-{id}")
}

fn lock_path(home: &Home, id: EvaluationId) -> PathBuf {
    home.path().join("locks").join(lock_name(id))
}

/// Whether some process is carrying the run out.
fn is_alive(home: &Home, id: EvaluationId) -> bool {
    File::open(lock_path(home, id)).is_ok_and(|file| file.try_lock_shared().is_err())
}

fn running() -> Error {
    Error::new(
        "evaluation_running",
        text!("A test is already running.", "已有一项测试正在进行。"),
        text!("Wait for it to finish, or stop it.", "请等待它完成，或将其停止。"),
    )
}
