//! Grants, and the tools that read.

use std::fs;

use assistant::{Event, Topic};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::support::{folder, grant, put, refusal};

#[tokio::test]
async fn a_folder_is_granted_changed_and_revoked() {
    let door = Door::open().await;
    let docs = folder(&door, "docs");
    let read = json!({ "path": put(docs.join("租约.md"), "提前两个月通知") });
    assert_eq!(refusal(&door, "read_file", read.clone()).await, "out_of_reach");

    let mut events = door.assistant.subscribe();
    grant(&door, "docs", true).await;
    let mut heard = std::iter::from_fn(|| events.try_recv().ok());
    assert!(heard.any(|event| matches!(event, Event::Changed { topic: Topic::Folders })));
    let roundabout = json!({ "path": docs.join("../docs/"), "writable": false, "indexed": false });
    door.call("grant_folder", json!({ "grant": roundabout })).await;
    let listed = json!([{ "path": docs, "writable": false, "indexed": false }]);
    assert_eq!(door.call("folders", json!({})).await, listed);
    let overview = door.use_tool("list_files", json!({ "path": "" })).await.1;
    assert_eq!(overview["granted"], json!([{ "path": docs, "writable": false }]));
    assert_eq!(door.use_tool("read_file", read.clone()).await.1, "提前两个月通知");

    door.call("revoke_folder", json!({ "path": docs })).await;
    assert_eq!(refusal(&door, "read_file", read).await, "out_of_reach");
    assert_eq!(door.refusal("revoke_folder", json!({ "path": docs })).await, "not_found");
    let missing = json!({ "path": docs.join("missing"), "writable": false, "indexed": false });
    assert_eq!(door.refusal("grant_folder", json!({ "grant": missing })).await, "not_a_folder");
}

#[tokio::test]
async fn what_cannot_be_read_is_named() {
    let door = Door::open().await;
    let docs = grant(&door, "docs", false).await;
    put(docs.join("program"), b"\x7fELF\0\0");
    fs::File::create(docs.join("huge.txt")).unwrap().set_len(21 << 20).unwrap();
    for (name, code) in
        [("program", "not_text"), ("huge.txt", "too_large"), ("gone.md", "not_found")]
    {
        assert_eq!(refusal(&door, "read_file", json!({ "path": docs.join(name) })).await, code);
        assert!(door.last_message().contains(name));
    }
}

#[tokio::test]
async fn a_search_finds_names_and_lines_once_each() {
    let door = Door::open().await;
    let (docs, inner) = (grant(&door, "docs", false).await, grant(&door, "docs/2027", true).await);
    let by_name = put(docs.join("Taxi fare.txt"), "12");
    let by_line = put(inner.join("march.csv"), "lunch,9\nFare for a TAXI,31\ntaxi tip,2\n");
    put(folder(&door, "docs/.cache").join("old.txt"), "taxi fare");

    let found = door.use_tool("search_files", json!({ "query": "taxi fare" })).await.1;
    let expected = json!([{ "path": by_name, "lines": [] }, { "path": by_line, "lines": ["2: Fare for a TAXI,31"] }]);
    assert_eq!(found, json!({ "found": expected }));
    let listing = door.use_tool("list_files", json!({ "path": docs })).await.1;
    assert_eq!(listing["files"], json!([".cache/", "2027/", "Taxi fare.txt"]));
}

#[tokio::test]
async fn a_found_line_of_a_private_key_is_masked() {
    let door = Door::open().await;
    let line = "Zm9vYmFyTm90QVJlYWxLZXlBdEFsbDEyMzQ1Njc4OTBhYmNkZWZnaGlqa2xtbm9w";
    let key = format!("-----BEGIN {0}-----\n{line}\n-----END {0}-----\n", "PRIVATE KEY");
    put(grant(&door, "docs", false).await.join("key.txt"), key);
    let found = door.use_tool("search_files", json!({ "query": "Zm9v" })).await.1.to_string();
    assert!(found.contains("key.txt") && !found.contains(line), "{found}");
}

#[tokio::test]
async fn file_tools_are_sent_only_when_they_are_wanted() {
    let door = Door::open().await;
    door.model.always(|_| Script::text("Yes."));
    for (message, tool, sent) in [
        ("Add a task to buy milk", "_file", false),
        ("Read the file lease.pdf", "list_files", true),
        ("Save that as a Markdown file", "write_file", true),
        ("把这个保存成文件", "write_file", true),
    ] {
        door.say(message).await;
        assert_eq!(door.last_request()["tools"].to_string().contains(tool), sent, "{message}");
    }
}

#[tokio::test]
async fn a_granted_folder_goes_by_its_name_and_a_miss_names_the_folders() {
    let door = Door::open().await;
    let receipts = grant(&door, "receipts", false).await;
    put(receipts.join("taxi.csv"), "amount\n12");
    put(receipts.join("cafe.csv"), b"\xef\xbb\xbfamount\nCaf\xe9");

    assert_eq!(
        door.use_tool("read_file", json!({ "path": "receipts/taxi.csv" })).await.1,
        "amount\n12"
    );
    assert_eq!(refusal(&door, "read_file", json!({ "path": "taxi.csv" })).await, "not_found");
    assert!(door.last_message().contains(receipts.to_str().unwrap()));

    let (_, result) = door.use_tool("search_files", json!({ "query": "amount" })).await;
    assert_eq!(
        result["could_not_be_read"],
        json!(["Line 2 of cafe.csv contains data that cannot be read as text."])
    );
    let (_, result) = door.use_tool("search_files", json!({ "query": "*.csv" })).await;
    assert_eq!(result["found"].as_array().unwrap().len(), 2);
    assert_eq!(
        refusal(&door, "write_file", json!({ "path": "a.PDF", "content": "Hi" })).await,
        "not_text"
    );
}

#[tokio::test]
async fn results_follow_in_the_order_of_their_calls() {
    let door = Door::open().await;
    let notes = grant(&door, "notes", false).await;
    let read = json!({ "path": put(notes.join("slow.txt"), "From the disk") });
    door.script([
        Script::call("read_file", read).and_call("get_task_report", "{}"),
        Script::text("Done."),
    ]);
    door.say("Go ahead").await;
    assert_eq!(door.last_request()["messages"][3]["content"], "From the disk");
}
