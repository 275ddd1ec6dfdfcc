//! A limit on the size of files kills the command at a chosen write, with no race.

use std::{
    fs,
    path::{Path, PathBuf},
};

use factotum_tests::terminal::Terminal;
use tokio::process::Command;

use super::*;

const MIB: usize = 1 << 20;

/// A file of nearly 2 MiB in a writable folder, and its text.
async fn large_file(terminal: &Terminal) -> (PathBuf, String) {
    let folder = terminal.folder.path().canonicalize().expect("a real path").join("docs");
    let (path, text) = (folder.join("big.txt"), format!("Draft {}", "x".repeat(2 * MIB - 100)));
    fs::create_dir(&folder).and_then(|()| fs::write(&path, &text)).expect("a file");
    terminal.run(&["folders", "add", &folder.to_string_lossy(), "--writable"]).await;
    let edit = json!({ "path": path, "old_text": "Draft", "new_text": "Final" });
    terminal.model.push(Script::call("edit_file", edit));
    terminal.model.push(done());
    (path, text)
}

async fn killed_past(bytes: usize, terminal: &Terminal, arguments: &[&str]) {
    let usual = terminal.command(arguments);
    let usual = usual.as_std();
    let mut limited = Command::new("prlimit");
    limited.args([format!("--fsize={bytes}"), "--core=0".to_owned()]);
    limited.arg(usual.get_program()).args(usual.get_args()).env_clear();
    limited.envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let status = limited.output().await.expect("prlimit").status;
    assert_eq!(status.code(), None, "it was not killed");
}

fn neighbours(path: &Path) -> usize {
    path.parent().and_then(|folder| folder.read_dir().ok()).expect("a folder").count() - 1
}

#[tokio::test]
async fn a_file_replaced_just_before_a_crash_can_be_undone() {
    let terminal = Terminal::open().await;
    let (path, original) = large_file(&terminal).await;
    // The file fits, but not the journal's two copies of it.
    killed_past(4 * MIB, &terminal, &["ask", "--yes", "Finish it"]).await;
    assert!(fs::read_to_string(&path).unwrap().starts_with("Final"));

    assert_eq!(terminal.run(&["undo"]).await.code, 0);
    assert!(fs::read_to_string(&path).unwrap() == original);
}

#[tokio::test]
async fn an_undo_that_is_killed_is_completed_and_leaves_nothing_behind() {
    let terminal = Terminal::open().await;
    let (path, original) = large_file(&terminal).await;
    terminal.run(&["ask", "--yes", "Finish it"]).await;
    killed_past(MIB, &terminal, &["undo"]).await;
    assert_eq!(neighbours(&path), 1);

    terminal.run(&["list"]).await;

    assert!(neighbours(&path) == 0 && fs::read_to_string(&path).unwrap() == original);
    assert_eq!(terminal.run(&["redo"]).await.code, 0);
}

#[tokio::test]
async fn an_export_that_is_killed_leaves_no_part_of_its_file() {
    let terminal = Terminal::open().await;
    let folder = terminal.folder.path().canonicalize().unwrap().join("docs");
    fs::create_dir(&folder).unwrap();
    terminal.run(&["folders", "add", &folder.to_string_lossy(), "--writable"]).await;
    let tasks = terminal.folder.path().join("tasks.csv");
    let rows: String = (0..30).map(|row| format!("Task {row},{}\n", "x".repeat(50_000))).collect();
    fs::write(&tasks, format!("title,notes\n{rows}")).unwrap();
    assert_eq!(terminal.run(&["import", &tasks.to_string_lossy()]).await.code, 0);
    let path = folder.join("all.csv");
    terminal.model.push(Script::call("export_tasks", json!({ "path": path, "format": "csv" })));

    killed_past(MIB, &terminal, &["ask", "--yes", "Export them"]).await;
    assert!(!path.exists());
    assert_eq!(folder.read_dir().unwrap().count(), 1, "it was killed in another write");

    terminal.run(&["list"]).await;
    assert_eq!(folder.read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn an_attachment_that_is_killed_while_it_is_saved_leaves_no_part_under_its_name() {
    let terminal = Terminal::open().await;
    let file = terminal.folder.path().join("log.txt");
    fs::write(&file, "A line.\n".repeat(MIB / 4)).unwrap();
    killed_past(MIB, &terminal, &["ask", "--attach", &file.to_string_lossy(), "Read it"]).await;
    let workspace = terminal.home().join("workspace/1");
    assert!(workspace.exists() && !workspace.join("log.txt").exists());
}

#[tokio::test]
async fn after_a_crash_the_model_is_told_what_an_agent_had_run() {
    let terminal = Terminal::open().await;
    let (held, gate) = Script::text("Never finished").held();
    let export = json!({ "path": "tasks.csv", "format": "csv" });
    let (folder, file) =
        (terminal.home().join("agents"), "---\nname: clerk\ndescription: Files.\n---\nFile.");
    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("clerk.md"), file)).unwrap();
    for reply in [delegate("clerk", "File it"), Script::call("export_tasks", export), held, done()]
    {
        terminal.model.push(reply);
    }
    let mut asking = terminal.command(&["ask", "--yes", "--chat", "work", "Go"]).spawn().unwrap();
    gate.reached().await;
    asking.kill().await.unwrap();

    terminal.run(&["ask", "--chat", "work", "What happened?"]).await;

    let told = terminal.model.requests().pop().unwrap()["messages"].to_string();
    assert!(told.contains("export_tasks") && told.contains("tasks.csv"), "{told}");
}
