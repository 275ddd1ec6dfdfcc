//! The folders that the user has let the assistant use.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Setting;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Grant {
    /// Absolute, with no link in it.
    pub path: PathBuf,
    pub writable: bool,
    /// Whether its documents can be searched as notes.
    pub indexed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grants(pub Vec<Grant>);

impl Setting for Grants {
    const KEY: &'static str = "grants";
}
