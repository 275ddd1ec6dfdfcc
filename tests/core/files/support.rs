use std::{
    fs,
    path::{Path, PathBuf},
};

use assistant::{Answer, Ask, ChatId, Turn};
use base64::{Engine, prelude::BASE64_STANDARD};
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

/// Makes a folder beside the data folder, and returns its real path.
pub(crate) fn folder(door: &Door, name: &str) -> PathBuf {
    fs::create_dir_all(door.scratch(name)).expect("a folder");
    door.scratch(name).canonicalize().expect("a real path")
}

pub(crate) async fn grant(door: &Door, name: &str, writable: bool) -> PathBuf {
    let path = folder(door, name);
    let grant = json!({ "path": path, "writable": writable, "indexed": false });
    door.call("grant_folder", json!({ "grant": grant })).await;
    path
}

pub(crate) fn put(path: PathBuf, contents: impl AsRef<[u8]>) -> PathBuf {
    fs::write(&path, contents).expect("a file");
    path
}

pub(crate) fn text_of(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).expect("a text file")
}

pub(crate) fn workspace(door: &Door, chat: ChatId) -> PathBuf {
    folder(door, "home").join("workspace").join(chat.to_string())
}

/// The code of the error that a call fails with, before anyone is asked.
pub(crate) async fn refusal(door: &Door, tool: &str, arguments: Value) -> String {
    door.script([Script::call(tool, &arguments), Script::text("Done.")]);
    let id = door.send(None, "Go ahead").id;
    tokio::select! {
        _ = door.finish(id) => {}
        question = door.question() => panic!("it asked: {question:?}"),
    }
    let result = door.last_result();
    result["error"]["code"].as_str().unwrap_or_else(|| panic!("{arguments}: {result}")).to_owned()
}

/// A turn with one call that asks. `decide` sees what is asked.
pub(crate) async fn asked(
    door: &Door,
    tool: &str,
    arguments: Value,
    decide: impl FnOnce(Ask) -> Answer,
) -> Turn {
    door.script([Script::call(tool, arguments), Script::text("Done.")]);
    let id = door.send(None, "Go ahead").id;
    let question = door.question().await;
    door.assistant
        .chats()
        .answer(question.id, decide(question.ask))
        .expect("the answer to be taken");
    door.finish(id).await
}

pub(crate) fn message(chat: Option<ChatId>, text: &str, files: &[(&str, &[u8])]) -> Value {
    let upload = |(name, bytes): &(&str, &[u8])| json!({ "name": name, "data": BASE64_STANDARD.encode(bytes) });
    json!({ "chat": chat, "text": text, "files": files.iter().map(upload).collect::<Value>(), "focus": {} })
}

pub(crate) async fn turn_of(door: &Door, command: &str, arguments: Value) -> Turn {
    let id = door.call(command, arguments).await["id"].take();
    door.finish(serde_json::from_value(id).expect("a turn's id")).await
}

pub(crate) async fn send(
    door: &Door,
    chat: Option<ChatId>,
    text: &str,
    files: &[(&str, &[u8])],
) -> Turn {
    turn_of(door, "send_files", message(chat, text, files)).await
}
