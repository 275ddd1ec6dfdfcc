//! Forgetting reaches what a model made of a memory, and leaves what it had from elsewhere.

use assistant::{Focus, Memory, RoutineDraft, Ticked};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::support::*;

const DOCTOR: &str = "My doctor works at Quenzibar";
const REWORDED: &str = "Rain is due. Quenzibar is where you go for checkups. Take a coat.";

fn pin(door: &Door, text: &str) -> Memory {
    door.assistant.memories().pin_memory(add(door, text).id, true).expect("the memory to be pinned")
}

fn forget_ticking(door: &Door, memory: &Memory, ids: &[String]) {
    let ticked = Ticked::Only(ids.iter().cloned().collect());
    door.assistant
        .forgetting()
        .forget_memory(memory.id, false, Some(ticked))
        .expect("it to be forgotten");
}

async fn run_a_routine(door: &Door, answer: &str) {
    let draft = RoutineDraft::new("Digest", "Sum up my day", "every day at 8");
    door.assistant.routines().save_routine(None, draft).expect("the routine to be saved");
    door.script([Script::text(answer)]);
    door.set_time("2027-03-09T08:00[America/New_York]");
    door.assistant.scheduler().tick().expect("the run to begin");
    let routine = door.assistant.routines().list().expect("the routines").remove(0);
    door.finish(routine.last.expect("a run").turn).await;
    door.assistant.scheduler().tick().expect("the report to be saved");
}

fn summary(door: &Door) -> String {
    door.assistant
        .reports()
        .saved_reports()
        .expect("the reports")
        .remove(0)
        .summary
        .expect("a summary")
}

#[tokio::test]
async fn a_routines_report_that_retells_the_memory_loses_it_unasked() {
    let door = open().await;
    let memory = pin(&door, DOCTOR);
    run_a_routine(&door, "Today: your doctor works at Quenzibar. Take a coat.").await;
    door.assistant.backups().back_up().unwrap();

    assert!(places(&forget(&door, &memory).erased).contains(&"reports"));
    assert_eq!(summary(&door), "Today: […]. Take a coat.");
    assert_gone(&door, "Quenzibar");
}

#[tokio::test]
async fn a_report_that_the_model_saved_loses_it_in_the_undo_history_too() {
    let door = open().await;
    let memory = pin(&door, DOCTOR);
    door.use_tool(
        "save_report",
        json!({ "title": "Week", "summary": "Note that your doctor works at Quenzibar." }),
    )
    .await;

    forget(&door, &memory);
    assert_eq!(summary(&door), "Note that […].");
    assert_gone(&door, "Quenzibar");
    assert_eq!(door.assistant.tasks().undo(None).unwrap().count, 1);
}

#[tokio::test]
async fn a_reworded_reply_and_its_report_are_offered_and_erased_if_ticked() {
    let door = open().await;
    door.script([Script::text(REWORDED)]);
    let not_given = door.say("Hello").await;
    let memory = pin(&door, DOCTOR);
    door.script([Script::text(REWORDED)]);
    let unticked = door.say("What now?").await;
    run_a_routine(&door, REWORDED).await;
    let backup = door.assistant.backups().back_up().unwrap();

    let offered = door
        .assistant
        .forgetting()
        .preview_forget_memory(memory.id, false, None)
        .unwrap()
        .elsewhere;
    let shown: Vec<_> = offered.iter().map(|one| (one.place, &*one.name, &*one.excerpt)).collect();
    let sentence = "Quenzibar is where you go for checkups";
    assert_eq!(
        shown,
        [
            ("replies", "What now?", sentence),
            ("replies", "Digest", sentence),
            ("reports", "Digest", sentence)
        ]
    );

    forget_ticking(&door, &memory, &[offered[1].id.clone(), offered[2].id.clone()]);
    let run = door.assistant.routines().list().unwrap().remove(0).last.unwrap().turn;
    for _ in ["now", "after a restore"] {
        let replies = [not_given.id, unticked.id, run]
            .map(|id| door.assistant.chats().turn(id).unwrap().reply());
        assert_eq!(replies, [REWORDED, REWORDED, "Rain is due. […]. Take a coat."]);
        assert_eq!(summary(&door), "Rain is due. […]. Take a coat.");
        door.assistant.backups().restore_backup(Some(backup.name.clone())).unwrap();
    }
}

#[tokio::test]
async fn a_reply_keeps_the_title_of_a_task_that_was_on_the_screen() {
    let door = open().await;
    let memory = pin(&door, "Work from home");
    let task = door.add("Submit the work from home allowance form").await;
    let focus: Focus = serde_json::from_value(json!({ "selected": [task["id"]] })).unwrap();
    door.script([Script::text(
        "It is your work from home allowance. You work from home, after all.",
    )]);
    let sent =
        door.assistant.chats().send_files(None, "What is this?".into(), Vec::new(), focus, None);
    let turn = door.finish(sent.unwrap().id).await;
    door.call("delete_tasks", json!({ "ids": [task["id"]] })).await;

    let receipt = forget(&door, &memory);
    let reply = door.assistant.chats().turn(turn.id).unwrap().reply();
    assert_eq!(reply, "It is your work from home allowance. You […], after all.");
    assert!(receipt.elsewhere.iter().any(|place| place.id == format!("chats:{}", turn.chat)));
}

#[tokio::test]
async fn a_chats_plan_and_masks_lose_only_what_they_have_of_the_memory() {
    let door = open().await;
    let memory = pin(&door, "Quenzibar is on 020 7946 0018");
    let steps = json!([{ "text": "Pack the bags" }, { "text": "Ring Quenzibar at noon" }]);
    let (turn, _) = door.use_tool("update_plan", json!({ "steps": steps })).await;
    let card = json!({ "kind": "card", "value": "4111 1111 1111 1111" });
    let masks = json!([{ "kind": "phone", "value": "020 7946 0018" }, card]);
    let sql = "REPLACE INTO chat_notes VALUES (?, 'masks', ?)";
    database(&door).execute(sql, [turn.chat.to_string(), masks.to_string()]).unwrap();

    forget(&door, &memory);
    let stored = |key: &str| -> serde_json::Value {
        let sql = "SELECT value FROM chat_notes WHERE key = ?";
        let text: String = database(&door).query_row(sql, [key], |row| row.get(0)).unwrap();
        text.parse().unwrap()
    };
    let steps = stored("plan")["steps"].take();
    assert_eq!([&steps[0]["text"], &steps[1]["text"]], ["Pack the bags", "Ring […] at noon"]);
    assert_eq!(stored("masks"), json!([card]));
}

#[tokio::test]
async fn only_sentences_that_echo_a_memory_are_offered_and_each_is_shown_whole() {
    let door = open().await;
    let memory = pin(&door, "I work from home on Fridays");
    let unrelated = "Caching works best here. Put it in your home folder.";
    let echoing = "Home is 2.5 km from your work. Take a coat. At home, work can wait.";
    door.script([Script::text(unrelated), Script::text(echoing)]);
    let turns = [door.say("Any tips?").await.id, door.say("What now?").await.id];

    let offered = door
        .assistant
        .forgetting()
        .preview_forget_memory(memory.id, false, None)
        .unwrap()
        .elsewhere;
    let shown: Vec<_> = offered.iter().map(|one| &*one.excerpt).collect();
    assert_eq!(shown, ["Home is 2.5 km from your work … At home, work can wait"]);
    forget_ticking(&door, &memory, &[offered[0].id.clone()]);
    let replies = turns.map(|id| door.assistant.chats().turn(id).unwrap().reply());
    assert_eq!(replies[0], unrelated);
    assert!(!replies[1].contains("km") && replies[1].contains("Take a coat"), "{}", replies[1]);
}
