use assistant::{Focus, TurnState};
use factotum_tests::{provider::Script, wait::eventually};

use super::*;

const GUARD: &str = "if grep -q walrus; then echo 'Not that.' >&2; exit 2; fi";

#[tokio::test]
async fn a_blocked_message_never_reaches_the_model() {
    let door = open().await;
    hook(&door, "UserPromptSubmit", GUARD);
    let turn = door.say("The password is walrus").await;
    assert_eq!(
        turn.error.unwrap().message.en,
        "A hook stopped this message from being sent to the model: Not that."
    );
    door.script([Script::text("Hello.")]);
    assert_eq!(door.say_in(turn.chat, "Hello").await.reply(), "Hello.");
    assert!(!json!(door.model.requests()).to_string().contains("walrus"));
}

#[tokio::test]
async fn nor_does_one_that_was_stopped_while_it_was_being_checked() {
    let door = open().await;
    hook(&door, "UserPromptSubmit", "if grep -q walrus; then touch ../began; sleep 600; fi");
    let turn = door.send(None, "The password is walrus");
    eventually("the hook", async || door.scratch("began").exists().then_some(())).await;
    door.assistant.chats().stop(turn.chat).await.unwrap();
    door.script([Script::text("Hello.")]);
    assert_eq!(door.say_in(turn.chat, "Hello").await.reply(), "Hello.");
    assert!(!json!(door.model.requests()).to_string().contains("walrus"));
}

#[tokio::test]
async fn a_session_starts_once_in_each_process_and_its_context_stays() {
    let mut door = open().await;
    door.model.always(|_| Script::text("Hello."));
    let hooks = json!({
        "SessionStart": group("", &[RECORD, "echo The office is in Leeds."]),
        "UserPromptSubmit": group("ignored", &["echo It is raining."]),
        "SessionEnd": [{ "hooks": [{ "command": RECORD, "timeout": 60 }] }],
    });
    install(&door.home(), hooks);
    let chat = door.say("One").await.chat;
    door.say_in(chat, "Two").await;
    assert!(door.last_message().contains("The office is in Leeds.\nIt is raining."));
    door.restart().await;
    door.say_in(chat, "Three").await;
    door.assistant.chats().delete_chat(chat).await.unwrap();
    door.assistant.shutdown().await;
    let cause = |input: Value| input.get("source").or(input.get("reason")).cloned().unwrap();
    let causes: Vec<_> = inputs(&door.home()).into_iter().map(cause).collect();
    assert_eq!(causes, ["startup", "other", "resume", "clear"]);
    assert_eq!(logged(&door).await.pop().unwrap().0, "Ran a SessionEnd hook");
}

#[tokio::test]
async fn a_stop_hook_keeps_the_turn_going_until_it_is_content() {
    let door = open().await;
    let once = r#"tee -a ../inputs | grep -q '_active":true' || { echo Sign it. >&2; exit 2; }"#;
    hook(&door, "Stop", once);
    door.script([Script::text("Dear Sir."), Script::text("Yours truly.")]);
    assert_eq!(door.say("Write a letter").await.reply(), "Dear Sir.\n\nYours truly.");
    assert!(door.last_message().contains("Sign it."));
    assert_eq!(inputs(&door.home())[1]["last_assistant_message"], "Yours truly.");
}

#[tokio::test]
async fn but_not_for_ever() {
    let door = open().await;
    hook(&door, "Stop", "exit 2");
    door.model.always(|_| Script::text("Done."));
    assert_eq!(door.say("Hello").await.state, TurnState::Done);
    assert_eq!(door.model.requests().len(), 9);
    assert_eq!(logged(&door).await.pop().unwrap().1, "hook_overruled");
}

#[tokio::test]
async fn a_private_chat_is_guarded_and_leaves_nothing_on_the_disk() {
    let door = open().await;
    let echoing = group("", &["cat >&2; exit 1"]);
    let hooks = json!({
        "SessionStart": echoing, "UserPromptSubmit": echoing, "Stop": echoing, "SessionEnd": echoing,
        "PreToolUse": group("", &[r#"grep '"private":true' >&2 && exit 2"#]),
    });
    install(&door.home(), hooks);
    let chat = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.script([Script::call("look", json!({ "query": "walrus" })), Script::text("A walrus.")]);
    door.say_in(chat, "Look for the walrus").await;
    assert_eq!(door.last_result()["error"]["code"], "hook_blocked");
    door.assistant.shutdown().await;
    assert_eq!(door.files_holding("walrus"), [""; 0]);
    assert_eq!(door.files_holding("hook_failed"), [""; 0]);
}

#[tokio::test]
async fn a_broken_file_holds_messages_back_until_it_is_mended() {
    let door = open().await;
    fs::write(door.home().join("hooks.json"), "{\n\"hooks\": {\n\"Stop\": 3 } }").unwrap();
    let turn = door.say("Hello").await;
    let problem = "hooks.json, line 3: This must be a list: […].";
    assert_eq!(turn.error.as_ref().unwrap().message.en, problem);
    assert_eq!((error_code(&turn), door.model.requests().len()), ("message_blocked", 0));
    assert_eq!(logged(&door).await, [(problem.into(), "bad_hooks".into())]);
    assert_eq!(door.call("hooks", json!({})).await["failure"]["message"]["en"], problem);

    install(&door.home(), json!({}));
    door.script([Script::text("Hi.")]);
    door.assistant.chats().retry(turn.id, Focus::default()).unwrap();
    assert_eq!(door.finish(turn.id).await.reply(), "Hi.");
    assert!(door.last_message().contains("Hello"));
}

#[tokio::test]
async fn a_file_that_breaks_during_a_turn_blocks_its_calls() {
    let door = open().await;
    hook(&door, "UserPromptSubmit", "echo '{' > hooks.json");
    let (_, result) = door.use_tool("add_task", json!({ "title": "Buy milk" })).await;
    assert_eq!(result["error"]["code"], "bad_hooks");
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn a_sub_agent_has_its_own_stop_and_a_scripts_calls_pass_the_guards() {
    let door = open().await;
    let record = |matcher| super::group(matcher, &[RECORD]);
    let hooks = json!({
        "UserPromptSubmit": record(""),
        "SubagentStop": record("planner"),
        "PreToolUse": super::group("add_task", &["echo 'Not today' >&2; exit 2"]),
    });
    super::install(&door.home(), hooks);
    door.script([Script::call("delegate", json!({ "agent": "planner", "task": "Plan" }))
        .and_call("delegate", json!({ "agent": "writer", "task": "Write" }))
        .and_call("run_script", json!({ "code": "tools.add_task({ title: 'Pay rent' })" }))]);
    door.model.always(|_| Script::text("Over."));
    door.say("Go").await;

    let events: Vec<_> =
        inputs(&door.home()).iter().map(|input| input["hook_event_name"].clone()).collect();
    assert_eq!(events, ["UserPromptSubmit", "SubagentStop"]);
    assert!(door.last_message().contains("Not today"));
    assert_eq!(door.every_task().await.len(), 0);
}
