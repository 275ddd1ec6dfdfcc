use base::{Text, shorten};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;
use when::When;

use crate::ids::{BatchId, TurnId};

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
    /// Another device, by way of the server.
    Sync,
    /// Another app, over MCP. It chose the name itself.
    Client {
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
    /// Whether all of it is undone.
    pub undone: bool,
    pub undone_count: u32,
    /// The first fifty that the last Undo or Redo left as they are, because they had changed since.
    pub kept: Vec<Change>,
    /// Whether a turn made changes that the journal no longer has.
    pub expired: bool,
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
    /// What an edit made of a task, as a person would want to check it.
    pub values: Vec<FieldChange>,
    pub undone: bool,
    /// The name that a project had before it was given this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub renamed_from: Option<String>,
}

impl Change {
    /// A rename is stored as a deletion and an addition. This says whether it is that deletion.
    pub fn is_old_name(&self, all: &[Self]) -> bool {
        (self.kind, self.action) == (RecordKind::Project, Action::Deleted)
            && all.iter().any(|other| other.renamed_from.as_ref() == Some(&self.title))
    }

    /// Such as `added task 7 "Pay rent"`.
    pub fn for_model(&self) -> String {
        let Self { id, title, .. } = self;
        let title = json!(shorten(title, 120));
        let record = match self.kind {
            RecordKind::Task => format!("task {id} {title}"),
            RecordKind::Project => format!("project {title}"),
            RecordKind::Filter => format!("saved filter {title}"),
            RecordKind::Report => format!("report {title}"),
            RecordKind::File => format!("file {title}"),
            RecordKind::Conflict => format!("a sync conflict in {title}"),
        };
        match (self.action, &self.renamed_from) {
            (_, Some(old)) => format!("renamed {} to {record}", json!(old)),
            (Action::Added, _) => format!("added {record}"),
            (Action::Deleted, _) => format!("deleted {record}"),
            (Action::Settled, _) => format!("settled {record}"),
            (Action::Completed, _) => format!("completed {record}"),
            (Action::Reopened, _) => format!("reopened {record}"),
            (Action::Edited, _) if self.fields.is_empty() => format!("edited {record}"),
            (Action::Edited, _) => format!("edited {record} ({})", self.fields.join(", ")),
        }
    }
}

/// One field's old and new value. An absent one was empty.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FieldChange {
    pub field: String,
    pub label: Text,
    pub before: Option<FieldValue>,
    pub after: Option<FieldValue>,
}

/// A date is left for each front end to write in its own way.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(untagged)]
pub enum FieldValue {
    Date(When),
    Words(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RecordKind {
    Task,
    Project,
    /// A saved one.
    Filter,
    Report,
    File,
    /// Between two versions of a task, which a sync found.
    Conflict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Added,
    Edited,
    Completed,
    Reopened,
    Deleted,
    Settled,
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
