//! From the first click to a real model's reply.

use assistant::{BuiltInState, Event, ModelFormat, SearchModelState, TurnState};
use factotum_tests::{
    chat_model::{FILES, tiny_checkpoint},
    hub::Hub,
};
use serde_json::{Value, json};

use super::{NAME, Setup, message};

#[tokio::test]
async fn safetensors_are_fetched_with_the_search_model_converted_used_and_removed() {
    let (hub, checkpoint) = (Hub::start().await, tiny_checkpoint().await);
    let format = ModelFormat::Safetensors { converted_size: 140_000_000 };
    let row = hub.publish(NAME, &FILES.map(|name| checkpoint.join(name)), format);
    let setup = Setup::new(hub, vec![row]).await;
    let (assistant, size) = (&setup.door.assistant, setup.model().download.unwrap().size);
    assert_eq!(size, setup.rows[0].release.size() + search::Model::CURRENT.size());

    let (mut events, mut stages, mut downloaded) = (assistant.subscribe(), vec![], vec![]);
    setup.download().await;
    while stages.last() != Some(&BuiltInState::Ready) {
        if let Ok(Event::Download { model, completed, total }) = events.recv().await
            && (&*model, total) == (NAME, size)
        {
            downloaded.push(completed);
        }
        assert_eq!(setup.model().problem, None);
        stages.push(setup.model().state);
        stages.dedup();
    }
    use BuiltInState::{Downloading, Preparing, Ready, WarmingUp};
    assert_eq!(stages, [Downloading, Preparing, WarmingUp, Ready]);
    assert!(downloaded.is_sorted() && downloaded.last() == Some(&size), "{downloaded:?}");
    assert_eq!(assistant.embedding().search_model().unwrap().state, SearchModelState::Ready);
    let files = setup.files();
    assert!(files.iter().all(|file| !FILES.contains(&&**file)), "{files:?}");
    assert!(files.len() > 1, "the warm-up saves states: {files:?}");

    // The tiny model gets little right, so this asks only that it is the one that answers.
    let turn = setup.door.say("remind me to buy milk tomorrow").await;
    assert_eq!((turn.state, &turn.error, &*turn.model), (TurnState::Done, &None, NAME));
    assert_ne!(turn.reply(), "");

    setup.door.call("remove_built_in_model", json!({ "name": NAME })).await;
    assert_eq!((setup.model().state, setup.files()), (BuiltInState::Absent, vec![]));
    assert_eq!(setup.door.refusal("send", message(Value::Null)).await, "no_model");
}

#[tokio::test]
async fn a_gguf_file_is_fetched_once_and_answers_in_a_fresh_home_too() {
    let setup = Setup::with_gguf_row().await;
    setup.download().await;
    // Skipping the warm-up only makes a first turn slower.
    setup.reach(BuiltInState::WarmingUp).await;
    setup.door.core.shutdown().await;

    let fresh = setup.fresh_home().await;
    let question = "Say OK.".to_owned();
    let answer = fresh.assistant.providers().prompt(None, "Reply with one word.", question).await;
    assert_ne!(answer.unwrap(), "");
    let estimate = fresh.call("estimate_evaluation", json!({ "request": {} })).await;
    assert_eq!((&estimate["model"], &estimate["money"]), (&json!(NAME), &json!(0.0)));
    assert_eq!(setup.hub.requests(), [("tiny.gguf".to_owned(), 0)]);
}
