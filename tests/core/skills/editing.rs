use assistant::{Event, Topic};

use super::*;

fn new_skill(name: &str, description: &str) -> Value {
    json!({ "skill": { "name": name, "description": description, "instructions": "Do it." } })
}

#[tokio::test]
async fn a_created_skill_is_announced_and_reads_back_as_typed() {
    let door = Door::open().await;
    let mut events = door.assistant.subscribe();
    let long = "Use when: a thing is \"long\" # and ".repeat(8) + "ends";
    let descriptions = ["Use when: x # y", "一\n---\nname: other", "null", "'", long.as_str()];
    for (index, description) in descriptions.into_iter().enumerate() {
        let made =
            door.call("create_skill", new_skill(&format!("../My 技能 {index}"), description)).await;
        assert_eq!(made["description"], description);
        assert_eq!(made["id"], json!(door.home().join(format!("skills/my-技能-{index}/SKILL.md"))));
    }

    assert!(matches!(events.try_recv(), Ok(Event::Changed { topic: Topic::Skills })));
    assert_eq!(door.refusal("create_skill", new_skill("my 技能 0", "Again")).await, "skill_exists");
    assert_eq!(door.refusal("create_skill", new_skill("..", "Nameless")).await, "no_name");
    assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);
}

#[tokio::test]
async fn saving_mends_a_skill_and_loses_nothing() {
    let door = Door::open().await;
    let id = put(&door, "mine", "---\nname: mine");
    let previous = door.call("read_skill", json!({ "id": id })).await["text"].take();
    let text = manifest("mine", "Mended");
    let save = json!({ "id": id, "text": text, "previous": previous });

    assert_eq!(door.call("save_skill", save.clone()).await["active"], true);
    assert_eq!(door.refusal("save_skill", save).await, "file_changed");
    let broken = json!({ "id": id, "text": "---\nname: mine" });
    assert_eq!(door.refusal("save_skill", broken).await, "unclosed_frontmatter");
    assert_eq!(fs::read_to_string(id).unwrap(), text);

    let other = write(door.scratch("other/SKILL.md"), "Not a listed skill");
    for command in ["read_skill", "save_skill", "delete_skill"] {
        assert_eq!(door.refusal(command, json!({ "id": other, "text": "x" })).await, "no_skill");
    }
}

#[tokio::test]
async fn editing_a_built_in_skill_makes_a_copy_and_deleting_that_restores_it() {
    let door = Door::open().await;
    let id = row(&door, "weekly-review").await["id"].take();
    let text = manifest("weekly-review", "Use when it is Friday");

    let copy = door.call("save_skill", json!({ "id": id, "text": text })).await;
    assert_eq!(copy["source"], "own");
    assert_eq!(library(&door).find("weekly-review").unwrap().description, "Use when it is Friday");
    assert_eq!(door.refusal("save_skill", json!({ "id": id, "text": text })).await, "skill_exists");
    assert_eq!(door.refusal("delete_skill", json!({ "id": id })).await, "not_own_skill");

    door.call("delete_skill", json!({ "id": copy["id"] })).await;
    assert!(library(&door).find("weekly-review").unwrap().built_in);
}

#[tokio::test]
async fn another_apps_skill_is_never_rewritten() {
    let door = Door::open().await;
    let original = manifest("theirs", "Theirs\ntriggers: [from the file]");
    let id = write(door.scratch("app/theirs/SKILL.md"), &original);
    write(door.scratch("app/theirs/notes.txt"), "Notes");
    door.call("set_skill_folder", json!({ "path": door.scratch("app"), "on": true })).await;
    let skills = library(&door);

    let phrases = [" 帮我  订票 ", "", "From the file"];
    door.call("set_skill_phrases", json!({ "id": id, "phrases": phrases })).await;
    assert_eq!(skills.find("theirs").unwrap().triggers, ["from the file", "帮我 订票"]);
    let too_many = json!({ "id": id, "phrases": vec!["a"; 51] });
    assert_eq!(door.refusal("set_skill_phrases", too_many).await, "too_many_phrases");
    door.call("enable_skill", json!({ "id": id, "enabled": false })).await;
    assert!(skills.find("theirs").is_none());
    door.call("enable_skill", json!({ "id": id, "enabled": true })).await;

    door.call("save_skill", json!({ "id": id, "text": manifest("theirs", "Mine") })).await;
    let copy = library(&door).find("theirs").unwrap();
    assert_eq!(copy.read_file("notes.txt").unwrap(), "Notes");
    assert_eq!(copy.triggers, ["帮我 订票", "From the file"]);
    assert_eq!(door.refusal("delete_skill", json!({ "id": id })).await, "not_own_skill");
    assert_eq!(fs::read_to_string(id).unwrap(), original);
}

#[cfg(unix)]
#[tokio::test]
async fn deleting_takes_nothing_but_the_skill() {
    let door = Door::open().await;
    let (stray, skills) = (put(&door, "", "Dropped in the root"), door.home().join("skills"));
    let linked = write(door.scratch("linked/SKILL.md"), "Linked");
    write(door.scratch("collection/member/SKILL.md"), "Member");
    for name in ["linked", "collection"] {
        std::os::unix::fs::symlink(door.scratch(name), skills.join(name)).unwrap();
    }

    door.call("delete_skill", json!({ "id": stray })).await;
    door.call("delete_skill", json!({ "id": skills.join("linked/SKILL.md") })).await;
    let member = json!({ "id": skills.join("collection/member/SKILL.md") });
    assert_eq!(door.refusal("delete_skill", member).await, "not_own_skill");
    assert_eq!(names(&door).await, ["member"]);
    assert!(linked.exists());
}

#[tokio::test]
async fn a_renamed_skill_stays_off_and_keeps_its_phrases() {
    let door = Door::open().await;
    let id = door.call("create_skill", new_skill("crop", "Crops")).await["id"].clone();
    door.call("set_skill_phrases", json!({ "id": id, "phrases": ["cut it down"] })).await;
    door.call("enable_skill", json!({ "id": id, "enabled": false })).await;

    door.call("save_skill", json!({ "id": id, "text": manifest("trim", "Crops") })).await;
    assert!(library(&door).find("trim").is_none());
    door.call("enable_skill", json!({ "id": id, "enabled": true })).await;
    assert_eq!(library(&door).find("trim").unwrap().triggers, ["cut it down"]);
}
