//! Tasks, and the shapes in which they are changed and asked for.

use base::{Priority, Status, Text};
use jiff::civil::{Date, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use crate::records::criteria::{Sort, View};
use crate::{
    ids::TaskId,
    records::{
        criteria::{Criteria, DueIn},
        filter_rows::SavedFilter,
        project_rows::ProjectRow,
        report::Days,
        task::Task,
    },
};

/// A task with what a list shows beside it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TaskRow {
    #[serde(flatten)]
    pub task: Task,
    pub repeat_text: Option<Text>,
    pub parent_title: Option<String>,
    pub subtasks: u32,
    pub subtasks_closed: u32,
}

// The comments on these fields are what the model reads in the tools' schemas.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct TaskFields {
    /// In the user's language, without the date
    pub title: Option<String>,
    /// Only if the user gave one
    pub priority: Option<Priority>,
    /// YYYY-MM-DD, YYYY-MM-DDTHH:MM, or the user's own words ("fri 3pm", "明天")
    pub due: Option<String>,
    /// The day to begin, written like due
    pub start: Option<String>,
    /// Its length. A meeting has one
    #[schemars(range(min = 1))]
    pub minutes: Option<u32>,
    /// A time to work on it, if not at due
    pub work_at: Option<String>,
    /// Planning keeps work_at
    pub pinned: Option<bool>,
    /// RRULE or words ("every other Tuesday")
    pub repeat: Option<String>,
    /// Like due, or "30 minutes before". A due time reminds by itself
    pub reminders: Option<Vec<String>>,
    pub notes: Option<String>,
    pub project: Option<String>,
    pub heading: Option<String>,
    pub tags: Option<Vec<String>>,
    /// Id of the task that this is a subtask of
    pub parent: Option<TaskId>,
    pub someday: Option<bool>,
    /// A person
    pub waiting_for: Option<String>,
}

// A field that is absent stays as it is. A `due` with no time keeps the task's time of day,
// unless `clear` names it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct TaskEdit {
    pub status: Option<Status>,
    #[serde(flatten)]
    pub fields: TaskFields,
    pub add_tags: Option<Vec<String>>,
    pub remove_tags: Option<Vec<String>>,
    /// Adds a line; notes replaces all
    pub append_notes: Option<String>,
    /// Move dates by "2 days", "-1 hour"
    pub shift: Option<String>,
    /// Skip one occurrence of a repeat
    pub skip: Option<bool>,
    /// Out of Today until this day
    pub snooze_until: Option<String>,
    /// Fields to empty
    pub clear: Option<Vec<Clearable>>,
}

impl TaskEdit {
    pub fn status(status: Status) -> Self {
        Self { status: Some(status), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Clearable {
    Due,
    Time,
    Zone,
    Start,
    Minutes,
    WorkAt,
    Repeat,
    Reminders,
    Notes,
    Project,
    Heading,
    Tags,
    Parent,
    WaitingFor,
}

/// Where dragged tasks land in the manual order.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Before(TaskId),
    After(TaskId),
}

/// Where tasks are moved to, when what that takes differs from one task to the next.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MoveTarget {
    Today,
    Upcoming,
    /// One of the days of Upcoming.
    Day(#[ts(type = "string")] Date),
    /// A new day for overdue tasks.
    Rescheduled(#[ts(type = "string")] Date),
    /// A due time, on each task's own day.
    Time(#[ts(type = "string")] Time),
    /// One level up.
    OutOfParent,
}

/// Conditions that must all hold. Ranges of days include both ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct TaskFilter {
    pub view: Option<View>,
    /// When absent: open and doing, or done and cancelled in the Done view.
    pub statuses: Option<Vec<Status>>,
    pub priority: Option<Priority>,
    /// The empty name stands for tasks with no project.
    pub project: Option<String>,
    pub tag: Option<String>,
    pub parent: Option<TaskId>,
    /// Leaves out the subtasks that the list shows under their parents.
    pub top_level: Option<bool>,
    /// Words to find in titles and notes.
    pub text: Option<String>,
    pub overdue: Option<bool>,
    /// Those that take up no time yet, and are not for someday.
    pub unscheduled: Option<bool>,
    pub due: Option<Days>,
    pub due_in: Option<DueIn>,
    pub added: Option<Days>,
    pub completed: Option<Days>,
    /// Added or completed in these days.
    pub active: Option<Days>,
}

impl From<Criteria> for TaskFilter {
    fn from(criteria: Criteria) -> Self {
        let Criteria {
            view,
            project,
            tag,
            text,
            priority,
            statuses,
            overdue,
            due_in,
            due,
            sort: _,
        } = criteria;
        Self {
            view,
            project,
            tag,
            text,
            priority,
            statuses,
            overdue,
            due_in,
            due,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct TaskQuery {
    pub filter: TaskFilter,
    /// When absent: best match for a search, latest first in Done, oldest first for what is
    /// overdue in Today or by the filter, otherwise manual.
    pub sort: Option<Sort>,
    /// Orders the tasks into [`TaskPage::groups`] first.
    pub grouped: Option<bool>,
    pub offset: Option<u32>,
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TaskPage {
    pub tasks: Vec<TaskRow>,
    pub total: u32,
    /// Consecutive runs of the whole list, not only of this page.
    pub groups: Vec<TaskGroup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TaskGroup {
    /// `overdue` or `today` in Today, a day in Upcoming and Done, a person in Waiting, a
    /// heading in a project; otherwise empty.
    pub key: String,
    pub count: u32,
}

/// What the sidebar shows. Counts are of open tasks.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    pub today: u32,
    pub overdue: u32,
    pub upcoming: u32,
    pub inbox: u32,
    pub someday: u32,
    pub waiting: u32,
    pub all: u32,
    /// In the user's order.
    pub projects: Vec<ProjectRow>,
    pub tags: Vec<TagRow>,
    pub filters: Vec<FilterRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FilterRow {
    pub filter: SavedFilter,
    /// The tasks in its list, open or not.
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TagRow {
    pub name: String,
    pub open: u32,
}
