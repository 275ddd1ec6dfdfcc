//! A feed's address. Whoever has it can read the calendar, so it is kept only in the keychain.

use base::{Error, Result, is_loopback, text};
use sha2::{Digest, Sha256};
use url::Url;

/// It cannot be printed, so that it cannot find its way into a message.
pub(crate) struct Address(Url);

impl Address {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (scheme, rest) = text.trim().split_once("://").ok_or_else(not_an_address)?;
        let with = |scheme| Url::parse(&format!("{scheme}://{rest}")).map_err(|_| not_an_address());
        let secure = with("https")?;
        match scheme.to_ascii_lowercase().as_str() {
            "http" => with("http").map(Self),
            // Only on this computer is there nobody to overhear it.
            "webcal" if is_loopback(&secure) => with("http").map(Self),
            "https" | "webcal" | "webcals" => Ok(Self(secure)),
            _ => Err(not_an_address()),
        }
    }

    pub(crate) fn url(&self) -> &Url {
        &self.0
    }

    /// The part that may be shown.
    pub(crate) fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    /// It leaves out any password, which may be short enough to guess.
    pub(crate) fn fingerprint(&self, key: &str) -> String {
        let mut url = self.0.clone();
        url.set_password(None).ok();
        let digest = Sha256::digest(format!("{key} {url}"));
        digest[..4].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn not_an_address() -> Error {
    Error::new(
        "bad_address",
        text!("That is not a valid calendar address.", "这不是有效的日历地址。"),
        text!(
            "Copy the whole address. It starts with https:// or webcal://.",
            "请复制完整的地址，它以 https:// 或 webcal:// 开头。"
        ),
    )
}
