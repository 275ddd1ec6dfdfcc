use std::collections::BTreeMap;

use agent::{Calling, Effect, Output};
use base::{Code, Error, Result, Text, shorten, text};
use sandbox::{Script, Step};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use store::Actor;

use super::MAX_SHOWN;
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

const MAX_CALLS: usize = 1_000;

#[derive(Deserialize, JsonSchema)]
pub(super) struct RunScript {
    #[schemars(length(min = 1, max = 100_000))]
    code: String,
}

impl BuiltIn for RunScript {
    const NAME: &str = "run_script";
    const TITLE: [&str; 2] = ["Run a script", "运行脚本"];
    const DESCRIPTION: &str = "Run JavaScript, to calculate or to make many tool calls in one step. \
        tools.NAME({…}) calls any tool and gives its result, or throws. You see only what you \
        return. tools.list_tasks({page}) gives {tasks: [{id, title, priority, due?, project?, \
        tags?}], next_page?}; read every page before changing tasks. No imports, files or network.";
    // Each inner call asks for itself.
    const EFFECT: Effect = Effect::Writes;
    const TRIGGERS: &[&str] = &[
        "tag all of these tasks by a rule",
        "do this in bulk for every one",
        "calculate the total exactly",
        "按规则批量处理",
        "给所有任务批量加标签",
        "精确计算总数",
    ];
    const REPEATABLE: bool = true;

    fn card(&self) -> Card {
        Card::Value
    }

    fn doing(&self) -> Option<Text> {
        Some(text!("Running a script…", "正在运行脚本…"))
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let (mut script, mut tally) = (Script::start(self.code)?, Tally::default());
        let ending = loop {
            let (tool, arguments, reply) = match script.step().await {
                Step::Call { tool, arguments, reply } => (tool, arguments, reply),
                Step::Ended(ending) => break ending,
            };
            if tally.calls == MAX_CALLS {
                break Err(too_many_calls());
            }
            let result = call_tool(call, &tool, &arguments).await?;
            tally.count(&tool, result.is_ok());
            match result {
                // If this could be caught, a loop would go on asking.
                Err(error) if error.code == Code::Denied => break Err(error),
                result => reply.send(result).ok(),
            };
        };
        match ending {
            Ok(value) => Ok(tally.report(value)),
            Err(error) => Err(tally.add_to(error)),
        }
    }
}

/// The inner error is the script's to catch.
async fn call_tool(call: &Calling, tool: &str, arguments: &str) -> Result<Result<Value>> {
    if tool == RunScript::NAME {
        return Ok(Err(Error::new(
            "nested_script",
            text!("A script cannot run another script.", "脚本不能再运行脚本。"),
            text!("Use a function instead.", "请改用函数。"),
        )));
    }
    // What cannot be read goes on as text, for the pipeline to refuse.
    let arguments = serde_json::from_str(arguments).unwrap_or_else(|_| Value::from(arguments));
    let Output { data, outcome } = call.call(Actor::Script, tool, &arguments).await?;
    let parsed = data.as_str().and_then(|text| serde_json::from_str(text).ok());
    let parsed = parsed.filter(|value: &Value| value.is_object() || value.is_array());
    Ok(outcome.error.map_or(Ok(parsed.unwrap_or(data)), Err))
}

#[derive(Default)]
struct Tally {
    calls: usize,
    succeeded: BTreeMap<String, usize>,
}

impl Tally {
    fn count(&mut self, tool: &str, succeeded: bool) {
        self.calls += 1;
        if succeeded {
            *self.succeeded.entry(tool.to_owned()).or_default() += 1;
        }
    }

    fn summary(&self) -> Text {
        let done: Vec<_> =
            self.succeeded.iter().map(|(tool, count)| format!("{tool} ×{count}")).collect();
        let (en, zh) = (done.join(", "), done.join("、"));
        match self.calls - self.succeeded.values().sum::<usize>() {
            _ if done.is_empty() => text!("No tool call succeeded.", "没有成功的工具调用。"),
            0 => text!("Already done: {en}.", "已完成：{zh}。"),
            failed => {
                text!("Already done: {en}. Failed: {failed}.", "已完成：{zh}。失败 {failed} 次。")
            }
        }
    }

    fn add_to(&self, error: Error) -> Error {
        let message = Text::join([error.message, self.summary()], "\n", "\n");
        let suggestion = match error.code {
            Code::Denied => text!(
                "The script ended there. Do not try it another way.",
                "脚本已就此结束，也不会换一种方式重试。"
            ),
            _ => error.suggestion,
        };
        Error { message, suggestion, code: error.code }
    }

    fn report(&self, value: Value) -> Output {
        let line = match self.calls {
            0 => text!("Ran a script", "已运行脚本"),
            1 => text!("Ran a script that made 1 call", "已运行脚本，调用工具 1 次"),
            calls => {
                text!("Ran a script that made {calls} calls", "已运行脚本，调用工具 {calls} 次")
            }
        };
        let shown = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        if value.is_null() || shown.is_empty() {
            return Output::new(
                format!("The script returned nothing. {}", self.summary().en),
                line,
            );
        }
        Output::new(value, line).showing(shorten(&shown, MAX_SHOWN))
    }
}

fn too_many_calls() -> Error {
    Error::new(
        "too_many_calls",
        text!(
            "A script can make at most {MAX_CALLS} tool calls.",
            "一个脚本最多调用工具 {MAX_CALLS} 次。"
        ),
        text!("Pass several items to each call.", "请在每次调用中处理多个项目。"),
    )
}
