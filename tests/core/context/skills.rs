use std::fs;

use factotum_tests::{
    door::Door, models::real_models, provider::Script, terminal::Terminal, tools::offered,
};
use serde_json::json;

const BODY: &str = "Weigh the flour first";

fn write_skill(home: &std::path::Path, more: &str) {
    let folder = home.join("skills/sourdough");
    fs::create_dir_all(&folder).expect("a folder");
    let description = "Use when the user wants to bake a sourdough loaf or feed a starter";
    let text = format!(
        "---\ndescription: {description}\ntrigger: /bread\n{more}---\n{BODY}, for $ARGUMENTS. Then call edit_project."
    );
    fs::write(folder.join("SKILL.md"), text).expect("a skill");
    fs::write(folder.join("ratios.txt"), "75% water").expect("a bundled file");
}

async fn with_skill(more: &str) -> Door {
    let door = Door::open().await;
    write_skill(&door.home(), more);
    door.model.always(|_| Script::text("Ok"));
    door
}

fn is_loaded(door: &Door) -> bool {
    door.last_request().to_string().contains(BODY)
}

#[tokio::test]
async fn a_slash_loads_the_body_which_stays_for_follow_ups_and_is_never_stored() {
    let door = with_skill("").await;
    assert!(door.call("completions", json!({})).await.to_string().contains("\"/bread\""));
    let turn = door.say("/bread two loaves").await;
    assert!(door.last_message().contains("Weigh the flour first, for two loaves."));
    assert!(offered(&door.last_request()).contains(&"edit_project"));
    assert_eq!(turn.skill.as_deref(), Some("sourdough"));

    for (message, loaded) in [
        ("yes, go on", true),
        ("What is the capital of Peru?", true),
        ("how much flour?", true),
        ("Who wrote Emma?", true),
        ("Tell me a joke", false),
    ] {
        door.say_in(turn.chat, message).await;
        assert_eq!(is_loaded(&door), loaded, "{message}");
        assert!(!door.last_request()["messages"][1].to_string().contains(BODY));
    }
    assert_eq!(door.assistant.routing().loaded_skill(turn.chat).unwrap(), None);
}

#[tokio::test]
async fn the_model_loads_a_skill_and_reads_only_its_own_files() {
    let door = with_skill("").await;
    let (_, result) =
        door.use_tool("use_skill", json!({ "name": "sourdough", "task": "rolls" })).await;
    assert!(is_loaded(&door) && !result.to_string().contains(BODY));
    assert_eq!(
        door.use_tool("use_skill", json!({ "name": "sourdough", "file": "ratios.txt" })).await.1,
        "75% water"
    );
    let escape = json!({ "name": "sourdough", "file": "../../factotum.db" });
    assert!(door.use_tool("use_skill", escape).await.1["error"].is_object());
}

#[tokio::test]
async fn a_plain_request_loads_it_unasked_until_it_is_dismissed() {
    let door = with_skill("").await;
    let request = "I want to bake a sourdough loaf and feed my starter";
    for greeting in ["hello", "thanks!", "你好", "谢谢"] {
        assert_eq!(door.say(greeting).await.skill, None);
    }
    let chat = door.say(request).await.chat;
    assert!(is_loaded(&door));
    door.call("dismiss_skill", json!({ "chat": chat })).await;
    door.say_in(chat, request).await;
    assert!(!is_loaded(&door));
}

#[tokio::test]
async fn a_skill_for_the_user_alone_is_hidden_from_the_model() {
    let door = with_skill("disable-model-invocation: true\n").await;
    door.say("I want to bake a sourdough loaf").await;
    assert!(!door.last_message().contains("feed a starter") && !is_loaded(&door));
    assert_eq!(
        door.use_tool("use_skill", json!({ "name": "sourdough" })).await.1["error"]["code"],
        "unknown_skill"
    );
    door.say("/sourdough").await;
    assert!(is_loaded(&door));
}

#[tokio::test]
async fn the_route_command_answers_each_line_and_leaves_out_what_is_built_in() {
    let terminal = Terminal::open().await;
    write_skill(&terminal.home(), "");
    let routes = terminal
        .pipe("bake a sourdough loaf and add a task\n谢谢\n", &["route", "-", "--json"])
        .await
        .records();
    let candidates = routes[0]["candidates"].as_array().unwrap();
    assert_eq!(
        (candidates.len(), &candidates[0]["name"], &candidates[0]["kind"]),
        (1, &json!("sourdough"), &json!("skill"))
    );
    assert_eq!(routes[1], json!({ "skill": null, "candidates": [] }));
}

#[tokio::test]
async fn with_the_search_model_a_skill_leaves_on_the_second_unrelated_message() {
    let models = real_models().await;
    let door = Door::open_with(move |options| options.models = models.clone()).await;
    let folder = door.home().join("skills/packing");
    fs::create_dir_all(&folder).unwrap();
    let skill =
        format!("---\ndescription: Use when packing for a trip\n---\n{BODY} for $ARGUMENTS.");
    fs::write(folder.join("SKILL.md"), skill).unwrap();
    door.assistant.settle().await.unwrap();
    door.model.always(|_| Script::text("Ok"));

    let chat = door.say("/packing Oslo").await.chat;
    for (message, loaded) in [
        ("Who painted the Mona Lisa?", true),
        ("Should I take a second suitcase on the trip?", true),
        ("What is a container ship?", true),
        ("And the capital of Chile?", false),
        ("/packing Oslo", true),
        ("What is the capital of Norway?", true),
        ("How tall is Mount Everest?", false),
        ("What is the longest river in Europe?", false),
    ] {
        door.say_in(chat, message).await;
        assert_eq!(is_loaded(&door), loaded, "{message}");
    }
}
