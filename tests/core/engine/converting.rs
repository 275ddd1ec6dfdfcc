//! From a publisher's safetensors to a GGUF file.

use std::fs;

use engine::Facts;
use factotum_tests::chat_model::{FILES, real_engine, tiny_checkpoint};
use llm::Model;
use tempfile::TempDir;
use tokio::sync::Notify;

use super::{ask, files_in, question};

const PARAMETERS: u64 = 134_515_008;

#[tokio::test]
async fn a_converted_checkpoint_knows_what_the_original_knew() {
    let (models, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (engine, file) = (real_engine(models.path()), folder.path().join("small.gguf"));
    let mut heard = Vec::new();
    let mut hear = |done, total| heard.push((done, total));
    engine.convert(&tiny_checkpoint().await, &file, &mut hear).await.unwrap();
    assert!(heard.len() > 10 && heard.is_sorted());
    assert_eq!(heard.last(), Some(&(2 * PARAMETERS, 2 * PARAMETERS)));
    assert_eq!(files_in(folder.path()), std::slice::from_ref(&file));

    assert_eq!(
        engine.inspect(&file).await,
        Ok(Facts { name: "small".into(), parameters: PARAMETERS })
    );
    let model = engine.model(file, "small".into());
    assert_eq!(model.parameters().await, Some(PARAMETERS));
    let answer = ask(&model, &question("What is the capital of Japan?")).await.unwrap();
    assert!(answer.reply.text.contains("Tokyo"), "{answer:?}");
}

#[tokio::test]
async fn a_conversion_that_is_dropped_leaves_nothing() {
    let (checkpoint, folder) = (tiny_checkpoint().await, TempDir::new().unwrap());
    let (engine, file) = (real_engine(folder.path()), folder.path().join("small.gguf"));
    let begun = Notify::new();
    let mut hear = |_, _| begun.notify_one();
    tokio::select! {
        biased;
        () = begun.notified() => {}
        ended = engine.convert(&checkpoint, &file, &mut hear) => panic!("{ended:?}"),
    }
    // This waits until the worker has left the conversion.
    assert_eq!(&*engine.inspect(&file).await.unwrap_err().code, "model_missing");
    assert!(files_in(folder.path()).is_empty());
}

#[tokio::test]
async fn a_checkpoint_that_is_cut_off_or_of_another_kind_is_refused() {
    let (whole, checkpoint) = (tiny_checkpoint().await, TempDir::new().unwrap());
    for name in FILES {
        fs::copy(whole.join(name), checkpoint.path().join(name)).unwrap();
    }
    let folder = TempDir::new().unwrap();
    let (engine, file) = (real_engine(folder.path()), folder.path().join("small.gguf"));
    let refusal =
        async || engine.convert(checkpoint.path(), &file, &mut |_, _| ()).await.unwrap_err();

    let shard = fs::File::options().write(true).open(checkpoint.path().join("model.safetensors"));
    shard.unwrap().set_len(100_000_000).unwrap();
    assert!(refusal().await.message.en.contains("is cut off"));

    let config = fs::read_to_string(whole.join("config.json")).unwrap();
    fs::write(checkpoint.path().join("config.json"), config.replace("\"llama\"", "\"bert\""))
        .unwrap();
    assert!(refusal().await.message.en.contains("bert"));
    assert!(files_in(folder.path()).is_empty());
}
