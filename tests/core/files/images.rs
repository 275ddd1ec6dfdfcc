//! Images, for models that see and models that do not.

use assistant::TurnState;
use base64::{Engine, prelude::BASE64_STANDARD};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::support::{send, turn_of};

/// Only an image's first bytes are looked at.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and then the pixels of a receipt";

fn images_sent(door: &Door) -> usize {
    door.last_request().to_string().matches(";base64,").count()
}

#[tokio::test]
async fn an_image_goes_in_either_format_and_is_not_logged() {
    let data = BASE64_STANDARD.encode(PNG);
    let url = format!("data:image/png;base64,{data}");
    for (preset, list, part) in [
        ("custom", "messages", json!({ "type": "image_url", "image_url": { "url": url } })),
        (
            "custom-responses",
            "input",
            json!({ "type": "input_image", "image_url": url, "detail": "auto" }),
        ),
    ] {
        let door = Door::open_with(|options| options.provider = None).await;
        let draft = json!({ "preset": preset, "base_url": door.model.url(), "model": "scripted" });
        door.call("save_provider", json!({ "draft": draft })).await;
        door.script([Script::text("A receipt.")]);
        let turn = send(&door, None, "What is this?", &[("misnamed.jpg", PNG)]).await;
        assert_eq!(turn.state, TurnState::Done, "{:?}", turn.error);
        assert_eq!(
            door.last_request()[list].as_array().unwrap().last().unwrap()["content"][0],
            part
        );
        assert_eq!(door.call("attached_image", json!({ "turn": turn.id, "index": 0 })).await, url);
        assert_eq!(door.files_holding(&data), [""; 0]);
        assert!(!door.files_holding("data:image/png;base64,…").is_empty());
    }
}

#[tokio::test]
async fn a_model_without_vision_says_so_and_the_chat_goes_on() {
    let door = Door::open().await;
    door.model.always(|_| Script::text("Yes."));
    door.model.refuse_images(true);
    let turn = send(&door, None, "What is this?", &[("a.png", PNG)]).await;
    assert_eq!(&*turn.error.unwrap().code, "no_vision");

    door.model.refuse_images(false);
    turn_of(&door, "retry", json!({ "turn": turn.id, "focus": {} })).await;
    door.say_in(turn.chat, "And its colour?").await;
    assert_eq!(images_sent(&door), 1);

    door.model.refuse_images(true);
    assert_eq!(&*door.say_in(turn.chat, "And now?").await.error.unwrap().code, "no_vision");
    assert_eq!(door.say_in(turn.chat, "Never mind").await.state, TurnState::Done);
    assert!(door.last_request().to_string().contains("An image, which you cannot see."));
}

#[tokio::test]
async fn no_refusal_of_an_image_spoils_the_chat() {
    let door = Door::open().await;
    for (status, message, code) in [
        (404, "No endpoints found that support image input", "no_vision"),
        (
            400,
            "Multimodal data provided, but model does not support multimodal requests.",
            "no_vision",
        ),
        (400, "messages[1]: unknown variant `image_url`, expected `text`", "no_vision"),
        (400, "The image could not be decoded.", "provider_error"),
    ] {
        door.script([
            Script::status(status, json!({ "error": { "message": message } })),
            Script::text("Hi."),
        ]);
        let turn = send(&door, None, "What is this?", &[("a.png", PNG)]).await;
        assert_eq!(&*turn.error.unwrap().code, code);
        door.say_in(turn.chat, "Never mind").await;
        assert_eq!(images_sent(&door), 0);
    }
}

#[tokio::test]
async fn images_count_against_the_window() {
    let door =
        Door::open_with(|options| options.provider.as_mut().unwrap().window = Some(8_192)).await;
    door.model.set_window(8_192);
    door.model.always(|_| Script::text("Seen."));
    let chat = send(&door, None, "Look", &[("a.png", PNG); 10]).await.chat;
    assert!((1..10).contains(&images_sent(&door)));
    assert!(door.last_request().to_string().contains("no room for every image"));
    send(&door, Some(chat), "And these", &[("b.png", PNG); 2]).await;
    assert_eq!((images_sent(&door), door.model.refusals().len()), (2, 0));
}
