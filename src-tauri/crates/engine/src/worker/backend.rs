//! Starts llama.cpp with the best code that there is for this processor.

use std::{
    fs, io,
    io::Write,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use llama_cpp_2::llama_backend::LlamaBackend;
use tempfile::NamedTempFile;

use super::native;

/// Each file's name and contents: the backends, best first, and then what they share.
const LIBRARIES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

pub(super) struct Backend {
    pub(super) llama: LlamaBackend,
    /// Whether one of [`LIBRARIES`] does the work, rather than the backend that is linked in.
    pub(super) is_unpacked: bool,
}

pub(super) fn start(models: &Path) -> &'static Backend {
    static BACKEND: OnceLock<Backend> = OnceLock::new();
    BACKEND.get_or_init(|| {
        let is_unpacked = LIBRARIES.split_last().is_some_and(|(_, backends)| {
            unpack(models).is_ok_and(|folder| {
                backends.iter().any(|(name, _)| native::swap_cpu_backend(&folder.join(name)))
            })
        });
        let mut llama = LlamaBackend::init().expect("llama.cpp to be started only here");
        llama.void_logs();
        Backend { llama, is_unpacked }
    })
}

/// A file is compared whole, so that one from another version, or a damaged one, is never run.
fn unpack(models: &Path) -> io::Result<PathBuf> {
    let folder = models.join("engine");
    fs::create_dir_all(&folder)?;
    for (name, contents) in LIBRARIES {
        let path = folder.join(name);
        if !fs::read(&path).is_ok_and(|found| found == *contents) {
            // Another worker may be running the old file, so it is replaced and not overwritten.
            let mut fresh = NamedTempFile::new_in(&folder)?;
            fresh.write_all(contents)?;
            fresh.persist(path)?;
        }
    }
    Ok(folder)
}
