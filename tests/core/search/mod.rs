//! Search, from the model's download to the router's choice, with the real model.

mod built_in;
mod download;
mod index;
mod model;
mod recall;
mod routing;
mod terms;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use base::{Home, SystemClock};
use search::Embedder;
use store::{Collection, Document, Hit, Store};
use tempfile::TempDir;

/// A store on a scratch folder.
struct Scratch {
    store: Store,
    folder: TempDir,
}

impl Scratch {
    async fn with_model() -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        Self { store: open(folder.path(), factotum_tests::models::real_models().await), folder }
    }

    fn without_model() -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        Self { store: open(folder.path(), folder.path().join("none")), folder }
    }

    async fn both() -> [Self; 2] {
        [Self::with_model().await, Self::without_model()]
    }

    /// Makes these the only memories, each its own key.
    fn remember(&self, texts: &[&str]) {
        let documents: Vec<_> = texts.iter().map(|text| document(text, text)).collect();
        self.store.index().sync(Collection::Memories, &documents).expect("the index to be written");
    }

    fn search(&self, query: &str) -> Vec<Hit> {
        self.store.index().search(Collection::Memories, None, query, 10).expect("a search")
    }

    fn relevant(&self, query: &str) -> Vec<String> {
        self.search(query).into_iter().filter(|hit| hit.relevant).map(|hit| hit.key).collect()
    }
}

fn open(home: &Path, models: PathBuf) -> Store {
    let home = Home::at(home).expect("a home");
    Store::open(home, Embedder::new(models), Arc::new(SystemClock), drop).expect("a store")
}

fn document(key: &str, text: &str) -> Document {
    Document { key: key.into(), scope: None, text: text.into() }
}
