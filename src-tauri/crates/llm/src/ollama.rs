//! Ollama's own API, for finding and downloading models. Chat goes through [`crate::Provider`].

use std::{collections::HashMap, net::IpAddr, time::Duration};

use async_openai::config::Config;
use base::{Error, Result, text};
use futures::future::join_all;
use reqwest::RequestBuilder;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::{
    address::Address,
    failure::{Failure, Kind},
    transport::{self, LONGEST_LINE, Transport},
};

const DEFAULT_PORT: u16 = 11434;
/// Ollama says nothing while it verifies a download of many gigabytes.
const PULL_IDLE: Duration = Duration::from_secs(600);

#[derive(Clone, Debug)]
pub struct Ollama(Transport);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct OllamaModel {
    pub name: String,
    /// Whether it can call tools.
    pub tools: bool,
}

impl Ollama {
    /// A small model that calls tools and knows both English and Chinese.
    pub const SUGGESTED: &str = "qwen3:4b-instruct";

    /// `host` is the value of `OLLAMA_HOST`.
    pub fn at(host: Option<&str>) -> Result<Self> {
        let address = Address::parse(&url_of(host.unwrap_or_default())).map_err(|_| {
            Error::new(
                "invalid_url",
                text!("OLLAMA_HOST is not a valid address.", "OLLAMA_HOST 不是有效的地址。"),
                text!(
                    "Set it to a host and port, such as 127.0.0.1:11434, or unset it.",
                    "请将它设为主机和端口（例如 127.0.0.1:11434），或取消该变量。"
                ),
            )
        })?;
        Transport::new(address, "", crate::Headers::default(), PULL_IDLE).map(Self)
    }

    /// The address to give a [`crate::Provider`].
    pub fn base_url(&self) -> String {
        self.0.address.join("/v1").into()
    }

    /// The models that are already downloaded, newest first.
    pub async fn models(&self) -> Result<Vec<OllamaModel>> {
        let tags = self.0.ask(self.0.http.get(self.0.address.join("/api/tags"))).await;
        let tags = tags.map_err(|failure| self.explain(&failure, ""))?;
        let names = tags["models"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|model| model["name"].as_str());
        Ok(join_all(names.map(|name| self.describe(name))).await)
    }

    /// Downloads a model, and reports the bytes completed and their total. Drop the future to stop it.
    pub async fn pull(
        &self,
        model: &str,
        on_progress: &mut (dyn FnMut(u64, u64) + Send),
    ) -> Result<()> {
        self.download(model, on_progress).await.map_err(|failure| {
            let error = self.explain(&failure, model);
            if failure.kind != Kind::ServerFault {
                return error;
            }
            let next_step = text!(
                "Check the model's name, your network connection and your free disk space, then try again.",
                "请检查模型名称、网络和磁盘剩余空间，然后重试。"
            );
            Error { suggestion: next_step, ..error }
        })
    }

    async fn describe(&self, name: &str) -> OllamaModel {
        // One damaged model must not hide the others.
        let shown = self.0.ask(self.post("/api/show", name)).await.unwrap_or_default();
        let tools =
            shown["capabilities"].as_array().is_some_and(|all| all.contains(&json!("tools")));
        OllamaModel { name: name.to_owned(), tools }
    }

    async fn download(
        &self,
        model: &str,
        on_progress: &mut (dyn FnMut(u64, u64) + Send),
    ) -> Result<(), Failure> {
        let mut response = transport::accepted(self.post("/api/pull", model).send().await).await?;
        let mut layers = HashMap::new();
        let mut unread = Vec::new();
        while let Some(bytes) = response.chunk().await? {
            unread.extend_from_slice(&bytes);
            while let Some(end) = unread.iter().position(|byte| *byte == b'\n') {
                let line: Value = serde_json::from_slice(unread.drain(..=end).as_slice())
                    .map_err(|_| Kind::NotAnApi)?;
                if line["error"].as_str().is_some_and(|error| error.contains("file does not exist"))
                {
                    return Err(Kind::UnknownModel.into());
                } else if let Some(failure) = Failure::within(&line) {
                    return Err(failure);
                } else if line["status"] == "success" {
                    return Ok(());
                } else if let Some(total) = line["total"].as_u64() {
                    layers.insert(
                        line["digest"].to_string(),
                        (line["completed"].as_u64().unwrap_or(0), total),
                    );
                    let (completed, total) = layers.values().fold((0_u64, 0_u64), |sum, layer| {
                        (sum.0.saturating_add(layer.0), sum.1.saturating_add(layer.1))
                    });
                    on_progress(completed, total);
                }
            }
            if unread.len() > LONGEST_LINE {
                return Err(Kind::TooLarge.into());
            }
        }
        Err(Kind::StreamCut.into())
    }

    fn post(&self, path: &str, model: &str) -> RequestBuilder {
        self.0.http.post(self.0.address.join(path)).json(&json!({ "model": model }))
    }

    fn explain(&self, failure: &Failure, model: &str) -> Error {
        failure.explain(&format!("Ollama ({})", self.0.address.server()), model, str::to_owned)
    }
}

/// The models that are loaded. Nothing if the server is not Ollama.
pub(crate) async fn running(transport: &Transport) -> Option<Vec<Value>> {
    let asked = transport.http.get(transport.address.beside("/api/ps"));
    transport.ask(asked).await.ok()?["models"].as_array().cloned()
}

pub(crate) async fn show(transport: &Transport, model: &str) -> Option<Value> {
    let asked = transport.http.post(transport.address.beside("/api/show"));
    transport.ask(asked.json(&json!({ "model": model }))).await.ok()
}

/// Has Ollama load a model, which is all that it does when there is no prompt.
pub(crate) async fn load(transport: &Transport, model: &str) -> Result<(), Failure> {
    let asked = transport.http.post(transport.address.beside("/api/generate"));
    let asked =
        asked.headers(transport.headers()).json(&json!({ "model": model, "stream": false }));
    transport::json(transport::accepted(asked.send().await).await?).await.map(drop)
}

/// Whether Ollama passes this model's requests on. One made `FROM` a cloud model can have any name.
pub(crate) fn is_remote(model: &str, shown: &Value) -> bool {
    is_cloud(model) || shown["remote_host"].as_str().is_some_and(|host| !host.is_empty())
}

/// Whether the name is that of a model in Ollama's cloud.
pub(crate) fn is_cloud(model: &str) -> bool {
    let model = model.to_ascii_lowercase();
    model.ends_with("-cloud") || model.ends_with(":cloud")
}

/// Reads `OLLAMA_HOST` as Ollama does, where the scheme, host, port and path are all optional.
fn url_of(value: &str) -> String {
    let value = value.trim().trim_matches(['"', '\'']).trim();
    let (scheme, rest, usual_port) = match value.split_once("://") {
        Some(("https", rest)) => ("https", rest, 443),
        Some((scheme, rest)) => (scheme, rest, 80),
        None if value == "ollama.com" => ("https", value, 443),
        None => ("http", value, DEFAULT_PORT),
    };
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let ip = |host: &str| host.trim_matches(['[', ']']).parse::<IpAddr>();
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if authority.contains("]:") || ip(authority).is_err() => {
            (host, port.parse().unwrap_or(usual_port))
        }
        _ => (authority, usual_port),
    };
    // An address that means "listen everywhere" cannot be connected to on every system.
    let host = match ip(host) {
        Ok(IpAddr::V6(ip)) if ip.is_unspecified() => "[::1]".to_owned(),
        Ok(IpAddr::V6(ip)) => format!("[{ip}]"),
        _ if matches!(host, "" | "0.0.0.0") => "127.0.0.1".to_owned(),
        _ => host.to_owned(),
    };
    format!("{scheme}://{host}:{port}/{path}")
}
