//! One skill: what routing needs is kept in memory, and the rest is read when it is used.

use std::{collections::HashSet, fmt::Write, path::Path, sync::LazyLock};

use base::{Code, Error, Result, Text, one_line, shorten, text};
use regex::{Captures, Regex};

use super::bundle::{Bundle, MANIFEST, MAX_FILE_SIZE};
use crate::{files::command_of, frontmatter::Document, labels};

const MAX_NAME_LENGTH: usize = 200;
const MAX_DESCRIPTION_LENGTH: usize = 4_000;
/// The longest description that is taken from a skill's body.
const MAX_BORROWED_LENGTH: usize = 200;

/// A price such as `$1.50` is matched whole, so that it is left alone.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?<folder> \$\{(?:CLAUDE_)?SKILL_DIR\} | \{baseDir\} )
        | \$ARGUMENTS\[(?<index>[0-9]+)\]
        | (?<all> \$ARGUMENTS(?-u:\b) )
        | \$(?<number>[0-9]+(?:[.,][0-9]+)*)";
    Regex::new(pattern).expect("a valid pattern")
});

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""([^"]*)"|“([^”]*)”|(\S+)"#).expect("a valid pattern"));

#[derive(Clone, Debug)]
pub struct Skill {
    /// As its file gives it, which may be with spaces and capitals.
    pub name: String,
    /// The name as it is typed after `/`. No two enabled skills share one.
    pub command: String,
    pub description: String,
    /// Its name for people.
    pub title: Text,
    /// What it does, in a sentence for people.
    pub summary: Text,
    /// The file's `triggers` and `when_to_use`, then the user's own phrases.
    pub triggers: Vec<String>,
    /// The file's `trigger`, without its `/`.
    pub alias: Option<String>,
    pub argument_hint: Option<String>,
    pub built_in: bool,
    pub model_invocable: bool,
    pub user_invocable: bool,
    /// False where the description was taken from the body.
    pub(super) described: bool,
    pub(super) bundle: Bundle,
    /// Read in place of its `SKILL.md`.
    pub(super) other_text: Option<String>,
}

impl Skill {
    pub(super) fn load(bundle: &Bundle) -> Result<Self> {
        Self::parse(&bundle.manifest()?, bundle)
    }

    pub(super) fn parse(text: &str, bundle: &Bundle) -> Result<Self> {
        let document = Document::parse(text)?;
        let name = document.text("name")?.filter(|name| !command_of(name).is_empty());
        let name =
            shorten(&one_line(&name.unwrap_or_else(|| bundle.folder_name())), MAX_NAME_LENGTH);
        let given = document.text("description")?;
        let described = given.is_some();
        let description = given.or_else(|| opening_words(&document.body, &name));
        let description = shorten(&description.ok_or_else(empty)?, MAX_DESCRIPTION_LENGTH);
        let command = command_of(&name);
        if command.is_empty() {
            return Err(unnamed());
        }

        // A fault in a setting that only helps routing is no reason to lose the skill.
        let optional = |key| document.text(key).ok().flatten();
        let list = |key| document.list(key).ok().flatten().unwrap_or_default();
        let mut trigger = list("trigger");
        let is_alias = |word: &String| {
            !word.contains(char::is_whitespace) && (trigger.len() == 1 || word.starts_with('/'))
        };
        let alias = trigger.iter().position(is_alias).map(|index| trigger.remove(index));
        let triggers =
            [trigger, list("triggers"), Vec::from_iter(optional("when_to_use"))].concat();

        let chinese_alias = alias.as_ref().filter(|alias| labels::is_chinese(alias));
        let chinese_title = document
            .metadata("title-zh")
            .or_else(|| chinese_alias.map(|alias| alias.trim_start_matches('/').to_owned()));
        let en = document.metadata("summary").unwrap_or_else(|| labels::summary(&description));
        let zh = document
            .metadata("summary-zh")
            .or_else(|| optional("description-zh").map(|words| labels::summary(&words)))
            .unwrap_or_else(|| en.clone());
        Ok(Self {
            title: labels::title(&name, document.metadata("title"), chinese_title),
            name,
            command,
            summary: Text { en, zh },
            description,
            triggers: distinct(&triggers),
            alias: alias.map(|alias| command_of(&alias)).filter(|alias| !alias.is_empty()),
            argument_hint: optional("argument-hint"),
            built_in: bundle.folder().is_none(),
            model_invocable: !document.flag("disable-model-invocation")?.unwrap_or(false),
            user_invocable: document.flag("user-invocable")?.unwrap_or(true),
            described,
            bundle: bundle.clone(),
            other_text: None,
        })
    }

    /// A built-in skill has none.
    pub fn folder(&self) -> Option<&Path> {
        self.bundle.folder()
    }

    /// The body with its placeholders filled, then the names of the bundled files. Nothing is run.
    pub fn instructions(&self, arguments: &str) -> Result<String> {
        let text = self.other_text.clone().map_or_else(|| self.bundle.manifest(), Ok)?;
        let body = Document::parse(&text)?.body;
        let body = if body.is_empty() { &self.description } else { &body };
        // A confined command sees only the real folder, and no link to it.
        let real = self.folder().and_then(|folder| folder.canonicalize().ok());
        let folder = real.as_deref().unwrap_or(Path::new(".")).display().to_string();
        let mut instructions = fill(body, arguments.trim(), &folder)?;
        let files = self.bundle.files();
        if real.is_some() && files.iter().any(|file| is_script(file)) {
            // This goes before the body, so that it is kept when a long body is cut short.
            instructions = format!(
                "This skill's folder is {folder} and is read-only. \
                Run its scripts with run_shell, by their full paths.\n\n{instructions}"
            );
        }
        if !files.is_empty() {
            instructions.push_str("\n\nFiles that come with this skill, to read if needed:");
            files.iter().try_for_each(|file| write!(instructions, "\n- {file}")).ok();
        }
        Ok(instructions)
    }

    /// A text file from the skill's folder, and from nowhere else.
    pub fn read_file(&self, relative: &str) -> Result<String> {
        let is_manifest = relative.trim_start_matches("./").eq_ignore_ascii_case(MANIFEST);
        let other_text = self.other_text.clone().filter(|_| is_manifest);
        other_text.map_or_else(|| self.bundle.read(relative), Ok)
    }
}

fn is_script(file: &str) -> bool {
    file.starts_with("scripts/") || [".py", ".sh"].iter().any(|ending| file.ends_with(ending))
}

/// Fills in the placeholders in one pass, so that one among the arguments stays text.
fn fill(body: &str, arguments: &str, folder: &str) -> Result<String> {
    let words: Vec<_> =
        WORD.captures_iter(arguments).map(|word| word.extract::<1>().1[0]).collect();
    let word = |number: &str| words.get(number.parse::<usize>().ok()?).copied();
    let (mut room, mut placed) = (Some(MAX_FILE_SIZE as usize), false);
    let filled = PLACEHOLDER.replace_all(body, |found: &Captures| {
        let value = if found.name("folder").is_some() {
            folder
        } else if found.name("all").is_some() {
            placed = true;
            arguments
        } else if let Some(index) = found.name("index") {
            word(index.as_str()).unwrap_or_default()
        } else {
            word(&found["number"]).unwrap_or(&found[0])
        };
        room = room.and_then(|room| room.checked_sub(value.len()));
        room.map(|_| value.to_owned()).unwrap_or_default()
    });
    if room.is_none() {
        return Err(Error::new(
            Code::TooLarge,
            text!("That is too much text for this skill.", "这些内容对该技能来说太长了。"),
            text!("Send it in smaller parts.", "请分几次发送。"),
        ));
    }
    if placed || arguments.is_empty() {
        return Ok(filled.into_owned());
    }
    Ok(format!("{filled}\n\nARGUMENTS: {arguments}"))
}

/// The first heading or line that says more than the name does, if there is a body at all.
fn opening_words(body: &str, name: &str) -> Option<String> {
    let lines = body.lines().map(|line| line.trim_start_matches(['#', '>', ' ', '\t']).trim());
    let mut prose = lines.filter(|line| {
        line.contains(char::is_alphanumeric)
            && !["<", "![", "[![", "```"].iter().any(|markup| line.starts_with(markup))
    });
    let Some(first) = prose.next() else { return (!body.is_empty()).then(|| name.to_owned()) };
    let repeats_name = command_of(first) == command_of(name);
    let chosen = if repeats_name { prose.next().unwrap_or(first) } else { first };
    Some(shorten(chosen, MAX_BORROWED_LENGTH))
}

/// Each phrase once, on one line.
pub(super) fn distinct(phrases: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let phrases = phrases.iter().map(|phrase| one_line(phrase));
    phrases.filter(|phrase| !phrase.is_empty() && seen.insert(phrase.to_lowercase())).collect()
}

pub(super) fn unnamed() -> Error {
    Error::new(
        "no_name",
        text!("The skill has no name.", "该技能没有名称。"),
        text!("Give it a name with letters or digits.", "请为它起一个含有文字或数字的名称。"),
    )
}

fn empty() -> Error {
    Error::new(
        "empty_skill",
        text!(
            "The skill has neither a description nor instructions.",
            "该技能既没有描述，也没有指令。"
        ),
        text!(
            "Describe when to use the skill and what it should do.",
            "请写明何时使用它，以及要做什么。"
        ),
    )
}
