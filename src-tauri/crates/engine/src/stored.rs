//! Where the engine keeps its files, and how it tells one model's file from another.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use base::{Error, Result};
use sha2::{Digest, Sha256};

use crate::failure;

/// Changes when a file is replaced, and is far quicker to take than a digest of gigabytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub(crate) path: PathBuf,
    pub(crate) bytes: u64,
    pub(crate) modified: Option<SystemTime>,
}

impl Identity {
    pub(crate) fn of(file: &Path) -> Result<Self> {
        let found = fs::metadata(file).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => failure::missing(file),
            _ => Error::file(file, &cause),
        })?;
        Ok(Self { path: file.into(), bytes: found.len(), modified: found.modified().ok() })
    }
}

pub(crate) fn states_folder(models: &Path, file: &Path) -> PathBuf {
    models.join("states").join(short_digest(file.as_os_str().as_encoded_bytes()))
}

pub(crate) fn short_digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
