//! One line of free text to a task.

mod details;
mod doubts;
mod marks;
mod scan;
mod settle;
mod title;

use std::ops::Range;

use base::Priority;
use jiff::{ZonedDateTime, civil::Date};
use serde::Serialize;
use ts_rs::TS;

use crate::{context::Context, lexer, reminder::Reminder, repeat::Repeat, when::When};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QuickAdd {
    /// Empty when the line is only a date.
    pub title: String,
    /// In the user's zone.
    pub due: Option<When>,
    /// `due` as a fixed moment, in the zone that it was given in and repeats in.
    pub fixed: Option<ZonedDateTime>,
    /// The line gave `due` a time of day, and left the day to be inferred.
    pub is_time_alone: bool,
    pub repeat: Option<Repeat>,
    /// The day to begin: the first of a range of days, whose last is `due`.
    pub start: Option<Date>,
    /// How long the task takes.
    pub minutes: Option<u32>,
    /// When to work on it, apart from its deadline.
    pub work_at: Option<When>,
    /// The line did not give `work_at`: it is the length counted back from the deadline.
    pub work_is_implied: bool,
    pub someday: bool,
    pub project: Option<String>,
    pub tags: Vec<String>,
    pub priority: Option<Priority>,
    /// The line asked for a reminder, as with "remind me" or 提醒我.
    pub remind: bool,
    /// The reminders that it gave a time for, as with "remind me 30 min before".
    pub reminders: Vec<Reminder>,
    /// In the order of the line.
    pub phrases: Vec<Phrase>,
}

/// A recognised part of the line. `start` and `end` count UTF-16 units, as JavaScript does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Phrase {
    pub kind: PhraseKind,
    pub start: u32,
    pub end: u32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PhraseKind {
    Due,
    Repeat,
    Length,
    Work,
    Reminder,
    Someday,
    Project,
    Tag,
    Priority,
    LeadIn,
}

/// Tokens that were recognised.
#[derive(Clone)]
struct Claim {
    kind: PhraseKind,
    tokens: Range<usize>,
    /// The title would lose its sense without them, as 准备明天的会议 would.
    stays: bool,
}

impl Claim {
    fn new(kind: PhraseKind, tokens: Range<usize>) -> Self {
        Self { kind, tokens, stays: false }
    }
}

/// Reads a line. `literal` holds the texts of phrases that the user turned back into plain text.
/// The names in `projects` need no quotes, though they have spaces.
pub fn quick_add(text: &str, cx: &Context, literal: &[String], projects: &[String]) -> QuickAdd {
    quick_add_into(text, cx, literal, projects, &|_| true)
}

/// The same, but a `#name` stays text unless the task `may_join` that project.
pub fn quick_add_into(
    text: &str,
    cx: &Context,
    literal: &[String],
    projects: &[String],
    may_join: &dyn Fn(&str) -> bool,
) -> QuickAdd {
    let mut task = QuickAdd::default();
    let mut tokens = lexer::split(text);
    marks::hide_literals(text, &mut tokens, literal);
    let mut claims = marks::read(text, &mut tokens, projects, may_join, &mut task);
    lexer::look_up(&mut tokens);
    claims.extend(scan::read(&tokens, cx).settle(&mut task));
    claims.sort_by_key(|claim| claim.tokens.start);

    let mut cuts = Vec::new();
    let mut byte = 0;
    let mut unit = 0u32;
    let mut advance = |to: usize| {
        let units = text[byte..to].encode_utf16().count();
        (byte, unit) = (to, unit.saturating_add(units.try_into().unwrap_or(u32::MAX)));
        unit
    };
    for Claim { kind, tokens: range, stays } in claims {
        let bytes = tokens[range.start].bytes.start..tokens[range.end - 1].bytes.end;
        let (start, end) = (advance(bytes.start), advance(bytes.end));
        task.phrases.push(Phrase { kind, start, end, text: text[bytes.clone()].to_owned() });
        if !stays {
            cuts.push(bytes);
        }
    }
    task.title = title::without(text, &cuts);
    task
}
