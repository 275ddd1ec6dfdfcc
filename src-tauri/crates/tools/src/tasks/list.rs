use agent::{Calling, Effect, Output, Scene};
use base::{Priority, Result, Status, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Actor, Days, Sort, TaskFilter, TaskId, TaskQuery, View};
use when::{Facing, parse_range};

use super::wording;
use crate::declare::{BuiltIn, Kit};

const PAGE: u32 = 30;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ListTasks {
    /// today includes overdue
    view: Option<View>,
    /// Words in the title or notes
    search: Option<String>,
    status: Option<Status>,
    priority: Option<Priority>,
    project: Option<String>,
    tag: Option<String>,
    /// Subtasks of this id
    parent: Option<TaskId>,
    overdue: Option<bool>,
    /// YYYY-MM-DD or words
    due_from: Option<String>,
    due_to: Option<String>,
    sort: Option<Sort>,
    #[schemars(range(min = 1))]
    page: Option<u32>,
}

impl BuiltIn for ListTasks {
    const NAME: &str = "list_tasks";
    const TITLE: [&str; 2] = ["Find tasks", "查找任务"];
    const DESCRIPTION: &str = "List or search tasks, with their ids. With no arguments: all open tasks, most important first.";
    const EFFECT: Effect = Effect::Reads;
    const ALWAYS_SENT: bool = true;
    const ESSENTIALS: &[(&str, &str)] = &[("view", "today includes overdue")];
    const TRIGGERS: &[&str] = &[
        "show me my tasks",
        "is anything overdue",
        "what is coming up this week",
        "what have I still got to do",
        "看看我的任务",
        "这周有什么安排",
        "有没有过期的任务",
        "还有什么没做",
        "what is on my list",
        "what is due today",
        "有哪些待办",
        "今天有什么任务",
    ];

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let due = days(self.due_from, self.due_to, Facing::Future, call)?;
        // A model writes false for what it does not care about. A workflow's author means it.
        let means_false = matches!(call.caller(), Actor::Workflow { .. });
        // All leaves out archived projects, whose tasks are found only by asking for them.
        let is_broad = self.search.is_none()
            && self.status.is_none()
            && self.project.is_none()
            && self.parent.is_none();
        let filter = TaskFilter {
            view: self.view.or(is_broad.then_some(View::All)),
            statuses: self.status.map(|status| vec![status]),
            priority: self.priority,
            project: self.project,
            tag: self.tag,
            parent: self.parent,
            text: self.search,
            overdue: self.overdue.filter(|overdue| *overdue || means_false),
            due: (due != Days::default()).then_some(due),
            ..TaskFilter::default()
        };
        let has_own_order = filter.text.is_some() || filter.view == Some(View::Done);
        let number = self.page.unwrap_or(1);
        let page = call.store.tasks().list(&TaskQuery {
            filter,
            sort: self.sort.or((!has_own_order).then_some(Sort::Priority)),
            grouped: None,
            offset: Some(number.saturating_sub(1).saturating_mul(PAGE)),
            limit: Some(PAGE),
        })?;
        let tasks: Vec<_> = page.tasks.into_iter().map(|row| row.task).collect();
        // A search that finds one task is how the model reads its notes.
        let notes = if page.total == 1 { 4_000 } else { 100 };
        let listed: Vec<_> = tasks.iter().map(|task| wording::for_model(task, notes)).collect();
        let mut data = json!({ "total": page.total, "tasks": listed });
        if number.saturating_mul(PAGE) < page.total {
            data["next_page"] = json!(number + 1);
        }
        let count = wording::count(page.total as usize);
        Ok(wording::output(data, text!("Found {count}", "找到{count}", count), &tasks))
    }
}

pub(super) fn days(
    from: Option<String>,
    to: Option<String>,
    facing: Facing,
    scene: &Scene,
) -> Result<Days> {
    let (from, to) = parse_range(from.as_deref(), to.as_deref(), facing, &scene.dates())?;
    Ok(Days { from, to })
}
