//! A large import lets other writers in, and is still whole or not there at all.

use std::fs;

use factotum_tests::{door::Door, terminal::Terminal, wait::until};
use serde_json::json;

use super::{count, import};

const ROWS: i64 = 4_000;

fn rows() -> String {
    (0..ROWS).map(|row| format!("Row {row} +Bulk\n")).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_task_can_be_added_in_the_middle_of_an_import_and_of_its_undo() {
    let door = Door::open().await;
    let (home, file) = (door.home(), rows());
    let imported = || count(&home, "tasks WHERE project = 'Bulk'");
    let (outcome, seen) = tokio::join!(import(&door, "todo.txt", &file), async {
        until("the import to begin", async || imported() > 0).await;
        door.add("Meanwhile").await;
        imported()
    });
    assert!(seen < ROWS, "the task was added only after the import");
    assert_eq!(imported(), ROWS);

    let undo = door.call("undo", json!({ "batch": outcome["receipt"]["batch"] }));
    let (_, seen) = tokio::join!(undo, async {
        until("the undo to begin", async || imported() < ROWS).await;
        door.another().tasks().quick_add(vec!["From another process".into()]).unwrap();
        imported()
    });
    assert!(seen > 0, "the task was added only after the undo");
    assert_eq!(door.titles(json!({})).await, ["Meanwhile", "From another process"]);

    door.call("redo", json!({ "batch": outcome["receipt"]["batch"] })).await;
    assert_eq!(imported(), ROWS);
}

#[tokio::test]
async fn an_import_that_is_killed_halfway_is_taken_back_and_an_undo_is_finished() {
    let terminal = Terminal::open().await;
    let (home, path) = (terminal.home(), terminal.folder.path().join("todo.txt"));
    let import = ["import", path.to_str().unwrap()];
    fs::write(&path, rows()).unwrap();
    terminal.run(&["add", "Kept"]).await;
    let kill_halfway = async |arguments: &[&str]| {
        let is_halfway = || (2..=ROWS).contains(&count(&home, "tasks"));
        let mut process = terminal.command(arguments).spawn().unwrap();
        until("it to be halfway", async || is_halfway()).await;
        process.kill().await.unwrap();
        assert!(is_halfway());
        assert_eq!(terminal.run(&["list", "--json"]).await.records().len(), 1);
    };

    kill_halfway(&import).await;
    assert_eq!(terminal.run(&["redo", "--json"]).await.last()["code"], "nothing_to_redo");

    terminal.run(&import).await;
    assert_eq!(count(&home, "tasks"), ROWS + 1);
    kill_halfway(&["undo"]).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_task_can_be_added_while_very_many_are_deleted() {
    let door = Door::open().await;
    import(&door, "todo.txt", &rows()).await;
    let left = || count(&door.home(), "tasks WHERE project = 'Bulk'");
    let ids: Vec<_> = (1..=ROWS).map(|id| id.to_string()).collect();
    let (receipt, seen) = tokio::join!(door.call("delete_tasks", json!({ "ids": ids })), async {
        until("the deletion to begin", async || left() < ROWS).await;
        door.add("Meanwhile").await;
        left()
    });
    assert!(seen > 0, "the task was added only after the deletion");
    assert_eq!(door.titles(json!({})).await, ["Meanwhile"]);

    door.call("undo", json!({ "batch": receipt["batch"] })).await;
    assert_eq!(left(), ROWS);
}
