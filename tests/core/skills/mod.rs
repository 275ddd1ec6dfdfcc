//! Skills, from the files on the disk to the window's commands.

mod advice;
mod command_line;
mod editing;
mod importing;
mod reading;
mod renaming;
mod sources;
mod trials;
mod using;
mod watching;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use base::{Home, SystemClock};
use extensions::skills::Skills;
use factotum_tests::door::Door;
use serde_json::{Value, json};
use store::Store;

fn manifest(name: &str, description: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n---\n\nDo it well.\n")
}

fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = path.as_ref();
    fs::create_dir_all(path.parent().expect("a folder")).expect("a new folder");
    fs::write(path, contents).expect("a new file");
    path.to_owned()
}

/// Puts a `SKILL.md` in the user's folder.
fn put(door: &Door, folder: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    write(door.home().join("skills").join(folder).join("SKILL.md"), contents)
}

async fn rows(door: &Door) -> Vec<Value> {
    serde_json::from_value(door.call("list_skills", json!({})).await).expect("a list")
}

/// The first skill of that name.
async fn row(door: &Door, name: &str) -> Value {
    let found = rows(door).await.into_iter().find(|row| row["name"] == name);
    found.unwrap_or_else(|| panic!("no skill is named {name}"))
}

/// The names of the skills that are not built in.
async fn names(door: &Door) -> Vec<String> {
    let added = rows(door).await.into_iter().filter(|row| row["source"] != "built_in");
    added.map(|row| row["name"].as_str().expect("a name").to_owned()).collect()
}

fn warnings(row: &Value) -> Vec<&str> {
    let warnings = row["warnings"].as_array().expect("a list").iter();
    warnings.map(|warning| warning["kind"].as_str().expect("a kind")).collect()
}

/// The library that a turn draws on, over the door's data.
fn library(door: &Door) -> Arc<Skills> {
    let home = Home::at(door.home()).expect("a home");
    let embedder = search::Embedder::new(door.scratch("models"));
    let store = Store::open(home.clone(), embedder, Arc::new(SystemClock), |_| {});
    Skills::new(home, None, Arc::new(store.expect("a store")), || {})
}
