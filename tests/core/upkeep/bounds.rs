//! The journal, the activity log and recorded requests expire, with or without the app.

use std::fs;

use assistant::Tidying;
use factotum_tests::{door::Door, provider::Script, terminal::Terminal, wait::until};
use serde_json::json;

use super::count;

#[tokio::test]
async fn a_deleted_task_leaves_the_journal_after_thirty_days() {
    let door = Door::open().await;
    let task = door.add("Quillwick").await;
    let deleted = door.call("delete_tasks", json!({ "ids": [task["id"]] })).await;
    let (turn, _) = door.use_tool("add_task", json!({ "title": "Milk" })).await;
    let holding = || count(&door.home(), "changes WHERE instr(concat(before, after), 'Quillwick')");

    door.set_time("2027-04-06T09:00[America/New_York]");
    let recent = door.add("Recent").await;
    door.assistant.scheduler().tick().unwrap();
    assert_eq!(holding(), 2);

    for time in ["09:00", "21:00"] {
        door.set_time(&format!("2027-04-08T{time}[America/New_York]"));
        door.assistant.scheduler().tick().unwrap();
    }
    // A backup that has just begun may be the one that drops them.
    until("the task to leave the journal", async || holding() == 0).await;
    assert_eq!(door.refusal("undo", json!({ "batch": deleted["batch"] })).await, "nothing_to_undo");
    let receipt = door.assistant.chats().turn(turn.id).unwrap().receipt;
    assert!(receipt.expired && receipt.batch.is_none(), "{receipt:?}");
    assert_eq!(door.call("undo", json!({})).await["changes"][0]["id"], recent["id"]);
    assert_eq!(door.titles(json!({})).await, ["Milk"]);
}

#[tokio::test]
async fn a_new_backup_holds_nothing_that_has_expired() {
    let door = Door::open().await;
    let task = door.add("Quillwick").await;
    door.call("delete_tasks", json!({ "ids": [task["id"]] })).await;

    for time in ["09:00", "21:00"] {
        door.set_time(&format!("2027-04-08T{time}[America/New_York]"));
        door.call("back_up", json!({})).await;
    }
    door.call("restore_backup", json!({})).await;
    assert_eq!(count(&door.home(), "changes"), 0);
}

#[tokio::test]
async fn any_command_expires_the_logs_but_not_one_that_is_told_another_time() {
    let terminal = Terminal::open().await;
    terminal.model.push(Script::call("add_task", json!({ "title": "Milk" })));
    terminal.model.push(Script::text("Added."));
    terminal.run(&["ask", "add milk"]).await;
    let logs = || ["changes", "activity", "requests"].map(|table| count(&terminal.home(), table));
    terminal.run(&["add", "Tea", "--dry-run", "--now", "2099-01-01T09:00"]).await;
    assert_eq!(logs(), [1, 1, 2]);

    let database = rusqlite::Connection::open(terminal.home().join("factotum.db")).unwrap();
    for table in ["batches", "activity", "requests"] {
        database.execute(&format!("UPDATE {table} SET at = at - 100 * 86400"), []).unwrap();
    }
    assert_eq!(terminal.run(&["list", "--json"]).await.records().len(), 1);
    assert_eq!(logs(), [0, 0, 0]);
}

#[tokio::test]
async fn undoing_an_import_past_the_journals_size_gives_its_space_back() {
    // More than the journal spares for being the latest.
    const LATER: usize = 21;
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("long.csv");
    let notes = "-".repeat(90_000);
    let rows: String = (0..400).map(|row| format!("Row {row},x{notes}\n")).collect();
    fs::write(&path, format!("title,notes\n{rows}")).unwrap();
    terminal.run(&["import", path.to_str().unwrap()]).await;
    terminal.pipe(&"Later\n".repeat(LATER), &["add", "-"]).await;
    let size = || fs::metadata(terminal.home().join("factotum.db")).unwrap().len() >> 20;
    assert!(size() > 64, "{} MiB", size());

    for _ in 0..LATER {
        terminal.run(&["undo"]).await;
    }
    let undone = terminal.run(&["undo"]).await;
    assert!(undone.stderr.contains("cannot be redone"), "{undone:?}");
    assert_eq!(count(&terminal.home(), "tasks"), 0);
    assert!(size() < 2, "{} MiB", size());
    assert_eq!(terminal.run(&["redo", "--json"]).await.last()["title"], "Later");
}

#[tokio::test]
async fn a_clock_that_is_a_year_ahead_for_a_moment_expires_nothing() {
    let door = Door::open().await;
    door.use_tool("add_task", json!({ "title": "Milk" })).await;
    for time in ["2027-03-08T09:00", "2028-03-08T09:00", "2028-03-08T09:01", "2027-03-08T09:02"] {
        door.set_time(&format!("{time}[America/New_York]"));
        door.assistant.scheduler().tick().unwrap();
    }
    let logs = ["changes", "activity", "requests"].map(|table| count(&door.home(), table));
    assert_eq!(logs, [1, 1, 2]);
}

#[tokio::test]
async fn no_process_expires_anything_on_one_reading_and_a_second_one_confirms_it() {
    let door = Door::open().await;
    door.use_tool("add_task", json!({ "title": "Milk" })).await;
    door.use_tool("remember", json!({ "text": "I drink oolong tea" })).await;
    let logs_after_a_command_on = |day: &str| {
        door.set_time(&format!("{day}T09:00[America/New_York]"));
        door.another().upkeep().tidy(Tidying::Whole);
        ["changes", "activity", "requests", "memories"].map(|table| count(&door.home(), table))
    };
    for day in ["2028-03-08", "2027-03-09", "2028-03-09", "2027-03-10", "2027-08-01"] {
        assert_eq!(logs_after_a_command_on(day), [1, 2, 4, 1], "{day}");
    }
    assert_eq!(logs_after_a_command_on("2027-09-01"), [0, 0, 0, 0]);
}

#[tokio::test]
async fn what_a_killed_attachment_save_left_goes_at_the_next_start() {
    let mut door = Door::open().await;
    let file = json!({ "name": "a.txt", "data": "aGk=" });
    door.call("save_draft_files", json!({ "chat": null, "files": [file] })).await;
    let note = door.home().join("locks/creating");
    assert_eq!(fs::read(&note).unwrap(), b"");

    // The hidden name follows from the file's own.
    let folder = door.home().join("drafts/0").canonicalize().unwrap();
    fs::write(folder.join(".factotum-d77bbf71ddd0a9ff"), "half").unwrap();
    fs::write(&note, json!({ "Create": folder.join("big.txt") }).to_string()).unwrap();
    door.restart().await;
    let left: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, ["00-a.txt"]);
}
