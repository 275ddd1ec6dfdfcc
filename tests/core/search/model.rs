use std::{fs, path::Path};

use factotum_tests::models::real_models;
use factotum_tests::{door::Door, wait::eventually};
use search::Embedder;
use serde_json::json;
use store::Collection;

use super::{document, open};

/// Made in f32 by Hugging Face's transformers 5.17 on PyTorch 2.13, from `text` repeated `times`.
#[derive(serde::Deserialize)]
struct Reference {
    text: String,
    times: usize,
    vector: Vec<f32>,
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[tokio::test]
async fn vectors_are_those_of_the_reference_implementation() {
    let embedder = Embedder::new(real_models().await);
    for line in include_str!("reference-vectors.jsonl").lines() {
        let Reference { text, times, vector } = serde_json::from_str(line).unwrap();
        let ours = embedder.embed(&text.repeat(times)).unwrap();
        let difference = largest_difference(ours.vector(), &vector);
        assert!(difference < 1e-4, "{text}: {difference}");
    }
}

#[tokio::test]
async fn the_ordinary_vectors_are_the_means_of_their_requests() {
    let embedder = Embedder::new(real_models().await);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src-tauri/crates/search/ordinary");
    for language in ["english", "chinese"] {
        let requests = fs::read_to_string(folder.join(language).with_extension("txt")).unwrap();
        let all: Vec<_> = requests.lines().map(|line| embedder.embed(line).unwrap()).collect();
        let mean = |at| all.iter().map(|one| one.vector()[at]).sum::<f32>() / all.len() as f32;
        let wanted: Vec<f32> = (0..all[0].vector().len()).map(mean).collect();

        let path = folder.join(language).with_extension("f32");
        if std::env::var_os("UPDATE_ORDINARY").is_some() {
            fs::write(&path, wanted.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>())
                .unwrap();
        }
        let bytes = fs::read(path).unwrap();
        let stored: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        assert!(largest_difference(&stored, &wanted) < 1e-3, "stale: run with UPDATE_ORDINARY=1");
    }
}

#[tokio::test]
async fn the_model_loads_on_first_use_and_again_after_unloading() {
    let embedder = Embedder::new(real_models().await);
    assert!(embedder.is_ready() && !embedder.is_loaded());
    let first = embedder.embed("Feed the cat").unwrap();
    assert!(embedder.is_loaded());
    embedder.unload();
    assert!(!embedder.is_loaded());
    assert_eq!(embedder.embed("Feed the cat").unwrap(), first);
}

#[tokio::test]
async fn the_scheduler_embeds_what_is_waiting_and_then_lets_the_model_go() {
    let models = real_models().await;
    let door = Door::open_with(move |options| options.models = models.clone()).await;
    let notes: Vec<_> = (0..20).map(|n| document(&n.to_string(), &format!("Note {n}"))).collect();
    open(&door.home(), door.scratch("none")).index().sync(Collection::Notes, &notes).unwrap();
    assert_eq!(door.call("search_model", json!({})).await["pending"], 20);

    let caught_up = async || {
        door.assistant.scheduler().tick().unwrap();
        (door.assistant.embedding().search_model().unwrap().pending == 0).then_some(())
    };
    eventually("the vectors", caught_up).await;

    let is_loaded_at = |time| {
        door.set_time(&format!("2027-03-08T{time}[America/New_York]"));
        door.assistant.scheduler().tick().unwrap();
        door.assistant.embedding().search_model().unwrap().loaded
    };
    assert_eq!(["09:00", "09:09", "09:10"].map(is_loaded_at), [true, true, false]);
}
