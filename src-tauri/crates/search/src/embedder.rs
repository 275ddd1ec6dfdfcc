//! The model's life: on disk or not, loaded on first use, let go when idle.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use base::{Error, Locking, Result, text};

use crate::{embedding::Embedding, encoder::Encoder, model::Model, tokenizer::Tokenizer};

const DOCUMENT_PIECES: usize = 512;
/// Bounds the wait before a turn. The rest of a long message still counts through its keywords.
const QUERY_PIECES: usize = 128;
const QUERIES_KEPT: usize = 8;

pub struct Embedder {
    folder: PathBuf,
    loaded: Mutex<Option<Arc<Loaded>>>,
    problem: Mutex<Option<Error>>,
    queries: Mutex<VecDeque<(String, Arc<Embedding>)>>,
    embedded: AtomicU64,
}

struct Loaded {
    tokenizer: Tokenizer,
    encoder: Encoder,
}

impl Embedder {
    /// Touches no file.
    pub fn new(models: PathBuf) -> Self {
        Self {
            folder: models.join(Model::CURRENT.id()),
            loaded: Mutex::default(),
            problem: Mutex::default(),
            queries: Mutex::default(),
            embedded: AtomicU64::default(),
        }
    }

    /// Where the model's files are, or will be.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether the model is on the disk, and has not failed to load.
    pub fn is_ready(&self) -> bool {
        let size = |name: &str| fs::metadata(self.folder.join(name)).map(|file| file.len()).ok();
        self.problem().is_none()
            && Model::CURRENT.parts().iter().all(|part| size(&part.name) == Some(part.size))
    }

    /// Why the files on the disk could not be used.
    pub fn problem(&self) -> Option<Error> {
        self.problem.locked().clone()
    }

    /// Returns `None` if there is no working model. Search then goes by keywords.
    pub fn embed(&self, document: &str) -> Option<Embedding> {
        self.encode(document, DOCUMENT_PIECES)
    }

    /// Like [`Self::embed`], but the last few are kept, since a turn searches several collections.
    pub fn embed_query(&self, query: &str) -> Option<Arc<Embedding>> {
        let mut queries = self.queries.locked();
        if let Some((_, embedding)) = queries.iter().find(|(known, _)| known == query) {
            return Some(embedding.clone());
        }
        let embedding = Arc::new(self.encode(query, QUERY_PIECES)?);
        queries.truncate(QUERIES_KEPT - 1);
        queries.push_front((query.to_owned(), embedding.clone()));
        Some(embedding)
    }

    /// Drops the kept queries, which are the only text that is held here.
    pub fn forget_queries(&self) {
        self.queries.locked().clear();
    }

    /// How many texts have gone through the model.
    pub fn embedded(&self) -> u64 {
        self.embedded.load(Ordering::Relaxed)
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded.locked().is_some()
    }

    /// Frees the model's memory until its next use.
    pub fn unload(&self) {
        self.forget_queries();
        *self.loaded.locked() = None;
        *self.problem.locked() = None;
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        crate::heap::give_back();
    }

    /// Deletes the model's files, and any part of a download.
    pub fn remove(&self) -> Result<()> {
        self.unload();
        match fs::remove_dir_all(&self.folder) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::file(&self.folder, &cause))
            }
            _ => Ok(()),
        }
    }

    fn encode(&self, text: &str, limit: usize) -> Option<Embedding> {
        let model = self.load()?;
        self.embedded.fetch_add(1, Ordering::Relaxed);
        self.working(model.encoder.encode(&model.tokenizer.encode(text, limit)))
    }

    fn load(&self) -> Option<Arc<Loaded>> {
        let mut loaded = self.loaded.locked();
        if !self.is_ready() {
            *loaded = None;
        } else if loaded.is_none() {
            #[cfg(all(target_os = "linux", target_env = "gnu"))]
            crate::heap::fix_thresholds();
            let Model { tokenizer, weights, .. } = Model::CURRENT;
            let json = self.working(fs::read(self.folder.join(&*tokenizer.name)))?;
            let tokenizer = self.working(Tokenizer::parse(&json))?;
            drop(json);
            let encoder = self.working(Encoder::load(&self.folder.join(&*weights.name)))?;
            *loaded = Some(Arc::new(Loaded { tokenizer, encoder }));
        }
        loaded.clone()
    }

    /// Keeps a failure for Settings to show.
    fn working<T>(&self, result: Result<T, impl std::fmt::Display>) -> Option<T> {
        let note = |cause| {
            *self.problem.locked() = Some(Error::new(
                "model_damaged",
                text!(
                    "The search model could not be read: {cause}",
                    "无法读取搜索模型，它的文件可能已损坏。"
                ),
                text!(
                    "Download the model again. Until then, search matches keywords only.",
                    "请重新下载该模型。在此之前只能按关键词搜索。"
                ),
            ));
        };
        result.map_err(note).ok()
    }
}
