//! Typed row ids. They are short, so that people and small models can type them, and never reused.

use std::{fmt, str::FromStr};

use base::{Error, text};
use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema, TS)]
        #[serde(into = "String", try_from = "String")]
        #[ts(type = "string")]
        pub struct $name(pub(crate) i64);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl FromStr for $name {
            type Err = Error;
            fn from_str(id: &str) -> Result<Self, Error> {
                // People write `#3`, and small models `['3']`.
                let number = id.trim().trim_matches(['#', '[', ']', '\'', '"']);
                number.parse().map(Self).map_err(|_| not_an_id(id))
            }
        }

        impl TryFrom<String> for $name {
            type Error = Error;
            fn try_from(id: String) -> Result<Self, Error> {
                id.parse()
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> Self {
                id.to_string()
            }
        }

        impl ToSql for $name {
            fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
                slot.assign_int(self.0)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                i64::column_result(value).map(Self)
            }
        }
    )*};
}

ids!(
    CalendarId,
    ConflictId,
    FilterId,
    SyncListId,
    TrialId,
    SetAsideId,
    CaseId,
    EvaluationId,
    RoutineId,
    TaskId,
    ChatId,
    TurnId,
    BatchId,
    ReportId,
    ActivityId,
    MessageId,
    MemoryId
);

fn not_an_id(id: &str) -> Error {
    let id = base::shorten(id, 60);
    Error::new(
        "not_found",
        text!("“{id}” is not a valid id.", "“{id}”不是有效的编号。"),
        text!(
            "An id is a number, such as 12. List the items to see their ids.",
            "编号是一个数字，例如 12。请先列出条目查看编号。"
        ),
    )
}
