use std::process::Command;

use factotum_tests::{provider::Script, wait::eventually};

use super::*;

const PARENT: &str = "sleep 600 & echo $! > ../child; wait";

async fn child_of_hook(door: &Door) -> String {
    let written =
        async || fs::read_to_string(door.scratch("child")).ok().filter(|id| id.ends_with('\n'));
    eventually("the hook's child", written).await
}

fn is_running(id: &str) -> bool {
    let listed = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().expect("ps");
    listed.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[tokio::test]
async fn a_failure_is_logged_and_blocks_only_if_the_hook_asks_for_that() {
    let door = open().await;
    let misspelt = printing(json!({ "hookSpecificOutput": { "permissionDecision": "denied" } }));
    let failures = [
        (json!({ "command": "echo oops >&2; exit 1" }), "it exited with code 1 (oops)"),
        (json!({ "command": "./missing.sh" }), "it exited with code 127"),
        (json!({ "command": "./missing.sh", "args": [] }), "it could not start"),
        (json!({ "command": "yes" }), "it produced too much output"),
        (json!({ "command": misspelt }), "its JSON output is not valid"),
        (json!({ "command": "sleep 600", "timeout": 0.1 }), "still running after 0.1 seconds"),
    ];
    for (mut hook, cause) in failures {
        for blocks in [false, true] {
            hook["onFailure"] = json!(blocks.then_some("block"));
            install(&door.home(), json!({ "PreToolUse": [{ "hooks": [hook] }] }));
            let (_, result) = door.use_tool("look", json!({})).await;
            assert_eq!(result["error"]["code"] == "hook_blocked", blocks, "{hook}");
            let (line, error) = logged(&door).await.pop().unwrap();
            assert!(line.contains(cause) && error.starts_with("hook_"), "{line}");
        }
    }
}

#[tokio::test]
async fn the_time_limit_ends_all_that_a_hook_started() {
    let door = open().await;
    install(&door.home(), json!({ "Stop": [{ "hooks": [{ "command": PARENT, "timeout": 3 }] }] }));
    door.script([Script::text("Hello.")]);
    assert_eq!(error_code(&door.say("Hello").await), "");
    assert_eq!(logged(&door).await[0].1, "hook_timed_out");
    let child = child_of_hook(&door).await;
    eventually("its end", async || (!is_running(&child)).then_some(())).await;
}

#[tokio::test]
async fn so_does_stop() {
    let door = open().await;
    hook(&door, "PreToolUse", PARENT);
    door.script([Script::call("add_task", json!({ "title": "Buy milk" }))]);
    let turn = door.send(None, "Add a task");
    let child = child_of_hook(&door).await;
    assert!(is_running(&child));
    door.assistant.chats().stop(turn.chat).await.unwrap();
    eventually("its end", async || (!is_running(&child)).then_some(())).await;
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn with_args_no_shell_reads_the_command() {
    let door = open().await;
    let hook = json!({ "command": "echo", "args": ["$HOME;", "${CLAUDE_PROJECT_DIR}"] });
    install(&door.home(), json!({ "UserPromptSubmit": [{ "hooks": [hook] }] }));
    door.script([Script::text("Hello.")]);
    door.say("Hello").await;
    assert!(door.last_message().contains(&format!("$HOME; {}", door.home().display())));
}

#[tokio::test]
async fn a_guard_is_not_disarmed_by_its_spelling_or_by_a_twin() {
    let door = open().await;
    let plain = json!({ "command": "exit 1" });
    let guard = |choice| json!({ "command": "exit 1", "onFailure": choice });
    install(&door.home(), json!({ "PreToolUse": [{ "hooks": [plain, guard("Block")] }] }));
    assert_eq!(door.use_tool("look", json!({})).await.1["error"]["code"], "hook_blocked");

    install(&door.home(), json!({ "PreToolUse": [{ "hooks": [guard("deny")] }] }));
    let failure = door.call("hooks", json!({})).await["failure"]["message"]["en"].to_string();
    assert!(failure.contains("onFailure") && failure.contains("continue"), "{failure}");
}
