//! What passes between the app and its worker, as lines of JSON.

use std::path::PathBuf;

use base::Result;
use llm::{Reply, Request, Usage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Followed by the models' folder, and the milliseconds without work after which to exit.
pub(crate) const WORKER_FLAG: &str = "--model-worker";

/// Jobs are numbered from 1 up, and done in that order.
#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    Do(u64, Job),
    Stop(u64),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Job {
    /// Gives [`Header`].
    ReadHeader {
        file: PathBuf,
    },
    /// Gives [`Facts`].
    Inspect {
        file: PathBuf,
    },
    /// Fills `out`, which must exist.
    Convert {
        checkpoint: PathBuf,
        out: PathBuf,
    },
    Load {
        file: PathBuf,
    },
    /// Gives [`Answer`].
    Complete {
        file: PathBuf,
        request: Request,
    },
}

impl Job {
    /// The model that must be in memory for it.
    pub(crate) fn model(&self) -> Option<&PathBuf> {
        match self {
            Self::Load { file } | Self::Complete { file, .. } => Some(file),
            Self::ReadHeader { .. } | Self::Inspect { .. } | Self::Convert { .. } => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Progress(u64, Progress),
    Done(u64, Result<Value>),
    /// The worker exits for want of work. A job that crossed with this was not begun.
    Leaving,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Progress {
    Converted {
        done: u64,
        total: u64,
    },
    /// `text` is for the user, and is empty while a call is being written.
    Wrote {
        text: String,
        bytes: usize,
        usage: Usage,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Answer {
    pub(crate) reply: Reply,
    pub(crate) usage: Usage,
    pub(crate) cut_short: bool,
    pub(crate) openings: Vec<(String, f32)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) parameters: u64,
    /// In tokens.
    pub(crate) window: u32,
}

/// What a model's file says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub name: String,
    pub parameters: u64,
}
