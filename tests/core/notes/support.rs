use std::{
    fs,
    path::{Path, PathBuf},
};

use factotum_tests::door::Door;
use serde_json::{Value, json};

/// A folder with these files, granted and indexed.
pub(crate) async fn indexed(door: &Door, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = door.scratch("notes");
    fs::create_dir_all(&folder).expect("a folder");
    files.iter().for_each(|(name, bytes)| write(&folder.join(name), bytes));
    grant(door, &folder, true).await;
    door.assistant.settle().await.expect("the index to settle");
    folder.canonicalize().expect("a real path")
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
    fs::write(path, bytes).expect("a file");
}

pub(crate) async fn grant(door: &Door, path: &Path, indexed: bool) {
    let grant = json!({ "path": path, "writable": false, "indexed": indexed });
    door.call("grant_folder", json!({ "grant": grant })).await;
}

/// The names of the files that a search finds, best first.
pub(crate) async fn found(door: &Door, query: &str) -> Vec<String> {
    let (_, result) = door.use_tool("search_notes", json!({ "query": query })).await;
    let notes = result["notes"].as_array().unwrap_or_else(|| panic!("no notes in {result}"));
    notes.iter().map(|note| name(&note["path"])).collect()
}

pub(crate) fn name(path: &Value) -> String {
    let name = Path::new(path.as_str().expect("a path")).file_name().expect("a name");
    name.to_string_lossy().into_owned()
}

pub(crate) fn rows(door: &Door, rows: &str) -> u32 {
    let database =
        rusqlite::Connection::open(door.home().join("factotum.db")).expect("the database");
    database
        .query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0))
        .expect("a count")
}
