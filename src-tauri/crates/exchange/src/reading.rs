//! What comes of reading a file.

use std::collections::HashMap;

use base::{Error, Result, Text, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    column::{Basis, Choices, Column},
    format::Format,
    item::{Item, Project},
    words,
};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Problem {
    /// 0 if it is about the whole file.
    pub line: u32,
    pub reason: Text,
}

impl Problem {
    /// The reason, after the line that it is about.
    pub fn located(&self) -> Text {
        match (self.line, &self.reason) {
            (0, reason) => reason.clone(),
            (line, reason) => text!("Line {line}: {reason}", "第 {line} 行：{reason}", reason),
        }
    }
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
    /// Projects and headings that the file lists, whether or not they have tasks. A name may recur.
    pub projects: Vec<Project>,
    /// What a table's columns were taken for.
    pub columns: Vec<Column>,
    /// A workbook's sheets, whether or not they were read.
    pub sheets: Vec<String>,
}

impl Reading {
    pub(crate) fn empty(format: Format) -> Self {
        Self {
            format,
            items: Vec::new(),
            skipped: Vec::new(),
            warnings: Vec::new(),
            events: 0,
            projects: Vec::new(),
            columns: Vec::new(),
            sheets: Vec::new(),
        }
    }

    /// Adds one sheet of a workbook, or one file of a zip.
    pub(crate) fn append(&mut self, name: &str, part: Self) {
        let before = self.items.len();
        let moved = |item: Item| Item { parent: item.parent.map(|at| at + before), ..item };
        let named = |Problem { line, reason }| Problem {
            line,
            reason: text!("{name}: {reason}", "{name}：{reason}", reason),
        };
        self.items.extend(part.items.into_iter().map(moved));
        self.skipped.extend(part.skipped.into_iter().map(named));
        self.warnings.extend(part.warnings.into_iter().map(named));
        self.events += part.events;
        self.projects.extend(part.projects);
        self.columns.extend(part.columns);
    }

    /// A choice holds for a name in every table, so each is listed once, where it is in doubt.
    fn list_columns_once(&mut self) {
        let mut places = HashMap::new();
        for column in std::mem::take(&mut self.columns) {
            let key = Some(words::key(&column.name)).filter(|key| !key.is_empty());
            let key = key.unwrap_or_else(|| column.name.clone());
            let place = *places.entry(key).or_insert(self.columns.len());
            match self.columns.get_mut(place) {
                Some(had) if had.basis == Basis::Named && column.basis != Basis::Named => {
                    *had = column;
                }
                Some(_) => {}
                None => self.columns.push(column),
            }
        }
    }

    /// Refuses a choice that names no column, since it would be ignored.
    pub(crate) fn checked_against(mut self, choices: &Choices) -> Result<Self> {
        self.list_columns_once();
        let is_here = |name: &&String| self.columns.iter().any(|it| words::is_same(&it.name, name));
        let Some(name) = choices.keys().find(|name| !is_here(name)) else { return Ok(self) };
        let names: Vec<_> = self.columns.iter().map(|column| column.name.as_str()).collect();
        let next = match names.join(", ") {
            names if names.is_empty() => text!(
                "Columns can only be chosen for a table. Import this file without choosing columns.",
                "只有表格文件才能指定列。导入此文件时请不要指定列。"
            ),
            names => text!("Choose one of these: {names}.", "请从以下各列中选择：{names}。"),
        };
        let message =
            text!("The file has no column called “{name}”.", "文件中没有名为“{name}”的列。");
        Err(Error::new("unknown_column", message, next))
    }
}
