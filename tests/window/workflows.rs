//! A workflow's plan, its one confirmation and its steps, with no model at all.

use std::fs;

use factotum_tests::desktop::{Desktop, Page, until};
use serde_json::json;

use crate::steps::{launch_without_a_model, open_settings};

const RUN: &str = "Workflow send-parcel";
const CONFIRMATION: &str = "Confirmation needed";

async fn launch_with(desktop: &mut Desktop, last_step: &str) -> Page {
    let text = format!(
        "description: Sends a parcel
steps:
  - {{ id: look, title: Look at today, tool: list_tasks, with: {{ view: today }} }}
  - id: send
    title: Call the courier
    tool: run_shell
    with: {{ command: 'echo {{{{ look.total }}}} parcels' }}
  - {{ id: note, title: Make a note, {last_step} }}
output: The parcel is on its way.
"
    );
    let folder = desktop.data_folder().join("workflows");
    fs::create_dir_all(&folder).expect("a folder");
    fs::write(folder.join("send-parcel.yaml"), text).expect("a file");
    launch_without_a_model(desktop).await
}

/// Waits for the newest run's steps to be in these states, as a screen reader is told them.
async fn see_states(page: &Page, states: [&str; 3]) {
    let read = "const steps = [...document.querySelectorAll('.run-steps')].at(-1);
        return [...(steps?.querySelectorAll('[role=img]') ?? [])].map((mark) => mark.ariaLabel);";
    until(&format!("the steps to be {states:?}"), async || {
        page.evaluate(read).await == json!(states)
    })
    .await;
}

#[tokio::test]
async fn a_workflow_is_planned_then_confirmed_once_and_run() {
    let mut desktop = Desktop::start().await;
    let page = launch_with(&mut desktop, "tool: add_task, with: { title: Track the parcel }").await;

    open_settings(&page, "Workflows").await;
    page.click("button", "send-parcel Sends a parcel").await;
    page.click("button", "Dry run").await;
    page.see_in("region", RUN, "Nothing was changed").await;
    see_states(&page, ["Done", "Planned", "Planned"]).await;
    desktop.has_open_tasks(&[]).await;

    page.fill("Message", "/send").await;
    page.see_in("listbox", "Suggestions", "/send-parcel").await;
    page.submit("Message", "/send-parcel").await;
    page.see_in("region", CONFIRMATION, "Call the courier").await;
    page.see_in("region", CONFIRMATION, "value1='0'").await;
    page.see_in("region", RUN, "Waiting for you").await;
    desktop.has_open_tasks(&[]).await;

    page.click("button", "Cancel").await;
    page.see("Its plan was not confirmed").await;
    assert_eq!(page.evaluate("return document.querySelector('[role=alert]')").await, json!(null));

    page.submit("Message", "/send-parcel").await;
    page.click("button", "Go ahead").await;
    page.see("The parcel is on its way.").await;
    page.click("button", "send-parcel Finished").await;
    see_states(&page, ["Done"; 3]).await;
    desktop.has_open_tasks(&["Track the parcel"]).await;
}

#[tokio::test]
async fn a_failed_workflow_shows_what_did_and_did_not_happen() {
    let mut desktop = Desktop::start().await;
    let page = launch_with(
        &mut desktop,
        "tool: edit_file, with: { path: absent.txt, old_text: a, new_text: b }",
    )
    .await;

    page.fill("Message", "/send-parcel").await;
    page.click("button", "Send").await;
    page.click("button", "Go ahead").await;
    page.see_in("region", RUN, "Did not finish").await;
    see_states(&page, ["Done", "Done", "Failed"]).await;
    page.see_in("region", RUN, "absent.txt").await;
    page.see_in("region", "Receipt", "Cannot be undone").await;
}
