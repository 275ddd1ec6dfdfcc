//! What the user is shown of calls that have not run yet.

use base::{Text, text};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

/// What a call would do, in the form that a person can judge.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Preview {
    /// Each hunk is a run of changed lines, with a few around it. `new` says that the file does not exist yet.
    /// `loses_formatting` says that a workbook or Word document is replaced, which is more than its text shows.
    File { path: String, hunks: Vec<Vec<DiffLine>>, new: bool, loses_formatting: bool },
    /// `writable` lists the granted folders that it can change.
    Shell { command: String, network: bool, confined: bool, writable: Vec<String> },
    /// `from` is the page that redirects to this one.
    Page { url: String, from: Option<String> },
    /// `message` is what each run is asked.
    Routine { action: RoutineAction, name: String, message: String, timing: store::Timing },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RoutineAction {
    Add,
    Change,
    Pause,
    Resume,
    Delete,
}

impl RoutineAction {
    /// The word that confirms it.
    pub fn verb(self) -> Text {
        match self {
            Self::Add => text!("Create", "创建"),
            Self::Change => text!("Save changes", "保存更改"),
            Self::Pause => text!("Pause", "暂停"),
            Self::Resume => text!("Resume", "恢复"),
            Self::Delete => text!("Delete", "删除"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DiffLine {
    pub kind: DiffKind,
    /// In the new file, or in the old one if it is removed.
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DiffKind {
    Added,
    Removed,
    Same,
}

/// As in a unified diff.
impl std::fmt::Display for DiffLine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sign = match self.kind {
            DiffKind::Added => '+',
            DiffKind::Removed => '-',
            DiffKind::Same => ' ',
        };
        writeln!(formatter, "{sign}{}", self.text)
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExpectedCall {
    pub step: Text,
    #[serde(flatten)]
    pub call: ExpectedTool,
    /// Whether it runs only if a later condition holds, or as a fallback.
    pub conditional: bool,
    /// What is called to take it back, if a later step fails.
    pub compensation: Option<ExpectedTool>,
    /// What its own approval would show, as far as that is known yet.
    pub preview: Option<Preview>,
    /// Whether it asks for itself too, when its turn comes.
    pub every_time: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExpectedTool {
    pub tool: String,
    pub source: Option<String>,
    pub arguments: Value,
    /// The arguments that wait on an earlier call. Their templates stand in for them.
    pub unknown: Vec<String>,
}

impl ExpectedTool {
    pub fn name(&self) -> String {
        self.source.as_ref().map_or(self.tool.clone(), |server| format!("{server}/{}", self.tool))
    }
}
