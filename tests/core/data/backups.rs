use std::{fs, thread};

use assistant::BackupKind;
use factotum_tests::{door::Door, wait::eventually};
use jiff::{ToSpan, civil::date};

use super::{back_up, backups, file_of, kinds, memories, open, restore, titles, titles_in};

fn at(door: &Door, time: &str) {
    door.set_time(&format!("2027-{time}[America/New_York]"));
}

#[tokio::test]
async fn the_scheduler_backs_up_soon_after_first_use_and_then_every_four_hours() {
    let door = open().await;
    door.add("Pay rent").await;
    for time in ["03-08T09:00", "03-08T09:01", "03-08T09:11"] {
        assert_eq!(kinds(&door), []);
        at(&door, time);
        door.assistant.scheduler().tick().unwrap();
    }
    eventually("the backup", async || (kinds(&door) == [BackupKind::Automatic]).then_some(()))
        .await;
    // It waits for the scheduler's turn to end.
    assert_eq!(door.assistant.backups().back_up_changes().unwrap(), None);

    let is_due_at = |time| {
        at(&door, time);
        door.another().backups().claim_backup()
    };
    assert!(!is_due_at("03-08T13:10"));
    assert!(is_due_at("03-08T13:11"));
    assert!(!is_due_at("03-08T13:11"), "only one process is told");
    assert!(is_due_at("01-01T09:00"), "a clock that was put back does not suspend them");
}

#[tokio::test]
async fn none_is_made_unless_something_has_changed() {
    let door = open().await;
    let is_made = || door.assistant.backups().back_up_changes().unwrap().is_some();
    assert!(is_made());
    assert!(!is_made());

    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    door.another().chats().list().unwrap();
    assert!(!is_made());

    door.another().tasks().quick_add(vec!["From a terminal".into()]).unwrap();
    assert!(is_made());
    door.assistant.backups().delete_backup(backups(&door).remove(0).name).unwrap();
    assert!(is_made());
}

#[tokio::test]
async fn recent_days_and_weeks_are_kept_and_a_long_absence_costs_none() {
    let door = open().await;
    let made = || -> Vec<_> {
        backups(&door).iter().map(|backup| backup.made.strftime("%m-%d %H").to_string()).collect()
    };
    let back_up_at = |time: String| {
        door.set_time(&format!("{time}[UTC]"));
        door.assistant.chats().save_draft(None, time).unwrap();
        door.assistant.backups().back_up_changes().unwrap();
    };
    for day in date(2027, 3, 1).series(1.day()).take(31) {
        back_up_at(format!("{day}T09:00"));
    }
    back_up_at("2027-03-31T13:00".into());
    back_up_at("2027-03-31T17:00".into());
    let days = ["03-31 17", "03-31 13", "03-30 09", "03-29 09", "03-28 09", "03-27 09"];
    assert_eq!(made(), [&days[..], &["03-21 09", "03-14 09"]].concat());

    back_up_at("2027-12-01T09:00".into());
    assert_eq!(made(), ["12-01 09", "03-31 17", "03-30 09", "03-29 09", "03-28 09", "03-21 09"]);

    for _ in 0..5 {
        back_up(&door);
    }
    assert_eq!(kinds(&door).iter().filter(|kind| **kind == BackupKind::Manual).count(), 5);
    assert_eq!(backups(&door).len(), 11);
}

#[tokio::test]
async fn what_is_forgotten_while_backups_are_being_made_is_in_none_of_them() {
    let door = open().await;
    let other = door.another();
    for round in 0..6 {
        let memory = door
            .assistant
            .memories()
            .add_memory(format!("My doctor is at Quenzibar{round}"))
            .unwrap();
        back_up(&door);
        thread::scope(|threads| {
            threads.spawn(|| other.backups().back_up().unwrap());
            let receipt =
                door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap();
            assert_eq!(receipt.left, []);
        });
        door.assistant.forgetting().finish_erasing().unwrap();
        assert_eq!(door.files_holding("uenzibar"), [""; 0]);
    }
}

#[tokio::test]
async fn a_restore_brings_back_no_forgotten_memory_or_deleted_chat() {
    let door = open().await;
    let memory = door.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    door.assistant.memories().add_memory("I drink oolong".into()).unwrap();
    let chat = door.say("About Xanthoria").await.chat;
    let backup = back_up(&door);
    door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap();
    door.assistant.chats().delete_chat(chat).await.unwrap();

    restore(&door, &backup);
    assert_eq!(memories(&door), ["I drink oolong"]);
    assert!(door.assistant.chats().list().unwrap().is_empty());
    door.assistant.forgetting().finish_erasing().unwrap();
    for word in ["uenzibar", "anthoria"] {
        assert_eq!(door.files_holding(word), [""; 0]);
    }
}

#[tokio::test]
async fn forgetting_everything_reaches_a_memory_that_only_a_backup_has() {
    let door = open().await;
    let early = back_up(&door);
    door.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    restore(&door, &early);
    assert!(!door.files_holding("Quenzibar").is_empty());
    door.assistant.forgetting().forget_all_memories(false, None).unwrap();
    door.assistant.forgetting().finish_erasing().unwrap();
    assert_eq!(door.files_holding("Quenzibar"), [""; 0]);
}

#[tokio::test]
async fn a_backup_that_forgetting_could_not_open_is_never_restored() {
    let door = open().await;
    let memory = door.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    let backup = back_up(&door);
    let bytes = fs::read(file_of(&door, &backup)).unwrap();
    fs::write(file_of(&door, &backup), "unreadable for a while, as a failing disk makes it")
        .unwrap();
    door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap();
    door.assistant.forgetting().finish_erasing().unwrap();
    fs::write(file_of(&door, &backup), bytes).unwrap();

    let refusal = |name| door.assistant.backups().restore_backup(name).unwrap_err().code;
    assert_eq!(&*refusal(Some(backup.name)), "backup_unusable");
    assert_eq!(&*refusal(None), "no_backup");
    assert_eq!(memories(&door), [""; 0]);
}

#[cfg(unix)]
#[tokio::test]
async fn only_the_owner_can_read_the_data_even_in_a_folder_that_was_open_to_all() {
    use std::os::unix::fs::PermissionsExt;

    let mut door = open().await;
    let chmod = |name, mode| {
        fs::set_permissions(door.home().join(name), fs::Permissions::from_mode(mode)).unwrap();
    };
    let database = ["factotum.db", "factotum.db-wal", "factotum.db-shm"];
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o7777;
    assert_eq!(database.map(|name| mode(&door.home().join(name))), [0o600; 3]);

    chmod("", 0o755);
    database.iter().for_each(|name| chmod(name, 0o644));
    door.restart().await;
    let kept = restore(&door, &back_up(&door));
    let exports = ["all.zip", "memories.json"].map(|name| door.scratch(name));
    door.assistant.backups().export_everything(exports[0].clone()).unwrap();
    door.assistant.memories().export_memories(exports[1].display().to_string()).unwrap();

    let files = database.iter().map(|name| door.home().join(name));
    for file in files.chain(exports).chain(backups(&door).iter().map(|one| file_of(&door, one))) {
        assert_eq!(mode(&file), 0o600, "{file:?}");
    }
    assert_eq!(mode(&door.home()), 0o700);
    assert_eq!(mode(file_of(&door, &kept).parent().unwrap()), 0o700);

    let shared = door.scratch("shared");
    fs::create_dir(&shared).unwrap();
    fs::set_permissions(&shared, fs::Permissions::from_mode(0o1777)).unwrap();
    base::Home::at(&shared).unwrap();
    assert_eq!(mode(&shared), 0o1777);
}

#[tokio::test]
async fn a_backup_made_while_the_clock_was_ahead_does_not_stay_the_latest() {
    let door = open().await;
    door.add("Early").await;
    door.set_time("2028-03-08T09:00[America/New_York]");
    door.assistant.backups().claim_backup();
    door.assistant.backups().back_up_changes().unwrap();
    for day in 8..=10 {
        at(&door, &format!("03-{day:02}T10:00"));
        assert!(door.assistant.backups().claim_backup());
        let made = door.assistant.backups().back_up_changes().unwrap().unwrap();
        assert_eq!(backups(&door)[0], made);
        door.add(&format!("Day n{day}")).await;
    }
    door.assistant.backups().restore_backup(None).unwrap();
    assert_eq!(titles(&door).await, ["Early", "Day n8", "Day n9"]);
}

#[tokio::test]
async fn after_quitting_the_databases_one_file_has_everything() {
    let door = open().await;
    door.add("Pay rent").await;
    door.assistant.shutdown().await;
    fs::copy(door.home().join("factotum.db"), door.scratch("copy.db")).unwrap();
    assert_eq!(titles_in(&door.scratch("copy.db")), ["Pay rent"]);
}
