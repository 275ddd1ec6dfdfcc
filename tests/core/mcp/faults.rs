//! Servers that are odd, slow or broken.

use std::{collections::HashSet, time::Duration};

use assistant::{Answer, Ask, ServerState};
use factotum_tests::{door::Door, provider::Script, wait::eventually};
use serde_json::json;

use super::support::{Quirky, Servers, code, is_connected, with};

async fn open(quirks: &[&str]) -> (Door, Quirky) {
    let door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", quirks);
    let server = door.add_server(&quirky.draft).await;
    assert!(is_connected(&server), "{server:?}");
    (door, quirky)
}

#[tokio::test]
async fn a_call_that_hangs_is_cancelled_and_not_repeated() {
    let (door, quirky) = open(&[]).await;
    door.call("set_server_timeout", json!({ "server": "odd", "seconds": 1 })).await;
    assert_eq!(door.approve("mcp__odd__hang", json!({})).await["error"]["code"], "timeout");
    eventually("the cancel", async || quirky.noted("notifications/cancelled").pop()).await;

    door.call("set_server_timeout", json!({ "server": "odd", "seconds": 60 })).await;
    assert_eq!(door.approve("mcp__odd__echo", json!({ "text": "still here" })).await, "still here");
    assert_eq!(quirky.noted("tools/call"), ["hang", "echo"]);
    assert_eq!(quirky.noted("server ").len(), 1, "a new limit needs no restart");
}

#[tokio::test]
async fn stop_cancels_the_call_at_the_server() {
    let (door, quirky) = open(&[]).await;
    let turn = door.start_call("mcp__odd__hang", json!({}));
    door.assistant.chats().answer(door.question().await.id, Answer::Once).unwrap();
    eventually("the call", async || quirky.noted("tools/call").pop()).await;
    door.assistant.chats().stop(turn.chat).await.unwrap();
    eventually("the cancel", async || quirky.noted("notifications/cancelled").pop()).await;
}

#[tokio::test]
async fn a_crash_costs_one_error_and_the_server_comes_back() {
    // Its grandchild keeps the pipes open after it has gone.
    let (door, quirky) = open(&["stubborn"]).await;
    let other = Quirky::new(&door, "other", &[]);
    door.add_server(&other.draft).await;

    let error = door.approve("mcp__odd__crash", json!({})).await["error"].take();
    assert_eq!(error["code"], "server_stopped");
    assert!(error["suggestion"].as_str().unwrap().contains("may have taken effect"));
    assert_eq!(door.approve("mcp__other__echo", json!({ "text": "fine" })).await, "fine");

    door.server_when("odd", |server| is_connected(server) && quirky.noted("server ").len() == 2)
        .await;
    assert_eq!((quirky.noted("tools/call"), quirky.alive()), (vec!["crash".to_owned()], 2));
    assert_eq!(other.noted("server ").len(), 1);
}

#[tokio::test]
async fn a_server_that_keeps_dying_is_retried_until_it_is_well() {
    let (door, quirky) = open(&[]).await;
    quirky.signal("broken", "");
    door.approve("mcp__odd__crash", json!({})).await;
    let is_explained = |server: &assistant::ServerView| {
        server.failure.as_ref().is_some_and(|failure| failure.message.en.contains("no database"))
    };
    door.server_when("odd", is_explained).await;
    std::fs::remove_file(quirky.journal.with_extension("journal.broken")).unwrap();
    door.server_when("odd", is_connected).await;
}

#[tokio::test]
async fn junk_and_floods_go_to_a_bounded_log() {
    let (door, _quirky) = open(&[]).await;
    door.call("set_server_timeout", json!({ "server": "odd", "seconds": 120 })).await;
    assert_eq!(door.approve("mcp__odd__noise", json!({})).await, "heard");
    let has_all = |server: &assistant::ServerView| {
        server.log.last().is_some_and(|line| line.starts_with("zzz"))
    };
    let log = door.server_when("odd", has_all).await.log;
    assert_eq!(log.len(), 200);
    assert!(log.iter().all(|line| line.chars().count() <= 500));
    assert_eq!(door.approve("mcp__odd__huge", json!({})).await["error"]["code"], "too_large");
    assert_eq!(door.approve("mcp__odd__echo", json!({ "text": "fine" })).await, "fine");
}

#[tokio::test]
async fn a_server_that_never_answers_holds_nothing_up() {
    let (door, _quirky) = open(&[]).await;
    let silent = Quirky::new(&door, "silent", &["silent"]);
    let draft = with(silent.draft.clone(), json!({ "timeout_seconds": 3600 }));
    let id = door.call("save_server", json!({ "draft": draft })).await;
    assert_eq!(door.approve("mcp__odd__echo", json!({ "text": "fine" })).await, "fine");
    assert_eq!(door.server("silent").state, ServerState::Connecting);

    door.call("set_server_timeout", json!({ "server": id, "seconds": 1 })).await;
    door.call("restart_server", json!({ "server": id })).await;
    door.server_when("silent", |server| code(server) == "server_no_answer").await;
    assert_eq!(silent.alive(), 0);

    door.call("set_server_timeout", json!({ "server": id, "seconds": 3600 })).await;
    let settled = tokio::time::timeout(Duration::from_secs(120), door.assistant.settle()).await;
    assert_eq!(settled, Ok(Ok(())), "the command line does not wait for it again");
}

#[tokio::test]
async fn a_failed_start_says_why() {
    let door = Door::open().await;
    let failure =
        door.add_server(&Quirky::new(&door, "odd", &["broken"]).draft).await.failure.unwrap();
    assert_eq!(failure.message.en, "The server stopped (exit status: 1). Error: no database given");

    let mut lost = Quirky::new(&door, "lost", &[]).draft;
    lost["endpoint"]["cwd"] = json!(door.scratch("nowhere"));
    assert_eq!(code(&door.add_server(&lost).await), "no_folder");
}

#[tokio::test]
async fn an_old_server_that_dies_on_the_newer_greeting_is_given_the_older() {
    let (_door, quirky) = open(&["fragile"]).await;
    assert_eq!((quirky.noted("server ").len(), quirky.alive()), (2, 1));
}

#[tokio::test]
async fn lists_are_paged_bounded_and_forgiving() {
    let (door, _quirky) = open(&["malformed"]).await;
    assert_eq!(door.server("odd").tools.len(), 11);
    let endless = door.add_server(&Quirky::new(&door, "endless", &["endless"]).draft).await;
    assert_eq!(endless.tools.len(), 500);
    assert_eq!(endless.log, ["tools/list: stopped after 500 items"]);
}

#[tokio::test]
async fn a_changed_list_is_followed_in_either_revision() {
    for quirks in [&[][..], &["current"]] {
        let (door, quirky) = open(quirks).await;
        assert_eq!(quirky.noted("initialize").is_empty(), !quirks.is_empty());
        door.approve("mcp__odd__grow", json!({})).await;
        door.server_when("odd", |server| server.tools.len() == 12).await;
        assert_eq!(door.approve("mcp__odd__grown", json!({})).await, "new");
    }
}

#[tokio::test]
async fn the_current_revision_asks_its_questions_in_a_result() {
    let (door, _quirky) = open(&["current"]).await;
    let turn = door.start_call("mcp__odd__confirm", json!({}));
    for _ in 0..3 {
        let question = door.question().await;
        let answer = match question.ask {
            Ask::Form { .. } => Answer::Submit { values: json!({ "city": "杭州" }) },
            _ => Answer::Once,
        };
        door.assistant.chats().answer(question.id, answer).unwrap();
    }
    door.finish(turn.id).await;
    let answers = json!({ "a": { "action": "accept", "content": { "city": "杭州" } }, "b": { "action": "accept" } });
    assert_eq!(door.last_result(), json!({ "inputResponses": answers, "requestState": "opaque" }));
}

#[tokio::test]
async fn errors_and_misshapen_data_reach_the_model_as_such() {
    let (door, _quirky) = open(&[]).await;
    let failed = door.approve("mcp__odd__fail", json!({})).await;
    assert_eq!(failed["error"]["message"], "fail failed: The calendar is full.");
    let numbers = door.approve("mcp__odd__numbers", json!({})).await;
    assert_eq!(
        numbers,
        "{\"total\":\"many\"}\n[This result does not fit the tool's own output schema.]"
    );
}

#[tokio::test]
async fn any_names_become_distinct_stable_legal_ones() {
    let mut door = Door::open().await;
    let tools = door.add_server(&Quirky::new(&door, "我的日历", &["odd-names"]).draft).await.tools;
    let others = door.add_server(&Quirky::new(&door, "你的日历", &["odd-names"]).draft).await.tools;
    let names: HashSet<_> = tools.iter().chain(&others).map(|tool| &tool.wire_name).collect();
    assert_eq!(names.len(), 8);
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    assert!(names.iter().all(|name| name.len() <= 64 && name.chars().all(is_legal)), "{names:?}");

    door.restart().await;
    for tool in &tools {
        assert_eq!(door.approve(&tool.wire_name, json!({})).await, tool.name);
    }
    door.start_call(&tools[1].wire_name, json!({}));
    let Ask::Approval { tool, source, .. } = door.question().await.ask else { panic!() };
    assert_eq!((&*tool, source.as_deref()), ("删除", Some("我的日历")));
}

#[tokio::test]
async fn a_read_only_hint_counts_only_from_a_trusted_server() {
    let (door, quirky) = open(&[]).await;
    let denying =
        async |tool| door.answering(Answer::Deny, tool, json!({ "text": "read" })).await.1;
    assert_eq!(denying("mcp__odd__echo").await["error"]["code"], "denied");

    quirky.trust(&door).await;
    assert_eq!(denying("mcp__odd__echo").await, "read");
    assert_eq!(denying("mcp__odd__fail").await["error"]["code"], "denied");

    let both = Script::call("mcp__odd__meet", json!({ "n": 1 }))
        .and_call("mcp__odd__meet", json!({ "n": 2 }));
    door.script([both, Script::text("Done.")]);
    let turn = door.say("Go ahead").await;
    assert_eq!(super::support::first_call(turn).unwrap().outcome.unwrap().text.unwrap(), "met");
}

#[tokio::test]
async fn a_call_that_never_reached_its_server_is_no_outside_action() {
    let (door, quirky) = open(&[]).await;
    quirky.signal("broken", "");
    let reached = door.answering(Answer::Once, "mcp__odd__crash", json!({})).await.0;
    let unsent = door.answering(Answer::Once, "mcp__odd__fail", json!({})).await.0;
    assert_eq!([reached, unsent].map(|call| call.outcome.unwrap().irreversible), [true, false]);
    assert_eq!(quirky.noted("tools/call"), ["crash"]);
}

#[tokio::test]
async fn an_untrusted_servers_call_is_skipped_only_when_nothing_came_between() {
    let (door, quirky) = open(&[]).await;
    let tools = ["mcp__odd__env", "mcp__odd__numbers"];
    door.call("set_permission", json!({ "tools": tools, "permission": "allow" })).await;
    door.script([0, 1, 0, 0].map(|index| Script::call(tools[index], "{}")));
    door.script([Script::text("Done.")]);
    door.say("Go").await;
    assert_eq!(quirky.noted("tools/call"), ["env", "numbers", "env"]);
}
