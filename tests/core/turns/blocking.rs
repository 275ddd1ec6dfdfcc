//! Stop and time limits act even while a tool or a template blocks its thread.

use std::{sync::mpsc, time::Duration};

use assistant::TurnState;
use factotum_tests::wait::until;

use super::*;

/// A door with the tool `look`, which blocks until the sender is dropped, and says when it has begun.
async fn with_a_blocking_tool(limit: Duration) -> (Door, Sent, mpsc::Sender<()>) {
    let (release, released) = mpsc::channel();
    let (begun, released) = (Sent::default(), Mutex::new(released));
    let told = begun.clone();
    let look = StandIn::new("look", "Looks", move |_| {
        told.0.locked().push("begun".to_owned());
        released.locked().recv().ok();
        json!("Seen.")
    });
    let look = look.with_limit(limit);
    let door =
        Door::open_with(move |options| options.tools = vec![tools::source([look.clone()])]).await;
    door.script([Script::call("look", json!({})), done()]);
    (door, begun, release)
}

#[tokio::test]
async fn stop_does_not_wait_for_a_lookup_that_blocks() {
    let (door, begun, _release) = with_a_blocking_tool(Duration::from_hours(1)).await;
    let turn = door.send(None, "Go");
    until("the tool to begin", async || !begun.all().is_empty()).await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    let turn = door.assistant.chats().turn(turn.id).unwrap();
    assert_eq!(
        (turn.state, lines(&turn)),
        (TurnState::Stopped, vec!["This step was interrupted."])
    );
}

#[tokio::test]
async fn a_lookup_that_blocks_is_ended_by_its_time_limit() {
    let (door, _, _release) = with_a_blocking_tool(Duration::from_millis(50)).await;
    let turn = door.say("Go").await;
    assert_eq!(
        (turn.state, &door.last_result()["error"]["code"]),
        (TurnState::Done, &json!("timeout"))
    );
}

#[tokio::test]
async fn stop_does_not_wait_for_a_template_that_would_run_out_its_time() {
    let door = Door::open().await;
    let doubling = "{% set s = [s,s] %}{% set t = [t,t] %}".repeat(60);
    let endless = format!("{{% set s = [1] %}}{{% set t = [1] %}}{doubling}{{{{ s < t }}}}");
    let step = json!({ "tool": "add_task", "with": { "title": "First" } });
    let workflow = format!("name: slow\nsteps: [{step}]\noutput: {}", json!(endless));
    door.call("save_workflow", json!({ "text": workflow })).await;
    let turn = door.send(None, "/slow");
    until("the first step", async || !door.every_task().await.is_empty()).await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    let turn = door.assistant.chats().turn(turn.id).unwrap();
    assert_eq!((turn.state, turn.receipt.count), (TurnState::Stopped, 1));
    assert!(!lines(&turn).concat().contains("10 seconds"), "{turn:?}");
}
