use std::fs;

use factotum_tests::{terminal::Terminal, wait::eventually};
use serde_json::json;

use super::{damage_tasks, put};

fn make_a_backup_due(terminal: &Terminal) {
    let record = terminal.home().join("locks/backup");
    let mut state: serde_json::Value =
        serde_json::from_slice(&fs::read(&record).expect("a record")).expect("JSON");
    state["next"] = json!("2020-01-01T00:00:00Z");
    put(record, state.to_string());
}

#[tokio::test]
async fn an_ordinary_command_leaves_a_due_backup_to_another_process() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Pay rent"]).await;
    make_a_backup_due(&terminal);
    let turn = fs::File::create(terminal.home().join("locks/erasing")).unwrap();
    turn.lock().unwrap();
    assert_eq!(terminal.run(&["list", "--json"]).await.last()["title"], "Pay rent");
    turn.unlock().unwrap();

    let home = base::Home::at(terminal.home()).unwrap();
    let made = eventually("the backup", async || assistant::Backups::of(&home).list.pop()).await;
    assert_eq!(made.kind, assistant::BackupKind::Automatic);
    let again = terminal.run(&["backup", "create", "--if-changed"]).await;
    assert_eq!(again.stdout, "Nothing has changed since the last backup.\n");
}

#[tokio::test]
async fn a_backup_that_failed_is_mentioned_by_later_commands() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Pay rent"]).await;
    damage_tasks(&terminal.home().join("factotum.db"));
    assert_eq!(terminal.run(&["backup", "create", "--if-changed"]).await.code, 1);
    let listed = terminal.run(&["memory", "list", "--json"]).await;
    assert_eq!((listed.code, &*listed.stdout), (0, ""));
    assert!(
        listed.stderr.starts_with("The last backup failed. The database is damaged"),
        "{listed:?}"
    );
}

#[tokio::test]
async fn everything_goes_to_another_computer_and_what_was_held_back_is_named() {
    let (here, there) = (Terminal::open().await, Terminal::open().await);
    here.run(&["add", "交房租"]).await;
    let hooks =
        json!({ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] } });
    put(here.home().join("hooks.json"), hooks.to_string());
    let file = here.folder.path().join("all.zip").display().to_string();
    assert_eq!(here.run(&["backup", "export", &file, "--json"]).await.last()["files"], 1);

    let preview = there.run(&["backup", "import", &file, "--dry-run", "--json"]).await.last();
    assert_eq!(preview["powers"], json!([{ "kind": "hook", "what": "true" }]));
    assert_eq!(there.run(&["list", "--json"]).await.stdout, "");

    let said = there.run(&["backup", "import", &file]).await.stdout;
    assert!(said.contains("again with --trust:\n  Hook: true\n"), "{said}");
    assert_eq!(there.run(&["list", "--json"]).await.last()["title"], "交房租");
    assert!(!there.home().join("hooks.json").exists());
    there.run(&["backup", "import", &file, "--trust"]).await;
    assert!(there.home().join("hooks.json").exists());

    let way_back: Vec<_> = said.rsplit("factotum ").next().unwrap().split_whitespace().collect();
    assert_eq!(there.run(&way_back).await.code, 0);
    assert_eq!(there.run(&["list", "--json"]).await.stdout, "");
    assert!(!there.home().join("hooks.json").exists());
}

#[tokio::test]
async fn each_kind_of_import_points_to_the_other() {
    let terminal = Terminal::open().await;
    let path = |name| terminal.folder.path().join(name).display().to_string();
    terminal.run(&["backup", "export", &path("All.ZIP")]).await;
    let refused = terminal.run(&["import", &path("All.ZIP")]).await;
    assert!(refused.stderr.contains("`factotum backup import`"), "{refused:?}");

    put(path("todo.txt").into(), "Pay rent");
    let refused = terminal.run(&["backup", "import", &path("todo.txt")]).await;
    assert!(refused.stderr.contains("`factotum import`"), "{refused:?}");
}

#[tokio::test]
async fn an_export_replaces_a_file_only_when_forced() {
    let terminal = Terminal::open().await;
    let file = put(terminal.folder.path().join("notes.txt"), "precious");
    let export = ["backup", "export", file.to_str().unwrap(), "--json"];
    assert_eq!(terminal.run(&export).await.last()["code"], "already_exists");
    assert_eq!(fs::read(&file).unwrap(), b"precious");

    assert_eq!(terminal.run(&[&export[..], &["--force"]].concat()).await.code, 0);
    assert!(fs::read(&file).unwrap().starts_with(b"PK"));
}

#[tokio::test]
async fn a_restore_names_the_newer_backup_that_it_could_not_use() {
    let terminal = Terminal::open().await;
    let mut names = Vec::new();
    for title in ["Pay rent", "Buy stamps"] {
        terminal.run(&["add", title]).await;
        let made = terminal.run(&["backup", "create", "--json"]).await.last();
        names.push(made["name"].as_str().unwrap().to_owned());
    }
    damage_tasks(&terminal.home().join(format!("backups/{}.db", names[1])));

    let done = terminal.run(&["backup", "restore"]).await;
    assert!(done.stdout.contains(&format!("({})", names[0])), "{done:?}");
    assert!(
        done.stderr.contains(&format!("a newer backup that can't be used: {}", names[1])),
        "{done:?}"
    );
}

#[tokio::test]
async fn after_a_command_the_databases_one_file_has_everything() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Pay rent"]).await;
    let copy = terminal.folder.path().join("copy.db");
    fs::copy(terminal.home().join("factotum.db"), &copy).unwrap();
    assert_eq!(super::titles_in(&copy), ["Pay rent"]);
}

#[tokio::test]
async fn a_dry_run_says_what_a_restore_would_change_and_backups_show_their_seconds() {
    let terminal = Terminal::open().await;
    terminal.run(&["backup", "create"]).await;
    terminal.run(&["backup", "create"]).await;
    terminal.run(&["add", "Pay rent"]).await;
    let said = terminal.run(&["backup", "restore", "--dry-run"]).await.stdout;
    assert!(
        said.contains("Tasks: 0 in the backup, 1 now\n  Would be removed (1): Pay rent\n"),
        "{said}"
    );
    assert_eq!(terminal.run(&["list", "--json"]).await.last()["title"], "Pay rent");

    let listed = terminal.run(&["backup", "list"]).await.stdout;
    let times: Vec<_> = listed.lines().filter_map(|line| line.split("  ").next()).collect();
    assert!(times.len() == 2 && times[0] != times[1], "{listed}");
}
