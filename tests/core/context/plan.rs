use assistant::Focus;
use factotum_tests::{provider::Script, tools::offered};
use serde_json::{Value, json};

use super::{is_summary, open};

fn plan(first: &str) -> Value {
    json!({ "steps": [
        { "text": "Collect the\nreceipts", "status": first },
        { "text": "Total them by month" },
    ] })
}

#[tokio::test]
async fn a_plan_is_restated_and_is_no_task() {
    let door = open(32_768, vec![]).await;
    let (turn, result) = door.use_tool("update_plan", plan("done")).await;

    assert_eq!(
        result,
        "Your plan (1 of 2 done):\n[x] Collect the receipts\n[ ] Total them by month\n"
    );
    let shown = door.call("plan", json!({ "chat": turn.chat })).await;
    assert_eq!(shown["steps"][1], json!({ "text": "Total them by month", "status": "open" }));
    assert_eq!((door.every_task().await.len(), turn.receipt.count), (0, 0));
}

#[tokio::test]
async fn a_plan_survives_compaction_and_is_sent_once() {
    let door = open(4_096, vec![]).await;
    let chat = door.use_tool("update_plan", plan("doing")).await.0.chat;
    door.model.always(|request| {
        Script::text(if is_summary(request) { "They talked." } else { "Noted." })
    });

    for number in 0..30 {
        door.say_in(chat, &format!("{number} {}", "我们又讨论了一遍花园的改造方案。".repeat(8)))
            .await;
        let request = door.last_request();
        assert_eq!(
            request.to_string().matches("[>] Collect the receipts").count(),
            1,
            "turn {number}"
        );
        assert!(offered(&request).contains(&"update_plan"));
    }
    assert!(door.model.requests().iter().any(is_summary));
    assert!(door.last_message().contains("[ ] Total them by month"));
}

#[tokio::test]
async fn a_plan_goes_with_the_turn_that_is_regenerated() {
    let door = open(32_768, vec![]).await;
    let turn = door.use_tool("update_plan", plan("open")).await.0;
    door.script([Script::text("Hello.")]);
    let again =
        door.assistant.chats().resend(turn.id, "Hello".into(), Focus::default(), false).unwrap();
    door.finish(again.id).await;

    assert_eq!(door.assistant.chats().plan(turn.chat).unwrap().steps, []);
    assert!(!door.last_request().to_string().contains("receipts"));
}
