//! A model's window stays what it is through refusals and unloading.

use assistant::{Turn, TurnState};
use factotum_tests::{
    door::Door,
    provider::{Script, Telling},
};

use super::{is_summary, open};

fn window_of(door: &Door, turn: &Turn) -> usize {
    let requests = door.assistant.inspector().inspect(turn.id).expect("an inspection").requests;
    requests.last().expect("a request").account.window
}

async fn without_a_window() -> Door {
    let door = Door::open_with(|options| {
        options.provider.iter_mut().for_each(|fixed| fixed.window = None)
    })
    .await;
    door.model.always(|_| Script::text("Ok"));
    door
}

#[tokio::test]
async fn a_refusal_narrows_only_its_own_turn() {
    let door = open(64_000, vec![]).await;
    door.model.always(|_| Script::text("Ok"));
    let stated = "This model's maximum context length is 4096 tokens.";
    for refusal in [Script::status(413, "Too large"), Script::status(400, stated)] {
        door.script([refusal]);
        let refused = door.say("Hello").await;
        assert_eq!(refused.state, TurnState::Done);
        assert!(window_of(&door, &refused) <= 4_096);
        assert_eq!(window_of(&door, &door.say_in(refused.chat, "Again").await), 64_000);
    }
}

#[tokio::test]
async fn only_a_limit_that_is_named_replaces_an_assumed_window() {
    let door = without_a_window().await;
    door.script([Script::status(413, "Too large")]);
    door.say("Hello").await;
    assert_eq!(window_of(&door, &door.say("Again").await), 32_768);

    door.script([Script::status(400, "This model's maximum context length is 16000 tokens.")]);
    door.say("Hello").await;
    assert_eq!(window_of(&door, &door.say("Again").await), 16_000);
}

#[tokio::test]
async fn ollama_loads_a_model_to_tell_its_window() {
    let door = without_a_window().await;
    door.model.tell_window(Telling::OnceLoaded, 40_000);
    assert_eq!(window_of(&door, &door.say("Hello").await), 40_000);
}

#[tokio::test]
async fn a_model_that_cannot_tell_keeps_its_last_window_and_the_chat_stays_whole() {
    let mut door = without_a_window().await;
    door.model.tell_window(Telling::Loaded, 40_000);
    let chat = door.say(&"A long first message. ".repeat(900)).await.chat;

    door.model.tell_window(Telling::Loaded, 0);
    door.restart().await;
    assert_eq!(window_of(&door, &door.say_in(chat, "Still there?").await), 40_000);
    assert!(!door.model.requests().iter().any(is_summary));
}
