//! What the window and the terminal show of each built-in model.

use std::path::Path;

use base::{Error, Locking};
use serde::Serialize;
use ts_rs::TS;

use super::{BuiltIn, Installed, ModelRow};

#[derive(Clone, Debug, Serialize, TS)]
pub struct BuiltInModel {
    pub name: String,
    pub state: BuiltInState,
    /// Absent for a file of the user's own.
    pub download: Option<ModelDownload>,
    /// The bytes that it takes on the disk once it is ready.
    pub size: u64,
    /// Where it is, or will be.
    pub file: String,
    /// How far the download or the conversion has got, in bytes. The total is 0 in other states.
    pub completed: u64,
    pub total: u64,
    /// Why the last try to get it ready failed, or why its file cannot be found.
    pub problem: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ModelDownload {
    pub publisher: String,
    pub licence: String,
    /// In bytes, with the search model if that is still to come.
    pub size: u64,
    /// The free bytes that getting it ready needs.
    pub space_needed: u64,
    /// The address or folder that it would be fetched from.
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BuiltInState {
    Absent,
    /// Part of it is here, and this process is not fetching the rest.
    Paused,
    /// Another process is fetching it.
    Waiting,
    Downloading,
    /// It is being converted.
    Preparing,
    /// It is reading its fixed instructions, so that the first reply is quick.
    WarmingUp,
    Ready,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Progress {
    pub(super) state: BuiltInState,
    pub(super) completed: u64,
    pub(super) total: u64,
}

impl From<BuiltInState> for Progress {
    fn from(state: BuiltInState) -> Self {
        Self { state, completed: 0, total: 0 }
    }
}

impl BuiltIn {
    pub(super) fn describe_row(&self, row: &ModelRow) -> BuiltInModel {
        let (place, search) = (self.shelf.place(row), self.embedding.size_to_come());
        let at_rest = if place.file.is_file() {
            BuiltInState::Ready.into()
        } else if place.download.is_dir() {
            let (completed, total) = (row.release.arrived(&place.download), row.release.size());
            Progress { state: BuiltInState::Paused, completed, total: total + search }
        } else {
            BuiltInState::Absent.into()
        };
        let download = ModelDownload {
            publisher: row.publisher.clone(),
            licence: row.licence.clone(),
            size: row.release.size() + search,
            space_needed: row.space_needed() + search,
            source: self.source_of(row).map(|source| source.to_string()).unwrap_or_default(),
        };
        let model = self.describe(&row.name, &place.file, at_rest);
        let size = if model.size == 0 { row.size() } else { model.size };
        BuiltInModel { download: Some(download), size, ..model }
    }

    pub(super) fn describe_own(&self, Installed { name, file }: &Installed) -> BuiltInModel {
        let model = self.describe(name, file, BuiltInState::Ready.into());
        let missing = file.metadata().err().map(|cause| Error::file(file, &cause));
        BuiltInModel { problem: missing.or(model.problem), ..model }
    }

    fn describe(&self, name: &str, file: &Path, at_rest: Progress) -> BuiltInModel {
        let Progress { state, completed, total } = self.progress_of(name).unwrap_or(at_rest);
        BuiltInModel {
            name: name.to_owned(),
            state,
            download: None,
            size: file.metadata().map_or(0, |file| file.len()),
            file: file.display().to_string(),
            completed,
            total,
            problem: self.failures.locked().get(name).cloned(),
        }
    }
}
