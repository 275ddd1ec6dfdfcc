//! Where the user's hooks meet a turn.

mod firing;
mod sessions;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use base::{Code, Error, Result, Text, text, tokens::head};
use extensions::hooks::{Hook, HookEvent, HookReply, Hooks};
use serde_json::{Map, Value, json};
use store::{ChatId, Step, Store};
use tokio::sync::broadcast;

use self::firing::Firing;
use crate::{
    events::{Event, LiveTurn},
    tool::{HookField, Output, Scene, Spec, Tool},
};

/// How often hooks may keep one turn going.
const MAX_CONTINUATIONS: usize = 8;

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

pub(crate) struct HookRunner {
    hooks: Arc<Hooks>,
    store: Arc<Store>,
    events: broadcast::Sender<Event>,
    /// What each chat's `SessionStart` hooks said. It is not stored, so it goes with every message.
    sessions: Mutex<HashMap<ChatId, String>>,
}

impl HookRunner {
    pub(crate) fn new(
        hooks: Arc<Hooks>,
        store: Arc<Store>,
        events: broadcast::Sender<Event>,
    ) -> Self {
        Self { hooks, store, events, sessions: Mutex::default() }
    }

    /// Returns text for the model, or fails with [`Code::MessageBlocked`]. That code keeps a message
    /// out of later requests too, so every message that the hooks did not pass must end with it.
    pub(crate) async fn before_turn(&self, live: &LiveTurn, message: &str) -> Result<String> {
        if live.depth > 0 {
            return Ok(String::new());
        }
        let checked = tokio::select! {
            biased;
            checked = self.check_message(live.chat, message) => checked,
            () = live.stop.cancelled() => Err(unchecked()),
        };
        checked.map_err(|error| Error { code: Code::MessageBlocked, ..error })
    }

    async fn check_message(&self, chat: ChatId, message: &str) -> Result<String> {
        let from_start = self.enter_session(chat).await?;
        let firing = Firing::new(self, chat, HookEvent::UserPromptSubmit, "")?;
        let replies = firing.run(|_| json!({ "prompt": message })).await?;
        match replies.iter().find_map(|reply| reply.halt.as_ref().or(reply.block.as_ref())) {
            Some(reason) => Err(message_blocked(reason)),
            None => Ok(format!("{from_start}\n{}", context(&replies)).trim().to_owned()),
        }
    }

    pub(crate) async fn before_call(
        &self,
        scene: &Scene,
        tool: &dyn Tool,
        arguments: &Value,
    ) -> Result<Verdict> {
        let spec = tool.spec();
        let blocked = |error| Verdict { ruling: Some(Ruling::Block(error)), ..Verdict::default() };
        if let Some(halt) = scene.halted() {
            return Ok(blocked(halt));
        }
        let firing =
            match Firing::new(self, scene.audited_chat(), HookEvent::PreToolUse, spec.name()) {
                Ok(firing) => firing,
                Err(broken) => return Ok(blocked(broken)),
            };
        let replies = firing.run(|hook| describe_call(scene, hook, tool, arguments)).await?;
        let objection = replies.iter().find_map(|reply| reply.block.as_ref());
        let context = context(&replies);
        if let Some(error) =
            halt_if_told(scene, &replies).or(objection.map(|why| call_blocked(spec, why)))
        {
            return Ok(Verdict { context, ..blocked(error) });
        }
        let ruling = if replies.iter().any(|reply| reply.asks) {
            Some(Ruling::Ask)
        } else {
            replies.iter().any(|reply| reply.allows).then_some(Ruling::Allow)
        };
        let changed = replies.iter().rev().find_map(|reply| reply.input.clone());
        let arguments =
            changed.map(|input| as_arguments(input, tool.hook_fields(arguments, scene)));
        Ok(Verdict { arguments, ruling, context })
    }

    /// Returns text for the model, to go with the result.
    pub(crate) async fn after_call(
        &self,
        scene: &Scene,
        tool: &dyn Tool,
        arguments: &Value,
        output: &Output,
    ) -> Result<String> {
        if output.outcome.error.is_some() {
            return Ok(String::new());
        }
        let Ok(firing) =
            Firing::new(self, scene.audited_chat(), HookEvent::PostToolUse, tool.spec().name())
        else {
            return Ok(String::new());
        };
        let input = |hook: &Hook| {
            let mut input = describe_call(scene, hook, tool, arguments);
            input["tool_response"] = output.data.clone();
            input
        };
        let replies = firing.run(input).await?;
        halt_if_told(scene, &replies);
        Ok(format!("{}\n{}", objections(&replies), context(&replies)))
    }

    /// Returns what to tell the model, if it is to go on. `again` says that a hook has made it go on.
    pub(crate) async fn before_stop(&self, scene: &Scene, again: bool) -> Result<Option<String>> {
        let event = if scene.depth > 0 { HookEvent::SubagentStop } else { HookEvent::Stop };
        let name = scene.role.holder().map_or("", |holder| &holder.about.name);
        let Some(firing) =
            Firing::new(self, scene.root.0, event, name).ok().filter(Firing::has_hooks)
        else {
            return Ok(None);
        };
        let turn = self.store.turns().get(scene.turn)?;
        let input =
            json!({ "stop_hook_active": again, "last_assistant_message": turn.closing_words() });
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
        Ok(Some(head(&reasons, scene.budget.sample).to_owned()))
    }
}

fn halt_if_told(scene: &Scene, replies: &[HookReply]) -> Option<Error> {
    let why = replies.iter().find_map(|reply| reply.halt.as_ref())?;
    let message = text!("A hook stopped the reply: {why}", "自动命令终止了回复：{why}", why);
    Some(scene.halt(Error::new("hook_stopped", message, see_settings())))
}

fn context(replies: &[HookReply]) -> String {
    replies.iter().filter_map(|reply| reply.context.as_deref()).collect::<Vec<_>>().join("\n")
}

fn objections(replies: &[HookReply]) -> String {
    let reasons = replies.iter().filter_map(|reply| Some(reply.block.as_ref()?.en.as_str()));
    reasons.collect::<Vec<_>>().join("\n")
}

fn describe_call(scene: &Scene, hook: &Hook, tool: &dyn Tool, arguments: &Value) -> Value {
    let mut input = arguments.clone();
    for field in tool.hook_fields(arguments, scene) {
        input[field.name] = field.value;
    }
    let mut call = json!({ "tool_name": hook.name_for(tool.spec().name()), "tool_input": input });
    if let Some(client) = &scene.client {
        call["client"] = json!(client);
    }
    call
}

/// Takes the fields that a hook was `given` out of its answer, and follows a change to one of them.
fn as_arguments(mut input: Map<String, Value>, given: Vec<HookField>) -> Value {
    for HookField { name, argument, value } in given {
        if let Some(answered) = input.shift_remove(name)
            && (answered != value || !input.contains_key(argument))
        {
            input.insert(argument.to_owned(), answered);
        }
    }
    input.into()
}

fn see_settings() -> Text {
    text!(
        "You can review your hooks in Settings > Advanced > Hooks.",
        "可在“设置 > 高级 > 自动命令”中查看。"
    )
}

fn message_blocked(why: &Text) -> Error {
    let message = text!(
        "A hook stopped this message from being sent to the model: {why}",
        "自动命令拦截了这条消息，没有发送给模型：{why}",
        why
    );
    Error::new(Code::MessageBlocked, message, see_settings())
}

fn unchecked() -> Error {
    Error::new(
        Code::MessageBlocked,
        text!(
            "This message was not sent, because it was stopped before your hooks had finished checking it.",
            "自动命令尚未检查完就已停止，因此这条消息没有发送。"
        ),
        text!("Retry to send it.", "如需发送，请重试。"),
    )
}

fn call_blocked(spec: &Spec, why: &Text) -> Error {
    let tool = spec.title();
    Error::new(
        "hook_blocked",
        text!("A hook blocked {tool}: {why}", "自动命令阻止了 {tool}：{why}", why),
        text!("Nothing was done.", "未执行任何操作。"),
    )
}

fn overruled() -> Error {
    Error::new(
        "hook_overruled",
        text!(
            "The reply was ended because hooks had already made it continue {MAX_CONTINUATIONS} times.",
            "自动命令已让这条回复继续了 {MAX_CONTINUATIONS} 次，因此将其结束。"
        ),
        text!(
            "Make the hook exit with code 0 when stop_hook_active is true.",
            "请让自动命令在 stop_hook_active 为 true 时以 0 退出。"
        ),
    )
}
