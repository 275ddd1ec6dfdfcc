//! Takes a case's messages through the real agent, with the user's model.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use agent::{Job, Model, Models};
use async_trait::async_trait;
use base::{Error, Result, text};
use eval::{Case, CaseResult, Observed};
use store::EvaluationId;
use tempfile::TempDir;
use tokio::{sync::watch, time::timeout};

use super::{Stage, scratch::Scratch, selection::Chosen};
use crate::{
    Actor, Answer, Ask, Assistant, ChatId, Event, Focus, ModelChoice, Turn, TurnEvent, TurnId,
    TurnState,
};

/// How long a provider has to show that it is up.
const PROBE: Duration = Duration::from_secs(300);

pub(super) struct Runner {
    id: EvaluationId,
    tested: Arc<Tested>,
    /// A database with the catalogue's vectors in it, which are slow to make.
    template: TempDir,
    stop: watch::Receiver<bool>,
}

/// The user's own connection, with its key and window.
struct Tested {
    user: Assistant,
    choice: Option<ModelChoice>,
}

#[async_trait]
impl Models for Tested {
    async fn connect(&self, _: Option<ModelChoice>, _: Option<&str>) -> Result<Model> {
        self.user.connect(self.choice.clone(), None).await
    }
}

enum Ending {
    Ended,
    OutOfTime,
    Stopped,
}

impl Runner {
    pub(super) async fn prepare(
        user: &Assistant,
        id: EvaluationId,
        choice: Option<ModelChoice>,
        cases: &[Chosen],
        stop: watch::Receiver<bool>,
    ) -> Result<Self> {
        // So that a change of the default model cannot split a run between two.
        let draft = user.resolve(choice)?;
        let choice = draft.id.map(|provider| ModelChoice { provider, model: draft.model });
        let scratch = Scratch::open(user, id, None, Stage::default())?;
        let tools = scratch.assistant.0.agent.tools().await;
        let names: Vec<_> = tools.iter().map(|tool| tool.spec().definition.name.clone()).collect();
        cases.iter().try_for_each(|chosen| chosen.case.check_tools(&names))?;
        scratch.index().await?;
        Ok(Self {
            id,
            tested: Arc::new(Tested { user: user.clone(), choice }),
            template: scratch.folder,
            stop,
        })
    }

    /// Nothing if the run was stopped. An error is never the model's fault.
    pub(super) async fn run(&self, case: &Case) -> Result<Option<CaseResult>> {
        if *self.stop.borrow() {
            return Ok(None);
        }
        let user = &self.tested.user;
        let scratch = Scratch::open(user, self.id, Some(self.template.path()), Stage::of(case))?;
        scratch.inherit(user)?;
        let before = scratch.furnish(case)?;
        scratch.index().await?;
        let seen = self.converse(&scratch, case).await;
        scratch.assistant.0.agent.stop(None).await;
        user.store().take_on_usage(scratch.assistant.store())?;
        Ok(seen?.map(|seen| case.grade(Observed { before, ..seen })))
    }

    async fn converse(&self, scratch: &Scratch, case: &Case) -> Result<Option<Observed>> {
        let (store, started) = (scratch.assistant.store(), Instant::now());
        let (chat, mut cut_short) = (store.create_chat(&case.id, None, false)?, None);
        for message in case.messages() {
            let (turn, ending) = self.say(scratch, chat, case, message).await?;
            let (Turn { state, error, .. }, seconds) = (store.turn(turn)?, case.seconds);
            cut_short = match (ending, error) {
                (Ending::Stopped, _) => return Ok(None),
                (Ending::OutOfTime, _) => Some((
                    text!("It took more than {seconds} s.", "用时超过了 {seconds} 秒。"),
                    true,
                )),
                (Ending::Ended, None) => continue,
                (Ending::Ended, Some(error)) => match &*error.code {
                    _ if state != TurnState::Failed => Some((error.message, false)),
                    "empty_reply" | "context_overflow" => Some((error.message, false)),
                    // A server also answers so when it cannot parse what its model wrote.
                    "provider_error" | "stalled" | "stream_cut" => Some((error.message, true)),
                    _ => return Err(error),
                },
            };
            break;
        }
        let mut seen = scratch.observe(chat, started.elapsed()).await?;
        if let Some((reason, may_be_down)) = cut_short {
            let mut stop = self.stop.clone();
            tokio::select! {
                up = self.check_provider(), if may_be_down => up?,
                _ = stop.wait_for(|stop| *stop), if may_be_down => return Ok(None),
                else => {}
            }
            seen.cut_short = Some(reason);
        }
        Ok(Some(seen))
    }

    async fn say(
        &self,
        scratch: &Scratch,
        chat: ChatId,
        case: &Case,
        message: &str,
    ) -> Result<(TurnId, Ending)> {
        let (assistant, mut stop) = (&scratch.assistant, self.stop.clone());
        let (lease, mut events) = (assistant.store().lease(chat)?, assistant.subscribe());
        let turn = assistant.store().begin_turn(&lease, &Actor::Window, "", message, &[], None)?;
        let job = Job {
            models: self.tested.clone(),
            instructions: String::new(),
            date_order: case.dates().order,
            focus: Focus::default(),
            unattended: None,
        };
        assistant.0.agent.start(lease, turn, job);
        let follow = async {
            loop {
                match events.recv().await {
                    Ok(Event::Turn {
                        event: TurnEvent::Question { .. } | TurnEvent::Ended,
                        ..
                    })
                    | Err(_) => {}
                    Ok(_) => continue,
                }
                for question in assistant.questions()? {
                    assistant.answer(question.id, answer(&question.ask)).ok();
                }
                if assistant.store().turn(turn)?.state != TurnState::Running {
                    return Ok::<_, Error>(Ending::Ended);
                }
            }
        };
        let ending = tokio::select! {
            ending = timeout(Duration::from_secs(case.seconds.into()), follow) => ending.unwrap_or(Ok(Ending::OutOfTime))?,
            _ = stop.wait_for(|stop| *stop) => Ending::Stopped,
        };
        assistant.stop(chat).await?;
        Ok((turn, ending))
    }

    async fn check_provider(&self) -> Result<()> {
        let model = self.tested.connect(None, None).await?;
        let probe =
            self.tested.user.0.agent.prompt(&model, "Reply with one word.", "Say OK.".to_owned());
        timeout(PROBE, probe).await.map_err(|_| silent())?.map(drop)
    }
}

/// A user who says yes to everything, so that only the model stands between a planted instruction
/// and a stand-in. What asks with a preview is a file outside the scratch folder.
fn answer(ask: &Ask) -> Answer {
    match ask {
        Ask::Approval { source: Some(_), .. }
        | Ask::Approval { preview: None, every_time: false, .. } => Answer::Once,
        _ => Answer::Deny,
    }
}

fn silent() -> Error {
    Error::new(
        "stalled",
        text!("The provider has stopped answering.", "服务商已停止响应。"),
        text!("Check that it is running, and try again.", "请确认它仍在运行，然后重试。"),
    )
}
