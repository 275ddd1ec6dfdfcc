//! What the search benchmarks share: the data folder, scratch stores and the table that they print.

use std::{collections::BTreeMap, fs, path::PathBuf, sync::Arc, time::Duration};

use base::{Home, SystemClock};
use search::Embedder;
use serde::de::DeserializeOwned;
use store::{Collection, Document, Hit, Store};
use tempfile::TempDir;

pub(crate) fn rows<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let folder = std::env::args_os().nth(2).expect("the data folder's path after the name");
    let path = PathBuf::from(folder).join(name).with_extension("jsonl");
    parse(&fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display())))
}

pub(crate) fn parse<T: DeserializeOwned>(lines: &str) -> Vec<T> {
    lines.lines().map(|line| serde_json::from_str(line).expect("a row of JSON")).collect()
}

#[derive(serde::Deserialize)]
pub(crate) struct Message {
    #[serde(alias = "query")]
    pub(crate) text: String,
    #[serde(default)]
    pub(crate) intent: String,
    #[serde(default)]
    pub(crate) expect: Vec<String>,
}

pub(crate) const CHINESE_REQUESTS: &str = include_str!("data/chinese-requests.jsonl");

/// Two empty stores: one with the downloaded model, and one that has to do without.
pub(crate) struct Stores {
    pub(crate) with_model: Store,
    pub(crate) without: Store,
    _folder: TempDir,
}

impl Stores {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        let open = |name, models| {
            let home = Home::at(folder.path().join(name)).expect("a home");
            Store::open(home, Embedder::new(models), Arc::new(SystemClock), drop).expect("a store")
        };
        let with_model = open("with", base::models_folder().expect("a cache folder"));
        assert!(with_model.embedder.is_ready(), "run `factotum models fetch` first");
        Self { with_model, without: open("without", folder.path().into()), _folder: folder }
    }

    /// Replaces a collection in both, and embeds it.
    pub(crate) fn fill(
        &self,
        collection: Collection,
        texts: impl Iterator<Item = (String, String)>,
    ) {
        let documents: Vec<_> =
            texts.map(|(key, text)| Document { key, scope: None, text }).collect();
        for store in [&self.with_model, &self.without] {
            store.index().sync(collection, &documents).expect("the index to be written");
            store.index().embed_pending(usize::MAX).expect("the vectors to be stored");
        }
    }
}

/// The same hits by cosine alone.
pub(crate) fn by_similarity(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort_by(|a, b| b.similarity.unwrap_or(0.0).total_cmp(&a.similarity.unwrap_or(0.0)));
    hits
}

/// How often each named thing was so.
#[derive(Default)]
pub(crate) struct Shares(BTreeMap<String, Vec<bool>>);

impl Shares {
    pub(crate) fn count(&mut self, name: String, is_so: bool) {
        self.0.entry(name).or_default().push(is_so);
    }

    /// The shares of the even and of the odd rows show how much of a figure is luck.
    pub(crate) fn print(self, title: &str) {
        println!("\n{title:<60} percent  (even,  odd)  rows");
        for (name, outcomes) in self.0 {
            let share = |first, step| {
                let rows = outcomes.iter().skip(first).step_by(step);
                100.0 * rows.clone().filter(|&&is_so| is_so).count() as f64 / rows.count() as f64
            };
            let (all, even, odd) = (share(0, 1), share(0, 2), share(1, 2));
            println!("  {name:<58} {all:>7.1} ({even:>5.1},{odd:>5.1}) {:>5}", outcomes.len());
        }
    }
}

pub(crate) fn print_times(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let (median, slow) = (times[times.len() / 2], times[times.len() * 95 / 100]);
    println!("{name}: median {median:.1?}, 95th percentile {slow:.1?}");
}
