//! 200 kills. One counts only if it is shown to have landed in the middle of the work; those that
//! miss are checked all the same. The seeds fix the aim, and the scheduler adds its own scatter.

use std::{fs, path::PathBuf, time::Duration};

use factotum_tests::{terminal::Terminal, wait::eventually};
use fastrand::Rng;
use serde_json::Value;
use tokio::io::AsyncWriteExt;

use crate::{
    snapshot::{Snapshot, open_database},
    support::{Running, answer, factotum, goes_on, run, text, two_tasks},
};

const DURING_ADDS: u32 = 70;
const DURING_IMPORTS: u32 = 30;
const DURING_TURNS: u32 = 60;
const DURING_MIGRATIONS: u32 = 40;

/// Spreads kills over a piece of work whose length depends on the machine.
struct Aim {
    random: Rng,
    span: Duration,
    wanted: u32,
    hits: u32,
    shots: u32,
}

impl Aim {
    fn new(seed: u64, wanted: u32) -> Self {
        let span = Duration::from_millis(4);
        Self { random: Rng::with_seed(seed), span, wanted, hits: 0, shots: 0 }
    }

    fn wants_more(&mut self) -> bool {
        let Self { hits, shots, wanted, .. } = *self;
        assert!(shots < 50 * wanted, "only {hits} of {shots} kills landed");
        if hits == wanted {
            println!("{hits} of {shots} kills landed");
        }
        hits < wanted
    }

    async fn wait(&mut self) {
        let delay = self.span.mul_f64(self.random.f64());
        tokio::task::spawn_blocking(move || std::thread::sleep(delay)).await.expect("a pause");
    }

    fn score(&mut self, hit: bool) {
        self.span = self.span.mul_f64(if hit { 1.2 } else { 0.6 }).min(Duration::from_millis(100));
        self.hits += u32::from(hit);
        self.shots += 1;
    }
}

fn about(process: &Running, what: &str) -> PathBuf {
    format!("/proc/{}/{what}", process.child.id().expect("not yet waited for")).into()
}

/// `T` when it is frozen, and `Z` when it has ended.
fn state(process: &Running) -> char {
    let stat = fs::read_to_string(about(process, "stat")).expect("its state");
    stat.rsplit(") ").next().and_then(|rest| rest.chars().next()).expect("a letter")
}

/// SQLite locks byte 120 of the log's index for as long as a transaction writes.
fn is_writing(process: &Running) -> bool {
    let files = fs::read_dir(about(process, "fdinfo")).into_iter().flatten().flatten();
    let mut notes = files.filter_map(|file| fs::read_to_string(file.path()).ok());
    notes.any(|note| note.lines().any(|line| line.contains("WRITE") && line.ends_with(" 120 120")))
}

/// Looks far more often than `eventually` does, and gives up if the process ends.
fn watch(process: &Running, begun: impl Fn() -> bool) {
    while !begun() && state(process) != 'Z' {
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// Freezes it first, to see whether the kill cuts a transaction.
async fn kill_writer(process: Running, aim: &mut Aim) -> Vec<Value> {
    aim.wait().await;
    process.signal("STOP").await;
    eventually("it to freeze", async || "TZ".contains(state(&process)).then_some(())).await;
    aim.score(is_writing(&process));
    process.killed().await
}

#[tokio::test]
async fn a_task_that_was_printed_outlives_a_kill() {
    let (terminal, mut aim) = (Terminal::open().await, Aim::new(1, DURING_ADDS));
    let mut acknowledged = Vec::new();
    while aim.wants_more() {
        let mut process = Running::start(&mut factotum(&terminal, &["add", "-"]));
        let lines: String =
            (0..100).map(|line| format!("发票 r{}n{line} #home @desk\n", aim.shots)).collect();
        let input = process.child.stdin.as_mut().unwrap();
        input.write_all(lines.as_bytes()).await.unwrap();
        process.until(|said| !said.is_empty()).await;
        // Adds follow each other, so a short span covers every moment of one.
        aim.span = Duration::from_millis(5);
        let said = kill_writer(process, &mut aim).await;
        acknowledged.extend(said.iter().map(|task| text(&task["title"])));
        Snapshot::of(&terminal.home()).await.assert_holds(&acknowledged);
    }
    let found = run(&terminal, &["list", "--tag", "desk"]).await.records();
    assert!(found.len() >= acknowledged.len());
}

#[tokio::test]
async fn a_killed_import_adds_all_of_its_tasks_or_none() {
    const TASKS: u32 = 150;
    let (terminal, mut aim) = (Terminal::open().await, Aim::new(2, DURING_IMPORTS));
    let mut acknowledged = vec![text(&run(&terminal, &["add", "Kept"]).await.last()["title"])];
    let mut stored = 1;
    while aim.wants_more() {
        let titles: Vec<_> = (0..TASKS).map(|line| format!("Row f{stored}n{line}")).collect();
        fs::write(terminal.folder.path().join("todo.txt"), titles.join("\n")).unwrap();
        let process = Running::start(&mut factotum(&terminal, &["import", "todo.txt"]));
        watch(&process, || is_writing(&process));
        if let [outcome] = &kill_writer(process, &mut aim).await[..] {
            assert_eq!(outcome["imported"], TASKS);
            acknowledged.extend(titles);
        }
        let snapshot = Snapshot::of(&terminal.home()).await;
        snapshot.assert_holds(&acknowledged);
        let before = std::mem::replace(&mut stored, snapshot.count("tasks"));
        assert!([0, TASKS].contains(&(stored - before)), "{before} became {stored}");
    }
    assert_eq!(run(&terminal, &["import", "todo.txt"]).await.code, 0);
    assert_eq!(Snapshot::of(&terminal.home()).await.count("tasks") % TASKS, 1);
}

#[tokio::test]
async fn every_chat_goes_on_after_kills_in_its_turns() {
    const CHATS: [&str; 4] = ["a", "b", "c", "d"];
    let (terminal, mut aim) = (Terminal::open().await, Aim::new(3, DURING_TURNS));
    answer(&terminal.model, |_| two_tasks().with_reasoning("Two more."));
    let (mut acknowledged, mut inside_calls) = (Vec::new(), 0);
    while aim.wants_more() {
        let (chat, message) = (CHATS[aim.random.usize(..4)], format!("Add errands {}", aim.shots));
        let mut process =
            Running::start(&mut factotum(&terminal, &["ask", &message, "--chat", chat]));
        let events = aim.random.usize(1..12);
        process.until(|said| said.len() >= events).await;
        aim.span = Duration::from_millis(5);
        aim.wait().await;
        let said = process.killed().await;

        let snapshot = Snapshot::of(&terminal.home()).await;
        let turn = "(SELECT max(id) FROM turns)";
        let stored = |field| {
            let all = format!("SELECT body ->> '{field}' FROM messages WHERE turn = {turn}");
            snapshot.all::<Option<String>>(&all)
        };
        assert_eq!(stored("text")[0], Some(message));
        for result in said.iter().filter(|event| event["type"] == "tool_result") {
            assert!(stored("call_id").contains(&Some(text(&result["id"]))), "{result}");
            let call = said.iter().find(|event| event["id"] == result["id"]).unwrap();
            acknowledged.push(text(&call["arguments"]["title"]));
        }
        snapshot.assert_holds(&acknowledged);
        snapshot.waiting_calls();
        let own = |rows| snapshot.count(&format!("{rows} AND turn = {turn}"));
        let calls = own("messages, json_each(body, '$.calls') WHERE true");
        inside_calls += u32::from(calls > own("messages WHERE body ->> 'role' = 'tool'"));
        aim.score(snapshot.count(&format!("turns WHERE state = 'running' AND id = {turn}")) == 1);
    }
    println!("{inside_calls} fell between a call and its result");
    assert!(inside_calls > 0 && !acknowledged.is_empty());
    for chat in CHATS {
        goes_on(&terminal, &terminal.home(), chat).await;
    }
    Snapshot::of(&terminal.home()).await.assert_at_rest();
}

fn migrations() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../src-tauri/crates/store/migrations");
    let files = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    files.flatten().map(|file| fs::read_to_string(file.path()).expect("a migration")).collect()
}

#[tokio::test]
async fn a_killed_upgrade_leaves_the_old_data_and_runs_again() {
    const OLD_CHATS: &str = "
        WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 200)
        INSERT INTO chats (title, updated) SELECT hex(randomblob(500)), i FROM n;";
    let (migrations, mut aim) = (migrations(), Aim::new(4, DURING_MIGRATIONS));
    let version = |snapshot: &Snapshot| snapshot.all::<u32>("PRAGMA user_version")[0] as usize;
    while aim.wants_more() {
        // From version 0 it is the very first start.
        let (terminal, old) = (Terminal::open().await, aim.random.usize(..migrations.len()));
        let (home, chats) = (terminal.home(), if old == 0 { 0 } else { 200 });
        if old > 0 {
            fs::create_dir(&home).unwrap();
            let schema = migrations[..old].concat();
            let sql = format!(
                "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;
                 BEGIN; {schema} {OLD_CHATS} PRAGMA user_version = {old}; COMMIT;"
            );
            open_database(&home.join("factotum.db")).await.execute_batch(&sql).unwrap();
        }
        let process = Running::start(&mut factotum(&terminal, &["list"]));
        let has_begun = || home.join("locks/migration").exists();
        watch(&process, has_begun);
        aim.wait().await;
        process.killed().await;

        let left_at = version(&Snapshot::of(&home).await);
        assert!(has_begun() && [old, migrations.len()].contains(&left_at), "{old} to {left_at}");
        aim.score(left_at == old);
        let added = run(&terminal, &["add", "After"]).await;
        assert_eq!(added.code, 0, "{added:?}");
        let upgraded = Snapshot::of(&home).await;
        assert_eq!((version(&upgraded), upgraded.count("chats")), (migrations.len(), chats));
        upgraded.assert_holds(&["After".into()]);
        if old > 0 {
            let backup = home.join(format!("backups/before-upgrade-from-{old}.db"));
            let sql = "SELECT count(*), user_version FROM chats, pragma_user_version";
            let kept = open_database(&backup).await.query_row(sql, [], |row| row.try_into());
            assert_eq!(kept, Ok((chats, old as u32)));
        }
    }
}
