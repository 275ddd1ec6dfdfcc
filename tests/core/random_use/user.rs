//! Does one thing at a time, at random, and says what it asked for.

use std::fs;

use assistant::{BatchId, ChatId, TaskId};
use factotum_tests::{door::Door, provider::Script};
use fastrand::Rng;
use serde_json::{Value, json};

use super::model::{Effect, Leave, Model, Step};

const LINES: &[&str] = &[
    "Milk",
    "Rent every month #Home p1",
    "开会 明天下午3点 @desk",
    "Run every day at 7am #Work",
    "Report friday #Work @desk",
    "Taxes today",
    "Learn to sail someday",
    "Workshop tomorrow 9:30-11",
    "Essay due friday, work on it tomorrow at 10 for 45 min",
    "Slides by 5pm for 2h",
    "Call every tuesday 2pm PST",
];
/// A time brings its reminder with it, and a working time follows the other dates.
const DATES: &[&str] =
    &["due", "fixed", "original_due", "reminders", "start", "someday", "work_at", "pinned"];
/// A repeat counts from the due date, and cannot stay without it. A fixed one's days are its zone's.
const DATES_AND_REPEAT: &[&str] = &[
    "due",
    "fixed",
    "original_due",
    "reminders",
    "start",
    "someday",
    "work_at",
    "pinned",
    "repeat",
];
const WORK: &[&str] = &["work_at", "pinned", "minutes", "reminders", "start", "someday"];
const PLACE: &[&str] = &["project", "heading", "parent"];
const STATUS: &[&str] = &["status", "completed", "repeat", "repeat_after_completion"];

/// Edits, each with the fields that it may change.
fn edits() -> Vec<(Value, &'static [&'static str])> {
    vec![
        (json!({ "status": "done" }), STATUS),
        (json!({ "status": "done" }), STATUS),
        (json!({ "status": "open" }), STATUS),
        (json!({ "status": "cancelled" }), STATUS),
        (json!({ "title": "Renamed" }), &["title"]),
        (json!({ "notes": "A note" }), &["notes"]),
        (json!({ "append_notes": "More" }), &["notes"]),
        (json!({ "waiting_for": "Sam" }), &["waiting_for"]),
        (json!({ "shift": "2 days" }), DATES),
        (json!({ "snooze_until": "in 3 days" }), DATES),
        (json!({ "priority": "high" }), &["priority"]),
        (json!({ "add_tags": ["errand"] }), &["tags"]),
        (json!({ "due": "friday 9am" }), DATES_AND_REPEAT),
        (json!({ "due": "today" }), DATES),
        (json!({ "start": "tomorrow" }), DATES),
        (json!({ "someday": true }), DATES_AND_REPEAT),
        (json!({ "clear": ["due"] }), DATES_AND_REPEAT),
        (json!({ "due": "thursday 2pm PST" }), DATES_AND_REPEAT),
        (json!({ "clear": ["zone"] }), &["fixed", "original_due", "repeat"]),
        (json!({ "work_at": "tomorrow 10am" }), WORK),
        (json!({ "work_at": "today 3-4pm", "pinned": false }), WORK),
        (json!({ "clear": ["work_at"] }), &["work_at", "pinned", "reminders"]),
        (json!({ "minutes": 45 }), &["minutes", "work_at", "start"]),
        (json!({ "clear": ["minutes"] }), &["minutes", "work_at"]),
        (json!({ "project": "Work", "heading": "Later" }), PLACE),
        (json!({ "project": "home" }), PLACE),
        (json!({ "clear": ["project"] }), PLACE),
    ]
}

pub(super) struct User {
    pub(super) door: Door,
    dice: Rng,
    chat: Option<ChatId>,
}

impl User {
    pub(super) fn new(door: Door, seed: u64) -> Self {
        Self { door, dice: Rng::with_seed(seed), chat: None }
    }

    pub(super) async fn act(&mut self, model: &Model) -> Step {
        match if model.tasks.len() < 4 { 0 } else { self.dice.u8(..24) } {
            0..=2 => self.add().await,
            3..=7 => self.edit(model).await,
            8..=10 => self.drag(model).await,
            11 => self.delete(model).await,
            12 => self.edit_project(model).await,
            13 => self.import().await,
            14..=17 => self.converse(model).await,
            18..=20 => self.reverse("undo", model).await,
            21 => self.reverse("redo", model).await,
            _ => self.restart().await,
        }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.usize(..choices.len())].clone()
    }

    fn select(&mut self, model: &Model) -> Vec<TaskId> {
        let mut ids: Vec<_> = model.tasks.values().map(|task| task.id).collect();
        self.dice.shuffle(&mut ids);
        ids.truncate(self.dice.usize(1..=3));
        ids
    }

    fn choose_edit(&mut self, model: &Model) -> (Value, Leave) {
        let (edit, fields) = self.pick(&edits());
        let (tasks, adds) = (self.select(model), edit["status"] == "done");
        (edit, Leave { tasks, fields: fields.to_vec(), adds, deletes: false })
    }

    async fn write(&self, command: &str, arguments: Value, leave: Leave) -> Step {
        let description = format!("{command} {arguments}");
        let effect = match self.door.attempt(command, arguments).await {
            Ok(reply) => {
                let batch = reply.get("receipt").unwrap_or(&reply)["batch"].clone();
                Effect::Write {
                    batch: serde_json::from_value(batch).expect("a batch"),
                    turn: None,
                    leave,
                }
            }
            Err(error) => refused(&error),
        };
        Step { description, effect }
    }

    async fn add(&mut self) -> Step {
        let lines = json!({ "lines": [{ "text": self.pick(LINES) }] });
        self.write("quick_add", lines, Leave { adds: true, ..Leave::default() }).await
    }

    async fn edit(&mut self, model: &Model) -> Step {
        let (edit, leave) = self.choose_edit(model);
        self.write("edit_tasks", json!({ "ids": leave.tasks, "edit": edit }), leave).await
    }

    /// Sends the commands that dropping tasks sends.
    async fn drag(&mut self, model: &Model) -> Step {
        let (ids, other) = (self.select(model), self.select(model)[0]);
        let (command, mut arguments, fields) = self.pick(&[
            ("edit_tasks", json!({ "edit": {}, "place": { "before": other } }), &["position"][..]),
            ("edit_tasks", json!({ "edit": { "parent": other } }), PLACE),
            ("edit_tasks", json!({ "edit": { "parent": other } }), PLACE),
            ("move_tasks", json!({ "to": "today" }), DATES),
            ("move_tasks", json!({ "to": "upcoming" }), DATES),
            ("move_tasks", json!({ "to": { "day": "2027-03-11" } }), DATES),
            ("move_tasks", json!({ "to": "out_of_parent" }), &["parent", "position", "someday"]),
        ]);
        arguments["ids"] = json!(ids);
        let leave = Leave { tasks: ids, fields: fields.to_vec(), ..Leave::default() };
        self.write(command, arguments, leave).await
    }

    async fn delete(&mut self, model: &Model) -> Step {
        let leave = Leave { tasks: self.select(model), deletes: true, ..Leave::default() };
        self.write("delete_tasks", json!({ "ids": leave.tasks }), leave).await
    }

    async fn edit_project(&mut self, model: &Model) -> Step {
        let name = self.pick(&["Work", "Home"]);
        let (edit, fields) = self.pick(&[
            (json!({ "action": "archive" }), &[][..]),
            (json!({ "action": "unarchive" }), &[]),
            (json!({ "action": "delete" }), &["project", "heading"]),
            (json!({ "action": "rename", "to": "Job" }), &["project"]),
            (json!({ "action": "remove_heading", "heading": "Later" }), &["heading"]),
        ]);
        let is_in_it = |project: &Option<String>| {
            project.as_ref().is_some_and(|project| project.eq_ignore_ascii_case(name))
        };
        let inside = model.tasks.values().filter(|task| is_in_it(&task.project));
        let tasks = inside.map(|task| task.id).collect();
        let leave = Leave { tasks, fields: fields.to_vec(), ..Leave::default() };
        self.write("edit_project", json!({ "name": name, "edit": edit }), leave).await
    }

    async fn import(&mut self) -> Step {
        let file = self.pick(&[
            "title,project,heading\nMilk,,\nSlides,Work,Later\n",
            "title,parent,due\nTrip,,2027-03-20\nBook hotel,Trip,2027-03-09\n",
            "title,project,parent\nMove,Home,\nPack,,Move\nTell the boss,Work,Move\n",
            "title,due,timezone,minutes,work_at\nSync,2027-03-12 09:00,Asia/Tokyo,20,2027-03-09 11:00\n",
            "title,status\nOld,done\nOverdue,open\n",
        ]);
        let path = self.door.scratch("tasks.csv");
        fs::write(&path, file).expect("a scratch file");
        let request = json!({ "request": { "path": path, "dry_run": false } });
        self.write("import_tasks", request, Leave { adds: true, ..Leave::default() }).await
    }

    /// A turn of up to three calls, in a private chat, a new one or the last one.
    async fn converse(&mut self, model: &Model) -> Step {
        let (mut leave, mut calls) = (Leave::default(), Vec::new());
        for _ in 0..self.dice.u8(..=3) {
            if self.dice.bool() {
                leave.adds = true;
                calls.push(("add_task", json!({ "title": self.pick(&["Alpha", "Beta", "买菜"]) })));
                continue;
            }
            let (mut edit, more) = self.choose_edit(model);
            edit["ids"] = json!(more.tasks);
            calls.push(("update_task", edit));
            leave.tasks.extend(more.tasks);
            leave.fields.extend(more.fields);
            leave.adds |= more.adds;
        }
        self.door.script(calls.iter().map(|(tool, arguments)| Script::call(tool, arguments)));
        self.door.script([Script::text("Done.")]);
        let is_private = self.dice.bool();
        let chat = if is_private {
            Some(self.door.assistant.chats().start_private_chat(None).expect("a private chat").id)
        } else {
            self.chat.filter(|_| self.dice.bool())
        };
        let turn = self.door.finish(self.door.send(chat, "Go ahead").id).await;
        assert_eq!(turn.error, None);
        if !is_private {
            self.chat = Some(turn.chat);
        }
        let (batch, turn) = (turn.receipt.batch, (!is_private).then_some(turn.id));
        let description = format!("a turn (private: {is_private}) {}", json!(calls));
        Step { description, effect: Effect::Write { batch, turn, leave } }
    }

    /// By the key, or by the button on an earlier receipt.
    async fn reverse(&mut self, command: &str, model: &Model) -> Step {
        let named: Option<BatchId> = (self.dice.u8(..3) == 0).then(|| self.pick(&model.batches()));
        let (undoing, assistant) = (command == "undo", &self.door.assistant);
        let effect = match if undoing {
            assistant.tasks().undo(named)
        } else {
            assistant.tasks().redo(named)
        } {
            Ok(reversal) => {
                assert!(named.is_none_or(|named| named == reversal.batch));
                let (batch, listed) = (reversal.batch, reversal.changes);
                Effect::Reversal { undoing, was_named: named.is_some(), batch, listed }
            }
            Err(error) => refused(&error),
        };
        Step { description: format!("{command} {named:?}"), effect }
    }

    async fn restart(&mut self) -> Step {
        self.door.restart().await;
        Step { description: "restart".into(), effect: Effect::Nothing }
    }
}

fn refused(error: &base::Error) -> Effect {
    assert!(!["internal", "database_error"].contains(&&*error.code), "{error:?}");
    Effect::Nothing
}
