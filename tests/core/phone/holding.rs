//! What ntfy holds for later follows the tasks.

use assistant::Event;
use factotum_tests::{
    door::Door,
    own_process::{Keychain, ran_apart},
};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use store::Topic;

use super::{Desk, NOTHING, TOPIC, address, body, connect, deliver, stand_in, status, turn_off};

#[tokio::test]
async fn a_reminder_is_held_ahead_and_an_edit_replaces_it_in_one_request() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let desk = Desk::connected().await;
    let id = desk.add("Call Li", 60).await;
    desk.add("Next week", 7 * 24 * 60).await;
    assert_eq!(desk.deliver().await, ["POST"]);
    assert_eq!(desk.held().await, ["60 Call Li"]);
    let due = desk.start + SignedDuration::from_hours(1);
    let message = desk.messages().await[0]["message"].to_string();
    assert!(message.contains(&due.strftime("Due %a, %b %-d, ").to_string()), "{message}");
    assert!(message.contains(&due.strftime(", %H:%M").to_string()), "{message}");
    assert_eq!(status(&desk.door).await["held"], 1);

    desk.door.edit(&id, json!({ "notes": "About the lease" })).await;
    assert_eq!(desk.deliver().await, NOTHING);
    for (edit, held) in [
        (json!({ "title": "给李明打电话" }), "60 给李明打电话"),
        (json!({ "due": desk.time(90) }), "90 给李明打电话"),
    ] {
        desk.door.edit(&id, edit).await;
        assert_eq!(desk.deliver().await, ["POST"]);
        assert_eq!(desk.held().await, [held]);
    }
    desk.door.call("undo", json!({})).await;
    assert_eq!(desk.held_after_a_round().await, ["60 给李明打电话"]);
    assert_eq!(desk.sent_at(60).await, NOTHING);
}

#[tokio::test]
async fn it_is_cancelled_with_its_task_and_comes_back_with_undo() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let desk = Desk::connected().await;
    let id =
        desk.add_with(json!({ "title": "Pay", "due": desk.time(60), "project": "Home" })).await;
    assert_eq!(desk.held_after_a_round().await, ["60 Pay"]);
    for (command, arguments) in [
        ("edit_tasks", json!({ "ids": [id], "edit": { "status": "done" } })),
        ("edit_tasks", json!({ "ids": [id], "edit": { "due": desk.time(9_000) } })),
        ("delete_tasks", json!({ "ids": [id] })),
        ("edit_project", json!({ "name": "Home", "edit": { "action": "archive" } })),
    ] {
        desk.door.call(command, arguments).await;
        assert_eq!(desk.held_after_a_round().await, NOTHING, "{command}");
        desk.door.call("undo", json!({})).await;
        assert_eq!(desk.held_after_a_round().await, ["60 Pay"], "{command}");
    }
    desk.add("By mistake", 70).await;
    assert_eq!(desk.held_after_a_round().await.len(), 2);
    desk.door.call("undo", json!({})).await;
    assert_eq!(desk.held_after_a_round().await, ["60 Pay"]);

    turn_off(&desk.door, "reminders").await;
    assert_eq!(desk.held_after_a_round().await, NOTHING);
    turn_off(&desk.door, "").await;
    assert_eq!(desk.held_after_a_round().await, ["60 Pay"]);
    assert_eq!(desk.door.call("disconnect_phone", json!({})).await, 0);
    assert_eq!(desk.held_after_a_round().await, NOTHING);
    assert_eq!(desk.sent_at(60).await, NOTHING);
}

#[tokio::test]
async fn one_that_comes_back_leaves_alone_the_one_that_took_its_place() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let desk = Desk::connected().await;
    let id = desk.add("First", 60).await;
    desk.deliver().await;
    desk.door.edit(&id, json!({ "status": "done" })).await;
    desk.add("Second", 70).await;
    assert_eq!(desk.deliver().await, ["POST"]);
    desk.door.edit(&id, json!({ "status": "open" })).await;
    assert_eq!(desk.held_after_a_round().await, ["60 First", "70 Second"]);
}

#[tokio::test]
async fn a_repeat_is_held_for_three_days_and_completing_it_cancels_nothing() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let desk = Desk::connected().await;
    let id = desk
        .add_with(json!({ "title": "Pills", "due": desk.time(15), "repeat": "every day" }))
        .await;
    assert_eq!(desk.held_after_a_round().await, ["15 Pills", "1455 Pills", "2895 Pills"]);
    assert_eq!(desk.sent_at(15).await, NOTHING);
    desk.door.edit(&id, json!({ "status": "done" })).await;
    assert_eq!(desk.deliver().await, ["POST", "POST"]);
    assert_eq!(desk.held().await, ["15 Pills", "1455 Pills", "2895 Pills"]);
    assert_eq!(desk.sent_at(1455).await, NOTHING);
}

#[tokio::test]
async fn each_of_several_reminders_is_held_and_so_is_a_snooze() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let desk = Desk::connected().await;
    let reminders = json!(["30 minutes before", desk.time(20), desk.time(90), desk.time(120)]);
    let id = desk
        .add_with(json!({ "title": "Train", "due": desk.time(120), "reminders": reminders }))
        .await;
    assert_eq!(desk.held_after_a_round().await, ["20 Train", "90 Train", "120 Train"]);
    assert_eq!(desk.sent_at(20).await, NOTHING);

    // The sender wakes for this, so the snooze is held even if the lid is shut soon after.
    let mut events = desk.door.assistant.subscribe();
    desk.door.call("snooze", json!({ "id": id, "minutes": 10 })).await;
    let mut heard = std::iter::from_fn(|| events.try_recv().ok());
    assert!(heard.any(|event| matches!(event, Event::Changed { topic: Topic::Tasks })));
    assert_eq!(desk.held_after_a_round().await, ["20 Train", "30 Train", "90 Train", "120 Train"]);
    for minute in [30, 90, 120] {
        assert_eq!(desk.sent_at(minute).await, NOTHING);
    }
}

#[tokio::test]
async fn the_nearest_fifty_are_held_and_none_is_cancelled_to_make_room() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let desk = Desk::connected().await;
    for minute in 100..152 {
        desk.add("Many", minute).await;
    }
    assert_eq!(desk.deliver().await, ["POST"; 50]);
    desk.add("Sooner", 50).await;
    assert_eq!(desk.deliver().await, ["POST"]);
    assert_eq!(desk.held().await.last().unwrap(), "149 Many");
}

#[tokio::test]
async fn a_restored_backup_brings_what_is_held_into_step() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let mut desk = Desk::open(&[]).await;
    let id = desk.add("Old", 60).await;
    let unconnected = desk.door.call("back_up", json!({})).await;
    connect(&desk.door, desk.address()).await;
    desk.deliver().await;
    desk.go_to(1);
    let backup = desk.door.call("back_up", json!({})).await;
    for backup in [&backup, &unconnected] {
        desk.door.edit(&id, json!({ "status": "done" })).await;
        desk.add("New", 70).await;
        desk.add("Newer", 80).await;
        assert_eq!(desk.held_after_a_round().await, ["70 New", "80 Newer"]);
        desk.door.call("restore_backup", json!({ "name": backup["name"] })).await;
        assert_eq!(desk.held_after_a_round().await, ["60 Old"]);
    }
    desk.door.call("disconnect_phone", json!({})).await;
    desk.door.call("restore_backup", json!({ "name": backup["name"] })).await;
    desk.deliver().await;
    desk.door.restart().await;
    assert_eq!(status(&desk.door).await, json!({ "connection": null, "held": 0 }));
}

#[tokio::test]
async fn one_in_the_hour_that_daylight_saving_skips_comes_as_that_hour_ends() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    // The real ntfy would refuse this date.
    let (door, ntfy) = (Door::open().await, stand_in(body).await);
    door.set_time("2027-03-13T12:00[America/New_York]");
    connect(&door, address("ntfy", &format!("{}/{TOPIC}", ntfy.url), "")).await;
    door.add("Backup tomorrow 2:30am").await;
    let end: Timestamp = "2027-03-14T03:00-04:00".parse().unwrap();
    assert_eq!(body(&deliver(&door, &ntfy).await[0])["delay"], end.as_second().to_string());
    door.set_time("2027-03-14T03:00[America/New_York]");
    assert_eq!((door.reminders().len(), deliver(&door, &ntfy).await.len()), (1, 0));
}
