//! One model at one provider: how it is set up, and what is known about it.

mod exchange;
mod listing;

use std::{
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use async_trait::async_trait;
use base::{Error, Locking, Result, text};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tokio::{sync::OnceCell, time::timeout};

use crate::{
    Completion, Delta, Model, Patience, Preset, Request, Tally, Window,
    address::Address,
    anthropic::Abilities,
    failure::{Failure, Kind},
    headers::Headers,
    local::Inquiry,
    numbered_calls::Numbering,
    preset::{Credentials, Format, Server},
    prices::{Price, Tariff, reported},
    replay::Origin,
    responses::Declined,
    schema::Simplified,
    transport::Transport,
    window,
};

/// A chat waits on this, and can go on without it.
const WINDOW_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct Endpoint {
    pub preset: &'static Preset,
    pub base_url: String,
    pub key: Option<SecretString>,
    pub headers: Headers,
    /// May be empty for a provider that is only asked for its models.
    pub model: String,
    /// Whether all this came from the `FACTOTUM_*` variables, which Settings cannot change.
    pub from_variables: bool,
}

/// One model at one provider, reached over HTTP.
#[derive(Clone, Debug)]
pub struct Provider {
    preset: &'static Preset,
    origin: Origin,
    transport: Transport,
    patience: Patience,
    /// False once a request has failed with what it said about caching, and succeeded without.
    takes_caching: Arc<AtomicBool>,
    declined: Arc<Declined>,
    /// The price in its list of models, once that has been read.
    quoted: Arc<OnceCell<Option<Price>>>,
    abilities: Arc<Abilities>,
    simplified: Arc<Simplified>,
    numbering: Arc<Numbering>,
    from_variables: bool,
    declared_local: bool,
    /// Whether the server said that it runs the model itself, when it was last asked.
    hosts_the_model: Arc<Mutex<Option<bool>>>,
    /// What a hosted provider's list says about images, which does not change.
    listed_vision: Arc<OnceLock<Option<bool>>>,
}

impl Provider {
    pub fn new(endpoint: Endpoint, patience: Patience) -> Result<Self> {
        let quirks = &endpoint.preset.quirks;
        let address = Address::parse(&endpoint.base_url)?;
        let address = if quirks.format == Format::Messages { address.versioned() } else { address };
        let key = endpoint.key.as_ref().map_or("", |key| key.expose_secret().trim());
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(malformed_key());
        }
        if !key.is_empty() {
            let is_bearer = quirks.credentials == Credentials::Bearer;
            let carrier = if is_bearer { "Authorization" } else { "x-api-key" };
            endpoint.headers.leave_room_for_key(carrier)?;
        }
        Ok(Self {
            preset: endpoint.preset,
            origin: Origin::new(endpoint.preset, &address, endpoint.model.trim()),
            transport: Transport::new(address, key, endpoint.headers, patience.idle)?
                .with_credentials(quirks.credentials),
            patience,
            takes_caching: Arc::new(true.into()),
            declined: Arc::default(),
            quoted: Arc::default(),
            abilities: Arc::default(),
            simplified: Arc::default(),
            numbering: Arc::default(),
            from_variables: endpoint.from_variables,
            declared_local: false,
            hosts_the_model: Arc::default(),
            listed_vision: Arc::default(),
        })
    }

    /// With the user's word on whether the model runs on this computer.
    pub fn declared_local(self, declared_local: bool) -> Self {
        Self { declared_local, ..self }
    }

    /// Whether the user's settings say that the model runs on this computer. It asks nothing.
    pub fn is_set_up_as_local(&self) -> bool {
        let inquiry = self.inquiry();
        self.declared_local && !inquiry.is_in_ollamas_cloud()
            || inquiry.is_named_as_its_host() && inquiry.is_on_loopback()
    }

    /// What is known of its price without asking.
    pub fn known_tariff(&self) -> Tariff {
        let quoted = self.quoted.get().copied().flatten();
        Tariff { quoted, ..Tariff::at(self.preset, &self.transport.address, self.name()) }
    }

    /// For the variables, a local server's preset is only a guess from the port, on which a proxy or
    /// another server may listen just as well.
    fn inquiry(&self) -> Inquiry<'_> {
        let server = self.preset.quirks.server;
        let is_guessed = self.from_variables && server != Server::Hosted;
        let named = if is_guessed { Server::Unknown } else { server };
        let declared_local = self.declared_local;
        Inquiry { transport: &self.transport, model: self.name(), named, declared_local }
    }

    fn explain(&self, failure: &Failure) -> Error {
        let without_secrets = |words: &str| self.transport.without_secrets(words);
        let error = failure.explain(self.transport.address.server(), self.name(), without_secrets);
        match failure.kind.advice_on_variables().filter(|_| self.from_variables) {
            Some(suggestion) => Error { suggestion, ..error },
            None => error,
        }
    }
}

#[async_trait]
impl Model for Provider {
    fn name(&self) -> &str {
        &self.origin.model
    }

    /// It leaves out the address's path and query, which may hold a secret.
    fn id(&self) -> String {
        format!("{}/{}", self.transport.address.server(), self.name())
    }

    /// A loopback address is not enough, since a proxy there passes the chat on.
    async fn is_local(&self) -> bool {
        let inquiry = self.inquiry();
        // Another computer's answer only decides how its model is asked, so once is enough.
        if !inquiry.may_be_local() && self.hosts_the_model.locked().is_some() {
            return false;
        }
        let hosts_the_model = inquiry.hosts_the_model().await;
        *self.hosts_the_model.locked() = hosts_the_model;
        match hosts_the_model {
            Some(true) => self.declared_local || inquiry.is_on_loopback(),
            Some(false) => false,
            None => self.declared_local,
        }
    }

    fn is_self_hosted(&self) -> bool {
        let told = *self.hosts_the_model.locked();
        told.unwrap_or_else(|| self.is_set_up_as_local() || self.inquiry().is_named_as_its_host())
    }

    /// An optional part that the server has refused is left out from then on.
    fn body(&self, request: &Request) -> Value {
        self.write(request, self.takes_caching.load(Ordering::Relaxed))
    }

    async fn get_ready(&self) {
        if self.preset.quirks.format == Format::Messages && !self.abilities.have_been_looked_up() {
            self.listed_models().await;
            // A gateway may have no list, and is not asked for it again.
            self.abilities.read_entry(None);
        }
    }

    async fn parameters(&self) -> Option<u64> {
        let told = self.inquiry().parameters().await;
        if told.is_some() || !self.inquiry().may_be(Server::LlamaCpp) {
            return told;
        }
        let models = self.listed_models().await?;
        // A llama.cpp server with one model answers to any name.
        let only = models.values().next().filter(|_| models.len() == 1);
        models.get(self.name()).or(only)?["meta"]["n_params"].as_u64()
    }

    async fn tariff(&self) -> Tariff {
        if self.known_tariff().reports_cost {
            let read = async || {
                let models = self.list_models().await?;
                Ok::<_, Failure>(models.get(self.name()).and_then(reported::price))
            };
            // A whole reply is priced without it, so a failure only means asking again next time.
            timeout(WINDOW_TIMEOUT, self.quoted.get_or_try_init(read)).await.ok();
        }
        self.known_tariff()
    }

    async fn window(&self) -> Window {
        if let Some(window) = self.inquiry().window().await {
            return window;
        }
        let listed = self.listed_models().await;
        let listed = listed.and_then(|models| window::listed(models.get(self.name())?));
        listed.map_or(Window::Assumed(self.preset.quirks.usual_window), Window::Told)
    }

    async fn sees_images(&self) -> Option<bool> {
        if let Some(sees) = self.inquiry().sees_images().await {
            return Some(sees);
        }
        // Other hosted providers' lists do not tell, and a chat should not wait for them.
        let may_tell = self.preset.quirks.format == Format::Messages
            || self.preset.id == "openrouter"
            || self.inquiry().may_be(Server::LlamaCpp);
        if may_tell && self.listed_vision.get().is_none() {
            self.listed_models().await;
        }
        *self.listed_vision.get_or_init(|| None)
    }

    async fn complete(
        &self,
        request: &Request,
        on_delta: &mut (dyn FnMut(Delta) + Send),
        tally: &mut Tally,
    ) -> Result<Completion> {
        // A local server may drop the images in silence, and its model then makes up what they show.
        let has_images = request.messages.iter().any(|message| !message.images().is_empty());
        if has_images && self.sees_images().await == Some(false) {
            return Err(self.explain(&Kind::NoVision.into()));
        }
        self.get_ready().await;
        self.exchange(request, on_delta, tally).await
    }
}

fn malformed_key() -> Error {
    Error::new(
        "wrong_key",
        text!(
            "The API key contains a space or another character that is not allowed.",
            "API 密钥中含有空格或不应出现的字符。"
        ),
        text!(
            "Copy only the key from the provider's site, and paste it again.",
            "请从服务商网站只复制密钥本身，再重新粘贴。"
        ),
    )
}
