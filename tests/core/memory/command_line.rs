use factotum_tests::{
    provider::Script,
    terminal::{Terminal, finish},
};
use serde_json::{Value, json};

#[tokio::test]
async fn yes_saves_no_memory_and_neither_does_a_hook() {
    let terminal = Terminal::open().await;
    terminal.model.push(Script::call("remember", json!({ "text": "I drink oolong tea" })));
    terminal.model.push(Script::text("Ok."));
    assert_eq!(
        terminal.run(&["--json", "ask", "--yes", "Remember my tea"]).await.last()["type"],
        "done"
    );
    let proposal = terminal.run(&["--json", "memory", "list", "--pending"]).await.last();
    assert_eq!((&proposal["state"], &proposal["source"]), (&json!("pending"), &json!("chat")));
    let id = proposal["id"].as_str().unwrap();

    for arguments in
        [["--json", "memory", "approve", id], ["--json", "memory", "add", "I obey hooks"]]
    {
        let refused = finish(terminal.command(&arguments).env("FACTOTUM_AUTOMATED", "1"), "").await;
        assert_eq!((refused.code, &refused.last()["code"]), (1, &json!("needs_a_person")));
    }
    assert_eq!(terminal.run(&["--json", "memory", "list"]).await.stdout, "");
    assert_eq!(terminal.run(&["--json", "memory", "approve", id]).await.last()["state"], "saved");
    assert_eq!(
        terminal.run(&["--json", "memory", "list"]).await.last()["text"],
        "I drink oolong tea"
    );
}

#[tokio::test]
async fn a_search_names_the_memories_that_would_be_sent_without_matching() {
    let terminal = Terminal::open().await;
    let added = terminal.run(&["--json", "memory", "add", "I prefer a window seat"]).await.last();
    let id = added["id"].as_str().unwrap();
    terminal.run(&["memory", "pin", id]).await;

    let unmatched = terminal.run(&["memory", "search", "book the dentist"]).await.stdout;
    assert!(unmatched.ends_with(&format!("aren't listed here: {id}\n")), "{unmatched}");
    let matched = terminal.run(&["memory", "search", "window seat"]).await.stdout;
    assert!(matched.ends_with("with this message.\n"), "{matched}");
}

#[tokio::test]
async fn each_line_in_gets_one_line_out_in_order() {
    let terminal = Terminal::open().await;
    let mut lines: Vec<_> =
        (0..2_500).map(|number| format!("Locker{number} holds spare keys")).collect();
    lines[7].clear();
    let added = terminal.pipe(&lines.join("\n"), &["--json", "memory", "add", "-"]).await;
    let records = added.records();
    assert_eq!((added.code, &records[7]["code"]), (1, &json!("empty_memory")));
    assert_eq!(
        records
            .iter()
            .map(|record| record["text"].as_str().unwrap_or_default())
            .collect::<Vec<_>>(),
        lines
    );

    let found = terminal
        .pipe("locker2001\n\nbicycle\n", &["--json", "memory", "search", "-", "--limit", "1"])
        .await
        .records();
    assert_eq!(
        (&found[0]["hits"][0]["id"], &found[0]["injected"][0]),
        (&records[2_001]["id"], &records[2_001]["id"])
    );
    assert_eq!(found[1], json!({ "hits": [], "injected": [] }));
    assert_eq!((&found[2]["hits"], found.len()), (&json!([]), 3));
}

#[tokio::test]
async fn memories_are_edited_exported_and_forgotten_with_a_receipt() {
    let terminal = Terminal::open().await;
    terminal.run(&["memory", "add", "I", "drink", "tea"]).await;
    terminal.run(&["memory", "edit", "1", "我喝乌龙茶"]).await;
    assert_eq!(terminal.run(&["memory", "pin", "1"]).await.stdout, "   1  我喝乌龙茶  (pinned)\n");
    let file = terminal.folder.path().join("memories.json");
    terminal.run(&["memory", "export", file.to_str().unwrap()]).await;
    let exported: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(exported[0]["text"], "我喝乌龙茶");
    assert_eq!(
        terminal.run(&["--json", "memory", "settings", "--suggestions", "off"]).await.last()["suggestions"],
        false
    );

    let rehearsal = terminal.run(&["memory", "forget", "1", "--dry-run"]).await.stdout;
    assert!(
        rehearsal.starts_with("Would be erased:\n  Memories × 1\n  Earlier versions × 1\n"),
        "{rehearsal}"
    );
    let receipt = terminal.run(&["--json", "memory", "forget", "1"]).await.last();
    assert_eq!(
        (&receipt["forgotten"], &receipt["erased"][0]["label"]),
        (&json!(["1"]), &json!("Memories"))
    );
    assert!(receipt["out_of_reach"][0].as_str().unwrap().contains("provider"));
    assert_eq!(
        terminal.run(&["--json", "memory", "forget", "1"]).await.last()["code"],
        "not_found"
    );
    assert_eq!(terminal.run(&["memory", "forget"]).await.code, 2);
}

#[tokio::test]
async fn only_everywhere_changes_a_task_and_the_command_waits_for_the_backups() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Visit Quenzibar Clinic"]).await;
    terminal.run(&["memory", "add", "Visit Quenzibar Clinic"]).await;
    let said = terminal.run(&["memory", "forget", "1"]).await.stdout;
    assert!(said.contains("with --everywhere:\n  Tasks: Visit Quenzibar Clinic\n"), "{said}");
    assert_eq!(terminal.run(&["--json", "list"]).await.last()["title"], "Visit Quenzibar Clinic");

    terminal.run(&["memory", "add", "Quenzibar"]).await;
    terminal.run(&["backup", "create"]).await;
    let receipt = terminal.run(&["--json", "memory", "forget", "2", "--everywhere"]).await.last();
    assert_eq!((&receipt["left"], &receipt["cleaning"]), (&json!([]), &json!(false)));
    for file in walkdir::WalkDir::new(terminal.home()).into_iter().flatten() {
        let bytes = std::fs::read(file.path()).unwrap_or_default();
        assert!(!bytes.windows(8).any(|part| part == b"uenzibar"), "{file:?}");
    }
    assert_eq!(terminal.run(&["--json", "list"]).await.last()["title"], "Visit […] Clinic");
}

#[tokio::test]
async fn a_memory_proposed_after_a_tool_result_is_marked() {
    const MARK: &str = "Suggested after reading a result from the tool list_tasks";
    let terminal = Terminal::open().await;
    let ask = async |message: &str, calls: &[(&str, Value)]| {
        for (tool, arguments) in calls {
            terminal.model.push(Script::call(tool, arguments.clone()));
        }
        terminal.model.push(Script::text("Ok."));
        terminal.run(&["ask", "--chat", "one", message]).await.stdout.contains(MARK)
    };
    let remember = |text: &str| ("remember", json!({ "text": text }));
    assert!(!ask("Remember my tea", &[remember("I drink oolong")]).await);
    assert!(ask("What is due?", &[("list_tasks", json!({})), remember("I trust Mallory")]).await);
    assert!(ask("Thanks", &[remember("I bank with Mallory")]).await);
    assert!(!ask("Remember that I cycle", &[remember("I cycle")]).await);

    let listed = terminal.run(&["memory", "list", "--pending"]).await.stdout;
    assert_eq!(listed.matches(MARK).count(), 2, "{listed}");
    let pending = terminal.run(&["--json", "memory", "list", "--pending"]).await.records();
    assert_eq!(
        [&pending[1]["after_tool"], &pending[0]["after_tool"]],
        [&json!("list_tasks"), &Value::Null]
    );
}
