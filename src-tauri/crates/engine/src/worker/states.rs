//! Keeps what the model made of a fixed prefix on the disk, since reading it anew takes long.
//!
//! A file is llama.cpp's own, followed by a checksum of it.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use base::Result;
use llama_cpp_2::token::LlamaToken;
use tempfile::NamedTempFile;

use super::cache::Cache;
use crate::stored::{Identity, short_digest, states_folder};

/// Change this with llama.cpp's version, or with the settings of a [`Cache`].
const FORMAT: &str = "llama-cpp-2 0.1.161, 1";
/// One for each language, and one so that a changed prefix does not push out the other's.
const MOST_KEPT: usize = 3;
const CHECKSUM_BYTES: u64 = 4;

pub(super) struct States {
    folder: PathBuf,
    model: Identity,
}

impl States {
    pub(super) fn new(models: &Path, file: &Path) -> Result<Self> {
        Ok(Self { folder: states_folder(models, file), model: Identity::of(file)? })
    }

    pub(super) fn restore(&self, cache: &mut Cache, prefix: &[LlamaToken]) -> bool {
        let path = self.path(prefix);
        let Ok(file) = File::open(&path) else { return false };
        file.set_modified(SystemTime::now()).ok();
        is_whole(&file).unwrap_or(false) && cache.restore(&path, prefix)
    }

    /// `cache` must hold the prefix and nothing else.
    pub(super) fn save(&self, cache: &Cache) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        self.make_room()?;
        let fresh = NamedTempFile::new_in(&self.folder)?;
        if !cache.save(fresh.path()) {
            return Err(io::ErrorKind::WriteZero.into());
        }
        let mut file = fresh.as_file();
        let checksum = checksum(file)?;
        file.write_all(&checksum)?;
        fresh.persist(self.path(cache.held()))?;
        Ok(())
    }

    fn path(&self, prefix: &[LlamaToken]) -> PathBuf {
        let Identity { bytes, modified, .. } = &self.model;
        let since = modified.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        let mut key =
            format!("{FORMAT} {bytes} {}", since.unwrap_or_default().as_nanos()).into_bytes();
        key.extend(prefix.iter().flat_map(|token| token.0.to_le_bytes()));
        self.folder.join(short_digest(key)).with_extension("state")
    }

    /// Removes those that have gone unused the longest.
    fn make_room(&self) -> io::Result<()> {
        let mut kept: Vec<_> = self.folder.read_dir()?.flatten().collect();
        kept.sort_by_cached_key(|entry| {
            Reverse(entry.metadata().and_then(|it| it.modified()).ok())
        });
        for stale in kept.iter().skip(MOST_KEPT - 1) {
            fs::remove_file(stale.path()).ok();
        }
        Ok(())
    }
}

fn is_whole(mut file: &File) -> io::Result<bool> {
    let found = checksum(file.take(file.metadata()?.len().saturating_sub(CHECKSUM_BYTES)))?;
    let mut written = [0; CHECKSUM_BYTES as usize];
    file.read_exact(&mut written)?;
    Ok(found == written)
}

fn checksum(contents: impl Read) -> io::Result<[u8; CHECKSUM_BYTES as usize]> {
    let mut contents = BufReader::with_capacity(1 << 18, contents);
    let mut hasher = crc32fast::Hasher::new();
    loop {
        let part = contents.fill_buf()?;
        if part.is_empty() {
            return Ok(hasher.finalize().to_le_bytes());
        }
        hasher.update(part);
        let length = part.len();
        contents.consume(length);
    }
}
