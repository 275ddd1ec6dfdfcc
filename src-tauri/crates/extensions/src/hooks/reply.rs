//! What a hook meant by its exit code and its output.

use base::{Error, Text, explain, shorten, text};
use sandbox::Finished;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Hook, HookEvent};

const BLOCKING_CODE: i32 = 2;
/// Claude Code's limit on what a hook says, in characters.
const MAX_WORDS: usize = 10_000;

#[derive(Debug, Default)]
pub struct HookReply {
    /// Why what the hook was asked about must not happen.
    pub block: Option<Text>,
    /// Why the whole turn must end.
    pub halt: Option<Text>,
    pub allows: bool,
    pub asks: bool,
    /// Replaces a call's arguments.
    pub input: Option<Map<String, Value>>,
    /// Text to add to what the model is sent.
    pub context: Option<String>,
    /// Text to show the user.
    pub message: Option<String>,
    pub failure: Option<Error>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Printed {
    r#continue: Option<bool>,
    stop_reason: Option<String>,
    system_message: Option<String>,
    decision: Option<Decision>,
    reason: Option<String>,
    hook_specific_output: Option<Specific>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Specific {
    permission_decision: Option<Decision>,
    permission_decision_reason: Option<String>,
    updated_input: Option<Map<String, Value>>,
    additional_context: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Decision {
    #[serde(alias = "approve")]
    Allow,
    #[serde(alias = "defer")]
    Ask,
    #[serde(alias = "deny")]
    Block,
}

impl HookReply {
    pub(super) fn of(hook: &Hook, finished: &Finished) -> Self {
        if finished.timed_out {
            let seconds = hook.limit.as_secs_f64();
            let cause = text!(
                "it was still running after {seconds} seconds",
                "运行 {seconds} 秒后仍未结束"
            );
            return Self::default().failed(hook, "hook_timed_out", &cause);
        }
        let mut reply = if finished.flooded {
            Self::default().failed(
                hook,
                "hook_failed",
                &text!("it produced too much output", "输出过多"),
            )
        } else {
            Self::read(hook, finished)
        };
        if finished.code == Some(BLOCKING_CODE) {
            reply.block.get_or_insert_with(|| reason(Some(finished.stderr.clone())));
        } else if finished.code != Some(0) && reply.failure.is_none() {
            let said = words(Some(finished.stderr.clone())).map(|said| format!(" ({said})"));
            let said = said.unwrap_or_default();
            let cause = match finished.code {
                Some(code) => text!("it exited with code {code}{said}", "退出码为 {code}{said}"),
                None => text!("it was ended by a signal{said}", "被信号终止{said}"),
            };
            return reply.failed(hook, "hook_failed", &cause);
        }
        reply
    }

    fn read(hook: &Hook, Finished { stdout, code, .. }: &Finished) -> Self {
        let stdout = stdout.trim();
        if !(stdout.starts_with('{') && stdout.ends_with('}')) {
            let is_context = *code == Some(0)
                && matches!(hook.event, HookEvent::SessionStart | HookEvent::UserPromptSubmit);
            return Self { context: words(is_context.then(|| stdout.into())), ..Self::default() };
        }
        let printed: Printed = match serde_json::from_str(stdout) {
            Ok(printed) => printed,
            Err(cause) => {
                let cause = explain(&cause);
                let cause = text!(
                    "its JSON output is not valid ({cause})",
                    "输出的 JSON 有误（{cause}）",
                    cause
                );
                return Self::default().failed(hook, "hook_failed", &cause);
            }
        };
        let specific = printed.hook_specific_output.unwrap_or_default();
        let decided = |what| [specific.permission_decision, printed.decision].contains(&Some(what));
        let why = specific.permission_decision_reason.or(printed.reason);
        Self {
            block: decided(Decision::Block).then(|| reason(why)),
            halt: (printed.r#continue == Some(false)).then(|| reason(printed.stop_reason)),
            allows: decided(Decision::Allow) && hook.may_allow,
            asks: decided(Decision::Ask),
            input: specific.updated_input,
            context: words(specific.additional_context),
            message: words(printed.system_message),
            failure: None,
        }
    }

    pub(super) fn failed(mut self, hook: &Hook, code: &str, cause: &Text) -> Self {
        let event = hook.event;
        let message =
            text!("A {event} hook failed: {cause}", "{event} 自动命令运行失败：{cause}", cause);
        // Going on with the turn would not mend a hook that was to let it end.
        if hook.blocks_on_failure && !matches!(event, HookEvent::Stop | HookEvent::SubagentStop) {
            self.block.get_or_insert_with(|| message.clone());
        }
        let suggestion = text!(
            "Check it in Settings > Advanced > Hooks.",
            "请在“设置 > 高级 > 自动命令”中检查。"
        );
        Self { allows: false, failure: Some(Error::new(code, message, suggestion)), ..self }
    }
}

fn words(said: Option<String>) -> Option<String> {
    said.map(|said| shorten(said.trim(), MAX_WORDS)).filter(|said| !said.is_empty())
}

fn reason(said: Option<String>) -> Text {
    words(said).map_or_else(|| text!("No reason was given.", "未说明原因。"), Text::verbatim)
}
