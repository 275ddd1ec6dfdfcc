use std::{collections::BTreeMap, sync::Arc, time::Duration};

use async_openai::config::Config;
use async_trait::async_trait;
use base::{Error, Result, text};
use futures::StreamExt;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use tokio::time::timeout;

use crate::{
    Completion, Delta, Model, Patience, Preset, Request, Tally, Window,
    address::Address,
    assembly::Assembly,
    failure::{Failure, Kind},
    ollama,
    preset::{Format, Server},
    replay::Origin,
    request,
    responses::{self, Declined},
    transport::{self, Transport},
    window,
};

const LISTING_TIMEOUT: Duration = Duration::from_secs(20);
/// A chat waits on this, and can go on without it.
const WINDOW_TIMEOUT: Duration = Duration::from_secs(5);
/// After the finish reason only the usage is still to come, and it is not worth a long wait.
const USAGE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct Endpoint {
    pub preset: &'static Preset,
    pub base_url: String,
    pub key: Option<SecretString>,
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
    declined: Arc<Declined>,
    from_variables: bool,
    declared_local: bool,
}

impl Provider {
    pub fn new(endpoint: Endpoint, patience: Patience) -> Result<Self> {
        let address = Address::parse(&endpoint.base_url)?;
        let key = endpoint.key.as_ref().map_or("", |key| key.expose_secret().trim());
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(malformed_key());
        }
        Ok(Self {
            preset: endpoint.preset,
            origin: Origin::new(endpoint.preset, &address, endpoint.model.trim()),
            transport: Transport::new(address, key, patience.idle)?,
            patience,
            declined: Arc::default(),
            from_variables: endpoint.from_variables,
            declared_local: false,
        })
    }

    /// With the user's word on whether the model runs on this computer.
    pub fn declared_local(self, declared_local: bool) -> Self {
        Self { declared_local, ..self }
    }

    /// Whether the user's settings say that the model runs on this computer. It asks nothing.
    pub fn is_set_up_as_local(&self) -> bool {
        let is_local_server = matches!(self.named_server(), Server::Ollama | Server::LlamaCpp);
        (self.declared_local || is_local_server && self.is_on_loopback())
            && !ollama::is_cloud(self.name())
    }

    /// The names of the provider's models, sorted.
    pub async fn models(&self) -> Result<Vec<String>> {
        let mut retried = 0;
        loop {
            let paused = match self.list_models().await {
                Ok(models) => return Ok(models.into_keys().collect()),
                Err(failure) => self.patience.back_off(failure, &mut retried).await,
            };
            paused.map_err(|failure| self.explain(&failure))?;
        }
    }

    async fn receive(&self, body: &Value, assembly: &mut Assembly<'_>) -> Result<(), Failure> {
        let mut chunks = self.transport.chunks(self.preset.quirks.format, body).await?;
        while !assembly.has_ended() {
            assembly.add(chunks.next().await.ok_or(Kind::StreamCut)??)?;
        }
        let rest = async {
            while let Some(chunk) = chunks.next().await {
                // The reply is whole, so a connection that breaks now costs only the usage.
                let Ok(chunk) = chunk else { break };
                assembly.add(chunk)?;
            }
            Ok(())
        };
        timeout(USAGE_TIMEOUT, rest).await.unwrap_or(Ok(()))
    }

    /// The server that the user says it is. For the variables, the preset is only a guess from the
    /// port, on which a proxy may listen just as well.
    fn named_server(&self) -> Server {
        if self.from_variables { Server::Unknown } else { self.preset.quirks.server }
    }

    fn may_be(&self, server: Server) -> bool {
        match self.preset.quirks.server {
            Server::Unknown => self.is_on_loopback(),
            known => known == server,
        }
    }

    fn is_on_loopback(&self) -> bool {
        base::is_loopback(self.transport.address.url())
    }

    /// Each model's entry, by its name.
    async fn list_models(&self) -> Result<BTreeMap<String, Value>, Failure> {
        let Transport { address, http, .. } = &self.transport;
        let quirks = &self.preset.quirks;
        let mut url = address.join("/models");
        let mut headers = self.transport.headers();
        if let Some(version) = quirks.anthropic_version {
            url.query_pairs_mut().append_pair("limit", "1000");
            headers.clear();
            headers.insert("anthropic-version", http::HeaderValue::from_static(version));
            if let Some(key) = self.transport.key_header("") {
                headers.insert("x-api-key", key);
            }
        }
        let sent = http.get(url).headers(headers).timeout(LISTING_TIMEOUT).send().await;
        let listing = transport::json(transport::accepted(sent).await?).await?;
        let models = match listing.get("data").unwrap_or(&listing) {
            Value::Array(models) => models.as_slice(),
            // Ollama, before its first download.
            Value::Null => &[],
            _ => return Err(Kind::NotAnApi.into()),
        };
        let read = |entry: &Value| {
            let name = entry["id"].as_str()?;
            let name = name.strip_prefix(quirks.model_prefix).unwrap_or(name);
            Some((name.to_owned(), entry.clone()))
        };
        Ok(models.iter().filter_map(read).collect())
    }

    fn explain(&self, failure: &Failure) -> Error {
        let error =
            failure.explain(self.transport.address.server(), self.name(), self.transport.key());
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
        let (transport, model) = (&self.transport, self.name());
        if ollama::is_cloud(model) || !self.declared_local && !self.is_on_loopback() {
            return false;
        }
        let (is_ollama, is_llama_cpp) = match self.named_server() {
            Server::Unknown => {
                let (running, props) = tokio::join!(
                    ollama::running(transport),
                    window::of_llama_cpp(transport, model)
                );
                (running.is_some(), props.is_some())
            }
            server => (server == Server::Ollama, server == Server::LlamaCpp),
        };
        if is_ollama && let Some(shown) = ollama::show(transport, model).await {
            return !ollama::is_remote(model, &shown);
        }
        is_llama_cpp || self.declared_local
    }

    /// An optional part that the server has refused is left out from then on.
    fn body(&self, request: &Request) -> Value {
        let quirks = &self.preset.quirks;
        if quirks.format == Format::Responses {
            return responses::body(request, quirks, &self.origin, &self.declined);
        }
        let mut body = request::body(request, quirks, &self.origin);
        if let Some(shape) = &request.shape
            && (self.may_be(Server::LlamaCpp) || self.may_be(Server::Ollama))
        {
            request::keep_to(shape, &mut body);
        }
        body
    }

    async fn parameters(&self) -> Option<u64> {
        if self.may_be(Server::Ollama)
            && let Some(shown) = ollama::show(&self.transport, self.name()).await
            && let Some(count) = shown["model_info"]["general.parameter_count"].as_u64()
        {
            return Some(count);
        }
        if !self.may_be(Server::LlamaCpp) {
            return None;
        }
        let models = timeout(WINDOW_TIMEOUT, self.list_models()).await.ok()?.ok()?;
        // A llama.cpp server with one model answers to any name.
        let only = models.values().next().filter(|_| models.len() == 1);
        models.get(self.name()).or(only)?["meta"]["n_params"].as_u64()
    }

    async fn window(&self) -> Window {
        let (transport, model) = (&self.transport, self.name());
        if self.may_be(Server::LlamaCpp)
            && let Some(tokens) = window::of_llama_cpp(transport, model).await
        {
            return Window::Told(tokens);
        }
        if self.may_be(Server::Ollama)
            && let Some(window) = window::of_ollama(transport, model).await
        {
            return window;
        }
        let listed = timeout(WINDOW_TIMEOUT, self.list_models()).await.ok().and_then(Result::ok);
        let listed = listed.and_then(|models| window::listed(models.get(model)?));
        listed.map_or(Window::Assumed(self.preset.quirks.usual_window), Window::Told)
    }

    async fn complete(
        &self,
        request: &Request,
        on_delta: &mut (dyn FnMut(Delta) + Send),
        tally: &mut Tally,
    ) -> Result<Completion> {
        let mut body = self.body(request);
        let mut retried = 0;
        loop {
            tally.is_chargeable = true;
            let mut assembly = Assembly::new(self.preset.quirks.format, on_delta, tally);
            let Err(failure) = self.receive(&body, &mut assembly).await else {
                let completion = assembly.finish(&request.messages, &self.origin);
                return completion.map_err(|failure| self.explain(&failure));
            };
            // A second attempt would repeat what the person has read, and be charged again.
            if assembly.has_begun() {
                return Err(self.explain(&failure));
            }
            tally.is_chargeable =
                tally.usage.is_some() || matches!(failure.kind, Kind::StreamCut | Kind::Stalled);
            self.declined.learn(&failure);
            let plainer = self.body(request);
            if plainer != body {
                body = plainer;
                continue;
            }
            let paused = self.patience.back_off(failure, &mut retried).await;
            paused.map_err(|failure| self.explain(&failure))?;
        }
    }
}

fn malformed_key() -> Error {
    Error::new(
        "wrong_key",
        text!(
            "The API key holds a space or a character that keys do not have.",
            "API 密钥中含有空格或不应出现的字符。"
        ),
        text!(
            "Copy only the key from the provider's site, and paste it again.",
            "请从服务商网站只复制密钥本身，再重新粘贴。"
        ),
    )
}
