//! The real embedding model for tests, fetched once by the product's own downloader.

use std::path::PathBuf;

use search::{Embedder, Source};

use crate::build_folder;

/// A models folder that holds it: `FACTOTUM_MODELS`, or one beside the build. Tests only read it.
pub async fn real_models() -> PathBuf {
    let chosen = std::env::var_os("FACTOTUM_MODELS").map(PathBuf::from);
    let folder = chosen.unwrap_or_else(|| build_folder().join("test-models"));
    let embedder = Embedder::new(folder.clone());
    if !embedder.is_ready() {
        let hub = Source::parse(std::env::var("HF_ENDPOINT").ok().as_deref()).expect("a hub");
        embedder.download(&hub, drop).await.expect("the model to download");
    }
    folder
}
