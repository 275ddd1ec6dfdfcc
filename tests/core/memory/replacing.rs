//! A memory goes only when the user says so, and can then be brought back.

use factotum_tests::{provider::Script, terminal::Terminal};
use serde_json::json;

use super::support::*;

const OLD: &str = "My daughter is allergic to peanuts";
const NEW: &str = "My daughter is seven";

#[tokio::test]
async fn a_replaced_memory_is_not_recalled_and_comes_back_as_it_was() {
    let mut door = open().await;
    let old = add(&door, OLD);
    let proposal = propose(&door, "She is seven", NEW).await.1;
    let old = door.assistant.memories().pin_memory(old.id, true).unwrap();
    let new = approve(&door, &proposal);
    assert_eq!(new.replaced[0].text, OLD);
    assert_eq!(given(&door, "Is my daughter allergic to peanuts?").await, [NEW]);

    let backup = door.assistant.backups().back_up().unwrap();
    door.restart().await;
    assert_eq!(door.call("restore_memory", json!({ "id": old.id })).await, json!(old));
    assert_eq!(saved(&door), [NEW, OLD]);
    forget(&door, &new);
    door.assistant.backups().restore_backup(Some(backup.name)).unwrap();
    assert_eq!(given(&door, "Is my daughter allergic to peanuts?").await, [OLD]);
}

#[tokio::test]
async fn the_command_keeps_both_unless_it_is_told_to_replace() {
    let terminal = Terminal::open().await;
    let texts = async || -> Vec<_> {
        let listed = terminal.run(&["--json", "memory", "list"]).await.records();
        listed.iter().map(|memory| memory["text"].as_str().unwrap().to_owned()).collect()
    };
    terminal.run(&["memory", "add", OLD]).await;
    for text in [NEW, "My daughter is eight"] {
        terminal.model.push(Script::call("remember", json!({ "text": text })));
        terminal.model.push(Script::text("Ok."));
    }
    terminal.run(&["ask", "Remember her age"]).await;
    terminal.run(&["memory", "approve", "2"]).await;
    assert_eq!(texts().await, [NEW, OLD]);

    terminal.run(&["ask", "Remember her new age"]).await;
    let said = terminal.run(&["memory", "approve", "3", "--replace"]).await.stdout;
    assert_eq!(texts().await, ["My daughter is eight", OLD]);
    let way_back: Vec<_> = said.rsplit("factotum ").next().unwrap().split_whitespace().collect();
    terminal.run(&way_back).await;
    assert_eq!(texts().await, ["My daughter is eight", NEW, OLD]);
}
