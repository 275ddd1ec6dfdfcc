use std::fs;

use factotum_tests::{
    desktop::{Desktop, until},
    provider::Script,
};
use serde_json::json;

use crate::steps::scripted_model;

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
