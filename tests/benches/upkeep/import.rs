//! A very large import, and its Undo.

use std::{fs, sync::Mutex};

use assistant::{BatchId, ImportRequest};
use base::Locking;
use fastrand::Rng;
use tempfile::TempDir;

use super::data::Folder;
use crate::speed::words::either;

const TASKS: u32 = 200_000;

/// The others go on adding, so by the time of the Undo this is not the latest batch.
static IMPORTED: Mutex<Option<BatchId>> = Mutex::new(None);

pub(super) fn run(folder: &Folder, _round: usize) {
    let (scratch, mut random) = (TempDir::new().expect("a scratch folder"), Rng::with_seed(2));
    let line = |number| format!("{} m{number} +Imported\n", either("task", &mut random));
    let path = scratch.path().join("todo.txt");
    fs::write(&path, (0..TASKS).map(line).collect::<String>()).expect("a file");
    let request = ImportRequest { path: path.display().to_string(), ..ImportRequest::default() };
    let outcome = folder.app.tasks().import_tasks(request).expect("the import");
    assert_eq!(outcome.imported, TASKS);
    *IMPORTED.locked() = outcome.receipt.batch;
}

pub(super) fn undo(folder: &Folder, _round: usize) {
    let batch = IMPORTED.locked().take().expect("an import");
    assert!(folder.app.tasks().undo(Some(batch)).expect("the undo").count >= TASKS);
}
