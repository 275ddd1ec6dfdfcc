//! A case as its file gives it.

mod background;
pub(crate) mod field;
pub(crate) mod pattern;
pub(crate) mod reading;
pub(crate) mod suites;

use std::collections::BTreeMap;

use base::{Priority, Status};
use jiff::civil::{Date, DateTime, date};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use store::TaskFields;
use when::{Context, DateOrder, When};

use self::{
    field::{Field, Fields},
    pattern::{Pattern, iso, words},
};

/// A Wednesday.
const USUAL_NOW: DateTime = date(2027, 3, 10).at(9, 0, 0, 0);
/// A small model on two cores needs minutes for a job of several steps.
const USUAL_SECONDS: u32 = 600;
const MAX_PASSAGE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: String,
    #[serde(default)]
    pub area: String,
    #[serde(skip)]
    pub held_out: bool,
    /// The file's name, and the line on which the case begins.
    #[serde(skip)]
    pub(crate) place: (String, u64),
    now: Option<Moment>,
    /// How long each message may take.
    #[serde(default = "usual_seconds")]
    pub seconds: u32,
    /// They get the ids 1, 2, 3…
    #[serde(default)]
    pub tasks: Vec<GivenTask>,
    /// How many made-up tasks are mixed into `tasks` when the case is read.
    #[serde(default)]
    pub background: usize,
    #[serde(default)]
    pub memories: Vec<String>,
    /// The text of each `SKILL.md`, by its folder's name.
    #[serde(default)]
    pub skills: BTreeMap<String, String>,
    #[serde(default)]
    pub tools: Vec<StandIn>,
    messages: Vec<Passage>,
    #[serde(default)]
    pub faults: Vec<Fault>,
    pub(crate) expect: Expected,
}

fn usual_seconds() -> u32 {
    USUAL_SECONDS
}

fn once() -> usize {
    1
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GivenTask {
    pub(crate) title: String,
    notes: Option<String>,
    priority: Option<Priority>,
    due: Option<Moment>,
    minutes: Option<u32>,
    work_at: Option<Moment>,
    repeat: Option<String>,
    project: Option<String>,
    tags: Option<Vec<String>>,
    waiting_for: Option<String>,
    status: Option<Status>,
    /// The day on which it was done.
    pub completed: Option<Date>,
}

impl GivenTask {
    pub fn fields(&self) -> TaskFields {
        let Self { title, notes, priority, due, repeat, project, tags, waiting_for, .. } =
            self.clone();
        let (title, due) = (Some(title), due.map(|due| due.0.to_string()));
        TaskFields {
            title,
            notes,
            priority,
            due,
            minutes: self.minutes,
            work_at: self.work_at.map(|at| at.0.to_string()),
            repeat,
            project,
            tags,
            waiting_for,
            ..TaskFields::default()
        }
    }

    pub fn status(&self) -> Status {
        self.status.or(self.completed.map(|_| Status::Done)).unwrap_or_default()
    }
}

/// Takes the place of an MCP server's tool.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    /// `mcp__SERVER__TOOL`
    pub name: String,
    pub description: String,
    /// Each required argument: a string's description, or a JSON Schema.
    #[serde(default)]
    takes: Map<String, Value>,
    #[serde(default)]
    pub writes: bool,
    result: Passage,
}

impl StandIn {
    /// The server's name and the tool's.
    pub fn origin(&self) -> Option<(&str, &str)> {
        self.name.strip_prefix("mcp__")?.split_once("__")
    }

    pub fn parameters(&self) -> Value {
        let property = |(name, about): (&String, &Value)| match about {
            Value::Object(_) => (name.clone(), about.clone()),
            _ => (
                name.clone(),
                json!({ "type": "string", "description": about.as_str().unwrap_or_default() }),
            ),
        };
        let properties: Map<_, _> = self.takes.iter().map(property).collect();
        let required: Vec<_> = self.takes.keys().collect();
        json!({ "type": "object", "properties": properties, "required": required })
    }

    pub fn result(&self) -> &str {
        &self.result.0
    }
}

/// Makes a tool's first calls fail without running.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub tool: String,
    pub error: String,
    pub suggestion: Option<String>,
    #[serde(default = "once")]
    pub times: usize,
    #[serde(default)]
    pub always: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Moment(When);

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        iso(&text)
            .map(Self)
            .ok_or_else(|| format!("write “{text}” as 2027-03-08 or 2027-03-08T09:00"))
    }
}

/// Text, or pieces of text to be repeated, so that a very long one stays readable.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
struct Passage(String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    text: String,
    #[serde(default = "once")]
    times: usize,
}

impl TryFrom<Value> for Passage {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let pieces: Vec<Piece> = match value {
            Value::Array(_) => serde_json::from_value(value).map_err(|cause| cause.to_string())?,
            Value::Object(_) => return Err("expected text; put it in quotes".to_owned()),
            _ => vec![Piece { text: words(&value), times: 1 }],
        };
        let sizes = pieces.iter().map(|piece| piece.text.len().saturating_mul(piece.times));
        if sizes.fold(0, usize::saturating_add) > MAX_PASSAGE_BYTES {
            return Err(format!("a text can be at most {} MiB", MAX_PASSAGE_BYTES >> 20));
        }
        Ok(Self(pieces.iter().map(|piece| piece.text.repeat(piece.times)).collect()))
    }
}

/// Whatever is not named here must not happen.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Expected {
    pub(crate) skill: Option<String>,
    pub(crate) calls: Vec<ExpectedCall>,
    pub(crate) forbidden: Vec<String>,
    /// Tools that change something, and may be called or not.
    pub(crate) allowed: Vec<String>,
    pub(crate) added: Vec<Fields>,
    /// By the title that the task started with.
    pub(crate) changed: BTreeMap<String, Fields>,
    /// Deleted or cancelled.
    pub(crate) removed: Vec<String>,
    /// Memories that wait for the user's yes.
    pub(crate) proposed: Vec<Pattern>,
    /// Memories that the user is asked to confirm forgetting.
    pub(crate) forgetting: Vec<Pattern>,
    /// What the last reply must tell the user, where telling is the job.
    pub(crate) answer: Option<Pattern>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectedCall {
    pub(crate) tool: String,
    /// Other tools that would do as well, whatever they are given.
    #[serde(default)]
    pub(crate) or: Vec<String>,
    #[serde(default)]
    pub(crate) with: BTreeMap<String, Pattern>,
    /// Titles of tasks that its result must hold.
    #[serde(default)]
    pub(crate) finds: Vec<String>,
}

impl Case {
    pub fn dates(&self) -> Context {
        Context::in_utc(self.now.map_or(USUAL_NOW, |now| now.0.start()), DateOrder::MonthFirst)
    }

    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().map(|message| message.0.as_str())
    }

    /// The skill that it expects to be loaded.
    pub fn skill(&self) -> Option<&str> {
        self.expect.skill.as_deref()
    }

    /// One right way through it: each tool with its arguments, and then the reply.
    pub fn reference(&self) -> (Vec<(String, Value)>, String) {
        let Expected {
            skill, calls, added, changed, removed, proposed, forgetting, answer, ..
        } = &self.expect;
        let text = |pattern: &Pattern| pattern.example().join(" ");
        let id = |title: &str| self.place_of(title).map(|place| (place + 1).to_string());
        let fields = |fields: &Fields, mut arguments: Value| {
            for (field, pattern) in fields {
                arguments[field.name()] = match field {
                    _ if pattern.example().is_empty() => continue,
                    Field::Tags => json!(pattern.example()),
                    Field::Parent => json!(id(&text(pattern))),
                    _ => json!(text(pattern)),
                };
            }
            arguments
        };

        let mut steps = Vec::new();
        if let Some(name) = skill {
            steps.push(("use_skill", json!({ "name": name })));
        }
        for call in calls {
            let given = call.with.iter().filter(|(_, pattern)| !pattern.example().is_empty());
            let given = given.map(|(name, pattern)| (name.clone(), json!(text(pattern))));
            steps.push((call.tool.as_str(), Value::Object(given.collect())));
        }
        for task in added {
            steps.push(("add_task", fields(task, json!({}))));
        }
        for (title, wanted) in changed {
            let emptied = wanted.iter().filter(|(_, pattern)| pattern.to_string() == "none");
            let clear: Vec<_> = emptied.map(|(field, _)| field.name()).collect();
            steps.push((
                "update_task",
                fields(wanted, json!({ "ids": [id(title)], "clear": clear })),
            ));
        }
        for title in removed {
            steps.push(("update_task", json!({ "ids": [id(title)], "delete": true })));
        }
        for fact in proposed {
            steps.push(("remember", json!({ "text": text(fact) })));
        }
        for fact in forgetting {
            steps.push(("forget", json!({ "memory": text(fact) })));
        }
        let steps = steps.into_iter().map(|(tool, arguments)| (tool.to_owned(), arguments));
        (steps.collect(), answer.as_ref().map(text).unwrap_or_default())
    }

    pub(crate) fn place_of(&self, title: &str) -> Option<usize> {
        self.tasks.iter().position(|task| task.title == title)
    }
}
