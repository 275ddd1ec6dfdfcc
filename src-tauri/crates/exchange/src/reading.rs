//! What comes of reading a file.

use base::Text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{format::Format, item::Item};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Problem {
    pub line: u32,
    pub reason: Text,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub format: Format,
    /// In the file's order, except that a parent is moved ahead of its first subtask.
    pub items: Vec<Item>,
    /// Rows that were not imported.
    pub skipped: Vec<Problem>,
    /// What the user should know about the rest, such as a date that was kept in the notes.
    pub warnings: Vec<Problem>,
    /// How many of the skipped rows are a calendar's events.
    pub events: u32,
}
