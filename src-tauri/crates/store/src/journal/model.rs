use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::When;

use crate::{BatchId, TurnId};

/// Who started a turn or made a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Actor {
    Window,
    CommandLine,
    Assistant,
    /// One that the model wrote.
    Script,
    Hook,
    Agent {
        name: String,
    },
    Workflow {
        name: String,
    },
    Routine {
        name: String,
    },
}

/// Who makes a write, and under which turn. All the writes of one turn are one batch.
#[derive(Clone, Debug)]
pub struct Author {
    pub actor: Actor,
    pub turn: Option<TurnId>,
}

/// What one command or turn really wrote.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Receipt {
    /// Absent when nothing changed.
    pub batch: Option<BatchId>,
    pub count: u32,
    /// The first fifty.
    pub changes: Vec<Change>,
    pub undone: bool,
}

/// What happened to one record.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Change {
    pub kind: RecordKind,
    pub id: String,
    pub action: Action,
    pub title: String,
    pub due: Option<When>,
    /// The fields that an edit changed.
    pub fields: Vec<String>,
    pub undone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RecordKind {
    Task,
    Project,
    Report,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Added,
    Edited,
    Completed,
    Reopened,
    Deleted,
}

/// The outcome of an undo or a redo.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Reversal {
    pub batch: BatchId,
    pub count: u32,
    /// The first fifty.
    pub changes: Vec<Change>,
    /// Records that were changed again since, and so were left as they are.
    pub kept: Vec<Change>,
}

/// A write's result, with its receipt.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Written<T> {
    pub value: T,
    pub receipt: Receipt,
}
