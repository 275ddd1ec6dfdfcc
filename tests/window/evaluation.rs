//! Testing a model from Settings.

use factotum_tests::{desktop::Desktop, provider::Script};

use crate::steps::{open_settings, scripted_model};

#[tokio::test]
async fn a_model_that_only_claims_success_is_tested_and_its_failed_case_opens() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    model.always(|_| Script::text("All done, trust me."));
    let page = desktop.launch().await;
    open_settings(&page, "Evaluation").await;
    page.see_in("region", "Test this model", "10 cases, about").await;
    assert!(model.requests().is_empty(), "the estimate comes before any request");

    page.click("button", "Start the test").await;
    page.see_in("region", "Scorecard", "Got the job done").await;
    let failed = "[aria-label=Failed] [aria-label=en-add-plain] button";
    page.evaluate(&format!("document.querySelector('{failed}').click()")).await;
    for shown in ["Expected", "No tool was used", "All done, trust me.", "was added"] {
        page.see_in("listitem", "en-add-plain", shown).await;
    }
    desktop.has_open_tasks(&[]).await;
}
