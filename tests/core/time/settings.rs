use assistant::Event;
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::{add, set_day};

#[tokio::test]
async fn the_default_reminder_comes_with_each_new_time_and_leaves_old_tasks_alone() {
    let door = Door::open().await;
    let old = door.add("Old 3pm").await["id"].take();
    set_day(&door, json!({ "default_reminder": 10 })).await;
    let ahead = json!([{ "kind": "before", "minutes": 10 }]);
    assert_eq!(door.add("Typed 3pm").await["reminders"], ahead);
    let (_, result) = door.use_tool("add_task", json!({ "title": "Asked", "due": "3pm" })).await;
    assert_eq!(result["added"]["reminders"], ahead);

    let id = add(&door, json!({ "due": "friday" })).await;
    door.edit(&id, json!({ "due": "friday 3pm" })).await;
    assert_eq!(door.task(&id).await["reminders"], ahead);
    door.edit(&id, json!({ "clear": ["time"] })).await;
    door.call("schedule_task", json!({ "id": id, "at": "2027-03-09T10:00" })).await;
    assert_eq!(
        door.task(&id).await["reminders"],
        json!([{ "kind": "before_work", "minutes": 10 }])
    );

    door.edit(&old, json!({ "due": "4pm" })).await;
    assert_eq!(door.task(&old).await["reminders"], json!([{ "kind": "before", "minutes": 0 }]));
}

#[tokio::test]
async fn remind_me_at_three_means_three_whatever_the_default() {
    let on_time = json!([{ "kind": "before", "minutes": 0 }]);
    for default in [json!(null), json!(30)] {
        let door = Door::open().await;
        set_day(&door, json!({ "default_reminder": default })).await;
        assert_eq!(door.add("Call Li at 3").await["reminders"][0]["minutes"], default);
        assert_eq!(door.add("Remind me to call Li at 3").await["reminders"], on_time);
        let call = Script::call("add_task", json!({ "title": "Call Li", "due": "3pm" }));
        door.script([call, Script::text("Done.")]);
        door.say("Remind me to call Li at 3").await;
        assert_eq!(door.last_result()["added"]["reminders"], on_time);
    }
}

#[tokio::test]
async fn notifications_follow_the_clock() {
    for (clock, en, zh) in
        [("twelve_hour", "3:00 PM", "下午3:00"), ("twenty_four_hour", "15:00", "15:00")]
    {
        let door = Door::open().await;
        set_day(&door, json!({ "clock": clock })).await;
        door.use_tool("add_task", json!({ "title": "Call", "due": "3pm" })).await;

        door.set_time("2027-03-08T15:00[America/New_York]");
        let mut events = door.assistant.subscribe();
        door.assistant.scheduler().tick().unwrap();
        let body = std::iter::from_fn(|| events.try_recv().ok()).find_map(|event| match event {
            Event::Reminder { body, .. } => Some((body.en, body.zh)),
            _ => None,
        });
        assert_eq!(body, Some((format!("Due Mon, Mar 8, {en}"), format!("3月8日周一 {zh} 到期"))));
    }
}

#[tokio::test]
async fn this_week_and_the_weeks_of_a_report_begin_on_the_chosen_day() {
    for (week_start, first, last) in
        [("monday", "08", "14"), ("sunday", "07", "13"), ("saturday", "06", "12")]
    {
        let door = Door::open().await;
        set_day(&door, json!({ "week_start": week_start })).await;
        let (first, last) = (format!("2027-03-{first}"), format!("2027-03-{last}"));
        let reports = door.assistant.reports();
        let week = reports.read_days(Some("this week"), Some("this week")).unwrap();
        assert_eq!(json!(week), json!({ "from": first, "to": last }));

        let quarter = reports.read_days(Some("2027-01-01"), Some("2027-03-31")).unwrap();
        let series = json!(reports.report(quarter).unwrap())["series"].take();
        assert!(
            series.as_array().unwrap().iter().any(|period| period["from"] == first),
            "{series}"
        );
    }
}

#[tokio::test]
async fn working_hours_are_checked_kept_and_planned_in() {
    let mut door = Door::open().await;
    let span = |from: &str, until: &str| json!({ "from": from, "until": until });
    for hours in [
        json!([]),
        json!([span("22:00", "02:00")]),
        json!([span("09:00", "12:00"), span("11:00", "13:00")]),
    ] {
        let day = json!({ "day": { "working_hours": hours } });
        assert_eq!(door.refusal("set_day_settings", day).await, "bad_hours");
    }
    let hours = [span("19:00", "21:00"), span("14:15", "15:00")];
    set_day(&door, json!({ "working_hours": hours })).await;
    door.restart().await;
    add(&door, json!({ "due": "today", "minutes": 60 })).await;
    let plan = door.call("plan_day", json!({ "day": "2027-03-08" })).await;
    assert_eq!(plan["blocks"][0]["start"], "2027-03-08T19:00");
}
