//! The suite `mine`: turns that went badly are drafted as cases, for the user to correct and accept.

use std::{collections::HashSet, fmt::Write};

use base::{Error, Result, Text, shorten, text};
use eval::Case;
use serde::Serialize;
use serde_json::{Map, Value, json};
use store::{CandidateReason, CaseCandidate, CaseId, RecordKind};
use ts_rs::TS;

use crate::{Action, Assistant, ChatId, Task, Turn, TurnId, When};

/// The journal's names for the fields that a case can expect to change.
const EDITABLE: [&str; 9] =
    ["title", "notes", "status", "priority", "due", "start", "repeat", "project", "tags"];
const DRAFTED_TASKS: usize = 30;
const DRAFTED_CHARACTERS: usize = 50_000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct OwnCase {
    pub id: CaseId,
    /// The `id` in its text.
    pub name: String,
    pub text: String,
    /// Why it cannot be read, as can happen when forgetting has taken words out of it.
    pub problem: Option<Error>,
}

impl OwnCase {
    fn new(id: CaseId, text: String) -> Self {
        let case = read(Some(id), &text);
        let name = case.as_ref().map_or_else(|_| format!("#{id}"), |case| case.id.clone());
        Self { id, name, text, problem: case.err() }
    }
}

pub(super) fn read(id: Option<CaseId>, text: &str) -> Result<Case> {
    let name = id.map_or("mine".to_owned(), |id| format!("mine #{id}"));
    let cases = <[Case; 1]>::try_from(eval::read_cases(&name, text)?);
    cases.map(|[case]| case).map_err(|_| {
        Error::new(
            "bad_case",
            text!("The text must hold exactly one case.", "内容必须恰好是一个用例。"),
            text!("Save each case by itself.", "请逐个保存用例。"),
        )
    })
}

impl Assistant {
    /// Marking a reply offers it as a case.
    pub fn mark_bad(&self, turn: TurnId, bad: bool) -> Result<()> {
        if self.store().turn(turn)?.chat.is_private() {
            return Err(Error::new(
                "private_chat",
                text!("Nothing from a private chat is kept.", "私密对话的内容不会被保存。"),
                text!(
                    "Ask again in an ordinary chat, and mark that reply.",
                    "请在普通对话中再问一次，然后标记那条回复。"
                ),
            ));
        }
        if bad {
            self.offer_as_case(turn, CandidateReason::MarkedBad)
        } else {
            self.store().unmark_bad(turn)
        }
    }

    pub fn bad_turns(&self, chat: ChatId) -> Result<Vec<TurnId>> {
        self.store().bad_turns(chat)
    }

    /// Newest first.
    pub fn case_candidates(&self) -> Result<Vec<CaseCandidate>> {
        for (turn, reason) in self.store().troubled_turns()? {
            self.offer_as_case(turn, reason)?;
        }
        self.store().case_candidates()
    }

    /// `text` is the draft as the user corrected it.
    pub fn accept_candidate(&self, turn: TurnId, text: String) -> Result<OwnCase> {
        self.check_own(None, &text)?;
        Ok(OwnCase::new(self.store().accept_candidate(turn, &text)?, text))
    }

    pub fn dismiss_candidate(&self, turn: TurnId) -> Result<()> {
        self.store().dismiss_candidate(turn)
    }

    pub fn own_cases(&self) -> Result<Vec<OwnCase>> {
        Ok(self.store().own_cases()?.into_iter().map(|(id, text)| OwnCase::new(id, text)).collect())
    }

    pub fn save_case(&self, id: Option<CaseId>, text: String) -> Result<OwnCase> {
        self.check_own(id, &text)?;
        Ok(OwnCase::new(self.store().save_case(id, &text)?, text))
    }

    pub fn delete_case(&self, id: CaseId) -> Result<()> {
        self.store().delete_case(id)
    }

    /// Drafts it as it stands, so this comes before the turn is replaced or goes on.
    pub(crate) fn offer_as_case(&self, turn: TurnId, reason: CandidateReason) -> Result<()> {
        let turn = self.store().turn(turn)?;
        // Forgetting leaves only a mark where the message was.
        if turn.chat.is_private() || !turn.message.contains(char::is_alphanumeric) {
            return Ok(());
        }
        let (message, draft) =
            (shorten(&turn.message, DRAFTED_CHARACTERS), self.draft_case(&turn)?);
        self.store().offer_candidate(&CaseCandidate {
            turn: turn.id,
            chat: turn.chat,
            reason,
            message,
            draft,
        })
    }

    fn check_own(&self, id: Option<CaseId>, text: &str) -> Result<()> {
        let case = read(id, text)?;
        if self.own_cases()?.iter().any(|other| Some(other.id) != id && other.name == case.id) {
            return Err(case.mistake(text!(
                "another of your cases has the same id",
                "你的另一个用例已使用这个 id"
            )));
        }
        Ok(())
    }

    /// Each value is JSON on one line, where forgetting can find it whole.
    fn draft_case(&self, turn: &Turn) -> Result<String> {
        let now = When::At(self.store().now().time_zone().to_datetime(turn.started));
        let mut draft = format!("id: turn-{}\nnow: {now}\n", turn.id);
        let tasks = self.tasks_met(turn)?;
        list(&mut draft, "tasks", tasks.iter().map(|task| {
            let Task { title, priority, status, due, project, .. } = task;
            brief(json!({ "title": title, "priority": priority, "status": status, "due": due, "project": project }))
        }));
        let given = self.store().turn_memories(turn.id)?.given;
        list(&mut draft, "memories", given.iter().map(|memory| json!(memory.text)));
        if let Some((name, text)) = self.own_skill(turn) {
            writeln!(draft, "skills:\n  {}: {}", json!(name), json!(text)).ok();
        }
        let (tools, calls) = outside_calls(turn);
        list(&mut draft, "tools", tools);
        list(&mut draft, "messages", [json!(shorten(&turn.message, DRAFTED_CHARACTERS))]);

        let advice: Text = text!(
            "This is what happened. Change it to what should have happened.",
            "以下是实际发生的情况，请改成本应发生的情况。"
        );
        let mut expect = turn
            .skill
            .as_ref()
            .map(|name| format!("  skill: {}\n", json!(name)))
            .unwrap_or_default();
        list(&mut expect, "  calls", calls);
        let changes = |wanted: fn(Action) -> bool| {
            turn.receipt
                .changes
                .iter()
                .filter(move |one| one.kind == RecordKind::Task && wanted(one.action))
        };
        let title_of = |id: &str| {
            tasks.iter().find(|task| task.id.to_string() == id).map(|task| json!(task.title))
        };
        let added = changes(|action| action == Action::Added);
        list(
            &mut expect,
            "  added",
            added.map(|one| brief(json!({ "title": one.title, "due": one.due }))),
        );
        list(
            &mut expect,
            "  removed",
            changes(|action| action == Action::Deleted).filter_map(|one| title_of(&one.id)),
        );
        let edits = changes(|action| !matches!(action, Action::Added | Action::Deleted))
            .filter_map(|one| {
                let fields = match one.action {
                    Action::Completed => json!({ "status": "done" }),
                    Action::Reopened => json!({ "status": "open" }),
                    _ => {
                        let edited =
                            one.fields.iter().filter(|field| EDITABLE.contains(&field.as_str()));
                        let value = |field: &String| {
                            if field == "due" { json!(one.due) } else { json!("any") }
                        };
                        Value::Object(edited.map(|field| (field.clone(), value(field))).collect())
                    }
                };
                Some(format!("    {}: {fields}\n", title_of(&one.id)?))
            });
        let edits: String = edits.collect();
        if !edits.is_empty() {
            write!(expect, "  changed:\n{edits}").ok();
        }
        let empty = if expect.is_empty() { " {}" } else { "" };
        Ok(format!("{draft}# {}\nexpect:{empty}\n{expect}", advice.get(self.language())))
    }

    /// Those that the turn changed, as they were before it, and those that it saw.
    fn tasks_met(&self, turn: &Turn) -> Result<Vec<Task>> {
        let store = self.store();
        let mut tasks =
            turn.receipt.batch.map_or(Ok(Vec::new()), |batch| store.tasks_before(batch))?;
        let seen = turn.calls().flat_map(|call| &call.outcome).flat_map(|outcome| &outcome.tasks);
        let seen = seen.filter_map(|link| store.task(link.id).ok()).map(|row| row.task);
        let is_its_own = |task: &Task| {
            turn.receipt
                .changes
                .iter()
                .any(|one| one.kind == RecordKind::Task && one.id == task.id.to_string())
        };
        tasks.extend(seen.filter(|task| !is_its_own(task)).take(DRAFTED_TASKS));
        let mut titles = HashSet::new();
        tasks.retain(|task| titles.insert(task.title.clone()));
        tasks.truncate(DRAFTED_TASKS);
        Ok(tasks)
    }

    /// The name and text of the turn's skill, unless it is built in and so there in every case.
    fn own_skill(&self, turn: &Turn) -> Option<(String, String)> {
        let skill =
            self.0.skills.library.find(turn.skill.as_ref()?).filter(|skill| !skill.built_in)?;
        Some((skill.command.clone(), skill.read_file("SKILL.md").ok()?))
    }
}

/// A stand-in for each server's tool that the turn used, and its calls.
fn outside_calls(turn: &Turn) -> (Vec<Value>, Vec<Value>) {
    let (mut tools, mut calls) = (Vec::<Value>::new(), Vec::new());
    for call in turn.calls() {
        let Some(outcome) = call.outcome.as_ref().filter(|outcome| outcome.source.is_some()) else {
            continue;
        };
        if tools.iter().all(|tool| tool["name"] != call.tool) {
            let names = call.arguments.as_object().into_iter().flatten();
            let takes: Map<_, _> = names.map(|(name, _)| (name.clone(), json!({}))).collect();
            tools.push(json!({
                "name": call.tool,
                "description": call.tool.trim_start_matches("mcp__").replace('_', " "),
                "takes": takes,
                "writes": outcome.irreversible,
                "result": outcome.text.as_deref().unwrap_or_default(),
            }));
        }
        calls.push(json!({ "tool": call.tool }));
    }
    (tools, calls)
}

/// Without the fields that say nothing.
fn brief(mut fields: Value) -> Value {
    if let Value::Object(fields) = &mut fields {
        fields.retain(|name, value| {
            name == "title" || !(value.is_null() || value == "medium" || value == "open")
        });
    }
    fields
}

fn list(yaml: &mut String, key: &str, items: impl IntoIterator<Item = Value>) {
    let indent = " ".repeat(key.len() - key.trim_start().len() + 2);
    let items: String = items.into_iter().map(|item| format!("{indent}- {item}\n")).collect();
    if !items.is_empty() {
        write!(yaml, "{key}:\n{items}").ok();
    }
}
