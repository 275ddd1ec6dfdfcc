//! The fields of a task that a case can speak of.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::pattern::{Pattern, words};

pub(crate) type Fields = BTreeMap<Field, Pattern>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Field {
    Title,
    Notes,
    Status,
    Priority,
    Due,
    Start,
    Minutes,
    WorkAt,
    Someday,
    WaitingFor,
    Repeat,
    Project,
    Heading,
    Tags,
    Parent,
}

impl Field {
    pub(crate) const ALL: [Self; 15] = [
        Self::Title,
        Self::Notes,
        Self::Status,
        Self::Priority,
        Self::Due,
        Self::Start,
        Self::Minutes,
        Self::WorkAt,
        Self::Someday,
        Self::WaitingFor,
        Self::Repeat,
        Self::Project,
        Self::Heading,
        Self::Tags,
        Self::Parent,
    ];

    pub(crate) fn name(self) -> String {
        words(&json!(self))
    }
}
