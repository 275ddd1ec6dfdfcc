//! One of a server's tools.

use std::{pin::pin, sync::Arc};

use agent::{Answer, Ask, Calling, Effect, Origin, Output, Spec, Tool};
use async_trait::async_trait;
use base::{Error, Result, shorten, text};
use extensions::mcp::{self, Available, Caller, Content, Elicitation, Response, ToolResult};
use serde_json::{Map, Value, json};
use store::{Progress, checked_image};
use tokio::time::timeout;

use super::definitions;

const MAX_DESCRIPTION: usize = 2_000;
/// How much of a result is kept for the person to read, and of an error for anyone.
const MAX_SHOWN: usize = 4_000;
const MAX_IMAGES: usize = 20;
const MAX_IMAGE_BYTES: usize = 8 << 20;

pub(super) struct ServerTool {
    server: Arc<Available>,
    tool: mcp::Tool,
    spec: Spec,
}

impl ServerTool {
    pub(super) fn new(server: Arc<Available>, tool: mcp::Tool) -> Self {
        let mcp::ToolNames { identity, wire: name, fingerprint } = server.names_of(&tool);
        let origin = server.name().to_owned();
        let about = tool.description.as_deref().or(tool.title.as_deref()).unwrap_or_default();
        let mut description = shorten(about, MAX_DESCRIPTION);
        // The user knows it by its own names, which the wire may have had to change.
        if name != format!("{}{origin}__{}", mcp::TOOL_PREFIX, tool.name) {
            description = format!("{origin}: {}. {description}", shorten(&tool.name, 128));
        }
        let mut parameters = json!(tool.input_schema.as_object().unwrap_or(&Map::new()));
        parameters["type"] = "object".into();
        definitions::drop_unused(&mut parameters);
        let only_reads = server.is_trusted() && tool.claims_to_only_read();
        let effect = if only_reads { Effect::Reads } else { Effect::Outside };
        let mut spec = Spec::new(&name, &description, parameters, effect);
        spec.identity = Some(identity);
        spec.origin = Some(Origin { server: origin, tool: tool.name.clone(), fingerprint });
        spec.limit = server.timeout();
        // Even a claim that is not trusted is reason enough to let the call be made again.
        spec.repeatable = tool.claims_to_only_read();
        spec.says_when_it_acts = true;
        Self { server, tool, spec }
    }

    /// A server's start has its own time limit, and does not use up the call's.
    async fn connect(&self, call: &Calling) -> Result<()> {
        let mut connect = pin!(self.server.connect());
        let mut has_waited = false;
        loop {
            let result = timeout(self.spec.limit / 10, &mut connect).await;
            has_waited |= result.is_err();
            if has_waited {
                call.report(Progress::default());
            }
            if let Ok(result) = result {
                return result;
            }
        }
    }

    fn output(&self, result: ToolResult) -> Result<Output> {
        let (mut parts, mut images, mut room) = (Vec::new(), Vec::new(), MAX_IMAGE_BYTES);
        for content in result.content {
            parts.push(match content {
                Content::Text(text) => text,
                Content::Image { .. } if images.len() == MAX_IMAGES => {
                    "[An image that is left out, since the result has too many.]".to_owned()
                }
                Content::Image { data } if data.len() > room => {
                    "[An image that is too large to show.]".to_owned()
                }
                Content::Image { data } => match checked_image(&data) {
                    Some(url) => {
                        room -= data.len();
                        images.push(url.to_string());
                        "[An image, which is shown to the user.]".to_owned()
                    }
                    None => "[An image that is damaged.]".to_owned(),
                },
            });
        }
        let mut text = parts.join("\n");
        if let Some(structured) = result.structured {
            let schema = self.tool.output_schema.as_ref().filter(|_| !result.is_error);
            let validator = schema.and_then(|schema| jsonschema::validator_for(schema).ok());
            if serde_json::from_str::<Value>(&text).ok().as_ref() != Some(&structured)
                && !repeats(&text, &structured)
            {
                text = format!("{text}\n{structured}").trim_start().to_owned();
            }
            if validator.is_some_and(|validator| !validator.is_valid(&structured)) {
                text.push_str("\n[This result does not fit the tool's own output schema.]");
            }
        }
        let (server, tool, shown) =
            (self.server.name(), &self.tool.name, shorten(&text, MAX_SHOWN));
        if result.is_error {
            return Err(Error::new(
                "tool_failed",
                text!("{tool} failed: {shown}", "{tool} 运行失败：{shown}"),
                text!(
                    "Fix the problem that the error describes before trying again.",
                    "请先按其提示修改，再重试。"
                ),
            ));
        }
        let line = text!("Used {tool} from {server}", "已使用 {server} 的 {tool}");
        let data = if text.is_empty() { "The tool finished and returned nothing." } else { &text };
        let mut output = Output::new(data, line).showing(shown);
        output.outcome.images = images;
        Ok(output)
    }
}

/// Whether a structured result only wraps the text, which the model need not read twice.
fn repeats(text: &str, structured: &Value) -> bool {
    structured.as_object().is_some_and(|fields| fields.values().all(|value| value == text))
}

#[async_trait]
impl Tool for ServerTool {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    async fn run(&self, arguments: Value, call: &Calling) -> Result<Output> {
        self.connect(call).await?;
        self.server.check(&self.tool).await?;
        call.act_outside()?;
        let user = User { call, server: self.server.name() };
        self.output(self.server.call_tool(&self.tool, arguments, &user).await?)
    }
}

struct User<'a> {
    call: &'a Calling,
    server: &'a str,
}

#[async_trait]
impl Caller for User<'_> {
    fn progress(&self, progress: Progress) {
        self.call.report(progress);
    }

    async fn elicit(&self, elicitation: Elicitation) -> Response {
        let source = self.server.to_owned();
        let is_link = matches!(elicitation, Elicitation::Link { .. });
        let ask = match elicitation {
            Elicitation::Form { message, schema } => Ask::Form { source, message, schema },
            Elicitation::Link { message, url } => Ask::Link { source, message, url },
        };
        match self.call.ask_user(ask).await {
            Answer::Submit { values: Value::Object(values) } => Response::Accept(values),
            Answer::Once if is_link => Response::Accept(Map::new()),
            _ => Response::Decline,
        }
    }
}
