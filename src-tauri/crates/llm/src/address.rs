use base::{Error, Result, text};
use url::{Position, Url};

use crate::preset::Format;

/// Where an API lives.
#[derive(Clone, Debug)]
pub(crate) struct Address(Url);

impl Address {
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        let url = Url::parse(typed.trim()).ok();
        let mut url =
            url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(not_a_url)?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(holds_a_password());
        }
        let path = url.path().trim_end_matches('/');
        let path = Format::ALL
            .iter()
            .find_map(|format| path.strip_suffix(format.path()))
            .unwrap_or(path)
            .to_owned();
        url.set_path(&path);
        url.set_fragment(None);
        Ok(Self(url))
    }

    /// Anthropic's own clients add `/v1` themselves, so gateways give their address without it.
    pub(crate) fn versioned(&self) -> Self {
        Self(self.beside("/v1"))
    }

    pub(crate) fn url(&self) -> &Url {
        &self.0
    }

    /// `path` starts with a slash.
    pub(crate) fn join(&self, path: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{}{path}", self.0.path().trim_end_matches('/')));
        url
    }

    /// A route of the server's own, which is beside its `/v1` and not under it.
    pub(crate) fn beside(&self, path: &str) -> Url {
        let mut url = self.0.clone();
        let root = self.0.path().trim_end_matches('/').trim_end_matches("/v1");
        url.set_path(&format!("{root}{path}"));
        url
    }

    /// The host and port, which are safe to show and store: a path or query may hold a token.
    pub(crate) fn server(&self) -> &str {
        &self.0[Position::BeforeHost..Position::AfterPort]
    }
}

// Neither error repeats what was typed, which may be a key pasted into the wrong field.

fn not_a_url() -> Error {
    Error::new(
        "invalid_url",
        text!("The provider's address is not a web address.", "服务商地址不是有效的网址。"),
        text!(
            "Start it with https:// or http://, as in http://localhost:8080/v1.",
            "地址应以 https:// 或 http:// 开头，例如 http://localhost:8080/v1。"
        ),
    )
}

fn holds_a_password() -> Error {
    Error::new(
        "invalid_url",
        text!(
            "The provider's address contains a user name or password.",
            "服务商地址中含有用户名或密码。"
        ),
        text!(
            "Remove it from the address, and enter the secret as the API key instead.",
            "请将其从地址中删除，并把密钥填入 API 密钥一栏。"
        ),
    )
}
