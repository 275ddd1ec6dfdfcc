//! Keeps the indexed folders fresh, and reports on them.

mod survey;
mod words;

use std::{
    cell::Cell,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use base::{Error, Locking, Result};
use extensions::watcher::Watcher;
use sandbox::Worker;
use serde::Serialize;
use store::{SkippedNote, Store, Topic};
use tokio::sync::Notify;
use ts_rs::TS;

use self::survey::survey;
pub(crate) use self::words::ReadWords;
use crate::{
    commands::commands,
    events::{Events, next_change},
};

/// A transaction holds this many files, or fewer if they took long to read. Other writers wait
/// for one at most.
const BATCH: usize = 16;
const BATCH_TIME: Duration = Duration::from_millis(40);
/// Erasing costs more than adding, since no trace is left.
const REMOVED_AT_ONCE: usize = 4;
const ANNOUNCE_EVERY: Duration = Duration::from_millis(300);
/// So that a folder that never stops changing is not walked without pause.
const REST: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Serialize, TS)]
pub struct NoteFolder {
    pub path: PathBuf,
    pub indexed: u32,
    /// The documents in it, skipped ones included.
    pub total: u32,
    pub running: bool,
    pub skipped: Vec<SkippedNote>,
    /// Why the folder itself could not be indexed.
    pub error: Option<Error>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Progress {
    total: u32,
    done: bool,
    error: Option<Error>,
}

pub struct Notes {
    pub(crate) store: Arc<Store>,
    pub(crate) events: Events,
    pub(crate) reader: Worker,
    pub(crate) progress: Mutex<HashMap<PathBuf, Progress>>,
    /// Held for a whole pass over the folders.
    pub(crate) passing: Mutex<()>,
}

#[commands]
impl Notes {
    #[reads(Folders)]
    pub fn note_folders(&self) -> Result<Vec<NoteFolder>> {
        let describe = |path: PathBuf| {
            let Progress { total, done, error } =
                self.progress.locked().get(&path).cloned().unwrap_or_default();
            let (indexed, skipped) = self.store.notes().tally(&path)?;
            let total = total.max(indexed + skipped.len() as u32);
            Ok(NoteFolder { path, indexed, total, running: !done, skipped, error })
        };
        self.store.notes().folders()?.into_iter().map(describe).collect()
    }
}

impl Notes {
    /// Never returns.
    pub(crate) async fn keep_indexed(self: &Arc<Self>) {
        let stale = Arc::new(Notify::new());
        let index = async {
            loop {
                stale.notified().await;
                if let Err(error) = self.settle().await {
                    tracing::warn!(code = &*error.code, "the notes could not be indexed");
                }
                tokio::time::sleep(REST).await;
            }
        };
        tokio::join!(self.watch_note_folders(stale.clone()), index);
    }

    /// Brings the index up to date with the folders, for a process with no background work.
    pub(crate) async fn settle(self: &Arc<Self>) -> Result<()> {
        // The pass stops when this future is dropped, so that quitting does not wait for a whole folder.
        let (notes, waiting) = (self.clone(), Arc::new(()));
        let waiter = Arc::downgrade(&waiting);
        let pass = move || notes.index_folders(&|| waiter.strong_count() > 0);
        base::blocking(pass).await
    }

    async fn watch_note_folders(&self, stale: Arc<Notify>) {
        let (mut events, mut watched, mut _watcher) = (self.events.subscribe(), None, None);
        loop {
            let folders = self.store.notes().folders().ok();
            if let Some(folders) = folders.filter(|now| watched.as_ref() != Some(now)) {
                let (roots, changed) = (folders.clone(), stale.clone());
                let start = move || {
                    let start = || Watcher::start(roots.clone(), move || changed.notify_one());
                    let failed = |error: &Error| {
                        tracing::warn!(code = &*error.code, "notes are not watched")
                    };
                    (!roots.is_empty()).then(start)?.inspect_err(failed).ok()
                };
                _watcher = tokio::task::spawn_blocking(start).await.ok();
                watched = Some(folders);
                stale.notify_one();
            }
            next_change(&mut events, &[Topic::Folders, Topic::All]).await;
        }
    }

    fn index_folders(&self, is_awaited: &dyn Fn() -> bool) -> Result<()> {
        let (store, _passing) = (&self.store, self.passing.locked());
        while is_awaited() {
            let (folders, is_outdated) = (store.notes().folders()?, Cell::new(false));
            // The pass starts over once the grants have changed, even if they change back.
            let is_wanted = || {
                let is_same = store.notes().folders().is_ok_and(|now| now == folders);
                is_outdated.set(is_outdated.get() || !is_same || !is_awaited());
                !is_outdated.get()
            };
            self.progress.locked().retain(|folder, _| folders.contains(folder));
            for gone in store.notes().stored_folders()?.iter().filter(|one| !folders.contains(one))
            {
                self.remove_notes(
                    gone,
                    store.notes().stamps(gone)?.into_keys().collect(),
                    &is_wanted,
                )?;
            }
            for folder in &folders {
                let result = self.index_folder(folder, &is_wanted);
                let total = *result.as_ref().unwrap_or(&0);
                if is_wanted() {
                    self.set_progress(folder, Progress { total, done: true, error: result.err() });
                }
            }
            if is_wanted() {
                break;
            }
        }
        Ok(())
    }

    /// Returns how many documents the folder has.
    fn index_folder(&self, folder: &Path, is_wanted: &dyn Fn() -> bool) -> Result<u32> {
        let mut files = survey(folder, &self.store)?;
        let total = files.len() as u32;
        let mut stored = self.store.notes().stamps(folder)?;
        files.retain(|file| stored.remove(&file.key()).as_ref() != Some(&file.stamp));
        if files.is_empty() && stored.is_empty() {
            return Ok(total);
        }
        self.set_progress(folder, Progress { total, done: false, error: None });
        self.remove_notes(folder, stored.into_keys().collect(), is_wanted)?;

        let (mut files, mut announced) = (files.into_iter().peekable(), Instant::now());
        while files.peek().is_some() && is_wanted() {
            let (began, mut notes) = (Instant::now(), Vec::new());
            while notes.len() < BATCH
                && (notes.is_empty() || began.elapsed() < BATCH_TIME)
                && let Some(file) = files.next()
            {
                notes.push(file.into_note(&self.reader, folder));
            }
            self.store.notes().put(folder, &notes)?;
            if announced.elapsed() >= ANNOUNCE_EVERY {
                announced = Instant::now();
                self.events.changed(Topic::Folders);
            }
        }
        Ok(total)
    }

    fn remove_notes(
        &self,
        folder: &Path,
        paths: Vec<String>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<()> {
        for some in paths.chunks(REMOVED_AT_ONCE).take_while(|_| is_wanted()) {
            self.store.notes().remove(folder, some)?;
            // The writer's lock is not fair, so another writer needs a gap.
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    fn set_progress(&self, folder: &Path, progress: Progress) {
        let before = self.progress.locked().insert(folder.to_owned(), progress.clone());
        if before != Some(progress) {
            self.events.changed(Topic::Folders);
        }
    }
}
