use factotum_tests::{provider::Script, terminal::Terminal};
use serde_json::json;

use super::delegate;

#[tokio::test]
async fn a_chat_that_was_handed_off_says_so_and_can_be_taken_back() {
    let terminal = Terminal::open().await;
    terminal.model.push(Script::call("handoff", json!({ "agent": "writer" })));
    terminal.model.always(|_| Script::text("Here."));
    let ask = ["--json", "ask", "Hello", "--chat", "letter", "--take-back"];

    assert_eq!(terminal.run(&ask[..5]).await.last()["agent"], "writer");
    assert_eq!(terminal.run(&ask).await.last()["agent"], json!(null));
}

#[tokio::test]
async fn a_broken_file_is_named_when_it_is_listed_or_called_on() {
    let terminal = Terminal::open().await;
    std::fs::create_dir_all(terminal.home().join("agents")).unwrap();
    std::fs::write(
        terminal.home().join("agents/broken.md"),
        "---\ndescription: A\nmaxTurns: lots\n---\n",
    )
    .unwrap();
    terminal.model.push(delegate("broken", "Go"));
    terminal.model.push(Script::text("It failed."));

    for arguments in [&["agents", "list"][..], &["ask", "Go"]] {
        assert!(
            terminal.run(arguments).await.stdout.contains("broken.md could not be loaded. Line 3")
        );
    }
}
