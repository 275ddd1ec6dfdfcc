//! Reading the text of hooks.json, with the line of each thing that is wrong.

use std::time::Duration;

use base::{Error, Text, shorten, text};
use jsonc_parser::{
    CollectOptions, ParseOptions,
    ast::{Object, ObjectProp, Value},
    common::Ranged,
    parse_to_ast, parse_to_serde_value,
};
use serde::{Serialize, de::DeserializeOwned};
use ts_rs::TS;

use super::hook::{Hook, HookEvent, Matcher};

const MAX_HOOKS: usize = 100;
const MAX_PROBLEMS: usize = 50;

#[derive(Clone, Debug, Serialize, TS)]
pub struct HookProblem {
    pub line: u32,
    pub message: Text,
    /// Whether it makes the whole file unusable. Otherwise only the part named is left out.
    pub fatal: bool,
}

impl HookProblem {
    pub(super) fn described(&self) -> Text {
        let (line, message) = (self.line, &self.message);
        text!("hooks.json, line {line}: {message}", "hooks.json 第 {line} 行：{message}", message)
    }
}

#[derive(Default)]
pub(super) struct Parsed {
    pub(super) hooks: Vec<Hook>,
    /// The fatal ones first.
    pub(super) problems: Vec<HookProblem>,
}

impl Parsed {
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut reader = Reader { text, parsed: Self::default() };
        match parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default()) {
            Ok(file) => file.value.iter().for_each(|root| reader.file(root)),
            Err(cause) => {
                let kind = cause.kind();
                let message = text!(
                    "This is not valid JSON: {kind}.",
                    "这不是有效的 JSON，请检查此处的引号、逗号和括号。"
                );
                reader.refuse(&cause.range(), message);
            }
        }
        reader.parsed.problems.sort_by_key(|problem| (!problem.fatal, problem.line));
        reader.parsed
    }

    pub(super) fn failure(&self) -> Option<Error> {
        let problem = self.problems.iter().find(|problem| problem.fatal)?;
        let suggestion = text!(
            "Fix it in Settings > Advanced > Hooks. Until then, no messages are sent and no tools run, because your hooks cannot check them.",
            "请在“设置 > 高级 > 自动命令”中修改。在此之前，自动命令无法进行检查，因此不会发送消息，也不会运行工具。"
        );
        Some(Error::new("bad_hooks", problem.described(), suggestion))
    }
}

struct Reader<'a> {
    text: &'a str,
    parsed: Parsed,
}

impl Reader<'_> {
    fn file(&mut self, root: &Value) {
        let Some(root) = self.object(root) else { return };
        if let Some(switch) = root.get_boolean("disableAllHooks").filter(|switch| switch.value) {
            let message = text!("This setting turns off all hooks.", "此设置停用了所有自动命令。");
            return self.warn(switch, message);
        }
        for property in &root.properties {
            if property.name.as_str() == "hooks" {
                let events = self.object(&property.value).map(|events| &events.properties);
                events.into_iter().flatten().for_each(|event| self.event(event));
            // People often paste only the inside of "hooks".
            } else if HookEvent::named(property.name.as_str()).is_some() {
                self.event(property);
            }
        }
        let Parsed { hooks, problems } = &self.parsed;
        if hooks.len() + problems.len() == 0
            && !root.properties.is_empty()
            && root.get("hooks").is_none()
        {
            self.warn(
                root,
                text!(r#"The file has no "hooks" section."#, r#"文件中没有 "hooks" 部分。"#),
            );
        }
    }

    fn event(&mut self, property: &ObjectProp) {
        let Some(event) = HookEvent::named(property.name.as_str()) else {
            let name = shorten(property.name.as_str(), 60);
            let message = text!(
                "Factotum has no event called {name}, so these hooks never run.",
                "Factotum 没有名为 {name} 的事件，这些自动命令不会运行。"
            );
            return self.warn(property, message);
        };
        for group in self.list(&property.value) {
            self.group(event, group);
        }
    }

    fn group(&mut self, event: HookEvent, group: &Value) -> Option<()> {
        let group = self.object(group)?;
        let Some(hooks) = group.get("hooks") else {
            let message = text!(
                r#"This needs a "hooks" list that contains the commands."#,
                r#"这里需要一个 "hooks" 列表，命令写在列表中。"#
            );
            self.refuse(group, message);
            return None;
        };
        self.warn_of_others(group, &["matcher", "hooks", "description"]);
        let matcher = if event.has_matcher() { self.matcher(group)? } else { Matcher::All };
        for entry in self.list(&hooks.value) {
            if self.parsed.hooks.len() == MAX_HOOKS {
                let message = text!(
                    "There are more than {MAX_HOOKS} hooks.",
                    "自动命令超过了 {MAX_HOOKS} 个。"
                );
                self.refuse(entry, message);
                return None;
            }
            let hook = self.hook(event, &matcher, entry);
            self.parsed.hooks.extend(hook);
        }
        Some(())
    }

    fn matcher(&mut self, group: &Object) -> Option<Matcher> {
        let wanted = text!(
            r#"names, such as "write_file|edit_file", or a regular expression without look-around"#,
            r#"名称（如 "write_file|edit_file"）或不含环视的正则表达式"#
        );
        let read = |text: String| Matcher::new(&text);
        self.field(group, "matcher", &wanted, read).map(Option::unwrap_or_default)
    }

    fn hook(&mut self, event: HookEvent, matcher: &Matcher, entry: &Value) -> Option<Hook> {
        const KNOWN: [&str; 6] =
            ["type", "command", "args", "timeout", "onFailure", "statusMessage"];
        let entry = self.object(entry)?;
        let words = text!("text in quotes", "带引号的文本");
        let kind = self.field(entry, "type", &words, Some::<String>)?;
        if let Some(kind) = kind.filter(|kind| kind != "command").map(|kind| shorten(&kind, 60)) {
            let message = text!(
                r#"Only "command" hooks are supported, so this "{kind}" hook never runs."#,
                r#"只支持 "command" 类型的自动命令，这条 "{kind}" 类型的不会运行。"#
            );
            self.warn(entry, message);
            return None;
        }
        self.warn_of_others(entry, &KNOWN);
        let command = self.field(entry, "command", &words, Some::<String>)?;
        let Some(command) = command.filter(|command| !command.trim().is_empty()) else {
            let message =
                text!(r#"This hook needs a "command"."#, r#"这条自动命令缺少 "command"。"#);
            self.refuse(entry, message);
            return None;
        };
        let list = text!("a list of strings in quotes", "由带引号的文本组成的列表");
        let seconds = text!("a number of seconds above 0", "大于 0 的秒数");
        let duration = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|d| !d.is_zero());
        let choices = text!(r#""block" or "continue""#, r#" "block" 或 "continue""#);
        let blocks = |choice: String| match choice.to_lowercase().as_str() {
            "block" => Some(true),
            "continue" => Some(false),
            _ => None,
        };
        Some(Hook {
            event,
            matcher: matcher.clone(),
            command,
            arguments: self.field(entry, "args", &list, Some)?,
            limit: event.limit(self.field(entry, "timeout", &seconds, duration)?),
            blocks_on_failure: self.field(entry, "onFailure", &choices, blocks)? == Some(true),
            may_allow: entry.get("if").is_none(),
        })
    }

    /// Returns `None` if the field is wrong, and `Some(None)` if it is absent.
    fn field<Json: DeserializeOwned, T>(
        &mut self,
        object: &Object,
        name: &str,
        wanted: &Text,
        read: impl FnOnce(Json) -> Option<T>,
    ) -> Option<Option<T>> {
        let given = object.get(name).filter(|field| field.value.as_null_keyword().is_none());
        let Some(field) = given else { return Some(None) };
        let json = parse_to_serde_value(field.value.text(self.text), &ParseOptions::default());
        let value = json.ok().and_then(read);
        if value.is_none() {
            self.refuse(
                field,
                text!(r#""{name}" must be {wanted}."#, r#""{name}" 必须是{wanted}。"#, wanted),
            );
        }
        value.map(Some)
    }

    fn object<'v, 't>(&mut self, value: &'v Value<'t>) -> Option<&'v Object<'t>> {
        if value.as_object().is_none() {
            self.refuse(value, text!("This must be an object: {{…}}.", "这里必须是对象：{{…}}。"));
        }
        value.as_object()
    }

    fn list<'v, 't>(&mut self, value: &'v Value<'t>) -> &'v [Value<'t>] {
        if value.as_array().is_none() {
            self.refuse(value, text!("This must be a list: […].", "这里必须是列表：[…]。"));
        }
        value.as_array().map_or(&[], |list| &list.elements)
    }

    fn warn_of_others(&mut self, object: &Object, known: &[&str]) {
        for field in object.properties.iter().filter(|field| !known.contains(&field.name.as_str()))
        {
            let name = shorten(field.name.as_str(), 60);
            let message = text!(
                r#"Factotum ignores "{name}", and runs the hook without it."#,
                r#"Factotum 会忽略 "{name}"，自动命令照常运行。"#
            );
            self.warn(field, message);
        }
    }

    fn refuse(&mut self, place: &impl Ranged, message: Text) {
        self.note(place, message, true);
    }

    fn warn(&mut self, place: &impl Ranged, message: Text) {
        self.note(place, message, false);
    }

    fn note(&mut self, place: &impl Ranged, message: Text, fatal: bool) {
        let problems = &mut self.parsed.problems;
        if problems.iter().filter(|problem| problem.fatal == fatal).count() < MAX_PROBLEMS {
            let breaks = self.text.bytes().take(place.start()).filter(|&byte| byte == b'\n');
            problems.push(HookProblem { line: breaks.count() as u32 + 1, message, fatal });
        }
    }
}
