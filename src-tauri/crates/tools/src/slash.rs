//! Messages that begin with `/name`. One that starts nothing is refused, and never reaches the model.

use std::{path::Path, sync::Arc};

use agent::Permissions;
use base::{Error, Language, Result, Text, shorten, text};
use extensions::{
    definitions::Definitions,
    mcp::Available,
    skills::{self, Skills},
    workflows::{self, Invocation, Workflow},
};
use serde::Serialize;
use store::Store;
use ts_rs::TS;

use crate::mcp::{ServerSource, hint};

/// How alike a known command must be, from 0 to 1, to be offered for a mistyped one.
const LIKENESS: f32 = 0.7;
const OFFERED: usize = 3;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completion {
    /// What to type, beginning with `/` or `@`.
    pub text: String,
    /// The name for people of a skill or a workflow.
    pub title: Option<String>,
    /// What may follow it.
    pub hint: String,
    pub description: String,
}

/// All that can follow `/`: skills, workflows and servers' prompts.
#[derive(Clone)]
pub struct Slash {
    pub store: Arc<Store>,
    pub skills: Arc<Skills>,
    pub workflows: Arc<Definitions<Workflow>>,
    pub servers: Arc<ServerSource>,
}

impl Slash {
    /// All that can follow `/` or `@`.
    pub fn completions(&self, language: Language) -> Vec<Completion> {
        let mut all = Vec::new();
        for skill in self.skills.enabled().into_iter().filter(|skill| skill.user_invocable) {
            for name in [&skill.command].into_iter().chain(&skill.alias) {
                all.push(Completion {
                    text: format!("/{name}"),
                    title: Some(skill.title.get(language).to_owned()),
                    hint: skill.argument_hint.clone().unwrap_or_default(),
                    description: skill.summary.get(language).to_owned(),
                });
            }
        }
        all.extend(self.servers.servers().iter().flat_map(server_completions));
        for (workflow, _) in self.workflows.loaded() {
            let name = &workflow.about.name;
            let kind = if self.starts_a_skill(name) { workflows::QUALIFIED } else { "" };
            all.push(Completion {
                text: format!("/{kind}{name}"),
                title: Some(workflow.about.title.get(language).to_owned()),
                hint: workflow.usage(),
                description: workflow.about.description.get(language).to_owned(),
            });
        }
        all
    }

    /// The workflow that a message starts by itself, with no model.
    pub fn workflow(&self, message: &str) -> Option<(Arc<Workflow>, Invocation)> {
        let command = message.trim().strip_prefix('/')?;
        let (typed, words) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let qualified = typed.strip_prefix(workflows::QUALIFIED);
        let workflow = self.workflows.find(qualified.unwrap_or(typed))?;
        let invocation = workflow.invocation(words);
        (qualified.is_some() || !self.starts_a_skill(typed)).then_some((workflow, invocation))
    }

    pub fn check(&self, message: &str) -> Result<()> {
        if self.problem(message).is_none() {
            return Ok(());
        }
        // Its file may be newer than what was read, and only the app watches the folders.
        self.skills.reread();
        self.workflows.reread();
        self.problem(message).map_or(Ok(()), Err)
    }

    /// Why a message's command would start nothing. An ordinary message has no such problem.
    pub fn problem(&self, message: &str) -> Option<Error> {
        let typed = typed_command(message)?;
        if let Some((workflow, _)) = self.workflow(message) {
            let permissions = self.store.settings().get::<Permissions>().ok()?;
            return permissions.denies(&workflow.wire_name()).then(|| denied(&workflow.about.name));
        }
        if self.starts_a_skill(typed) {
            return None;
        }
        let known = self.completions(Language::En).into_iter().map(|known| known.text);
        let known: Vec<_> = known.filter(|known| known.starts_with('/')).collect();
        let name = typed.trim_end_matches(|last: char| !last.is_alphanumeric());
        if !is_a_name(name) || known.iter().any(|known| shares_a_server(known, message)) {
            return None;
        }
        if let Some(name) = name.strip_prefix(workflows::QUALIFIED) {
            let kind = text!("workflow", "工作流");
            return self.workflows.problem_of(name).or_else(|| Some(gone(kind, name)));
        }
        if let Some(name) = name.strip_prefix(skills::QUALIFIED) {
            return self
                .skills
                .problem_of(name)
                .or_else(|| Some(gone(text!("skill", "技能"), name)));
        }
        let problem = self.skills.problem_of(name).or_else(|| self.workflows.problem_of(name));
        let is_a_path = || Path::new("/").join(name).exists();
        problem.or_else(|| (!is_a_path()).then(|| unknown(name, &known)))
    }

    /// The message, saying whether its command is a skill's or a workflow's. Kept that way, it
    /// starts the same one whatever is later added, removed or turned off.
    pub fn qualified(&self, message: &str) -> String {
        let (message, kinds) = (message.trim(), [skills::QUALIFIED, workflows::QUALIFIED]);
        let kind = match typed_command(message) {
            Some(typed) if kinds.iter().any(|kind| typed.starts_with(kind)) => "",
            Some(typed) if self.starts_a_skill(typed) => skills::QUALIFIED,
            Some(_) if self.workflow(message).is_some() => workflows::QUALIFIED,
            _ => "",
        };
        message.replacen('/', &format!("/{kind}"), 1)
    }

    pub(crate) fn starts_a_skill(&self, typed: &str) -> bool {
        self.skills.find(typed).is_some_and(|skill| skill.user_invocable)
    }
}

fn server_completions(server: &Available) -> Vec<Completion> {
    let name = server.name();
    let prompts = server.catalog.prompts.iter().map(|prompt| Completion {
        text: format!("/{name}:{}", prompt.name),
        title: None,
        hint: hint(prompt),
        description: shorten(prompt.description.as_deref().unwrap_or_default(), 200),
    });
    let resources = server.catalog.resources.iter().map(|resource| Completion {
        text: format!("@{name}:{}", resource.uri),
        title: None,
        hint: String::new(),
        description: shorten(&resource.name, 200),
    });
    prompts.chain(resources).collect()
}

fn typed_command(message: &str) -> Option<&str> {
    message.split_whitespace().next()?.strip_prefix('/')
}

/// As against a path, a pattern or a number.
fn is_a_name(word: &str) -> bool {
    word.contains(char::is_alphabetic)
        && word.starts_with(char::is_alphanumeric)
        && word.chars().all(|letter| letter.is_alphanumeric() || "-_+#:".contains(letter))
}

/// Whether `known` is a server's prompt and the message names that server, which answers for itself.
fn shares_a_server(known: &str, message: &str) -> bool {
    let Some((server, _)) = known.split_once(':') else { return false };
    let start = format!("{server}:");
    !start.ends_with(&format!("/{}", workflows::QUALIFIED))
        && message.trim_start().starts_with(&start)
}

fn unknown(name: &str, known: &[String]) -> Error {
    let typed = format!("/{}", shorten(name, 80));
    let (wanted, known) = (typed.to_lowercase(), Vec::from_iter(known.iter().map(String::as_str)));
    let mut near = similar::get_close_matches(wanted.as_str(), &known, OFFERED, LIKENESS);
    if near.is_empty() {
        // Only its start was typed, or what follows it has no space before it.
        let overlaps = |one: &&str| one.starts_with(&wanted) || wanted.starts_with(one);
        near = known.into_iter().filter(overlaps).take(OFFERED).collect();
    }
    let near = Text::join(near.into_iter().map(Text::verbatim), " or ", " 或 ");
    let help = if near.en.is_empty() {
        text!("Type / to see the commands.", "输入 / 可查看所有命令。")
    } else {
        text!("Did you mean {near}?", "你是想输入 {near} 吗？", near)
    };
    Error::new(
        "unknown_command",
        text!("There is no command called {typed}.", "没有名为 {typed} 的命令。"),
        text!(
            "{help} To send it as an ordinary message, put it in quotes.",
            "{help}如需作为普通消息发送，请给它加上引号。",
            help
        ),
    )
}

fn gone(kind: Text, name: &str) -> Error {
    let name = shorten(name, 80);
    Error::new(
        "unknown_command",
        text!("There is no {kind} called {name}.", "没有名为 {name} 的{kind}。", kind),
        text!(
            "It may have been renamed or deleted. Choose another {kind}, or add it again.",
            "它可能已被改名或删除。请改选其他{kind}，或重新添加它。",
            kind
        ),
    )
}

fn denied(name: &str) -> Error {
    Error::new(
        "workflow_off",
        text!("The workflow {name} is set to Deny.", "工作流 {name} 已被设为“禁止”。"),
        text!("Allow it in Settings > Tools.", "请在“设置 > 工具”中允许它。"),
    )
}
