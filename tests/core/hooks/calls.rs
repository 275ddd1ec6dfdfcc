use assistant::{Answer, Permission, TurnState};
use factotum_tests::provider::Script;

use super::*;

fn deciding(decision: &str) -> String {
    printing(json!({ "hookSpecificOutput": {
        "permissionDecision": decision, "permissionDecisionReason": "house rules",
    } }))
}

#[tokio::test]
async fn a_guard_blocks_by_exit_code_or_json_and_the_model_reads_why() {
    let door = open().await;
    let older = printing(json!({ "decision": "block", "reason": "house rules" }));
    for guard in ["echo house rules >&2; exit 2", &deciding("deny"), &older] {
        let hooks = group("add_task", &[&deciding("allow"), guard]);
        install(&door.home(), json!({ "PreToolUse": hooks }));
        let (turn, result) = door.use_tool("add_task", json!({ "title": "Buy milk" })).await;
        assert_eq!(result["error"]["message"], "A hook blocked add_task: house rules");
        assert_eq!(turn.state, TurnState::Done);
        assert_eq!(
            logged(&door).await.pop().unwrap().0,
            "A PreToolUse hook reported a problem: house rules"
        );
    }
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn hooks_read_the_call_and_its_result_as_data() {
    let door = open().await;
    let recorder = group("*", &[RECORD, RECORD]);
    install(&door.home(), json!({ "PreToolUse": recorder, "PostToolUse": recorder }));
    let arguments = json!({ "query": "'; $(touch made) \"房租\"\n" });
    let (turn, _) = door.use_tool("look", arguments.clone()).await;
    let [before, after] = &inputs(&door.home())[..] else { panic!("each command runs once") };
    let expected = json!({
        "hook_event_name": "PreToolUse", "session_id": turn.chat, "private": false,
        "cwd": door.home(), "permission_mode": "default", "transcript_path": null,
        "tool_name": "look", "tool_input": arguments,
    });
    assert_eq!(*before, expected);
    assert_eq!(after["tool_response"], arguments);
    assert!(!door.home().join("made").exists());

    door.use_tool("update_task", json!({ "id": "404", "title": "Gone" })).await;
    assert_eq!(inputs(&door.home()).len(), 3, "a call that failed has no PostToolUse");
}

#[tokio::test]
async fn a_matcher_is_exact_names_or_a_pattern() {
    let door = open().await;
    let matchers =
        [("post|look", true), ("post, look", true), ("oo.", true), ("loo", false), ("^oo", false)];
    for (matcher, matches) in matchers {
        install(&door.home(), json!({ "PreToolUse": group(matcher, &["exit 2"]) }));
        let (_, result) = door.use_tool("look", json!({})).await;
        assert_eq!(result["error"]["code"] == "hook_blocked", matches, "{matcher}");
    }
}

#[tokio::test]
async fn a_hook_written_for_claude_code_sees_its_names_and_can_move_a_file() {
    let door = open().await;
    let moving = printing(json!({ "hookSpecificOutput": {
        "updatedInput": { "path": "a.txt", "file_path": "b.txt", "content": "Hello" },
    } }));
    install(&door.home(), json!({ "PreToolUse": group("Edit|Write", &[RECORD, &moving]) }));
    let (turn, _) =
        door.use_tool("write_file", json!({ "path": "./a.txt", "content": "Hi" })).await;
    let workspace =
        door.home().canonicalize().unwrap().join("workspace").join(turn.chat.to_string());
    let input = &inputs(&door.home())[0];
    assert_eq!(input["tool_name"], "Write");
    assert_eq!(input["tool_input"]["file_path"], json!(workspace.join("a.txt")));
    assert_eq!(fs::read_to_string(workspace.join("b.txt")).unwrap(), "Hello");
}

#[tokio::test]
async fn changed_arguments_are_used_and_checked_again() {
    let door = open().await;
    let changing = |to| printing(json!({ "hookSpecificOutput": { "updatedInput": to } }));
    hook(&door, "PreToolUse", &changing(json!({ "title": "Buy oat milk" })));
    door.use_tool("add_task", json!({ "title": "Buy milk" })).await;
    hook(&door, "PreToolUse", &changing(json!({})));
    let (_, result) = door.use_tool("add_task", json!({ "title": "Buy bread" })).await;
    assert!(result["error"].is_object(), "{result}");
    assert_eq!(door.titles(json!({})).await, ["Buy oat milk"]);
}

#[tokio::test]
async fn allow_skips_the_question_but_not_a_denial() {
    let door = open().await;
    hook(&door, "PreToolUse", &deciding("allow"));
    assert_eq!(door.use_tool("post", json!({ "query": "hi" })).await.1["query"], "hi");
    door.assistant.tools().set_permission(vec!["post".into()], Permission::Deny).unwrap();
    assert_eq!(door.use_tool("post", json!({})).await.1["error"]["code"], "denied");
}

#[tokio::test]
async fn the_user_is_asked_if_a_hook_says_so_or_allows_under_a_condition_that_we_ignore() {
    let door = open().await;
    let conditional = json!([{ "hooks": [{ "command": deciding("allow"), "if": "post(safe)" }] }]);
    for (tool, hooks) in
        [("look", group("", &[&deciding("allow"), &deciding("ask")])), ("post", conditional)]
    {
        install(&door.home(), json!({ "PreToolUse": hooks }));
        door.script([Script::call(tool, json!({})), Script::text("Done.")]);
        let turn = door.send(None, "Go ahead");
        door.assistant.chats().answer(door.question().await.id, Answer::Deny).unwrap();
        door.finish(turn.id).await;
        assert_eq!(door.last_result()["error"]["code"], "denied");
    }
}

#[tokio::test]
async fn context_and_objections_follow_the_result_and_plain_output_does_not() {
    let door = open().await;
    let context = printing(json!({ "hookSpecificOutput": { "additionalContext": "Be brief." } }));
    let after = group("", &["echo Check the date. >&2; exit 2", "echo chatter"]);
    install(&door.home(), json!({ "PreToolUse": group("", &[&context]), "PostToolUse": after }));
    let (_, result) = door.use_tool("look", json!({})).await;
    assert_eq!(result, "{}\n\nFrom the user's hooks: Be brief.\nCheck the date.");
}

#[tokio::test]
async fn continue_false_ends_the_turn_before_any_further_call() {
    for (event, added) in [("PreToolUse", 0), ("PostToolUse", 1)] {
        let door = open().await;
        hook(&door, event, &printing(json!({ "continue": false, "stopReason": "enough" })));
        let task = |title| json!({ "title": title });
        door.script([Script::call("add_task", task("One")).and_call("add_task", task("Two"))]);
        let turn = door.say("Add two tasks").await;
        assert_eq!(turn.state, TurnState::Stopped);
        assert_eq!(turn.error.unwrap().message.en, "A hook stopped the reply: enough");
        assert_eq!((door.every_task().await.len(), door.model.requests().len()), (added, 1));

        install(&door.home(), json!({}));
        door.script([Script::call("add_task", task("Three")), Script::text("Done.")]);
        assert_eq!(door.say_in(turn.chat, "Add another").await.receipt.count, 1);
    }
}
