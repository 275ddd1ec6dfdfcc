//! The built-in chat model: getting one, finding it, and removing it. Which model answers is up to
//! the providers.

mod catalogue;
mod failure;
mod getting;
mod shelf;
mod status;
mod work;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use agent::{Connection, Runner};
use base::{Error, Locking, Result};
use engine::Engine;
use store::Store;

pub(crate) use self::shelf::Installed;
pub use self::{
    catalogue::{ModelFormat, ModelRow},
    getting::Getting,
    status::{BuiltInModel, BuiltInState},
};
use self::{getting::Wanted, shelf::Shelf, work::Work};
use crate::{commands::commands, embedding::Embedding, events::Events};

pub struct BuiltIn {
    shelf: Shelf,
    /// The process's only one, so that a model is loaded once, whoever asks it.
    engine: Engine,
    runner: Arc<Runner>,
    embedding: Arc<Embedding>,
    events: Events,
    work: Mutex<Option<Work>>,
    /// Why the last try at each model failed.
    failures: Mutex<HashMap<String, Error>>,
}

#[commands]
impl BuiltIn {
    /// Those that can be downloaded, with the default first, and then the user's own files.
    #[command("built_in_models")]
    #[reads(Settings)]
    pub fn list(&self) -> Result<Vec<BuiltInModel>> {
        let rows = self.shelf.rows.iter().map(|row| self.describe_row(row));
        let own = self.shelf.own_files()?;
        Ok(rows.chain(own.iter().map(|own| self.describe_own(own))).collect())
    }

    /// What has arrived is kept for the next try.
    async fn pause_model_download(&self) -> Result<()> {
        self.stop().await;
        self.set_wanted(None)
    }
}

impl BuiltIn {
    /// Touches no file, and starts no process.
    pub(crate) fn new(
        store: Arc<Store>,
        runner: Arc<Runner>,
        embedding: Arc<Embedding>,
        events: Events,
        rows: Vec<ModelRow>,
        folder: PathBuf,
        worker: PathBuf,
    ) -> Self {
        Self {
            engine: Engine::new(worker, folder.clone()),
            shelf: Shelf { store, folder, rows },
            runner,
            embedding,
            events,
            work: Mutex::default(),
            failures: Mutex::default(),
        }
    }

    pub fn model(&self, name: &str) -> Result<BuiltInModel> {
        let is_named = |model: &BuiltInModel| model.name.eq_ignore_ascii_case(name.trim());
        self.list()?.into_iter().find(is_named).ok_or_else(|| failure::unknown(name))
    }

    pub(crate) fn installed(&self) -> Result<Vec<Installed>> {
        self.shelf.installed()
    }

    /// The one that answers: the preferred one if it is here, or else any that is, or else one that
    /// is on its way.
    pub(crate) fn usual(&self, preferred: Option<&str>) -> Result<Option<String>> {
        let installed = self.installed()?;
        let here = installed.iter().find(|model| Some(&*model.name) == preferred);
        let here = here.or(installed.first()).map(|model| &model.name);
        let mut names = self.shelf.rows.iter().map(|row| &row.name);
        Ok(here.or_else(|| names.find(|name| self.why_not_ready(name).is_some())).cloned())
    }

    /// Nothing if it is neither here nor on its way.
    pub(crate) fn find(&self, name: &str) -> Result<Option<Installed>> {
        match self.why_not_ready(name) {
            Some(error) => Err(error),
            None => Ok(self.installed()?.into_iter().find(|model| model.name == name)),
        }
    }

    /// Fails if there is a model of this name whose file is not on this computer.
    pub(crate) fn check_is_here(&self, name: &str) -> Result<()> {
        match self.model(name) {
            Ok(model) if Path::new(&model.file).is_file() => Ok(()),
            Ok(BuiltInModel { download: None, problem: Some(problem), .. }) => Err(problem),
            Ok(model) => Err(failure::absent(&model.name)),
            Err(_) => Ok(()),
        }
    }

    pub(crate) fn why_not_ready(&self, name: &str) -> Option<Error> {
        if self.progress_of(name).is_some() {
            return Some(failure::under_way(name));
        }
        self.shelf.unfinished().any(|row| row.name == name).then(|| failure::unfinished(name))
    }

    pub(crate) async fn connect(&self, Installed { name, file }: Installed) -> Connection {
        Connection::new(self.engine.model(file, name), None).await
    }

    pub(crate) fn load_early(&self, Installed { name, file }: Installed) {
        self.engine.model(file, name).warm();
    }

    /// Frees its memory and its saved states, and its file unless that is the user's own.
    pub(crate) async fn remove(&self, name: &str) -> Result<()> {
        if self.progress_of(name).is_some() {
            self.pause_model_download().await?;
        }
        let file = match self.shelf.row(name) {
            Some(row) => self.shelf.place(row).file,
            None => self.shelf.forget_own_file(name)?.file,
        };
        self.engine.unload_model(&file);
        self.shelf.row(name).map_or(Ok(()), |row| self.delete_download(row))?;
        self.engine.forget_states(&file);
        self.failures.locked().remove(name);
        Ok(())
    }

    /// Goes on with a download that quitting the app cut off.
    pub(crate) fn resume(self: &Arc<Self>) -> Result<()> {
        let Wanted(Some(name)) = self.shelf.store.settings().get()? else { return Ok(()) };
        let has_begun = |row| self.shelf.place(row).folder.is_dir();
        if self.shelf.row(&name).is_some_and(has_begun) {
            self.begin_download(Some(&name), None)?.finish_in_background()?;
        }
        Ok(())
    }

    pub(crate) async fn shutdown(&self) {
        self.stop().await;
        self.engine.unload();
    }
}
