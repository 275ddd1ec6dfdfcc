//! One service at one address, and the requests that it takes. No error names more of the address
//! than its host, since whoever has it can send to the phone.

use std::time::Duration;

use base::{Code, Error, Result, http_client, shorten, text};
use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use reqwest::{Method, StatusCode, redirect::Policy};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::Sha256;
use ts_rs::TS;
use url::Url;

use super::{
    failure::{Failure, Kind},
    services::{self, PhoneService, SecretUse},
};
use crate::web::{self, host_of, is_unencrypted, typed_address};

const PATIENCE: Duration = Duration::from_secs(20);
const MAX_REPLY: u64 = 1 << 20;
const LONGEST_TITLE: usize = 200;
/// Bark's addresses may go on after the key, which is at least this long.
const KEY_LENGTH: usize = 20;
/// A shorter part of an address, such as `send`, is an ordinary word in a service's reply.
const SHORTEST_SECRET: usize = 6;

/// It is kept in the keychain, and cannot be printed.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct PhoneAddress {
    pub service: String,
    pub address: String,
    /// Empty if there is none.
    pub secret: String,
    /// The user's yes to an address that has no encryption.
    pub allow_plain_http: bool,
}

/// What appears on the phone.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// Letters and digits. A later notice with the same id replaces this one, where the service can.
    pub id: String,
    pub at: Timestamp,
    pub title: String,
    pub body: String,
}

pub(super) struct Channel {
    pub service: &'static PhoneService,
    /// Where messages are posted.
    url: Url,
    /// The topic or key that the address ends in.
    name: String,
    secret: String,
}

impl Channel {
    pub(super) fn of(given: &PhoneAddress) -> Result<Self> {
        let (service, mut url) = (services::named(&given.service)?, typed_address(&given.address)?);
        if is_unencrypted(&url) && !given.allow_plain_http {
            return Err(plain_http(&host_of(&url)));
        }
        let parts: Vec<_> = url.path().split('/').filter(|part| !part.is_empty()).collect();
        let is_plain =
            |part: &str| part.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
        let key = parts.iter().position(|part| part.len() >= KEY_LENGTH && is_plain(part));
        let last = key.or(parts.len().checked_sub(1)).ok_or_else(|| incomplete(service))?;
        let name = parts[last].to_owned();
        if let Some(path) = &service.wire.path {
            if !is_plain(&name) || name.len() > 64 {
                return Err(incomplete(service));
            }
            url.set_path(&[&parts[..last], &[path]].concat().join("/"));
            url.set_query(None);
        }
        Ok(Self { service, url, name, secret: given.secret.trim().to_owned() })
    }

    pub(super) fn host(&self) -> String {
        host_of(&self.url)
    }

    /// The address at which a phone's app subscribes. It has no password, since it is shown.
    pub(super) fn topic(&self) -> Url {
        let mut topic = self.url.join(&self.name).unwrap_or_else(|_| self.url.clone());
        topic.set_username("").and(topic.set_password(None)).ok();
        topic
    }

    /// All that is sent for a notice, but for a signature. With `ahead`, the service holds it until
    /// its time.
    pub(super) fn body(&self, notice: &Notice, ahead: bool) -> Value {
        let wire = &self.service.wire;
        let title = shorten(&notice.title, LONGEST_TITLE);
        let cut = |text: &str| text[..text.floor_char_boundary(wire.longest)].to_owned();
        // Chat services take <at …> and <@…> for mentions.
        let text = format!("Factotum: {title}\n{}", notice.body).replace('<', "＜");
        let values = [
            ("$name", &self.name),
            ("$title", &title),
            ("$body", &cut(&notice.body)),
            ("$text", &cut(&text)),
        ];
        let mut body = wire.body.clone();
        fill(&mut body, &values);
        if self.service.schedules {
            body["sequence_id"] = notice.id.as_str().into();
            if ahead {
                body["delay"] = notice.at.as_second().to_string().into();
            }
        }
        body
    }

    /// Returns whether the service could take it back.
    pub(super) async fn send(
        &self,
        notice: &Notice,
        ahead: bool,
        now: Timestamp,
    ) -> Result<bool, Failure> {
        let (mut url, mut body) = (self.url.clone(), self.body(notice, ahead));
        match self.service.secret.filter(|_| !self.secret.is_empty()) {
            Some(SecretUse::SignedBody) => {
                let seconds = now.as_second().to_string();
                body["sign"] = signature(&format!("{seconds}\n{}", self.secret), "")?.into();
                body["timestamp"] = seconds.into();
            }
            Some(SecretUse::SignedAddress) => {
                let time = now.as_millisecond().to_string();
                let sign = signature(&self.secret, &format!("{time}\n{}", self.secret))?;
                url.query_pairs_mut().append_pair("timestamp", &time).append_pair("sign", &sign);
            }
            Some(SecretUse::Token) | None => {}
        }
        Ok(self.ask(Method::POST, url, Some(&body)).await?["sequence_id"] == notice.id)
    }

    pub(super) async fn send_now(&self, notice: &Notice, now: Timestamp) -> Result<()> {
        self.send(notice, false, now).await.map(drop).map_err(|failure| failure.error)
    }

    /// Takes back a notice that the service is holding.
    pub(super) async fn cancel(&self, id: &str) -> Result<(), Failure> {
        let url = self.url.join(&format!("{}/{id}", self.name)).map_err(Error::internal)?;
        self.ask(Method::DELETE, url, None).await.map(drop)
    }

    async fn ask(&self, method: Method, url: Url, body: Option<&Value>) -> Result<Value, Failure> {
        let client = http_client(&url, |client| client.redirect(Policy::none()).timeout(PATIENCE))?;
        let mut request = client.request(method, url);
        if let Some(body) = body {
            request = request.json(body);
        }
        if self.service.secret == Some(SecretUse::Token) && !self.secret.is_empty() {
            request = request.bearer_auth(&self.secret);
        }
        let failed = |cause: reqwest::Error| Failure {
            kind: if cause.is_connect() { Kind::Offline } else { Kind::Unknown },
            error: web::unreachable(&self.url, cause),
        };
        let response = request.send().await.map_err(failed)?;
        let status = response.status();
        let bytes = web::body(response, MAX_REPLY).await.map_err(failed)?.unwrap_or_default();
        let reply: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let wire = &self.service.wire;
        let is_taken =
            reply.is_object() && wire.success.iter().all(|(name, it)| reply[name] == *it);
        if status.is_success() && is_taken {
            return Ok(reply);
        }
        let is_busy = wire.success.keys().any(|name| wire.busy.contains(&reply[name]));
        let kind = match status {
            _ if is_busy => Kind::Busy,
            StatusCode::TOO_MANY_REQUESTS => Kind::Busy,
            StatusCode::SERVICE_UNAVAILABLE => Kind::Offline,
            _ if status.is_server_error() => Kind::Unknown,
            _ => Kind::Refused,
        };
        let reason = reply[&wire.reason].as_str().map(|reason| self.without_secrets(reason));
        let reason = reason.unwrap_or_else(|| format!("HTTP {}", status.as_u16()));
        Err(Failure::answered(kind, &self.host(), &reason))
    }

    /// A service may quote what it was sent.
    fn without_secrets(&self, reason: &str) -> String {
        let query = self.url.query_pairs().map(|(_, value)| value.into_owned());
        let password = self.url.password().unwrap_or_default().to_owned();
        let secrets = query.chain([self.name.clone(), self.secret.clone(), password]);
        let secrets = secrets.filter(|secret| secret.len() >= SHORTEST_SECRET);
        secrets.fold(reason.to_owned(), |reason, secret| reason.replace(&secret, "…"))
    }
}

fn fill(template: &mut Value, values: &[(&str, &String)]) {
    match template {
        Value::Object(fields) => fields.values_mut().for_each(|field| fill(field, values)),
        Value::String(text) => {
            if let Some((_, value)) = values.iter().find(|(name, _)| name == text) {
                text.clone_from(value);
            }
        }
        _ => {}
    }
}

fn signature(key: &str, message: &str) -> Result<String> {
    let mut mac = Hmac::<Sha256>::new_from_slice(key.as_bytes()).map_err(Error::internal)?;
    mac.update(message.as_bytes());
    Ok(BASE64_STANDARD.encode(mac.finalize().into_bytes()))
}

fn incomplete(service: &PhoneService) -> Error {
    let example = &service.example;
    Error::new(
        "bad_address",
        text!("That is not a complete address for this service.", "这不是该服务的完整地址。"),
        text!("It should look like {example}", "地址应类似于 {example}"),
    )
}

fn plain_http(host: &str) -> Error {
    Error::new(
        Code::PlainHttp,
        text!(
            "This address is not encrypted, so anyone on the network between here and {host} could read your reminders. Nothing was sent.",
            "此地址没有加密，从这里到 {host} 的网络上的任何人都可能看到你的提醒。目前没有发送任何内容。"
        ),
        text!(
            "Use an https:// address if the server has one. Continue without encryption only on a network that you trust.",
            "如果服务器支持，请使用 https:// 地址。请只在你信任的网络中使用未加密的连接。"
        ),
    )
}
