use agent::Answer;
use factotum_tests::door::Door;
use serde_json::json;

use super::{asked, changed, open, order, task};
use crate::agenda::{add_events, event};

async fn with_meetings(tasks: &[&str]) -> Door {
    let door = open(tasks).await;
    let review = event("Design review", 9, "1000", "1100") + "|URL:https://meet.example.org/abc";
    add_events(&door, &[review, event("Board", 11, "1400", "1530")]).await;
    door
}

#[tokio::test]
async fn a_question_about_a_day_gets_its_events_and_its_tasks() {
    let door = with_meetings(&["Pay rent tomorrow"]).await;
    let reply = order(&door, "what is on tomorrow?", "show tomorrow").await.reply();
    assert!(
        reply.starts_with(
            "On your calendar for Tue\u{a0}2027-03-09:\n\n- 10:00–11:00 · Design review"
        ),
        "{reply}"
    );
    assert!(reply.contains("[Pay rent](task:1)") && !reply.contains("Board"), "{reply}");

    let reply = order(&door, "what tasks are due tomorrow?", "show tomorrow").await.reply();
    assert!(reply.contains("Pay rent") && !reply.contains("Design review"), "{reply}");
}

#[tokio::test]
async fn free_time_is_worked_out_from_events_and_blocks() {
    let door = with_meetings(&["Dentist thursday 5pm"]).await;
    for (message, commands, answer) in [
        (
            "周四下午有空吗",
            "show 周四下午",
            "2027-03-11\u{a0}周四有空的时间是 12:00–14:00、15:30–17:00、17:30–18:00。",
        ),
        (
            "am I free on thursday at 3pm?",
            "show thursday at 3pm",
            "On Thu\u{a0}2027-03-11 you have no free time during 15:00–15:30.",
        ),
        (
            "am I free on thursday at 3:15pm?",
            "show thursday at 3:15pm",
            "On Thu\u{a0}2027-03-11 only part of 15:15–15:45 is free: 15:30–15:45.",
        ),
        (
            "am I free after 4pm on Thursday",
            "show after 4pm on Thursday",
            "On Thu\u{a0}2027-03-11 you are free 16:00–17:00, 17:30–22:00.",
        ),
        (
            "周四三点之前有空吗",
            "show 周四三点之前",
            "2027-03-11\u{a0}周四有空的时间是 08:00–14:00。",
        ),
        (
            "am I free friday morning",
            "show friday morning",
            "On Fri\u{a0}2027-03-12 you are free for all of 08:00–12:00.",
        ),
    ] {
        let reply = order(&door, message, commands).await.reply();
        assert_eq!(reply.lines().next(), Some(answer));
    }
}

#[tokio::test]
async fn an_event_is_found_by_its_name_or_as_the_next() {
    let door = with_meetings(&[]).await;
    let reply = order(&door, "when is the board meeting?", "show board meeting").await.reply();
    assert_eq!(door.last_message(), "when is the board meeting? [known task]");
    assert_eq!(reply, "On your calendar:\n\n- Thu\u{a0}2027-03-11, 14:00–15:30 · Board");
    let reply = order(&door, "when is my next meeting?", "show next meeting").await.reply();
    assert!(reply.contains("Design review") && !reply.contains("Board"), "{reply}");
}

#[tokio::test]
async fn an_event_is_not_changed_nor_is_a_task_in_its_place() {
    let door = with_meetings(&["Review the lease"]).await;
    let turn = order(&door, "cancel the design review", "delete design review").await;
    assert_eq!(changed(&turn), [""; 0]);
    assert!(turn.reply().starts_with("“Design review” is an event in your calendar “Work”"));
}

#[tokio::test]
async fn a_plan_is_shown_with_a_link_and_changes_nothing() {
    let door = with_meetings(&["Pay rent tomorrow"]).await;
    let turn = order(&door, "plan my day tomorrow", "timetable").await;
    assert_eq!(
        turn.reply(),
        "Here is a plan for Tue\u{a0}2027-03-09:\n\n- 09:00–09:30 · [Pay rent](task:1)\n\n\
         Nothing has changed yet. [See it on the timeline](screen:plan/2027-03-09) to accept it."
    );
    assert_eq!(changed(&turn), [""; 0]);
}

#[tokio::test]
async fn a_reminder_is_counted_back_from_an_event_or_a_task() {
    let door = with_meetings(&["Dentist friday 3pm", "预算会 周三下午3点"]).await;
    for (message, commands, title, due) in [
        (
            "remind me 20 minutes before the design review",
            "add design review\nmove design review | earlier 20 minutes",
            "Design review",
            "2027-03-09T09:40",
        ),
        (
            "remind me to print the deck half an hour before the board meeting.",
            "add print the deck",
            "Print the deck",
            "2027-03-11T13:30",
        ),
        ("ping me to pack a day before the board", "add pack", "Pack", "2027-03-10T14:00"),
        ("预算会前半小时提醒我打印材料", "add 打印材料", "打印材料", "2027-03-10T14:30"),
        ("remind me an hour before the dentist", "move dentist", "Dentist", "2027-03-12T15:00"),
    ] {
        let turn = order(&door, message, commands).await;
        assert_eq!(changed(&turn).len(), 1, "{}", turn.reply());
        assert_eq!(task(&door, title).await["due"], due, "{message}");
    }
    let reminders = task(&door, "Dentist").await["reminders"].take();
    let both = [0, 60].map(|minutes| json!({ "kind": "before", "minutes": minutes }));
    assert!(both.iter().all(|one| reminders.as_array().is_some_and(|all| all.contains(one))));
}

#[tokio::test]
async fn a_days_tasks_are_not_deleted_unasked_in_place_of_its_events() {
    let door = with_meetings(&["Pay rent thursday"]).await;
    let (turn, _) = asked(&door, "把周四的日程都取消", "delete 周四的日程", Answer::Deny).await;
    assert_eq!(changed(&turn), [""; 0]);
}
