//! Commands that score a model on cases, and keep the scores.

mod drafting;
mod own;
mod runner;
mod scratch;
mod selection;
mod stage;

use std::{fs::File, path::PathBuf, sync::Mutex};

use base::{Error, Home, Locking, Result, text};
use eval::{CaseComparison, Scorecard};
pub use eval::{CaseResult, EvaluationCost, Score};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use store::{CaseCandidate, CaseId, EvaluationId};
use tokio::sync::watch;
use ts_rs::TS;

pub use self::selection::{EvaluationEstimate, EvaluationPart, EvaluationRequest, SkillUnderTest};
pub(crate) use self::stage::Stage;
use self::{own::OwnCase, runner::Runner, selection::Chosen};
use crate::{Assistant, ChatId, Event, Topic, TurnId, commands::commands};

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

/// Tells the run that is under way to stop. It is closed once that run has ended.
pub(crate) struct EvaluationSwitch(Mutex<Option<watch::Sender<bool>>>);

impl EvaluationSwitch {
    pub(crate) fn new(home: &Home) -> Self {
        scratch::sweep(home);
        Self(Mutex::default())
    }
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

commands! {
    EvaluationCommand, EvaluationReplies;
    blocking {
        fn estimate_evaluation(request: EvaluationRequest) -> EvaluationEstimate;
        fn evaluations() -> Vec<EvaluationRun>;
        fn evaluation(id: EvaluationId) -> EvaluationReport;
        fn delete_evaluation(id: EvaluationId) -> ();
        fn compare_evaluations(before: EvaluationId, after: EvaluationId) -> EvaluationComparison;
        fn mark_bad(turn: TurnId, bad: bool) -> ();
        fn bad_turns(chat: ChatId) -> Vec<TurnId>;
        fn case_candidates() -> Vec<CaseCandidate>;
        fn accept_candidate(turn: TurnId, text: String) -> OwnCase;
        fn dismiss_candidate(turn: TurnId) -> ();
        fn own_cases() -> Vec<OwnCase>;
        fn save_case(id: Option<CaseId>, text: String) -> OwnCase;
        fn delete_case(id: CaseId) -> ();
    }
    awaited {
        fn start_evaluation(request: EvaluationRequest) -> EvaluationRun;
        fn stop_evaluation() -> ();
    }
}

impl Assistant {
    /// Runs to the end, or until it is stopped, and reports each case as it ends.
    pub async fn evaluate(
        &self,
        request: EvaluationRequest,
        on_case: impl FnMut(&CaseResult) + Send,
    ) -> Result<EvaluationRun> {
        self.carry_out(self.begin_evaluation(request)?, on_case).await
    }

    /// Returns at once. Each case that ends announces [`Topic::Evaluation`].
    async fn start_evaluation(&self, request: EvaluationRequest) -> Result<EvaluationRun> {
        let (assistant, begun) = (self.clone(), self.begin_evaluation(request)?);
        let run = self.evaluation(begun.id)?.run;
        // A failure is kept with the run.
        tokio::spawn(async move { assistant.carry_out(begun, |_| {}).await.ok() });
        Ok(run)
    }

    /// Returns once the run has ended. The cases that it finished are kept.
    pub async fn stop_evaluation(&self) -> Result<()> {
        let switch = self.0.evaluation.0.locked().clone();
        if let Some(switch) = switch {
            switch.send_replace(true);
            switch.closed().await;
        }
        Ok(())
    }

    /// Newest first.
    pub fn evaluations(&self) -> Result<Vec<EvaluationRun>> {
        self.store().evaluations()?.into_iter().map(|id| Ok(self.evaluation(id)?.run)).collect()
    }

    fn evaluation(&self, id: EvaluationId) -> Result<EvaluationReport> {
        // Asked first, since a run stores its end before it lets go of the lock.
        let is_alive = is_alive(self.store().home(), id);
        let (mut about, cases): (EvaluationFacts, Vec<_>) = self.store().evaluation(id)?;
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
        self.store().delete_evaluation(id)
    }

    fn compare_evaluations(
        &self,
        before: EvaluationId,
        after: EvaluationId,
    ) -> Result<EvaluationComparison> {
        let (before, after) = (self.evaluation(before)?, self.evaluation(after)?);
        let cases = eval::compare(before.cases, after.cases);
        Ok(EvaluationComparison { before: before.run, after: after.run, cases })
    }

    fn begin_evaluation(&self, request: EvaluationRequest) -> Result<Begun> {
        let cases = self.choose_cases(&request)?;
        let EvaluationEstimate { model, address, currency, .. } =
            self.estimate(&request, &cases)?;
        let mut switch = self.0.evaluation.0.locked();
        if switch.as_ref().is_some_and(|switch| !switch.is_closed()) {
            return Err(running());
        }
        let about = EvaluationFacts {
            started: self.store().now().timestamp(),
            suite: request.suite().to_owned(),
            skill: request.skill.as_ref().map(|skill| skill.name.clone()),
            model,
            address,
            currency,
            total: cases.len(),
            state: EvaluationState::Running,
            error: None,
        };
        let id = self.store().add_evaluation(&about)?;
        let lock = self.store().home().lock(&lock_name(id))?;
        let stop = switch.insert(watch::Sender::new(false)).subscribe();
        self.emit(Event::Changed { topic: Topic::Evaluation });
        Ok(Begun { id, about, request, cases, stop, lock })
    }

    async fn carry_out(
        &self,
        Begun { id, mut about, request, cases, stop, lock }: Begun,
        mut on_case: impl FnMut(&CaseResult) + Send,
    ) -> Result<EvaluationRun> {
        let work = async {
            let runner = Runner::prepare(self, id, request.model, &cases, stop.clone()).await?;
            for Chosen { case, own } in &cases {
                let Some(result) = runner.run(case).await? else {
                    return Ok(EvaluationState::Stopped);
                };
                self.store().add_case_result(id, &result, own.as_ref())?;
                on_case(&result);
            }
            Ok::<_, Error>(EvaluationState::Done)
        };
        let ending = work.await;
        about.state = ending.clone().unwrap_or(EvaluationState::Failed);
        about.error = ending.clone().err();
        self.store().update_evaluation(id, &about)?;
        std::fs::remove_file(lock_path(self.store().home(), id)).ok();
        drop((lock, stop));
        self.emit(Event::Changed { topic: Topic::Evaluation });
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
        text!("An evaluation is under way.", "有一项评测正在进行。"),
        text!("Wait for it, or stop it.", "请等待它完成，或将其停止。"),
    )
}
