//! Agent files: a prompt, and the tools that go with it. Claude Code's load as they are.

use base::{Error, Result, Text, text};

use crate::{
    definitions::{About, Definition},
    files::command_of,
    frontmatter::Document,
    tool_names::names_of,
};

const MAX_NAME: usize = 64;
/// Claude Code's names for its own models, which no provider takes.
const MODEL_ALIASES: [&str; 4] = ["sonnet", "opus", "haiku", "fable"];

#[derive(Debug)]
pub struct Profile {
    pub about: About,
    pub prompt: String,
    /// A model of the chat's provider, in place of the chat's own.
    pub model: Option<String>,
    /// How many times it may ask its model in one job.
    pub max_turns: Option<usize>,
    tools: Option<Vec<String>>,
    disallowed: Vec<String>,
    handoffs: Vec<String>,
    swarm: Option<String>,
}

impl Profile {
    /// `tool` is a name on the wire.
    pub fn allows(&self, tool: &str) -> bool {
        let names = |entry: &String| names_of(tool).any(|name| covers(entry, &name.to_lowercase()));
        self.tools.as_ref().is_none_or(|tools| tools.iter().any(names))
            && !self.disallowed.iter().any(names)
    }

    pub fn may_hand_to(&self, other: &Self) -> bool {
        let together = self.swarm.is_some() && self.swarm == other.swarm;
        self.about.name != other.about.name
            && (together || self.handoffs.contains(&other.about.name))
    }
}

impl Definition for Profile {
    const FOLDER: &str = "agents";
    const EXTENSIONS: &[&str] = &["md"];
    const BUILT_IN: &[(&str, &str)] = &[
        ("planner.md", include_str!("../../../../agents/planner.md")),
        ("researcher.md", include_str!("../../../../agents/researcher.md")),
        ("writer.md", include_str!("../../../../agents/writer.md")),
    ];

    fn parse(stem: &str, text: &str) -> Result<Self> {
        let file = Document::parse(text)?;
        let name = command_of(file.text("name")?.as_deref().unwrap_or(stem));
        if !(1..=MAX_NAME).contains(&name.chars().count()) {
            let next = text!(
                "Give it a name of up to {MAX_NAME} characters, such as name: reviewer.",
                "请取一个不超过 {MAX_NAME} 个字符的名称，例如 name: reviewer。"
            );
            return Err(fault(
                &file,
                "name",
                text!("the name is missing or too long", "名称缺失或过长"),
                next,
            ));
        }
        let en = file.text("description")?.ok_or_else(|| {
            let next = text!(
                "Between two lines of ---, add “description:” followed by when to use this agent.",
                "请在两行 --- 之间加上 description: 并写明何时使用这个智能体。"
            );
            fault(&file, "description", text!("the description is missing", "缺少描述"), next)
        })?;
        let description = Text { zh: file.text("description-zh")?.unwrap_or(en.clone()), en };

        let mut warnings = Vec::new();
        let tools = tool_list(&file, "tools", &mut warnings)?;
        let disallowed = tool_list(&file, "disallowedTools", &mut warnings)?.unwrap_or_default();
        let model = model(&file, &mut warnings)?;
        if let Some(line) = file.line("permissionMode") {
            warnings.push(text!(
                "Line {line}: permissionMode is ignored. An agent asks for approval whenever the assistant would.",
                "第 {line} 行：permissionMode 不起作用。助手需要你批准的操作，智能体同样需要批准。"
            ));
        }
        let handoffs = file.list("handoffs")?.unwrap_or_default();
        let title = crate::labels::title(&name, file.metadata("title"), file.metadata("title-zh"));
        Ok(Self {
            about: About { name, title, description, warnings },
            model,
            max_turns: max_turns(&file)?,
            tools,
            disallowed,
            handoffs: handoffs.iter().map(|name| command_of(name)).collect(),
            swarm: file.text("swarm")?.map(|name| command_of(&name)),
            prompt: file.body.trim().to_owned(),
        })
    }

    fn about(&self) -> &About {
        &self.about
    }
}

fn covers(entry: &str, tool: &str) -> bool {
    match entry.strip_suffix('*') {
        Some(prefix) => tool.starts_with(prefix),
        // A server's name stands for all its tools.
        None => {
            tool.strip_prefix(entry).is_some_and(|rest| rest.is_empty() || rest.starts_with("__"))
        }
    }
}

/// People part the names with commas or with spaces, and may qualify one: `Bash(git add, git log)`.
fn tool_list(file: &Document, key: &str, warnings: &mut Vec<Text>) -> Result<Option<Vec<String>>> {
    let Some(written) = file.list(key)?.map(|entries| entries.join(" ")) else { return Ok(None) };
    if written.contains('(') {
        let line = file.line(key).unwrap_or(1);
        warnings.push(text!(
            "Line {line}: the text in parentheses is ignored, so this applies to the whole tool.",
            "第 {line} 行：括号中的内容会被忽略，这项设置将作用于整个工具。"
        ));
    }
    let outside = written.split(')').filter_map(|part| part.split('(').next());
    let names = outside.flat_map(str::split_whitespace);
    Ok(Some(names.map(str::to_lowercase).collect()))
}

fn model(file: &Document, warnings: &mut Vec<Text>) -> Result<Option<String>> {
    let model = file.text("model")?.filter(|model| !model.eq_ignore_ascii_case("inherit"));
    let Some(alias) = model.as_ref().filter(|name| MODEL_ALIASES.contains(&&*name.to_lowercase()))
    else {
        return Ok(model);
    };
    let line = file.line("model").unwrap_or(1);
    warnings.push(text!(
        "Line {line}: “{alias}” is not a model's full name, so the chat's model is used.",
        "第 {line} 行：“{alias}”不是模型的完整名称，将使用对话本身的模型。"
    ));
    Ok(None)
}

fn max_turns(file: &Document) -> Result<Option<usize>> {
    let read = |written: String| {
        written.parse().ok().filter(|turns| *turns > 0).ok_or_else(|| {
            let cause = text!("maxTurns is not a whole number above 0", "maxTurns 不是正整数");
            fault(
                file,
                "maxTurns",
                cause,
                text!("Write a number, as in maxTurns: 10.", "请填写数字，例如 maxTurns: 10。"),
            )
        })
    };
    file.text("maxTurns")?.map(read).transpose()
}

fn fault(file: &Document, key: &str, problem: Text, next: Text) -> Error {
    let line = file.line(key).unwrap_or(1);
    Error::new(
        "bad_agent",
        text!("Line {line}: {problem}.", "第 {line} 行：{problem}。", problem),
        next,
    )
}
