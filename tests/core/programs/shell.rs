//! What `run_shell` asks, gives back and ends.

use std::{fs, path::PathBuf};

use assistant::{Answer, Ask, Preview, Sandbox, TurnState};
use factotum_tests::{door::Door, provider::Script, tools::offered, wait::eventually};

use serde_json::{Value, json};

use super::{Ran, answering, begin, text};

pub(crate) async fn call(door: &Door, arguments: Value) -> Ran {
    answering(door, begin(door, None, "run_shell", arguments), Answer::Always).await
}

pub(crate) async fn shell(door: &Door, command: &str) -> Ran {
    call(door, json!({ "command": command })).await
}

pub(crate) async fn grant(door: &Door, name: &str, writable: bool) -> PathBuf {
    let path = door.scratch(name).components().collect::<PathBuf>();
    fs::create_dir_all(&path).expect("a folder");
    let grant = json!({ "path": path, "writable": writable, "indexed": false });
    door.call("grant_folder", json!({ "grant": grant })).await;
    path
}

/// Its one question's preview, and whether that is asked every time.
pub(crate) fn card(ran: &Ran) -> (&Preview, bool) {
    match &ran.asked[..] {
        [Ask::Approval { preview: Some(preview), every_time, .. }] => (preview, *every_time),
        other => panic!("not one approval: {other:?}"),
    }
}

async fn without_sandbox() -> Door {
    Door::open_with(|options| options.sandbox = Sandbox::using(options.home.path().join("none")))
        .await
}

#[tokio::test]
async fn it_asks_first_and_shows_what_the_command_can_change() {
    let door = Door::open().await;
    let (folder, _) = (grant(&door, "drafts", true).await, grant(&door, "papers", false).await);
    let command = format!("touch {}/made", folder.display());
    let turn = begin(&door, None, "run_shell", json!({ "command": command }));
    let denied = answering(&door, turn, Answer::Deny).await;
    let writable = vec![folder.display().to_string()];
    let preview =
        Preview::Shell { command: command.clone(), network: false, confined: true, writable };
    assert_eq!(card(&denied), (&preview, false));
    assert!(!folder.join("made").exists());

    assert!(shell(&door, &command).await.outcome.irreversible);
    assert!(folder.join("made").exists());
    assert!(shell(&door, "true").await.asked.is_empty());
}

#[tokio::test]
async fn the_output_the_exit_code_and_changed_files_come_back() {
    let door = Door::open().await;
    let first = shell(&door, "echo a > same; echo b > 账单.csv").await;
    let command = "echo c >> 账单.csv; ln -s same link; echo 你好; echo oops >&2; exit 3";
    let turn = begin(&door, Some(first.turn.chat), "run_shell", json!({ "command": command }));
    let Ran { result, outcome, .. } = answering(&door, turn, Answer::Once).await;
    let file = door.home().join(format!("workspace/{}/账单.csv", first.turn.chat));
    assert_eq!(
        result,
        json!({ "exit_code": 3, "files": [file], "stderr": "oops\n", "stdout": "你好\n" })
    );
    assert_eq!(json!(outcome.files), json!([{ "path": file, "bytes": 4 }]));
    assert_eq!((outcome.text.as_deref(), outcome.error), (Some("你好\noops"), None));
}

#[tokio::test]
async fn the_systems_programs_work() {
    let door = Door::open().await;
    let command = "set -e; git init -q; git -c user.name=a -c user.email=a@example.com commit -q \
        --allow-empty -m first; git log --format=%s | awk '{ print $1 }'; python3 -c \"import ssl, \
        socket; print(ssl.create_default_context().cert_store_stats()['x509_ca'] > 0, \
        socket.gethostbyname('localhost'))\"";
    let result = shell(&door, command).await.result;
    assert_eq!(result["stdout"], "first\nTrue 127.0.0.1\n", "{result}");
}

#[tokio::test]
async fn a_private_chats_command_leaves_nothing() {
    for door in [Door::open().await, without_sandbox().await] {
        let chat = door.assistant.chats().start_private_chat(None).unwrap().id;
        let command = json!({ "command": "echo quince-tart > note && cat note && pwd >&2" });
        let ran =
            answering(&door, begin(&door, Some(chat), "run_shell", command), Answer::Once).await;
        assert_eq!(ran.result["stdout"], "quince-tart\n");
        assert!(!PathBuf::from(text(&ran.result["stderr"]).trim()).exists());
        assert!(ran.outcome.files.is_empty() && door.files_holding("quince-tart").is_empty());
    }
}

#[tokio::test]
async fn an_endless_loop_and_a_flood_are_ended() {
    let door = Door::open().await;
    let command = "echo began; while :; do sleep 0.1; done";
    let result = call(&door, json!({ "command": command, "timeout": 2 })).await.result;
    assert_eq!((text(&result["error"]["code"]), text(&result["stdout"])), ("timeout", "began\n"));

    for flood in ["yes $(seq 100)", "yes $(seq 100) >&2"] {
        let Ran { outcome, result, .. } = shell(&door, flood).await;
        assert_eq!(&*outcome.error.unwrap().code, "too_much_output");
        assert!(outcome.offloaded.is_some() && text(&result).contains("too_much_output"));
    }
}

/// How many processes have this in their command line.
fn running(marker: &str) -> usize {
    let processes = fs::read_dir("/proc").expect("a list of processes").flatten();
    let lines = processes.filter_map(|process| fs::read(process.path().join("cmdline")).ok());
    lines.filter(|line| line.starts_with(marker.as_bytes())).count()
}

#[tokio::test]
async fn stop_ends_all_that_a_command_started() {
    // Only the sandbox can follow a process into a session of its own.
    for (door, detach) in [(Door::open().await, "setsid"), (without_sandbox().await, "nohup")] {
        let marker = door.scratch("sleeper").display().to_string();
        let sleep = format!("bash -c 'trap \"\" TERM; exec -a {marker} sleep 300'");
        let command = format!("({detach} {sleep} &> /dev/null &); {sleep}; true");
        let turn = begin(&door, None, "run_shell", json!({ "command": command }));
        door.assistant.chats().answer(door.question().await.id, Answer::Once).unwrap();
        eventually("both to start", async || (running(&marker) == 2).then_some(())).await;
        door.assistant.chats().stop(turn.chat).await.unwrap();
        assert_eq!(door.finish(turn.id).await.state, TurnState::Stopped);
        eventually("both to end", async || (running(&marker) == 0).then_some(())).await;
    }
}

#[tokio::test]
async fn without_a_sandbox_it_says_so_and_asks_every_time() {
    let door = without_sandbox().await;
    for _ in 0..2 {
        let ran = shell(&door, "echo $FACTOTUM_AUTOMATED $CARGO_MANIFEST_DIR > out; cat out").await;
        assert!(matches!(
            card(&ran),
            (Preview::Shell { confined: false, network: true, .. }, true)
        ));
        assert_eq!((text(&ran.result["stdout"]), ran.outcome.files.len()), ("1\n", 1));
    }
}

#[test]
fn the_check_says_why_there_is_no_sandbox() {
    assert!(Sandbox::default().check().is_ok());
    let reason = |program| Sandbox::using(program).check().unwrap_err().message.en;
    assert_eq!(reason("no-such-bubblewrap"), "bubblewrap is not installed.");
    assert!(reason("false").starts_with("bubblewrap does not work on this computer"));
}

#[tokio::test]
async fn a_loaded_skills_scripts_can_be_run_but_not_changed() {
    let mut door = Door::open().await;
    let (real, folder) = (door.scratch("tally"), door.home().join("skills/tally"));
    fs::create_dir_all(real.join("scripts")).unwrap();
    fs::write(real.join("SKILL.md"), "---\ndescription: Quinces\n---\nUse scripts/add.sh.")
        .unwrap();
    fs::write(real.join("scripts/add.sh"), "echo $(($1 + $2))").unwrap();
    fs::create_dir_all(door.home().join("skills")).unwrap();
    std::os::unix::fs::symlink(&real, &folder).unwrap();
    door.restart().await;

    door.script([Script::text("Which numbers?")]);
    let chat = door.say("/tally").await.chat;
    assert!(offered(&door.last_request()).contains(&"run_shell"));
    let briefing = door.last_message();
    let told = briefing.split("folder is ").nth(1).unwrap().split(' ').next().unwrap();
    let command = format!("bash {told}/scripts/add.sh 40 2; touch {told}/made");
    let turn = begin(&door, Some(chat), "run_shell", json!({ "command": command }));
    assert_eq!(answering(&door, turn, Answer::Once).await.result["stdout"], "42\n");
    assert!(!real.join("made").exists());
    assert_eq!(shell(&door, &command).await.result["stdout"], "", "another chat has not loaded it");
}
