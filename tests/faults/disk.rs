//! A disk that is really full: each test runs itself again where a small one is mounted.

use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind},
    path::PathBuf,
    process::Command,
};

use assistant::{Focus, TurnState};
use base::Home;
use factotum_tests::{
    door::Door,
    provider::Script,
    terminal::{Terminal, finish},
};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    snapshot::Snapshot,
    support::{answer, factotum, goes_on, text, two_tasks},
};

const MOUNT: &str = "FACTOTUM_TEST_DISK";

struct Disk(PathBuf);

impl Disk {
    /// Gives nothing to the outer run, once the inner one has passed.
    fn for_this_test() -> Option<Self> {
        if let Some(folder) = env::var_os(MOUNT) {
            return Some(Self(folder.into()));
        }
        let folder = TempDir::new().expect("a scratch folder");
        let inner = Command::new("bwrap")
            .args(["--die-with-parent", "--dev-bind", "/", "/", "--size", "16777216", "--tmpfs"])
            .arg(folder.path())
            .arg(env::current_exe().expect("the test's own path"))
            .args(["--exact", std::thread::current().name().expect("the test's name")])
            .env(MOUNT, folder.path())
            .output()
            .expect("bubblewrap to be installed");
        let said = String::from_utf8_lossy(&[inner.stdout, inner.stderr].concat()).into_owned();
        assert!(inner.status.success() && said.contains("1 passed"), "{said}");
        None
    }

    fn fill_leaving(&self, kibibytes: u64) {
        let mut ballast = File::create(self.0.join("ballast")).expect("a file");
        let stopped = io::copy(&mut io::repeat(1), &mut ballast).expect_err("an end to the disk");
        assert_eq!(stopped.kind(), ErrorKind::StorageFull);
        let size = ballast.metadata().expect("its size").len();
        ballast.set_len(size - (kibibytes << 10)).expect("a shorter file");
    }

    fn free(&self) {
        fs::remove_file(self.0.join("ballast")).expect("the ballast");
    }
}

#[tokio::test]
async fn a_command_is_either_saved_or_says_that_the_disk_is_full() {
    let Some(disk) = Disk::for_this_test() else { return };
    let (terminal, home) = (Terminal::open().await, disk.0.join("home"));
    let reply = |last: &serde_json::Value| match last["role"] == "tool" {
        true => Script::text("Added."),
        false => two_tasks(),
    };
    answer(&terminal.model, reply);
    let attempt = async |arguments: &[&str]| {
        let finished = finish(factotum(&terminal, arguments).env("FACTOTUM_HOME", &home), "").await;
        let last = finished.last();
        if finished.code == 0 {
            assert!(last["type"] != "done" || last["state"] == "done", "{finished:?}");
        } else {
            assert_eq!((finished.code, &last["code"]), (1, &json!("disk_full")), "{finished:?}");
            assert_eq!(last["suggestion"], "Free up some disk space and try again.");
        }
        finished
    };
    for room in [0, 8, 64] {
        disk.fill_leaving(room);
        assert_eq!(attempt(&["add", "The very first"]).await.code, 1);
    }
    disk.free();
    goes_on(&terminal, &home, "main").await;

    let (mut acknowledged, mut cut_turns) = (Vec::new(), 0);
    for room in [0, 16, 40, 72, 120, 200, 300, 450, 4_000] {
        disk.fill_leaving(room);
        let added = attempt(&["add", &format!("Room k{room}")]).await;
        acknowledged.extend((added.code == 0).then(|| text(&added.last()["title"])));

        let titles: Vec<_> = (0..200).map(|line| format!("Row k{room}n{line}")).collect();
        fs::write(terminal.folder.path().join("todo.txt"), titles.join("\n")).unwrap();
        let asked = attempt(&["ask", "Add two errands", "--chat", "main"]).await;
        let events = asked.records();
        cut_turns += u32::from(asked.code == 1 && events[0]["type"] == "started");
        let changes = asked.last()["changes"].as_array().cloned().unwrap_or_default();
        acknowledged.extend(changes.iter().map(|change| text(&change["title"])));
        let imported = attempt(&["import", "todo.txt"]).await.code == 0;
        acknowledged.extend(titles.into_iter().filter(|_| imported));

        let snapshot = Snapshot::of(&home).await;
        snapshot.assert_holds(&acknowledged);
        let rows = snapshot.count(&format!("tasks WHERE title LIKE 'Row k{room}n%'"));
        assert_eq!(rows, if imported { 200 } else { 0 });
    }
    assert!(cut_turns > 0 && acknowledged.len() > 200, "{cut_turns}, {acknowledged:?}");

    let skill = format!("---\nname: long\ndescription: Use when\n---\n{}", "word ".repeat(100_000));
    fs::write(terminal.folder.path().join("long.md"), skill).unwrap();
    disk.fill_leaving(200);
    assert_eq!(attempt(&["skills", "import", "long.md"]).await.code, 1);
    disk.free();
    assert_eq!(attempt(&["skills", "import", "long.md"]).await.code, 0);
    goes_on(&terminal, &home, "main").await;
    Snapshot::of(&home).await.assert_at_rest();
}

#[tokio::test]
async fn the_open_app_reads_on_a_full_disk_and_its_turn_can_be_retried() {
    let Some(disk) = Disk::for_this_test() else { return };
    let home = Home::at(disk.0.join("home")).unwrap();
    let door = Door::open_with(move |options| options.home = home.clone()).await;
    door.add("Before").await;
    let (reply, gate) = Script::text("A reply with nowhere to go.").held();
    door.script([reply, Script::text("Saved this time.")]);
    let turn = door.send(None, "Hello");
    gate.reached().await;
    disk.fill_leaving(0);
    gate.release();

    let failed = door.finish(turn.id).await;
    assert_eq!((failed.state, &*failed.error.unwrap().code), (TurnState::Failed, "disk_full"));
    assert_eq!(door.assistant.chats().turns(turn.chat).unwrap()[0].state, TurnState::Failed);
    let lines = json!({ "lines": [{ "text": "During" }] });
    assert_eq!(door.refusal("quick_add", lines).await, "disk_full");
    assert_eq!(door.titles(json!({})).await, ["Before"]);

    disk.free();
    door.add("After").await;
    door.assistant.chats().retry(turn.id, Focus::default()).unwrap();
    assert_eq!(door.finish(turn.id).await.reply(), "Saved this time.");
    let snapshot = Snapshot::of(&disk.0.join("home")).await;
    snapshot.assert_holds(&["Before".into(), "After".into()]);
    snapshot.assert_at_rest();
}

#[tokio::test]
async fn forgetting_on_a_nearly_full_disk_costs_no_backup() {
    let Some(disk) = Disk::for_this_test() else { return };
    let (terminal, home) = (Terminal::open().await, disk.0.join("home"));
    let run = async |arguments: &[&str]| {
        finish(factotum(&terminal, arguments).env("FACTOTUM_HOME", &home), "").await
    };
    let titles: Vec<_> = (0..1_000).map(|line| format!("Row n{line}")).collect();
    fs::write(terminal.folder.path().join("todo.txt"), titles.join("\n")).unwrap();
    run(&["import", "todo.txt"]).await;

    let mut forgotten = 0;
    for room in [60, 120, 400] {
        let id = text(&run(&["memory", "add", "My doctor is at Quenzibar"]).await.last()["id"]);
        let backup = text(&run(&["backup", "create"]).await.last()["name"]);
        disk.fill_leaving(room);
        let forgetting = run(&["memory", "forget", &id]).await;
        disk.free();
        assert!(forgetting.code == 0 || forgetting.last()["code"] == "disk_full", "{forgetting:?}");
        forgotten += u32::from(forgetting.code == 0);

        let kept = text(&run(&["backup", "restore", &backup]).await.last()["kept"]["name"]);
        assert_eq!(run(&["memory", "list"]).await.records().is_empty(), forgetting.code == 0);
        for name in [backup, kept] {
            run(&["backup", "delete", &name]).await;
        }
    }
    assert!(forgotten > 0);
}
