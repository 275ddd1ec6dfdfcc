//! The main window's page, used as a person or a screen reader would: by role, name and text.

use std::path::Path;

use fantoccini::{Client, ClientBuilder, Locator, elements::Element, key::Key};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use super::{eventually, until};

pub struct Page {
    client: Client,
    http: reqwest::Client,
    session: String,
}

impl Page {
    pub(super) async fn connect(port: u16) -> Self {
        let driver = format!("http://127.0.0.1:{port}");
        let client = eventually("a WebDriver session", async || {
            ClientBuilder::new(HttpConnector::new()).connect(&driver).await.ok()
        })
        .await;
        let id = client.session_id().await.ok().flatten().expect("the session's id");
        let http = reqwest::Client::builder().no_proxy().build().expect("an HTTP client");
        let page = Self { client, http, session: format!("{driver}/session/{id}") };
        page.turn_to(false).await;
        page
    }

    /// Waits for the hidden quick-add window to have loaded, as it has soon after any launch.
    pub async fn quick_add_is_warm(&self) {
        self.turn_to(true).await;
        let field = async || self.client.find(Locator::Css("input")).await.ok();
        eventually("quick add's field", field).await;
        self.turn_to(false).await;
    }

    /// Waits until the main window has been destroyed, as it is some time after closing.
    pub async fn is_released(&self) {
        until("the main window's page to go", async || {
            self.client.execute("return true", Vec::new()).await.is_err()
        })
        .await;
    }

    /// Drives the page of a main window that was made anew.
    pub async fn turn_to_new(&self) {
        self.turn_to(false).await;
    }

    /// [`Self::evaluate`], in the quick-add window.
    pub async fn evaluate_in_quick_add(&self, body: &str) -> Value {
        self.turn_to(true).await;
        let value = self.evaluate(body).await;
        self.turn_to(false).await;
        value
    }

    async fn turn_to(&self, quick_add: bool) {
        eventually("the app's page", async || {
            for window in self.client.windows().await.ok()? {
                self.client.switch_to_window(window).await.ok()?;
                let url = self.client.current_url().await.ok()?;
                if url.scheme() == "tauri" && url.path().contains("quick-add") == quick_add {
                    return Some(());
                }
            }
            None
        })
        .await;
    }

    /// Waits for a control of this role and accessible name.
    pub async fn find(&self, role: &str, name: &str) -> Element {
        eventually(&format!("the {role} “{name}”"), async || self.look_for(role, name).await).await
    }

    pub async fn find_none(&self, role: &str, name: &str) {
        until(&format!("the {role} “{name}” to go"), async || {
            self.look_for(role, name).await.is_none()
        })
        .await;
    }

    /// Clicks as soon as the control is there, enabled and uncovered.
    pub async fn click(&self, role: &str, name: &str) {
        eventually(&format!("the {role} “{name}” to take a click"), async || {
            let control = self.look_for(role, name).await?;
            control.is_enabled().await.ok()?.then_some(())?;
            let busy = control.attr("aria-disabled").await.ok()?;
            (busy.as_deref() != Some("true")).then_some(())?;
            control.click().await.ok()
        })
        .await;
    }

    /// Opens the folded line that says this.
    pub async fn unfold(&self, line: &str) {
        eventually(&format!("the line “{line}” to unfold"), async || {
            for summary in self.client.find_all(Locator::Css("summary")).await.ok()? {
                if summary.prop("textContent").await.ok()?? == line {
                    return summary.click().await.ok();
                }
            }
            None
        })
        .await;
    }

    /// Replaces what a text field holds.
    pub async fn fill(&self, name: &str, text: &str) {
        let field = self.find("textbox", name).await;
        field.send_keys(&(Key::Control + "a")).await.expect("the field takes keys");
        field.send_keys(text).await.expect("the field takes keys");
        self.see_value(name, text).await;
    }

    /// Fills a text field and presses Enter.
    pub async fn submit(&self, name: &str, text: &str) {
        self.fill(name, text).await;
        let field = self.find("textbox", name).await;
        field.send_keys(&Key::Enter).await.expect("the field takes keys");
    }

    /// Gives the page a file, as the system's chooser does.
    pub async fn choose_file(&self, path: &Path) {
        let chooser = async || self.client.find(Locator::Css("input[type=file]")).await.ok();
        let chooser = eventually("a place for files", chooser).await;
        chooser.send_keys(&path.to_string_lossy()).await.expect("the page takes the file");
    }

    pub async fn select(&self, name: &str, option: &str) {
        let list = self.find("combobox", name).await;
        list.select_by_label(option).await.expect("the option is in the list");
    }

    pub async fn see_value(&self, name: &str, text: &str) {
        until(&format!("the field “{name}” to hold “{text}”"), async || {
            let Some(field) = self.look_for("textbox", name).await else { return false };
            field.prop("value").await.is_ok_and(|value| value.as_deref() == Some(text))
        })
        .await;
    }

    /// All the text that is shown.
    pub async fn text(&self) -> String {
        let text = self.client.execute("return document.body.innerText", Vec::new()).await;
        text.ok().and_then(|text| Some(text.as_str()?.to_owned())).unwrap_or_default()
    }

    pub async fn see(&self, text: &str) {
        until(&format!("the text “{text}”"), async || self.text().await.contains(text)).await;
    }

    /// Waits for the text to be shown inside the element of this role and accessible name.
    pub async fn see_in(&self, role: &str, name: &str, text: &str) {
        until(&format!("the {role} “{name}” to show “{text}”"), async || {
            let Some(element) = self.look_for(role, name).await else { return false };
            // WebDriver's own idea of an element's text leaves out any that may be clipped.
            let shown = element.prop("innerText").await.ok().flatten();
            shown.is_some_and(|shown| shown.contains(text))
        })
        .await;
    }

    pub async fn see_no(&self, text: &str) {
        until(&format!("the text “{text}” to go"), async || !self.text().await.contains(text))
            .await;
    }

    /// Runs the body of an async function in the page, for what no control can do.
    pub async fn evaluate(&self, body: &str) -> Value {
        let script = format!("return (async () => {{ {body} }})()");
        self.client.execute(&script, Vec::new()).await.expect("the script runs")
    }

    /// Calls a command of the shell as the page's own code does.
    pub async fn invoke(&self, command: &str, arguments: Value) -> Result<Value, Value> {
        let call = format!("window.__TAURI_INTERNALS__.invoke({}, {arguments})", json!(command));
        let settled = format!("return {call}.then((Ok) => ({{ Ok }}), (Err) => ({{ Err }}))");
        serde_json::from_value(self.evaluate(&settled).await).expect("a reply or a refusal")
    }

    /// Sends the assistant a command, to learn what the page does not show.
    pub async fn call(&self, name: &str, arguments: Value) -> Value {
        let reply = self.invoke("call", json!({ "command": { "name": name, "args": arguments } }));
        reply.await.unwrap_or_else(|failure| panic!("{name} failed: {failure}"))
    }

    /// The last match, since dialogs and newer messages come later in the page.
    async fn look_for(&self, role: &str, name: &str) -> Option<Element> {
        let selector = format!("[role={role}], :is({}):not([role])", native_elements(role));
        for element in self.client.find_all(Locator::Css(&selector)).await.ok()?.into_iter().rev() {
            if self.name_of(&element).await.as_deref() == Some(name) {
                return Some(element);
            }
        }
        None
    }

    /// The name that WebKit gives to screen readers. fantoccini has no call for it.
    async fn name_of(&self, element: &Element) -> Option<String> {
        let url = format!("{}/element/{}/computedlabel", self.session, element.element_id());
        let reply: Value = self.http.get(url).send().await.ok()?.json().await.ok()?;
        Some(reply["value"].as_str()?.trim().to_owned())
    }
}

fn native_elements(role: &str) -> &'static str {
    match role {
        "button" => "button, summary",
        "checkbox" => "input[type=checkbox]",
        "combobox" => "select",
        "heading" => "h1, h2, h3",
        "link" => "a[href]",
        "list" => "ul, ol",
        "listitem" => "li",
        "radio" => "input[type=radio]",
        "article" => "article",
        "region" => "section",
        "textbox" => "textarea, input:not([type=checkbox], [type=radio])",
        _ => "",
    }
}
