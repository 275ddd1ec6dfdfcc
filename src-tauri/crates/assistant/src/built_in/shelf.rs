//! Which models are on this computer, and where.
//!
//! A downloaded model is known by its file alone, so every data folder that shares the folder of
//! models can use it. The user's own files are remembered in the settings.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use base::Result;
use serde::{Deserialize, Serialize};
use store::{Setting, Store};

use super::{ModelRow, failure};

/// A model that needs no download.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Installed {
    pub(crate) name: String,
    pub(crate) file: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
struct OwnFiles(Vec<Installed>);

impl Setting for OwnFiles {
    const KEY: &'static str = "model_files";
}

/// Where a row's files are, or will be.
pub(super) struct Place {
    pub(super) folder: PathBuf,
    pub(super) download: PathBuf,
    /// It gets this name only when it is whole.
    pub(super) file: PathBuf,
    /// Outside the folder, so that it outlasts a removal.
    pub(super) lock: PathBuf,
}

pub(super) struct Shelf {
    pub(super) store: Arc<Store>,
    pub(super) folder: PathBuf,
    pub(super) rows: Vec<ModelRow>,
}

impl Shelf {
    pub(super) fn row(&self, name: &str) -> Option<&ModelRow> {
        self.rows.iter().find(|row| row.name.eq_ignore_ascii_case(name.trim()))
    }

    pub(super) fn place(&self, row: &ModelRow) -> Place {
        let folder = self.folder.join(row.release.id());
        Place {
            download: folder.join("download"),
            file: folder.join("model.gguf"),
            lock: folder.with_added_extension("lock"),
            folder,
        }
    }

    pub(super) fn own_files(&self) -> Result<Vec<Installed>> {
        Ok(self.store.settings().get::<OwnFiles>()?.0)
    }

    /// The downloaded ones in the order of their rows, and then the user's own.
    pub(super) fn installed(&self) -> Result<Vec<Installed>> {
        let of_row =
            |row: &ModelRow| Installed { name: row.name.clone(), file: self.place(row).file };
        let downloaded = self.rows.iter().map(of_row).filter(|model| model.file.is_file());
        Ok(downloaded.chain(self.own_files()?).collect())
    }

    /// The rows whose download has begun and not ended.
    pub(super) fn unfinished(&self) -> impl Iterator<Item = &ModelRow> {
        self.rows.iter().filter(|row| {
            let place = self.place(row);
            place.download.is_dir() && !place.file.is_file()
        })
    }

    /// It is named after the file, with a number if that name is taken.
    pub(super) fn add_own_file(&self, file: &Path) -> Result<Installed> {
        if let Some(known) = self.installed()?.into_iter().find(|model| model.file == file) {
            return Ok(known);
        }
        let stem = base::one_line(&file.file_stem().unwrap_or_default().to_string_lossy());
        self.store.settings().update(|OwnFiles(files)| {
            let is_taken = |name: &str| {
                self.row(name).is_some()
                    || files.iter().any(|own| own.name.eq_ignore_ascii_case(name))
            };
            let (mut name, mut number) = (stem.clone(), 1);
            while is_taken(&name) {
                number += 1;
                name = format!("{stem}-{number}");
            }
            let added = Installed { name, file: file.to_owned() };
            files.push(added.clone());
            added
        })
    }

    /// The file itself is left alone.
    pub(super) fn forget_own_file(&self, name: &str) -> Result<Installed> {
        let forgotten = self.store.settings().update(|OwnFiles(files)| {
            let place = files.iter().position(|own| own.name.eq_ignore_ascii_case(name.trim()));
            place.map(|place| files.remove(place))
        })?;
        forgotten.ok_or_else(|| failure::unknown(name))
    }
}
