use agent::{Calling, Effect, Output};
use base::{Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Task, TaskFields};

use super::wording;
use crate::declare::{BuiltIn, Kit};

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["title"]))]
pub(super) struct AddTask {
    #[serde(flatten)]
    fields: TaskFields,
}

impl BuiltIn for AddTask {
    const NAME: &str = "add_task";
    const TITLE: [&str; 2] = ["Add a task", "添加任务"];
    const DESCRIPTION: &str = "Add one task, to-do or reminder.";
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
        "帮我记一下",
        "添加任务",
    ];

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let (mut task, dates) = (Task::default(), call.dates());
        task.fill(&self.fields, &dates)?;
        let due = task.due;
        let added = call.store.tasks().add(&call.author(), vec![task])?.value;
        let name = wording::name(&added);
        let line =
            wording::with_due(text!("Added {name}", "已添加{name}", name), due, dates.now.date());
        let data = json!({ "added": added.first().map(|task| wording::for_model(task, 100)) });
        Ok(wording::output(data, line, &added))
    }
}
