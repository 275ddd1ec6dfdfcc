//! axe-core on every screen, in both themes. Screens and sections are found in the page's own
//! navigation, so a new one is checked without being named here.

use std::fs;

use factotum_tests::{
    desktop::{Desktop, Page, QUICK_ADD_WINDOW, until},
    provider::{Script, ScriptedProvider},
};
use serde_json::{Value, json};

use crate::steps::converse;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/node_modules/axe-core/axe.min.js");

/// Returns the serious and critical findings. A theme changes nothing but colours.
const AUDIT: &str = "
    const root = document.documentElement, found = [];
    const scope = document.querySelector('[role=dialog]') ?? document;
    for (const [theme, runOnly] of [['light'], ['dark', ['color-contrast', 'link-in-text-block']]]) {
        let result;
        // The page puts its own theme back as each minute turns.
        while (!result || root.dataset.theme !== theme) {
            root.dataset.theme = theme;
            for (const motion of document.getAnimations())
                if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
            result = await axe.run(scope, { resultTypes: ['violations'], ...(runOnly && { runOnly }) });
        }
        for (const { id, impact, nodes } of result.violations)
            if (['serious', 'critical'].includes(impact))
                found.push(...nodes.map(({ html }) => `${id} (${theme}): ${html.slice(0, 160)}`));
    }
    return found;";

/// The dialogs that a button opens, by the screen or section that has the button.
const DIALOGS: &[(&str, &str)] = &[
    ("Reports", "Save report"),
    ("Memories", "Delete “I live by the river”"),
    ("Skills", "New skill"),
    ("Routines", "New routine"),
    ("Models", "Add a provider"),
    ("Tools", "Add a server"),
    ("Tools", "Import…"),
    ("Agents", "New agent"),
    ("Hooks", "Edit…"),
    ("Usage", "Set price…"),
];

struct Tour<'a> {
    page: &'a Page,
    visited: Vec<String>,
    findings: Vec<String>,
}

impl Tour<'_> {
    async fn check(&mut self, place: &str) {
        until(&format!("{place} to load"), async || !self.has("[aria-label='Loading…']").await)
            .await;
        self.note(place, &self.page.evaluate(AUDIT).await);
    }

    fn note(&mut self, place: &str, found: &Value) {
        self.findings.extend(texts(found).iter().map(|finding| format!("{place}: {finding}")));
        self.visited.push(place.to_owned());
    }

    async fn has(&self, selector: &str) -> bool {
        let found = format!("return document.querySelector({}) !== null", json!(selector));
        self.page.evaluate(&found).await == true
    }

    /// Far quicker than asking WebDriver for the name of each button in turn.
    async fn press(&self, within: &str, name: &str) {
        let press = format!(
            "const button = [...document.querySelectorAll({} + ' button')]
                .find((button) => (button.ariaLabel ?? button.textContent) === {});
            button?.click();
            return button !== undefined;",
            json!(within),
            json!(name)
        );
        until(&format!("the button “{name}”"), async || {
            self.page.evaluate(&press).await == true
        })
        .await;
    }

    async fn dialog(&mut self, within: &str, opener: &str) {
        self.press(within, opener).await;
        until("a dialog", async || self.has("[role=dialog]").await).await;
        self.check(opener).await;
        let escape = "document.body.dispatchEvent(
            new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, cancelable: true }))";
        until("the dialog to close", async || {
            self.page.evaluate(escape).await;
            !self.has("[role=dialog]").await
        })
        .await;
    }

    async fn every_place_in(&mut self, navigation: &str) {
        let within = format!("nav[aria-label={navigation}] .sidebar-link");
        let names = format!(
            "return [...document.querySelectorAll('{within} button')].map((link) => link.ariaLabel)"
        );
        for place in texts(&self.page.evaluate(&names).await) {
            if place == "Commands" {
                self.dialog(&within, &place).await;
                continue;
            }
            self.press(&within, &place).await;
            until(&format!("{place} to load"), async || !self.has("[aria-label='Loading…']").await)
                .await;
            let unfold = "document.querySelector('main .entry-opener')?.click();
                for (const fold of document.querySelectorAll('main details')) fold.open = true;";
            self.page.evaluate(unfold).await;
            self.check(&place).await;
            for (_, opener) in DIALOGS.iter().filter(|(at, _)| *at == place) {
                self.dialog("main", opener).await;
            }
        }
    }
}

fn texts(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).expect("a list of texts")
}

async fn add_records(desktop: &Desktop, page: &Page) {
    let lines = ["Return the books 2020-01-01 p1", "Write the talk today #Work @desk", "Pay rent"];
    let lines = lines.map(|text| json!({ "text": text }));
    let added = page.call("quick_add", json!({ "lines": lines })).await;
    let [_, talk, rent] = [0, 1, 2].map(|index| &added["value"][index]["id"]);
    page.call("add_task", json!({ "fields": { "title": "Outline", "parent": talk } })).await;
    page.call("add_task", json!({ "fields": { "title": "Bake", "someday": true } })).await;
    page.call("edit_tasks", json!({ "ids": [rent], "edit": { "status": "done" } })).await;
    page.call("add_memory", json!({ "text": "I live by the river" })).await;
    let routine = json!({ "name": "Brief", "message": "/morning-brief", "schedule": "every year" });
    page.call("save_routine", json!({ "draft": routine })).await;
    let endpoint = json!({ "kind": "command", "command": "absent", "args": [] });
    page.call("save_server", json!({ "draft": { "name": "rooms", "endpoint": endpoint } })).await;
    let notes = desktop.home().join("Notes");
    fs::create_dir(&notes).expect("a folder");
    let grant = json!({ "path": notes, "writable": true, "indexed": false });
    page.call("grant_folder", json!({ "grant": grant })).await;
}

/// Leaves a reply with a receipt, a proposed memory, and a call that waits for approval.
async fn fill_the_chat(page: &Page, model: &ScriptedProvider) {
    model.push(Script::call("add_task", json!({ "title": "Buy milk", "due": "tomorrow" })));
    model.push(Script::call("remember", json!({ "text": "I take oat milk" })));
    let reply = "Noted.\n\n- [x] Milk\n\n| Task | Due |\n|---|---|\n| Buy milk | `tomorrow` |";
    model.push(Script::text(reply));
    page.submit("Message", "Remember that I take oat milk, and add it").await;
    page.see("Noted.").await;
    page.find_none("button", "Stop").await;
    converse(page, model, "Thanks", "You are welcome.").await;
    model.push(Script::call("run_shell", json!({ "command": "ls" })));
    page.submit("Message", "List my files").await;
    page.see("wants to run a command").await;
}

#[tokio::test]
async fn no_screen_has_a_serious_finding() {
    let axe = fs::read_to_string(AXE).expect("axe-core: run `npm --prefix ui ci`");
    let mut desktop = Desktop::start().await;
    let page = desktop.launch().await;
    let mut tour = Tour { page: &page, visited: Vec::new(), findings: Vec::new() };
    page.see("Welcome to Factotum").await;
    page.evaluate(&axe).await;
    tour.check("Welcome").await;

    let model = ScriptedProvider::start().await;
    let provider = json!({ "preset": "custom", "base_url": model.url(), "model": "scripted" });
    page.call("save_provider", json!({ "draft": provider })).await;
    page.click("button", "Skip for now").await;
    add_records(&desktop, &page).await;
    fill_the_chat(&page, &model).await;
    page.fill("Message", "/").await;
    page.see_in("listbox", "Suggestions", "/plan-my-day").await;
    tour.check("Chat").await;
    tour.dialog("aside", "Inspect").await;
    tour.press("aside", "Saved chats").await;
    tour.check("Saved chats").await;
    tour.press("aside", "Hide the assistant").await;

    tour.press("nav", "Today").await;
    tour.press("main", "Write the talk").await;
    tour.dialog("main", "Due date: Today").await;
    tour.check("Task details").await;
    tour.every_place_in("Sidebar").await;
    tour.every_place_in("Sections").await;

    page.quick_add_is_warm().await;
    desktop.press("ctrl+shift+space").await;
    desktop.see_window(QUICK_ADD_WINDOW).await;
    desktop.type_text("Call Li tomorrow p1").await;
    let read = "return document.body.innerText.includes('High priority')";
    until("the line to be read", async || page.evaluate_in_quick_add(read).await == true).await;
    page.evaluate_in_quick_add(&axe).await;
    tour.note("Quick add", &page.evaluate_in_quick_add(AUDIT).await);
    desktop.press("Escape").await;

    assert!(tour.findings.is_empty(), "{:#?}", tour.findings);
    let named = DIALOGS.iter().map(|(_, opener)| *opener).chain(["Work", "Done", "Evaluation"]);
    for place in named {
        assert!(tour.visited.iter().any(|seen| seen == place), "{place} was not visited");
    }

    // The check can fail: a button with no name, and text that vanishes only in the dark.
    let faults = "<button></button><p style='color: #333'>Faint</p>";
    page.evaluate(&format!(
        "document.querySelector('main').insertAdjacentHTML('afterbegin', {})",
        json!(faults)
    ))
    .await;
    let found = texts(&page.evaluate(AUDIT).await);
    let rules: Vec<_> = found.iter().filter_map(|finding| finding.split(':').next()).collect();
    assert_eq!(rules, ["button-name (light)", "color-contrast (dark)"]);
}
