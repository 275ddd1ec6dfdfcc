//! Which models count as running on this computer, and so see a card number and cost nothing.

use factotum_tests::{
    door::Door,
    provider::{Script, Telling},
    terminal::{Terminal, finish},
};
use serde_json::json;

const CARD: &str = "5555 5555 5555 4444";

async fn counts_as_local(
    preset: &str,
    says_local: bool,
    told: Option<Telling>,
    is_cloud: bool,
) -> bool {
    let door = Door::open_with(|options| options.provider = None).await;
    told.into_iter().for_each(|telling| door.model.tell_window(telling, 32_768));
    if is_cloud {
        door.model.make_remote("scripted");
    }
    let draft = json!({ "preset": preset, "base_url": door.model.url(), "model": "scripted", "local": says_local });
    door.call("save_provider", json!({ "draft": draft })).await;
    door.script([Script::text("Ok")]);
    let turn = door.say(CARD).await;
    let is_free =
        door.assistant.inspector().inspect(turn.id).expect("an inspection").turn.unpriced == 0;
    assert_eq!(door.last_message().ends_with(CARD), is_free);
    is_free
}

#[tokio::test]
async fn a_proxy_on_loopback_is_not_local_unless_the_user_says_so() {
    assert!(!counts_as_local("custom", false, None, false).await);
    assert!(!counts_as_local("deepseek", false, Some(Telling::List), false).await);
    assert!(counts_as_local("custom", true, None, false).await);
}

#[tokio::test]
async fn a_local_models_own_server_is_recognised() {
    assert!(counts_as_local("custom", false, Some(Telling::Props), false).await);
    assert!(counts_as_local("custom", false, Some(Telling::Loaded), false).await);
    assert!(counts_as_local("ollama", false, Some(Telling::Loaded), false).await);
}

#[tokio::test]
async fn a_model_that_ollama_passes_on_to_its_cloud_is_never_local() {
    assert!(!counts_as_local("ollama", false, Some(Telling::Loaded), true).await);
    assert!(!counts_as_local("custom", true, Some(Telling::Loaded), true).await);
}

#[tokio::test]
async fn a_variable_says_so_in_the_terminal() {
    let terminal = Terminal::open().await;
    terminal.model.always(|_| Script::text("Ok"));
    let ask = async |local| {
        finish(terminal.command(&["ask", CARD, "--json"]).env("FACTOTUM_LOCAL", local), "").await
    };
    for (local, is_sent) in [("", false), ("1", true)] {
        ask(local).await;
        assert_eq!(terminal.model.requests().pop().unwrap().to_string().contains(CARD), is_sent);
    }
    assert_eq!(ask("maybe").await.last()["code"], "bad_variable");
}
