//! When a reply is followed by "Nothing changed", and when a call's line gives way to the receipt.

use factotum_tests::models::real_models;

use super::*;

#[tokio::test]
async fn a_plain_answer_says_nothing_but_a_request_or_a_claim_does() {
    let mut door = Door::open().await;
    let advice = "That sounds like a lot. Begin with the lease, since it is already late, and leave the \
        reading for the weekend. Three small things a day will get you through the rest.";
    let advice_and_claim = format!("{advice} I've moved the reading to Saturday.");
    let cases = [
        ("I feel swamped", advice, false),
        ("I feel swamped", &advice_and_claim, true),
        ("Move the reading to Saturday", advice, true),
        ("What should I do first?", "Start with the lease.", false),
        ("What can you do?", "I can add and move tasks.", false),
        ("今天有什么安排？", "今天没有任务。", false),
        ("Thanks!", "You're welcome. Shall I add anything else?", false),
        ("lovely", "Glad you like it.", false),
        ("真不错，谢谢", "不客气。", false),
        ("today's meetings", "One, at 2.", false),
        ("帮我看看明天的安排", "九点站会。", false),
        ("What is left?", "- [Put the bins out](task:1)", false),
        ("这周忙不忙", "周三比较忙。", false),
        ("ok", "They are all on Monday.", true),
        ("meeting on Friday", "Good luck!", true),
        ("取消明天的会议", "哪一个？", true),
        ("lovely", "I've moved it to Friday.", true),
        ("Move the dentist to Friday", "Which dentist?", true),
        ("把牙医改到周五", "哪一个？", true),
        ("dentist Friday 3pm", "Good luck!", true),
        ("milk", "I've added milk to your list.", true),
        ("牛奶", "已添加到清单。", true),
    ];
    let mut turns = Vec::new();
    for (message, reply, _) in cases {
        door.script([Script::text(reply)]);
        turns.push(door.say(message).await.id);
    }
    door.restart().await;
    for (turn, (message, _, expected)) in turns.into_iter().zip(cases) {
        assert_eq!(door.assistant.chats().turn(turn).unwrap().lacks_change, expected, "{message}");
    }
}

#[tokio::test]
async fn a_change_that_failed_keeps_its_line_and_one_that_was_made_is_left_to_the_receipt() {
    let door = Door::open().await;
    door.script([set_status("done"), Script::text("Hm.")]);
    let failed = door.say("Hello").await;
    assert!(failed.lacks_change && !failed.calls().any(|call| call.in_receipt));

    let list = Script::call("list_tasks", json!({}));
    door.script([add("Pay rent"), list, write("Rent"), done()]);
    let made = door.say("Add the rent").await;
    assert!(!made.lacks_change);
    assert_eq!(made.calls().map(|call| call.in_receipt).collect::<Vec<_>>(), [true, false, true]);
}

#[tokio::test]
async fn a_call_keeps_its_line_unless_the_receipt_has_its_task() {
    let door = Door::open().await;
    let listed = |turn: &Turn| turn.calls().map(|call| call.in_receipt).collect::<Vec<_>>();
    door.script([add("Pay rent"), done()]);
    door.say("Add the rent").await;

    door.script([set_status("open"), add("Buy milk"), done()]);
    let needless = door.say("Reopen the rent and add milk").await;
    assert_eq!(listed(&needless), [false, true]);
    door.call("undo", json!({ "batch": needless.receipt.batch })).await;
    assert_eq!(listed(&door.assistant.chats().turn(needless.id).unwrap()), [false, true]);

    let delete = Script::call("update_task", json!({ "ids": ["1"], "delete": true }));
    door.script([delete, done()]);
    assert_eq!(listed(&door.say("Delete the rent").await), [true]);
}

/// The exchanges were written and labelled by a model, and the rule was tuned on them. At most a tenth
/// of the requests and claims may be missed, and a quarter of the plain answers flagged.
#[tokio::test]
async fn few_requests_or_claims_are_missed_and_few_plain_answers_are_flagged() {
    let models = real_models().await;
    let door = Door::open_with(move |options| options.models = models.clone()).await;
    door.assistant.settle().await.unwrap();
    let (mut missed, mut flagged) = (Vec::new(), Vec::new());
    let exchanges = include_str!("unchanged.txt");
    for line in exchanges.lines() {
        let [label, message, reply] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line} is not a label, a message and a reply");
        };
        door.script([Script::text(reply)]);
        match (label == "plain", door.say(message).await.lacks_change) {
            (false, false) => missed.push(line),
            (true, true) => flagged.push(line),
            _ => {}
        }
    }
    println!("missed: {missed:#?}\nflagged: {flagged:#?}");
    let plain = exchanges.lines().filter(|line| line.starts_with("plain")).count();
    let others = exchanges.lines().count() - plain;
    assert!(missed.len() * 10 <= others && flagged.len() * 4 <= plain);
}
