use std::fs;

use assistant::{Actor, Assistant, Event, Options, Topic};
use base::Home;
use factotum_tests::door::Door;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

const FIRST_SCHEMA: &str =
    include_str!("../../../src-tauri/crates/store/migrations/001_tasks_and_chats.sql");

fn open(folder: &TempDir) -> base::Result<Assistant> {
    Assistant::open(Options::new(Home::at(folder.path())?, Actor::Window))
}

fn database(folder: &TempDir, sql: &str) -> Connection {
    let database = Connection::open(folder.path().join("factotum.db")).expect("a database");
    database.execute_batch(sql).expect("valid SQL");
    database
}

/// A data folder of the first format, holding one chat.
fn first_format(more: &str) -> TempDir {
    let folder = TempDir::new().expect("a scratch folder");
    let chat = "INSERT INTO chats (title, updated) VALUES ('Kept', 0); PRAGMA user_version = 1;";
    database(&folder, &format!("{FIRST_SCHEMA}{chat}{more}"));
    folder
}

#[tokio::test]
async fn an_upgrade_over_several_versions_backs_up_first() {
    let folder = first_format("");
    assert_eq!(open(&folder).unwrap().chats().list().unwrap()[0].title, "Kept");
    let backup = Connection::open(folder.path().join("backups/before-upgrade-from-1.db")).unwrap();
    let saved =
        backup.query_row("SELECT title, user_version FROM chats, pragma_user_version", [], |row| {
            row.try_into()
        });
    assert_eq!(saved, Ok(("Kept".to_owned(), 1)));
}

#[tokio::test]
async fn an_upgrade_that_fails_halfway_changes_nothing_and_can_be_run_again() {
    let folder = first_format("ALTER TABLE turns ADD attachments TEXT;");
    assert!(open(&folder).is_err());
    let database = database(&folder, "ALTER TABLE turns DROP attachments;");
    assert!(!database.table_exists(None, "activity").unwrap());
    assert_eq!(open(&folder).unwrap().chats().list().unwrap()[0].title, "Kept");
}

#[tokio::test]
async fn a_newer_or_damaged_file_is_refused_untouched() {
    let (newer, damaged) = (first_format("PRAGMA user_version = 999;"), TempDir::new().unwrap());
    fs::write(
        damaged.path().join("factotum.db"),
        "not a database, but somebody's bytes".repeat(50),
    )
    .unwrap();
    for (folder, code) in [(newer, "newer_database"), (damaged, "database_damaged")] {
        let bytes = || fs::read(folder.path().join("factotum.db")).unwrap();
        let before = bytes();
        assert_eq!(&*open(&folder).err().unwrap().code, code);
        assert!(bytes() == before);
    }
}

#[tokio::test]
async fn a_write_reaches_listeners_from_this_process_and_from_another() {
    let door = Door::open().await;
    let mut events = door.assistant.subscribe();
    door.add("Mine").await;
    assert!(matches!(events.try_recv(), Ok(Event::Changed { topic: Topic::Tasks })));
    door.assistant.scheduler().tick().unwrap();
    assert!(events.try_recv().is_err());

    door.another().tasks().quick_add(vec!["Theirs".into()]).unwrap();
    door.assistant.scheduler().tick().unwrap();
    assert!(matches!(events.try_recv(), Ok(Event::Changed { topic: Topic::All })));
    assert_eq!(door.titles(json!({})).await, ["Mine", "Theirs"]);
}
