use base::{Priority, Status};
use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::{Reminder, Repeat, When};

use crate::ids::TaskId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Task {
    pub id: TaskId,
    pub title: String,
    pub notes: String,
    pub priority: Priority,
    pub status: Status,
    /// Local time. Unless it is `fixed`, 09:00 stays 09:00 wherever the user is.
    pub due: Option<When>,
    pub fixed: Option<Fixed>,
    /// Where its repeat had this occurrence before it was moved, in the zone that it repeats in.
    pub original_due: Option<When>,
    #[ts(type = "string | null")]
    pub start: Option<Date>,
    pub someday: bool,
    /// How long it takes.
    pub minutes: Option<u32>,
    /// When to work on it, apart from when it is due. It always has a time.
    pub work_at: Option<When>,
    /// Whether planning leaves `work_at` alone, as it does when a person chose it.
    pub pinned: bool,
    /// The person who has to act next.
    pub waiting_for: Option<String>,
    /// An RRULE.
    pub repeat: Option<String>,
    pub repeat_after_completion: bool,
    pub reminders: Vec<Reminder>,
    pub project: Option<String>,
    pub heading: Option<String>,
    pub tags: Vec<String>,
    pub parent: Option<TaskId>,
    #[ts(type = "string")]
    pub created: Timestamp,
    #[ts(type = "string | null")]
    pub completed: Option<Timestamp>,
    /// The task's place in the manual order.
    pub position: i64,
    /// What other apps know the task by.
    pub uid: String,
}

/// What makes a due time one moment everywhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Fixed {
    /// The zone that it repeats in: a name such as `America/New_York`, or an offset such as `+08:00`.
    pub zone: String,
    /// How many seconds ahead of UTC the local time in `due` is.
    pub offset: i32,
}

impl Task {
    pub fn recurrence(&self) -> Option<Repeat> {
        Repeat::new(self.repeat.as_deref()?, self.repeat_after_completion).ok()
    }

    pub fn set_recurrence(&mut self, repeat: Option<&Repeat>) {
        self.repeat = repeat.map(|repeat| repeat.rule().to_owned());
        self.repeat_after_completion = repeat.is_some_and(Repeat::after_completion);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TaskLink {
    pub id: TaskId,
    pub title: String,
}

impl From<&Task> for TaskLink {
    fn from(task: &Task) -> Self {
        Self { id: task.id, title: task.title.clone() }
    }
}
