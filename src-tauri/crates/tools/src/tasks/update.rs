use agent::{Answer, Ask, Briefing, Calling, Effect, Output, Reading, Scene};
use base::{Code, Error, Result, Status, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Actor, Place, Task, TaskEdit, TaskId};
use when::When;

use super::{briefing, wording};
use crate::{
    card::Card,
    dates::describe_day,
    declare::{BuiltIn, Kit},
};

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
    const NAME: &str = "update_task";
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

    fn briefing(scene: &Scene, reading: &Reading) -> Result<Option<Briefing>> {
        briefing::named(scene, reading)
    }

    fn card(&self) -> Card {
        Card::Change
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        if call.has_small_model && !matches!(call.caller(), Actor::Workflow { .. }) {
            self.check_with_the_user(call).await?;
        }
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
        if let Some(new) = &self.edit.fields.notes
            && before.iter().any(|task| wording::is_from_shortened(&task.notes, new))
        {
            return Err(notes_cut_short());
        }
        let written =
            call.store.tasks().edit(&call.author(), &self.ids, &self.edit, place, &dates)?;
        let (edited, following) = written.value.split_at(self.ids.len());
        let shown = |tasks: &[Task]| -> Vec<_> {
            tasks
                .iter()
                .take(SHOWN)
                .map(|task| wording::for_model(task, wording::BRIEF_NOTES))
                .collect()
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
        let was_closed = before.iter().any(|task| task.status.is_closed());
        let line = match self.edit.status {
            _ if !changed => text!("No changes were needed to {name}", "{name}无需更改", name),
            Some(Status::Done) => text!("Completed {name}", "已完成{name}", name),
            Some(Status::Cancelled) => text!("Cancelled {name}", "已取消{name}", name),
            Some(Status::Open) if was_closed => text!("Reopened {name}", "已重新打开{name}", name),
            Some(Status::Open | Status::Doing) | None => self.describe_edit(edited),
        };
        Ok(wording::output(data, line, &written.value))
    }
}

fn notes_cut_short() -> Error {
    Error::new(
        "notes_cut_short",
        text!(
            "The new notes come from a shortened copy, so the rest of the old ones would be lost. Nothing was changed.",
            "新的备注来自被截短的内容，原备注的其余部分会因此丢失。未做任何更改。"
        ),
        text!(
            "Add to them with append_notes, or first read them by searching for just this task.",
            "请用 append_notes 追加，或先单独搜索这个任务以读取备注。"
        ),
    )
}

impl UpdateTask {
    fn describe_edit(&self, edited: &[Task]) -> Text {
        let (edit, name, due) = (&self.edit, wording::name(edited), wording::shared_due(edited));
        let start = edited.first().and_then(|task| task.start);
        if let Some(day) = start.filter(|_| edit.snooze_until.is_some()) {
            let day = describe_day(day);
            return text!("Snoozed {name} until {day}", "已将{name}暂缓到{day}", name, day);
        }
        if edit.skip == Some(true) {
            return match due.map(When::words) {
                Some(due) => {
                    text!("Skipped {name}, next due {due}", "已跳过{name}，下次是{due}", name, due)
                }
                None => text!("Skipped {name}", "已跳过{name}", name),
            };
        }
        let moved = edit.fields.due.is_some() || edit.shift.is_some();
        let line = text!("Updated {name}", "已更新{name}", name);
        let line = wording::with_due(line, due.filter(|_| moved));
        let is_rescheduled = edit.fields.work_at.is_some() || edit.fields.minutes.is_some();
        if is_rescheduled { wording::with_work(line, edited) } else { line }
    }

    /// A small model picks wrong ids, so the user sees the titles first.
    async fn check_with_the_user(&self, call: &Calling) -> Result<()> {
        let tasks = self.ids.iter().map(|&id| Ok(call.store.tasks().get(id)?.task));
        let name = wording::titles(&tasks.collect::<Result<Vec<_>>>()?);
        let action = match self.edit.status {
            _ if self.delete == Some(true) => text!("delete", "删除"),
            Some(Status::Done) => text!("complete", "完成"),
            _ => text!("change", "修改"),
        };
        let question =
            text!("Do you want to {action} {name}?", "要{action}{name}吗？", action, name);
        let ask =
            Ask::Choice { question, choices: vec![text!("Yes", "是的")], is_approval: true };
        if call.ask_user(ask).await == (Answer::Pick { choice: 0 }) {
            return Ok(());
        }
        Err(Error::new(
            Code::Denied,
            text!("The change to {name} was not approved.", "对{name}的更改未获确认。", name),
            text!(
                "Nothing was done. Do not try it another way.",
                "未执行任何操作，也不会换一种方式重试。"
            ),
        ))
    }
}
