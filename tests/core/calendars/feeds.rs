//! Subscriptions, with a feed on loopback and a real keychain.

use std::io::Read;

use axum::{
    body::{Body, Bytes},
    http::{StatusCode, header},
    response::{Html, Redirect},
};
use factotum_tests::{
    door::Door,
    feed::{Feed, TOKEN, calendar},
    own_process::{Keychain, ran_apart, stored_secrets},
};
use flate2::{Compression, read::GzEncoder};
use futures::stream;
use serde_json::{Value, json};

use super::{LUNCH, REVIEW, database, only_calendar, rows, this_week};

async fn subscribe(door: &Door, address: &str) -> Value {
    door.call("add_calendar", json!({ "source": { "address": address } })).await
}

async fn refresh(door: &Door) -> Value {
    door.call("refresh_calendar", json!({ "id": only_calendar(door).await["id"] })).await
}

#[tokio::test]
async fn the_address_lives_in_the_keychain_alone() {
    if ran_apart(Keychain::Unlocked, &[]).await {
        return;
    }
    let (mut door, feed) = (Door::open().await, Feed::start(&calendar(&[REVIEW])).await);
    let added = subscribe(&door, &feed.address.replace("http", "webcal")).await;
    assert_eq!([&added["name"], &added["source"]], ["Work", "127.0.0.1"]);
    assert_eq!(subscribe(&door, &feed.address).await["id"], added["id"]);
    assert_eq!(stored_secrets().await, [feed.address.as_str()]);

    door.restart().await;
    feed.serve(&calendar(&[REVIEW, LUNCH]));
    assert_eq!(refresh(&door).await["events"], 2);
    feed.answer(|| StatusCode::NOT_FOUND);
    assert!(!refresh(&door).await.to_string().contains(TOKEN));
    door.call("back_up", json!({})).await;
    assert_eq!(door.files_holding(TOKEN), [""; 0]);

    let reset = Feed::start(&calendar(&[LUNCH])).await;
    let replacement = json!({ "id": added["id"], "source": { "address": reset.address } });
    assert_eq!(door.call("replace_calendar_source", replacement).await["error"], Value::Null);
    assert_eq!(this_week(&door), ["2027-03-09T12:00 Lunch"]);
    assert_eq!(stored_secrets().await, [reset.address]);

    let backup = door.call("back_up", json!({})).await;
    door.call("remove_calendar", json!({ "id": added["id"] })).await;
    assert_eq!((stored_secrets().await, rows(&door)), (vec![], vec![]));

    door.call("restore_backup", json!({ "name": backup["name"] })).await;
    assert_eq!(refresh(&door).await["error"]["code"], "address_missing");
    assert_eq!(this_week(&door), ["2027-03-09T12:00 Lunch"]);
}

#[tokio::test]
async fn without_a_keychain_it_is_refreshed_for_this_run_and_says_so() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let (mut door, feed) = (Door::open().await, Feed::start(&calendar(&[REVIEW])).await);
    assert_eq!(subscribe(&door, &feed.address).await["error"]["code"], "calendar_disconnected");
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);

    feed.serve(&calendar(&[REVIEW, LUNCH]));
    door.set_time("2027-03-09T09:00[America/New_York]");
    door.assistant.calendars().refresh_due().await;
    assert_eq!(only_calendar(&door).await["error"]["code"], "calendar_disconnected");

    door.restart().await;
    assert_eq!(refresh(&door).await["error"]["code"], "address_missing");
    assert_eq!((feed.requests().len(), this_week(&door).len()), (2, 2));

    feed.serve(&calendar(&[LUNCH]));
    subscribe(&door, &feed.address).await;
    assert_eq!(this_week(&door), ["2027-03-09T12:00 Lunch"]);
    let other = subscribe(&door, &feed.address.replace("basic", "other")).await;
    assert_eq!((&other["name"], &other["colour"]), (&json!("Work 2"), &json!(1)));
    assert_eq!(door.files_holding(TOKEN), [""; 0]);
}

#[tokio::test]
async fn a_keychain_that_keeps_refusing_is_left_alone_until_the_user_asks() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let (mut door, feed) = (Door::open().await, Feed::start(&calendar(&[REVIEW])).await);
    subscribe(&door, &feed.address).await;
    database(&door).execute("UPDATE calendars SET connected = true", []).unwrap();
    door.restart().await;
    let tries = || door.assistant.store().calendars().list().unwrap()[0].following.failures;
    for hour in 10..20 {
        door.set_time(&format!("2027-03-08T{hour}:00[America/New_York]"));
        door.assistant.calendars().refresh_due().await;
    }
    assert_eq!(tries(), 3);
    assert_eq!(refresh(&door).await["error"]["code"], "keychain_unavailable");
    assert_eq!(tries(), 4);
}

#[tokio::test]
async fn a_compressed_feed_is_unpacked_up_to_the_limit() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let (door, feed) = (Door::open().await, Feed::start("").await);
    let packed = |text: &str| {
        let mut packed = Vec::new();
        GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut packed).unwrap();
        packed
    };
    let serve =
        |bytes: Vec<u8>| feed.answer(move || ([(header::CONTENT_ENCODING, "gzip")], bytes.clone()));
    serve(packed(&calendar(&[REVIEW])));
    subscribe(&door, &feed.address).await;

    serve(packed(&calendar(&[LUNCH]))[..60].to_vec());
    assert_eq!(refresh(&door).await["error"]["code"], "feed_unreachable");
    serve(packed(&" ".repeat(1 << 20)).repeat(101));
    assert_eq!(refresh(&door).await["error"]["code"], "calendar_too_large");
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);
}

#[tokio::test]
async fn a_bad_answer_keeps_the_events_and_says_why() {
    if ran_apart(Keychain::Unlocked, &[]).await {
        return;
    }
    let (door, feed) = (Door::open().await, Feed::start(&calendar(&[REVIEW])).await);
    let added = subscribe(&door, &feed.address).await;
    door.set_time("2027-03-08T11:00[America/New_York]");
    let fails_with = async |code: &str| {
        let refreshed = refresh(&door).await;
        assert_eq!(refreshed["error"]["code"], code);
        assert_eq!(refreshed["refreshed"], added["refreshed"]);
        assert!(!refreshed.to_string().contains(TOKEN), "{refreshed}");
        assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);
    };
    feed.answer(|| StatusCode::SERVICE_UNAVAILABLE);
    fails_with("feed_refused").await;
    feed.answer(|| Html("<!doctype html><title>Sign in</title>"));
    fails_with("not_icalendar").await;
    feed.serve("");
    fails_with("not_icalendar").await;
    feed.serve(&calendar(&[LUNCH]).replace("END:VCALENDAR", ""));
    fails_with("calendar_cut_off").await;
    feed.serve(&calendar(&["DTSTART:20270308T150000Z|RRULE:FREQ=SECONDLY"]));
    fails_with("no_readable_events").await;
    feed.answer(|| Redirect::temporary("again"));
    fails_with("feed_refused").await;
    let broken = || [Ok("BEGIN:VCALENDAR"), Err(std::io::Error::other("gone"))];
    feed.answer(move || Body::from_stream(stream::iter(broken())));
    fails_with("feed_unreachable").await;
    let chunk = Bytes::from(vec![b' '; 1 << 20]);
    feed.answer(move || Body::from_stream(stream::repeat(Ok::<_, String>(chunk.clone()))));
    fails_with("calendar_too_large").await;

    feed.serve(&calendar(&[]));
    assert_eq!(refresh(&door).await["error"], Value::Null);
    assert_eq!(this_week(&door), [""; 0]);
}

#[tokio::test]
async fn it_is_refreshed_on_time_and_less_often_while_it_fails() {
    if ran_apart(Keychain::Unlocked, &[]).await {
        return;
    }
    let (door, feed) = (Door::open().await, Feed::start(&calendar(&[REVIEW])).await);
    subscribe(&door, &feed.address).await;
    let asks_at = async |time: &str| {
        let before = feed.requests().len();
        door.set_time(&format!("2027-03-08T{time}[America/New_York]"));
        door.assistant.calendars().refresh_due().await;
        feed.requests().len() > before
    };
    assert!(!asks_at("09:14").await && asks_at("09:15").await);
    assert_eq!(feed.requests()[1].1, StatusCode::NOT_MODIFIED);
    assert_eq!(only_calendar(&door).await["refreshed"], "2027-03-08T14:15:00Z");

    feed.answer(|| StatusCode::BAD_GATEWAY);
    assert!(asks_at("13:00").await, "after sleep");
    assert!(!asks_at("13:00:25").await && asks_at("13:00:30").await);
    assert!(!asks_at("13:01:25").await && asks_at("13:01:30").await);
    feed.serve(&calendar(&[LUNCH]));
    assert!(asks_at("08:00").await, "after the clock was set back");
    assert_eq!(this_week(&door), ["2027-03-09T12:00 Lunch"]);
}

#[tokio::test]
async fn a_redirect_is_followed_and_is_not_told_the_address() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let (door, moved) = (Door::open().await, Feed::start(&calendar(&[REVIEW])).await);
    let (feed, target) = (Feed::start("").await, moved.address.clone());
    feed.answer(move || Redirect::permanent(&target));
    subscribe(&door, &feed.address.replace("://", "://me:hunter2@")).await;
    assert_eq!(this_week(&door), ["2027-03-08T10:00 Review"]);
    assert!(feed.requests()[0].0.contains_key(header::AUTHORIZATION));
    let told = &moved.requests()[0].0;
    assert!(!told.contains_key(header::REFERER) && !told.contains_key(header::AUTHORIZATION));
}

#[tokio::test]
async fn what_cannot_be_read_is_not_added() {
    let (door, feed) = (Door::open().await, Feed::start("Hello").await);
    let mistyped = feed.address.replace("http", "htp");
    for (address, code) in [(&*feed.address, "not_icalendar"), (&mistyped, "bad_address")] {
        let arguments = json!({ "source": { "address": address } });
        let error = door.attempt("add_calendar", arguments).await.unwrap_err();
        assert_eq!(&*error.code, code);
        assert!(!format!("{error:?}").contains(TOKEN));
    }
    assert_eq!(door.call("calendars", json!({})).await, json!([]));
}
