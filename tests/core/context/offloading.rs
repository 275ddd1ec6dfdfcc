use assistant::TurnState;
use factotum_tests::{
    provider::{Script, ScriptedProvider},
    tools::{StandIn, offered},
};
use serde_json::{Value, json};

use super::{is_summary, open};

fn handle(text: &str) -> &str {
    let after = text.split("with handle ").nth(1).unwrap_or_else(|| panic!("no handle in {text}"));
    after.split(' ').next().unwrap_or_default()
}

#[tokio::test]
async fn a_hundred_thousand_rows_cost_under_a_thousand_tokens_and_any_can_be_found() {
    let rows: Value = (1..=100_000).map(|row| json!({ "order": format!("n{row}x") })).collect();
    let whole = rows.to_string();
    let door =
        open(32_768, vec![StandIn::new("orders", "All orders", move |_| rows.clone())]).await;
    let (turn, sample) = door.use_tool("orders", json!({})).await;
    let [before, after] = &door.model.requests()[..] else { panic!("two requests") };
    assert!(ScriptedProvider::tokens(after) - ScriptedProvider::tokens(before) < 1_000);
    assert!(
        sample.as_str().unwrap().contains("100000 rows") && offered(after).contains(&"read_result")
    );

    let handle = handle(sample.as_str().unwrap());
    for (mut arguments, expected) in [
        (json!({ "search": "N99999X" }), "1 of 100000 rows match.\n99999: {\"order\":\"n99999x\"}"),
        (json!({ "from_row": 50_000 }), "\n50001: {\"order\":\"n50001x\"}"),
    ] {
        arguments["handle"] = json!(handle);
        door.script([Script::call("read_result", arguments), Script::text("Found.")]);
        door.say_in(turn.chat, "find it").await;
        assert!(door.last_message().contains(expected), "{}", door.last_message());
    }
    assert_eq!(
        door.use_tool("read_result", json!({ "handle": handle })).await.1["error"]["code"],
        "not_found"
    );

    let path = door.scratch("whole.json");
    door.call("save_whole_result", json!({ "chat": turn.chat, "handle": handle, "path": path }))
        .await;
    assert!(std::fs::read_to_string(path).unwrap() == whole);
}

#[tokio::test]
async fn a_paste_larger_than_the_window_is_offloaded_and_not_refused() {
    let door = open(4_096, vec![]).await;
    let filler = "Nothing of note on this line.\n".repeat(5_000);
    door.script([Script::text("Reading.")]);
    let turn =
        door.say(&format!("{filler}The deposit is 950.\n{filler}What is the deposit?")).await;
    assert_eq!(turn.state, TurnState::Done);
    let sent = door.last_message();
    assert!(sent.ends_with("What is the deposit?") && !sent.contains("950"));

    door.script([
        Script::call("read_result", json!({ "handle": handle(&sent), "search": "deposit" })),
        Script::text("950"),
    ]);
    door.say_in(turn.chat, "Go on").await;
    assert!(door.last_message().contains("5001: The deposit is 950."));
}

#[tokio::test]
async fn old_results_shrink_to_their_handles_before_any_dialogue_is_cut() {
    let door =
        open(8_192, vec![StandIn::new("page", "A page", |_| json!("words ".repeat(600)))]).await;
    let mut chat = None;
    for number in 0..8 {
        door.script([Script::call("page", json!({})), Script::text("Read.")]);
        chat = Some(door.finish(door.send(chat, &format!("Page {number}, please")).id).await.chat);
    }
    let request = door.last_request();
    assert_eq!(request["messages"][1]["content"], "Page 0, please");
    assert!(request["messages"][3]["content"].as_str().unwrap().contains("[Left out. read_result"));
    assert!(!door.model.requests().iter().any(is_summary));
}
