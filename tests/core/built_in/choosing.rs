//! Which model a chat gets. No built-in one has to answer here, so its file can be anything.

use std::{fs, path::Path};

use assistant::{ChatId, ModelRow};
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

use super::message;

const USUAL: &str = "SmolLM3-3B";
const OTHER: &str = "Granite-3.3-2B";

fn built_in(model: &str) -> Value {
    json!({ "provider": "built-in", "model": model })
}

async fn door_with(models: &[&str]) -> Door {
    let door = Door::open_with(|options| options.provider = None).await;
    for name in models {
        let file = door.assistant.built_in().model(name).expect("a shipped model").file;
        fs::create_dir_all(Path::new(&file).parent().expect("a folder")).expect("a folder");
        fs::write(file, "GGUF").expect("a file");
    }
    door
}

async fn add_provider(door: &Door) -> Value {
    let draft = json!({ "preset": "custom", "base_url": door.model.url(), "model": "scripted" });
    let id = door.call("save_provider", json!({ "draft": draft })).await;
    json!({ "provider": id, "model": "scripted" })
}

async fn default_of(door: &Door) -> Value {
    door.call("providers", json!({})).await["default"].take()
}

async fn new_chat(door: &Door) -> ChatId {
    door.say("Hello").await.chat
}

fn model_of(door: &Door, chat: ChatId) -> Value {
    json!(door.assistant.store().chats().get(chat).expect("the chat").model)
}

#[tokio::test]
async fn whichever_model_is_there_is_the_default_until_one_is_chosen() {
    assert_eq!(default_of(&door_with(&[]).await).await, Value::Null);
    assert_eq!(default_of(&door_with(&[OTHER]).await).await, built_in(OTHER));

    let door = door_with(&[USUAL, OTHER]).await;
    assert_eq!(default_of(&door).await, built_in(&ModelRow::shipped()[0].name));
    door.call("set_default_model", json!({ "model": built_in(OTHER) })).await;
    assert_eq!(default_of(&door).await, built_in(OTHER));
    for (typed, model) in [("built-in", OTHER), ("smollm3-3b", USUAL)] {
        assert_eq!(json!(door.assistant.providers().model_of(typed).unwrap()), built_in(model));
    }
    let unknown = json!({ "model": built_in("Other") });
    assert_eq!(door.refusal("set_default_model", unknown).await, "unknown_model");
}

#[tokio::test]
async fn a_chat_with_the_built_in_model_does_not_follow_the_default_to_a_provider() {
    let door = door_with(&[USUAL]).await;
    let before = new_chat(&door).await;
    let provider = add_provider(&door).await;
    assert_eq!(
        (default_of(&door).await, model_of(&door, before)),
        (provider.clone(), built_in(USUAL))
    );
    door.script([Script::text("Hello from afar.")]);
    let remote = door.say("Hello").await;
    assert_eq!(remote.reply(), "Hello from afar.");

    door.call("set_default_model", json!({ "model": built_in(USUAL) })).await;
    let later = new_chat(&door).await;
    door.call("set_default_model", json!({ "model": provider })).await;
    assert_eq!(model_of(&door, later), built_in(USUAL));
    assert_eq!(model_of(&door, remote.chat), Value::Null);
}

#[tokio::test]
async fn a_removed_models_chats_pass_to_another_built_in_one_and_never_to_a_provider() {
    let door = door_with(&[USUAL, OTHER]).await;
    let first = new_chat(&door).await;
    let provider = add_provider(&door).await;
    door.call("set_default_model", json!({ "model": built_in(USUAL) })).await;
    let second = new_chat(&door).await;
    let mut settings = door.call("context_settings", json!({})).await;
    settings["summariser"] = built_in(USUAL);
    door.call("set_context_settings", json!({ "settings": settings })).await;

    door.call("remove_built_in_model", json!({ "name": USUAL })).await;
    assert_eq!([default_of(&door).await, model_of(&door, first)], [OTHER; 2].map(built_in));

    door.call("remove_built_in_model", json!({ "name": OTHER })).await;
    assert_eq!(default_of(&door).await, provider);
    assert_eq!(door.call("context_settings", json!({})).await["summariser"], Value::Null);
    for chat in [first, second] {
        assert_eq!(door.refusal("send", message(json!(chat))).await, "provider_removed");
    }
    assert_eq!(door.model.requests(), [Value::Null; 0]);
}

#[tokio::test]
async fn the_built_in_model_is_the_default_again_when_the_last_provider_is_removed() {
    let door = door_with(&[USUAL]).await;
    let provider = add_provider(&door).await;
    door.call("remove_provider", json!({ "id": provider["provider"] })).await;
    assert_eq!(default_of(&door).await, built_in(USUAL));
}

#[tokio::test]
async fn a_saved_provider_can_be_treated_as_small() {
    let door = door_with(&[]).await;
    let id = add_provider(&door).await["provider"].take();
    door.model.always(|_| Script::text("list"));
    for (small, is_given_tools) in [(json!(true), false), (json!(false), true), (json!(null), true)]
    {
        let address = door.model.url();
        let draft = json!({ "id": id, "preset": "custom", "base_url": address, "model": "scripted", "small": small });
        door.call("save_provider", json!({ "draft": draft })).await;
        assert_eq!(door.call("providers", json!({})).await["saved"][0]["small"], small);
        let earlier = door.model.requests().len();
        door.say("What are my tasks?").await;
        assert_eq!(door.model.requests()[earlier]["tools"].is_array(), is_given_tools, "{small}");
    }
}
