//! These end once the file is there, since warming a real model up takes a while.

use std::{fs, path::Path};

use assistant::{BuiltInState, ModelFormat, ModelRow};
use factotum_tests::{
    chat_model::tiny_model,
    hub::{Fault, Hub, SENT_FIRST},
    wait::{eventually, until},
};
use serde_json::{Value, json};

use super::{NAME, Setup, message};

impl Setup {
    /// Starts or resumes the download, and returns once it has stalled at this byte.
    async fn stall_at(&self, byte: usize) {
        self.hub.fail_once(Fault::Stall);
        self.download().await;
        until("the first bytes", async || self.model().completed == byte as u64).await;
    }

    async fn arrives_whole(&self) {
        until("the file", async || Path::new(&self.model().file).exists()).await;
        self.door.core.shutdown().await;
        let [arrived, published] = [self.model().file.into(), tiny_model().await].map(fs::read);
        assert!(arrived.expect("a file") == published.expect("a file"));
    }

    async fn problem(&self) -> String {
        let stopped = || Some(self.model()).filter(|it| it.state == BuiltInState::Paused);
        eventually("a failure", async || stopped()?.problem).await.code.into()
    }

    fn first_bytes_asked_for(&self) -> Vec<usize> {
        self.hub.requests().into_iter().map(|(_, from)| from).collect()
    }
}

#[test]
fn every_shipped_row_is_pinned() {
    let is_hex = |text: &str, length| {
        text.len() == length && text.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let rows = ModelRow::shipped();
    assert_eq!(rows[0].name, "SmolLM3-3B");
    for ModelRow { name, release, .. } in rows {
        assert!(is_hex(&release.revision, 40), "{name}");
        assert!(release.files.iter().all(|file| file.size > 0 && is_hex(&file.sha256, 64)));
    }
}

#[tokio::test]
async fn a_paused_download_stays_paused_over_a_restart_and_goes_on_from_its_last_byte() {
    let mut setup = Setup::with_gguf_row().await;
    assert_eq!(setup.door.refusal("send", message(Value::Null)).await, "no_model");
    setup.stall_at(SENT_FIRST).await;
    assert_eq!(setup.door.refusal("send", message(Value::Null)).await, "model_not_ready");
    assert_eq!(setup.door.add("Water the plants").await["title"], "Water the plants");

    setup.door.call("pause_model_download", json!({})).await;
    setup.door.restart().await;
    let scheduler = setup.door.assistant.scheduler().clone();
    // One poll does all that the app does as it starts.
    assert!(futures::poll!(Box::pin(scheduler.run_background())).is_pending());
    let model = setup.model();
    assert_eq!((model.state, model.completed), (BuiltInState::Paused, SENT_FIRST as u64));
    assert_eq!(setup.door.refusal("send", message(Value::Null)).await, "model_not_ready");

    setup.download().await;
    setup.arrives_whole().await;
    assert_eq!(setup.first_bytes_asked_for(), [0, SENT_FIRST]);
}

#[tokio::test]
async fn a_download_that_quitting_cut_off_goes_on_when_the_app_starts() {
    let mut setup = Setup::with_gguf_row().await;
    setup.stall_at(SENT_FIRST).await;
    setup.door.restart().await;
    let scheduler = setup.door.assistant.scheduler().clone();
    assert!(futures::poll!(Box::pin(scheduler.run_background())).is_pending());
    setup.arrives_whole().await;
    assert_eq!(setup.first_bytes_asked_for(), [0, SENT_FIRST]);
}

#[tokio::test]
async fn a_cut_connection_is_opened_again_until_it_gets_no_further() {
    let setup = Setup::with_gguf_row().await;
    setup.stall_at(SENT_FIRST).await;
    setup.hub.fail_once(Fault::Stall);
    setup.hub.cut();
    until("more bytes", async || setup.model().completed == 2 * SENT_FIRST as u64).await;
    setup.hub.fail_once(Fault::NotFound);
    setup.hub.cut();
    assert_eq!(setup.problem().await, "download_failed");

    setup.download().await;
    assert_eq!(setup.model().problem, None);
    setup.arrives_whole().await;
    assert_eq!(setup.first_bytes_asked_for(), [0, 1, 2, 2].map(|cuts| cuts * SENT_FIRST));
}

#[tokio::test]
async fn a_mirror_that_answers_with_a_page_costs_nothing_that_has_arrived() {
    let setup = Setup::with_gguf_row().await;
    setup.stall_at(SENT_FIRST).await;
    setup.hub.fail_once(Fault::Page);
    setup.hub.cut();
    assert_eq!(setup.problem().await, "download_failed");
    assert_eq!(setup.model().completed, SENT_FIRST as u64);
}

#[tokio::test]
async fn a_file_with_the_wrong_checksum_is_discarded() {
    let setup = Setup::with_gguf_row().await;
    setup.hub.fail_once(Fault::FlipAByte);
    setup.download().await;
    assert_eq!(setup.problem().await, "bad_checksum");
    assert_eq!((setup.files(), setup.model().completed), (vec![], 0));
}

#[tokio::test]
async fn cancelling_frees_the_space() {
    let setup = Setup::with_gguf_row().await;
    setup.stall_at(SENT_FIRST).await;
    assert_eq!(setup.files(), ["tiny.gguf.partial"]);
    setup.door.call("remove_built_in_model", json!({ "name": NAME })).await;
    assert_eq!((setup.model().state, setup.files()), (BuiltInState::Absent, vec![]));
    assert_eq!(setup.door.refusal("send", message(Value::Null)).await, "no_model");
}

#[tokio::test]
async fn nothing_is_fetched_for_a_model_that_would_not_fit() {
    const PETABYTE: u64 = 1 << 50;
    let hub = Hub::start().await;
    let row = |name, converted_size| {
        let files = [hub.files.join("tokenizer.json")];
        hub.publish(name, &files, ModelFormat::Safetensors { converted_size })
    };
    let mut rows = vec![row("Long", 1), row("Large", PETABYTE)];
    rows[0].release.files[0].size = PETABYTE;
    let setup = Setup::new(hub, rows).await;
    for (name, code) in
        [("Long", "too_little_space"), ("Large", "too_little_memory"), ("Other", "unknown_model")]
    {
        let refusal = setup.door.refusal("download_built_in_model", json!({ "name": name })).await;
        assert_eq!(refusal, code);
    }
    assert_eq!(setup.hub.requests(), []);
    assert_eq!(setup.door.call("providers", json!({})).await["default"], Value::Null);
}

#[tokio::test]
async fn a_second_process_waits_for_the_first_and_takes_over_when_it_stops() {
    let mut setup = Setup::with_gguf_row().await;
    setup.stall_at(SENT_FIRST).await;
    let second = setup.fresh_home().await;
    let first = std::mem::replace(&mut setup.door, second);
    let removal = setup.door.refusal("remove_built_in_model", json!({ "name": NAME })).await;
    assert_eq!(removal, "model_busy");
    setup.download().await;
    setup.reach(BuiltInState::Waiting).await;

    first.call("pause_model_download", json!({})).await;
    setup.arrives_whole().await;
    assert_eq!(setup.first_bytes_asked_for(), [0, SENT_FIRST]);
}

#[tokio::test]
async fn the_folder_in_settings_is_the_source_only_if_it_holds_the_model() {
    let setup = Setup::with_gguf_row().await;
    let choose = async |folder: &Path| {
        setup.door.call("set_search_model_source", json!({ "source": folder })).await;
        setup.model().download.unwrap().source
    };
    assert_eq!(choose(&setup.hub.files).await, setup.hub.url);

    let folder = tiny_model().await.parent().unwrap().to_owned();
    assert_eq!(choose(&folder).await, folder.display().to_string());
    setup.download().await;
    setup.arrives_whole().await;
    assert_eq!(setup.hub.requests(), []);
}
