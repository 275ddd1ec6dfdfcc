use agent::{Calling, Effect, Output, Scene};
use base::{Priority, Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{DaySettings, Task, TaskFields};

use super::{briefing, invented, wording};
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

const NO_REMINDER: &str = "For this user a due time does not remind by itself. When they ask to be \
    reminded, pass reminders: [\"on time\"].";

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["title"]))]
pub(super) struct AddTask {
    #[serde(flatten)]
    fields: TaskFields,
    /// Further tasks, sharing project, heading, parent and tags, but not due
    #[schemars(length(max = 100))]
    more: Option<Vec<Further>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Further {
    title: String,
    due: Option<String>,
    #[schemars(range(min = 1))]
    minutes: Option<u32>,
    priority: Option<Priority>,
    repeat: Option<String>,
    notes: Option<String>,
    waiting_for: Option<String>,
}

impl Further {
    fn beside(self, first: &TaskFields) -> TaskFields {
        let said = |words: Option<String>| words.filter(|words| !words.trim().is_empty());
        let (due, repeat) = (said(self.due), said(self.repeat));
        TaskFields {
            title: Some(self.title),
            priority: self.priority,
            notes: self.notes,
            waiting_for: self.waiting_for,
            someday: first.someday.filter(|_| due.is_none() && repeat.is_none()),
            due,
            repeat,
            start: None,
            minutes: self.minutes,
            work_at: None,
            reminders: None,
            ..first.clone()
        }
    }
}

impl BuiltIn for AddTask {
    const NAME: &str = "add_task";
    const TITLE: [&str; 2] = ["Add a task", "添加任务"];
    const DESCRIPTION: &str = "Add a task, to-do or reminder, or several.";
    const EFFECT: Effect = Effect::Writes;
    const ALWAYS_SENT: bool = true;
    const ESSENTIALS: &[(&str, &str)] = &[
        ("title", "What to do"),
        ("project", ""),
        ("due", "Only if a day was given. YYYY-MM-DD or YYYY-MM-DDTHH:MM"),
    ];
    const TRIGGERS: &[&str] = &[
        "I need to get this done by Friday",
        "don't let me forget to",
        "add a new task",
        "I have to call them tomorrow morning",
        "别忘了去办这件事",
        "加一条待办",
        "明天下午要去一趟",
        "周五之前要交",
        "remind me to",
        "remind me every week to",
        "每周提醒我",
        "make it a repeating task",
        "建一个重复的任务",
        "put this on my to-do list",
        "提醒我",
        "set up a meeting with them at three",
        "下午三点安排一个会",
        "帮我记一下",
        "添加任务",
    ];

    fn standing(scene: &Scene, _: &Kit) -> Result<String> {
        let day: DaySettings = scene.store.settings().get()?;
        let lists = briefing::lists(scene)?;
        Ok(if day.default_reminder.is_some() { lists } else { format!("{lists}\n{NO_REMINDER}") })
    }

    fn card(&self) -> Card {
        Card::Change
    }

    async fn run(mut self, call: &Calling, _: &Kit) -> Result<Output> {
        invented::drop_groundless_date(call, &mut self.fields)?;
        let (mut tasks, dates) = (Vec::new(), call.dates());
        let day = day_settings(call)?;
        let more = self.more.into_iter().flatten().map(|further| further.beside(&self.fields));
        for fields in std::iter::once(self.fields.clone()).chain(more) {
            let mut task = Task::default();
            task.fill(&fields, &dates, &day)?;
            tasks.push(task);
        }
        let added = call.store.tasks().add(&call.author(), tasks)?.value;
        let due = wording::shared_due(&added);
        let name = wording::name(&added);
        let line = wording::with_due(text!("Added {name}", "已添加{name}", name), due);
        let line = wording::with_work(line, &added);
        let mut shown = added.iter().map(|task| wording::for_model(task, wording::BRIEF_NOTES));
        let mut data = json!({ "added": shown.next() });
        if added.len() > 1 {
            data["more"] = shown.collect();
        }
        Ok(wording::output(data, line, &added))
    }
}

/// "Remind me at 3" means at 3, whatever the default reminder is.
fn day_settings(scene: &Scene) -> Result<DaySettings> {
    let mut day: DaySettings = scene.store.settings().get()?;
    if day.default_reminder != Some(0) && scene.client.is_none() {
        let message = scene.store.turns().get(scene.turn)?.message;
        if message.lines().any(|line| when::quick_add(line, &scene.dates(), &[], &[]).remind) {
            day.default_reminder = Some(0);
        }
    }
    Ok(day)
}
