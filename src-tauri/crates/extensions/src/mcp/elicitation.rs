//! What a server may ask of the user in the middle of a call.

use async_trait::async_trait;
use serde_json::{Map, Value, json};

use store::Progress;

use super::draft::web_address;

/// Whoever is waiting for a call.
#[async_trait]
pub trait Caller: Send + Sync {
    /// The server is still at work.
    fn progress(&self, _: Progress) {}

    async fn elicit(&self, elicitation: Elicitation) -> Response;
}

/// A caller with no person behind it.
pub(super) struct Nobody;

#[async_trait]
impl Caller for Nobody {
    async fn elicit(&self, _: Elicitation) -> Response {
        Response::Decline
    }
}

pub enum Elicitation {
    /// `schema` is a flat JSON Schema object.
    Form {
        message: String,
        schema: Value,
    },
    Link {
        message: String,
        url: String,
    },
}

pub enum Response {
    /// The user agreed. For a form, these are its values.
    Accept(Map<String, Value>),
    Decline,
}

/// Puts an `elicitation/create` to the caller, and returns the result for the server.
pub(super) async fn answer(params: &Value, caller: &dyn Caller) -> Value {
    let message = params["message"].as_str().unwrap_or_default().to_owned();
    let schema = &params["requestedSchema"];
    let is_link = params["mode"] == "url";
    let response = if is_link {
        match web_address(params["url"].as_str().unwrap_or_default()) {
            Ok(url) => caller.elicit(Elicitation::Link { message, url: url.into() }).await,
            Err(_) => Response::Decline,
        }
    } else {
        caller.elicit(Elicitation::Form { message, schema: schema.clone() }).await
    };
    match response {
        Response::Decline => json!({ "action": "decline" }),
        Response::Accept(_) if is_link => json!({ "action": "accept" }),
        Response::Accept(mut values) => {
            values.retain(|_, value| !value.is_null());
            for (name, field) in schema["properties"].as_object().into_iter().flatten() {
                if let Some(default) = field.get("default") {
                    values.entry(name).or_insert_with(|| default.clone());
                }
            }
            json!({ "action": "accept", "content": values })
        }
    }
}
