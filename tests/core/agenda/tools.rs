use factotum_tests::door::Door;
use serde_json::json;

use super::{add, add_events, event};

#[tokio::test]
async fn a_model_is_given_the_events_and_the_free_time() {
    let door = Door::open().await;
    let review = event("Review", 11, "1400", "1500") + "|LOCATION:Room 4";
    add_events(&door, &[review, event("Lunch", 12, "1200", "1300")]).await;
    door.add("Dentist thursday 4pm").await;

    let (_, day) = door.use_tool("get_agenda", json!({ "from": "周四" })).await;
    assert_eq!(
        day["events"],
        json!([{
            "title": "Review", "start": "2027-03-11T14:00 Thu", "end": "2027-03-11T15:00",
            "calendar": "Work", "place": "Room 4",
        }])
    );
    assert_eq!(
        day["free"],
        json!({ "2027-03-11 Thu": ["00:00–14:00", "15:00–16:00", "16:30–24:00"] })
    );

    let (_, found) = door.use_tool("get_agenda", json!({ "search": "lunch" })).await;
    assert_eq!(found["events"][0]["start"], "2027-03-12T12:00 Fri");
}

#[tokio::test]
async fn an_events_text_is_masked_for_a_remote_model() {
    const CARD: &str = "4111 1111 1111 1111";
    const KEY: &str = "sk-live-9fQ2mZ7xT4bV1nK8pL3d";
    let door = Door::open().await;
    let renewal = event(&format!("Renew card {CARD}"), 8, "1400", "1500");
    add_events(&door, &[format!("{renewal}|DESCRIPTION:Sign in with {KEY}")]).await;

    let (_, found) = door.use_tool("get_agenda", json!({ "search": "renew" })).await;
    let sent = json!(door.model.requests()).to_string();
    assert!(!sent.contains(CARD) && !sent.contains(KEY));
    let event = found["events"][0].to_string();
    assert!(event.contains("Renew card [CARD_") && event.contains("with [SECRET_"), "{event}");
}

#[tokio::test]
async fn a_models_plan_changes_nothing_until_it_is_accepted() {
    let door = Door::open().await;
    add_events(&door, &[event("Review", 8, "0900", "1000")]).await;
    let budget = add(&door, "Budget", json!({ "due": "today", "minutes": 90 })).await;

    let (turn, plan) = door.use_tool("plan_day", json!({})).await;
    assert_eq!(plan["blocks"], json!([{ "id": budget, "title": "Budget", "time": "10:00–11:30" }]));
    assert_eq!(turn.receipt.changes.len(), 0);

    let (turn, refusal) = door.use_tool("plan_day", json!({ "accept": true })).await;
    assert_eq!(refusal["error"]["code"], "invalid_arguments");
    assert_eq!(turn.receipt.changes.len(), 0);

    let (turn, _) = door.use_tool("plan_day", json!({ "day": "today", "accept": true })).await;
    assert_eq!(turn.receipt.changes.len(), 1);
    assert_eq!(door.task(&budget).await["work_at"], "2027-03-08T10:00");
}

#[tokio::test]
async fn the_morning_brief_begins_with_the_calendar_and_gives_working_times() {
    let door = Door::open_with(|options| options.provider = None).await;
    let fair = "UID:f|SUMMARY:Book *fair*|DTSTART;VALUE=DATE:20270308".to_owned();
    let review = event("Review", 8, "1400", "1500") + "|LOCATION:Room 4";
    add_events(&door, &[review, fair, event("Lunch", 9, "1200", "1300")]).await;
    add(&door, "Report", json!({ "due": "friday", "work_at": "today 10am" })).await;
    door.add("Rent tomorrow").await;

    assert_eq!(
        door.say("/morning-brief").await.reply(),
        "**Calendar (2)**\n\n- All day · Book \\*fair\\*\n- 14:00–15:00 · Review · Room 4\n\n\
         **Today (1)**\n\n- Report · 10:00 · due Fri\u{a0}2027-03-12\n\n**Next 7 days (1)**\n\n- Rent · Tue\u{a0}2027-03-09"
    );
}

#[tokio::test]
async fn a_repeat_gives_its_link_once_and_a_weekend_has_its_sunday() {
    let door = Door::open().await;
    let daily = "|RRULE:FREQ=DAILY|URL:https://meet.example.org/abc";
    add_events(&door, &[event("Stand-up", 9, "0930", "0945") + daily]).await;

    let (_, found) = door.use_tool("get_agenda", json!({ "search": "standup" })).await;
    assert_eq!(found["events"][0]["link"], "https://meet.example.org/abc");
    assert_eq!(found.to_string().matches("meet.example.org").count(), 1);

    let (_, weekend) = door.use_tool("get_agenda", json!({ "from": "this weekend" })).await;
    assert_eq!(weekend["events"][1]["start"], "2027-03-14T09:30 Sun");
}

#[tokio::test]
async fn the_morning_brief_counts_every_event_and_words_those_that_cross_midnight() {
    let door = Door::open_with(|options| options.provider = None).await;
    let mut events = vec![
        "UID:a|SUMMARY:Night|DTSTART:20270307T220000|DTEND:20270308T060000".to_owned(),
        "UID:b|SUMMARY:Trip|DTSTART:20270308T070000|DTEND:20270309T060000".to_owned(),
        event("Bell", 8, "0800", "0800"),
    ];
    events.extend((0..30).map(|number| event(&format!("Talk {number}"), 8, "1000", "1100")));
    add_events(&door, &events).await;

    let brief = door.say("/morning-brief").await.reply();
    let start = "**Calendar (33)**\n\n- Until 06:00 · Night\n- From 07:00 · Trip\n- 08:00 · Bell\n";
    assert!(brief.contains(start) && brief.ends_with("\n- and 3 more"), "{brief}");
}
