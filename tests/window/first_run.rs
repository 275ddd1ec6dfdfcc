//! The first screen, and where a key goes.

use factotum_tests::{
    desktop::{Desktop, Page},
    provider::{Script, ScriptedProvider},
};

const KEY: &str = "sk-7d1c0b9e-only-for-this-test";
const THIS_RUN_ONLY: &str = "Use the key until I quit";

async fn provider_that_needs_the_key() -> ScriptedProvider {
    let provider = ScriptedProvider::start().await;
    provider.require_key(KEY);
    provider.always(|_| Script::text("OK"));
    provider
}

async fn fill_in(page: &Page, provider: &ScriptedProvider, key: &str) {
    page.click("button", "Connect a provider").await;
    page.select("Provider", "Custom address").await;
    page.fill("Address", &provider.url()).await;
    page.fill("API key", key).await;
    page.fill("Model", "scripted").await;
}

async fn skip_the_other_steps(page: &Page) {
    page.see("Bring your tasks").await;
    page.click("button", "Skip this step").await;
    page.click("button", "Start using Factotum").await;
}

async fn chat(page: &Page, provider: &ScriptedProvider, reply: &str) {
    provider.push(Script::text(reply));
    page.submit("Message", "hello").await;
    page.see(reply).await;
}

#[tokio::test]
async fn a_key_goes_to_the_keychain_and_nowhere_else_and_works_after_a_restart() {
    let mut desktop = Desktop::start().await;
    desktop.start_keychain().await;
    let provider = provider_that_needs_the_key().await;
    let page = desktop.launch().await;

    fill_in(&page, &provider, "sk-mistyped").await;
    page.click("button", "Test").await;
    page.see("did not accept the API key").await;
    page.fill("API key", KEY).await;
    page.click("button", "Test").await;
    page.see("It works").await;
    page.click("button", "Save").await;
    skip_the_other_steps(&page).await;
    chat(&page, &provider, "Good morning.").await;
    assert!(matches!(&desktop.secrets().await[..], [kept] if kept.contains(KEY)));
    assert_eq!(desktop.files_holding(KEY).await, [""; 0]);

    desktop.quit().await;
    let page = desktop.launch().await;
    chat(&page, &provider, "Welcome back.").await;

    assert_eq!(desktop.files_holding(KEY).await, [""; 0]);
    assert_ne!(
        desktop.files_holding(&provider.url()).await,
        [""; 0],
        "the search finds what is there"
    );
}

#[tokio::test]
async fn with_no_keychain_a_key_is_kept_for_this_run_only() {
    let mut desktop = Desktop::start().await;
    let provider = provider_that_needs_the_key().await;
    let page = desktop.launch().await;

    fill_in(&page, &provider, KEY).await;
    page.click("button", "Save").await;
    page.click("button", THIS_RUN_ONLY).await;
    skip_the_other_steps(&page).await;
    chat(&page, &provider, "Good morning.").await;
    assert_eq!(desktop.files_holding(KEY).await, [""; 0]);

    desktop.quit().await;
    let page = desktop.launch().await;
    page.submit("Message", "hello again").await;
    page.see("Enter the API key again in Settings.").await;
}

#[tokio::test]
async fn a_locked_keychain_leaves_the_app_responsive() {
    let mut desktop = Desktop::start().await;
    desktop.start_keychain().await;
    desktop.lock_keychain().await;
    let provider = provider_that_needs_the_key().await;
    let page = desktop.launch().await;

    fill_in(&page, &provider, KEY).await;
    page.click("button", "Save").await;
    desktop.see_keychain_prompt().await;

    // A change of language goes through the assistant and its database, and comes back.
    page.click("button", "中文").await;
    page.see("欢迎使用 Factotum").await;
    page.click("button", "English").await;
    page.see("Welcome to Factotum").await;
    assert!(!page.text().await.contains(THIS_RUN_ONLY), "the keychain is still being waited for");

    page.click("button", THIS_RUN_ONLY).await;
    skip_the_other_steps(&page).await;
    chat(&page, &provider, "Good morning.").await;
    desktop.quit().await;
}
