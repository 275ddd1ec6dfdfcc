//! The path of every tool call: validate, hooks, validate again, permission, run under a time
//! limit, audit.

use std::{sync::Arc, time::Instant};

use base::{Error, Result, shorten, text};
use llm::ToolCall;
use serde_json::Value;
use store::{Actor, Attempt, Decision};

use super::{Calling, Output, Review, Tool, arguments, permission};
use crate::{
    Run,
    hooks::{self, Ruling, Verdict},
};

pub(crate) struct Performed {
    pub(crate) output: Output,
    /// What the user's hooks want the model to read with the result.
    pub(crate) remarks: String,
}

/// A call that fails still has an output. This fails only if the store does.
/// `confirmed` is the arguments that the user has already said yes to, among other calls.
pub(crate) async fn perform(
    run: &Run,
    actor: Actor,
    call: &ToolCall,
    confirmed: Option<&Value>,
) -> Result<Performed> {
    let known = run.tool(&call.name);
    let spec = known.as_ref().map(|tool| tool.spec());
    let mut attempt = Attempt {
        chat: Some(run.root().0),
        actor,
        tool: shorten(spec.map_or(&call.name, |spec| spec.title()), 200),
        source: spec.and_then(|spec| spec.source()),
        arguments: serde_json::from_str(&call.arguments).unwrap_or_default(),
        decision: Decision::Invalid,
    };
    let (tool, verdict, review) = match prepare(run, call, &mut attempt.arguments).await {
        Ok(prepared) => prepared,
        Err(error) => {
            let output = audited(run, &attempt, async { Err(error) }).await?;
            return Ok(Performed { output, remarks: String::new() });
        }
    };
    let (spec, mut remarks) = (tool.spec(), verdict.context);
    let confirmed = confirmed == Some(&attempt.arguments);
    attempt.decision =
        permission::decide(run, &attempt, spec, review, verdict.ruling.as_ref(), confirmed).await?;
    let may_run = matches!(attempt.decision, Decision::Allowed | Decision::Approved);
    let work = async {
        match verdict.ruling {
            Some(Ruling::Block(reason)) => return Err(reason),
            _ if !may_run => return Err(permission::denied(spec)),
            _ => {}
        }
        let calling = Calling::new(run, &call.id, &attempt, spec);
        if !spec.says_when_it_acts {
            calling.act_outside()?;
        }
        let result = calling.within_limit(tool.run(attempt.arguments.clone(), &calling)).await;
        let mut output = result.unwrap_or_else(Output::from);
        calling.account_for_own_action(&mut output.outcome);
        calling.account_for_inner_calls(&mut output.outcome);
        Ok(output)
    };
    let output = audited(run, &attempt, work).await?;
    if may_run {
        let after = hooks::after_call(run, spec, &attempt.arguments, &output).await?;
        remarks = format!("{remarks}\n{after}").trim().to_owned();
    }
    Ok(Performed { output, remarks })
}

/// Leaves `arguments` as the tool will get them.
async fn prepare(
    run: &Run,
    call: &ToolCall,
    arguments: &mut Value,
) -> Result<(Arc<dyn Tool>, Verdict, Review)> {
    let tool;
    (tool, *arguments) = validate(run, &call.name, &call.arguments)?;
    let mut verdict = hooks::before_call(run, tool.spec(), arguments).await?;
    if let Some(changed) = verdict.arguments.take() {
        (_, *arguments) = validate(run, &call.name, &changed.to_string())?;
    }
    let review = tool.review(arguments, run)?;
    Ok((tool, verdict, review))
}

pub(crate) fn validate(run: &Run, name: &str, arguments: &str) -> Result<(Arc<dyn Tool>, Value)> {
    let tool = run.tool(name).ok_or_else(|| unknown(name))?;
    let arguments = arguments::check(&tool.spec().definition.parameters, arguments)?;
    Ok((tool, arguments))
}

async fn audited(
    run: &Run,
    attempt: &Attempt,
    work: impl Future<Output = Result<Output>>,
) -> Result<Output> {
    let entry = run.store().activity().log_attempt(attempt)?;
    let started = Instant::now();
    let mut output = work.await.unwrap_or_else(Output::from);
    output.outcome.source.clone_from(&attempt.source);
    if let Some(error) = &output.outcome.error {
        tracing::warn!(code = error.code, "a tool call failed");
    }
    run.store().activity().log_outcome(entry, &output.outcome, started.elapsed())?;
    Ok(output)
}

impl From<Error> for Output {
    fn from(error: Error) -> Self {
        Self { data: error.for_model().into(), outcome: error.into() }
    }
}

fn unknown(name: &str) -> Error {
    let name = shorten(name, 80);
    Error::new(
        "unknown_tool",
        text!("There is no tool called {name}.", "没有名为 {name} 的工具。"),
        text!(
            "Use a tool that is listed, or look with find_tools. If there is none, say that this cannot be done.",
            "请使用已列出的工具，或用 find_tools 查找。如果没有，请说明无法完成。"
        ),
    )
}
