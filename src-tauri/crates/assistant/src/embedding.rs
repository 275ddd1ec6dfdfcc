//! The search model: fetching it after a yes, and keeping the index's vectors up to date.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
};

use agent::Event;
use base::{Error, Locking, Result};
use jiff::{SignedDuration, Timestamp};
use search::{Model, Source};
use serde::{Deserialize, Serialize};
use store::{Store, Topic};
use tokio::sync::Notify;
use ts_rs::TS;

use crate::{commands::commands, events::Events};

const EMBEDDED_PER_TICK: usize = 16;
const UNLOAD_AFTER: SignedDuration = SignedDuration::from_mins(10);
/// A download's progress is announced this many times.
const PROGRESS_STEPS: u64 = 200;

#[derive(Clone, Debug, Serialize, TS)]
pub struct SearchModel {
    /// As [`Event::Download`] names it.
    pub name: &'static str,
    /// In every state but `ready`, search goes by keywords.
    pub state: SearchModelState,
    /// The download's size in bytes.
    pub size: u64,
    /// The address or folder that it would be fetched from.
    pub source: String,
    /// Whether the user chose that source.
    pub source_is_chosen: bool,
    /// Where it is kept.
    pub folder: String,
    /// Whether it is taking up memory now.
    pub loaded: bool,
    /// How many texts wait for their vectors.
    pub pending: usize,
    /// Why the last download failed, or why the model could not be read.
    pub problem: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SearchModelState {
    /// It may be offered.
    Absent,
    /// The user said no, so it is offered only in Settings.
    Declined,
    Downloading,
    Ready,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    declined: bool,
    source: Option<String>,
}

impl store::Setting for Choices {
    const KEY: &'static str = "search_model";
}

pub struct Embedding {
    store: Arc<Store>,
    events: Events,
    /// A mirror of Hugging Face.
    hub: Option<String>,
    /// Held for as long as a download runs.
    download: tokio::sync::Mutex<()>,
    cancel: Notify,
    failure: Mutex<Option<Error>>,
    indexing: AtomicBool,
    /// How many texts the model has embedded, and when that number last changed.
    last_use: Mutex<(u64, Timestamp)>,
}

#[commands]
impl Embedding {
    #[reads(Settings)]
    pub fn search_model(&self) -> Result<SearchModel> {
        let embedder = &self.store.embedder;
        let choices: Choices = self.store.settings().get()?;
        let state = if self.download.try_lock().is_err() {
            SearchModelState::Downloading
        } else if embedder.is_ready() {
            SearchModelState::Ready
        } else if choices.declined {
            SearchModelState::Declined
        } else {
            SearchModelState::Absent
        };
        let source = self.source();
        let failure = self.failure.locked().clone().or(source.clone().err());
        Ok(SearchModel {
            name: Model::CURRENT.name,
            size: Model::CURRENT.size(),
            source: source.map(|source| source.to_string()).unwrap_or_default(),
            source_is_chosen: choices.source.is_some(),
            folder: embedder.folder().display().to_string(),
            loaded: embedder.is_loaded(),
            pending: self.store.index().embed_pending(0)?,
            problem: failure.or(embedder.problem()).filter(|_| state != SearchModelState::Ready),
            state,
        })
    }

    fn decline_search_model(&self) -> Result<()> {
        self.store.settings().update(|choices: &mut Choices| choices.declined = true)
    }

    /// A mirror's address or a folder's path; nothing for `HF_ENDPOINT` or Hugging Face.
    fn set_search_model_source(&self, source: Option<String>) -> Result<()> {
        let source = source.filter(|source| !source.trim().is_empty());
        Source::parse(source.as_deref())?;
        *self.failure.locked() = None;
        self.store.settings().update(|choices: &mut Choices| choices.source = source)
    }

    /// Calling this is the user's yes. It returns when the model is there, or on cancelling.
    pub async fn download_search_model(&self) -> Result<()> {
        self.download_from(&self.source()?, drop).await
    }

    /// What has arrived is kept for the next try.
    async fn cancel_search_model_download(&self) -> Result<()> {
        self.cancel.notify_waiters();
        drop(self.download.lock().await);
        Ok(())
    }

    /// Vectors are kept, and serve again if the model comes back.
    pub async fn remove_search_model(&self) -> Result<()> {
        self.cancel_search_model_download().await?;
        self.store.embedder.remove()?;
        self.decline_search_model()
    }
}

impl Embedding {
    pub(crate) fn new(store: Arc<Store>, events: Events, hub: Option<String>) -> Self {
        Self {
            last_use: Mutex::new((0, store.now().timestamp())),
            store,
            events,
            hub,
            download: tokio::sync::Mutex::default(),
            cancel: Notify::new(),
            failure: Mutex::default(),
            indexing: AtomicBool::new(false),
        }
    }

    /// Fetches from a mirror or folder without remembering it.
    pub async fn fetch_search_model(&self, source: &str) -> Result<()> {
        self.download_from(&Source::parse(Some(source))?, drop).await
    }

    /// Makes every vector that is missing, if the model is there. Blocks.
    pub fn finish_indexing(&self) -> Result<()> {
        self.store.index().embed_pending(usize::MAX).map(drop)
    }

    /// Embeds a little of what is waiting, on a thread of its own so that no reminder is held up,
    /// or frees the model's memory if it has been idle.
    pub fn index_in_background(self: &Arc<Self>) {
        let embedder = &self.store.embedder;
        let (count, now) = (embedder.embedded(), self.store.now().timestamp());
        let mut last_use = self.last_use.locked();
        if last_use.0 != count {
            *last_use = (count, now);
        } else if now.duration_since(last_use.1) >= UNLOAD_AFTER && embedder.is_loaded() {
            self.store.index().rest();
        }
        let is_due =
            embedder.is_ready() && self.store.index().embed_pending(0).is_ok_and(|left| left > 0);
        if !is_due || self.indexing.swap(true, Ordering::AcqRel) {
            return;
        }
        let this = self.clone();
        std::thread::spawn(move || {
            match this.store.index().embed_pending(EMBEDDED_PER_TICK) {
                Ok(left) if left > 0 && this.store.embedder.is_ready() => {}
                Ok(_) => this.events.changed(Topic::Settings),
                Err(error) => tracing::warn!(code = &*error.code, "could not store vectors"),
            }
            this.indexing.store(false, Ordering::Release);
        });
    }

    /// Where models come from.
    pub(crate) fn source(&self) -> Result<Source> {
        match self.store.settings().get::<Choices>()?.source {
            Some(chosen) => Source::parse(Some(&chosen)),
            None => self.usual_source(),
        }
    }

    /// Where they come from if the user has not chosen in Settings.
    pub(crate) fn usual_source(&self) -> Result<Source> {
        Source::parse(self.hub.as_deref())
    }

    pub(crate) fn has_chosen_folder(&self) -> bool {
        matches!(self.source(), Ok(Source::Folder(_)))
    }

    /// The download's size in bytes, or 0 if the model is there.
    pub(crate) fn size_to_come(&self) -> u64 {
        if self.store.embedder.is_ready() { 0 } else { Model::CURRENT.size() }
    }

    pub(crate) async fn download_from(
        &self,
        source: &Source,
        mut on_progress: impl FnMut(u64),
    ) -> Result<()> {
        let cancelled = self.cancel.notified();
        let running = self.download.lock().await;
        *self.failure.locked() = None;
        self.events.changed(Topic::Settings);

        let (model, total) = (Model::CURRENT.name, Model::CURRENT.size());
        let mut announced = None;
        let progress = |completed| {
            on_progress(completed);
            let step = Some(completed * PROGRESS_STEPS / total);
            if std::mem::replace(&mut announced, step) != step {
                self.events.emit(Event::Download { model: model.to_owned(), completed, total });
            }
        };
        let result = tokio::select! {
            biased;
            () = cancelled => Ok(()),
            result = self.store.embedder.download(source, progress) => result,
        };
        *self.failure.locked() = result.clone().err();
        drop(running);
        self.events.changed(Topic::Settings);
        result
    }
}
