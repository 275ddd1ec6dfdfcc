//! Forgetting and deleting a chat answer at once, and what they leave for later never comes back.

use std::{
    fs::{self, File},
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use assistant::{Backup, Recovery};
use factotum_tests::{door::Door, wait::until};
use rusqlite::Connection;
use serde_json::json;

use super::{back_up, file_of, memories, open, restore};

/// Holds up the cleaning of backups, as a long backup or export in another process does.
fn hold_up_the_cleaning(door: &Door) -> File {
    let turn = File::create(door.home().join("locks/erasing")).expect("the lock's file");
    turn.lock().expect("the lock");
    turn
}

/// A copy of the data folder as a crash would leave it, with a backup that is not cleaned yet.
async fn crashed_before_the_cleaning() -> (Door, Backup) {
    let door = open().await;
    let memory = door.call("add_memory", json!({ "text": "My doctor is at Quenzibar" })).await;
    let chat = door.say("About Xanthoria").await.chat;
    door.call("add_memory", json!({ "text": "I drink oolong" })).await;
    let backup = back_up(&door);
    let _turn = hold_up_the_cleaning(&door);
    let arguments = json!({ "id": memory["id"], "keep_conversation": false });
    assert_eq!(door.call("forget_memory", arguments).await["cleaning"], true);
    door.call("delete_chat", json!({ "chat": chat })).await;
    assert_eq!(door.files_holding("Xanthoria"), [file_of(&door, &backup).display().to_string()]);

    // As a command, which begins no cleaning by itself.
    let mut copy = Door::open_with(|options| options.actor = assistant::Actor::CommandLine).await;
    copy.assistant.shutdown().await;
    fs::remove_dir_all(copy.home()).expect("the empty folder to go");
    for entry in walkdir::WalkDir::new(door.home()).into_iter().flatten() {
        let inside = entry.path().strip_prefix(door.home()).expect("a path inside");
        if entry.file_type().is_file() {
            super::put(copy.home().join(inside), fs::read(entry.path()).expect("its bytes"));
        }
    }
    copy.reopen();
    (copy, backup)
}

fn assert_gone(door: &Door) {
    for word in ["uenzibar", "anthoria"] {
        assert_eq!(door.files_holding(word), [""; 0]);
    }
}

#[tokio::test]
async fn a_restore_before_the_backups_are_cleaned_brings_nothing_back() {
    let (door, backup) = crashed_before_the_cleaning().await;
    let preview = door.call("preview_backup", json!({ "name": backup.name })).await;
    assert_eq!([&preview["memories"]["in_backup"], &preview["chats"]["in_backup"]], [1, 0]);
    restore(&door, &backup);
    assert_eq!(memories(&door), ["I drink oolong"]);
    assert_eq!(door.assistant.chats().list().unwrap(), []);
    assert_gone(&door);
}

#[tokio::test]
async fn neither_does_a_recovery_and_the_next_launch_finishes_the_cleaning() {
    let (crashed, _) = crashed_before_the_cleaning().await;
    let folder = crashed.scratch("recovered");
    fs::create_dir(&folder).unwrap();
    fs::rename(crashed.home().join("backups"), folder.join("backups")).unwrap();
    let home = base::Home::at(&folder).unwrap();
    let options = || assistant::Options::new(home.clone(), assistant::Actor::Window);
    let failure = assistant::Assistant::open(options()).err().unwrap();
    let now = jiff::Timestamp::now();
    Recovery::after(&failure, home.clone(), now).unwrap().restore(None).unwrap();

    let app = assistant::Assistant::open(options()).unwrap();
    assert_eq!(
        (app.memories().list(None).unwrap().len(), app.chats().list().unwrap().len()),
        (1, 0)
    );
    until("the cleaning", async || {
        let files = walkdir::WalkDir::new(&folder).into_iter().flatten();
        let mut texts = files.map(|file| fs::read(file.path()).unwrap_or_default());
        !texts.any(|bytes| bytes.windows(8).any(|part| part == b"uenzibar" || part == b"anthoria"))
    })
    .await;
}

#[tokio::test]
async fn a_memory_that_is_saved_again_before_the_cleaning_stays() {
    let (door, _) = crashed_before_the_cleaning().await;
    door.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    restore(&door, &back_up(&door));
    assert_eq!(memories(&door), ["My doctor is at Quenzibar", "I drink oolong"]);
}

#[tokio::test]
async fn a_long_reader_holds_up_neither_a_deletion_nor_the_writes_after_it() {
    let door = open().await;
    let chat = door.say("About Xanthoria").await.chat;
    let reader = Connection::open(door.home().join("factotum.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM chats").unwrap();

    door.call("delete_chat", json!({ "chat": chat })).await;
    door.add("Pay rent").await;
    reader.execute_batch("COMMIT").unwrap();
    door.call("finish_erasing", json!({})).await;
    assert_gone(&door);
}

#[tokio::test]
async fn deleting_a_chat_rewrites_few_of_a_backups_pages() {
    let door = open().await;
    let lines: Vec<_> = (0..1_000).map(|number| format!("Errand n{number}")).collect();
    door.assistant
        .tasks()
        .quick_add(lines.iter().map(|line| line.as_str().into()).collect())
        .unwrap();
    let chats = [door.say("Hello").await.chat, door.say("About Xanthoria").await.chat];
    let backup = file_of(&door, &back_up(&door));
    let mut versions = Vec::new();
    for chat in chats {
        door.assistant.chats().delete_chat(chat).await.unwrap();
        door.assistant.forgetting().finish_erasing().unwrap();
        versions.push(fs::read(&backup).unwrap());
    }
    let pages = versions[0].chunks(4_096).zip(versions[1].chunks(4_096));
    let changed = pages.clone().filter(|(before, after)| before != after).count();
    assert!(changed < pages.count() / 4, "{changed} pages changed");
    assert_gone(&door);
}

#[tokio::test]
async fn no_write_of_another_process_is_lost_while_unused_space_is_wiped() {
    let door = open().await;
    let (other, is_done) = (door.another(), AtomicBool::new(false));
    let added = thread::scope(|threads| {
        let writer = threads.spawn(|| {
            let mut added = 0;
            while !is_done.load(Ordering::Relaxed) {
                let lines =
                    (added..added + 20).map(|number| format!("Errand n{}", number * 7_919 % 9_973));
                let lines = lines.map(|line| line.as_str().into()).collect();
                added += other.tasks().quick_add(lines).unwrap().value.len();
            }
            added
        });
        for round in 0..4 {
            let memory =
                door.assistant.memories().add_memory(format!("I visit Quenzibar{round}")).unwrap();
            door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap();
        }
        is_done.store(true, Ordering::Relaxed);
        writer.join().unwrap()
    });
    door.assistant.forgetting().finish_erasing().unwrap();
    assert_gone(&door);
    // A backup counts only once every page, row and index of it has been checked.
    assert_eq!(super::titles_in(&file_of(&door, &back_up(&door))).len(), added);
}

#[tokio::test]
async fn a_backup_that_the_first_release_marked_is_restorable_again_if_it_holds_nothing_erased() {
    let mut door = open().await;
    let before_the_memory = back_up(&door);
    let memory = door.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    let with_the_memory = back_up(&door);
    let chat = door.say("About Xanthoria").await.chat;
    let uncleaned = fs::read(file_of(&door, &with_the_memory)).unwrap();
    door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap();
    let with_the_chat = back_up(&door);
    let undeleted = fs::read(file_of(&door, &with_the_chat)).unwrap();
    let cleaned = back_up(&door);
    door.assistant.chats().delete_chat(chat).await.unwrap();
    door.assistant.forgetting().finish_erasing().unwrap();
    fs::write(file_of(&door, &with_the_memory), uncleaned).unwrap();
    fs::write(file_of(&door, &with_the_chat), undeleted).unwrap();
    for backup in [&before_the_memory, &with_the_memory, &with_the_chat, &cleaned] {
        File::create(file_of(&door, backup).with_extension("db-unerased")).unwrap();
    }

    door.restart().await;
    let restorable = super::backups(&door).into_iter().filter(|backup| backup.restorable);
    assert_eq!(restorable.map(|backup| backup.name).collect::<Vec<_>>(), [&*cleaned.name]);
    restore(&door, &cleaned);
    assert_eq!((memories(&door).len(), door.assistant.chats().list().unwrap().len()), (0, 0));
}
