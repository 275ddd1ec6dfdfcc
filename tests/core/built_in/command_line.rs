use std::{fs, path::PathBuf, sync::Arc};

use factotum_tests::{
    chat_model::tiny_model,
    hub::Hub,
    provider::Script,
    terminal::{Finished, Terminal, finish},
    wait::eventually,
};
use serde_json::json;
use tokio::process::Command;

use super::{put, put_search_model};

/// A terminal with no provider, whose models come from a mirror on loopback.
struct Shell {
    terminal: Terminal,
    hub: Arc<Hub>,
}

impl Shell {
    async fn open() -> Self {
        let shell = Self { terminal: Terminal::open().await, hub: Hub::start().await };
        put_search_model(&shell.models()).await;
        shell
    }

    fn models(&self) -> PathBuf {
        self.terminal.folder.path().join("models")
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.terminal.command(&[&["--json"], arguments].concat());
        command.env_remove("FACTOTUM_BASE_URL").env_remove("FACTOTUM_MODEL");
        command.env("HF_ENDPOINT", &self.hub.url).env("FACTOTUM_MODELS", self.models());
        command
    }

    async fn run(&self, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments), "").await
    }
}

#[tokio::test]
async fn a_model_that_is_there_needs_no_network_and_answers_unless_a_provider_is_set() {
    let shell = Shell::open().await;
    let refused = shell.run(&["ask", "hello"]).await.last();
    assert_eq!(refused["code"], "no_model");
    assert!(refused["suggestion"].as_str().unwrap().contains("models fetch --chat"));

    let usual = shell.run(&["models", "list"]).await.records().remove(0);
    assert_eq!((&usual["name"], &usual["state"]), (&json!("SmolLM3-3B"), &json!("absent")));
    let file = PathBuf::from(usual["file"].as_str().unwrap());
    put(&tiny_model().await, file.clone());
    let fetched = shell.run(&["models", "fetch", "--chat"]).await;
    let model = fetched.last();
    assert_eq!((&model["state"], &model["default"]), (&json!("ready"), &json!(true)), "{model}");
    assert_eq!((fetched.records().len(), shell.hub.requests()), (1, vec![]));

    fs::remove_dir_all(shell.terminal.home()).unwrap();
    let answered = shell.run(&["ask", "remind me to buy milk tomorrow"]).await;
    assert_eq!((answered.code, &answered.last()["type"]), (0, &json!("done")), "{answered:?}");

    shell.terminal.model.push(Script::text("From the provider."));
    let mut overridden = shell.terminal.command(&["ask", "hello", "--json"]);
    let overridden = finish(overridden.env("FACTOTUM_MODELS", shell.models()), "").await;
    assert_eq!(overridden.last()["text"], "From the provider.");

    assert_eq!(shell.run(&["models", "remove", "smollm3-3b"]).await.last()["state"], "absent");
    assert!(!file.exists());
}

#[tokio::test]
async fn a_file_of_the_users_own_is_used_in_place_and_never_deleted() {
    let shell = Shell::open().await;
    let file = shell.terminal.folder.path().join("mine.gguf");
    let path = file.to_str().unwrap();
    assert_eq!(shell.run(&["models", "use", path]).await.last()["code"], "file_error");
    fs::write(&file, "Not a model").unwrap();
    assert_eq!(shell.run(&["models", "use", path]).await.code, 1);
    assert_eq!(shell.run(&["ask", "hello"]).await.last()["code"], "no_model");

    fs::remove_file(&file).unwrap();
    put(&tiny_model().await, file.clone());
    // It is chosen before its warm-up, which need not be waited for.
    let mut choosing = shell.command(&["models", "use", path]).spawn().unwrap();
    let model = eventually("the file to be chosen", async || {
        let models = shell.run(&["models", "list"]).await.records();
        models.into_iter().find(|model| model["default"] == true)
    })
    .await;
    choosing.kill().await.unwrap();
    assert_eq!(shell.run(&["models", "use", "mine"]).await.last(), model);
    assert_eq!([&model["name"], &model["file"]], ["mine", path], "{model}");
    let checks = shell.run(&["doctor"]).await.records();
    let provider = checks.iter().find(|check| check["check"] == "provider").unwrap();
    assert_eq!([&provider["state"], &provider["message"]], ["ok", "mine is responding."]);

    let moved = file.with_extension("moved");
    fs::rename(&file, &moved).unwrap();
    assert_eq!(shell.run(&["models", "use", "mine"]).await.last()["code"], "file_error");
    fs::rename(&moved, &file).unwrap();

    assert_eq!(shell.run(&["models", "remove", "mine"]).await.code, 0);
    assert!(file.exists());
    assert_eq!(shell.run(&["ask", "hello"]).await.last()["code"], "no_model");
}

#[tokio::test]
async fn an_unknown_name_or_a_bad_source_is_refused_before_anything_is_fetched() {
    let shell = Shell::open().await;
    for (words, code) in [
        (&["fetch", "--chat", "Other"][..], "unknown_model"),
        (&["fetch", "--chat", "--from", "nowhere"], "bad_source"),
        (&["remove", "Other"], "unknown_model"),
        (&["use", "granite-3.3-2b"], "model_absent"),
    ] {
        assert_eq!(shell.run(&[&["models"], words].concat()).await.last()["code"], code);
    }
    assert_eq!(shell.run(&["models", "fetch", "SmolLM3-3B"]).await.code, 2);
    assert_eq!(shell.hub.requests(), []);
}

#[tokio::test]
async fn a_link_to_a_task_is_shown_as_its_title_wherever_the_stream_is_cut() {
    let terminal = Terminal::open().await;
    let reply = r"- [ ] [交 \[a\_b\] C:\d](task:12), [web](http://a.b), \[\d\] [x](task:";
    let chunk = |delta, end| json!({ "choices": [{ "delta": delta, "finish_reason": end }] });
    let letters = reply.chars().map(|letter| chunk(json!({ "content": letter }), None));
    terminal.model.push(Script::events(letters.chain([chunk(json!({}), Some("stop"))])));
    terminal.model.push(Script::text(reply));
    for _ in 0..2 {
        let shown = terminal.run(&["ask", "hello"]).await.stdout;
        let plain = r"- [ ] 交 [a_b] C:\d, [web](http://a.b), \[\d\] [x](task:";
        assert_eq!(shown.lines().next(), Some(plain));
    }
}

#[tokio::test]
async fn with_no_terminal_yes_approves_but_never_picks_a_task() {
    let terminal = Terminal::open().await;
    terminal
        .pipe("Call the bank #Old\nCall the vet #Old\nSoap #Old\nTea #Old\n", &["add", "-"])
        .await;
    let ask = async |message: &str, flags: &[&str]| {
        terminal.model.push(Script::text(message));
        let mut command = terminal.command(&[&["ask", message, "--json"], flags].concat());
        let finished = finish(command.env("FACTOTUM_SMALL_MODEL", "1"), "1\n").await;
        (finished.last()["changes"].as_array().unwrap().len(), finished.stderr)
    };
    let (changed, shown) = ask("delete the call", &["--yes"]).await;
    assert!(changed == 0 && shown.contains("  2. Call the "), "{shown}");
    let (changed, shown) = ask("delete the Old list", &[]).await;
    assert!(changed == 0 && shown.contains("Add --yes to allow it"), "{shown}");
    assert_eq!(ask("delete the Old list", &["--yes"]).await.0, 4);
}
