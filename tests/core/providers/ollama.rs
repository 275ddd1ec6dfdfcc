use llm::{Ollama, OllamaModel};

use super::*;

async fn start() -> (ScriptedProvider, Ollama) {
    let server = ScriptedProvider::start().await;
    let ollama = Ollama::at(Some(&server.host())).expect("a valid host");
    (server, ollama)
}

#[test]
fn every_form_of_ollama_host_is_understood() {
    assert_eq!(Ollama::at(None).unwrap().base_url(), "http://127.0.0.1:11434/v1");
    for (host, expected) in [
        ("", "http://127.0.0.1:11434"),
        (":1234", "http://127.0.0.1:1234"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (" \"box.test:1234\" ", "http://box.test:1234"),
        ("box.test/", "http://box.test:11434"),
        ("box.test:66000", "http://box.test:11434"),
        ("http://box.test", "http://box.test"),
        ("https://box.test/ollama/", "https://box.test/ollama"),
        ("::1", "http://[::1]:11434"),
        ("[::1]", "http://[::1]:11434"),
        ("[::]:1234", "http://[::1]:1234"),
    ] {
        assert_eq!(Ollama::at(Some(host)).unwrap().base_url(), format!("{expected}/v1"), "{host}");
    }
    assert_eq!(&*Ollama::at(Some("not a host")).unwrap_err().code, "invalid_url");
}

#[tokio::test]
async fn models_say_whether_they_can_call_tools() {
    let (server, ollama) = start().await;
    server.set_models(&["able", "plain"]);
    server.deny_tools("plain");
    let expected = [("able", true), ("plain", false)]
        .map(|(name, tools)| OllamaModel { name: name.into(), tools });
    assert_eq!(ollama.models().await.unwrap(), expected);
    assert_eq!(ollama.base_url(), server.url());
}

#[tokio::test]
async fn an_ollama_that_is_not_running_is_unreachable() {
    let (_socket, host) = dead_port();
    assert_eq!(&*Ollama::at(Some(&host)).unwrap().models().await.unwrap_err().code, "unreachable");
}

#[tokio::test]
async fn a_pull_adds_up_its_layers() {
    let (server, ollama) = start().await;
    server.set_models(&[]);
    let mut progress = Vec::new();
    ollama
        .pull(Ollama::SUGGESTED, &mut |completed, total| progress.push((completed, total)))
        .await
        .unwrap();
    assert_eq!(progress, [(0, 900), (450, 900), (900, 900), (1000, 1000)]);
    assert_eq!(ollama.models().await.unwrap()[0].name, Ollama::SUGGESTED);
}

#[tokio::test]
async fn a_pull_that_does_not_succeed_says_why() {
    let (server, ollama) = start().await;
    for (line, code, words) in [
        (json!({ "error": "pull model manifest: file does not exist" }), "unknown_model", "tiny"),
        (json!({ "error": "no space left on device" }), "provider_error", "no space left"),
        (json!({ "status": "pulling manifest" }), "stream_cut", "Ollama"),
    ] {
        server.on_next_pull(Script::raw(format!("{line}\n").as_bytes().chunks(7)));
        let error = ollama.pull("tiny", &mut |_, _| {}).await.unwrap_err();
        assert!(&*error.code == code && error.message.en.contains(words), "{error:?}");
    }
}
