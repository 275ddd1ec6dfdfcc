//! Runs the hooks of one event side by side, and puts each run in the audit log.

use std::time::{Duration, Instant};

use base::{Error, Result, Text, shorten, text};
use extensions::hooks::{Hook, HookEvent, HookReply};
use futures::future::try_join_all;
use serde_json::{Value, json};
use store::{ActivityId, Actor, Attempt, ChatId, Decision, Outcome, Topic};

use super::HookRunner;
use crate::events::Event;

const FILE: &str = "hooks.json";
const LINE_LENGTH: usize = 300;

pub(super) struct Firing<'a> {
    runner: &'a HookRunner,
    /// Absent for another app's call.
    chat: Option<ChatId>,
    event: HookEvent,
    subject: &'a str,
    hooks: Vec<Hook>,
}

impl<'a> Firing<'a> {
    /// Fails, and logs that, if the file is broken.
    pub(super) fn new(
        runner: &'a HookRunner,
        chat: impl Into<Option<ChatId>>,
        event: HookEvent,
        subject: &'a str,
    ) -> Result<Self> {
        let firing = Self { runner, chat: chat.into(), event, subject, hooks: Vec::new() };
        match runner.hooks.matching(event, subject) {
            Ok(hooks) => Ok(Self { hooks, ..firing }),
            Err(broken) => firing.log_failure(broken.clone()).and(Err(broken)),
        }
    }

    pub(super) fn has_hooks(&self) -> bool {
        !self.hooks.is_empty()
    }

    /// `fields` gives the part of a hook's input that is particular to the event.
    pub(super) async fn run(&self, fields: impl Fn(&Hook) -> Value) -> Result<Vec<HookReply>> {
        self.log_warnings()?;
        let runs: Vec<_> = self.hooks.iter().map(|hook| self.run_one(hook, fields(hook))).collect();
        try_join_all(runs).await
    }

    async fn run_one(&self, hook: &Hook, mut input: Value) -> Result<HookReply> {
        input["hook_event_name"] = json!(self.event);
        input["session_id"] = json!(self.chat.unwrap_or_default());
        input["private"] = json!(self.is_private());
        input["cwd"] = json!(self.runner.store.home().path().to_string_lossy());
        input["permission_mode"] = json!("default");
        input["transcript_path"] = Value::Null;
        let mut arguments = json!({ "command": hook.command_line() });
        if input.get("tool_name").is_some() {
            arguments["tool"] = json!(self.subject);
        }
        let entry = self.log(&self.event.to_string(), arguments, Decision::Allowed)?;
        let started = Instant::now();
        let reply = self.runner.hooks.run(hook, &input).await;
        let line = self.line(&reply).map(|words| shorten(words, LINE_LENGTH));
        let outcome = Outcome { line, error: reply.failure.clone(), ..Outcome::default() };
        self.runner.store.activity().log_outcome(entry, &outcome, started.elapsed())?;
        if reply.failure.is_some() || reply.message.is_some() {
            self.warn(outcome.line);
        }
        Ok(reply)
    }

    fn line(&self, reply: &HookReply) -> Text {
        let event = self.event;
        let may_block = !matches!(event, HookEvent::SessionStart | HookEvent::SessionEnd);
        match reply {
            HookReply { failure: Some(failure), .. } => failure.message.clone(),
            HookReply { halt: Some(why), .. } if may_block => {
                text!(
                    "A {event} hook stopped the reply: {why}",
                    "{event} 自动命令终止了回复：{why}",
                    why
                )
            }
            HookReply { block: Some(why), .. } => {
                text!(
                    "A {event} hook reported a problem: {why}",
                    "{event} 自动命令报告了问题：{why}",
                    why
                )
            }
            HookReply { message: Some(said), .. } => {
                text!("A {event} hook says: {said}", "{event} 自动命令提示：{said}")
            }
            HookReply { input: Some(_), .. } if event == HookEvent::PreToolUse => {
                text!("A {event} hook changed the arguments", "{event} 自动命令修改了参数")
            }
            HookReply { allows: true, asks: false, .. } if event == HookEvent::PreToolUse => {
                text!("A {event} hook allowed the call", "{event} 自动命令允许了这次调用")
            }
            _ => text!("Ran a {event} hook", "已运行 {event} 自动命令"),
        }
    }

    /// For what goes wrong outside any one hook's run.
    pub(super) fn log_failure(&self, failure: Error) -> Result<()> {
        let entry = self.log(FILE, json!({ "event": self.event }), Decision::Invalid)?;
        self.runner.store.activity().log_outcome(entry, &failure.into(), Duration::ZERO)
    }

    /// A misspelt event is a guard that does not guard, and not everyone opens Settings.
    fn log_warnings(&self) -> Result<()> {
        if self.is_private() {
            return Ok(());
        }
        self.runner.hooks.take_warnings().into_iter().try_for_each(|warning| {
            self.warn(warning.clone());
            self.log_failure(Error::new("hook_ignored", warning, super::see_settings()))
        })
    }

    fn is_private(&self) -> bool {
        self.chat.is_some_and(ChatId::is_private)
    }

    fn warn(&self, text: Text) {
        self.runner.events.send(Event::Warning { topic: Topic::Hooks, text }).ok();
    }

    fn log(&self, tool: &str, arguments: Value, decision: Decision) -> Result<ActivityId> {
        // A session may end because its chat is deleted, which takes the chat's entries with it.
        let outlives_chat = self.event == HookEvent::SessionEnd && !self.is_private();
        self.runner.store.activity().log_attempt(&Attempt {
            chat: self.chat.filter(|_| !outlives_chat),
            actor: Actor::Hook,
            tool: tool.to_owned(),
            source: None,
            arguments,
            decision,
        })
    }
}
