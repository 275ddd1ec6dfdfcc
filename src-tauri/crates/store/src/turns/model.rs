use std::sync::Arc;

use base::{Error, Text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    ids::{ChatId, MessageId, TurnId},
    journal::model::Receipt,
    records::task::TaskLink,
    trials::SkillVersion,
};

/// One message from the user and all that came of it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Turn {
    pub id: TurnId,
    pub chat: ChatId,
    pub message: String,
    pub attached: Vec<Attached>,
    pub steps: Vec<Step>,
    pub state: TurnState,
    pub error: Option<Error>,
    pub receipt: Receipt,
    /// Whether to say that nothing changed, because a change was asked for, tried or claimed and
    /// none was made. It is worked out when the turn is shown.
    pub lacks_change: bool,
    pub model: String,
    /// The skill that guided it.
    pub skill: Option<String>,
    /// Which version of it, if it was on trial.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub skill_version: Option<SkillVersion>,
    /// The agent that last held it, unless the assistant did.
    pub agent: Option<String>,
    /// The first of the turns that it replaces once it has succeeded. Until then they are kept.
    pub replaces: Option<TurnId>,
    /// What the user has typed in place of its message, and not sent yet.
    pub edit: Option<String>,
    #[ts(type = "string")]
    pub started: Timestamp,
}

impl Turn {
    /// What the assistant said last, unless a step of another kind followed it.
    pub fn closing_words(&self) -> Option<&str> {
        if let Step::Text { text } = self.steps.last()? { Some(text) } else { None }
    }

    /// All that the assistant said.
    pub fn reply(&self) -> String {
        let texts = self.steps.iter().filter_map(|step| match step {
            Step::Text { text } => Some(text.trim()),
            Step::Reasoning { .. } | Step::Notice { .. } | Step::Call(_) => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TurnState {
    Running,
    Done,
    Stopped,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Step {
    Reasoning {
        text: String,
    },
    Text {
        text: String,
    },
    /// What the app told the model in the middle of the turn, such as why a hook kept it going.
    Notice {
        text: String,
    },
    Call(Box<Call>),
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Call {
    pub id: String,
    pub tool: String,
    pub arguments: Value,
    /// Absent while the call runs.
    pub outcome: Option<Outcome>,
    /// Only while it runs.
    pub progress: Option<Progress>,
    /// The turns of the sub-agents that it started.
    pub children: Vec<TurnId>,
    /// How the window shows it. This and `doing` are not stored: its tool adds them when it is shown.
    #[ts(type = "Card")]
    pub card: Value,
    /// What its line says while it runs.
    pub doing: Option<Text>,
    /// Whether the receipt already shows what it did. This is not stored either.
    pub in_receipt: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Progress {
    pub message: Option<String>,
    /// From 0 to 1, where the total is known.
    pub fraction: Option<f64>,
}

/// What goes to the model with a message: a file, or a server's resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attachment {
    pub label: String,
    pub text: String,
    /// Sent by the user, rather than fetched for a mention.
    pub uploaded: bool,
    pub file: Option<FileLink>,
    pub image: bool,
    /// The `data:` URL of an image that has no file.
    pub held: Option<Arc<str>>,
}

/// An [`Attachment`], as the person sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Attached {
    pub label: String,
    /// Absent for a server's resource, and in a private chat.
    pub file: Option<FileLink>,
    pub image: bool,
}

/// How a tool call ended, for the person. The model gets its data separately.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Outcome {
    /// One plain line, such as "Added “Pay rent”, due Friday".
    pub line: Text,
    /// The tasks that the call touched or found.
    pub tasks: Vec<TaskLink>,
    /// The start of a result that is worth reading, as plain text.
    pub text: Option<String>,
    /// The handle of a result that was too large to send whole.
    pub offloaded: Option<MessageId>,
    /// The files that the call made or changed.
    pub files: Vec<FileLink>,
    /// Why a search left out each file that it did, wholly or in part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Text>>", optional)]
    pub unread: Vec<Text>,
    /// How the calls that it made in its turn ended: the first of them, and all that cannot be undone.
    pub inner: Vec<Outcome>,
    /// As `data:` URLs.
    pub images: Vec<String>,
    pub error: Option<Error>,
    /// The server that the tool belongs to.
    pub source: Option<String>,
    /// Whether it may have done something that Undo cannot take back.
    pub irreversible: bool,
    /// Whether it was not run, because the same call had been made before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(skip)]
    pub skipped: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FileLink {
    /// Absolute.
    pub path: String,
    pub bytes: u64,
}

impl Outcome {
    /// Whether the person must hear of it, whoever made the call.
    pub fn left_something(&self) -> bool {
        self.irreversible || !self.files.is_empty()
    }

    /// What it did that cannot be undone: itself, or else the calls that did so for it.
    pub fn outside_actions(&self) -> Vec<&Self> {
        let inner: Vec<_> = self.inner.iter().flat_map(Self::outside_actions).collect();
        if self.irreversible && inner.is_empty() { vec![self] } else { inner }
    }
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self { line: error.message.clone(), error: Some(error), ..Self::default() }
    }
}
