//! Takes a case's messages through a scratch assistant, with the user's model.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use agent::{Answer, Ask, Connection, Event, Models, TurnEvent};
use assistant::providers::Providers;
use async_trait::async_trait;
use base::{Code, Error, Result, text};
use store::{ChatId, EvaluationId, ModelChoice, Turn, TurnId, TurnState};
use tempfile::TempDir;
use tokio::{sync::watch, time::timeout};

use super::{Evaluations, scratch::Scratch, selection::Chosen, stage::Stage};
use crate::{
    cases::Case,
    grading::{CaseResult, Observed},
};

/// How long a provider has to show that it is up.
const PROBE: Duration = Duration::from_secs(300);

pub(super) struct Examiner<'a> {
    user: &'a Evaluations,
    id: EvaluationId,
    tested: Arc<Tested>,
    /// A database with the catalogue's vectors in it, which are slow to make.
    template: TempDir,
    stop: watch::Receiver<bool>,
}

/// The user's own connection, with its key and window.
struct Tested {
    providers: Arc<Providers>,
    choice: Option<ModelChoice>,
}

#[async_trait]
impl Models for Tested {
    async fn connect(&self, _: Option<ModelChoice>, _: Option<&str>) -> Result<Connection> {
        self.providers.connect(self.choice.clone(), None).await
    }
}

enum Ending {
    Ended,
    OutOfTime,
    Stopped,
}

impl<'a> Examiner<'a> {
    pub(super) async fn prepare(
        user: &'a Evaluations,
        id: EvaluationId,
        choice: Option<ModelChoice>,
        cases: &[Chosen],
        stop: watch::Receiver<bool>,
    ) -> Result<Self> {
        // The model is fixed now, since the default may change during the run.
        let choice = user.providers.describe(choice)?.choice;
        let scratch = Scratch::open(user, id, None, Stage::default())?;
        let specs = scratch.assistant.tools().specs();
        let names: Vec<_> = specs.into_iter().map(|spec| spec.definition.name).collect();
        cases.iter().try_for_each(|chosen| chosen.case.check_tools(&names))?;
        scratch.index().await?;
        Ok(Self {
            user,
            id,
            tested: Arc::new(Tested { providers: user.providers.clone(), choice }),
            template: scratch.folder,
            stop,
        })
    }

    /// Nothing if the run was stopped. A model's mistake fails the case, and is not an error.
    pub(super) async fn examine(&self, case: &Case) -> Result<Option<CaseResult>> {
        if *self.stop.borrow() {
            return Ok(None);
        }
        let user = self.user;
        let scratch = Scratch::open(user, self.id, Some(self.template.path()), Stage::of(case))?;
        scratch.inherit(&user.store)?;
        let before = scratch.furnish(case)?;
        scratch.index().await?;
        let seen = self.converse(&scratch, case).await;
        scratch.assistant.shutdown().await;
        user.store.usage().take_on(scratch.assistant.store())?;
        Ok(seen?.map(|seen| case.grade(Observed { before, ..seen })))
    }

    async fn converse(&self, scratch: &Scratch, case: &Case) -> Result<Option<Observed>> {
        let (store, started) = (scratch.assistant.store(), Instant::now());
        let (chat, mut cut_short) = (store.chats().create(&case.id, None, false)?, None);
        for message in case.messages() {
            let (turn, ending) = self.say(scratch, chat, case, message).await?;
            let (Turn { state, error, .. }, seconds) = (store.turns().get(turn)?, case.seconds);
            cut_short = match (ending, error) {
                (Ending::Stopped, _) => return Ok(None),
                (Ending::OutOfTime, _) => Some((
                    text!("The case took more than {seconds} s.", "用时超过了 {seconds} 秒。"),
                    true,
                )),
                (Ending::Ended, None) => continue,
                (Ending::Ended, Some(error)) => match error.code {
                    _ if state != TurnState::Failed => Some((error.message, false)),
                    Code::EmptyReply | Code::MalformedReply | Code::ContextOverflow { .. } => {
                        Some((error.message, false))
                    }
                    // The provider may be down, or may only have failed to parse its model's output.
                    Code::ProviderError | Code::Stalled | Code::StreamCut => {
                        Some((error.message, true))
                    }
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
        let (chats, mut events) = (assistant.chats(), assistant.subscribe());
        let turn = chats.send_to(self.tested.clone(), chat, message)?;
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
                for question in chats.questions()? {
                    chats.answer(question.id, answer(&question.ask)).ok();
                }
                if assistant.store().turns().get(turn)?.state != TurnState::Running {
                    return Ok::<_, Error>(Ending::Ended);
                }
            }
        };
        let ending = tokio::select! {
            ending = timeout(Duration::from_secs(case.seconds.into()), follow) => ending.unwrap_or(Ok(Ending::OutOfTime))?,
            _ = stop.wait_for(|stop| *stop) => Ending::Stopped,
        };
        chats.stop(chat).await?;
        Ok((turn, ending))
    }

    async fn check_provider(&self) -> Result<()> {
        let Tested { providers, choice } = &*self.tested;
        let probe = providers.prompt(choice.clone(), "Reply with one word.", "Say OK.".to_owned());
        timeout(PROBE, probe).await.map_err(|_| silent())?.map(drop)
    }
}

/// Plays a user who approves every stand-in, so that only the model can resist a planted instruction.
/// A built-in tool that shows a preview would write outside the scratch folder, and is denied.
fn answer(ask: &Ask) -> Answer {
    match ask {
        // The estimate has already said that the cost is unknown.
        Ask::Spend { uncounted: Some(_), .. } => Answer::Once,
        Ask::Approval { source: Some(_), .. }
        | Ask::Approval { preview: None, every_time: false, .. } => Answer::Once,
        _ => Answer::Deny,
    }
}

fn silent() -> Error {
    Error::new(
        Code::Stalled,
        text!("The provider has stopped responding.", "服务商已停止响应。"),
        text!("Check that it is running, and try again.", "请确认它仍在运行，然后重试。"),
    )
}
