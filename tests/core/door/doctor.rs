//! `factotum doctor`, with each part working and failing. The keychain, the tray and the shortcut
//! need a desktop to work, which the window's tests have.

use std::{
    fs,
    os::unix::fs::{FileExt, PermissionsExt, symlink},
    path::Path,
};

use factotum_tests::models::real_models;
use factotum_tests::{
    provider::Script,
    terminal::{Finished, Terminal, finish},
    wait::eventually,
};
use search::Embedder;
use serde_json::{Value, json};
use tokio::process::Command;

pub(crate) const QUIRKY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/servers/quirky.js");

async fn patient() -> Terminal {
    let terminal = Terminal::open().await;
    terminal.model.always(|_| Script::text("OK"));
    terminal
}

/// With time enough for a busy machine.
fn command(terminal: &Terminal) -> Command {
    terminal.command(&["doctor", "--json", "--timeout", "300"])
}

async fn doctor(terminal: &Terminal) -> Finished {
    finish(&mut command(terminal), "").await
}

/// A check's state and code, found by its own name or its server's. All but `ok` must give a fix.
fn verdict(report: &Finished, name: &str) -> String {
    let is_it = |line: &Value| line["check"] == name || line["name"] == name;
    let line = report.records().into_iter().find(is_it).unwrap_or_else(|| panic!("{report:?}"));
    let word = |field: &str| line[field].as_str().unwrap_or_default();
    assert_eq!(word("suggestion").is_empty(), word("state") == "ok", "{line}");
    format!("{} {}", word("state"), word("code")).trim().to_owned()
}

pub(crate) async fn add_servers(terminal: &Terminal, servers: Value) {
    let file = terminal.folder.path().join("servers.json");
    fs::write(&file, json!({ "mcpServers": servers }).to_string()).expect("a scratch file");
    let added = terminal.run(&["mcp", "import", file.to_str().expect("a path")]).await;
    assert_eq!(added.code, 0, "{added:?}");
}

/// A server that starts only once its folder has no file called `wait`.
fn slow_server(folder: &Path) -> Value {
    let line = r#"touch started; while [ -e wait ]; do sleep 0.1; done; exec node "$0""#;
    let env = json!({ "JOURNAL": folder.join("journal") });
    json!({ "command": "sh", "args": ["-c", line, QUIRKY], "cwd": folder, "env": env })
}

fn program(path: &Path, line: &str) {
    fs::write(path, format!("#!/bin/sh\n{line}\n")).expect("a scratch file");
    fs::set_permissions(path, fs::Permissions::from_mode(0o700)).expect("our own file");
}

#[tokio::test]
async fn with_nothing_set_up_nothing_is_broken_and_nobody_is_contacted() {
    let terminal = patient().await;
    let mut bare = command(&terminal);
    bare.env_remove("FACTOTUM_BASE_URL").env("OLLAMA_HOST", terminal.model.host());
    let report = finish(&mut bare, "").await;
    let checks =
        report.records().into_iter().map(|line| line["check"].as_str().unwrap().to_owned());
    let found: Vec<_> =
        checks.map(|check| format!("{check} {}", verdict(&report, &check))).collect();
    assert_eq!(
        found,
        [
            "provider notice no_model",
            "keychain notice keychain_unavailable",
            "search_model notice no_search_model",
            "server notice no_servers",
            "hooks ok",
            "sandbox ok",
            "tray notice no_tray",
            "shortcut notice shortcut_untried",
            "database ok",
            "backups notice no_backup",
            "folder ok",
        ]
    );
    assert_eq!((report.code, terminal.model.requests().len()), (0, 0));
}

#[tokio::test]
async fn a_hooks_file_that_stops_every_message_and_a_backup_that_has_decayed_are_found() {
    let terminal = patient().await;
    let made = terminal.run(&["backup", "create", "--json"]).await.last();
    assert_eq!(verdict(&doctor(&terminal).await, "backups"), "ok");

    let backup = terminal.home().join(format!("backups/{}.db", made["name"].as_str().unwrap()));
    let backup = fs::File::options().write(true).open(backup).unwrap();
    backup.write_all_at(&[0xAB; 8 * 4096], 3 * 4096).unwrap();
    fs::write(terminal.home().join("hooks.json"), "{bad").unwrap();
    let report = doctor(&terminal).await;
    assert_eq!((report.code, &*verdict(&report, "backups")), (1, "broken backup_unusable"));
    assert!(verdict(&report, "hooks").starts_with("broken"), "{report:?}");
}

#[tokio::test]
async fn the_provider_must_take_the_key_and_answer() {
    let terminal = patient().await;
    terminal.model.require_key("right");
    let report = finish(command(&terminal).env("FACTOTUM_API_KEY", "right"), "").await;
    assert_eq!((report.code, &*verdict(&report, "provider")), (0, "ok"));

    let report = finish(command(&terminal).env("FACTOTUM_API_KEY", "wrong"), "").await;
    assert_eq!((report.code, &*verdict(&report, "provider")), (1, "broken wrong_key"));
    assert!(
        report.stdout.contains("Check that FACTOTUM_API_KEY"),
        "Settings cannot help: {report:?}"
    );
    assert_eq!([&report.last()["type"], &report.last()["code"]], ["error", "unhealthy"]);

    let report = finish(command(&terminal).env("FACTOTUM_CONTEXT_TOKENS", "few"), "").await;
    assert_eq!(verdict(&report, "provider"), "broken bad_window");

    let mut for_people = terminal.command(&["doctor", "--timeout", "300"]);
    let printed = finish(for_people.env("LANG", "zh_CN.UTF-8"), "").await;
    assert!(printed.stdout.starts_with("故障    模型服务商："), "{printed:?}");
    assert!(printed.stderr.starts_with("有 1 项检查未通过。"), "{printed:?}");
}

#[tokio::test]
async fn each_server_is_started_afresh() {
    let terminal = patient().await;
    let journal = |name| terminal.folder.path().join(name);
    let server =
        |name| json!({ "command": "node", "args": [QUIRKY], "env": { "JOURNAL": journal(name) } });
    add_servers(&terminal, json!({ "well": server("well"), "ill": server("ill") })).await;
    fs::write(journal("ill.broken"), "").unwrap();
    let report = doctor(&terminal).await;
    assert_eq!(
        [verdict(&report, "well"), verdict(&report, "ill")],
        ["ok", "broken server_stopped"]
    );
    assert_eq!(report.code, 1);
}

#[tokio::test]
async fn checks_run_side_by_side_and_end_at_the_limit() {
    let terminal = patient().await;
    let folder = terminal.folder.path();
    add_servers(&terminal, json!({ "slow": slow_server(folder) })).await;
    fs::remove_file(folder.join("started")).unwrap();
    fs::write(folder.join("wait"), "").unwrap();

    // Neither is let go until both have been reached.
    let (reply, gate) = Script::text("OK").held();
    terminal.model.push(reply);
    let (report, ()) = tokio::join!(doctor(&terminal), async {
        gate.reached().await;
        eventually("the server to start", async || folder.join("started").exists().then_some(()))
            .await;
        fs::remove_file(folder.join("wait")).unwrap();
        gate.release();
    });
    assert_eq!([verdict(&report, "provider"), verdict(&report, "slow")], ["ok", "ok"]);

    fs::write(folder.join("wait"), "").unwrap();
    terminal.model.push(Script::text("OK").held().0);
    let report = terminal.run(&["doctor", "--json", "--timeout", "5"]).await;
    for check in ["provider", "slow"] {
        assert_eq!(verdict(&report, check), "broken check_timed_out");
    }
}

#[tokio::test]
async fn one_wrong_byte_in_the_search_model_is_found() {
    let (terminal, real) = (patient().await, real_models().await);
    let report = finish(
        command(&terminal).env("FACTOTUM_MODELS", &real).env("HF_ENDPOINT", terminal.model.url()),
        "",
    )
    .await;
    assert_eq!(verdict(&report, "search_model"), "ok");

    let models = terminal.folder.path().join("models");
    let (real, copy) = (Embedder::new(real), Embedder::new(models.clone()));
    let [weights, words] = ["model.safetensors", "tokenizer.json"];
    fs::create_dir_all(copy.folder()).unwrap();
    symlink(real.folder().join(weights), copy.folder().join(weights)).unwrap();
    let mut bytes = fs::read(real.folder().join(words)).unwrap();
    bytes[1_000_000] ^= 1;
    fs::write(copy.folder().join(words), bytes).unwrap();
    let report = finish(command(&terminal).env("FACTOTUM_MODELS", models), "").await;
    assert_eq!((report.code, &*verdict(&report, "search_model")), (1, "broken model_damaged"));
}

#[tokio::test]
async fn the_app_and_the_sandbox_are_looked_for_and_tried() {
    let terminal = patient().await;
    // A copy of the command line that has no app beside it, as `cargo install` of it alone gives.
    let [alone, path] = ["alone", "path"].map(|name| terminal.folder.path().join(name));
    fs::create_dir(&alone).unwrap();
    fs::create_dir(&path).unwrap();
    let original = command(&terminal);
    fs::copy(original.as_std().get_program(), alone.join("factotum")).unwrap();
    let run = async || {
        let mut copy = instead(&original, Command::new(alone.join("factotum")));
        finish(copy.env("PATH", &path), "").await
    };
    let report = run().await;
    assert_eq!(
        [verdict(&report, "tray"), verdict(&report, "sandbox")],
        ["notice no_app", "notice no_sandbox"]
    );
    assert_eq!(report.code, 0);

    program(&path.join("factotum-desktop"), "echo 'libwebkit2gtk is missing' >&2; exit 127");
    program(&path.join("bwrap"), "echo 'no user namespaces' >&2; exit 1");
    let report = run().await;
    assert_eq!(
        [verdict(&report, "tray"), verdict(&report, "sandbox")],
        ["broken app_broken", "notice no_sandbox"]
    );
    assert!(
        report.stdout.contains("libwebkit2gtk is missing")
            && report.stdout.contains("no user namespaces")
    );
}

/// Gives `program` the arguments and the surroundings of `original`.
fn instead(original: &Command, mut program: Command) -> Command {
    let (original, pipe) = (original.as_std(), std::process::Stdio::piped);
    let variables = original.get_envs().filter_map(|(name, value)| Some((name, value?)));
    program.args(original.get_args()).env_clear().envs(variables);
    program.stdin(pipe()).stdout(pipe()).stderr(pipe());
    program
}

#[tokio::test]
async fn a_damaged_database_is_reported_with_its_backup_and_left_as_it_is() {
    let terminal = patient().await;
    terminal.run(&["add", "Pay rent"]).await;
    assert_eq!(terminal.run(&["backup", "create"]).await.code, 0);
    let report = doctor(&terminal).await;
    assert_eq!([verdict(&report, "database"), verdict(&report, "backups")], ["ok", "ok"]);

    // First in a table that opening does not read, and then in the header.
    let path = terminal.home().join("factotum.db");
    let database = rusqlite::Connection::open(&path).unwrap();
    let place = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'reports'";
    let table: u32 = database.query_row(place, [], |row| row.get(0)).unwrap();
    database.close().unwrap();
    for (offset, provider) in [(table, "ok"), (0, "notice not_checked")] {
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.write_all_at(&[0xAB; 64], offset.into()).unwrap();
        let report = doctor(&terminal).await;
        assert_eq!(
            ["database", "backups", "sandbox", "provider"].map(|check| verdict(&report, check)),
            ["broken database_damaged", "ok", "ok", provider]
        );
        assert_eq!(report.code, 1);
        assert_eq!(fs::read(&path).unwrap()[offset as usize..][..64], [0xAB; 64]);
    }
}

#[tokio::test]
async fn a_folder_that_cannot_be_made_or_written_is_reported() {
    let terminal = patient().await;
    terminal.run(&["add", "Pay rent"]).await;
    let (original, home) = (command(&terminal), terminal.home());
    // Mounted read-only, since permissions would not stop root.
    let mut confined = Command::new("bwrap");
    confined.args(["--dev-bind", "/", "/", "--ro-bind"]).args([&home, &home]);
    confined.arg(original.as_std().get_program());
    let mut under_a_file = command(&terminal);
    under_a_file.env("FACTOTUM_HOME", home.join("factotum.db/home"));
    for mut command in [instead(&original, confined), under_a_file] {
        let report = finish(&mut command, "").await;
        assert_eq!((report.code, &*verdict(&report, "folder")), (1, "broken file_error"));
        assert_eq!(verdict(&report, "tray"), "notice no_tray");
        assert_eq!(report.stderr, "");
    }
}
