use base::{Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Task, TaskFields};

use super::{Command, wording};
use crate::{Calling, Effect, Output};

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["title"]))]
pub(super) struct AddTask {
    #[serde(flatten)]
    fields: TaskFields,
}

impl Command for AddTask {
    const NAME: &str = "add_task";
    const DESCRIPTION: &str = "Add one task, to-do or reminder.";
    const EFFECT: Effect = Effect::Writes;
    const ESSENTIALS: Option<&[(&str, &str)]> = Some(&[
        ("title", "What to do"),
        ("priority", ""),
        ("due", "YYYY-MM-DD or YYYY-MM-DDTHH:MM"),
        ("repeat", "In the user's words"),
    ]);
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

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let (mut task, dates) = (Task::default(), run.dates());
        task.fill(&self.fields, &dates)?;
        let due = task.due;
        let added = run.store().tasks().add(&run.author(), vec![task])?.value;
        let Text { en, zh } = wording::name(&added);
        let line = wording::with_due(text!("Added {en}", "已添加{zh}"), due, dates.now.date());
        Ok(Output {
            data: json!({ "added": added.first().map(|task| wording::for_model(task, 100)) }),
            outcome: wording::outcome(line, &added),
        })
    }
}
