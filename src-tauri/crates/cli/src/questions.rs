//! A turn's questions, at a terminal. With none, nothing is read and the answer is no.

use std::io::{self, IsTerminal};

use assistant::{
    Actor, Answer, Ask, DiffLine, ExpectedCall, Preview, Question, RoutineAction, Uncounted,
};
use base::{Error, Text, text};
use serde_json::{Map, Value};

use crate::{given::laid_out, output::Output};

/// `yes` approves calls. It never fills in a form, so it cannot have a step in doubt run again, and
/// it never guesses which of several things is meant.
pub(crate) fn answer(output: &mut Output, question: &Question, yes: bool) -> Answer {
    let asker = asker(&question.asker);
    match &question.ask {
        Ask::Spend { uncounted: Some(uncounted), .. } => go_uncounted(output, uncounted, yes),
        Ask::Spend { .. } => Answer::Deny,
        Ask::Choice { is_approval: true, .. } if yes => Answer::Pick { choice: 0 },
        Ask::Choice { question, choices, is_approval } => {
            output.warn(question);
            for (number, choice) in (1..).zip(choices) {
                output.warn(&text!("  {number}. {choice}", "  {number}. {choice}", choice));
            }
            pick(output, choices.len(), *is_approval)
        }
        Ask::Approval { .. } | Ask::Confirm { .. } if yes => Answer::Once,
        Ask::Approval { tool, source, arguments, preview, verb, every_time, repeated, .. } => {
            let tool = source.as_ref().map_or(tool.clone(), |source| format!("{source}: {tool}"));
            if let Some(asker) = asker {
                output.warn(&text!("{asker} asks:", "{asker}请求：", asker));
            }
            let given = laid_out(arguments, "  ");
            output.warn(&match preview {
                Some(preview) => describe_preview(preview),
                None if given.en.is_empty() => {
                    text!("{tool} would run with no arguments.", "{tool} 没有参数。")
                }
                None => text!("{tool} would run with:{given}", "{tool} 的参数为：{given}", given),
            });
            if *repeated {
                output.warn(&text!(
                    "This exact step has already run for this message. If you allow it, it will \
                     run again.",
                    "这一步已针对这条消息原样运行过。允许后会再执行一次。"
                ));
            }
            match verb {
                Some(verb) if io::stdin().is_terminal() => confirm(output, verb),
                _ => approve(output, &tool, !every_time),
            }
        }
        Ask::Confirm { workflow, calls } => {
            output.warn(&text!(
                "The workflow {workflow} is about to run these steps, and some can't be undone:",
                "工作流 {workflow} 即将执行以下操作，其中有些无法撤销："
            ));
            (1..).zip(calls).for_each(|(number, call)| describe_call(output, number, call));
            approve(output, workflow, false)
        }
        Ask::Form { source, message, schema } => {
            output.warn(&text!("{source} asks: {message}", "{source} 询问：{message}"));
            if !io::stdin().is_terminal() {
                output.warn(&text!(
                    "You can answer this only in an interactive terminal or in the app.",
                    "只能在交互式终端或应用中回答。"
                ));
                return Answer::Deny;
            }
            fill(output, schema).map_or(Answer::Deny, |values| Answer::Submit { values })
        }
        Ask::Link { source, message, .. } => {
            output.warn(&text!(
                "{source} asks: {message} You can answer this only in the app.",
                "{source} 询问：{message} 只能在应用中回答。"
            ));
            Answer::Deny
        }
    }
}

/// `yes` does not allow it, since nobody can tell whether it spends past the limit.
fn go_uncounted(output: &mut Output, uncounted: &Uncounted, yes: bool) -> Answer {
    let can_ask = !yes && io::stdin().is_terminal();
    if !can_ask && uncounted.is_strict {
        return Answer::Deny;
    }
    let Error { message, suggestion, .. } = uncounted.error();
    output.warn(&text!("{message} {suggestion}", "{message}{suggestion}", message, suggestion));
    if !can_ask {
        return Answer::Once;
    }
    output.warn(&text!(
        "Use it anyway? [y]es, [a]ll this month, [N]o",
        "仍要使用吗？[y] 是，[a] 本月不再询问，[N] 否"
    ));
    typed_approval(true)
}

/// Who is asking, unless it is the assistant itself.
fn asker(actor: &Actor) -> Option<Text> {
    match actor {
        Actor::Agent { name } => Some(text!("The agent {name}", "智能体 {name} ")),
        Actor::Workflow { name } => Some(text!("The workflow {name}", "工作流 {name} ")),
        Actor::Routine { name } => Some(text!("The routine {name}", "例行事务 {name} ")),
        Actor::Client { name } => Some(text!("The app {name}", "应用 {name} ")),
        Actor::Script => Some(text!("A script", "脚本")),
        Actor::Hook => Some(text!("A hook", "自动命令")),
        Actor::Window | Actor::CommandLine | Actor::Assistant | Actor::Sync => None,
    }
}

pub(crate) fn approve(output: &mut Output, what: &str, offer_always: bool) -> Answer {
    if !io::stdin().is_terminal() {
        output.warn(&text!(
            "{what} needs approval. Add --yes to allow it.",
            "{what} 需要你的批准。加上 --yes 即可允许。"
        ));
        return Answer::Deny;
    }
    let always = if offer_always { text!("[a]lways, ", "[a] 总是，") } else { Text::default() };
    output.warn(&text!(
        "Run {what}? [y]es, {always}[N]o",
        "是否运行 {what}？[y] 是，{always}[N] 否",
        always
    ));
    typed_approval(offer_always)
}

fn confirm(output: &mut Output, verb: &Text) -> Answer {
    output.warn(&text!("{verb}? [y]es, [N]o", "确认{verb}？[y] 是，[N] 否", verb));
    typed_approval(false)
}

fn typed_approval(offer_always: bool) -> Answer {
    match typed().to_lowercase().as_str() {
        "y" | "yes" | "是" => Answer::Once,
        "a" | "always" | "总是" if offer_always => Answer::Always,
        _ => Answer::Deny,
    }
}

/// Asks until one of the numbers is typed, or nothing.
fn pick(output: &mut Output, count: usize, is_approval: bool) -> Answer {
    if !io::stdin().is_terminal() {
        output.warn(&if is_approval {
            text!(
                "This needs approval. Add --yes to allow it.",
                "此操作需要你的批准。加上 --yes 即可允许。"
            )
        } else {
            text!(
                "You can choose only in an interactive terminal or in the app. Ask again, and \
                 say which one you mean.",
                "只能在交互式终端或应用中选择。请重新提出请求，并说明你指的是哪一个。"
            )
        });
        return Answer::Deny;
    }
    loop {
        output.warn(&if is_approval {
            text!(
                "Type a number to continue, or press Enter to cancel.",
                "输入序号以继续，或按回车取消。"
            )
        } else {
            text!(
                "Type a number, or press Enter for none of these.",
                "请输入序号；如果都不是，请按回车。"
            )
        });
        let line = typed();
        match line.parse() {
            Ok(number) if (1..=count).contains(&number) => {
                return Answer::Pick { choice: number - 1 };
            }
            _ if line.is_empty() => return Answer::Deny,
            _ => {}
        }
    }
}

/// Asks for each field until it fits. A required one that is left blank declines the form.
fn fill(output: &mut Output, schema: &Value) -> Option<Value> {
    let mut values = Map::new();
    output.warn(&text!("Leave it blank to decline.", "留空表示不回答。"));
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let required =
            schema["required"].as_array().is_some_and(|all| all.iter().any(|one| one == name));
        let (choices, label) = (choices(field), field["title"].as_str().unwrap_or(name));
        let about =
            field["description"].as_str().map(|about| format!(" ({about})")).unwrap_or_default();
        let listed: String = (1..)
            .zip(&choices)
            .map(|(number, (_, label))| format!("\n  {number}. {label}"))
            .collect();
        let hint = match field["type"].as_str() {
            _ if !choices.is_empty() => text!("type its number", "请输入序号"),
            Some("boolean") => text!("y or n", "y 或 n"),
            Some("integer") => text!("a whole number", "整数"),
            Some("number") => text!("a number", "数字"),
            _ => text!("text", "文字"),
        };
        let optional = if required { Text::default() } else { text!(", optional", "，可不填") };
        let value = loop {
            output.warn(&text!(
                "{label}{about} [{hint}{optional}]:{listed}",
                "{label}{about} [{hint}{optional}]：{listed}",
                hint,
                optional
            ));
            let line = typed();
            if line.is_empty() {
                break field.get("default").filter(|_| !required).cloned();
            }
            if let Some(value) = read(field, &choices, &line) {
                break Some(value);
            }
        };
        match value {
            Some(value) => drop(values.insert(name.clone(), value)),
            None if required => return None,
            None => {}
        }
    }
    Some(values.into())
}

/// Each value, with what it is shown as.
fn choices(field: &Value) -> Vec<(Value, String)> {
    let field = field.get("items").unwrap_or(field);
    let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let all = |key: &str| field[key].as_array().into_iter().flatten();
    let plain = all("enum").map(|value| (value.clone(), shown(value)));
    let titled = all("oneOf").chain(all("anyOf"));
    plain
        .chain(
            titled.map(|one| {
                (one["const"].clone(), shown(one.get("title").unwrap_or(&one["const"])))
            }),
        )
        .collect()
}

fn read(field: &Value, choices: &[(Value, String)], line: &str) -> Option<Value> {
    let choose = |typed: &str| {
        Some(choices.get(typed.trim().parse::<usize>().ok()?.checked_sub(1)?)?.0.clone())
    };
    match field["type"].as_str() {
        Some("array") => line.split([',', '，']).map(choose).collect(),
        _ if !choices.is_empty() => choose(line),
        Some("boolean") => match line.to_lowercase().as_str() {
            "y" | "yes" | "是" => Some(true.into()),
            "n" | "no" | "否" => Some(false.into()),
            _ => None,
        },
        Some("integer") => line.parse::<i64>().ok().map(Value::from),
        Some("number") => line.parse().ok().map(Value::Number),
        _ => Some(line.into()),
    }
}

/// Empty at the end of input.
pub(crate) fn typed() -> String {
    let mut line = String::new();
    io::stdin().read_line(&mut line).ok();
    line.trim().to_owned()
}

fn describe_call(output: &mut Output, number: usize, expected: &ExpectedCall) {
    let ExpectedCall { step, call, conditional, compensation, preview, .. } = expected;
    let (tool, given) = (call.name(), laid_out(&call.arguments, "       "));
    output.warn(&text!(
        "  {number}. {step}\n     {tool}{given}",
        "  {number}. {step}\n     {tool}{given}",
        step,
        given
    ));
    if let Some(preview) = preview {
        let indented = |text: &str| format!("     {}", text.trim_end().replace('\n', "\n     "));
        output.warn(&describe_preview(preview).map(indented));
    }
    if !call.unknown.is_empty() {
        let names = call.unknown.join(", ");
        output.warn(&text!("     Not known yet: {names}", "     尚未确定：{names}"));
    }
    if *conditional {
        output.warn(&text!("     Only if needed", "     仅在需要时执行"));
    }
    if let Some(undo) = compensation {
        let (tool, given) = (undo.name(), laid_out(&undo.arguments, "       "));
        output.warn(&text!(
            "     If a later step fails: {tool}{given}",
            "     若后续步骤失败：{tool}{given}",
            given
        ));
    }
}

fn describe_preview(preview: &Preview) -> Text {
    match preview {
        Preview::File { path, hunks, new, loses_formatting } => {
            let lines =
                |hunk: &Vec<DiffLine>| hunk.iter().map(DiffLine::to_string).collect::<String>();
            let diff = hunks.iter().map(lines).collect::<Vec<_>>().join("…\n");
            if *new {
                text!("Create {path}:\n{diff}", "创建 {path}：\n{diff}")
            } else if *loses_formatting {
                text!(
                    "Replace all of {path}. Its formatting, formulas and pictures will be \
                     lost:\n{diff}",
                    "整个替换 {path}，原有的格式、公式和图片不会保留：\n{diff}"
                )
            } else {
                text!("Change {path}:\n{diff}", "修改 {path}：\n{diff}")
            }
        }
        Preview::Routine { action, name, message, timing } => {
            let verb = match action {
                RoutineAction::Add => text!("Create", "创建"),
                RoutineAction::Change => text!("Change", "修改"),
                RoutineAction::Pause => text!("Pause", "暂停"),
                RoutineAction::Resume => text!("Resume", "恢复"),
                RoutineAction::Delete => text!("Delete", "删除"),
            };
            let schedule = &timing.words;
            text!(
                "{verb} the routine “{name}”\n{schedule}:\n{message}",
                "{verb}例行事务“{name}”\n{schedule}：\n{message}",
                verb,
                schedule
            )
        }
        Preview::Page { url, from: None } => text!("Fetch {url}", "获取 {url}"),
        Preview::Page { url, from: Some(from) } => {
            text!("{from} redirects to {url}", "{from} 跳转到了 {url}")
        }
        Preview::Shell { command, confined: false, .. } => text!(
            "$ {command}\nNo sandbox is available, so this command will run with your full \
             permissions.",
            "$ {command}\n当前没有可用的沙箱，此命令将以你的全部权限运行。"
        ),
        Preview::Shell { command, network, writable, .. } => {
            let folders: String = writable.iter().map(|folder| format!("\n  {folder}")).collect();
            let network = if *network {
                text!("with", "可以联网")
            } else {
                text!("without", "不能联网")
            };
            text!(
                "$ {command}\nThis command runs in a sandbox, {network} network access, and can \
                 change:\n  the workspace{folders}",
                "$ {command}\n此命令在沙箱中运行，{network}，可以修改：\n  工作区{folders}",
                network
            )
        }
    }
}
