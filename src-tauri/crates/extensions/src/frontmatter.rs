//! Markdown files that begin with YAML settings between two `---` lines.
//!
//! People write these by hand, and many are not valid YAML. A setting that YAML rejects is read as
//! a person would read it, and one that makes no sense matters only to whoever asks for it.

use std::{collections::HashMap, sync::LazyLock};

use base::{Error, Result, text};
use regex::Regex;
use serde_json::{Map, Value};

/// How many lines, such as a licence comment, may come before the settings.
const MAX_PREAMBLE: usize = 20;
const MAX_ALIASES: usize = 1_000;
/// The most bytes of text, counting what YAML aliases repeat.
const MAX_REPEATED_BYTES: usize = 2 << 20;

static KEY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^["']?(\w[\w.-]*)["']?[ \t]*[:：](.*)$"#).expect("a valid pattern")
});

/// Keys are compared by their letters alone: `when_to_use`, `When-To-Use` and `whenToUse` are one.
pub struct Document {
    fields: HashMap<String, Field>,
    pub body: String,
}

struct Field {
    line: usize,
    /// What follows the colon, on one line.
    written: String,
    /// Absent where that is not YAML.
    value: Option<Value>,
}

impl Document {
    /// A file with no settings is all body.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<_> = text.lines().collect();
        let Some(open) = opening(&lines) else {
            return Ok(Self { fields: HashMap::new(), body: body(&lines) });
        };
        let (rest, first) = (&lines[open + 1..], open + 1);
        let margin = indent(lines[open]);
        let closes =
            |line: &&str| indent(line) <= margin && (is_fence(line) || line.trim() == "...");
        let close = rest.iter().position(closes).ok_or_else(|| {
            Error::new(
                "unclosed_frontmatter",
                text!(
                    "The frontmatter that opens with --- on line {first} is never closed.",
                    "第 {first} 行以 --- 开始的头部设置没有结束。"
                ),
                text!(
                    "Add a line with only --- after the last setting.",
                    "请在最后一项设置之后另起一行，只写 ---。"
                ),
            )
        })?;
        Ok(Self { fields: fields(&rest[..close], first + 1)?, body: body(&rest[close + 1..]) })
    }

    /// A setting as trimmed text. An empty one is absent.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        let Some(field) = self.field(key)? else { return Ok(None) };
        let text = match &field.value {
            Some(Value::String(text)) => text,
            Some(Value::Null) => "",
            Some(other) if field.written.is_empty() => &other.to_string(),
            // `1.10` and `[file name]` are meant as they were typed.
            Some(Value::Number(_) | Value::Bool(_)) => {
                field.written.split('#').next().unwrap_or_default()
            }
            _ => unquoted(&field.written),
        };
        Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
    }

    /// An entry of `metadata`, where the Agent Skills format lets a program keep its own settings.
    pub fn metadata(&self, key: &str) -> Option<String> {
        let text = self.fields.get("metadata")?.value.as_ref()?.get(key)?.as_str()?.trim();
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// A YAML list, or text with commas between the items.
    pub fn list(&self, key: &str) -> Result<Option<Vec<String>>> {
        let items: Vec<String> = match self.field(key)?.and_then(|field| field.value.as_ref()) {
            Some(value @ (Value::Array(_) | Value::Object(_))) => leaves(value),
            _ => {
                let Some(text) = self.text(key)? else { return Ok(None) };
                let text = text.trim_start_matches('[').trim_end_matches(']');
                let items = text.split([',', '，', '、', '\n']);
                items.map(|item| unquoted(item.trim()).to_owned()).collect()
            }
        };
        Ok(Some(items.into_iter().filter(|item| !item.is_empty()).collect()))
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        let Some(field) = self.field(key)? else { return Ok(None) };
        if let Some(Value::Bool(flag)) = field.value {
            return Ok(Some(flag));
        }
        match self.text(key)?.map(|text| text.to_lowercase()).as_deref() {
            None => Ok(None),
            Some("true" | "yes" | "on" | "1") => Ok(Some(true)),
            Some("false" | "no" | "off" | "0") => Ok(Some(false)),
            Some(_) => {
                let line = field.line;
                Err(Error::new(
                    "bad_frontmatter",
                    text!(
                        "Line {line}: {key} must be true or false.",
                        "第 {line} 行：{key} 必须是 true 或 false。"
                    ),
                    text!("Write true or false.", "请写 true 或 false。"),
                ))
            }
        }
    }

    /// The line that a setting is on, counted from 1.
    pub fn line(&self, key: &str) -> Option<usize> {
        self.fields.get(&letters(key)).map(|field| field.line)
    }

    fn field(&self, key: &str) -> Result<Option<&Field>> {
        let Some(field) = self.fields.get(&letters(key)) else { return Ok(None) };
        let Field { line, written, value } = field;
        let left_open = |open, close| written.starts_with(open) && !written.contains(close);
        if value.is_none() && (left_open('[', ']') || left_open('{', '}')) {
            return Err(Error::new(
                "bad_frontmatter",
                text!(
                    "Line {line}: {key} opens a bracket that is never closed.",
                    "第 {line} 行：{key} 的括号没有闭合。"
                ),
                text!(
                    "Close the bracket, or put the value in quotes.",
                    "请补上括号，或给这个值加上引号。"
                ),
            ));
        }
        Ok(Some(field))
    }
}

/// After other text, `---` is a Markdown rule unless a name or a description follows it.
fn opening(lines: &[&str]) -> Option<usize> {
    let first = lines.iter().position(|line| !line.trim().is_empty())?;
    if is_fence(lines[first]) {
        return Some(first);
    }
    let early = lines[first..].iter().take(MAX_PREAMBLE);
    let fence =
        first + early.take_while(|line| !line.starts_with("```")).position(|l| is_fence(l))?;
    let mut following = lines[fence + 1..].iter().take_while(|line| !line.trim().is_empty());
    let names = |line: &&str| line.starts_with("name:") || line.starts_with("description:");
    following.any(names).then_some(fence)
}

fn is_fence(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line.bytes().all(|byte| byte == b'-')
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}

fn body(lines: &[&str]) -> String {
    lines.join("\n").trim_start_matches('\n').trim_end().to_owned()
}

fn fields(lines: &[&str], first_line: usize) -> Result<HashMap<String, Field>> {
    let has_control = |line: &&str| line.contains(|c: char| c.is_ascii_control() && c != '\t');
    if let Some(index) = lines.iter().position(has_control) {
        return Err(control_character(first_line + index));
    }
    let lines: Vec<_> = lines.iter().map(|line| indented_with_spaces(line)).collect();
    let margins = lines.iter().filter(|line| !is_blank(line)).map(|line| indent(line));
    let margin = margins.min().unwrap_or(0);
    let lines: Vec<_> = lines.iter().map(|line| &line[margin.min(indent(line))..]).collect();
    let whole = yaml(&lines, MAX_ALIASES);

    let mut entries: Vec<(usize, Vec<&str>)> = Vec::new();
    for (number, line) in (first_line..).zip(lines) {
        match entries.last_mut() {
            _ if KEY.is_match(line) => entries.push((number, vec![line])),
            Some((_, entry)) if continues(entry, line) => entry.push(line),
            _ if is_blank(line) || whole.is_some() => {}
            _ => return Err(stray(number)),
        }
    }

    let mut fields = HashMap::new();
    for (line, entry) in entries {
        let Some((_, [key, start])) = KEY.captures(entry[0]).map(|found| found.extract()) else {
            continue;
        };
        // With aliases, each of thousands of settings could take as long as a whole file may.
        let value =
            if whole.is_some() { None } else { yaml(&entry, 0).and_then(|mut m| m.remove(key)) };
        let start = Some(start.trim()).filter(|start| !matches!(*start, "|" | "|-" | ">" | ">-"));
        let more = entry[1..].iter().filter(|line| !is_blank(line)).map(|line| line.trim());
        let written = start.into_iter().chain(more).collect::<Vec<_>>().join(" ").trim().to_owned();
        fields.insert(letters(key), Field { line, written, value });
    }
    for (key, value) in whole.into_iter().flatten() {
        let unseen = Field { line: first_line, written: String::new(), value: None };
        fields.entry(letters(&key)).or_insert(unseen).value = Some(value);
    }
    Ok(fields)
}

/// YAML indents with spaces alone. People also use tabs, and paste no-break and full-width spaces.
fn indented_with_spaces(line: &str) -> String {
    let width = line.chars().take_while(|character| character.is_whitespace()).count();
    " ".repeat(width) + line.trim_start()
}

/// Text at the margin continues a value only straight after it. Later, it is more likely the body
/// of a file whose closing `---` was forgotten.
fn continues(entry: &[&str], line: &str) -> bool {
    is_blank(line) || indent(line) > 0 || entry.last().is_some_and(|last| !is_blank(last))
}

fn yaml(lines: &[&str], aliases: usize) -> Option<Map<String, Value>> {
    let budget =
        serde_saphyr::budget! { max_aliases: aliases, max_total_scalar_bytes: MAX_REPEATED_BYTES };
    let options =
        serde_saphyr::options! { strict_booleans: true, with_snippet: false, budget: budget };
    serde_saphyr::from_str_with_options(&(lines.join("\n") + "\n"), options).ok()
}

fn stray(line: usize) -> Error {
    Error::new(
        "bad_frontmatter",
        text!(
            "Line {line} is in the frontmatter, but is not a setting.",
            "第 {line} 行位于头部设置中，但它不是一项设置。"
        ),
        text!(
            "Write it as “name: value”, or close the frontmatter above it with a --- line.",
            "请写成“名称: 值”的形式，或在它上方用一行 --- 结束头部设置。"
        ),
    )
}

fn control_character(line: usize) -> Error {
    Error::new(
        "bad_frontmatter",
        text!(
            "Line {line} contains a control character, such as a terminal colour code.",
            "第 {line} 行含有控制字符，例如终端的颜色代码。"
        ),
        text!("Delete the line and type it again.", "请删除这一行并重新输入。"),
    )
}

fn letters(key: &str) -> String {
    key.to_lowercase().replace(['-', '_', ' '], "")
}

fn unquoted(text: &str) -> &str {
    let inside = |quote: char| {
        let rest = text.strip_prefix(quote)?;
        rest.strip_suffix(quote).or((!rest.contains(quote)).then_some(rest))
    };
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

fn leaves(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.trim().to_owned()],
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values().flat_map(leaves).collect(),
        other => vec![other.to_string()],
    }
}
