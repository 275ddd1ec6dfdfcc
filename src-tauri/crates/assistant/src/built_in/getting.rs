//! Takes a model through its stages: the checks, the download, the conversion and the warm-up.

use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::Arc,
};

use base::{Error, Result};
use search::Source;
use serde::{Deserialize, Serialize};
use store::Setting;

use super::{
    BuiltIn, BuiltInState, Installed, ModelFormat, ModelRow, failure, shelf::Place,
    status::Progress, work::Claim,
};

/// The model whose download goes on by itself when the app starts again.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Wanted(pub(super) Option<String>);

impl Setting for Wanted {
    const KEY: &'static str = "wanted_model";
}

/// A model that has passed the checks, and has yet to be got ready.
pub struct Getting {
    claim: Claim,
    model: Installed,
    /// Absent for a file of the user's own.
    download: Option<(ModelRow, Source)>,
}

impl BuiltIn {
    /// With no name, the model that is here or has been begun, or else the default one.
    pub(crate) fn begin_download(
        self: &Arc<Self>,
        name: Option<&str>,
        source: Option<Source>,
    ) -> Result<Getting> {
        let shelf = &self.shelf;
        let here = || shelf.rows.iter().find(|row| shelf.place(row).file.is_file());
        let row = match name {
            Some(name) => shelf.row(name),
            None => here().or_else(|| shelf.unfinished().next()).or(shelf.rows.first()),
        };
        let row = row.ok_or_else(|| failure::unknown(name.unwrap_or_default()))?;
        let source = source.map_or_else(|| self.source_of(row), Ok)?;
        let place = shelf.place(row);
        engine::check_machine(row.size())?;
        let progress = if place.file.is_file() {
            BuiltInState::WarmingUp.into()
        } else {
            let completed = row.release.arrived(&place.download);
            self.check_space(row, completed)?;
            let total = row.release.size() + self.embedding.size_to_come();
            Progress { state: BuiltInState::Downloading, completed, total }
        };
        Ok(Getting {
            claim: self.claim(&row.name, progress)?,
            model: Installed { name: row.name.clone(), file: place.file },
            download: Some((row.clone(), source)),
        })
    }

    pub(crate) async fn begin_own_file(self: &Arc<Self>, file: &Path) -> Result<Getting> {
        let unreadable = |cause| Error::file(file, &cause);
        let file = std::path::absolute(file).map_err(unreadable)?;
        engine::check_machine(file.metadata().map_err(unreadable)?.len())?;
        self.engine.inspect(&file).await?;
        let model = self.shelf.add_own_file(&file)?;
        let claim = self.claim(&model.name, BuiltInState::WarmingUp.into())?;
        Ok(Getting { claim, model, download: None })
    }

    /// The source that the user chose, unless that is a folder with only the search model in it.
    pub(super) fn source_of(&self, row: &ModelRow) -> Result<Source> {
        match self.embedding.source()? {
            Source::Folder(folder) if row.release.arrived(&folder) < row.release.size() => {
                self.embedding.usual_source()
            }
            source => Ok(source),
        }
    }

    fn check_space(&self, row: &ModelRow, arrived: u64) -> Result<()> {
        let folder = &self.shelf.folder;
        fs::create_dir_all(folder).map_err(|cause| Error::file(folder, &cause))?;
        let needed = row.space_needed() - arrived + self.embedding.size_to_come();
        // A file system that does not tell is given the benefit of the doubt.
        match fs4::available_space(folder) {
            Ok(free) if free < needed => {
                Err(failure::too_little_space(&row.name, folder, needed, free))
            }
            _ => Ok(()),
        }
    }

    /// Deletes the model and any part of its download, unless another process is fetching it.
    pub(super) fn delete_download(&self, row: &ModelRow) -> Result<()> {
        let Place { folder, lock, .. } = self.shelf.place(row);
        let lock = File::open(lock).ok();
        if lock.as_ref().is_some_and(is_held) {
            return Err(failure::busy(&row.name));
        }
        delete(&folder)
    }

    pub(super) fn set_wanted(&self, name: Option<&str>) -> Result<()> {
        self.shelf.store.settings().update(|Wanted(wanted)| *wanted = name.map(str::to_owned))
    }
}

impl Getting {
    pub fn name(&self) -> &str {
        &self.model.name
    }

    /// Returns when the model is ready, or on pausing. Dropping the future pauses it too.
    pub async fn finish(self) -> Result<()> {
        let work = async {
            if let Some((row, source)) = &self.download {
                self.install(row, source).await?;
            }
            self.warm_up().await
        };
        let Some(result) = self.claim.run(work).await else { return Ok(()) };
        // The write also tells a window that the command line has fetched a model.
        self.claim.owner.set_wanted(None)?;
        result
    }

    /// Goes on whether or not the window stays open, and again after a restart.
    pub(crate) fn finish_in_background(self) -> Result<()> {
        self.claim.owner.set_wanted(self.download.is_some().then_some(self.name()))?;
        // A failure is kept with the model.
        tokio::spawn(base::apart(self.finish()));
        Ok(())
    }

    async fn install(&self, row: &ModelRow, source: &Source) -> Result<()> {
        let place = self.claim.owner.shelf.place(row);
        if File::open(&place.lock).is_ok_and(|lock| is_held(&lock)) {
            self.claim.report(BuiltInState::Waiting.into());
        }
        let _turn = search::take_turn(&place.lock).await?;
        if place.file.is_file() {
            self.bring_search_model(source, 0, 0).await;
        } else {
            self.fetch(row, source, &place).await?;
            self.prepare(row, &place).await?;
        }
        delete(&place.download)
    }

    async fn fetch(&self, row: &ModelRow, source: &Source, place: &Place) -> Result<()> {
        let folder = &place.download;
        fs::create_dir_all(folder).map_err(|cause| Error::file(folder, &cause))?;
        let (arrived, size) = (row.release.arrived(folder), row.release.size());
        let search = self.bring_search_model(source, arrived, size).await;
        // Files that are here are checked again first, which must not look like a new start.
        let progress = |done: u64| self.report_download(search + done.max(arrived), search + size);
        row.release.download(source, folder, progress).await
    }

    /// Returns the bytes that this added to the download, of which `arrived` of `size` are the chat
    /// model's. Chats work without the search model, so a failure is only kept with that model.
    async fn bring_search_model(&self, source: &Source, arrived: u64, size: u64) -> u64 {
        let embedding = &self.claim.owner.embedding;
        let search = embedding.size_to_come();
        let source = match source {
            Source::Hub(_) if !embedding.has_chosen_folder() => Ok(source.clone()),
            _ => embedding.source(),
        };
        if let Some(source) = source.ok().filter(|_| search > 0) {
            let progress = |completed| self.report_download(arrived + completed, size + search);
            embedding.download_from(&source, progress).await.ok();
        }
        search
    }

    fn report_download(&self, completed: u64, total: u64) {
        self.claim.report(Progress { state: BuiltInState::Downloading, completed, total });
    }

    async fn prepare(&self, row: &ModelRow, Place { download, file, .. }: &Place) -> Result<()> {
        match (row.format, &row.release.files[..]) {
            (ModelFormat::Gguf, [only]) => fs::rename(download.join(&*only.name), file)
                .map_err(|cause| Error::file(file, &cause)),
            (ModelFormat::Gguf, _) => Err(Error::internal("a GGUF row must have one file")),
            (ModelFormat::Safetensors { .. }, _) => {
                let state = BuiltInState::Preparing;
                self.claim.report(state.into());
                let mut progress =
                    |completed, total| self.claim.report(Progress { state, completed, total });
                self.claim.owner.engine.convert(download, file, &mut progress).await
            }
        }
    }

    async fn warm_up(&self) -> Result<()> {
        let owner = &self.claim.owner;
        self.claim.report(BuiltInState::WarmingUp.into());
        // A large model has nothing to rehearse, and its file may still be damaged.
        owner.engine.inspect(&self.model.file).await?;
        owner.runner.rehearse(&owner.connect(self.model.clone()).await).await
    }
}

/// Takes the lock if it is free.
fn is_held(lock: &File) -> bool {
    matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))
}

fn delete(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::file(folder, &cause)),
        _ => Ok(()),
    }
}
