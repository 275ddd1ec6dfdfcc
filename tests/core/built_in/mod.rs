//! Getting, choosing and removing the built-in model, from a mirror on loopback.

mod answering;
mod choosing;
mod command_line;
mod downloading;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use assistant::{BuiltInModel, BuiltInState, ModelFormat, ModelRow};
use factotum_tests::{
    chat_model::tiny_model, door::Door, hub::Hub, models::real_models, wait::eventually,
};
use search::Embedder;
use serde_json::{Value, json};
use tempfile::TempDir;

const NAME: &str = "Tiny";

/// An assistant with no provider, whose folder of models is outside its data.
struct Setup {
    door: Door,
    hub: Arc<Hub>,
    rows: Vec<ModelRow>,
    models: TempDir,
}

impl Setup {
    async fn new(hub: Arc<Hub>, rows: Vec<ModelRow>) -> Self {
        let models = TempDir::new().expect("a scratch folder");
        Self { door: open(&hub, &rows, models.path()).await, hub, rows, models }
    }

    /// With the search model already there, so that only the chat model travels.
    async fn with_gguf_row() -> Self {
        let hub = Hub::start().await;
        let row = hub.publish(NAME, &[tiny_model().await], ModelFormat::Gguf);
        let setup = Self::new(hub, vec![row]).await;
        put_search_model(setup.models.path()).await;
        setup
    }

    /// Another user's data, or a fresh start, with the same folder of models.
    async fn fresh_home(&self) -> Door {
        open(&self.hub, &self.rows, self.models.path()).await
    }

    async fn download(&self) {
        self.door.call("download_built_in_model", json!({ "name": NAME })).await;
    }

    fn model(&self) -> BuiltInModel {
        self.door.assistant.built_in().model(NAME).expect("the model")
    }

    async fn reach(&self, state: BuiltInState) -> BuiltInModel {
        eventually("the model's state", async || Some(self.model()).filter(|it| it.state == state))
            .await
    }

    /// The names of the chat model's files and of its saved states.
    fn files(&self) -> Vec<String> {
        let folders = [self.rows[0].release.id(), "states".to_owned()];
        let walk = |folder| walkdir::WalkDir::new(self.models.path().join(folder));
        let has_bytes = |file: fs::Metadata| file.is_file() && file.len() > 0;
        let entries = folders.into_iter().flat_map(walk).flatten();
        let files = entries.filter(|entry| entry.metadata().is_ok_and(has_bytes));
        files.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }
}

async fn open(hub: &Hub, rows: &[ModelRow], models: &Path) -> Door {
    let (url, rows, models) = (hub.url.clone(), rows.to_vec(), models.to_owned());
    Door::open_with(move |options| {
        options.provider = None;
        options.hub = Some(url.clone());
        options.chat_models = rows.clone();
        options.models = models.clone();
    })
    .await
}

fn message(chat: Value) -> Value {
    json!({ "chat": chat, "text": "Hello", "focus": {} })
}

async fn put_search_model(models: &Path) {
    let (real, own) = (Embedder::new(real_models().await), Embedder::new(models.into()));
    for name in ["tokenizer.json", "model.safetensors"] {
        put(&real.folder().join(name), own.folder().join(name));
    }
}

fn put(original: &Path, path: PathBuf) {
    fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
    let linked = fs::hard_link(original, &path);
    linked.or_else(|_| fs::copy(original, &path).map(drop)).expect("a copy");
}
