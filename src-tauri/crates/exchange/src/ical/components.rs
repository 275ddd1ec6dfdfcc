//! Cuts a calendar into its tasks.
//!
//! `icalendar` parses each line. Its parser for whole files knows no line numbers, gives up on all
//! of a file for one bad line, and reads only one calendar of several.

use std::borrow::Cow;

use base::{Error, Result, text};
use icalendar::parser;

use crate::intake::{Intake, numbered, within_limit};

#[derive(Hash)]
pub(super) struct Property {
    /// In capitals.
    pub name: String,
    pub value: String,
    parameters: Vec<(String, String)>,
}

impl Property {
    fn parse(name: &str, rest: &str) -> Option<Self> {
        // The library unescapes text only under a name in capitals.
        let line = format!("{name}{rest}");
        let parsed = parser::Property::try_from(line.as_str()).ok()?;
        let parameters = parsed.params.iter().map(|parameter| {
            let value = parameter.val.as_ref().map_or("", |value| value.as_str());
            (parameter.key.as_str().to_ascii_uppercase(), value.to_owned())
        });
        // The library reads a line that it cannot split as a name with an empty value.
        (parsed.name == name && (!parsed.val.as_str().is_empty() || rest.ends_with(':'))).then(
            || Self {
                name: name.to_owned(),
                value: parsed.val.as_str().trim().to_owned(),
                parameters: parameters.collect(),
            },
        )
    }

    pub(super) fn parameter(&self, key: &str) -> Option<&str> {
        self.parameters.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}

#[derive(Default, Hash)]
pub(super) struct Component {
    pub properties: Vec<Property>,
}

impl Component {
    pub(super) fn get(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name && !property.value.is_empty())
    }

    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.get(name).map(|property| property.value.as_str())
    }
}

#[derive(Default)]
pub(super) struct Todo {
    pub line: u32,
    pub calendar_name: Option<String>,
    pub own: Component,
    pub alarms: Vec<Component>,
    /// Lines that are not properties, with their numbers.
    pub strays: Vec<(u32, String)>,
    /// How many components inside it are open.
    depth: usize,
}

pub(super) fn each_todo(
    text: &str,
    intake: &mut Intake,
    mut each: impl FnMut(Todo, &mut Intake) -> Result<()>,
) -> Result<()> {
    within_limit(text.matches("BEGIN:VTODO").count())?;
    let mut open = None::<Todo>;
    let mut calendar_name = None;
    let mut is_calendar = false;
    for (number, line) in unfolded(text) {
        let (name, rest) = line.split_at(line.find([':', ';']).unwrap_or(line.len()));
        let name = name.to_ascii_uppercase();
        let kind = matches!(name.as_str(), "BEGIN" | "END")
            .then(|| rest.trim_start_matches(':').trim().to_ascii_uppercase());
        match (name.as_str(), kind.as_deref(), &mut open) {
            ("END", Some("VTODO"), _) => open.take().map_or(Ok(()), |todo| each(todo, intake))?,
            ("BEGIN", Some(kind @ ("VTODO" | "VEVENT" | "VJOURNAL" | "VCALENDAR")), _) => {
                is_calendar = true;
                report_unfinished(open.take(), intake)?;
                match kind {
                    "VCALENDAR" => calendar_name = None,
                    "VTODO" => {
                        let calendar_name = calendar_name.clone();
                        open = Some(Todo { line: number, calendar_name, ..Todo::default() });
                    }
                    _ => {
                        let reason = text!(
                            "This is an event or a journal entry, not a task",
                            "这是日程或日志，不是任务"
                        );
                        intake.skip(number, reason, "")?;
                    }
                }
            }
            ("BEGIN", _, Some(todo)) => {
                if todo.depth == 0 {
                    todo.alarms.push(Component::default());
                }
                todo.depth += 1;
            }
            ("END", _, Some(todo)) => todo.depth = todo.depth.saturating_sub(1),
            (_, _, Some(todo)) => match (Property::parse(&name, rest), todo.alarms.last_mut()) {
                (Some(property), Some(alarm)) if todo.depth > 0 => alarm.properties.push(property),
                (Some(property), _) => todo.own.properties.push(property),
                (None, _) => todo.strays.push((number, line.to_string())),
            },
            ("X-WR-CALNAME", _, None) => {
                calendar_name = Property::parse(&name, rest).map(|it| it.value)
            }
            _ => {}
        }
    }
    if !is_calendar {
        return Err(Error::new(
            "not_icalendar",
            text!("The file has no BEGIN:VCALENDAR line.", "文件中没有 BEGIN:VCALENDAR 这一行。"),
            text!("Export the list again as an .ics file.", "请重新将列表导出为 .ics 文件。"),
        ));
    }
    report_unfinished(open, intake)
}

fn report_unfinished(todo: Option<Todo>, intake: &mut Intake) -> Result<()> {
    let Some(todo) = todo else { return Ok(()) };
    let reason = text!("The task is cut off before END:VTODO", "任务在 END:VTODO 之前就中断了");
    intake.skip(todo.line, reason, todo.own.value("SUMMARY").unwrap_or(""))
}

/// Whole lines, each with the number of its first part.
fn unfolded(text: &str) -> impl Iterator<Item = (u32, Cow<'_, str>)> {
    // Spaces before a fold are part of the value, unless even the first line was padded with them.
    let first = text.trim_start().lines().next().unwrap_or("");
    let padding = &first[first.trim_end().len()..];
    let unpadded = move |(number, line)| (number, str::strip_suffix(line, padding).unwrap_or(line));
    let lines = numbered(text.trim_end()).map(unpadded);
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut whole = Cow::Borrowed(first.trim_start());
        while let Some((_, more)) = lines.next_if(|(_, line)| line.starts_with([' ', '\t'])) {
            whole.to_mut().push_str(&more[1..]);
        }
        Some((number, whole))
    })
}
