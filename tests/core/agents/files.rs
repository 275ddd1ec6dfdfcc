use std::fs;

use extensions::{agents::Profile, definitions::Definition};
use factotum_tests::{door::Door, wait::eventually};
use serde_json::json;

use super::define;

const FROM_CLAUDE_CODE: &str = "\u{FEFF}---\r\nname: Code Reviewer\r\ndescription: Reviews code. Use when: a change is ready\r\n\
    tools: Read, Grep, Bash(git diff, git log), mcp__github\r\ndisallowedTools: mcp__github__merge\r\nmodel: sonnet\r\ncolor: blue\r\n---\r\n\r\nYou review.\r\n";

#[test]
fn a_claude_code_file_loads_with_our_names_for_its_tools() {
    let agent = Profile::parse("file", FROM_CLAUDE_CODE).unwrap();
    let tools = [
        "read_file",
        "search_files",
        "run_shell",
        "mcp__github__list",
        "mcp__github__merge",
        "mcp__github2__list",
        "write_file",
        "git",
    ];
    let allowed: Vec<_> = tools.into_iter().filter(|tool| agent.allows(tool)).collect();

    assert_eq!(allowed, tools[..4]);
    assert_eq!(
        (&*agent.about.name, &*agent.prompt, agent.model),
        ("code-reviewer", "You review.", None)
    );
    let warned: Vec<_> = agent.about.warnings.iter().map(|warning| &warning.en[..6]).collect();
    assert_eq!(warned, ["Line 4", "Line 6"]);
}

#[test]
fn an_empty_list_allows_no_tool_and_no_list_allows_all() {
    let allows = |settings| {
        Profile::parse("a", &format!("---\ndescription: A\n{settings}\n---\nHi"))
            .unwrap()
            .allows("add_task")
    };
    assert_eq!(
        ["tools: []", "", "tools: ADD_TASK", "tools: list_tasks add_task"].map(allows),
        [false, true, true, true]
    );
}

#[tokio::test]
async fn a_broken_file_is_listed_with_its_line_and_the_rest_load() {
    let door = Door::open().await;
    define(&door, "broken", "maxTurns: lots");
    define(&door, "writer", "maxTurns: 10 # to keep it cheap");
    let rows = door.assistant.agents().list().unwrap();

    let listed: Vec<_> = rows.iter().map(|row| (&*row.about.name, row.built_in)).collect();
    assert_eq!(
        listed,
        [("broken", false), ("writer", false), ("planner", true), ("researcher", true)]
    );
    assert_eq!(
        rows[0].problem.as_ref().unwrap().message.en,
        "Line 4: maxTurns is not a whole number above 0."
    );
    assert!(rows[1..].iter().all(|row| row.problem.is_none() && row.about.warnings.is_empty()));
}

#[tokio::test]
async fn editing_copies_a_built_in_agent_and_overwrites_nobodys_work() {
    let door = Door::open().await;
    let text = door.call("read_agent", json!({ "id": "built-in:writer.md" })).await;
    let edited = format!("{}Sign off warmly.", text.as_str().unwrap());
    let id = door
        .call("save_agent", json!({ "id": "built-in:writer.md", "text": edited, "previous": text }))
        .await["id"]
        .take();
    assert_eq!(fs::read_to_string(door.home().join("agents/writer.md")).unwrap(), edited);

    let refusal = |arguments| door.refusal("save_agent", arguments);
    assert_eq!(
        refusal(json!({ "id": id, "text": edited, "previous": text })).await,
        "file_changed"
    );
    assert_eq!(refusal(json!({ "text": text })).await, "name_taken");
    assert_eq!(refusal(json!({ "id": id, "text": "No settings" })).await, "bad_agent");
    assert_eq!(
        refusal(json!({ "id": door.scratch("other.md"), "text": FROM_CLAUDE_CODE })).await,
        "not_found"
    );

    door.call("delete_agent", json!({ "id": id })).await;
    assert!(door.assistant.agents().list().unwrap().iter().all(|row| row.built_in));
}

#[tokio::test]
async fn the_app_notices_a_file_that_another_program_writes() {
    let door = Door::open().await;
    let assistant = door.assistant.clone();
    let background = tokio::spawn(async move { assistant.scheduler().run_background().await });
    tokio::task::yield_now().await;
    assert_eq!(door.assistant.agents().list().unwrap().len(), 3);

    define(&door, "newcomer", "");
    eventually("the new agent", async || {
        (door.assistant.agents().list().unwrap().len() == 4).then_some(())
    })
    .await;
    background.abort();
}
