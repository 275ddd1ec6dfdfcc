//! What a table's columns are taken for.

use std::{collections::BTreeMap, str::FromStr};

use base::{Error, Text, text};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};
use ts_rs::TS;

/// What the user says that columns are, by their names.
pub type Choices = BTreeMap<String, Field>;

/// In the order they are read: a status overrules what a completion date implies, and a repeat
/// in words needs the due date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Serialize, Deserialize, TS, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[ts(rename = "ColumnField")]
pub enum Field {
    Title,
    Notes,
    Uid,
    Id,
    Parent,
    Priority,
    Completed,
    Done,
    Status,
    Due,
    Time,
    Start,
    Minutes,
    Length,
    WorkAt,
    Pinned,
    Someday,
    WaitingFor,
    Repeat,
    OriginalDue,
    TimeZone,
    FixedIn,
    Reminders,
    Project,
    Heading,
    ProjectArchived,
    Tags,
    Created,
    /// Kept in the notes, after the column's name.
    Other,
    Ignore,
}

impl Field {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether several columns can be this at once.
    pub(crate) fn takes_several(self) -> bool {
        matches!(self, Self::Notes | Self::Tags | Self::Other | Self::Ignore)
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let spelt = name.trim().to_lowercase().replace([' ', '-'], "_");
        Self::VARIANTS.iter().copied().find(|field| field.name() == spelt).ok_or_else(|| {
            let names: Vec<_> = Self::VARIANTS.iter().map(|field| field.name()).collect();
            let names = names.join(", ");
            Error::new(
                "unknown_field",
                text!("A task has no field called “{name}”.", "任务没有名为“{name}”的字段。"),
                text!("Choose one of these: {names}.", "请从以下字段中选择：{names}。"),
            )
        })
    }
}

/// Why a column was taken for its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ColumnBasis")]
pub enum Basis {
    Named,
    /// From part of its name, or from what it holds.
    Guessed,
    Chosen,
    /// It matches no field that is free.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "TableColumn")]
pub struct Column {
    /// As the header has it. One with no name of its own has its number, as in `#3`.
    pub name: String,
    pub field: Field,
    pub basis: Basis,
    /// Its first value.
    pub example: String,
}

impl Column {
    /// What to tell someone who has no preview, if the column may not have been read as they meant.
    pub fn notice(&self) -> Option<Text> {
        let (name, field) = (&self.name, self.field.name());
        match self.basis {
            Basis::Named | Basis::Chosen => None,
            Basis::Guessed => Some(text!(
                "Factotum guessed that the column “{name}” is the “{field}” field.",
                "已推测“{name}”列对应 {field} 字段。"
            )),
            Basis::Unknown => Some(text!(
                "The column “{name}” does not match any task field, so its contents are kept in the notes.",
                "“{name}”一列没有对应的字段，其内容已保留在备注中。"
            )),
        }
    }
}
