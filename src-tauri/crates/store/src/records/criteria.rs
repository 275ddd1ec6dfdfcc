//! What a list of tasks can be narrowed and ordered by, in the form in which it is saved.

use base::{Priority, Status};
use jiff::{ToSpan, civil::Date};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::report::Days;

/// The sidebar's lists. They leave out archived projects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum View {
    Today,
    Upcoming,
    Inbox,
    Someday,
    Waiting,
    All,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Manual,
    Priority,
    Due,
    Newest,
}

/// Due dates that are counted from today, whichever day that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DueIn {
    Today,
    Tomorrow,
    /// Today and the six days after it.
    SevenDays,
    ThirtyDays,
    ThisMonth,
    NoDate,
}

impl DueIn {
    pub(crate) fn days(self, today: Date) -> Option<Days> {
        let after = |days: i32| today.saturating_add(days.days());
        let (from, to) = match self {
            Self::Today => (today, today),
            Self::Tomorrow => (after(1), after(1)),
            Self::SevenDays => (today, after(6)),
            Self::ThirtyDays => (today, after(29)),
            Self::ThisMonth => (today.first_of_month(), today.last_of_month()),
            Self::NoDate => return None,
        };
        Some(Days { from: Some(from), to: Some(to) })
    }
}

/// Each condition means what it does in a `TaskFilter`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Criteria {
    pub view: Option<View>,
    pub project: Option<String>,
    pub tag: Option<String>,
    pub text: Option<String>,
    pub priority: Option<Priority>,
    pub statuses: Option<Vec<Status>>,
    pub overdue: Option<bool>,
    pub due_in: Option<DueIn>,
    pub due: Option<Days>,
    pub sort: Option<Sort>,
}
