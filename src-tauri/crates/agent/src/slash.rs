//! Messages that begin with `/name`. One that starts nothing is refused, and never reaches the model.

use std::path::Path;

use base::{Error, Language, Text, shorten, text};
use extensions::{skills, workflows};

use crate::{Agent, Permissions};

/// How alike a known command must be, from 0 to 1, to be offered for a mistyped one.
const LIKENESS: f32 = 0.7;
const OFFERED: usize = 3;

impl Agent {
    pub fn check_command(&self, message: &str) -> base::Result<()> {
        if self.command_problem(message).is_none() {
            return Ok(());
        }
        // Its file may be newer than what was read, and only the app watches the folders.
        self.skills.reread();
        self.workflows.files.reread();
        self.command_problem(message).map_or(Ok(()), Err)
    }

    /// Why a message's command would start nothing. An ordinary message has no such problem.
    pub fn command_problem(&self, message: &str) -> Option<Error> {
        let typed = typed_command(message)?;
        if let Some((workflow, _)) = self.workflows.invoked(message) {
            let permissions = self.store.settings().get::<Permissions>().ok()?;
            return permissions.denies(&workflow.wire_name()).then(|| denied(&workflow.about.name));
        }
        if self.starts_a_skill(typed) || self.is_direct(message) {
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
            return self.workflows.files.problem_of(name).or_else(|| Some(gone(kind, name)));
        }
        if let Some(name) = name.strip_prefix(skills::QUALIFIED) {
            return self
                .skills
                .problem_of(name)
                .or_else(|| Some(gone(text!("skill", "技能"), name)));
        }
        let problem =
            self.skills.problem_of(name).or_else(|| self.workflows.files.problem_of(name));
        let is_a_path = || Path::new("/").join(name).exists();
        problem.or_else(|| (!is_a_path()).then(|| unknown(name, &known)))
    }

    /// The message, saying whether its command is a skill's or a workflow's. Kept that way, it
    /// starts the same one whatever is later added, removed or turned off.
    pub fn with_qualified_command(&self, message: &str) -> String {
        let (message, kinds) = (message.trim(), [skills::QUALIFIED, workflows::QUALIFIED]);
        let kind = match typed_command(message) {
            Some(typed) if kinds.iter().any(|kind| typed.starts_with(kind)) => "",
            Some(typed) if self.starts_a_skill(typed) => skills::QUALIFIED,
            Some(_) if self.workflows.invoked(message).is_some() => workflows::QUALIFIED,
            _ => "",
        };
        message.replacen('/', &format!("/{kind}"), 1)
    }

    fn starts_a_skill(&self, typed: &str) -> bool {
        self.skills.find(typed).is_some_and(|skill| skill.user_invocable)
    }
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
    let Text { en, zh } = match (near.join(" or "), near.join(" 或 ")) {
        _ if near.is_empty() => {
            text!("Type / to see the commands.", "输入 / 可查看所有命令。")
        }
        (en, zh) => text!("Did you mean {en}?", "你是想输入 {zh} 吗？"),
    };
    Error::new(
        "unknown_command",
        text!("There is no command called {typed}.", "没有名为 {typed} 的命令。"),
        text!(
            "{en} To send it as an ordinary message, put it in quotes.",
            "{zh}如需作为普通消息发送，请给它加上引号。"
        ),
    )
}

fn gone(Text { en, zh }: Text, name: &str) -> Error {
    let name = shorten(name, 80);
    Error::new(
        "unknown_command",
        text!("There is no {en} called {name}.", "没有名为 {name} 的{zh}。"),
        text!(
            "It may have been renamed or deleted. Choose another {en}, or add it again.",
            "它可能已被改名或删除。请改选其他{zh}，或重新添加它。"
        ),
    )
}

fn denied(name: &str) -> Error {
    Error::new(
        "workflow_off",
        text!("The workflow {name} is set to Deny.", "工作流 {name} 已被设为拒绝。"),
        text!("Allow it in Settings > Tools.", "请在“设置 > 工具”中允许它。"),
    )
}
