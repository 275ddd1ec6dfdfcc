use std::{fs, path::PathBuf};

use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

use super::{put, row};

fn version(body: &str) -> String {
    format!("---\nname: pack\ndescription: Use when packing for a trip\n---\n\n{body}\n")
}

const OLD: &str = "Start with socks";
const NEW: &str = "Start with the passport";
const CASE: &str = "id: passport
messages: [/pack]
expect: { skill: pack, added: [{ title: Passport }] }
";

async fn on_trial(share: &str) -> (Door, PathBuf, Value) {
    let door = Door::open().await;
    let file = put(&door, "pack", version(OLD));
    door.model.always(|_| Script::text("Ok"));
    let trial = json!({ "id": file, "text": version(NEW), "share": share });
    let id = door.call("begin_trial", trial).await["id"].take();
    (door, file, id)
}

fn sent_new(door: &Door) -> bool {
    let request = door.last_request().to_string();
    assert_ne!(request.contains(NEW), request.contains(OLD), "exactly one version is sent");
    request.contains(NEW)
}

async fn set_aside(door: &Door) -> Vec<(Value, Value)> {
    let mut versions = door.call("set_aside_versions", json!({})).await;
    let versions = versions.as_array_mut().expect("a list").iter_mut();
    versions.map(|version| (version["reason"].take(), version["text"].take())).collect()
}

#[tokio::test]
async fn each_share_holds_over_a_few_uses_and_the_turn_names_its_version() {
    let (door, file, trial) = on_trial("none").await;
    for (share, uses, expected) in
        [("none", 2, &[][..]), ("tenth", 11, &[0, 10]), ("half", 4, &[0, 2]), ("all", 2, &[0, 1])]
    {
        door.call("set_trial_share", json!({ "trial": trial, "share": share })).await;
        for place in 0..uses {
            let (turn, is_new) = (door.say("/pack").await, expected.contains(&place));
            assert_eq!(sent_new(&door), is_new, "use {place} at {share}");
            assert_eq!(json!(turn.skill_version), if is_new { "new" } else { "old" });
        }
    }
    assert_eq!(fs::read_to_string(file).unwrap(), version(OLD));
}

#[tokio::test]
async fn a_chat_keeps_its_version_until_the_trial_ends() {
    let (mut door, _, trial) = on_trial("half").await;
    let chat = door.say("/pack").await.chat;
    door.call("set_trial_share", json!({ "trial": trial, "share": "none" })).await;
    door.restart().await;
    for message in ["yes, go on", "/pack for Oslo"] {
        door.say_in(chat, message).await;
        assert!(sent_new(&door));
    }
    door.script([Script::call("use_skill", json!({ "name": "pack", "file": "SKILL.md" }))]);
    door.say_in(chat, "and the rest").await;
    assert!(door.last_message().contains(NEW));

    door.call("roll_back_trial", json!({ "trial": trial })).await;
    let chat = door.say("/pack").await.chat;
    assert_eq!(door.say_in(chat, "yes").await.skill_version, None);
    assert!(!sent_new(&door));
}

#[tokio::test]
async fn rolling_back_reaches_a_chat_that_has_the_new_version_and_keeps_its_text() {
    let (door, file, trial) = on_trial("all").await;
    let chat = door.say("/pack").await.chat;
    door.call("roll_back_trial", json!({ "trial": trial })).await;
    door.say_in(chat, "yes").await;
    assert!(!sent_new(&door));
    assert_eq!(set_aside(&door).await, [(json!("tried"), json!(version(NEW)))]);
    assert_eq!(door.refusal("promote_trial", json!({ "trial": trial })).await, "no_trial");

    door.call("delete_skill", json!({ "id": file })).await;
    assert_eq!(set_aside(&door).await, []);
}

#[tokio::test]
async fn the_figures_are_kept_apart_and_a_private_chat_leaves_none() {
    let (door, _, trial) = on_trial("half").await;
    let private = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.say_in(private, "/pack").await;

    let add = || Script::call("add_task", json!({ "title": "Pack" }));
    door.script([add()]);
    let undone = door.say("/pack").await;
    door.script([add()]);
    door.say("/pack").await;
    door.script([Script::status(400, "no")]);
    door.say("/pack").await;
    door.assistant.tasks().undo(undone.receipt.batch).unwrap();

    let figures = door.call("trial_figures", json!({ "trial": trial })).await;
    let counts = |version: &str| {
        json!(["uses", "failures", "changed", "undone"].map(|name| &figures[version][name]))
    };
    assert_eq!((counts("old"), counts("new")), (json!([1, 0, 1, 0]), json!([2, 1, 1, 1])));
    assert!(figures["old"]["median_milliseconds"].is_u64());
}

#[tokio::test]
async fn the_versions_are_compared_on_the_skills_cases_and_leave_no_figures() {
    let (door, _, trial) = on_trial("none").await;
    let trial = json!({ "trial": trial });
    assert_eq!(door.refusal("compare_trial", trial.clone()).await, "no_cases");

    door.call("save_case", json!({ "id": null, "text": CASE })).await;
    door.model.always(|request| {
        let text = request.to_string();
        if text.contains(NEW) && !text.contains("tool_call_id") {
            Script::call("add_task", json!({ "title": "Passport" }))
        } else {
            Script::text("Ok")
        }
    });
    door.call("compare_trial", trial.clone()).await;
    let runs = &door.call("trials", json!({})).await[0]["runs"];
    let both = json!({ "before": runs[0], "after": runs[1] });
    assert_eq!(door.call("compare_evaluations", both).await["cases"][0]["change"], "fixed");
    assert_eq!(door.call("trial_figures", trial).await["new"]["uses"], 0);
}

#[tokio::test]
async fn promoting_saves_the_new_version_and_keeps_all_that_it_replaces() {
    let (door, file, _) = on_trial("half").await;
    let (second, outside) = (version("Start with a list"), version("Start with shoes"));
    let again = json!({ "id": file, "text": second, "share": "half" });
    let trial = door.call("begin_trial", again).await["id"].take();
    fs::write(&file, &outside).unwrap();

    door.call("promote_trial", json!({ "trial": trial })).await;
    assert_eq!(fs::read_to_string(file).unwrap(), second);
    assert_eq!(door.call("trials", json!({})).await, json!([]));
    let kept = [(json!("replaced"), json!(outside)), (json!("tried"), json!(version(NEW)))];
    assert_eq!(set_aside(&door).await, kept);
}

#[tokio::test]
async fn a_built_in_skill_is_copied_only_when_promoted_and_a_bad_version_is_refused() {
    let door = Door::open().await;
    let id = row(&door, "plan-my-day").await["id"].take();
    let trial = |text: &str| json!({ "id": id, "text": text, "share": "all" });
    assert_eq!(door.refusal("begin_trial", trial(&version(NEW))).await, "trial_renames");
    assert!(door.attempt("begin_trial", trial("---\nname: plan-my-day")).await.is_err());

    let text = version(NEW).replace("name: pack", "name: plan-my-day");
    let begun = door.call("begin_trial", trial(&text)).await;
    assert_eq!(row(&door, "plan-my-day").await["source"], "built_in");
    let promoted = door.call("promote_trial", json!({ "trial": begun["id"] })).await;
    assert_eq!((&promoted["source"], &promoted["active"]), (&json!("own"), &json!(true)));
}
