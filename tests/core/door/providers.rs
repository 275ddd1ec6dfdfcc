use factotum_tests::{
    door::Door,
    provider::{Script, ScriptedProvider},
};
use serde_json::{Value, json};

async fn without_a_model() -> Door {
    Door::open_with(|options| options.provider = None).await
}

fn draft(server: &ScriptedProvider, model: &str) -> Value {
    json!({ "preset": "custom", "base_url": server.url(), "model": model })
}

#[tokio::test]
async fn with_no_model_tasks_work_and_a_message_is_refused_unstored() {
    let door = without_a_model().await;
    door.add("Works offline").await;
    assert_eq!(door.call("report", json!({ "days": {} })).await["total"], 1);
    assert_eq!(door.refusal("send", json!({ "text": "hi", "focus": {} })).await, "no_model");
    assert!(door.assistant.chats().unwrap().is_empty());
}

#[tokio::test]
async fn a_chat_can_switch_between_saved_providers() {
    let (door, other) = (without_a_model().await, ScriptedProvider::start().await);
    door.call("save_provider", json!({ "draft": draft(&door.model, "scripted") })).await;
    let second = door.call("save_provider", json!({ "draft": draft(&other, "scripted") })).await;
    door.script([Script::text("First"), Script::text("Back")]);
    other.push(Script::text("Second"));

    let chat = door.say("one").await.chat;
    door.call(
        "set_chat_model",
        json!({ "chat": chat, "model": { "provider": second, "model": "scripted" } }),
    )
    .await;
    assert_eq!(door.say_in(chat, "two").await.reply(), "Second");
    door.call("remove_provider", json!({ "id": second })).await;
    assert_eq!(door.say_in(chat, "three").await.reply(), "Back");
}

#[tokio::test]
async fn a_key_for_this_run_is_never_shown_stored_or_sent_elsewhere() {
    let (mut door, elsewhere) = (without_a_model().await, ScriptedProvider::start().await);
    door.model.require_key("sesame-4711");
    let mut keyed = draft(&door.model, "scripted");
    keyed["key"] = json!("wrong");
    assert_eq!(door.refusal("test_provider", json!({ "draft": keyed })).await, "wrong_key");
    (keyed["key"], keyed["this_run_only"]) = (json!("sesame-4711"), json!(true));
    let id = door.call("save_provider", json!({ "draft": keyed })).await;

    door.script([Script::text("Hello")]);
    assert_eq!(door.say("hi").await.reply(), "Hello");
    assert!(!door.call("providers", json!({})).await.to_string().contains("sesame"));
    assert_eq!(door.files_holding("sesame-4711"), [""; 0]);
    let mut moved = draft(&elsewhere, "scripted");
    moved["id"] = id;
    assert_eq!(door.refusal("list_models", json!({ "draft": moved })).await, "no_key");

    door.restart().await;
    let turn = door.say("still there?").await;
    assert_eq!((&*turn.error.unwrap().code, turn.message.as_str()), ("no_key", "still there?"));
}
