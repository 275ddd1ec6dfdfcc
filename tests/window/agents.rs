//! Sub-agents and handoff, as the chat shows them.

use std::fs;

use factotum_tests::{
    desktop::{Desktop, Page},
    provider::Script,
};
use serde_json::{Value, json};

use crate::steps::{converse, open_settings, scripted_model};

fn is_for(request: &Value, agent: &str) -> bool {
    request["messages"][0]["content"].to_string().contains(&format!("the agent “{agent}”"))
}

fn has_results(request: &Value) -> bool {
    let messages = request["messages"].as_array().expect("messages");
    messages.iter().any(|message| message["role"] == "tool")
}

fn define(desktop: &Desktop, name: &str) {
    let folder = desktop.data_folder().join("agents");
    fs::create_dir_all(&folder).expect("a folder");
    let text = format!("---\ndescription: Is the {name}.\n---\nBe a good {name}.");
    fs::write(folder.join(format!("{name}.md")), text).expect("a file");
}

/// WebDriver drops a typed newline, so each is sent as its Enter key.
async fn write_file(page: &Page, text: &str) {
    let (first, rest) = text.split_at(1);
    page.fill("File", first).await;
    let field = page.find("textbox", "File").await;
    field.send_keys(&rest.replace('\n', "\u{e007}")).await.expect("the field takes keys");
    page.see_value("File", text).await;
}

#[tokio::test]
async fn sub_agents_work_side_by_side_and_the_one_that_asks_is_named() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    define(&desktop, "counter");
    define(&desktop, "poet");
    let (poem, gate) = Script::text("The plums are gone.").held();
    model.always(move |request| match (is_for(request, "counter"), has_results(request)) {
        _ if is_for(request, "poet") => poem.clone(),
        (true, false) => Script::call("run_shell", json!({ "command": "echo $((6 * 7))" })),
        (true, true) => Script::text("I counted them all."),
        (false, false) => {
            Script::call("delegate", json!({ "agent": "counter", "task": "Count the plums" }))
                .and_call("delegate", json!({ "agent": "poet", "task": "Praise the plums" }))
        }
        (false, true) => Script::text("Both are back."),
    });
    let page = desktop.launch().await;

    page.submit("Message", "use sub-agents for the plums").await;
    page.see_in("region", "Approval needed", "The agent “counter” wants to run a command").await;
    page.see_in("region", "Agent counter", "Waiting for you").await;
    page.see_in("region", "Agent poet", "Praise the plums").await;
    page.click("button", "Allow once").await;

    page.see_in("region", "Agent counter", "Finished in 1 step").await;
    page.see_in("region", "Agent poet", "Writing").await;
    assert!(!page.text().await.contains("I counted them all."));
    page.click("button", "counter Count the plums Finished in 1 step").await;
    page.see_in("region", "Agent counter", "I counted them all.").await;

    gate.release();
    page.see("Both are back.").await;
    page.see_in("region", "Agent poet", "Finished").await;
    page.click("button", "Activity").await;
    page.see_in("listitem", "Run a command", "The agent “counter”").await;
    assert_eq!(model.refusals(), [""; 0]);
}

#[tokio::test]
async fn a_conversation_is_handed_over_taken_back_and_given_away() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    let page = desktop.launch().await;
    let holder = "Who has the conversation";

    model.push(Script::call("handoff", json!({ "agent": "writer" })));
    let request = converse(&page, &model, "let me talk to the writer", "What shall I draft?").await;
    assert!(is_for(&request, "writer"));
    page.see_in("status", holder, "You are talking to writer").await;

    page.click("button", "Take back").await;
    page.find_none("status", holder).await;
    let request = converse(&page, &model, "who is this?", "The assistant again.").await;
    assert!(!is_for(&request, "writer"));

    desktop.press("ctrl+k").await;
    page.click("option", "Give the chat to an agent…").await;
    page.find("dialog", "Give the chat to an agent").await;
    desktop.type_text("planner").await;
    desktop.press("Return").await;
    page.see_in("status", holder, "planner").await;
    let request = converse(&page, &model, "and now?", "Let us plan.").await;
    assert!(is_for(&request, "planner"));
    assert_eq!(model.refusals(), [""; 0]);
}

#[tokio::test]
async fn an_agent_is_written_in_settings_and_a_chat_outlives_its_deletion() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    let page = desktop.launch().await;

    open_settings(&page, "Agents").await;
    page.click("button", "New agent").await;
    write_file(&page, "---\nname: critic\ndescription: Judges.\nmaxTurns: many\n---\nJudge.").await;
    page.click("button", "Save").await;
    page.find("button", "Go to line 4").await;
    write_file(&page, "---\nname: critic\ndescription: Judges.\n---\nJudge.").await;
    page.click("button", "Save").await;
    page.click("button", "critic Judges.").await;
    assert!(desktop.data_folder().join("agents/critic.md").exists());

    model.push(Script::call("handoff", json!({ "agent": "critic" })));
    converse(&page, &model, "let me talk to the critic", "Two stars.").await;
    page.click("button", "Delete…").await;
    page.click("button", "Delete").await;
    page.find_none("listitem", "critic").await;

    page.submit("Message", "only two?").await;
    page.see("whose file is gone").await;
    page.click("button", "Take back").await;
    page.find_none("status", "Who has the conversation").await;
    model.push(Script::text("The critic has left."));
    page.click("button", "Retry").await;
    page.see("The critic has left.").await;
}
