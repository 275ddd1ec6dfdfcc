use std::fs;

use factotum_tests::{
    desktop::{Desktop, until},
    provider::Script,
};
use serde_json::json;

use crate::steps::{open_settings, scripted_model, see_task};

#[tokio::test]
async fn attached_meeting_notes_outlast_a_restart_and_become_tasks() {
    let mut desktop = Desktop::start().await;
    let (notes, broken) = (desktop.home().join("周会 notes.md"), desktop.home().join("scan.pdf"));
    fs::write(&notes, "# Weekly\n\n- I will book the venue.\n- I will send the budget.\n").unwrap();
    fs::write(&broken, "%PDF-1.7 and no more").unwrap();
    let model = scripted_model(&mut desktop).await;
    model.push(Script::call("add_task", json!({ "title": "Book the venue" })));
    model.push(Script::call("add_task", json!({ "title": "Send the budget" })));
    model.push(Script::text("Two tasks came of it."));
    let page = desktop.launch().await;

    for file in [&notes, &broken] {
        page.choose_file(file).await;
        page.see_in("list", "Attachments", file.file_name().unwrap().to_str().unwrap()).await;
    }
    page.submit("Message", "make tasks from these notes").await;
    page.see("scan.pdf is damaged").await;
    page.see_value("Message", "make tasks from these notes").await;
    assert_eq!(model.requests().len(), 0);

    until("the draft to be saved", async || {
        page.call("draft", json!({})).await != ""
            && page.call("draft_files", json!({})).await[1]["name"] == "scan.pdf"
    })
    .await;
    desktop.quit().await;
    let page = desktop.launch().await;
    page.click("button", "Remove scan.pdf").await;
    page.click("button", "Send").await;
    page.see("Two tasks came of it.").await;
    see_task(&page, "Book the venue").await;
    see_task(&page, "Send the budget").await;
    page.find("button", "Open 周会 notes.md").await;
    page.find_none("list", "Attachments").await;
    assert!(model.requests()[0].to_string().contains("I will send the budget."));
    assert_eq!(model.refusals(), [""; 0]);
}

#[tokio::test]
async fn a_file_that_the_assistant_made_opens_from_its_card() {
    let mut desktop = Desktop::start().await;
    let opened = desktop.record_browser();
    let model = scripted_model(&mut desktop).await;
    model.push(Script::call("write_file", json!({ "path": "agenda.md", "content": "# Agenda" })));
    model.push(Script::text("Here is a draft."));
    let page = desktop.launch().await;

    page.submit("Message", "write an agenda to a file").await;
    page.click("button", "Open agenda.md").await;
    until("the system to be given the file", async || {
        let file = fs::read_to_string(&opened).and_then(|path| fs::read_to_string(path.trim()));
        file.is_ok_and(|text| text == "# Agenda")
    })
    .await;
}

#[tokio::test]
async fn an_edit_in_a_granted_folder_shows_its_diff_first_and_can_be_undone() {
    const BEFORE: &str = "# Budget\nRent: 900\nFood: 300\n";
    let mut desktop = Desktop::start().await;
    let folder = desktop.home().join("Household");
    let budget = folder.join("budget.md");
    fs::create_dir(&folder).unwrap();
    fs::write(&budget, BEFORE).unwrap();
    let model = scripted_model(&mut desktop).await;
    let edit = json!({ "path": budget, "old_text": "Rent: 900", "new_text": "Rent: 950" });
    model.push(Script::call("edit_file", edit));
    model.push(Script::text("The rent is up to date."));
    let page = desktop.launch().await;

    let grant = json!({ "path": folder, "writable": false, "indexed": false });
    page.call("grant_folder", json!({ "grant": grant })).await;
    open_settings(&page, "Folders").await;
    page.select("Access", "Read and write").await;
    page.see("It shows you an edit before making it.").await;

    page.submit("Message", "edit the file budget.md: the rent is now 950").await;
    page.see("wants to change “budget.md”").await;
    let marked = "return ['del', 'ins'].map((tag) => \
        [...document.querySelectorAll(`[aria-label='Changes to the file'] ${tag}`)].map((line) => line.textContent))";
    assert_eq!(page.evaluate(marked).await, json!([["Rent: 900"], ["Rent: 950"]]));
    assert_eq!(fs::read_to_string(&budget).unwrap(), BEFORE);

    page.click("button", "Allow once").await;
    page.see_in("list", "Files from this reply", "budget.md").await;
    assert_eq!(fs::read_to_string(&budget).unwrap(), BEFORE.replace("900", "950"));

    page.click("button", "Undo").await;
    until("the file to be as it was", async || fs::read_to_string(&budget).unwrap() == BEFORE)
        .await;
    page.find_none("list", "Files from this reply").await;

    page.click("button", "Stop sharing Household").await;
    page.see("No folders yet.").await;
    assert_eq!(model.refusals(), [""; 0]);
}
