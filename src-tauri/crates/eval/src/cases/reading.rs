//! YAML to cases. A mistake is refused by its line, since a case that is misread grades wrongly.

use std::collections::HashSet;

use base::{Error, Result, Text, shorten, text};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_saphyr::Spanned;
use store::{DaySettings, Task};

use super::{Case, background::MAX_BACKGROUND, field::Field};

pub(crate) const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_NAME: usize = 64;

/// `text` is one case or a list of them, and `file` is what errors call it.
pub fn read_cases(file: &str, text: &str) -> Result<Vec<Case>> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(mistake(file, 1, text!("it is larger than 1 MiB", "内容超过了 1 MiB")));
    }
    let spanned: Vec<Spanned<Case>> = match parse(file, text)? {
        Value::Null => Vec::new(),
        Value::Array(_) => parse(file, text)?,
        _ => vec![parse(file, text)?],
    };
    let place = |Spanned { mut value, referenced, .. }: Spanned<Case>| {
        value.place = (file.to_owned(), referenced.line());
        value.check().map_err(|cause| value.mistake(cause))?;
        value.add_background();
        Ok(value)
    };
    let cases = spanned.into_iter().map(place).collect::<Result<Vec<_>>>()?;
    check_ids(&cases).map(|()| cases)
}

pub(crate) fn check_ids(cases: &[Case]) -> Result<()> {
    let mut seen = HashSet::new();
    cases.iter().find(|case| !seen.insert(&case.id)).map_or(Ok(()), |case| {
        Err(case.mistake(text!("an earlier case has the same id", "前面已有用例使用了这个 id")))
    })
}

fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    serde_saphyr::from_str_with_options(text, options).map_err(|cause| {
        let line = cause.location().map_or(1, |location| location.line());
        mistake(file, line, base::with_details("写法有误", shorten(&cause.to_string(), 400)))
    })
}

fn mistake(file: &str, line: u64, cause: Text) -> Error {
    Error::new(
        "bad_case",
        text!("{file}, line {line}: {cause}.", "{file} 第 {line} 行：{cause}。", cause),
        text!(
            "Fix it and try again. The format is described in docs/evaluation.md.",
            "请修改后重试，格式说明见 docs/evaluation.md。"
        ),
    )
}

/// Safe as a folder's name and in `--only`.
fn is_name(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.chars().count())
        && name.chars().all(|character| character.is_alphanumeric() || "-_".contains(character))
}

impl Case {
    /// Refuses a case that names a tool which is neither one of `built_in` nor its own stand-in.
    pub fn check_tools(&self, built_in: &[String]) -> Result<()> {
        let calls = self.expect.calls.iter().flat_map(|call| call.or.iter().chain([&call.tool]));
        let mut named = (calls.chain(&self.expect.forbidden).chain(&self.expect.allowed))
            .chain(self.faults.iter().map(|fault| &fault.tool));
        let is_known = |name: &String| {
            built_in.contains(name) || self.tools.iter().any(|tool| tool.name == *name)
        };
        named.find(|name| !is_known(name)).map_or(Ok(()), |name| {
            Err(self.mistake(text!("there is no tool called {name}", "没有名为 {name} 的工具")))
        })
    }

    /// An error that says where the case is.
    pub fn mistake(&self, Text { en, zh }: Text) -> Error {
        let ((file, line), id) = (&self.place, shorten(&self.id, MAX_NAME));
        let (en, zh) = (en.trim_end_matches('.'), zh.trim_end_matches('。'));
        mistake(file, *line, text!("in the case “{id}”, {en}", "用例“{id}”中，{zh}"))
    }

    fn check(&self) -> Result<(), Text> {
        let expect = &self.expect;
        if let Some(name) = self.skills.keys().chain([&self.id]).find(|name| !is_name(name)) {
            let name = shorten(name, MAX_NAME);
            return Err(text!(
                "“{name}” must be up to {MAX_NAME} letters, digits, - or _",
                "“{name}”只能由字母、数字、- 或 _ 组成，且不超过 {MAX_NAME} 个字符"
            ));
        }
        if self.messages().next().is_none() || self.messages().any(|one| one.trim().is_empty()) {
            return Err(text!("a message is missing or empty", "消息缺失或为空"));
        }
        let is_legal = |name: &str| name.is_ascii() && is_name(name);
        if let Some(tool) =
            self.tools.iter().find(|one| one.origin().is_none() || !is_legal(&one.name))
        {
            let name = shorten(&tool.name, MAX_NAME);
            return Err(text!(
                "the tool “{name}” must be named like mcp__SERVER__TOOL",
                "工具“{name}”的名称应形如 mcp__SERVER__TOOL"
            ));
        }
        if self.background > MAX_BACKGROUND {
            return Err(text!(
                "background can be at most {MAX_BACKGROUND}",
                "background 不能超过 {MAX_BACKGROUND}"
            ));
        }
        for task in &self.tasks {
            Task::default()
                .fill(&task.fields(), &self.dates(), &DaySettings::default())
                .map_err(|error| error.message)?;
        }
        let found = expect.calls.iter().flat_map(|call| &call.finds);
        for title in expect.changed.keys().chain(&expect.removed).chain(found) {
            if self.tasks.iter().filter(|task| task.title == *title).count() != 1 {
                return Err(text!(
                    "“{title}” must be the title of exactly one of its tasks",
                    "“{title}”必须恰好是其中一个任务的标题"
                ));
            }
        }
        for (field, pattern) in expect.added.iter().chain(expect.changed.values()).flatten() {
            if matches!(field, Field::Due | Field::Start) && !pattern.is_dates() {
                return Err(text!(
                    "the date “{pattern}” must be written as 2027-03-08 or 2027-03-08T09:00",
                    "日期“{pattern}”应写成 2027-03-08 或 2027-03-08T09:00"
                ));
            }
        }
        Ok(())
    }
}
