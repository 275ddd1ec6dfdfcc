//! Each folder in `fixtures/` was written by a released version, and is never changed. Beside its
//! data are the replies that that version gave, and every later one must give them too.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assistant::TurnState;
use base::Home;
use factotum_tests::{door::Door, provider::Script};
use rusqlite::Connection;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{open, put, titles};

pub(crate) const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/fixtures");
/// Stands for the data folder in the recorded commands and replies.
pub(crate) const HOME: &str = "$HOME";

fn fixtures() -> Vec<PathBuf> {
    let entries = fs::read_dir(FIXTURES).expect("the fixtures").flatten();
    let folders: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

pub(crate) fn fixture_for(database: &Path) -> PathBuf {
    let database = Connection::open(database).expect("a database");
    let version = database.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0));
    Path::new(FIXTURES).join(format!("schema-{}", version.expect("a version")))
}

pub(crate) fn copy_folder(from: &Path, to: &Path) {
    for file in WalkDir::new(from).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let inside = file.path().strip_prefix(from).expect("a path inside");
        put(to.join(inside), fs::read(file.path()).expect("a file"));
    }
}

/// A door on a copy, and the copy's path.
async fn open_copy(fixture: &Path) -> (Door, PathBuf) {
    let mut door = Door::open_with(|options| {
        let copy = options.home.path().with_file_name("copy");
        if copy.exists() {
            options.home = Home::at(copy).expect("a home");
        }
    })
    .await;
    copy_folder(&fixture.join("home"), &door.scratch("copy"));
    door.restart().await;
    door.model.always(|_| Script::text("Ok."));
    let copy = door.scratch("copy").canonicalize().expect("a real path");
    (door, copy)
}

/// Cards are not stored. Before schema 22, these tools' calls were shown as plain lines.
fn newer_card(call: &Value) -> Option<Value> {
    let is_change = call["tool"] == "add_task" || call["tool"] == "write_file";
    is_change.then(|| json!({ "kind": "change" }))
}

/// A later version may add fields and reword what it says, and nothing else.
fn assert_has(actual: &Value, recorded: &Value, place: &str) {
    match (actual, recorded) {
        (Value::Object(_), Value::Object(fields)) if fields.keys().eq(["en", "zh"]) => {}
        (Value::Object(_), Value::Object(fields)) => fields.iter().for_each(|(name, value)| {
            let newer = newer_card(recorded).filter(|_| name == "card");
            assert_has(&actual[name], newer.as_ref().unwrap_or(value), &format!("{place}.{name}"));
        }),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_has(now, then, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(actual, recorded, "at {place}"),
    }
}

async fn assert_whole(door: &Door, home: &Path, fixture: &Path, except: &[&str]) {
    let replies = fs::read_to_string(fixture.join("replies.jsonl")).expect("the replies");
    for line in replies.replace(HOME, &home.display().to_string()).lines() {
        let recorded: Value = serde_json::from_str(line).expect("JSON");
        let name = recorded["name"].as_str().expect("a command");
        if except.contains(&name) {
            continue;
        }
        let reply = door.call(name, recorded["args"].clone()).await;
        assert_has(&reply, &recorded["reply"], &format!("{name}({})", recorded["args"]));
    }
}

#[tokio::test]
async fn this_version_has_a_fixture_and_no_fixture_has_an_empty_table() {
    let door = open().await;
    let current = fixture_for(&door.home().join("factotum.db"));
    assert!(current.is_dir(), "write {current:?}: the command is at the top of fixture_writer.rs");
    for fixture in fixtures() {
        let bytes = fs::read(fixture.join("home/factotum.db")).unwrap();
        let database = Connection::open(put(door.scratch("raw.db"), bytes)).unwrap();
        // sqlite-vec does not declare all of its own tables, and leaves some of them empty.
        let sql = "SELECT name FROM pragma_table_list
                   WHERE schema = 'main' AND type != 'shadow' AND name NOT GLOB 'document_vectors_*'";
        let mut tables = database.prepare(sql).unwrap();
        let tables = tables.query_map([], |row| row.get::<_, String>(0)).unwrap().flatten();
        let is_empty = |table: &String| {
            !database.prepare(&format!("SELECT * FROM {table}")).unwrap().exists([]).unwrap()
        };
        assert_eq!(tables.filter(is_empty).collect::<Vec<_>>(), [""; 0], "in {fixture:?}");
    }
}

#[tokio::test]
async fn every_fixture_opens_whole_and_can_be_carried_on_with() {
    for fixture in fixtures() {
        let (door, home) = open_copy(&fixture).await;
        assert_whole(&door, &home, &fixture, &[]).await;
        assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);

        door.call("redo", json!({})).await;
        assert!(titles(&door).await.contains(&"Taken back".to_owned()));
        door.call("undo", json!({})).await;
        let agenda =
            Path::new(door.call("undo", json!({})).await["changes"][0]["id"].as_str().unwrap())
                .to_owned();
        assert!(agenda.starts_with(&home) && agenda.ends_with("agenda.md") && !agenda.exists());
        door.call("redo", json!({})).await;
        assert_eq!(fs::read_to_string(agenda).unwrap(), "# Agenda\n");

        for chat in door.assistant.chats().list().unwrap() {
            let turn = door.say_in(chat.id, "Where were we?").await;
            assert_eq!((turn.state, turn.error), (TurnState::Done, None), "{}", chat.title);
        }
        assert_eq!(door.model.refusals(), [""; 0]);
        door.say("Which tea do I drink?").await;
        assert!(door.last_message().contains("I drink oolong tea"));
        door.say("/pack").await;
        assert!(door.last_message().contains("Start with"));
        assert_eq!(door.say("/chores").await.receipt.count, 1);
        door.use_tool("delegate", json!({ "agent": "clerk", "task": "File it" })).await;
        assert!(
            door.model.requests().iter().any(|sent| sent.to_string().contains("Be a good clerk"))
        );

        door.set_time("2027-03-12T15:00[America/New_York]");
        assert!(door.reminders().iter().any(|(title, _)| title == "Call the dentist"));
        let run = door.assistant.routines().list().unwrap().remove(0).last.unwrap();
        assert!(run.started.to_string().starts_with("2027-03-12"));
        door.finish(run.turn).await;
        door.assistant.forgetting().forget_all_memories(false, None).unwrap();
        assert!(
            !String::from_utf8_lossy(&fs::read(home.join("factotum.db")).unwrap())
                .contains("I drink oolong")
        );
    }
}

#[tokio::test]
async fn a_project_renamed_before_there_were_colours_gets_its_name_back() {
    let (door, home) = open_copy(&Path::new(FIXTURES).join("schema-21")).await;
    let sql = "SELECT batch FROM changes WHERE renamed_from = 'Trips'";
    let database = Connection::open(home.join("factotum.db")).unwrap();
    let batch: i64 = database.query_row(sql, [], |row| row.get(0)).unwrap();
    let reversal = door.call("undo", json!({ "batch": batch.to_string() })).await;
    assert_eq!(reversal["kept"], json!([]));
    assert_eq!(door.titles(json!({ "project": "Trips" })).await, ["Book a hotel"]);
}

#[tokio::test]
async fn every_fixture_is_whole_after_an_export_and_import_and_after_a_restore() {
    for fixture in fixtures() {
        let ((here, _), there) = (open_copy(&fixture).await, open().await);
        let home = there.home().canonicalize().unwrap();
        let exported = here.assistant.backups().export_everything(here.scratch("all.zip")).unwrap();
        assert_eq!(exported.skipped, [""; 0]);
        there.assistant.backups().import_everything(exported.path, true).unwrap();
        assert_whole(&there, &home, &fixture, &[]).await;

        there.add("Later").await;
        there.assistant.backups().restore_backup(None).unwrap();
        // A backup leaves out the recorded requests.
        assert_whole(&there, &home, &fixture, &["inspect"]).await;
    }
}

#[tokio::test]
async fn events_stored_without_their_mark_are_private_until_they_are_read_again() {
    let (door, _) = open_copy(&Path::new(FIXTURES).join("schema-21")).await;
    let (calendars, day) = (door.assistant.store().calendars(), "2027-03-10".parse().unwrap());
    let events = calendars.events(day, day).unwrap();
    assert_eq!(events.iter().map(|event| event.is_private).collect::<Vec<_>>(), [true, true]);
}
