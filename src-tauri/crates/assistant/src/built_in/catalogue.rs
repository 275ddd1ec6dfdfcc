//! The models that can be downloaded. Each is a row of `models.json`, and the first is the default.

use search::Release;
use serde::Deserialize;

/// Left free for the model's saved states, and for the user's data if it is on the same disk.
const SPARE_SPACE: u64 = 500_000_000;

#[derive(Clone, Debug, Deserialize)]
pub struct ModelRow {
    /// Chats keep it as their model's name, so it never changes.
    pub name: String,
    pub publisher: String,
    pub licence: String,
    #[serde(flatten)]
    pub release: Release,
    #[serde(flatten)]
    pub format: ModelFormat,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "format", rename_all = "snake_case")]
pub enum ModelFormat {
    /// The release is one file, which is used as it is.
    Gguf,
    /// The release is converted on this computer, to about this many bytes, and then deleted.
    Safetensors { converted_size: u64 },
}

impl ModelRow {
    pub fn shipped() -> Vec<Self> {
        serde_json::from_str(include_str!("models.json")).expect("valid rows")
    }

    /// What it takes on the disk once it is ready.
    pub(super) fn size(&self) -> u64 {
        match self.format {
            ModelFormat::Gguf => self.release.size(),
            ModelFormat::Safetensors { converted_size } => converted_size,
        }
    }

    /// The download and the converted file are both on the disk for a while.
    pub(super) fn space_needed(&self) -> u64 {
        let converted = match self.format {
            ModelFormat::Gguf => 0,
            ModelFormat::Safetensors { converted_size } => converted_size,
        };
        self.release.size() + converted + SPARE_SPACE
    }
}
