//! Folders and files from the terminal.

use factotum_tests::{provider::Script, terminal::Terminal};
use serde_json::json;

use super::support::{put, text_of};

#[tokio::test]
async fn a_granted_folder_is_written_only_with_approval_and_undone() {
    let terminal = Terminal::open().await;
    let root = terminal.folder.path().canonicalize().unwrap();
    let (folder, path) = (root.to_str().unwrap(), put(root.join("list.txt"), "milk\n"));
    terminal.run(&["folders", "add", folder, "--writable"]).await;
    let listed = terminal.run(&["--json", "folders", "list"]).await.records();
    assert_eq!(listed, [json!({ "path": folder, "writable": true, "indexed": false })]);

    for _ in 0..2 {
        terminal
            .model
            .push(Script::call("write_file", json!({ "path": path, "content": "tea\n" })));
        terminal.model.push(Script::text("Done."));
    }
    let unapproved = terminal.run(&["ask", "Swap it"]).await;
    assert!(unapproved.stderr.contains("-milk\n+tea"), "{unapproved:?}");
    assert_eq!(text_of(&path), "milk\n");
    let done = terminal.run(&["--json", "ask", "--yes", "Swap it"]).await.last();
    assert_eq!(done["files"], json!([{ "path": path, "bytes": 4 }]));
    terminal.run(&["undo"]).await;
    assert_eq!(text_of(&path), "milk\n");

    terminal.run(&["folders", "remove", folder]).await;
    assert!(terminal.run(&["--json", "folders", "list"]).await.records().is_empty());
}

#[tokio::test]
async fn a_file_is_attached() {
    let terminal = Terminal::open().await;
    let notes = put(terminal.folder.path().join("notes.md"), "Order chairs");
    terminal.model.push(Script::text("Read."));
    assert_eq!(
        terminal.run(&["ask", "--attach", notes.to_str().unwrap(), "Make tasks"]).await.code,
        0
    );
    let missing = terminal.run(&["ask", "--attach", "gone.md", "Make tasks"]).await;
    assert!(missing.code == 1 && missing.stderr.contains("gone.md"), "{missing:?}");
    let requests = terminal.model.requests();
    assert!(requests.len() == 1 && requests[0].to_string().contains("Order chairs"));
}

#[tokio::test]
async fn an_undo_that_takes_nothing_back_fails_and_says_what_the_next_would_do() {
    let terminal = Terminal::open().await;
    terminal
        .model
        .push(Script::call("write_file", json!({ "path": "draft.md", "content": "One" })));
    terminal.model.push(Script::text("Done."));
    let written = terminal.run(&["--json", "ask", "Draft it"]).await.last();
    std::fs::write(written["changes"][0]["id"].as_str().unwrap(), "Mine").unwrap();

    let undone = terminal.run(&["--json", "undo"]).await;
    assert_eq!((undone.code, &undone.last()["code"]), (1, &json!("changed_since")));
}
