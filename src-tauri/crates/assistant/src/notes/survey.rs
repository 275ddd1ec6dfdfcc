//! The documents in a folder.

use std::{
    io,
    path::{Path, PathBuf},
};

use base::{Code, Error, Result, text};
use sandbox::Worker;
use store::{Note, Store, files};
use tools::Reach;
use walkdir::{DirEntry, WalkDir};

use super::words;

const MAX_DOCUMENTS: usize = 50_000;

/// A document, or a folder that cannot be looked into.
pub(super) struct File {
    path: PathBuf,
    pub(super) stamp: String,
    problem: Option<Error>,
}

impl File {
    pub(super) fn key(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    pub(super) fn into_note(self, reader: &Worker, folder: &Path) -> Note {
        let path = self.key();
        let words = self.problem.map_or_else(|| words::read(reader, folder, &self.path), Err);
        // If the worker failed, the file is not at fault. An empty stamp has it read again.
        let is_blameless = words.as_ref().is_err_and(|error| error.code == Code::WorkerFailed);
        Note { path, stamp: if is_blameless { String::new() } else { self.stamp }, words }
    }
}

/// The documents in a folder. Links, hidden entries and Factotum's own data are left out.
pub(super) fn survey(folder: &Path, store: &Store) -> Result<Vec<File>> {
    let (home, reach) = (files::real_path(store.home().path())?, Reach::of_every_chat(store)?);
    // The folder itself may have been replaced by a link.
    reach.find(&folder.to_string_lossy())?;
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        // Word keeps `~$name.docx` beside a document that is open.
        let is_hidden = name.starts_with('.') || name.starts_with("~$") || name == "node_modules";
        (entry.depth() == 0 || !is_hidden)
            && !entry.path().starts_with(&home)
            && reach.find(&entry.path().to_string_lossy()).is_ok()
    };
    let describe = |entry: walkdir::Result<DirEntry>| {
        let entry = entry?;
        if !entry.file_type().is_file()
            || !documents::is_document(&entry.file_name().to_string_lossy())
        {
            return Ok(None);
        }
        let about = entry.metadata()?;
        let (size, time, permissions) = (about.len(), about.modified().ok(), about.permissions());
        let stamp = format!("{} {size} {time:?} {permissions:?}", documents::EDITION);
        walkdir::Result::Ok(Some(File { path: entry.into_path(), stamp, problem: None }))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_wanted).map(describe) {
        match entry {
            Ok(file) => files.extend(file),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let problem = Error::file(
                    &path,
                    &error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()),
                );
                if path == folder {
                    return Err(problem);
                }
                files.push(File { path, stamp: String::new(), problem: Some(problem) });
            }
        }
        if files.len() > MAX_DOCUMENTS {
            return Err(too_many(folder));
        }
    }
    Ok(files)
}

fn too_many(folder: &Path) -> Error {
    let folder = folder.display();
    Error::new(
        "too_many_documents",
        text!(
            "{folder} has more than {MAX_DOCUMENTS} documents.",
            "{folder} 中的文档超过了 {MAX_DOCUMENTS} 个。"
        ),
        text!("Add smaller subfolders instead.", "请改为添加其中较小的子文件夹。"),
    )
}
