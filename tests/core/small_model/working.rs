//! Lengths, working times and fixed moments.

use factotum_tests::door::Door;
use serde_json::{Value, json};

use super::{open, order, task};

async fn times(door: &Door, title: &str) -> Value {
    let task = task(door, title).await;
    json!([task["due"], task["work_at"], task["minutes"]])
}

#[tokio::test]
async fn a_new_task_keeps_its_length_its_working_time_and_its_reminder() {
    let door = open(&[]).await;
    let message = "essay due March 19, work on it Tuesday at 10 for 45 minutes";
    let turn = order(&door, message, "add essay | when March 19").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-19", "2027-03-09T10:00", 45]));
    assert_eq!(turn.reply(), "I've added the task.");

    order(&door, "明天下午2点到4点开会", "add 开会 | when 明天下午2点到4点").await;
    assert_eq!(times(&door, "开会").await, json!(["2027-03-09T14:00", null, 120]));

    order(&door, "vet friday at 3pm, remind me 30 min before", "add vet | when friday at 3pm")
        .await;
    assert_eq!(task(&door, "Vet").await["reminders"], json!([{ "kind": "before", "minutes": 30 }]));

    order(&door, "learn the cello someday", "add learn the cello").await;
    assert_eq!(task(&door, "Learn the cello").await["someday"], true);
}

#[tokio::test]
async fn a_work_time_or_a_reminder_is_no_task_of_its_own() {
    let door = open(&[]).await;
    let message = "essay due March 19, work on it Tuesday at 10 for 45 minutes";
    order(&door, message, "add essay | when March 19\nadd work on it | when Tuesday at 10").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-19", "2027-03-09T10:00", 45]));

    let message = "vet friday at 3pm, remind me 30 min before";
    order(&door, message, "add vet; 30 min before | when friday at 3pm").await;
    assert_eq!(task(&door, "Vet").await["reminders"], json!([{ "kind": "before", "minutes": 30 }]));
    assert_eq!(door.tasks(json!({})).await.len(), 2);

    let message = "buy stamps, and gym at 6pm, remind me 30 min before";
    order(&door, message, "add buy stamps\nadd gym | when at 6pm").await;
    assert_eq!(door.tasks(json!({})).await.len(), 4);
}

#[tokio::test]
async fn free_time_for_a_task_does_not_move_its_deadline() {
    let door = open(&["报税 3月20日"]).await;
    order(&door, "我今天下午有空，想把报税做了", "move 报税 | when 今天下午").await;
    assert_eq!(times(&door, "报税").await, json!(["2027-03-20", "2027-03-08T15:00", null]));
}

#[tokio::test]
async fn a_time_counted_from_now_or_with_a_zone_is_a_fixed_moment() {
    let door = open(&["Webinar thursday 9am"]).await;
    order(&door, "remind me to call Li in 2 hours", "add call Li | when in 2 hours").await;
    order(&door, "move the webinar to 2pm PST", "move webinar | when 2pm PST").await;

    door.set_time("2027-03-08T06:30[America/Los_Angeles]");
    door.reminders();
    assert_eq!(task(&door, "Call Li").await["due"], "2027-03-08T08:00");
    assert_eq!(task(&door, "Webinar").await["due"], "2027-03-11T14:00");
}

#[tokio::test]
async fn a_working_time_is_moved_in_place_of_the_deadline_while_it_is_in_time() {
    let door = open(&["Essay friday"]).await;
    for (message, commands, wanted) in [
        (
            "I'll work on the essay on Tuesday at 10 for 45 minutes",
            "move essay | when on Tuesday at 10",
            json!(["2027-03-12", "2027-03-09T10:00", 45]),
        ),
        (
            "move the essay to 3pm",
            "move essay | when 3pm",
            json!(["2027-03-12", "2027-03-09T15:00", 45]),
        ),
        (
            "push the essay back an hour",
            "move essay | later an hour",
            json!(["2027-03-12", "2027-03-09T16:00", 45]),
        ),
        (
            "move the essay to Wednesday",
            "move essay | when Wednesday",
            json!(["2027-03-12", "2027-03-10T16:00", 45]),
        ),
        (
            "the essay will take two hours",
            "move essay",
            json!(["2027-03-12", "2027-03-10T16:00", 120]),
        ),
        (
            "the essay is due Thursday",
            "move essay | when Thursday",
            json!(["2027-03-11", "2027-03-10T16:00", 120]),
        ),
        (
            "move the essay to March 22",
            "move essay | when March 22",
            json!(["2027-03-22", "2027-03-10T16:00", 120]),
        ),
    ] {
        order(&door, message, commands).await;
        assert_eq!(times(&door, "Essay").await, wanted, "{message}");
    }
}

#[tokio::test]
async fn a_time_for_doing_a_task_leaves_its_deadline_alone() {
    let door = open(&["报税 3月20日", "Essay friday", "Work on slides friday"]).await;
    order(&door, "周三下午两点到四点做报税", "move 报税 | when 周三下午两点到四点").await;
    assert_eq!(times(&door, "报税").await, json!(["2027-03-20", "2027-03-10T14:00", 120]));

    order(&door, "周二下午留一个小时给报税", "move 报税 | when 周二下午").await;
    assert_eq!(times(&door, "报税").await, json!(["2027-03-20", "2027-03-09T15:00", 60]));

    order(&door, "I'll work on the essay on Tuesday", "move essay | when on Tuesday").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-12", null, null]));
    order(&door, "block Tuesday 1-3pm for the essay", "add essay | when Tuesday 1-3pm").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-12", "2027-03-09T13:00", 120]));

    order(&door, "shorten the essay to 20 minutes", "move essay").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-12", "2027-03-09T13:00", 20]));

    order(&door, "move work on slides to Thursday", "move work on slides | when Thursday").await;
    assert_eq!(times(&door, "Work on slides").await, json!(["2027-03-11", null, null]));

    door.add("Tax return friday").await;
    let commands = "add tax return | when Wednesday 2pm";
    order(&door, "schedule the tax return for Wednesday 2pm", commands).await;
    assert_eq!(times(&door, "Tax return").await, json!(["2027-03-12", "2027-03-10T14:00", null]));
}

#[tokio::test]
async fn unscheduling_keeps_the_task_and_its_deadline() {
    let essay = "Essay due friday, work on it Tuesday at 10 for 45 minutes";
    let door = open(&[essay, "Call Li thursday 3pm", "Log work time"]).await;
    order(&door, "unschedule the essay", "delete essay").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-12", null, 45]));
    order(&door, "take the length off the essay", "clear essay | field date").await;
    assert_eq!(times(&door, "Essay").await, json!(["2027-03-12", null, null]));
    order(&door, "unschedule call Li", "clear call Li | field date").await;
    assert_eq!(times(&door, "Call Li").await, json!(["2027-03-11", null, null]));

    order(&door, "delete log work time", "delete log work time").await;
    assert_eq!(door.tasks(json!({})).await.len(), 2);
}
