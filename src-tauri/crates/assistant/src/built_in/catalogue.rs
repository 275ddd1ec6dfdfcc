//! The models that can be downloaded. Each is a row of `models.json`, and the first is the default.

use search::Release;
use serde::Deserialize;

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

    /// The most that it takes on the way.
    pub(super) fn peak_size(&self) -> u64 {
        match self.format {
            ModelFormat::Gguf => self.release.size(),
            ModelFormat::Safetensors { converted_size } => self.release.size() + converted_size,
        }
    }
}
