use assistant::RoutineDraft;
use factotum_tests::provider::Script;

use super::*;

#[tokio::test]
async fn a_skill_cannot_take_anothers_name() {
    let door = Door::open().await;
    let file = put(&door, "crop", manifest("crop", "Crops"));
    put(&door, "trim", manifest("trim", "Trims"));
    for name in ["trim", "TRIM", "plan-my-day"] {
        let save = json!({ "id": file, "text": manifest(name, "Crops") });
        assert_eq!(door.refusal("save_skill", save).await, "skill_exists", "{name}");
    }
    assert_eq!(fs::read_to_string(file).unwrap(), manifest("crop", "Crops"));
}

#[tokio::test]
async fn its_trial_and_its_routines_follow_a_new_name() {
    let door = Door::open().await;
    let file = put(&door, "crop", manifest("crop", "Crops"));
    let version = |name| manifest(name, "Crops").replace("well", "tightly");
    let trial = json!({ "id": file, "text": version("crop"), "share": "all" });
    let trial = door.call("begin_trial", trial).await["id"].take();
    let routine = RoutineDraft::new("Photos", "/crop the new ones", "every day");
    let routine = door.assistant.routines().save_routine(None, routine).unwrap().id;

    door.call("save_skill", json!({ "id": file, "text": manifest("trim", "Crops") })).await;
    assert_eq!(door.call("trials", json!({})).await[0]["skill"], "trim");
    door.script([Script::text("Trimmed.")]);
    let turn = door.finish(door.assistant.routines().run_routine(routine).unwrap().id).await;
    assert_eq!(turn.skill.as_deref(), Some("trim"));
    assert!(door.last_message().contains("Do it tightly") && turn.message.ends_with("new ones"));

    door.call("promote_trial", json!({ "trial": trial })).await;
    assert_eq!(fs::read_to_string(file).unwrap(), version("trim"));
}

#[tokio::test]
async fn a_routine_that_was_stored_with_a_bare_name_follows_too() {
    let door = Door::open().await;
    let file = put(&door, "crop", manifest("crop", "Crops"));
    let routine = RoutineDraft::new("Photos", "/crop", "every day");
    door.assistant.routines().save_routine(None, routine).unwrap();
    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database.execute("UPDATE routines SET message = '/Crop the new ones'", []).unwrap();

    door.call("save_skill", json!({ "id": file, "text": manifest("trim", "Crops") })).await;
    assert_eq!(
        door.assistant.routines().list().unwrap()[0].draft.message,
        "/skill:trim the new ones"
    );
}
