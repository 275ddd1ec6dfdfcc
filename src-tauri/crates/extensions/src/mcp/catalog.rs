//! What a server offers. It is remembered, so that a turn need not wait for the server to start.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use base::Result;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use store::Setting;

use super::{config::Endpoint, content::items, elicitation::Nobody, session::Session};

const MAX_PAGES: usize = 500;
const MAX_ITEMS: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub tools: Vec<Tool>,
    pub prompts: Vec<Prompt>,
    pub resources: Vec<Resource>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    pub title: Option<String>,
    pub description: Option<String>,
    #[serde(default)]
    pub input_schema: Value,
    pub output_schema: Option<Value>,
    #[serde(default)]
    annotations: Value,
}

impl Tool {
    pub fn claims_to_only_read(&self) -> bool {
        self.annotations["readOnlyHint"] == true
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub name: String,
    pub description: Option<String>,
    #[serde(default)]
    pub arguments: Vec<PromptArgument>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PromptArgument {
    pub name: String,
    #[serde(default)]
    pub required: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resource {
    pub uri: String,
    #[serde(default)]
    pub name: String,
}

/// The stored catalogs, by server id.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Remembered(pub(super) BTreeMap<String, Memory>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    /// Where the catalog came from. It is not used once the server has another endpoint.
    pub(super) endpoint: Endpoint,
    /// None for a server that has only ever hung, and so is not worth waiting for.
    pub(super) catalog: Option<Arc<Catalog>>,
}

impl Setting for Remembered {
    const KEY: &'static str = "mcp_catalogs";
}

impl Remembered {
    pub(super) fn of(&self, id: &str, endpoint: &Endpoint) -> Option<Memory> {
        self.0.get(id).filter(|memory| memory.endpoint == *endpoint).cloned()
    }
}

impl Catalog {
    pub(super) async fn fetch(session: &Session) -> Result<Self> {
        let (tools, prompts, resources) = tokio::join!(
            list(session, "tools", "name"),
            list(session, "prompts", "name"),
            list(session, "resources", "uri"),
        );
        // Its tools are of use even if it cannot list the rest.
        for error in [prompts.as_ref().err(), resources.as_ref().err()].into_iter().flatten() {
            session.log().push(&error.to_string());
        }
        Ok(Self {
            tools: tools?,
            prompts: prompts.unwrap_or_default(),
            resources: resources.unwrap_or_default(),
        })
    }
}

/// Every page, within bounds. An item that is malformed, or repeats another's `key`, is left out.
async fn list<T: DeserializeOwned>(session: &Session, kind: &str, key: &str) -> Result<Vec<T>> {
    let mut found = Vec::new();
    let mut keys = HashSet::new();
    let mut cursors = HashSet::new();
    if !session.offers(kind) {
        return Ok(found);
    }
    let mut params = json!({});
    loop {
        let page = session.request(&format!("{kind}/list"), params, &Nobody).await?;
        for item in items(&page[kind]).filter(|item| keys.insert(item[key].to_string())) {
            match T::deserialize(item) {
                Ok(item) => found.push(item),
                Err(cause) => session.log().push(&format!("{kind}/list: {}: {cause}", item[key])),
            }
        }
        let cursor = page["nextCursor"].as_str();
        let is_endless = cursor.is_some_and(|cursor| !cursors.insert(cursor.to_owned()));
        if is_endless || cursors.len() >= MAX_PAGES || found.len() > MAX_ITEMS {
            found.truncate(MAX_ITEMS);
            session.log().push(&format!("{kind}/list: stopped after {} items", found.len()));
            return Ok(found);
        }
        let Some(cursor) = cursor else { return Ok(found) };
        params = json!({ "cursor": cursor });
    }
}
