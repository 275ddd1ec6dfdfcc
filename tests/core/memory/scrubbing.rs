//! Where the user ticks it, forgetting takes the text and nothing else.

use std::fs;

use assistant::{Ticked, TurnState};
use factotum_tests::provider::Script;
use serde_json::json;

use super::support::*;

#[tokio::test]
async fn the_text_is_found_however_it_is_written_but_only_as_whole_words() {
    let door = open().await;
    let memories = [
        "I'm a café regular.",
        "tea",
        "我住在杭州",
        "上海",
        "茶",
        "14",
        "My locker is behind the old gymnasium",
    ]
    .map(|text| add(&door, text));
    let cases = [
        ("so I’M A  CAFÉ\nregular, ok", "so […], ok"),
        ("I'm a **café** regular", "[…]"),
        ("steam, team, Tea and teas", "steam, team, […] and teas"),
        ("喝tea吗", "喝[…]吗"),
        ("其实我住在 杭州市", "其实[…]市"),
        (r#"cut {"a":"x\n\u6211\u4f4f\u5728\u676d\u5dde"#, r#"cut {"a":"x\n[…]"#),
        ("今天晚上海鲜，明天去上海玩，在上海工作", "今天晚上海鲜，明天去[…]玩，在[…]工作"),
        ("买点茶叶，茶 也行", "买点茶叶，[…] 也行"),
        (
            "tea-towel tea_time tea.txt tea@example.com",
            "tea-towel tea_time tea.txt tea@example.com",
        ),
        (
            "see ~/tea/list and https://example.com/?q=x/tea",
            "see ~/tea/list and https://example.com/?q=x/tea",
        ),
        ("3.14 at 14:30 on 2027-03-14, room 14", "3.14 at 14:30 on 2027-03-14, room […]"),
        ("Yes I'm. A café, regular or not", "Yes I'm. A café, regular or not"),
        ("1.我住在杭州", "1.[…]"),
        ("Noted: my locker is behind the old gy…", "Noted: […]…"),
        ("my locker is behind the old library", "my locker is behind the old library"),
    ];
    let chat = door.say("Hello").await.chat;
    for (said, _) in cases {
        door.say_in(chat, said).await;
    }
    memories.iter().for_each(|memory| drop(forget_everywhere(&door, memory)));
    let turns = door.assistant.chats().turns(chat).unwrap();
    assert_eq!(
        turns[1..].iter().map(|turn| turn.message.as_str()).collect::<Vec<_>>(),
        cases.map(|(_, left)| left)
    );
}

#[tokio::test]
async fn a_memory_that_is_also_one_of_our_own_words_breaks_nothing() {
    let door = open().await;
    door.script([
        Script::call("add_task", json!({ "title": "Pay rent", "priority": "high" })),
        Script::call("nothing", json!({})),
    ]);
    let turn = door.say("Go ahead").await;
    let task = door.every_task().await;
    for word in [
        "user",
        "assistant",
        "tool",
        "text",
        "role",
        "high",
        "open",
        "1",
        "title",
        "window",
        "en",
        "unknown_tool",
    ] {
        add(&door, word);
    }
    door.assistant.forgetting().forget_all_memories(false, Some(Ticked::All)).unwrap();
    let after = door.assistant.chats().turn(turn.id).unwrap();
    assert_eq!(
        (&after.message, &after.receipt, after.steps.len()),
        (&turn.message, &turn.receipt, turn.steps.len())
    );
    assert_eq!(after.calls().next().unwrap().arguments["priority"], "high");
    assert_eq!(door.every_task().await, task);
    assert_eq!(door.call("activity", json!({ "filter": {} })).await.as_array().unwrap().len(), 2);
    assert_eq!(door.say_in(turn.chat, "And now?").await.state, TurnState::Done);
}

#[tokio::test]
async fn a_word_or_two_stays_in_the_users_own_records_and_the_receipt_names_them() {
    let door = open().await;
    let memory = add(&door, "oolong");
    add(&door, "Mira likes oolong too");
    door.add("Buy oolong").await;
    fs::create_dir(door.home().join("workspace")).unwrap();
    fs::write(door.home().join("workspace/shopping.md"), "- oolong\n").unwrap();

    let receipt = forget(&door, &memory);
    let names =
        |place| receipt.left.iter().find(|trace| trace.place == place).unwrap().names.join("|");
    assert_eq!([names("memories"), names("tasks")], ["Mira likes oolong too", "Buy oolong"]);
    assert!(names("workspace").ends_with("shopping.md"));
    assert_eq!(door.titles(json!({})).await, ["Buy oolong"]);
    assert_eq!(saved(&door), ["Mira likes oolong too"]);
    assert_eq!(
        fs::read_to_string(door.home().join("workspace/shopping.md")).unwrap(),
        "- oolong\n"
    );
}

#[tokio::test]
async fn a_saved_filter_loses_the_words_with_its_project_and_can_still_be_undone() {
    let door = open().await;
    let text = "I visit Quenzibar weekly";
    add(&door, text);
    door.call("add_task", json!({ "fields": { "title": "Drive", "project": text } })).await;
    for (name, criteria) in
        [("Trips", json!({ "project": text })), (text, json!({ "tag": text, "text": text }))]
    {
        door.call("save_filter", json!({ "name": name, "criteria": criteria })).await;
    }

    let receipt = door.assistant.forgetting().forget_all_memories(false, Some(Ticked::All));
    assert_eq!(receipt.unwrap().left, []);
    assert_gone(&door, "Quenzibar");
    let filters = door.call("overview", json!({})).await["filters"].take();
    assert_eq!((&filters[0]["count"], &filters[1]["filter"]["name"]), (&json!(1), &json!("[…]")));
    for _ in 0..2 {
        assert_eq!(door.assistant.tasks().undo(None).unwrap().count, 1);
    }
    assert_eq!(door.call("overview", json!({})).await["filters"], json!([]));
}

#[tokio::test]
async fn records_that_lose_the_words_still_work_and_two_projects_stay_two() {
    let door = open().await;
    let texts = ["I visit Quenzibar weekly", "I avoid Quenzibar on Sundays"];
    for text in texts {
        add(&door, text);
        door.use_tool("add_task", json!({ "title": format!("Drive: {text}"), "project": text }))
            .await;
        door.assistant.chats().named_chat(text).unwrap();
    }
    let preferences =
        json!({ "language": "en", "instructions": format!("Be brief. {}.", texts[0]) });
    door.call("set_preferences", json!({ "preferences": preferences })).await;
    fs::create_dir(door.home().join("workspace")).unwrap();
    fs::write(door.home().join("workspace/diary.md"), format!("# Diary\n{}\n", texts[1])).unwrap();

    assert_eq!(
        door.assistant.forgetting().forget_all_memories(false, Some(Ticked::All)).unwrap().left,
        []
    );
    assert_gone(&door, "Quenzibar");
    assert_eq!(door.titles(json!({ "text": "drive" })).await, ["Drive: […]"; 2]);
    let tasks = door.every_task().await;
    assert_ne!(tasks[0]["project"], tasks[1]["project"]);
    assert_eq!(
        door.assistant.settings().current().unwrap().preferences.instructions,
        "Be brief. […]."
    );
    assert_eq!(
        fs::read_to_string(door.home().join("workspace/diary.md")).unwrap(),
        "# Diary\n[…]\n"
    );
    assert_eq!(door.assistant.chats().list().unwrap().len(), 4);
    door.assistant.tasks().undo(None).unwrap();
    assert_eq!(door.every_task().await.len(), 1);
}

#[cfg(unix)]
#[tokio::test]
async fn a_link_out_of_the_data_folder_is_not_followed() {
    let door = open().await;
    let (memory, outside) = (add(&door, "I visit Quenzibar weekly"), door.scratch("outside.md"));
    fs::write(&outside, &memory.text).unwrap();
    fs::create_dir(door.home().join("workspace")).unwrap();
    std::os::unix::fs::symlink(&outside, door.home().join("workspace/link.md")).unwrap();
    forget_everywhere(&door, &memory);
    assert_eq!(fs::read_to_string(outside).unwrap(), memory.text);
}

#[tokio::test]
async fn the_receipt_names_the_users_agent_and_workflow_files() {
    let door = open().await;
    let memory = add(&door, "I visit Quenzibar weekly");
    for folder in ["agents", "workflows"].map(|name| door.home().join(name)) {
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("note.txt"), &memory.text).unwrap();
    }
    let erased = forget_everywhere(&door, &memory).erased;
    let label = |place| &erased.iter().find(|trace| trace.place == place).unwrap().label.en;
    assert_eq!([label("agents"), label("workflows")], ["Agent files", "Workflow files"]);
}

#[tokio::test]
async fn a_skill_that_loses_the_words_still_loads_under_its_name() {
    let door = open().await;
    for (name, description) in [("brew", "Oolong, step by step"), ("oolong", "Use for tea")] {
        let folder = door.home().join("skills").join(name);
        fs::create_dir_all(&folder).unwrap();
        let skill = format!("---\nname: {name}\ndescription: {description}\n---\nBoil water.\n");
        fs::write(folder.join("SKILL.md"), skill).unwrap();
    }
    let receipt = forget_everywhere(&door, &add(&door, "oolong"));
    assert!(receipt.unerasable[0].path.ends_with("oolong/SKILL.md"));
    let skills = door.call("list_skills", json!({})).await;
    let described = |name| {
        let mut skills = skills.as_array().unwrap().iter();
        skills.find(|skill| skill["name"] == name).unwrap()["description"].clone()
    };
    assert_eq!([described("brew"), described("oolong")], ["…, step by step", "Use for tea"]);
}
