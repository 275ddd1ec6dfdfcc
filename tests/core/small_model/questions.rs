use serde_json::json;

use super::{open, order};

const TASKS: &[&str] = &[
    "Post the form today",
    "Dentist thursday 3pm",
    "Team meeting friday !high",
    "Milk #Groceries",
    "钢琴课 周六上午十点",
];

#[tokio::test]
async fn a_question_is_answered_with_just_the_tasks_that_it_asks_about() {
    let door = open(TASKS).await;
    for (message, commands, expected) in [
        ("what is on today", "show today", &["Post the form"][..]),
        ("anything on thursday?", "show", &["Dentist"]),
        ("when is my dentist appointment", "show dentist appointment", &["Dentist"]),
        ("what is on my shopping list", "show shopping list", &["Milk"]),
        ("what is urgent", "show urgent", &["Team meeting"]),
        ("any meetings this week", "show meetings this week", &["Team meeting"]),
        ("钢琴课是几点", "show 钢琴课", &["钢琴课"]),
        ("what is overdue", "show overdue", &[]),
        ("when is yoga", "show yoga", &[]),
    ] {
        let reply = order(&door, message, commands).await.reply();
        let titles = ["Post the form", "Dentist", "Team meeting", "Milk", "钢琴课"];
        let named: Vec<_> =
            titles.into_iter().filter(|it| reply.contains(&format!("[{it}]"))).collect();
        assert_eq!(named, expected, "{message}: {reply}");
    }
}

#[tokio::test]
async fn a_finished_task_is_found_and_counted() {
    let door = open(TASKS).await;
    order(&door, "posted the form", "done posted the form").await;

    let reply = order(&door, "did I post the form?", "show post the form").await.reply();
    assert!(reply.contains("[Post the form]") && reply.contains("finished"), "{reply}");
    let reply = order(&door, "what did I do this week", "report this week").await.reply();
    assert!(reply.starts_with(
        "You finished 1 task and added 5 from Mon\u{a0}2027-03-08 to Sun\u{a0}2027-03-14."
    ));
    assert!(reply.contains("[Post the form]"), "{reply}");
    let reply = order(&door, "任务统计", "report").await.reply();
    assert_eq!(reply, "一共有 5 个任务：已完成 1 个，未完成 4 个，其中 0 个已过期。");
}

#[tokio::test]
async fn a_memory_is_only_proposed_and_is_told_back_once_it_is_saved() {
    let door = open(&[]).await;
    order(&door, "remember my locker is 214", "remember my locker is 214").await;
    let ask = async || order(&door, "what is my locker?", "know my locker").await.reply();
    assert_eq!(ask().await, "I have nothing saved about that.");

    let proposal = door.assistant.memories().memory_proposals().unwrap().remove(0);
    door.call("approve_memory", json!({ "id": proposal.id, "text": null, "replace": false })).await;
    assert!(ask().await.ends_with("- my locker is 214"));
    let turn = order(&door, "forget my locker", "forget my locker").await;
    assert_eq!(turn.reply(), "I will forget it once you have confirmed.");
    assert!(ask().await.contains("214"));
}

#[tokio::test]
async fn a_question_about_notes_shows_them_and_cannot_write_one() {
    let door = open(&[]).await;
    let fields = serde_json::json!({ "title": "Check the hotel", "notes": "It is in *Ghent*" });
    door.call("add_task", serde_json::json!({ "fields": fields })).await;
    let turn = order(&door, "what is in the notes on the hotel task?", "show hotel").await;
    assert!(turn.reply().contains(r"> It is in \*Ghent\*"), "{}", turn.reply());
    assert!(!door.last_request()["grammar"].as_str().unwrap().contains("| text"));
}

#[tokio::test]
async fn a_repeating_task_is_listed_on_the_day_that_was_asked_about() {
    let door = open(&["Stretch every day"]).await;
    let reply = order(&door, "what's on friday?", "show friday").await.reply();
    assert!(reply.contains("1 open task") && reply.contains("(Fri\u{a0}2027-03-12 ·"), "{reply}");
}
