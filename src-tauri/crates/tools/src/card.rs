//! How a call is shown in the chat. The window must have a view for every kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Card {
    /// One line, which opens to the arguments and the result.
    Line,
    /// A change to tasks, projects or files. Once the receipt lists it, it needs no line.
    Change,
    /// The same, for a routine.
    Routine,
    /// A line whose arguments are in a server's own words, and are shown as they are. The names are
    /// those that people know, which the wire may have had to change.
    Server {
        server: String,
        tool: String,
    },
    /// A line whose result is a value rather than text.
    Value,
    /// A line about a memory that the user is asked to save or forget.
    Memory,
    /// A line about what was taken back. It shows on the receipt of the turn that made the change.
    Undo,
    Checklist {
        steps: Vec<PlanStep>,
    },
    /// The work of the agent that was given a job.
    Delegation,
    Handoff {
        agent: String,
    },
    /// A workflow's steps, as they run.
    Workflow,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct PlanStep {
    pub text: String,
    #[serde(default)]
    pub status: PlanStatus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlanStatus {
    #[default]
    Open,
    Doing,
    Done,
}
