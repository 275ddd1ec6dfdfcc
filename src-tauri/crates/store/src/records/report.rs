use std::collections::BTreeMap;

use base::{Priority, Status};
use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::When;

use crate::ids::{ChatId, ReportId, TaskId};

/// Each number is the count of a `TaskFilter` over all statuses, so a list
/// with the same filter holds exactly the tasks behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Report {
    pub days: Days,
    /// Tasks `active` in these days; the three breakdowns are of the same tasks.
    pub total: u32,
    pub by_status: BTreeMap<Status, u32>,
    pub by_priority: BTreeMap<Priority, u32>,
    pub by_project: Vec<ProjectCount>,
    pub added: u32,
    /// `completed` in these days, with the status done.
    pub completed: u32,
    /// Open tasks that were `overdue` when the report was made, whatever the days.
    pub overdue: u32,
    /// Days, weeks, months or years, as suits the range.
    pub series: Vec<Period>,
    pub oldest_open: Vec<Moment>,
    pub timeline: Timeline,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ProjectCount {
    /// Empty for tasks with no project.
    pub project: String,
    pub total: u32,
    pub done: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Period {
    #[ts(type = "string")]
    pub from: Date,
    #[ts(type = "string")]
    pub to: Date,
    pub added: u32,
    pub completed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Timeline {
    /// When the first and the last of the report's tasks were created.
    pub earliest: Option<When>,
    pub latest: Option<When>,
    /// The latest additions and completions, newest first.
    pub recent: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Moment {
    pub id: TaskId,
    pub title: String,
    pub at: When,
    /// Whether the task was completed then, rather than added.
    pub completed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SavedReport {
    pub id: ReportId,
    pub title: String,
    #[ts(type = "string")]
    pub created: Timestamp,
    /// Absent from a routine's report, which is all words.
    pub report: Option<Report>,
    /// Markdown written by a model or a workflow.
    pub summary: Option<String>,
    /// The routine's run that wrote it.
    pub chat: Option<ChatId>,
}

impl Report {
    /// Without the empty periods and the long tails, for a model to read.
    pub fn brief(mut self) -> Self {
        self.series.retain(|period| period.added + period.completed > 0);
        self.by_project.truncate(20);
        self.timeline.recent.truncate(10);
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Days {
    #[ts(type = "string | null")]
    pub from: Option<Date>,
    #[ts(type = "string | null")]
    pub to: Option<Date>,
}
