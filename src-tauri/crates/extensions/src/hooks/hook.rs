//! One hook, and when it applies.

use std::{fmt, time::Duration};

use regex::Regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::tool_names::names_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum HookEvent {
    SessionStart,
    UserPromptSubmit,
    PreToolUse,
    PostToolUse,
    SubagentStop,
    Stop,
    SessionEnd,
}

impl HookEvent {
    pub(super) fn named(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }

    pub(super) fn has_matcher(self) -> bool {
        !matches!(self, Self::UserPromptSubmit | Self::Stop)
    }

    /// Claude Code's limits. The one on `SessionEnd` is short because quitting waits for it.
    pub(super) fn limit(self, asked: Option<Duration>) -> Duration {
        match (self, asked) {
            (Self::SessionEnd, Some(asked)) => asked.min(Duration::from_secs(60)),
            (_, Some(asked)) => asked.min(Duration::from_hours(24)),
            (Self::SessionEnd, None) => Duration::from_millis(1_500),
            (Self::UserPromptSubmit, None) => Duration::from_secs(30),
            (_, None) => Duration::from_secs(600),
        }
    }
}

impl fmt::Display for HookEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Clone, Debug)]
pub struct Hook {
    pub(super) event: HookEvent,
    pub(super) matcher: Matcher,
    pub(super) command: String,
    /// If there are arguments, the command is a program that is run with no shell.
    pub(super) arguments: Option<Vec<String>>,
    pub(super) limit: Duration,
    pub(super) blocks_on_failure: bool,
    /// False for one with an `if`, which runs for more calls than its author meant to allow.
    pub(super) may_allow: bool,
}

impl Hook {
    pub fn command_line(&self) -> String {
        let words = [&self.command].into_iter().chain(self.arguments.iter().flatten());
        words.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// The name by which its matcher knows a tool, or a session's source or reason, if it does.
    pub fn name_for<'a>(&self, subject: &'a str) -> Option<&'a str> {
        names_of(subject).find(|name| self.matcher.matches(name))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) enum Matcher {
    #[default]
    All,
    Names(String),
    Pattern(Regex),
}

impl Matcher {
    pub(super) fn new(text: &str) -> Option<Self> {
        let is_plain = |character: char| character.is_alphanumeric() || "_- ,|".contains(character);
        match text.trim() {
            "" | "*" => Some(Self::All),
            names if names.chars().all(is_plain) => Some(Self::Names(names.to_owned())),
            pattern => Regex::new(pattern).ok().map(Self::Pattern),
        }
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Self::All => "",
            Self::Names(names) => names,
            Self::Pattern(pattern) => pattern.as_str(),
        }
    }

    fn matches(&self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::Names(names) => names.split(['|', ',']).any(|listed| listed.trim() == name),
            Self::Pattern(pattern) => pattern.is_match(name),
        }
    }
}
