//! Steps that many tests share.

use factotum_tests::{
    desktop::{Desktop, Page},
    provider::{Script, ScriptedProvider},
};
use serde_json::Value;

/// Gives the app a scripted model through the variables, which also passes over the first run.
pub(crate) async fn scripted_model(desktop: &mut Desktop) -> ScriptedProvider {
    let provider = ScriptedProvider::start().await;
    desktop.set("FACTOTUM_BASE_URL", provider.url());
    desktop.set("FACTOTUM_MODEL", "scripted");
    provider
}

pub(crate) async fn launch_without_a_model(desktop: &mut Desktop) -> Page {
    let page = desktop.launch().await;
    page.click("button", "Skip setup").await;
    page.find("button", "Inbox").await;
    page
}

/// A row of the list, unlike a mention in the chat, has a checkbox.
pub(crate) async fn see_task(page: &Page, title: &str) {
    page.find("checkbox", &format!("Complete “{title}”")).await;
}

pub(crate) async fn see_no_task(page: &Page, title: &str) {
    page.find_none("checkbox", &format!("Complete “{title}”")).await;
}

/// Opens a screen from the sidebar's More menu, when none of its screens is open.
pub(crate) async fn open_screen(page: &Page, name: &str) {
    page.click("button", "More").await;
    page.click("menuitemradio", name).await;
}

pub(crate) async fn open_settings(page: &Page, section: &str) {
    page.click("button", "Settings").await;
    page.click("button", section).await;
}

/// Sends a message, waits for the model's answer, and returns the request that it answered.
pub(crate) async fn converse(
    page: &Page,
    model: &ScriptedProvider,
    message: &str,
    answer: &str,
) -> Value {
    model.push(Script::text(answer));
    page.submit("Message", message).await;
    page.see(answer).await;
    page.find_none("button", "Stop").await;
    model.requests().pop().expect("a request")
}
