//! Where the user's hooks meet a turn.

mod firing;
mod sessions;

use base::{Error, Result, Text, text, tokens::head};
use extensions::hooks::{Hook, HookEvent, HookReply};
use serde_json::{Map, Value, json};
use store::{MESSAGE_BLOCKED, Step};

use self::firing::Firing;
pub(crate) use self::sessions::Sessions;
use crate::{Output, Run, Spec, workspace::Reach};

/// How often hooks may keep one turn going.
const MAX_CONTINUATIONS: usize = 8;
/// Our names, and those that a guard written for Claude Code reads.
const EDIT_ARGUMENTS: [(&str, &str); 2] = [("old_text", "old_string"), ("new_text", "new_string")];

/// What the hooks say about a call that is about to run.
#[derive(Default)]
pub(crate) struct Verdict {
    /// Replaces the arguments, which are then checked again.
    pub(crate) arguments: Option<Value>,
    pub(crate) ruling: Option<Ruling>,
    /// For the model, with the result.
    pub(crate) context: String,
}

pub(crate) enum Ruling {
    /// In place of the usual question. It overrides no denial, and no question that must be asked.
    Allow,
    Ask,
    Block(Error),
}

/// Returns text for the model, or fails with [`MESSAGE_BLOCKED`]. That code keeps a message out of
/// later requests too, so every message that the hooks did not pass must end with it.
pub(crate) async fn before_turn(run: &Run, message: &str) -> Result<String> {
    if run.depth > 0 {
        return Ok(String::new());
    }
    let checked = tokio::select! {
        biased;
        checked = check_message(run, message) => checked,
        () = run.stop.cancelled() => Err(unchecked()),
    };
    checked.map_err(|error| Error { code: MESSAGE_BLOCKED.into(), ..error })
}

async fn check_message(run: &Run, message: &str) -> Result<String> {
    let from_start = sessions::enter(run).await?;
    let firing = Firing::in_turn(run, HookEvent::UserPromptSubmit, "")?;
    let replies = firing.run(|_| json!({ "prompt": message })).await?;
    match replies.iter().find_map(|reply| reply.halt.as_ref().or(reply.block.as_ref())) {
        Some(reason) => Err(message_blocked(reason)),
        None => Ok(format!("{from_start}\n{}", context(&replies)).trim().to_owned()),
    }
}

pub(crate) async fn before_call(run: &Run, spec: &Spec, arguments: &Value) -> Result<Verdict> {
    let blocked = |error| Verdict { ruling: Some(Ruling::Block(error)), ..Verdict::default() };
    if let Some(halt) = run.halted() {
        return Ok(blocked(halt));
    }
    let firing = match Firing::in_turn(run, HookEvent::PreToolUse, &spec.definition.name) {
        Ok(firing) => firing,
        Err(broken) => return Ok(blocked(broken)),
    };
    let replies = firing.run(|hook| call(run, hook, spec, arguments)).await?;
    let block = replies.iter().find_map(|reply| reply.block.as_ref());
    let block = note_halt(run, &replies).or_else(|| block.map(|why| call_blocked(spec, why)));
    let any = |said: fn(&HookReply) -> bool, ruling| replies.iter().any(said).then_some(ruling);
    let changed = replies.iter().rev().find_map(|reply| reply.input.clone());
    Ok(Verdict {
        arguments: changed
            .filter(|_| block.is_none())
            .map(|input| as_ours(input, file_path(run, spec, arguments))),
        ruling: block
            .map(Ruling::Block)
            .or(any(|reply| reply.asks, Ruling::Ask))
            .or(any(|reply| reply.allows, Ruling::Allow)),
        context: context(&replies),
    })
}

/// Returns text for the model, to go with the result.
pub(crate) async fn after_call(
    run: &Run,
    spec: &Spec,
    arguments: &Value,
    output: &Output,
) -> Result<String> {
    if output.outcome.error.is_some() {
        return Ok(String::new());
    }
    let Ok(firing) = Firing::in_turn(run, HookEvent::PostToolUse, &spec.definition.name) else {
        return Ok(String::new());
    };
    let input = |hook: &Hook| {
        let mut input = call(run, hook, spec, arguments);
        input["tool_response"] = output.data.clone();
        input
    };
    let replies = firing.run(input).await?;
    note_halt(run, &replies);
    Ok(format!("{}\n{}", objections(&replies), context(&replies)))
}

/// Returns what to tell the model, if it is to go on. `again` says that a hook has made it go on.
pub(crate) async fn before_stop(run: &Run, again: bool) -> Result<Option<String>> {
    let event = if run.depth > 0 { HookEvent::SubagentStop } else { HookEvent::Stop };
    let name = run.role().holder().map(|holder| holder.about.name.clone()).unwrap_or_default();
    let Some(firing) = Firing::in_turn(run, event, &name).ok().filter(Firing::has_hooks) else {
        return Ok(None);
    };
    let turn = run.store().turns().get(run.turn)?;
    let said = turn.closing_words();
    let input = json!({ "stop_hook_active": again, "last_assistant_message": said });
    let replies = firing.run(|_| input.clone()).await?;
    let reasons = objections(&replies);
    if reasons.is_empty() || replies.iter().any(|reply| reply.halt.is_some()) {
        return Ok(None);
    }
    let continuations = turn.steps.iter().filter(|step| matches!(step, Step::Notice { .. }));
    if continuations.count() >= MAX_CONTINUATIONS {
        firing.log_failure(overruled())?;
        return Ok(None);
    }
    Ok(Some(head(&reasons, run.budget().sample).to_owned()))
}

fn note_halt(run: &Run, replies: &[HookReply]) -> Option<Error> {
    let Text { en, zh } = replies.iter().find_map(|reply| reply.halt.as_ref())?;
    let halt = Error::new(
        "hook_stopped",
        text!("A hook stopped the turn: {en}", "钩子终止了本轮对话：{zh}"),
        see_settings(),
    );
    Some(run.halt(halt))
}

fn context(replies: &[HookReply]) -> String {
    replies.iter().filter_map(|reply| reply.context.as_deref()).collect::<Vec<_>>().join("\n")
}

fn objections(replies: &[HookReply]) -> String {
    let reasons = replies.iter().filter_map(|reply| Some(reply.block.as_ref()?.en.as_str()));
    reasons.collect::<Vec<_>>().join("\n")
}

fn call(run: &Run, hook: &Hook, spec: &Spec, arguments: &Value) -> Value {
    let mut input = arguments.clone();
    if let Some(path) = file_path(run, spec, arguments) {
        input["file_path"] = path;
    }
    for (ours, theirs) in EDIT_ARGUMENTS.iter().filter(|_| spec.built_in) {
        if let Some(text) = arguments.get(ours) {
            input[theirs] = text.clone();
        }
    }
    json!({ "tool_name": hook.name_for(&spec.definition.name), "tool_input": input })
}

/// A guard written for Claude Code looks for an absolute `file_path`, and passes all without one.
fn file_path(run: &Run, spec: &Spec, arguments: &Value) -> Option<Value> {
    let path = arguments["path"].as_str().filter(|_| spec.built_in)?;
    let (real, _) = Reach::of(run).ok()?.resolve(path).ok()?;
    Some(real.to_string_lossy().into())
}

/// Takes back the `file_path` that a hook was `given`, and follows a change to it.
fn as_ours(mut input: Map<String, Value>, given: Option<Value>) -> Value {
    for (_, theirs) in
        EDIT_ARGUMENTS.iter().filter(|(ours, _)| input.contains_key(*ours)).collect::<Vec<_>>()
    {
        input.shift_remove(*theirs);
    }
    if given.is_some()
        && let Some(path) = input.shift_remove("file_path")
        && (given.as_ref() != Some(&path) || !input.contains_key("path"))
    {
        input.insert("path".to_owned(), path);
    }
    input.into()
}

fn see_settings() -> Text {
    text!("Your hooks are in Settings > Hooks.", "可在“设置 > 钩子”中查看你的钩子。")
}

fn message_blocked(Text { en, zh }: &Text) -> Error {
    let message =
        text!("A hook kept this message from the model: {en}", "钩子拦下了这条消息：{zh}");
    Error::new(MESSAGE_BLOCKED, message, see_settings())
}

fn unchecked() -> Error {
    Error::new(
        MESSAGE_BLOCKED,
        text!(
            "Stopped before your hooks had checked this message, so it was not sent.",
            "钩子尚未检查完就已停止，因此这条消息没有发送。"
        ),
        text!("Retry to send it.", "如需发送，请重试。"),
    )
}

fn call_blocked(spec: &Spec, Text { en, zh }: &Text) -> Error {
    let tool = spec.title();
    Error::new(
        "hook_blocked",
        text!("A hook blocked {tool}: {en}", "钩子阻止了 {tool}：{zh}"),
        text!("Nothing was done.", "未执行任何操作。"),
    )
}

fn overruled() -> Error {
    Error::new(
        "hook_overruled",
        text!(
            "Hooks had kept the turn going {MAX_CONTINUATIONS} times, so it was ended.",
            "钩子已让本轮对话继续了 {MAX_CONTINUATIONS} 次，因此将其结束。"
        ),
        text!(
            "Have the hook exit with 0 when stop_hook_active is true.",
            "请让钩子在 stop_hook_active 为 true 时以 0 退出。"
        ),
    )
}
