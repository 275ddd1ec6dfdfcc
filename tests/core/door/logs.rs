//! The logs: what they tell, what they never hold, and how large they get.

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path};

use factotum_tests::{
    provider::Script,
    terminal::{Terminal, finish},
};
use futures::future::join_all;
use serde_json::json;

use super::doctor::{QUIRKY, add_servers};

/// Neither looks like a key, so no pattern can be what keeps them out.
const SECRET: &str = "plantedsecret";
const WORDS: &str = "plantedwords";

fn read(terminal: &Terminal, name: &str) -> String {
    fs::read_to_string(terminal.home().join("logs").join(name)).expect("the log")
}

#[tokio::test]
async fn failures_are_logged_by_code_without_secrets_or_words() {
    let terminal = Terminal::open().await;
    let journal = terminal.folder.path().join(WORDS);
    let env = json!({ "JOURNAL": journal });
    let servers = json!({
        "odd": { "command": "node", "args": [QUIRKY], "env": env },
        WORDS: { "command": "sh", "args": ["-c", format!("echo {WORDS} {SECRET} >&2; exit 1")] },
    });
    add_servers(&terminal, servers).await;

    let quoting = json!({ "error": { "message": format!("{SECRET} may not say {WORDS}") } });
    let replies = [
        Script::text(WORDS)
            .and_call(WORDS, json!({}))
            .and_call("read_file", json!({ "path": WORDS }))
            .and_call("mcp__odd__crash", json!({ "text": WORDS })),
        Script::status(401, &quoting),
        Script::raw([format!("data: {{ {WORDS} {SECRET}\n\n")]),
    ];
    replies.into_iter().for_each(|reply| terminal.model.push(reply));
    terminal.model.always(move |_| Script::status(400, &quoting));
    for _ in 0..2 {
        let mut ask = terminal.command(&["ask", "--yes", "--json", "--chat", WORDS, WORDS]);
        let asked = finish(ask.env("FACTOTUM_API_KEY", SECRET), "").await;
        assert_eq!(asked.code, 1, "{asked:?}");
    }
    assert!(terminal.run(&["done", WORDS]).await.stderr.contains(WORDS));

    let log = read(&terminal, "command-line.log");
    for entry in [
        concat!("started version=\"", env!("CARGO_PKG_VERSION")),
        "command=\"ask\"",
        "a server failed code=\"server_stopped\"",
        "a tool call failed code=\"unknown_tool\"",
        "a tool call failed code=\"server_stopped\"",
        "a turn failed code=\"wrong_key\"",
        "a command failed code=\"not_found\"",
    ] {
        assert!(log.contains(entry), "no {entry} in {log}");
    }
    assert!(!log.contains("planted"), "{log}");
}

/// The log and the panic hook are the whole process's, so this runs itself again.
#[tokio::test]
async fn panics_other_fields_and_other_libraries_leave_no_words() {
    const MARK: &str = "LOGGING_APART";
    if env::var_os(MARK).is_some() {
        assistant::start_log("test", None);
        tracing::error!(target: "rmcp::service", "bad message: {WORDS}");
        tracing::warn!(target: "factotum_agent", code = "kept", error = WORDS, "one of ours");
        panic!("cannot slice {WORDS}");
    }
    let terminal = Terminal::open().await;
    let mut again = tokio::process::Command::new(env::current_exe().unwrap());
    again.args(["--exact", "door::logs::panics_other_fields_and_other_libraries_leave_no_words"]);
    again.env(MARK, "1").env("FACTOTUM_HOME", terminal.home()).output().await.unwrap();
    let log = read(&terminal, "test.log");
    assert!(log.contains("one of ours code=\"kept\"\n"), "{log}");
    assert!(log.contains("panicked at=\"tests/core/door/logs.rs:"), "{log}");
    assert!(!log.contains("planted"), "{log}");
}

/// The log cannot tell a fixed sentence from one with something put into it, so this does.
#[test]
fn every_logged_sentence_is_fixed() {
    let sources = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../src-tauri"));
    let mut entries = 0;
    for file in sources.into_iter().flatten() {
        let is_rust = file.path().extension().is_some_and(|extension| extension == "rs");
        let source = if is_rust { fs::read_to_string(file.path()).unwrap() } else { continue };
        for level in ["error!(", "warn!(", "info!("] {
            for call in source.split(level).skip(1) {
                let sentence = call.split('"').nth(1).unwrap_or_default();
                assert!(!sentence.contains('{'), "{}: {sentence}", file.path().display());
                entries += 1;
            }
        }
    }
    assert!(entries > 20, "only {entries} were found");
}

#[tokio::test]
async fn logs_rotate_by_size_among_processes_and_are_private() {
    let terminal = Terminal::open().await;
    terminal.run(&["list"]).await;
    let folder = terminal.home().join("logs");
    for round in ["a", "b", "c"] {
        fs::write(folder.join("command-line.log"), round.repeat((1 << 20) + 1)).unwrap();
        join_all((0..4).map(|_| terminal.run(&["list"]))).await;
        assert_eq!(read(&terminal, "command-line.log").matches("started").count(), 4);
    }
    assert!(read(&terminal, "command-line.log.1").starts_with('c'));
    assert!(read(&terminal, "command-line.log.2").starts_with('b'));
    let mode = |file: fs::DirEntry| file.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(folder.read_dir().unwrap().flatten().map(mode).collect::<Vec<_>>(), [0o600; 3]);
}

#[tokio::test]
async fn a_variable_adds_the_time_of_each_turn_request_and_call_but_no_words() {
    for (value, expected) in [("", [0, 0, 0]), ("1", [1, 2, 1])] {
        let terminal = Terminal::open().await;
        terminal.model.push(Script::call("add_task", json!({ "title": WORDS })));
        terminal.model.push(Script::text(WORDS));
        let mut ask = terminal.command(&["ask", WORDS]);
        assert_eq!(finish(ask.env("FACTOTUM_TRACE", value), "").await.code, 0);

        let log = read(&terminal, "command-line.log");
        let closed = ["depth=0}: ", "local=false}: ", "tool=\"add_task\"}: "].map(|end| {
            log.lines().filter(|line| line.contains(end) && line.contains("time.busy")).count()
        });
        assert_eq!(closed, expected, "{log}");
        assert!(!log.contains(WORDS), "{log}");
    }
}
