//! A provider that drops, stalls or sends junk, in a turn that has already changed something.

use std::time::Duration;

use assistant::TurnState;
use factotum_tests::{
    door::Door,
    provider::Script,
    terminal::{Terminal, finish},
};
use futures::future::join_all;
use serde_json::json;

use crate::{
    snapshot::Snapshot,
    support::{Running, Socket, answer, delta, factotum, goes_on, run, two_tasks},
};

async fn assert_recovers(terminal: &Terminal, tasks: u32) {
    goes_on(terminal, &terminal.home(), "main").await;
    let snapshot = Snapshot::of(&terminal.home()).await;
    snapshot.assert_at_rest();
    assert_eq!((snapshot.count("tasks"), snapshot.count("turns")), (tasks, 2));
}

#[tokio::test]
async fn a_broken_reply_fails_its_turn_alone_and_what_was_done_is_reported() {
    let after_words =
        |junk: &[u8]| Script::raw([delta(&json!({ "content": "So" })).into_bytes(), junk.to_vec()]);
    let mut random = fastrand::Rng::with_seed(5);
    let noise: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(4_000).collect();
    let nested = format!("data: {}\n\n", "[".repeat(100_000));
    let faults = [
        ("cut in its words", Script::text("Both were add").cut(), "stream_cut"),
        ("cut in a call", two_tasks().cut(), "stream_cut"),
        ("noise", after_words(&noise), "stream_cut"),
        ("half an event", after_words(b"data: {\"choices\": [{\n\n"), "provider_error"),
        ("deep JSON", after_words(nested.as_bytes()), "provider_error"),
        (
            "an error",
            after_words(b"data: {\"error\":{\"message\":\"oops\"}}\n\n"),
            "provider_error",
        ),
        ("a login page", Script::status(200, "<html>Sign in</html>"), "provider_error"),
        ("a gateway's fault", Script::status(502, "\0\u{1b}[2J"), "provider_error"),
        ("nothing", Script::text(""), "empty_reply"),
    ];
    // Side by side, since some wait to be retried.
    let suffer = async |(name, fault, code): (&str, Script, &str)| {
        let terminal = Terminal::open().await;
        terminal.model.push(two_tasks());
        answer(&terminal.model, move |_| fault.clone());
        let finished = run(&terminal, &["ask", "Add two errands", "--chat", "main"]).await;
        let last = finished.last();
        assert_eq!((finished.code, &last["code"]), (1, &json!(code)), "{name}: {finished:?}");
        assert_eq!(last["changes"].as_array().map(Vec::len), Some(2), "{name}");
        assert_recovers(&terminal, 2).await;
    };
    join_all(faults.map(suffer)).await;
}

#[tokio::test]
async fn a_connection_that_drops_or_is_not_http_fails_its_turn_alone() {
    let words = delta(&json!({ "content": "So" }));
    let chunked = "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n";
    let faults = [
        format!("{chunked}{:x}\r\n{words}\r\nff\r\ndata: ", words.len()),
        "SSH-2.0-not-a-provider\r\n".to_owned(),
        String::new(),
    ];
    let suffer = async |sent: String| {
        let terminal = Terminal::open().await;
        let socket = Socket::open(sent, String::new()).await;
        answer(&terminal.model, |_| two_tasks());
        let mut ask = factotum(&terminal, &["ask", "Hello", "--chat", "main"]);
        let finished = finish(ask.env("FACTOTUM_BASE_URL", &socket.url), "").await;
        let code = finished.last()["code"].take();
        assert!(
            finished.code == 1 && (code == "stream_cut" || code == "unreachable"),
            "{finished:?}"
        );
        assert_recovers(&terminal, 0).await;
    };
    join_all(faults.map(suffer)).await;
}

#[tokio::test]
async fn a_stall_is_ended_by_ctrl_c() {
    let terminal = Terminal::open().await;
    let (stall, gate) = Script::text("Both were added.").held();
    terminal.model.push(two_tasks());
    answer(&terminal.model, move |_| stall.clone());
    let mut ask = Running::start(&mut factotum(&terminal, &["ask", "Add two", "--chat", "main"]));
    ask.until(|said| said.iter().any(|event| event["type"] == "text")).await;
    ask.signal("INT").await;
    let last = ask.ended().await.pop().unwrap();
    assert_eq!((&last["state"], &last["text"]), (&json!("stopped"), &json!("Both w")));
    gate.abandoned().await;
    assert_recovers(&terminal, 2).await;
}

#[tokio::test]
async fn a_byte_order_mark_is_not_junk() {
    let door = Door::open().await;
    let stop = json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] });
    let stream = format!("\u{FEFF}{}data: {stop}\n\n", delta(&json!({ "content": "你好" })));
    door.script([Script::raw(stream.as_bytes().chunks(2))]);
    assert_eq!(door.say("Hello").await.reply(), "你好");
}

#[tokio::test]
async fn a_stall_is_given_up_on() {
    let door = Door::open_with(|options| options.patience.idle = Duration::from_millis(300)).await;
    door.script([two_tasks().held().0]);
    let turn = door.say_in(door.assistant.chats().named_chat("main").unwrap(), "Add two").await;
    assert_eq!((turn.state, &*turn.error.unwrap().code), (TurnState::Failed, "stalled"));
    let terminal = Terminal::open().await;
    answer(&terminal.model, |_| two_tasks());
    goes_on(&terminal, &door.home(), "main").await;
    assert_eq!(door.titles(json!({})).await, [""; 0]);
}
