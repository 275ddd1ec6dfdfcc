use std::{fs, path::PathBuf, sync::Arc};

use assistant::{Event, SearchModelState};
use base::Result;
use factotum_tests::{
    door::Door,
    hub::{Fault, Hub, SENT_FIRST},
    terminal::{Terminal, finish},
    wait::eventually,
};
use search::Model;
use serde_json::{Value, json};
use store::Collection;
use tokio::task::JoinHandle;

use super::{document, open};

const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";

struct Setup {
    door: Door,
    hub: Arc<Hub>,
    folder: PathBuf,
}

impl Setup {
    async fn new() -> Self {
        let hub = Hub::start().await;
        let url = hub.url.clone();
        let door = Door::open_with(move |options| options.hub = Some(url.clone())).await;
        let folder = door.assistant.embedding().search_model().expect("a status").folder.into();
        Self { door, hub, folder }
    }

    /// With the large file already there, so that only the small one travels.
    async fn nearly_done() -> Self {
        let setup = Self::new().await;
        fs::create_dir_all(&setup.folder).expect("the model's folder");
        fs::copy(setup.hub.files.join(WEIGHTS), setup.folder.join(WEIGHTS)).expect("a copy");
        setup
    }

    async fn status(&self) -> Value {
        self.door.call("search_model", json!({})).await
    }

    async fn download(&self) -> Result<Value> {
        self.door.attempt("download_search_model", json!({})).await
    }

    /// Starts a download, and returns once it has stalled.
    async fn stall(&self) -> JoinHandle<Result<()>> {
        self.hub.fail_once(Fault::Stall);
        let assistant = self.door.assistant.clone();
        let download =
            tokio::spawn(async move { assistant.embedding().download_search_model().await });
        let partial = self.folder.join("tokenizer.json.partial");
        let arrived =
            async || fs::metadata(&partial).ok().filter(|file| file.len() == SENT_FIRST as u64);
        eventually("the first bytes", arrived).await;
        download
    }

    fn state(&self) -> SearchModelState {
        self.door.assistant.embedding().search_model().expect("a status").state
    }
}

#[tokio::test]
async fn nothing_is_fetched_before_a_yes_and_a_no_is_remembered() {
    let mut setup = Setup::new().await;
    setup.door.add("Water the plants").await;
    setup.door.assistant.scheduler().tick().unwrap();
    let status = setup.status().await;
    assert_eq!((&status["state"], &status["size"]), (&json!("absent"), &json!(223_081_614)));
    assert_eq!(status["source"], setup.hub.url);

    setup.door.call("decline_search_model", json!({})).await;
    setup.door.restart().await;
    assert_eq!(setup.state(), SearchModelState::Declined);
    assert_eq!(setup.hub.requests(), []);
}

#[tokio::test]
async fn a_yes_fetches_the_model_with_progress_and_it_can_be_removed() {
    let setup = Setup::new().await;
    let mut events = setup.door.assistant.subscribe();
    setup.download().await.unwrap();
    assert_eq!(setup.state(), SearchModelState::Ready);

    let completed = |event| match event {
        Event::Download { completed, .. } => Some(completed),
        _ => None,
    };
    let steps: Vec<_> =
        std::iter::from_fn(|| events.try_recv().ok()).filter_map(completed).collect();
    assert!(steps.is_sorted() && (10..=201).contains(&steps.len()), "{steps:?}");
    assert_eq!(steps.last(), Some(&Model::CURRENT.size()));

    setup.download().await.unwrap();
    assert_eq!(setup.hub.requests(), [(TOKENIZER.into(), 0), (WEIGHTS.into(), 0)]);

    setup.door.call("remove_search_model", json!({})).await;
    assert_eq!((setup.state(), setup.folder.exists()), (SearchModelState::Declined, false));
}

#[tokio::test]
async fn a_cut_download_goes_on_from_its_last_byte() {
    let setup = Setup::nearly_done().await;
    let download = setup.stall().await;
    setup.hub.fail_once(Fault::NotFound);
    setup.hub.cut();
    assert_eq!(&*download.await.unwrap().unwrap_err().code, "download_failed");
    assert_eq!(setup.status().await["problem"]["code"], "download_failed");

    setup.download().await.unwrap();
    assert_eq!(
        setup.hub.requests(),
        [0, SENT_FIRST, SENT_FIRST].map(|from| (TOKENIZER.into(), from))
    );
    let status = setup.status().await;
    assert_eq!((&status["state"], &status["problem"]), (&json!("ready"), &Value::Null));
}

#[tokio::test]
async fn a_cancelled_download_can_finish_from_a_server_that_ignores_ranges() {
    let setup = Setup::nearly_done().await;
    let download = setup.stall().await;
    assert_eq!(setup.state(), SearchModelState::Downloading);
    setup.door.call("cancel_search_model_download", json!({})).await;
    download.await.unwrap().unwrap();
    assert_eq!(setup.state(), SearchModelState::Absent);

    setup.hub.fail_once(Fault::IgnoreRange);
    setup.download().await.unwrap();
    assert_eq!(setup.state(), SearchModelState::Ready);
}

#[tokio::test]
async fn wrong_bytes_are_never_kept() {
    let setup = Setup::nearly_done().await;
    for (fault, code) in [
        (Fault::FlipAByte, "bad_checksum"),
        (Fault::NeverEnd, "bad_checksum"),
        (Fault::NotFound, "download_failed"),
    ] {
        setup.hub.fail_once(fault);
        assert_eq!(&*setup.download().await.unwrap_err().code, code);
        assert_eq!(setup.state(), SearchModelState::Absent);
    }
    setup.download().await.unwrap();
    assert_eq!(setup.hub.requests(), vec![(TOKENIZER.to_owned(), 0); 4]);
}

#[tokio::test]
async fn a_damaged_model_is_reported_while_keywords_serve_and_is_mended_by_a_download() {
    let setup = Setup::nearly_done().await;
    let size = fs::metadata(setup.hub.files.join(TOKENIZER)).unwrap().len();
    fs::File::create(setup.folder.join(TOKENIZER)).unwrap().set_len(size).unwrap();
    let store = open(&setup.door.home(), setup.door.scratch("none"));
    store.index().sync(Collection::Notes, &[document("boiler", "Service the boiler")]).unwrap();

    setup.door.assistant.embedding().finish_indexing().unwrap();
    assert_eq!(setup.status().await["problem"]["code"], "model_damaged");
    let damaged = open(&setup.door.home(), setup.folder.parent().unwrap().into());
    assert_eq!(
        damaged.index().search(Collection::Notes, None, "boiler", 1).unwrap()[0].key,
        "boiler"
    );

    setup.download().await.unwrap();
    setup.door.assistant.embedding().finish_indexing().unwrap();
    assert_eq!(setup.status().await["pending"], 0);
}

#[tokio::test]
async fn a_folder_can_be_the_source() {
    let setup = Setup::nearly_done().await;
    let (door, choose) = (&setup.door, "set_search_model_source");
    for source in ["mirror", "ftp://127.0.0.1/", "http://me:secret@127.0.0.1/"] {
        assert_eq!(door.refusal(choose, json!({ "source": source })).await, "bad_source");
    }
    door.call(choose, json!({ "source": door.home() })).await;
    assert_eq!(&*setup.download().await.unwrap_err().code, "model_not_found");

    door.call(choose, json!({ "source": setup.hub.files })).await;
    setup.download().await.unwrap();
    assert_eq!((setup.state(), setup.hub.requests()), (SearchModelState::Ready, vec![]));

    door.call(choose, json!({ "source": null })).await;
    assert_eq!(setup.status().await["source"], setup.hub.url);
}

#[tokio::test]
async fn the_command_line_fetches_from_hf_endpoint_into_factotum_models() {
    let (terminal, hub) = (Terminal::open().await, Hub::start().await);
    let models = terminal.folder.path().join("kept-here");
    let mut command = terminal.command(&["models", "fetch", "--json"]);
    command.env("HF_ENDPOINT", &hub.url).env("FACTOTUM_MODELS", &models);

    hub.fail_once(Fault::NotFound);
    let failed = finish(&mut command, "").await;
    assert_eq!((failed.code, &failed.last()["code"]), (1, &json!("download_failed")));

    let fetched = finish(&mut command, "").await;
    assert_eq!((fetched.code, &fetched.last()["state"]), (0, &json!("ready")));
    assert!(fetched.stderr.contains("50%"), "{fetched:?}");
    assert!(search::Embedder::new(models).is_ready());
}
