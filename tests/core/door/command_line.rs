use factotum_tests::{
    provider::{Script, ScriptedProvider},
    terminal::{Terminal, finish},
};
use futures::future::join_all;
use serde_json::{Value, json};

fn field(records: &[Value], name: &str) -> Vec<Value> {
    records.iter().map(|record| record[name].clone()).collect()
}

#[tokio::test]
async fn add_list_done_report_and_undo_keep_their_shapes() {
    let terminal = Terminal::open().await;
    let line = "pay rent every month fri 3pm #Home @bills p3";
    let task = terminal.run(&["add", line, "--now", "2027-03-08T09:00", "--json"]).await.last();
    let names = ["id", "title", "notes", "priority", "status", "due", "project", "tags", "parent"];
    let expected =
        json!(["1", "pay rent", "", "low", "open", "2027-03-12T15:00", "Home", ["bills"], null]);
    assert_eq!(json!(names.map(|name| &task[name])), expected);
    assert!(task["repeat"].as_str().unwrap().starts_with("FREQ=MONTHLY"));

    terminal.run(&["add", "renew", "passport", "!high"]).await;
    assert_eq!(field(&terminal.run(&["--json", "list"]).await.records(), "id"), ["2", "1"]);
    assert_eq!(terminal.run(&["done", "2", "--json"]).await.last()["status"], "done");
    assert_eq!(
        field(&terminal.run(&["list", "--status", "done", "--json"]).await.records(), "id"),
        ["2"]
    );
    assert_eq!(terminal.run(&["search", "pass", "--json"]).await.last()["id"], "2");
    let report = terminal.run(&["report", "--json"]).await.last();
    assert_eq!(report["by_status"], json!({ "open": 1, "doing": 0, "done": 1, "cancelled": 0 }));
    assert_eq!(field(&terminal.run(&["undo", "--json"]).await.records(), "action"), ["completed"]);
    assert_eq!(
        terminal.run(&["list", "--priority", "high"]).await.stdout,
        "   2 [ ] renew passport  !high\n"
    );
}

#[tokio::test]
async fn each_piped_line_gets_one_line_and_a_dry_run_saves_nothing() {
    let terminal = Terminal::open().await;
    let dry = terminal
        .pipe(
            "tomorrow\nbuy marmalade\n",
            &["add", "-", "--dry-run", "--now", "2027-03-08T09:00", "--json"],
        )
        .await;
    assert_eq!(field(&dry.records(), "due"), [json!("2027-03-09"), Value::Null]);
    assert_eq!(terminal.run(&["list", "--all", "--json"]).await.stdout, "");

    let mixed = terminal.pipe("one\n\n三\n", &["add", "-", "--json"]).await;
    assert_eq!(
        (mixed.code, field(&mixed.records(), "code")),
        (1, vec![Value::Null, json!("empty_title"), Value::Null])
    );
    let for_people = terminal.pipe("one\nFriday\n", &["add", "-"]).await;
    assert!(for_people.stderr.starts_with("Line 2: A task needs a title."), "{for_people:?}");
}

#[tokio::test]
async fn failures_exit_with_one_and_wrong_usage_with_two() {
    let terminal = Terminal::open().await;
    for (arguments, exit, code) in
        [(["done", "7"], 1, "not_found"), (["list", "--priority=urgent"], 2, "usage")]
    {
        let failed = terminal.run(&[arguments[0], arguments[1], "--json"]).await;
        let error = failed.last();
        assert_eq!(
            (failed.code, &error["type"], &error["code"]),
            (exit, &json!("error"), &json!(code))
        );
        assert!(error["message"].is_string() && error["suggestion"].is_string());
    }
}

#[tokio::test]
async fn ask_ends_in_done_with_what_was_really_written() {
    let terminal = Terminal::open().await;
    terminal.model.push(Script::call("add_task", json!({ "title": "交房租" })));
    terminal.model.push(Script::text("好了\u{1b}[2J"));
    let done = terminal.run(&["ask", "帮我记一下交房租", "--chat", "home", "--json"]).await.last();
    assert_eq!((&done["type"], &done["changes"][0]["title"]), (&json!("done"), &json!("交房租")));

    terminal.model.push(Script::text("Hi\u{1b}[2J"));
    let plain = terminal.pipe("hello\nquit\nnever sent\n", &["chat", "--chat", "home"]).await;
    assert_eq!(plain.stdout, "Hi[2J\n");
    assert!(terminal.model.requests()[2].to_string().contains("帮我记一下交房租"));
}

#[tokio::test]
async fn with_no_terminal_a_call_that_asks_is_denied_unless_yes_is_given() {
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("out.csv");
    for (arguments, written) in
        [(&["ask", "export"][..], false), (&["ask", "export", "--yes"], true)]
    {
        terminal.model.push(Script::call("export_tasks", json!({ "format": "csv", "path": path })));
        terminal.model.push(Script::text("Ok"));
        let finished = terminal.run(arguments).await;
        assert_eq!((finished.code, path.exists()), (0, written));
        assert_eq!(finished.stdout.contains("cannot be undone"), written);
    }
}

#[tokio::test]
async fn a_turn_killed_midway_is_repaired_and_its_write_is_kept() {
    let terminal = Terminal::open().await;
    let (reply, gate) = Script::text("I have added it for you").held();
    terminal.model.push(Script::call("add_task", json!({ "title": "Milk" })));
    terminal.model.push(reply);
    let mut child = terminal.command(&["ask", "add milk", "--chat", "c"]).spawn().unwrap();
    gate.reached().await;
    assert_eq!(
        terminal.run(&["ask", "me too", "--chat", "c", "--json"]).await.last()["code"],
        "chat_busy"
    );
    child.kill().await.unwrap();

    terminal.model.push(Script::text("Yes."));
    assert_eq!(
        terminal.run(&["ask", "there?", "--chat", "c", "--json"]).await.last()["text"],
        "Yes."
    );
    assert_eq!(terminal.run(&["list", "--json"]).await.last()["title"], "Milk");
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_stops_a_list_of_messages_and_a_wait_for_the_next() {
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

    let terminal = Terminal::open().await;
    let interrupt = |child: &tokio::process::Child| {
        let kill = format!("kill -s INT {}", child.id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    let (reply, gate) = Script::text("First, and never finished").held();
    terminal.model.push(reply);
    let mut child = terminal.command(&["ask", "-"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"one\ntwo\n").await.unwrap();
    gate.reached().await;
    interrupt(&child);
    child.wait().await.unwrap();
    assert_eq!(terminal.model.requests().len(), 1);

    terminal.model.push(Script::text("Hello."));
    let mut child = terminal.command(&["ask", "-", "--json"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"hello\n").await.unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    while !lines.next_line().await.unwrap().unwrap().contains(r#""type":"done""#) {}
    interrupt(&child);
    assert_eq!(child.wait().await.unwrap().code(), Some(130));
}

#[tokio::test]
async fn a_calls_arguments_are_printed_whatever_they_are_named() {
    let terminal = Terminal::open().await;
    let arguments = json!({ "en": "cat", "zh": "猫" });
    terminal.model.push(Script::call("translate", &arguments));
    terminal.model.push(Script::text("I cannot."));
    let records = terminal.run(&["ask", "translate cat", "--json"]).await.records();
    assert!(field(&records, "arguments").contains(&arguments), "{records:?}");
}

#[tokio::test]
async fn a_model_on_loopback_bypasses_the_proxy() {
    let (terminal, proxy) = (Terminal::open().await, ScriptedProvider::start().await);
    terminal.model.push(Script::text("Direct"));
    let address = proxy.url().replace("/v1", "");
    let mut command = terminal.command(&["ask", "hi", "--json"]);
    command.envs(["HTTP_PROXY", "http_proxy", "ALL_PROXY"].map(|name| (name, &address)));
    assert_eq!(finish(&mut command, "").await.last()["text"], "Direct");
}

#[tokio::test]
async fn processes_that_start_together_on_a_new_folder_lose_nothing() {
    let terminal = Terminal::open().await;
    let runs = join_all((0..6).map(|_| terminal.pipe("a\nb\nc\n", &["add", "-"]))).await;
    assert!(runs.iter().all(|run| run.code == 0), "{runs:?}");
    assert_eq!(terminal.run(&["list", "--json"]).await.records().len(), 18);
}

#[tokio::test]
async fn a_long_undo_is_cut_short_for_people_but_not_for_scripts() {
    let terminal = Terminal::open().await;
    let file = tempfile::Builder::new().suffix(".md").tempfile().unwrap();
    std::fs::write(&file, "- [ ] Milk\n".repeat(60)).unwrap();
    terminal.run(&["import", file.path().to_str().unwrap()]).await;
    assert!(terminal.run(&["undo"]).await.stdout.ends_with("…and 10 more.\n"));
    assert_eq!(terminal.run(&["redo", "--json"]).await.records().len(), 60);
    assert_eq!(terminal.run(&["list", "--tag", "none"]).await.stdout, "No tasks match.\n");
}

#[tokio::test]
async fn a_piped_line_that_is_not_text_fails_alone() {
    let terminal = Terminal::open().await;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"caf\xe9\nmilk\n").unwrap();
    terminal.model.always(|_| Script::text("Noted."));
    for words in
        ["add -", "search -", "route -", "memory add -", "memory search -", "ask -", "chat"]
    {
        let mut command = terminal.command(&words.split(' ').chain(["--json"]).collect::<Vec<_>>());
        let output = command.stdin(file.reopen().unwrap()).output().await.unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let records: Vec<Value> =
            stdout.lines().take(2).map(|line| line.parse().unwrap()).collect();
        assert_eq!(field(&records, "code"), [json!("bad_encoding"), Value::Null], "{words}");
    }
}
