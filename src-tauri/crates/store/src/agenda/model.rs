//! The shapes of an agenda and of a plan.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::When;

use crate::{
    calendars::model::CalendarEvent,
    day::Hours,
    holidays::DayMarks,
    ids::TaskId,
    records::{block::Stretch, task::Task},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Agenda {
    /// In order of their starts, with what takes a whole day first.
    pub entries: Vec<AgendaEntry>,
    pub working_hours: Vec<Hours>,
    pub marks: DayMarks,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AgendaEntry {
    Event(CalendarEvent),
    Task(TaskTime),
}

/// One appearance of a task. A task with a working time and a deadline has two.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TaskTime {
    pub role: TaskRole,
    pub start: When,
    /// The same as `start` for a deadline.
    pub end: When,
    /// A later occurrence of a repeat, which is not a task of its own yet.
    pub is_foreseen: bool,
    pub task: Box<Task>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TaskRole {
    /// Time that the task takes up.
    Block,
    /// A due day, or the due time of a task that is worked on at another.
    Deadline,
}

impl AgendaEntry {
    pub fn title(&self) -> &str {
        match self {
            Self::Event(event) => &event.title,
            Self::Task(time) => &time.task.title,
        }
    }

    pub fn start(&self) -> When {
        match self {
            Self::Event(event) => event.start,
            Self::Task(time) => time.start,
        }
    }

    pub fn end(&self) -> When {
        match self {
            Self::Event(event) => event.end,
            Self::Task(time) => time.end,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self, Self::Task(time) if time.task.status.is_closed())
    }

    /// The time that it leaves no room in. What takes a whole day, like a birthday, takes up none.
    pub fn busy(&self) -> Option<Stretch> {
        let takes_time = match self {
            Self::Event(event) => event.busy,
            Self::Task(time) => time.role == TaskRole::Block,
        };
        match (self.start(), self.end()) {
            (When::At(start), When::At(end)) if takes_time => Some(Stretch { start, end }),
            _ => None,
        }
    }
}

/// A proposal, which changes nothing until it is accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DayPlan {
    #[ts(type = "string")]
    pub day: Date,
    /// Nothing is planned before this time.
    pub from: When,
    /// Whether the day's working hours have all passed.
    pub is_over: bool,
    /// In order. They take the place of any blocks that their tasks have now.
    pub blocks: Vec<PlannedBlock>,
    pub left: Vec<Unplanned>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PlannedBlock {
    pub task: TaskId,
    pub title: String,
    pub start: When,
    pub end: When,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Unplanned {
    pub task: TaskId,
    pub title: String,
    pub minutes: u32,
    pub reason: Misfit,
    /// Accepting the plan takes away the block that an earlier plan gave it.
    pub loses_block: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Misfit {
    /// No free stretch is long enough.
    NoRoom,
    /// There is room, but only after its due time.
    TooLate,
}
