//! The loop: ask the model, run the tools it calls, and ask again until it answers.

use std::{mem, sync::Arc};

use base::{Code, Error, Locking, Result, text};
use extensions::{agents::Profile, definitions::Definitions};
use llm::{Completion, Delta, Reply, ToolCall};
use store::Store;

use crate::{
    asking,
    budget::Budget,
    commands::{self, Ability, Verdict},
    context::{self, Prepared},
    events::{LiveTurn, TurnEvent},
    expectation,
    hooks::HookRunner,
    model::{Connection, request_tokens},
    pipeline::Rounds,
    refused_tools, routing,
    tool::{Effect, Reading, Scene, Spec},
};

const MAX_ROUNDS: usize = 25;

pub(super) enum Ending {
    Answered,
    /// By the user, or for the reason given.
    Stopped(Option<Error>),
}

pub(super) struct Conversation<'a> {
    pub(super) scene: Scene,
    pub(super) rounds: Arc<Rounds>,
    pub(super) hooks: &'a HookRunner,
    pub(super) profiles: &'a Definitions<Profile>,
    pub(super) abilities: &'static [Ability],
}

impl Conversation<'_> {
    pub(super) async fn ask_until_answered(
        mut self,
        message: String,
        from_hooks: String,
    ) -> Result<Ending> {
        let mut connection = self.connect().await?;
        let reading = routing::read(&self.scene, message).await?;
        expectation::read(&self.scene, &reading)?;
        let mut verdict = self.try_commands(&connection, &reading).await?;
        if let Verdict::Stopped(reason) = verdict {
            return Ok(Ending::Stopped(Some(reason)));
        }
        if !matches!(verdict, Verdict::Replied(_)) {
            routing::equip(&self.scene, &reading, matches!(verdict, Verdict::Talk))?;
        }
        if matches!(verdict, Verdict::NeedsTool) && !routing::has_more_than_core(&self.scene)? {
            verdict = Verdict::Replied(commands::has_no_tool(&reading.query));
        }
        let mut kept_going = false;
        let mut first_calls = self.first_calls(&verdict)?;
        if let Verdict::Replied(text) = verdict {
            self.say(text)?;
            if self.may_stop(&mut kept_going).await? {
                return Ok(Ending::Answered);
            }
            routing::equip(&self.scene, &reading, false)?;
        }

        let prepared = Prepared::new(&self.scene, reading, from_hooks).await?;
        let limit =
            self.scene.role.holder().and_then(|holder| holder.max_turns).unwrap_or(MAX_ROUNDS);
        for _ in 0..limit {
            let opens_with = mem::take(&mut first_calls);
            let answer = self.ask_with_images(&connection, &prepared, opens_with).await;
            let (reply, cut_short) = self.with_results(answer)?;
            let (calls, speaker) = (reply.calls.clone(), self.scene.actor());
            let is_blank = reply.text.is_empty();
            self.record(reply)?;
            if !calls.is_empty() {
                self.rounds.run_all(&mut self.scene, self.profiles, &calls).await?;
                let circling =
                    self.rounds.are_going_in_circles().then(|| self.too_hard(going_in_circles()));
                if let Some(reason) = self.scene.halted().or(circling) {
                    return Ok(Ending::Stopped(Some(reason)));
                }
                if self.scene.actor() != speaker {
                    connection = self.connect().await?;
                }
            } else if self.may_stop(&mut kept_going).await? {
                return Ok(if cut_short {
                    Ending::Stopped(Some(if is_blank {
                        self.too_hard(too_long())
                    } else {
                        too_long()
                    }))
                } else {
                    Ending::Answered
                });
            }
        }
        Ok(Ending::Stopped(Some(self.too_hard(out_of_rounds(limit)))))
    }

    /// Only a small model is asked for commands, and only for the user's own words to the assistant.
    async fn try_commands(&self, connection: &Connection, reading: &Reading) -> Result<Verdict> {
        if !connection.is_small || self.scene.depth > 0 || self.scene.role.holder().is_some() {
            return Ok(Verdict::Undecided);
        }
        // It is our code that chooses a command's calls.
        let scene = Scene { has_small_model: false, ..self.scene.clone() };
        commands::take(&scene, connection, &self.rounds, self.abilities, reading).await
    }

    /// The tools of which a small model must call one before it speaks. Left to choose, it often
    /// says that it has done the thing instead.
    fn first_calls(&self, verdict: &Verdict) -> Result<Vec<String>> {
        let Scene { store, skills, chat, .. } = &self.scene;
        let has_a_skill = routing::loaded_skill(store, skills, *chat)?.is_some();
        let fits = |spec: &&Spec| match verdict {
            Verdict::WorksOnText => true,
            // A skill may have to ask the user something before anything is changed.
            Verdict::NeedsTool if has_a_skill => spec.effect == Effect::Reads,
            // The tools on offer are guesses, so none is forced that would change something unasked.
            Verdict::NeedsTool => !spec.always_sent && spec.effect != Effect::Writes,
            _ => false,
        };
        let fitting = self.scene.usable_tools()?.into_iter().filter(fits);
        Ok(fitting.map(|spec| spec.name().to_owned()).collect())
    }

    /// Puts the results that speak for themselves after the model's closing words, of which it then
    /// need have none. Also says whether the reply was cut short.
    fn with_results(&self, answer: Result<Completion>) -> Result<(Reply, bool)> {
        let (mut reply, cut_short) = match answer {
            Ok(Completion { reply, cut_short, .. }) => (reply, cut_short),
            Err(error) if error.code == Code::EmptyReply && !self.scene.unspoken()?.is_empty() => {
                (Reply::default(), false)
            }
            Err(error) => return Err(error),
        };
        let results = if reply.calls.is_empty() { self.scene.unspoken()? } else { Vec::new() };
        for result in results {
            if !reply.text.contains(&result) {
                let text = if reply.text.is_empty() { result } else { format!("\n\n{result}") };
                reply.text += &text;
                show(&self.scene.live, Delta::Text(text));
            }
        }
        Ok((reply, cut_short))
    }

    /// Whether an answer ends the turn. The user's hooks may ask for more.
    async fn may_stop(&self, kept_going: &mut bool) -> Result<bool> {
        if let Some(reason) = self.hooks.before_stop(&self.scene, *kept_going).await? {
            self.scene.store.turns().record_notice(self.scene.turn, reason)?;
            *kept_going = true;
            return Ok(false);
        }
        self.tell_tools_of_the_answer().await?;
        Ok(true)
    }

    /// Trying again would not help a small model that has lost its way.
    fn too_hard(&self, reason: Error) -> Error {
        if self.scene.has_small_model { commands::needs_larger_model() } else { reason }
    }

    /// The call's own words are the reply, and its failure is the turn's.
    pub(super) async fn call_directly(mut self, call: ToolCall) -> Result<Ending> {
        self.record(Reply { calls: vec![call.clone()], ..Reply::default() })?;
        self.rounds.run_all(&mut self.scene, self.profiles, &[call]).await?;
        let turn = self.scene.store.turns().get(self.scene.turn)?;
        let outcome = turn.calls().last().and_then(|call| call.outcome.clone()).unwrap_or_default();
        if let Some(error) = outcome.error {
            // A user who says no to a routine's workflow has stopped it, and need not be told so.
            let is_cancelled = error.code == Code::Denied && self.scene.job().unattended.is_some();
            return if is_cancelled { Ok(Ending::Stopped(None)) } else { Err(error) };
        }
        self.say(outcome.text.unwrap_or_default())?;
        Ok(Ending::Answered)
    }

    /// Connects to the model of whoever holds the conversation, and takes the budget that it allows.
    async fn connect(&mut self) -> Result<Connection> {
        let connection = asking::connect(&self.scene).await?;
        self.fit_to(&connection, usize::MAX).await?;
        if let Some(holder) = self.scene.role.holder() {
            self.scene.store.turns().set_agent(
                self.scene.turn,
                &holder.about.name,
                connection.model.name(),
            )?;
        }
        Ok(connection)
    }

    async fn fit_to(&mut self, connection: &Connection, largest_window: usize) -> Result<()> {
        let (window, rate) = self.scene.gateway.window(connection).await?;
        let mut budget = Budget::new(window.min(largest_window), rate);
        budget.lean |= connection.is_small;
        if !connection.is_local {
            budget.widen();
        }
        self.scene = Scene { budget, has_small_model: connection.is_small, ..self.scene.clone() };
        Ok(())
    }

    /// A request that overflows is compacted and tried once more.
    pub(super) async fn ask(
        &mut self,
        connection: &Connection,
        prepared: &Prepared,
        opens_with: Vec<String>,
    ) -> Result<Completion> {
        let live = self.scene.live.clone();
        let mut show = |delta| show(&live, delta);
        asking::admit(&self.scene, connection).await?;
        let (request, account) = context::assemble(&self.scene, prepared, &opens_with).await?;
        let sent = request_tokens(&request);
        let answer =
            refused_tools::complete(&self.scene, connection, request, account, &mut show).await;
        let Err(Error { code: Code::ContextOverflow { limit }, .. }) = answer else {
            return answer;
        };
        // It may be too many bytes and not too many tokens, so tools' images go before the chat does.
        if limit.is_none() && !self.scene.images.is_empty() {
            return answer;
        }

        let window = self.scene.gateway.window_after_overflow(connection, limit, sent);
        self.fit_to(connection, window).await?;
        let (request, account) = context::assemble(&self.scene, prepared, &opens_with).await?;
        refused_tools::complete(&self.scene, connection, request, account, &mut show).await
    }

    async fn tell_tools_of_the_answer(&self) -> Result<()> {
        if self.scene.depth > 0 || self.scene.job().unattended.is_some() {
            return Ok(());
        }
        let scene = self.scene.clone();
        base::blocking(move || {
            scene.tools.all().iter().try_for_each(|tool| tool.after_turn(&scene))
        })
        .await
    }

    /// A reply that no model wrote.
    fn say(&self, text: String) -> Result<()> {
        self.record(Reply { text: text.clone(), ..Reply::default() })?;
        self.scene.live.emit(TurnEvent::Text { text });
        Ok(())
    }

    fn record(&self, reply: Reply) -> Result<()> {
        record(&self.scene.store, &self.scene.live, reply)
    }
}

pub(super) fn record(store: &Store, live: &LiveTurn, reply: Reply) -> Result<()> {
    let mut partial = live.partial.locked();
    *partial = Reply::default();
    store.turns().record_reply(live.turn, reply)
}

fn show(live: &LiveTurn, delta: Delta) {
    let mut partial = live.partial.locked();
    match delta {
        Delta::Text(text) => {
            partial.text.push_str(&text);
            live.emit(TurnEvent::Text { text });
        }
        Delta::Reasoning(text) => {
            partial.reasoning.push_str(&text);
            live.emit(TurnEvent::Reasoning { text });
        }
    }
}

fn going_in_circles() -> Error {
    Error::new(
        "repeating",
        text!(
            "The model kept repeating the same step, so it was stopped.",
            "模型一直重复同一个步骤，已将其停止。"
        ),
        text!(
            "Check what has been done. If you need more, try rewording your request.",
            "请查看已完成的内容，如仍有需要请换个说法。"
        ),
    )
}

fn out_of_rounds(limit: usize) -> Error {
    Error::new(
        "round_limit",
        text!(
            "The model took {limit} steps without finishing, so it was stopped.",
            "模型执行了 {limit} 步仍未完成，已将其停止。"
        ),
        text!(
            "Retry to let it continue, or split your request into smaller ones.",
            "可以重试让它继续，或把请求拆小一些。"
        ),
    )
}

fn too_long() -> Error {
    Error::new(
        "reply_too_long",
        text!("The reply reached the model's length limit.", "回复达到了模型的长度上限。"),
        text!(
            "Ask the assistant to continue, or ask for a shorter answer.",
            "可以让助手继续，或要求更简短的回答。"
        ),
    )
}
