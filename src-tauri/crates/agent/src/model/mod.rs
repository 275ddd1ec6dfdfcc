//! The one way out to a model: every request is masked, recorded and metered here.

mod account;
mod masking;
mod masks;
mod meter;
mod spending;
mod window;

use base::{Result, tokens::estimate_tokens, unescape_tags};
use llm::{Completion, Delta, Message, Provider, Request, ToolDefinition};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::{ModelChoice, Setting};
use ts_rs::TS;

pub use self::{
    account::{Account, Chosen, ChosenKind, Purpose, Shares},
    spending::{Price, Spending, Totals},
};
pub(crate) use self::{masking::Clean, masks::Masks, window::Windows};
use self::{meter::Meter, spending::check_limit};
use crate::{Agent, Run};

/// What each message costs besides its words.
const FRAMING: usize = 8;
/// Providers scale an image down, to about this much.
pub(crate) const IMAGE_TOKENS: usize = 1_200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ContextSettings {
    /// The most tokens that a request may use, however large the model's window.
    pub cap: u32,
    /// Writes summaries instead of the chat's own model.
    pub summariser: Option<ModelChoice>,
    pub mask_emails: bool,
    pub mask_phones: bool,
}

impl Default for ContextSettings {
    fn default() -> Self {
        Self { cap: 64_000, summariser: None, mask_emails: false, mask_phones: false }
    }
}

impl Setting for ContextSettings {
    const KEY: &'static str = "context";
}

/// A provider, with the window that the user gave it, if they did.
pub struct Model {
    pub provider: Provider,
    pub window: Option<u32>,
    is_local: bool,
}

impl Model {
    /// Finds out whether it runs on this computer, which decides what is masked and what is free.
    pub async fn new(provider: Provider, window: Option<u32>) -> Self {
        Self { is_local: provider.is_local().await, provider, window }
    }
}

impl Agent {
    /// One question to a model, outside any chat.
    pub async fn prompt(&self, model: &Model, system: &str, text: String) -> Result<String> {
        check_limit(&self.store, model, None).await?;
        let request = question(system, text);
        Ok(self.complete(model, request, None, &mut drop).await?.reply.text.trim().to_owned())
    }

    /// What comes back, streamed or whole, has the masked values in it again.
    pub(crate) async fn complete(
        &self,
        model: &Model,
        mut request: Request,
        within: Option<(&Run, Account)>,
        on_delta: &mut (dyn FnMut(Delta) + Send),
    ) -> Result<Completion> {
        let (store, provider) = (&self.store, &model.provider);
        // A family has one set of masks and one bill.
        let turn = within.as_ref().map(|(run, _)| run.root());
        let (masks, masked) =
            self.mask(&mut request, turn.map(|(chat, _)| chat), model.is_local)?;
        let record = |body: &Value| {
            within.iter().try_for_each(|(run, account)| {
                let (masked, model) = (masked.clone(), provider.model().to_owned());
                store.requests().record(
                    run.turn,
                    &Account { masked, model, ..account.clone() },
                    body,
                )
            })
        };
        let logged = without_image_data(&request);
        let body = provider.body(&logged);
        record(&body)?;

        let estimate = request_tokens(&request);
        let mut meter = Meter::start(store, model, turn, estimate);
        let mut stream = masks.stream(on_delta);
        let answer = provider
            .complete_with_tally(&request, &mut |delta| stream.push(delta), &mut meter.tally)
            .await;
        // A provider that refuses some optional part is asked again without it.
        Some(provider.body(&logged)).filter(|last| *last != body).iter().try_for_each(record)?;
        let mut completion = answer?;
        stream.finish();
        meter.finish(message_tokens(&Message::Assistant(completion.reply.clone())));
        for call in &mut completion.reply.calls {
            call.arguments = unescape_tags(&call.arguments);
        }
        masks.restore(&mut completion.reply);

        // What an image costs says nothing of what text does.
        let is_text = request.messages.iter().all(|message| message.images().is_empty());
        if let Some(usage) = completion.usage.filter(|_| is_text) {
            window::calibrate(store, provider, estimate, usage.input)?;
        }
        Ok(completion)
    }
}

impl Run {
    /// To be called before each request but a summary's: the limits on rounds and spending.
    pub(crate) async fn admit(&self, model: &Model) -> Result<()> {
        self.family.take_round()?;
        spending::check_allowance(self)?;
        check_limit(self.store(), model, Some(self)).await
    }

    /// One question to the turn's model, with no history and no tools.
    pub(crate) async fn prompt(&self, system: &str, text: String) -> Result<String> {
        let model = self.model().await?;
        self.admit(&model).await?;
        let (window, _) = self.agent.window(&model).await?;
        let tokens = Shares {
            system: estimate_tokens(system),
            history: estimate_tokens(&text),
            ..Shares::default()
        };
        let within = Some((self, Account { window, tokens, ..Account::default() }));
        let answer = self.agent.complete(&model, question(system, text), within, &mut drop).await?;
        Ok(answer.reply.text.trim().to_owned())
    }
}

fn question(system: &str, text: String) -> Request {
    Request { system: system.to_owned(), messages: vec![Message::user(text)], tools: Vec::new() }
}

fn without_image_data(request: &Request) -> Request {
    let mut request = request.clone();
    for message in &mut request.messages {
        let Message::User { images, .. } = message else { continue };
        for url in images {
            let (kind, data) = url.split_once(',').unwrap_or_default();
            *url = format!("{kind},… ({} characters)", data.len()).into();
        }
    }
    request
}

pub(crate) fn message_tokens(message: &Message) -> usize {
    FRAMING
        + match message {
            Message::User { text, images } => estimate_tokens(text) + IMAGE_TOKENS * images.len(),
            Message::Tool { content, call_id } => {
                estimate_tokens(content) + estimate_tokens(call_id)
            }
            Message::Assistant(reply) => {
                let calls =
                    reply.calls.iter().flat_map(|call| [&call.id, &call.name, &call.arguments]);
                let words = [&reply.text, &reply.reasoning].into_iter().chain(calls);
                words.map(|words| estimate_tokens(words)).sum::<usize>()
                    + 2 * FRAMING * reply.calls.len()
            }
        }
}

pub(crate) fn definition_tokens(tool: &ToolDefinition) -> usize {
    let ToolDefinition { name, description, parameters } = tool;
    2 * FRAMING
        + estimate_tokens(name)
        + estimate_tokens(description)
        + estimate_tokens(&parameters.to_string())
}

pub(crate) fn request_tokens(request: &Request) -> usize {
    let messages = request.messages.iter().map(message_tokens);
    FRAMING
        + estimate_tokens(&request.system)
        + messages.chain(request.tools.iter().map(definition_tokens)).sum::<usize>()
}
