//! A server as a person or a file describes it, and its way to becoming a stored one.

use std::collections::HashSet;

use base::{Error, Keychain, Result, Text, shorten, text};
use reqwest::header::{HeaderName, HeaderValue};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use ts_rs::TS;
use url::Url;

use super::{
    config::{Config, DEFAULT_TIMEOUT_SECONDS, Endpoint, Launch, OAuthClient, Stored, Variable},
    environment::REFERENCE,
    registration::check_document_address,
    secrets::{Secret, looks_secret, only_refers, replace_embedded},
};

pub(super) const MAX_NAME: usize = 64;
pub(super) const MAX_TIMEOUT_SECONDS: u32 = 3_600;

#[derive(Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ServerDraft {
    /// The saved server being edited.
    pub id: Option<String>,
    pub name: String,
    pub endpoint: Endpoint,
    /// A command's environment, and what `${NAME}` stands for. Those left out are removed.
    pub variables: Option<Vec<VariableDraft>>,
    /// Sent with each request to a URL. Those left out are removed.
    pub headers: Option<Vec<VariableDraft>>,
    /// This and the next two stay as they are if absent: on, not trusted and 10 for a new server.
    pub enabled: Option<bool>,
    pub trusted: Option<bool>,
    pub timeout_seconds: Option<u32>,
    /// Keeps new secrets in memory, for when saving fails with `keychain_unavailable`.
    pub this_run_only: Option<bool>,
}

#[derive(Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct VariableDraft {
    pub name: String,
    /// If absent, the stored one is kept. A secret is not kept for another command or origin:
    /// that fails with `secret_needed`.
    #[ts(as = "Option<String>", optional)]
    pub value: Option<SecretString>,
    /// If absent, it is judged by the name and the value. A header is always secret.
    pub secret: Option<bool>,
}

impl VariableDraft {
    pub(super) fn is_secret(&self, is_header: bool) -> bool {
        let Some(value) = self.value.as_ref().map(ExposeSecret::expose_secret) else { return true };
        if is_header {
            return !only_refers(value);
        }
        self.secret.unwrap_or_else(|| looks_secret(&self.name, value))
    }
}

impl ServerDraft {
    pub fn new(name: impl Into<String>, endpoint: Endpoint) -> Self {
        Self {
            id: None,
            name: name.into(),
            endpoint,
            variables: None,
            headers: None,
            enabled: None,
            trusted: None,
            timeout_seconds: None,
            this_run_only: None,
        }
    }

    /// Checked, and with any secret in its arguments or address moved to a variable.
    pub(super) fn tidied(mut self) -> Result<Self> {
        self.name = self.name.trim().to_owned();
        if !(1..=MAX_NAME).contains(&self.name.chars().count())
            || self.name.contains(char::is_control)
        {
            return Err(invalid(text!(
                "A server's name must be a single line of 1 to {MAX_NAME} characters.",
                "服务器名称须为单行，长度为 1 到 {MAX_NAME} 个字符。"
            )));
        }
        self.timeout_seconds.map(check_timeout).transpose()?;
        let variables = self.variables.get_or_insert_default();
        let headers = self.headers.get_or_insert_default();
        check_names(variables, |name, _| !name.is_empty() && !name.contains(['=', '\0']))?;
        check_names(headers, |name, value| {
            HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok()
        })?;
        let mut hide = |secret: &str| {
            let names = (1..).map(|number| format!("SECRET_{number}"));
            let mut free = names.filter(|name| variables.iter().all(|used| used.name != *name));
            let name = free.next().unwrap_or_default();
            let reference = format!("${{{name}}}");
            variables.push(VariableDraft { name, value: Some(secret.into()), secret: Some(true) });
            reference
        };
        match &mut self.endpoint {
            Endpoint::Program { command, args, cwd } => {
                *command = command.trim().to_owned();
                if command.is_empty() {
                    return Err(invalid(text!("The command is empty.", "命令为空。")));
                }
                cwd.take_if(|folder| folder.trim().is_empty());
                headers.clear();
                let mut before = String::new();
                for argument in args {
                    *argument = replace_embedded(&before, argument, &mut hide);
                    before.clone_from(argument);
                }
            }
            Endpoint::Url { url, oauth } => {
                *url = replace_embedded("", url.trim(), &mut hide);
                if let Some(client) = oauth {
                    client.client_id.take_if(|id| id.trim().is_empty());
                    client.document.take_if(|address| address.trim().is_empty());
                    client.document.as_deref().map(check_document_address).transpose()?;
                }
                oauth.take_if(|client| *client == OAuthClient::default());
                if !REFERENCE.is_match(url) {
                    web_address(url)?;
                }
            }
        }
        Ok(self)
    }

    /// New secrets are held in memory, and are not yet in the keychain.
    pub(super) fn into_config(self, old: Option<&Config>, keychain: &Keychain) -> Result<Config> {
        let draft = self.tidied()?;
        let before = old.map(|old| &old.launch);
        let is_same = before.is_some_and(|old| old.endpoint.shares_secrets_with(&draft.endpoint));
        let store = |drafts: Option<Vec<VariableDraft>>, is_header| -> Result<Vec<Variable>> {
            let stored = before.map(|old| if is_header { &old.headers } else { &old.variables });
            let one = |draft: VariableDraft| {
                let kept = stored.into_iter().flatten().find(|old| old.name == draft.name);
                let is_secret = draft.is_secret(is_header);
                let value = match (draft.value, kept.map(|old| &old.value)) {
                    (Some(value), _) if is_secret => Stored::Secret(Secret::hold(keychain, value)),
                    (Some(value), _) => Stored::Plain(value.expose_secret().to_owned()),
                    (None, Some(Stored::Secret(_))) if !is_same => {
                        return Err(secret_needed(&draft.name));
                    }
                    (None, kept) => kept.cloned().unwrap_or(Stored::Missing),
                };
                Ok(Variable { name: draft.name, value })
            };
            drafts.into_iter().flatten().map(one).collect()
        };
        // A token is issued for one address and one client, not for a whole origin.
        let unmoved = before.filter(|old| old.endpoint == draft.endpoint);
        let timeout = draft.timeout_seconds.or(old.map(|old| old.timeout_seconds));
        let bundle = before.and_then(|old| old.bundle.clone());
        Ok(Config {
            id: old.map_or_else(|| uuid::Uuid::new_v4().to_string(), |old| old.id.clone()),
            name: draft.name,
            trusted: draft.trusted.or(old.map(|old| old.trusted)).unwrap_or(false),
            timeout_seconds: timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS),
            launch: Launch {
                enabled: draft.enabled.or(before.map(|old| old.enabled)).unwrap_or(true),
                variables: store(draft.variables, false)?,
                headers: store(draft.headers, true)?,
                sign_in: unmoved.and_then(|old| old.sign_in.clone()),
                bundle: bundle.filter(|bundle| bundle.is_used_by(&draft.endpoint)),
                endpoint: draft.endpoint,
                legacy_sse: false,
            },
        })
    }
}

pub(super) fn check_timeout(seconds: u32) -> Result<()> {
    if (1..=MAX_TIMEOUT_SECONDS).contains(&seconds) {
        return Ok(());
    }
    Err(invalid(text!(
        "The time limit must be from 1 to {MAX_TIMEOUT_SECONDS} seconds.",
        "时限须在 1 到 {MAX_TIMEOUT_SECONDS} 秒之间。"
    )))
}

pub(super) fn web_address(url: &str) -> Result<Url> {
    Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        invalid(text!(
            "The address must be complete and start with https:// or http://.",
            "地址必须完整，并以 https:// 或 http:// 开头。"
        ))
    })
}

fn check_names(drafts: &mut [VariableDraft], is_legal: fn(&str, &str) -> bool) -> Result<()> {
    let mut seen = HashSet::new();
    for draft in drafts {
        draft.name = draft.name.trim().to_owned();
        let value = draft.value.as_ref().map_or("", ExposeSecret::expose_secret);
        if !is_legal(&draft.name, value) || !seen.insert(draft.name.clone()) {
            // Someone who typed `NAME=value` as the name should not see the value repeated.
            let name = shorten(draft.name.split(['=', ':']).next().unwrap_or_default(), 40);
            return Err(invalid(text!(
                "The variable or header “{name}” appears twice, or contains a character that is not allowed.",
                "变量或请求头“{name}”重复，或含有不允许的字符。"
            )));
        }
    }
    Ok(())
}

pub(super) fn invalid(message: Text) -> Error {
    Error::new("bad_server", message, text!("Correct it and try again.", "请修改后重试。"))
}

fn secret_needed(name: &str) -> Error {
    Error::new(
        "secret_needed",
        text!(
            "The saved value of {name} was entered for a different command or address.",
            "已保存的 {name} 是为另一个命令或地址填写的。"
        ),
        text!("Enter it again, or remove it.", "请重新输入，或将其删除。"),
    )
}
