//! A real chat model that is small enough for tests, fetched and converted once.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use engine::Engine;

use crate::build_folder;

pub const REPOSITORY: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
pub const REVISION: &str = "12fd25f77366fa6b3b4b768ec3050bf629380bac";
pub const FILES: [&str; 4] =
    ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];

/// An engine whose worker is the real `factotum`, and which stores its files in `models`.
pub fn real_engine(models: &Path) -> Engine {
    Engine::new(build_folder().join("factotum"), models.into())
}

/// The folder of the publisher's [`FILES`]. Tests only read it.
pub async fn tiny_checkpoint() -> PathBuf {
    let (folder, _lock) = locked_folder().await;
    let checkpoint = folder.join(REVISION);
    fs::create_dir_all(&checkpoint).expect("a folder");
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    for name in FILES.into_iter().filter(|name| !checkpoint.join(name).exists()) {
        let address =
            format!("{}/{REPOSITORY}/resolve/{REVISION}/{name}", hub.trim_end_matches('/'));
        let address = address.parse().expect("an address");
        let client = base::http_client(&address, |client| client).expect("a client");
        let response = client.get(address).send().await.and_then(|it| it.error_for_status());
        let contents = response.expect("the hub to answer").bytes().await.expect("the whole file");
        base::write_file(&checkpoint.join(name), contents).expect("the file to be written");
    }
    checkpoint
}

/// The checkpoint as a GGUF file. Tests only read it.
pub async fn tiny_model() -> PathBuf {
    let checkpoint = tiny_checkpoint().await;
    let (folder, _lock) = locked_folder().await;
    let file = folder.join("tiny.gguf");
    if !file.exists() {
        let converted = real_engine(&folder).convert(&checkpoint, &file, &mut |_, _| ()).await;
        converted.expect("the checkpoint to convert");
    }
    file
}

/// Tests run side by side, and only one of them should do the work.
async fn locked_folder() -> (PathBuf, File) {
    let chosen = std::env::var_os("FACTOTUM_MODELS").map(PathBuf::from);
    let folder = chosen.unwrap_or_else(|| build_folder().join("test-models")).join("tiny-chat");
    fs::create_dir_all(&folder).expect("a folder");
    let lock = File::create(folder.join("lock")).expect("a lock file");
    let locked = tokio::task::spawn_blocking(move || lock.lock().map(|()| lock)).await;
    (folder, locked.expect("a thread").expect("the lock"))
}
