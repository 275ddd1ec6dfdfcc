//! A workflow's inputs: given, taken from their defaults, or asked for.

use base::{Error, Result, shorten, text};
use extensions::workflows::{DRY_RUN, Input, Kind, Workflow, as_text};
use serde_json::{Map, Value, json};
use store::WorkflowRunState;

use super::{Context, declined};

/// Nothing is required of the caller, since the user is asked for what is left out.
pub(super) fn schema(workflow: &Workflow) -> Value {
    let inputs = workflow.inputs.iter().map(|input| (input.name.clone(), input.schema()));
    let mut properties: Map<_, _> = inputs.collect();
    let dry_run = json!({ "type": "boolean", "description": "Only show what it would do" });
    properties.insert(DRY_RUN.to_owned(), dry_run);
    json!({ "type": "object", "properties": properties })
}

pub(super) fn refuse_strays(workflow: &Workflow, arguments: &Value) -> Result<()> {
    let is_stray = |name: &&String| {
        *name != DRY_RUN && workflow.inputs.iter().all(|input| input.name != **name)
    };
    let Some(stray) = arguments.as_object().and_then(|given| given.keys().find(is_stray)) else {
        return Ok(());
    };
    let (stray, name) = (shorten(stray, 80), &workflow.about.name);
    let usage = format!("/{name} {}", workflow.usage());
    let usage = usage.trim_end();
    Err(Error::new(
        "invalid_arguments",
        text!(
            "{name} has no input for “{stray}”, so it was not run.",
            "{name} 没有与“{stray}”对应的输入，因此没有运行。"
        ),
        text!("Write it as: {usage} [--dry-run]", "请按此格式输入：{usage} [--dry-run]"),
    ))
}

/// In the file's order, so that the same inputs are always stored alike.
pub(super) async fn gather(context: Context<'_>, arguments: &Value) -> Result<Map<String, Value>> {
    let Context { call, workflow, .. } = context;
    let mut given = arguments.clone();
    let value = |given: &Value, input: &Input| {
        let value = given.get(&input.name).filter(|value| !as_text(value).trim().is_empty());
        value.or(input.default.as_ref()).cloned()
    };
    let missing: Vec<_> =
        workflow.inputs.iter().filter(|input| value(&given, input).is_none()).collect();
    if !missing.is_empty() {
        // A retried turn has asked already, and other answers would make it another run.
        let mut earlier = call.store.workflow_runs().of_turn(call.turn)?.into_iter().rev();
        let earlier = earlier.find(|run| {
            let agrees = |input: &Input| {
                value(&given, input).is_none_or(|value| value == run.inputs[&input.name])
            };
            run.workflow == context.name()
                && run.state != WorkflowRunState::Cancelled
                && workflow.inputs.iter().all(agrees)
        });
        let answers = match earlier {
            Some(run) => run.inputs,
            None => ask(context, &missing).await?,
        };
        for input in &missing {
            given[&input.name] = input.kind.read(answers[&input.name].clone());
        }
        given = call.tools.check(&workflow.wire_name(), &given.to_string())?.1;
    }
    let entry = |input: &Input| {
        Ok((input.name.clone(), value(&given, input).ok_or_else(|| lacking(context, &[input]))?))
    };
    workflow.inputs.iter().map(entry).collect()
}

async fn ask(context: Context<'_>, missing: &[&Input]) -> Result<Value> {
    let field = |input: &&Input| {
        // A form is flat, so a list is typed with commas.
        let schema = if input.kind == Kind::List {
            let how = text!("Put commas between them.", "多项之间用逗号分隔。");
            let about = input
                .description
                .iter()
                .map(|about| format!("{}. ", about.trim_end_matches(['.', '。'])));
            json!({ "type": "string", "description": about.collect::<String>() + how.get(context.language) })
        } else {
            input.schema()
        };
        (input.name.clone(), schema)
    };
    let properties: Map<_, _> = missing.iter().map(field).collect();
    let required: Vec<_> = missing.iter().map(|input| &input.name).collect();
    let schema = json!({ "type": "object", "properties": properties, "required": required });
    let message = text!("Fill these in to begin.", "请先填写以下内容。");
    context.form(&message, schema).await.ok_or_else(|| lacking(context, missing))
}

fn lacking(context: Context<'_>, missing: &[&Input]) -> Error {
    let names = missing.iter().map(|input| &*input.name).collect::<Vec<_>>().join(", ");
    let (name, usage) = (context.name(), context.workflow.usage());
    Error {
        suggestion: text!("Its inputs are: {usage}", "它的输入为：{usage}"),
        ..declined(text!(
            "{name} needs {names}, so it was not run.",
            "{name} 需要 {names}，因此没有运行。"
        ))
    }
}
