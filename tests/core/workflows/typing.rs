//! Messages that begin with a slash.

use std::fs;

use assistant::Focus;
use factotum_tests::{door::Door, provider::Script, terminal::Terminal};
use serde_json::json;

use super::support::{failure, with_workflow};

#[tokio::test]
async fn a_command_that_starts_nothing_is_refused_with_the_reason() {
    let door = Door::open().await;
    fs::create_dir(door.home().join("workflows")).unwrap();
    fs::write(door.home().join("workflows/broken.yaml"), "steps:\n  - tol: x").unwrap();
    let skills = door.assistant.skills().list_skills().unwrap();
    let off = skills.iter().find(|row| row.command == "inbox-triage").unwrap();
    door.call("enable_skill", json!({ "id": off.id, "enabled": false })).await;
    for (typed, said) in [
        ("/morning-breif", "Did you mean /morning-brief?"),
        (" /Plan-my-dya, please", "Did you mean /plan-my-day?"),
        ("/weekly", "Did you mean /weekly-review?"),
        ("/今日计划帮我看看这周还有什么", "Did you mean /今日计划?"),
        ("/xyzzy", "Type / to see the commands."),
        ("/workflow:plan-my-day", "no workflow called plan-my-day"),
        ("/inbox-triage", "is turned off"),
        ("/整理收件箱", "is turned off"),
        ("/broken", "could not be loaded. Line 2"),
    ] {
        let error = door
            .assistant
            .chats()
            .send(None, typed.into(), Focus::default(), None)
            .expect_err(typed);
        let all = format!("{} {}", error.message.en, error.suggestion.en);
        assert!(all.contains(said), "{typed}: {all}");
    }
    assert_eq!((door.model.requests().len(), door.assistant.chats().list().unwrap().len()), (0, 0));
}

#[tokio::test]
async fn a_path_or_a_pattern_is_an_ordinary_message() {
    let door = Door::open().await;
    door.model.always(|_| Script::text("I see."));
    for message in [
        "/etc/hosts is what?",
        "/etc is full",
        "/notes.txt",
        "/^a+$/",
        "/ 2",
        "// note",
        "\"/xyzzy\"",
    ] {
        assert_eq!(door.say(message).await.reply(), "I see.", "{message}");
    }
}

#[tokio::test]
async fn a_file_that_no_watcher_has_seen_can_be_typed() {
    let door = with_workflow("name: first\nsteps: [{ tool: list_tasks }]").await;
    let second = "steps: [{ tool: list_tasks }]\noutput: Second";
    fs::write(door.home().join("workflows/second.yaml"), second).unwrap();
    assert_eq!(door.say("/second").await.reply(), "Second");
}

#[tokio::test]
async fn the_terminal_gives_the_hint_too() {
    let terminal = Terminal::open().await;
    let finished = terminal.run(&["ask", "/morning-breif", "--json"]).await;
    assert_eq!((finished.code, &finished.last()["code"]), (1, &json!("unknown_command")));
    assert!(finished.stdout.contains("/morning-brief") && terminal.model.requests().is_empty());
}

#[tokio::test]
async fn during_a_handoff_a_workflow_says_who_has_the_chat() {
    let mut door =
        with_workflow("name: count\nsteps: [{ tool: list_tasks }]\noutput: Counted").await;
    fs::create_dir(door.home().join("agents")).unwrap();
    for (name, tools) in [("narrow", "list_tasks"), ("partial", "workflow__count")] {
        let agent = format!("---\ndescription: Helps.\ntools: {tools}\n---\nHelp.");
        fs::write(door.home().join(format!("agents/{name}.md")), agent).unwrap();
    }
    door.restart().await;
    for agent in ["narrow", "partial"] {
        let chat = door.assistant.chats().named_chat(agent).unwrap();
        door.call("give_chat", json!({ "chat": chat, "agent": agent })).await;
        let turn = door.say_in(chat, "/count").await;
        assert!(
            failure(&turn).starts_with(&format!("The agent {agent} is handling this chat")),
            "{turn:?}"
        );

        door.call("give_chat", json!({ "chat": chat, "agent": null })).await;
        door.assistant.chats().retry(turn.id, Focus::default()).unwrap();
        assert_eq!(door.finish(turn.id).await.reply(), "Counted");
    }
}
