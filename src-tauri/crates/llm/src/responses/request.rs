//! Writes the body of a request to `/responses`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::{
    Message, Reply, Request, ToolDefinition,
    failure::{Failure, Kind},
    preset::Quirks,
    replay::{Origin, Replay},
    request::{function, is_blank, presentable, user},
};

/// The optional parts of a request that a server has refused. No list of models could foretell
/// this: summaries need a verified account, and encrypted reasoning does not outlive its account.
#[derive(Debug, Default)]
pub(crate) struct Declined {
    summaries: AtomicBool,
    encryption: AtomicBool,
}

impl Declined {
    /// Takes note if `failure` refuses one of these parts.
    pub(crate) fn learn(&self, failure: &Failure) {
        if failure.kind != Kind::Refused {
            return;
        }
        if failure.mentions("encrypted") {
            self.encryption.store(true, Relaxed);
        } else if failure.mentions("reasoning") {
            self.summaries.store(true, Relaxed);
        }
    }
}

pub(crate) fn body(
    request: &Request,
    quirks: &Quirks,
    recipient: &Origin,
    declined: &Declined,
) -> Value {
    let encrypts = !declined.encryption.load(Relaxed);
    let items = |message: &Message| match message {
        Message::User { text, images } => {
            let image = |url| json!({ "type": "input_image", "image_url": url, "detail": "auto" });
            vec![user(text, "input_text", images.iter().map(image).collect())]
        }
        Message::Assistant(reply) if is_blank(reply) => Vec::new(),
        Message::Assistant(reply) => assistant(reply, Replay::open(reply, recipient), encrypts),
        Message::Tool { call_id, content } => {
            vec![json!({ "type": "function_call_output", "call_id": call_id, "output": content })]
        }
    };
    let mut body = json!({ "model": recipient.model });
    if !request.system.is_empty() {
        body["instructions"] = json!(request.system);
    }
    body["input"] = request.messages.iter().flat_map(items).collect();
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(|tool| definition(tool, quirks)).collect();
    }
    body["stream"] = true.into();
    body["store"] = false.into();
    if encrypts {
        body["include"] = json!(["reasoning.encrypted_content"]);
    }
    if !declined.summaries.load(Relaxed) {
        body["reasoning"] = json!({ "summary": "auto" });
    }
    body
}

/// The message and calls go without their item ids, which the server would try to look up.
fn assistant(reply: &Reply, replay: Replay, encrypts: bool) -> Vec<Value> {
    let mut items = if encrypts { replay.encrypted } else { Vec::new() };
    if !reply.text.trim().is_empty() {
        let mut message = json!({ "role": "assistant", "content": reply.text });
        if let Some(phase) = replay.phase {
            message["phase"] = phase.into();
        }
        items.push(message);
    }
    items.extend(reply.calls.iter().map(|call| {
        let (name, arguments) = presentable(call);
        json!({ "type": "function_call", "call_id": call.id, "name": name, "arguments": arguments })
    }));
    items
}

fn definition(tool: &ToolDefinition, quirks: &Quirks) -> Value {
    let mut definition = function(tool, quirks);
    definition["type"] = "function".into();
    // Strict is the default here, and would make every optional argument required.
    definition["strict"] = false.into();
    definition
}
