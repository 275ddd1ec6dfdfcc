//! From YAML to a [`Workflow`], with every fault at its line.

use std::collections::BTreeMap;

use base::{Error, Result, Text, shorten, text};
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Spanned;

use super::{
    Action, DRY_RUN, Input, Kind, Repeat, Step, Template, Work, Workflow, causes, fault,
    invocation::is_name,
    references::{GIVEN, ITEM},
};
use crate::{definitions::About, files::command_of, labels};

const MAX_BYTES: usize = 128 << 10;
/// The most bytes of text, counting what YAML aliases repeat.
const MAX_REPEATED_BYTES: usize = 1 << 20;
const MAX_NAME: usize = 64;
const MAX_STEPS: usize = 100;
const MAX_INPUTS: usize = 30;
const USUAL_ITEMS: usize = 50;
const MAX_REPEATS: usize = 200;
/// Words that mean something else in a template.
const KEYWORDS: [&str; 12] =
    ["true", "false", "none", "not", "and", "or", "if", "in", "is", "loop", "range", "dict"];

type Written = Option<Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<Spanned<String>>,
    title: Option<String>,
    #[serde(rename = "title-zh")]
    title_zh: Option<String>,
    description: Option<String>,
    #[serde(rename = "description-zh")]
    description_zh: Option<String>,
    #[serde(default)]
    triggers: Vec<String>,
    #[serde(default)]
    inputs: BTreeMap<String, Spanned<Option<WrittenInput>>>,
    #[serde(default)]
    steps: Vec<Spanned<WrittenStep>>,
    output: Written,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenInput {
    #[serde(rename = "type")]
    kind: Kind,
    description: Option<String>,
    choices: Vec<Value>,
    default: Option<Value>,
}

/// Also a fallback or a compensation, since serde's `flatten` would lose the lines.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    id: Option<String>,
    title: Option<String>,
    #[serde(rename = "title-zh")]
    title_zh: Option<String>,
    tool: Option<String>,
    with: Option<BTreeMap<String, Spanned<Value>>>,
    lookup: Option<bool>,
    prompt: Written,
    agent: Option<String>,
    task: Written,
    ask: Written,
    choices: Written,
    #[serde(rename = "type")]
    kind: Option<Kind>,
    value: Written,
    when: Written,
    after: Option<Value>,
    for_each: Written,
    until: Written,
    max: Option<usize>,
    if_empty: Option<Box<Spanned<WrittenStep>>>,
    if_failed: Option<Box<Spanned<WrittenStep>>>,
    compensate: Option<Box<Spanned<WrittenStep>>>,
}

pub(super) fn read(stem: &str, text: &str) -> Result<Workflow> {
    if text.len() > MAX_BYTES {
        return Err(too_much(1, text!("the file is over 128 KiB", "文件超过了 128 KiB")));
    }
    let budget = serde_saphyr::budget! { max_total_scalar_bytes: MAX_REPEATED_BYTES };
    let options =
        serde_saphyr::options! { strict_booleans: true, with_snippet: false, budget: budget };
    let file: File = serde_saphyr::from_str_with_options(text, options)
        .map_err(|cause| unreadable(&cause, text))?;
    let name = command_of(file.name.as_ref().map_or(stem, |name| &name.value));
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        return Err(fault(
            file.name.as_ref().map_or(1, line),
            text!("the name is missing or too long", "名称缺失或过长"),
            text!(
                "Give it a name of up to {MAX_NAME} characters, such as name: book-room.",
                "请取一个不超过 {MAX_NAME} 个字符的名称，例如 name: book-room。"
            ),
        ));
    }
    if file.steps.is_empty() {
        let next =
            text!("Add “steps:” followed by a list of steps.", "请加上 steps: 并在其下列出步骤。");
        return Err(fault(1, text!("there are no steps", "没有任何步骤"), next));
    }
    if let Some(step) = file.steps.get(MAX_STEPS) {
        let cause = text!("there are over {MAX_STEPS} steps", "步骤超过了 {MAX_STEPS} 个");
        return Err(too_much(line(step), cause));
    }
    if let Some(input) = file.inputs.values().nth(MAX_INPUTS) {
        let cause = text!("there are over {MAX_INPUTS} inputs", "输入超过了 {MAX_INPUTS} 个");
        return Err(too_much(line(input), cause));
    }

    let mut names = Vec::new();
    let mut inputs = Vec::new();
    let mut steps = Vec::new();
    for (name, written) in in_order(file.inputs) {
        claim(&mut names, &name, line(&written))?;
        inputs.push(input(name, written)?);
    }
    for (number, written) in (1..).zip(file.steps) {
        let step = step(number, written)?;
        claim(&mut names, &step.id, step.action.line)?;
        steps.push(step);
    }
    let en = file.description.map_or_else(|| name.clone(), |text| text.trim().to_owned());
    let description = Text { zh: file.description_zh.unwrap_or(en.clone()), en };
    let title = labels::title(&name, file.title, file.title_zh);
    let about = About { name, title, description, warnings: Vec::new() };
    Ok(Workflow {
        about,
        triggers: file.triggers,
        inputs,
        steps,
        output: file.output.map(template).transpose()?,
    })
}

fn input(name: String, written: Spanned<Option<WrittenInput>>) -> Result<Input> {
    let at = line(&written);
    let WrittenInput { kind, description, choices, default } = written.value.unwrap_or_default();
    let typed = |kind: Kind, value: Value| {
        Some(kind.read(value)).filter(|value| kind.fits(value)).ok_or_else(|| {
            fault(
                at,
                text!(
                    "a default value or choice for {name} does not match its type",
                    "{name} 的默认值或选项与其类型不符"
                ),
                text!("Change the value, or the type.", "请修改这个值或类型。"),
            )
        })
    };
    let of_choices = if kind == Kind::List { Kind::Text } else { kind };
    let choices =
        choices.into_iter().map(|choice| typed(of_choices, choice)).collect::<Result<_>>()?;
    let default = default.map(|value| typed(kind, value)).transpose()?;
    Ok(Input { name, kind, description, choices, default })
}

fn step(number: usize, mut spanned: Spanned<WrittenStep>) -> Result<Step> {
    let (at, written) = (line(&spanned), &mut spanned.value);
    if written.value.is_some() {
        return Err(misplaced(at, "value"));
    }
    let named = written.id.take();
    let title = written.title.take().or(named.clone()).or(written.tool.clone());
    let id = named.unwrap_or_else(|| format!("step_{number}"));
    let en = title.unwrap_or(id.clone());
    let after = Kind::List.read(written.after.take().unwrap_or(Value::Array(Vec::new())));
    let fallback =
        |written: Option<Box<Spanned<WrittenStep>>>| written.map(|it| action(*it)).transpose();
    Ok(Step {
        id,
        title: Text { zh: written.title_zh.take().unwrap_or(en.clone()), en },
        when: written.when.take().map(expression).transpose()?,
        repeat: repeat(at, written)?,
        if_empty: fallback(written.if_empty.take())?,
        if_failed: fallback(written.if_failed.take())?,
        after: serde_json::from_value(after).map_err(|_| misplaced(at, "after"))?,
        needs: Default::default(),
        action: action(spanned)?,
    })
}

fn repeat(at: usize, written: &mut WrittenStep) -> Result<Repeat> {
    match (written.for_each.take(), written.until.take(), written.max.take()) {
        (None, None, None) => Ok(Repeat::Once),
        (Some(list), None, max @ (None | Some(1..=MAX_REPEATS))) => {
            Ok(Repeat::ForEach { list: expression(list)?, max: max.unwrap_or(USUAL_ITEMS) })
        }
        (None, Some(condition), Some(max @ 1..=MAX_REPEATS)) => {
            Ok(Repeat::Until { condition: expression(condition)?, max })
        }
        _ => Err(fault(
            at,
            text!("this loop is not complete", "这个循环不完整"),
            text!(
                "Use either for_each, or until together with max. The value of max must be from 1 to {MAX_REPEATS}.",
                "请使用 for_each，或者同时使用 until 和 max。max 的范围是 1 到 {MAX_REPEATS}。"
            ),
        )),
    }
}

/// Takes what the action uses, and refuses whatever is then left over.
fn action(spanned: Spanned<WrittenStep>) -> Result<Action> {
    let (at, mut it) = (line(&spanned), spanned.value);
    let work =
        match (it.tool.take(), it.prompt.take(), it.agent.take(), it.ask.take(), it.value.take()) {
            (Some(name), None, None, None, None) => {
                let with = in_order(it.with.take().unwrap_or_default()).into_iter();
                let with = with
                    .map(|(argument, value)| {
                        let mut value = template(value)?;
                        value.code = super::code::Interpreter::of(&name, &argument);
                        Ok((argument, value))
                    })
                    .collect::<Result<_>>()?;
                Work::Tool { name, with, lookup: it.lookup.take().unwrap_or(false) }
            }
            (None, Some(prompt), None, None, None) => Work::Prompt(template(prompt)?),
            (None, None, Some(name), None, None) => {
                Work::Agent { name, task: template(it.task.take().ok_or_else(|| no_action(at))?)? }
            }
            (None, None, None, Some(question), None) => Work::Ask {
                question: template(question)?,
                choices: it.choices.take().map(expression).transpose()?,
                kind: it.kind.take().unwrap_or_default(),
            },
            (None, None, None, None, Some(value)) => Work::Value(template(value)?),
            _ => return Err(no_action(at)),
        };
    let left_over = [
        ("id", it.id.is_some()),
        ("title", it.title.is_some() || it.title_zh.is_some()),
        ("with", it.with.is_some()),
        ("lookup", it.lookup.is_some()),
        ("task", it.task.is_some()),
        ("choices", it.choices.is_some()),
        ("type", it.kind.is_some()),
        ("when", it.when.is_some()),
        ("after", it.after.is_some()),
        ("for_each", it.for_each.is_some()),
        ("until", it.until.is_some()),
        ("max", it.max.is_some()),
        ("if_empty", it.if_empty.is_some()),
        ("if_failed", it.if_failed.is_some()),
        (
            "compensate",
            it.compensate.is_some() && !matches!(work, Work::Tool { .. } | Work::Agent { .. }),
        ),
    ];
    if let Some((key, _)) = left_over.iter().find(|(_, is_there)| *is_there) {
        return Err(misplaced(at, key));
    }
    Ok(Action {
        line: at,
        work,
        compensate: it.compensate.map(|it| compensation(*it)).transpose()?,
    })
}

fn compensation(written: Spanned<WrittenStep>) -> Result<Box<Action>> {
    match action(written)? {
        action @ Action { work: Work::Tool { lookup: false, .. }, compensate: None, .. } => {
            Ok(Box::new(action))
        }
        Action { line, .. } => Err(fault(
            line,
            text!("compensate must be a single tool call", "compensate 只能是一次工具调用"),
            text!("Use only the keys “tool” and “with” in it.", "请只保留 tool 和 with。"),
        )),
    }
}

fn claim(taken: &mut Vec<String>, name: &str, at: usize) -> Result<()> {
    let mut reserved = GIVEN.iter().chain(&[ITEM, DRY_RUN]).chain(&KEYWORDS);
    let is_taken =
        taken.iter().any(|it| it == name) || reserved.any(|it| it.eq_ignore_ascii_case(name));
    taken.push(name.to_owned());
    let shown = shorten(name, 80);
    match (is_name(name), is_taken) {
        (true, false) => Ok(()),
        (true, true) => Err(fault(
            at,
            text!("the name {shown} is already in use", "名称 {shown} 已被占用"),
            text!("Choose another name.", "请换一个名称。"),
        )),
        (false, _) => Err(fault(
            at,
            text!(
                "“{shown}” cannot be used as a step's id or an input's name",
                "“{shown}”不能用作步骤 id 或输入名称"
            ),
            text!(
                "Use only the letters a to z, digits and _, as in free_rooms. Titles and descriptions can contain any text.",
                "请使用英文字母、数字和下划线，例如 free_rooms。title 和 description 可以写中文。"
            ),
        )),
    }
}

fn template(written: Spanned<Value>) -> Result<Template> {
    let at = line(&written);
    Template::new(written.value, at)
}

fn expression(written: Spanned<Value>) -> Result<Template> {
    let at = line(&written);
    Template::expression(written.value, at)
}

fn line<T>(written: &Spanned<T>) -> usize {
    written.referenced.line() as usize
}

fn in_order<T>(fields: BTreeMap<String, Spanned<T>>) -> Vec<(String, Spanned<T>)> {
    let mut fields = Vec::from_iter(fields);
    fields.sort_by_key(|(_, field)| (field.referenced.line(), field.referenced.column()));
    fields
}

fn unreadable(cause: &serde_saphyr::Error, file: &str) -> Error {
    let at = cause.location().map_or(1, |place| place.line().max(1) as usize);
    let written = file.lines().nth(at - 1).unwrap_or_default();
    let next = if [": {{", "- {{", "[{{"].iter().any(|bare| written.contains(bare)) {
        text!("Put quotes around a value that begins with {{{{.", "以 {{{{ 开头的值需要加上引号。")
    } else {
        text!(
            "Check its spelling and indentation. A value with a colon in it needs quotes.",
            "请检查拼写和缩进，并使用英文冒号。含有冒号的值需要加上引号。"
        )
    };
    fault(at, causes::of_yaml(cause), next)
}

fn no_action(at: usize) -> Error {
    fault(
        at,
        text!("a step must do exactly one thing", "每个步骤必须且只能做一件事"),
        text!(
            "Use exactly one of “tool”, “prompt”, “ask”, or “agent” together with “task”.",
            "请在 tool、prompt、ask、agent（连同 task）中选用一个。"
        ),
    )
}

fn misplaced(at: usize, key: &str) -> Error {
    fault(
        at,
        text!("{key} cannot be used this way here", "这里不能这样使用 {key}"),
        text!("Remove it, or check its indentation.", "请删除它，或检查它的缩进。"),
    )
}

fn too_much(at: usize, cause: Text) -> Error {
    fault(at, cause, text!("Split it into smaller workflows.", "请拆分成几个较小的工作流。"))
}
