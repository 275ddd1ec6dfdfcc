use base::{Result, Status, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Place, Task, TaskEdit, TaskId};

use super::{Command, wording};
use crate::{Calling, Effect, Output};

/// How many of the changed tasks are shown to the model.
const SHOWN: usize = 20;

#[derive(Deserialize, JsonSchema)]
pub(super) struct UpdateTask {
    #[schemars(length(min = 1))]
    ids: Vec<TaskId>,
    #[serde(flatten)]
    edit: TaskEdit,
    /// Move above the task with this id
    before: Option<TaskId>,
    delete: Option<bool>,
}

impl Command for UpdateTask {
    const NAME: &str = "update_task";
    const DESCRIPTION: &str = "Edit, complete (status done), reopen (status open) or delete tasks, \
        several at once. Pass only what changes.";
    const EFFECT: Effect = Effect::Writes;
    const REPEATABLE: bool = true;
    const ESSENTIALS: Option<&[(&str, &str)]> = Some(&[
        ("ids", ""),
        ("status", ""),
        ("due", "YYYY-MM-DD or YYYY-MM-DDTHH:MM"),
        ("priority", ""),
        ("delete", ""),
    ]);
    const TRIGGERS: &[&str] = &[
        "cross that off my to-do list",
        "I have finished it",
        "push it back to next week",
        "rename the task",
        "change its priority",
        "这件事做完了",
        "推迟到下周",
        "这条不用做了",
        "mark it as done",
        "move these to Friday",
        "take it off my list",
        "标记为已完成",
        "改到明天",
        "删除任务",
    ];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        if self.delete == Some(true) {
            let deleted = run.store().tasks().delete(&run.author(), &self.ids)?.value;
            let Text { en, zh } = wording::name(&deleted);
            let outcome = wording::outcome(text!("Deleted {en}", "已删除{zh}"), []);
            return Ok(Output { data: json!({ "deleted": self.ids }), outcome });
        }
        let (place, dates) = (self.before.map(Place::Before), run.dates());
        let before = self.ids.iter().map(|&id| Ok(run.store().tasks().get(id)?.task));
        let before = before.collect::<Result<Vec<_>>>()?;
        let written =
            run.store().tasks().edit(&run.author(), &self.ids, &self.edit, place, &dates)?;
        let (edited, following) = written.value.split_at(self.ids.len());
        let shown = |tasks: &[Task]| -> Vec<_> {
            tasks.iter().take(SHOWN).map(|task| wording::for_model(task, 100)).collect()
        };
        let changed = before != edited;
        let mut data = json!({ "changed": changed, "count": edited.len(), "tasks": shown(edited) });
        if !following.is_empty() {
            data["next_repeats"] = json!(shown(following));
        }
        if !changed {
            data["note"] =
                json!("They were like this already. To empty a field, name it in `clear`.");
        }
        let Text { en, zh } = wording::name(edited);
        let line = match self.edit.status {
            _ if !changed => text!("Nothing to change in {en}", "{zh}无需更改"),
            Some(Status::Done) => text!("Completed {en}", "已完成{zh}"),
            Some(Status::Cancelled) => text!("Cancelled {en}", "已取消{zh}"),
            Some(Status::Open) => text!("Reopened {en}", "已重新打开{zh}"),
            Some(Status::Doing) | None => {
                let due = edited.first().and_then(|task| task.due);
                let moved =
                    self.edit.fields.due.is_some() && edited.iter().all(|task| task.due == due);
                let line = text!("Updated {en}", "已更新{zh}");
                wording::with_due(line, due.filter(|_| moved), dates.now.date())
            }
        };
        Ok(Output { data, outcome: wording::outcome(line, &written.value) })
    }
}
