use agent::{Briefing, Calling, Effect, Output, Reading, Scene, Want};
use base::{Result, Status, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Place, Task, TaskEdit, TaskId};

use super::{
    cues::{self, ADD_TASK, UPDATE_TASK},
    wording,
};
use crate::declare::{BuiltIn, Kit};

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

impl BuiltIn for UpdateTask {
    const NAME: &str = UPDATE_TASK;
    const TITLE: [&str; 2] = ["Change tasks", "修改任务"];
    const DESCRIPTION: &str = "Edit, complete (status done), reopen (status open) or delete tasks, \
        several at once. Pass only what changes.";
    const EFFECT: Effect = Effect::Writes;
    const ALWAYS_SENT: bool = true;
    const REPEATABLE: bool = true;
    const ESSENTIALS: &[(&str, &str)] = &[
        ("ids", ""),
        ("status", ""),
        ("due", "YYYY-MM-DD or YYYY-MM-DDTHH:MM"),
        ("priority", ""),
        ("delete", ""),
    ];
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

    fn wanted(scene: &Scene, reading: &Reading, _: &Kit) -> Result<Want> {
        let (meant, route) = (cues::tasks_meant(scene, reading)?, &reading.route);
        let has_selection = scene.job().focus.selected.as_ref().is_some_and(|ids| !ids.is_empty());
        if meant.tasks.is_empty() && !has_selection {
            return Ok(Want::NotYet);
        }
        let is_a_change = meant.is_clear || route.place_of(UPDATE_TASK) < route.place_of(ADD_TASK);
        Ok(Want::Likely.when(is_a_change && !route.courtesy && !reading.is_question()))
    }

    fn briefing(scene: &Scene, reading: &Reading) -> Result<Option<Briefing>> {
        Ok(Some(Briefing::fixed(cues::groundwork(scene, reading)?)))
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        if self.delete == Some(true) {
            let deleted = call.store.tasks().delete(&call.author(), &self.ids)?.value;
            let name = wording::name(&deleted);
            return Ok(Output::new(
                json!({ "deleted": self.ids }),
                text!("Deleted {name}", "已删除{name}", name),
            ));
        }
        let (place, dates) = (self.before.map(Place::Before), call.dates());
        let before = self.ids.iter().map(|&id| Ok(call.store.tasks().get(id)?.task));
        let before = before.collect::<Result<Vec<_>>>()?;
        let written =
            call.store.tasks().edit(&call.author(), &self.ids, &self.edit, place, &dates)?;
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
        let name = wording::name(edited);
        let line = match self.edit.status {
            _ if !changed => text!("Nothing to change in {name}", "{name}无需更改", name),
            Some(Status::Done) => text!("Completed {name}", "已完成{name}", name),
            Some(Status::Cancelled) => text!("Cancelled {name}", "已取消{name}", name),
            Some(Status::Open) => text!("Reopened {name}", "已重新打开{name}", name),
            Some(Status::Doing) | None => {
                let due = edited.first().and_then(|task| task.due);
                let moved =
                    self.edit.fields.due.is_some() && edited.iter().all(|task| task.due == due);
                let line = text!("Updated {name}", "已更新{name}", name);
                wording::with_due(line, due.filter(|_| moved), dates.now.date())
            }
        };
        Ok(wording::output(data, line, &written.value))
    }
}
