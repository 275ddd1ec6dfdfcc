//! The loop: ask the model, run the tools it calls, and ask again until it answers.

use base::{Error, Locking, Result, text};
use llm::{Completion, Delta, Reply, ToolCall};

use crate::{
    Run, TurnEvent, context, hooks, memory,
    model::{Model, request_tokens},
    router::{self, Routed},
    tools::Rounds,
};

const MAX_ROUNDS: usize = 25;

pub(crate) enum Ending {
    Answered,
    /// By the user, or for the reason given.
    Stopped(Option<Error>),
}

pub(crate) async fn take(run: &Run) -> Result<Ending> {
    // First, since a message that failed in any other way would be sent with the next one.
    let from_hooks = hooks::before_turn(run, &run.store().turns().get(run.turn)?.message).await?;
    tokio::select! {
        // Or a turn whose child was stopped with it would take one more step.
        biased;
        () = run.stop.cancelled() => {}
        ending = converse(run, from_hooks) => return ending,
    }
    let partial = run.partial.locked().clone();
    if !partial.text.trim().is_empty() {
        record(run, partial)?;
    }
    Ok(Ending::Stopped(None))
}

async fn converse(run: &Run, from_hooks: String) -> Result<Ending> {
    run.take_role()?;
    let message = attach(run).await?;
    run.gather_tools().await;
    if run.depth == 0 {
        run.agent.check_command(&message)?;
        run.agent.workflows.check_holder(run, &message)?;
    }
    let rounds = Rounds::new(run)?;
    let mut direct = run.agent.sources.iter().filter_map(|source| source.direct_call(&message));
    if let Some((name, arguments)) = direct.next().filter(|_| run.depth == 0) {
        return call_directly(run, &rounds, ToolCall::new(name, &arguments)).await;
    }

    let mut model = seat(run).await?;
    let routed = router::route(run, &message, from_hooks).await?;
    let limit = run.role().holder().and_then(|holder| holder.max_turns).unwrap_or(MAX_ROUNDS);
    let mut kept_going = false;
    for _ in 0..limit {
        let Completion { reply, cut_short, .. } = ask(run, &model, &routed).await?;
        let (calls, speaker) = (reply.calls.clone(), run.actor());
        record(run, reply)?;
        if !calls.is_empty() {
            rounds.run_all(&calls).await?;
            let circling = rounds.are_going_in_circles().then(going_in_circles);
            if let Some(reason) = run.halted().or(circling) {
                return Ok(Ending::Stopped(Some(reason)));
            }
            if run.actor() != speaker {
                model = seat(run).await?;
            }
        } else if let Some(reason) = hooks::before_stop(run, kept_going).await? {
            run.store().turns().record_notice(run.turn, reason)?;
            kept_going = true;
        } else {
            if run.depth == 0 && run.job().unattended.is_none() {
                let turn = run.root();
                run.agent.blocking(move |store| memory::after_turn(store, turn)).await?;
            }
            return Ok(if cut_short {
                Ending::Stopped(Some(too_long()))
            } else {
                Ending::Answered
            });
        }
    }
    Ok(Ending::Stopped(Some(out_of_rounds(limit))))
}

/// Readies the turn for whoever holds it, and returns their model.
async fn seat(run: &Run) -> Result<Model> {
    let model = run.model().await?;
    run.fit_to(&model).await?;
    if let Some(holder) = run.role().holder() {
        run.store().turns().set_agent(run.turn, &holder.about.name, model.provider.model())?;
    }
    Ok(model)
}

/// The call's own words are the reply, and its failure is the turn's.
async fn call_directly(run: &Run, rounds: &Rounds<'_>, call: ToolCall) -> Result<Ending> {
    record(run, Reply { calls: vec![call.clone()], ..Reply::default() })?;
    rounds.run_all(&[call]).await?;
    let turn = run.store().turns().get(run.turn)?;
    let outcome = turn.calls().last().and_then(|call| call.outcome.clone()).unwrap_or_default();
    if let Some(error) = outcome.error {
        // A user who says no to a routine's workflow has stopped it, and need not be told so.
        let is_cancelled = &*error.code == "denied" && run.job().unattended.is_some();
        return if is_cancelled { Ok(Ending::Stopped(None)) } else { Err(error) };
    }
    let text = outcome.text.unwrap_or_default();
    record(run, Reply { text: text.clone(), ..Reply::default() })?;
    run.emit(TurnEvent::Text { text });
    Ok(Ending::Answered)
}

/// Fetches what the message names, unless an earlier try at this turn did. Returns the message.
async fn attach(run: &Run) -> Result<String> {
    let turn = run.store().turns().get(run.turn)?;
    let mut attachments = Vec::new();
    let fetched = run.store().turns().attachments(run.turn)?.iter().any(|one| !one.uploaded);
    for source in run.agent.sources.iter().filter(|_| !fetched) {
        attachments.extend(source.attachments(&turn.message).await?);
    }
    if !attachments.is_empty() {
        run.store().turns().attach(run.turn, &attachments)?;
    }
    Ok(turn.message)
}

/// A request that overflows is compacted and tried once more.
async fn ask(run: &Run, model: &Model, routed: &Routed) -> Result<Completion> {
    let mut show = |delta| {
        let mut partial = run.partial.locked();
        run.emit(match delta {
            Delta::Text(text) => {
                partial.text.push_str(&text);
                TurnEvent::Text { text }
            }
            Delta::Reasoning(text) => {
                partial.reasoning.push_str(&text);
                TurnEvent::Reasoning { text }
            }
        });
    };
    run.admit(model).await?;
    let mut may_retry = true;
    loop {
        let (request, account) = context::assemble(run, routed).await?;
        let sent = request_tokens(&request);
        match run.agent.complete(model, request, Some((run, account)), &mut show).await {
            Err(error) if &*error.code == "context_overflow" && std::mem::take(&mut may_retry) => {
                let window = run.agent.window_after_overflow(model, &error, sent);
                run.fit_within(model, window).await?;
            }
            result => return result,
        }
    }
}

fn record(run: &Run, reply: Reply) -> Result<()> {
    let mut partial = run.partial.locked();
    *partial = Reply::default();
    run.store().turns().record_reply(run.turn, reply)
}

fn going_in_circles() -> Error {
    Error::new(
        "repeating",
        text!(
            "The model kept repeating the same step, so it was stopped.",
            "模型一直重复同一个步骤，已将其停止。"
        ),
        text!(
            "Check what was done, and rephrase if more is needed.",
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
            "Retry to let it go on, or ask for less at once.",
            "可以重试让它继续，或把请求拆小一些。"
        ),
    )
}

fn too_long() -> Error {
    Error::new(
        "reply_too_long",
        text!("The reply reached the model's length limit.", "回复达到了模型的长度上限。"),
        text!("Ask it to go on, or for a shorter answer.", "可以让它继续，或要求更简短的回答。"),
    )
}
