//! Telling secrets from plain settings, and keeping them in the keychain.

use std::sync::LazyLock;

use base::{Keychain, Presence, Result, Sensitive, find_sensitive};
use regex::{Captures, Regex};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};

use super::environment::REFERENCE;

/// Where a secret is. Each new value gets a new account, so that a server's settings and its
/// secrets change in one step, in every process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Secret {
    account: String,
    /// If false, the secret is only in memory, and is lost when Factotum quits.
    pub(super) in_keychain: bool,
}

impl Secret {
    pub(super) fn hold(keychain: &Keychain, value: SecretString) -> Self {
        let account = format!("mcp/{}", uuid::Uuid::new_v4());
        keychain.hold(&account, value);
        Self { account, in_keychain: false }
    }

    /// Moves a held secret into the keychain.
    pub(super) async fn keep(&mut self, keychain: &Keychain) -> Result<()> {
        if let Some(value) = keychain.held(&self.account).filter(|_| !self.in_keychain) {
            keychain.set(&self.account, value).await?;
            self.in_keychain = true;
        }
        Ok(())
    }

    /// Blocks while it asks the keychain.
    pub(super) fn presence(&self, keychain: &Keychain) -> Presence {
        if self.in_keychain {
            keychain.presence(&self.account)
        } else if keychain.held(&self.account).is_some() {
            Presence::Present
        } else {
            Presence::Absent
        }
    }

    pub(super) async fn read(&self, keychain: &Keychain) -> Result<Option<String>> {
        let value = match self.in_keychain {
            true => keychain.get(&self.account).await?,
            false => keychain.held(&self.account),
        };
        Ok(value.map(|value| value.expose_secret().to_owned()))
    }

    /// Makes the next read see what another process may have written.
    pub(super) fn expire(&self, keychain: &Keychain) {
        if self.in_keychain {
            keychain.release(&self.account);
        }
    }

    pub(super) async fn replace(&self, keychain: &Keychain, value: SecretString) -> Result<()> {
        keychain.hold(&self.account, value.clone());
        if self.in_keychain { keychain.set(&self.account, value).await } else { Ok(()) }
    }

    pub(super) async fn delete(&self, keychain: &Keychain) -> Result<()> {
        keychain.release(&self.account);
        if self.in_keychain { keychain.delete(&self.account).await } else { Ok(()) }
    }
}

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)key|token|secret|passw|passphrase|credential|cookie|private|webhook|bearer|authorization|(^|[-_])(pat|pass|pwd?|auth|dsn|session|sig)($|[-_])",
    )
});
/// A switch, a count or a path, which `MAX_TOKENS` or `KEY_FILE` would hold.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(|true|false|yes|no|on|off|none|\d{1,5}|(~|\.{0,2})/[^+=]*|[a-z]:[\\/].*)$")
});
static LONG_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z0-9+]{20,}"));
/// A secret inside an argument or an address: what introduces it, and the secret itself.
static EMBEDDED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?ix) (://[^/:@\s]*:) ([^/\s]+) (@)
         | ( \bbearer\s+ | authorization:\s*(?:basic|bearer|token)\s+
           | (?:key|token|secret|password|passwd|pwd)"?(?:=|:\s*)"? ) ([^\s&"',;]+)"#,
    )
});
static SECRET_FLAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^--?[a-z_-]*(key|token|secret|password)$"));

/// Whether there is nothing to hide in a value, as in `Bearer ${TOKEN}`.
pub(super) fn only_refers(value: &str) -> bool {
    let rest = REFERENCE.replace_all(value, "$2");
    rest != value && ["", "bearer", "basic", "token"].contains(&&*rest.trim().to_lowercase())
}

pub(super) fn looks_secret(name: &str, value: &str) -> bool {
    let is_random = |word: regex::Match| word.as_str().contains(|c: char| c.is_ascii_digit());
    !only_refers(value)
        && !HARMLESS.is_match(value)
        && (SECRET_NAME.is_match(name)
            || LONG_WORD.find_iter(value).any(is_random)
            || replace_embedded("", value, |_| String::new()) != value)
}

/// An argument or address with each secret in it replaced. `before` is the previous argument.
pub(super) fn replace_embedded(
    before: &str,
    text: &str,
    mut replace: impl FnMut(&str) -> String,
) -> String {
    let is_plain = |value: &str| HARMLESS.is_match(value) || REFERENCE.is_match(value);
    if SECRET_FLAG.is_match(before) && !text.starts_with('-') && !is_plain(text) {
        return replace(text);
    }
    let replaced = EMBEDDED.replace_all(text, |found: &Captures| {
        let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
        let [start, secret, end] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        if is_plain(secret) {
            found[0].to_owned()
        } else {
            format!("{start}{}{end}", replace(secret))
        }
    });
    let mut replaced = replaced.into_owned();
    for (range, _) in find_sensitive(&replaced, &[Sensitive::Secret]).into_iter().rev() {
        if !is_plain(&replaced[range.clone()]) {
            let reference = replace(&replaced[range.clone()]);
            replaced.replace_range(range, &reference);
        }
    }
    replaced
}
