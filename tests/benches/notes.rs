//! How long 5,000 documents take to index, what other work feels of it, and how fast they are found.
//!
//! `cargo run --workspace --features benchmarks --example bench -- notes`

#[allow(dead_code, reason = "each benchmark uses a part")]
use std::{
    fs,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::common::print_times;
use base::{Home, SystemClock};
use factotum_tests::{door::Door, provider::Script};
use search::Embedder;
use serde_json::json;
use store::Store;

const DOCUMENTS: usize = 5_000;
const QUERIES: usize = 200;

#[tokio::main]
pub(crate) async fn run() {
    let models = base::models_folder().expect("a cache folder");
    let embedder = Embedder::new(models.clone());
    assert!(embedder.is_ready(), "run `factotum models fetch` first");
    let door = Door::open_with(move |options| options.models.clone_from(&models)).await;
    door.model.always(|_| Script::text("Noted."));
    let folder = door.scratch("notes");
    let mut words = Words(fastrand::Rng::with_seed(8));
    let queries = write_documents(&folder, &mut words);
    let store = Home::at(door.home())
        .and_then(|home| Store::open(home, embedder, Arc::new(SystemClock), drop))
        .expect("a store");
    door.assistant.memories().add_memory("I take the early train".to_owned()).expect("a memory");
    door.assistant.settle().await.expect("the catalog");
    let assistant = door.assistant.clone();
    tokio::spawn(async move { assistant.scheduler().run_background().await });

    let began = Instant::now();
    add_tasks_until(&door, "idle", || began.elapsed() > Duration::from_secs(2)).await;
    time_turns(&door, "idle").await;

    let grant =
        |indexed| json!({ "grant": { "path": folder, "writable": false, "indexed": indexed } });
    door.call("grant_folder", grant(true)).await;
    let is_indexed = || {
        door.assistant.notes().note_folders().expect("the folders").iter().all(|one| !one.running)
    };
    add_tasks_until(&door, "indexing", is_indexed).await;
    assert_eq!(
        door.assistant.notes().note_folders().expect("the folders")[0].indexed as usize,
        DOCUMENTS
    );
    time_turns(&door, "while vectors are made").await;
    time_queries(&store, &queries, "while vectors are made");

    let (began, left) = (Instant::now(), store.index().embed_pending(0).expect("a count"));
    door.assistant.embedding().finish_indexing().expect("the vectors");
    println!("the last {left} vectors, without pause: {:.1?}", began.elapsed());
    time_queries(&store, &queries, "with every vector");
    let size = fs::metadata(door.home().join("factotum.db")).expect("the database").len();
    println!("database: {} MB", size / 1_000_000);

    door.call("grant_folder", grant(false)).await;
    add_tasks_until(&door, "dropping", || {
        store.notes().stored_folders().expect("a list").is_empty()
    })
    .await;
}

/// Made-up words, as unevenly used as real ones are.
struct Words(fastrand::Rng);

impl Words {
    fn take(&mut self, count: usize) -> Vec<String> {
        let mut word = || {
            let mut rank = 30_000_f64.powf(self.0.f64()) as usize;
            let mut word = String::new();
            while rank > 0 {
                word.extend([b"bdfgklmnprtv"[rank % 12], b"aiou"[rank / 12 % 4]].map(char::from));
                rank /= 48;
            }
            word
        };
        (0..count).map(|_| word()).collect()
    }
}

/// Returns queries: six words from the last section of a document.
fn write_documents(folder: &Path, words: &mut Words) -> Vec<String> {
    let mut queries = Vec::new();
    for number in 0..DOCUMENTS {
        let mut text = format!("# {}\n\n", words.take(4).join(" "));
        for _ in 0..5 {
            text +=
                &format!("## {}\n\n{}.\n\n", words.take(3).join(" "), words.take(100).join(" "));
        }
        queries.push(text.split_whitespace().rev().take(6).collect::<Vec<_>>().join(" "));
        let place = folder.join((number / 100).to_string());
        fs::create_dir_all(&place).expect("a folder");
        fs::write(place.join(format!("{number}.md")), text).expect("a file");
    }
    queries.into_iter().step_by(DOCUMENTS / QUERIES).collect()
}

async fn add_tasks_until(door: &Door, phase: &str, is_over: impl Fn() -> bool) {
    let (began, mut times) = (Instant::now(), Vec::new());
    while !is_over() {
        let asked = Instant::now();
        door.add("Water the plants").await;
        times.push(asked.elapsed());
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    println!("{phase}: {:.1?}", began.elapsed());
    print_times(&format!("adding a task, {phase}"), times);
}

async fn time_turns(door: &Door, phase: &str) {
    let mut times = Vec::new();
    for number in 0..20 {
        door.assistant
            .memories()
            .add_memory(format!("Locker {number} is mine {phase}"))
            .expect("a memory");
        let began = Instant::now();
        door.say(&format!("Which locker, {number}, {phase}?")).await;
        times.push(began.elapsed());
    }
    print_times(&format!("a turn just after a new memory, {phase}"), times);
}

fn time_queries(store: &Store, queries: &[String], phase: &str) {
    let time = |query: &String| {
        let began = Instant::now();
        assert!(!store.notes().find(query, 8).expect("a search").is_empty());
        began.elapsed()
    };
    print_times(&format!("a query, {phase}"), queries.iter().map(time).collect());
}
