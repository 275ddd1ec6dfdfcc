use assistant::{MemorySettings, MemorySource};
use factotum_tests::door::Door;

use super::support::*;

const SEATS: [&str; 3] = [
    "Find me a flight to Lisbon, I prefer window seats",
    "i really prefer a window seat on long flights.",
    "I prefer window seats so book the early train",
];

async fn suggested(door: &Door, messages: &[&str]) -> Vec<String> {
    for message in messages {
        door.say(message).await;
    }
    texts(&pending(door))
}

#[tokio::test]
async fn the_third_mention_brings_one_suggestion_with_its_evidence_and_no_model_sees_the_others() {
    let door = open().await;
    assert_eq!(suggested(&door, &SEATS[..2]).await, [""; 0]);
    let turn = door.say(SEATS[2]).await;
    let suggestion = door.assistant.memories().turn_memories(turn.id).unwrap().proposed.remove(0);
    assert_eq!(
        (suggestion.text.as_str(), suggestion.source),
        ("I prefer window seats", MemorySource::Suggestion)
    );
    assert_eq!(suggestion.evidence.iter().map(|one| &one.text).collect::<Vec<_>>(), SEATS);
    assert_eq!(door.model.requests().len(), 3);
    assert!(!door.last_request().to_string().contains("Lisbon"));
    assert_eq!(suggested(&door, &SEATS).await.len(), 1);
    assert!(saved(&door).is_empty());
}

#[tokio::test]
async fn facts_and_subjects_recur_in_both_languages() {
    let cases = [
        (
            ["我不吃香菜，推荐一道菜", "晚饭吃什么？我不吃香菜", "对了，我从来不吃香菜。"],
            "我不吃香菜",
        ),
        (
            ["I'm vegetarian, any dinner ideas?", "Lunch? I am vegetarian", "I'm vegetarian."],
            "I'm vegetarian",
        ),
        (
            ["Tell me about sourdough", "why is sourdough so sour", "can sourdough be frozen?"],
            "I often ask about sourdough",
        ),
        (
            ["什么是量子计算？", "量子计算有什么用", "量子计算和密码学有关系吗"],
            "我经常问到量子计算",
        ),
    ];
    for (messages, expected) in cases {
        assert_eq!(suggested(&open().await, &messages).await, [expected]);
    }
}

#[tokio::test]
async fn commands_questions_and_disagreements_bring_none() {
    let cases = [
        [
            "add call Mira to my list",
            "remind me to call Mira on Friday",
            "move the Mira task to Monday",
        ],
        ["提醒我周五交Q3发票", "把发票的任务推迟到明天", "添加任务：整理发票"],
        ["Do I like jazz?", "what if I like jazz", "how do you say I like jazz in French"],
        ["I like jazz", "I don't like jazz", "I like jazz"],
        ["I like it", "I like it a lot", "Thanks, I like it"],
        ["I like jazz. I like jazz. I like jazz.", "hello", "hello"],
    ];
    for messages in cases {
        assert_eq!(suggested(&open().await, &messages).await, [""; 0], "{messages:?}");
    }
}

#[tokio::test]
async fn a_declined_suggestion_does_not_come_back_in_any_wording() {
    let mut door = open().await;
    suggested(&door, &SEATS).await;
    door.assistant.memories().decline_memory(pending(&door)[0].id).unwrap();
    door.restart().await;
    assert_eq!(suggested(&door, &["I always prefer the window seat upstairs"; 3]).await, [""; 0]);
    assert_eq!(suggested(&door, &SEATS).await, [""; 0]);
    assert_eq!(count(&door, "memories"), 0);
}

#[tokio::test]
async fn nothing_is_suggested_when_it_is_known_or_suggestions_are_off() {
    let door = open().await;
    add(&door, "I prefer window seats");
    assert_eq!(suggested(&door, &SEATS).await, [""; 0]);
    door.assistant
        .memories()
        .set_memory_settings(MemorySettings { suggestions: false, ..Default::default() })
        .unwrap();
    assert_eq!(suggested(&door, &["I love jazz"; 3]).await, [""; 0]);
}

#[tokio::test]
async fn forgetting_a_suggested_memory_blanks_its_evidence() {
    let door = open().await;
    suggested(&door, &["I love Quenzibar", "Well, I really enjoy Quenzibar", "I like Quenzibar!"])
        .await;
    forget(&door, &approve(&door, &pending(&door)[0]));
    assert_gone(&door, "Quenzibar");
}
