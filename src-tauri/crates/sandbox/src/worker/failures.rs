//! The jobs that broke down: a file for each, named by its digest, so that processes need no lock.

use std::fs;

use base::{Error, Home, Result};

use super::Breakdown;

const FOLDER: &str = "unreadable";
const MAX_KEPT: usize = 1_000;

pub(super) struct Failures(pub(super) Home);

impl Failures {
    pub(super) fn recall(&self, digest: &str) -> Option<Breakdown> {
        serde_json::from_slice(&fs::read(self.0.path().join(FOLDER).join(digest)).ok()?).ok()
    }

    pub(super) fn remember(&self, digest: &str, breakdown: Breakdown) {
        if let Err(error) = self.write(digest, breakdown) {
            tracing::warn!(code = &*error.code, "a job that broke down will be tried again");
        }
    }

    fn write(&self, digest: &str, breakdown: Breakdown) -> Result<()> {
        let folder = self.0.folder(FOLDER)?;
        let entries = folder.read_dir().map_err(|cause| Error::file(&folder, &cause))?;
        let kept: Vec<_> = entries.flatten().collect();
        if kept.len() >= MAX_KEPT {
            let written = |entry: &&fs::DirEntry| entry.metadata().ok()?.modified().ok();
            if let Some(oldest) = kept.iter().min_by_key(written) {
                fs::remove_file(oldest.path()).ok();
            }
        }
        let json = serde_json::to_string(&breakdown).map_err(Error::internal)?;
        base::write_file(&folder.join(digest), json)
    }
}
