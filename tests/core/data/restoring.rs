use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use assistant::{BackupKind, Event, Topic, TurnState};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::{back_up, backups, damage_tasks, file_of, kinds, open, put, restore, titles};

#[tokio::test]
async fn a_restore_reaches_every_open_process_and_can_itself_be_taken_back() {
    let door = open().await;
    door.add("Early").await;
    let chat = door.say("Hello").await.chat;
    let backup = back_up(&door);
    let late = door.add("Late").await;
    door.assistant.scheduler().tick().unwrap();

    let mut events = door.assistant.subscribe();
    let kept = door.another().backups().restore_backup(None).unwrap().kept.unwrap();
    door.assistant.scheduler().tick().unwrap();
    assert!(matches!(events.try_recv(), Ok(Event::Changed { topic: Topic::All })));
    assert_eq!(titles(&door).await, ["Early"]);
    assert_eq!(kinds(&door), [BackupKind::Automatic, BackupKind::BeforeRestore, backup.kind]);
    assert_eq!(door.say_in(chat, "Again").await.state, TurnState::Done);
    assert_ne!(door.add("Later").await["id"], late["id"], "an id is never reused");
    assert_eq!(door.titles(json!({ "text": "later" })).await, ["Later"]);

    restore(&door, &kept);
    assert_eq!(titles(&door).await, ["Early", "Late"]);
}

#[tokio::test]
async fn every_write_made_during_a_restore_is_in_the_data_or_in_what_was_kept() {
    let door = open().await;
    let (backup, other, done) = (back_up(&door), door.another(), AtomicBool::new(false));
    let (kept, written) = thread::scope(|threads| {
        let writer = threads.spawn(|| {
            let add =
                |number| other.tasks().quick_add(vec![format!("Task n{number}").as_str().into()]);
            let numbers = (0..).take_while(|_| !done.load(Ordering::Relaxed));
            numbers.map(|number| add(number).unwrap().value.len()).sum::<usize>()
        });
        let kept = door.assistant.backups().restore_backup(Some(backup.name));
        done.store(true, Ordering::Relaxed);
        (kept.unwrap().kept.unwrap(), writer.join().unwrap())
    });
    let after = count(&door);
    restore(&door, &kept);
    assert_eq!(count(&door) + after, written);
}

fn count(door: &Door) -> usize {
    door.assistant.tasks().list_tasks(Default::default()).expect("the tasks").tasks.len()
}

#[tokio::test]
async fn a_restore_waits_for_no_reply_and_obeys_no_program() {
    let door = open().await;
    back_up(&door);
    let (reply, gate) = Script::text("Slowly").held();
    door.script([reply]);
    let turn = door.send(None, "Hello");
    assert_eq!(&*door.another().backups().restore_backup(None).unwrap_err().code, "chat_busy");
    drop(gate);
    door.assistant.chats().stop(turn.chat).await.unwrap();
    assert_eq!(door.assistant.chats().list().unwrap().len(), 1);

    let hook = Door::open_with(|options| options.automated = true).await;
    back_up(&hook);
    assert_eq!(hook.refusal("restore_backup", json!({})).await, "needs_a_person");
    let import = json!({ "path": "any.zip", "trusted": true });
    assert_eq!(hook.refusal("import_everything", import).await, "needs_a_person");
}

#[tokio::test]
async fn a_damaged_newer_or_unknown_backup_is_refused_and_the_latest_good_one_is_found() {
    let door = open().await;
    let mut made = Vec::new();
    for title in ["Good", "Damaged", "Empty", "Newer"] {
        door.add(title).await;
        made.push(if title == "Good" {
            door.assistant.backups().back_up_changes().unwrap().unwrap()
        } else {
            back_up(&door)
        });
    }
    damage_tasks(&file_of(&door, &made[1]));
    put(file_of(&door, &made[2]), "");
    let newer = rusqlite::Connection::open(file_of(&door, &made[3])).unwrap();
    newer.execute_batch("PRAGMA user_version = 999").unwrap();

    for (name, code) in [
        (&*made[1].name, "backup_unusable"),
        (&made[2].name, "backup_unusable"),
        (&made[3].name, "newer_database"),
        ("../factotum", "not_found"),
    ] {
        assert_eq!(door.refusal("restore_backup", json!({ "name": name })).await, code);
    }
    assert_eq!((titles(&door).await.len(), backups(&door).len()), (4, 4));
    assert_eq!(door.assistant.backups().restore_backup(None).unwrap().restored, made[0]);
    assert_eq!(titles(&door).await, ["Good"]);
}

#[tokio::test]
async fn a_backup_from_before_an_upgrade_is_upgraded_as_it_is_restored() {
    let door = open().await;
    let old = put(door.home().join("backups/before-upgrade-from-1.db"), "");
    let old = rusqlite::Connection::open(old).unwrap();
    let first = include_str!("../../../src-tauri/crates/store/migrations/001_tasks_and_chats.sql");
    let chat = "INSERT INTO chats (title, updated) VALUES ('Kept', 0); PRAGMA user_version = 1";
    old.execute_batch(&format!("{first}{chat}")).unwrap();

    assert_eq!(
        door.assistant.backups().restore_backup(None).unwrap().restored.kind,
        BackupKind::BeforeUpgrade
    );
    let chat = door.assistant.chats().list().unwrap().remove(0);
    assert_eq!(chat.title, "Kept");
    assert_eq!(door.say_in(chat.id, "Hello").await.state, TurnState::Done);
}

#[tokio::test]
async fn trying_one_backup_after_another_costs_none_of_them() {
    let door = open().await;
    for title in ["First", "Second"] {
        door.add(title).await;
        door.assistant.backups().back_up_changes().unwrap();
    }
    let tried = backups(&door);
    door.add("Latest").await;
    let latest = restore(&door, &tried[0]);
    for backup in tried.iter().cycle().take(4) {
        restore(&door, backup);
    }
    door.assistant.backups().back_up_changes().unwrap();
    restore(&door, &latest);
    assert_eq!(titles(&door).await, ["First", "Second", "Latest"]);
}

#[tokio::test]
async fn a_preview_says_what_would_go_come_back_and_change() {
    let door = open().await;
    let (edited, deleted) = (door.add("Edited").await, door.add("Deleted").await);
    door.add("Untouched").await;
    let backup = back_up(&door);
    door.edit(&edited["id"], json!({ "priority": "high" })).await;
    door.call("delete_tasks", json!({ "ids": [deleted["id"]] })).await;
    door.add("Added").await;
    door.assistant.memories().add_memory("I drink oolong".into()).unwrap();

    let preview = door.call("preview_backup", json!({ "name": backup.name })).await;
    let one = |name| json!({ "count": 1, "names": [name] });
    let tasks = json!({ "in_backup": 3, "here": 3, "lost": one("Added"), "regained": one("Deleted"), "changed": one("Edited") });
    assert_eq!((&preview["tasks"], &preview["memories"]["lost"]), (&tasks, &one("I drink oolong")));
    assert_eq!(backups(&door).len(), 1);
}
