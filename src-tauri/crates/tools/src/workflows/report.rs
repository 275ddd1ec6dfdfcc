//! What the user is told: what would happen, the result, or exactly what did and did not happen.

use agent::{ExpectedTool, Output};
use base::{Code, Error, Result, Text, shorten, text};
use extensions::workflows::Scope;
use serde_json::Value;
use store::{StepState, WorkflowStep};

use super::{
    Context,
    forecast::Entry,
    ledger::{Ledger, UNDO},
};

const MAX_REPLY: usize = 20_000;

pub(super) fn success(context: Context<'_>, ledger: &Ledger<'_>, scope: &Scope) -> Result<Output> {
    let (name, rows) = (context.name(), ledger.rows()?);
    let written = match &context.workflow.output {
        Some(output) => output.text(scope).map_err(|cause| {
            let (why, account) = (&cause.message, account(&rows));
            let message = text!(
                "{name} finished, but its output could not be created. {why}\n{account}",
                "{name} 已运行完毕，但无法生成输出。{why}\n{account}",
                why,
                account
            );
            Error { message, ..cause }
        })?,
        None => usual_output(context, &rows, scope),
    };
    let recovered = rows.iter().filter(|row| row.changes && row.state == StepState::Recovered);
    let notes = [
        listing(
            text!("Failed, but the workflow continued", "失败，但工作流已继续"),
            recovered.map(with_reason),
        ),
        listing(
            text!("Done in an earlier run, so not repeated", "此前已完成，没有重复执行"),
            ledger.inherited.iter().map(|row| row.title.clone()),
        ),
    ];
    let paragraphs = [Text::verbatim(written)].into_iter().chain(notes.into_iter().flatten());
    Ok(output(context, text!("Ran {name}", "已运行 {name}"), &joined(paragraphs, "\n\n")))
}

/// The last step's words if it has some, and otherwise what was done.
fn usual_output(context: Context<'_>, rows: &[WorkflowStep], scope: &Scope) -> String {
    let last = context.workflow.steps.last().and_then(|step| scope.get(&step.id)?.as_str());
    let done = rows.iter().filter(|row| row.state == StepState::Done).map(with_reason);
    let done = listing(text!("Done", "已完成"), done)
        .unwrap_or(text!("There was nothing to do.", "没有需要执行的步骤。"));
    last.filter(|last| !last.trim().is_empty()).unwrap_or(done.get(context.language)).to_owned()
}

pub(super) fn already_done(context: Context<'_>, rows: &[WorkflowStep]) -> Output {
    let (name, account) = (context.name(), account(rows));
    let said = text!(
        "{name} has already run with these inputs for this message, and was not run again.\n\n{account}",
        "{name} 已针对这条消息用相同的输入运行过，没有再次运行。\n\n{account}",
        account
    );
    output(context, text!("Skipped a repeated workflow", "已跳过重复的工作流"), &said)
}

pub(super) fn failure(context: Context<'_>, cause: Error, rows: &[WorkflowStep]) -> Error {
    let name = context.name();
    let is_listed = rows
        .iter()
        .any(|row| row.state == StepState::Failed && row.line.as_ref() == Some(&cause.message));
    let why = if is_listed { Text::default() } else { cause.message };
    let head = text!("{name} did not finish. {why}", "{name} 未能完成。{why}", why);
    let head = Text { en: head.en.trim_end().to_owned(), ..head };
    let changed = |state| rows.iter().any(|row| row.changes && row.state == state);
    let is_untouched =
        ![StepState::Done, StepState::Unknown, StepState::Compensated].into_iter().any(changed);
    let untouched = is_untouched.then(|| text!("\nNothing was changed.", "\n没有做任何更改。"));
    let message = joined([head, account(rows)].into_iter().chain(untouched), "\n");
    if matches!(cause.code, Code::Denied | Code::OutcomeUnknown) {
        return Error { message, ..cause };
    }
    let suggestion = if is_untouched {
        cause.suggestion
    } else {
        text!(
            "Fix what failed, then retry or run the workflow with the same inputs. Steps that are still in effect will not be repeated.",
            "请先解决失败的原因，再重试或用相同的输入运行。仍然有效的步骤不会重复执行。"
        )
    };
    Error::new("workflow_failed", message, suggestion)
}

/// Every step, under what came of it.
pub(super) fn account(rows: &[WorkflowStep]) -> Text {
    let section = |heading: Text, states: &[StepState], show: fn(&WorkflowStep) -> Text| {
        let wanted = |row: &&WorkflowStep| {
            states.contains(&row.state) && !(row.state == StepState::Done && row.id.ends_with(UNDO))
        };
        listing(heading, rows.iter().filter(wanted).map(show))
    };
    let title = |row: &WorkflowStep| row.title.clone();
    let sections = [
        section(text!("Failed", "失败"), &[StepState::Failed, StepState::Recovered], with_reason),
        section(
            text!("May or may not have happened", "不确定是否已生效"),
            &[StepState::Unknown],
            with_reason,
        ),
        section(text!("Done", "已完成"), &[StepState::Done], title),
        section(
            text!("Done, then reversed", "已完成，随后已撤回"),
            &[StepState::Compensated],
            title,
        ),
        section(
            text!("Not done", "未执行"),
            &[StepState::Waiting, StepState::NotRun, StepState::Skipped],
            title,
        ),
    ];
    joined(sections.into_iter().flatten(), "\n")
}

pub(super) fn dry_run(context: Context<'_>, entries: &[Entry], rows: &[WorkflowStep]) -> Output {
    let name = context.name();
    let done = |changes| {
        rows.iter().filter(move |row| row.state == StepState::Done && row.changes == changes)
    };
    let paragraphs = [
        Some(text!(
            "This is a dry run of {name}. Nothing was changed.",
            "这是 {name} 的试运行，没有做任何更改。"
        )),
        listing(text!("Looked up", "已查询"), done(false).map(with_reason)),
        listing(
            text!(
                "Already done in an unfinished run, which a real run would continue from",
                "此前未完成的运行已执行以下步骤，正式运行将从那里继续"
            ),
            done(true).map(|row| row.title.clone()),
        ),
        listing(text!("It would then", "接下来将会"), entries.iter().map(describe)),
    ];
    let said = joined(paragraphs.into_iter().flatten(), "\n\n");
    output(
        context,
        text!("Planned {name}, without running it", "已列出 {name} 的计划，未实际运行"),
        &said,
    )
}

/// A step's line, and under it what its call is given.
fn describe(entry: &Entry) -> Text {
    let expected = entry.call.as_ref();
    let what = match (expected, &entry.question) {
        (Some(expected), _) => Text::verbatim(expected.call.name()),
        (None, Some(question)) => text!("ask you “{question}”", "询问你“{question}”"),
        (None, None) => text!("ask the model", "询问模型"),
    };
    let title = &entry.title;
    let parts = [
        Some(text!("{title}: {what}.", "{title}：{what}。", title, what)),
        entry.conditional.then(|| text!(" Only if needed.", "仅在需要时执行。")),
        entry.irreversible.then(|| text!(" Cannot be undone.", "无法撤销。")),
        expected.map(|expected| Text::verbatim(given(&expected.call, "  "))),
        expected.and_then(|expected| expected.compensation.as_ref()).map(|undo| {
            let undo = format!("{}{}", undo.name(), given(undo, "    "));
            text!("\n  - If a later step fails: {undo}", "\n  - 若后续步骤失败：{undo}")
        }),
    ];
    joined(parts.into_iter().flatten(), "")
}

/// A Markdown item for each argument. A value is fenced, so that it stays text.
fn given(expected: &ExpectedTool, indent: &str) -> String {
    let item = |(name, value): (&String, &Value)| {
        let text = value.as_str().filter(|text| !text.is_empty());
        let shown = text.map_or_else(|| value.to_string(), str::to_owned);
        if !shown.contains(['\n', '\r', '`']) {
            return format!("\n{indent}- {name}: `{shown}`");
        }
        let fence = "`".repeat(shown.matches('`').count() + 3);
        let lines = [&*fence].into_iter().chain(shown.lines()).chain([&*fence]);
        let block: Vec<_> = lines.flat_map(|line| line.split('\r')).collect();
        format!("\n{indent}- {name}:\n{indent}  {}", block.join(&format!("\n{indent}  ")))
    };
    expected.arguments.as_object().into_iter().flatten().map(item).collect()
}

fn output(context: Context<'_>, line: Text, said: &Text) -> Output {
    let said = said.get(context.language).trim();
    let said = if said.is_empty() { line.get(context.language) } else { said }.to_owned();
    Output::new(said.as_str(), line).showing(shorten(&said, MAX_REPLY))
}

fn with_reason(row: &WorkflowStep) -> Text {
    let Some(line) = &row.line else { return row.title.clone() };
    let (title, why) = (&row.title, line.map(|words| shorten(&words.replace('\n', " "), 300)));
    text!("{title} ({why})", "{title}（{why}）", title, why)
}

/// Nothing, if there are no items.
fn listing(heading: Text, items: impl Iterator<Item = Text>) -> Option<Text> {
    let items: Vec<_> = items.collect();
    let list = Text::join(&items, "\n- ", "\n- ");
    (!items.is_empty())
        .then(|| text!("{heading}:\n- {list}", "{heading}：\n- {list}", heading, list))
}

fn joined(parts: impl Iterator<Item = Text>, between: &str) -> Text {
    Text::join(parts, between, between)
}
