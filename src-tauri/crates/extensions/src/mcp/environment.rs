//! The variables that a server is given: its own, a few of the user's, and none of ours.

use std::{path::PathBuf, sync::LazyLock};

use base::{Error, Keychain, Result, text};
use regex::{Captures, Regex};

use super::{
    bundle::BUNDLES_VARIABLE,
    config::{Launch, Stored, Variable},
    log::Log,
    secrets::{looks_secret, pattern},
};
use crate::login::Variables;

/// `${NAME}` or `${NAME:-default}`.
pub(super) static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\$\{([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?\}"));

/// What a program needs to find its home, its language, the screen and the network.
static INHERITED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?ix)^( HOME | USER | LOGNAME | SHELL | TERM | TZ | TMPDIR | LANG | LANGUAGE | LC_\w+
        | XDG_\w+_(HOME|DIRS?) | DISPLAY | WAYLAND_DISPLAY | XAUTHORITY
        | (HTTPS?|ALL|NO)_PROXY | SSL_CERT_(FILE|DIR) | NODE_EXTRA_CA_CERTS
        | NPM_CONFIG_REGISTRY | (UV|PIP)_INDEX_URL | UV_DEFAULT_INDEX
        | (LOCAL)?APPDATA | COMSPEC | HOMEDRIVE | HOMEPATH | PATHEXT | PROCESSOR_ARCHITECTURE
        | PROGRAMFILES | SYSTEMDRIVE | SYSTEMROOT | TEMP | TMP | USERNAME | USERPROFILE )$",
    )
});

/// One server's variables, with their secrets read.
pub(super) struct Environment<'a> {
    own: Variables,
    bundles: PathBuf,
    user: &'a Variables,
    keychain: &'a Keychain,
    log: &'a Log,
}

impl<'a> Environment<'a> {
    pub(super) async fn of(
        launch: &Launch,
        bundles: PathBuf,
        user: &'a Variables,
        keychain: &'a Keychain,
        log: &'a Log,
    ) -> Result<Self> {
        let mut environment = Self { own: Variables::new(), bundles, user, keychain, log };
        // Variables that refer to others are resolved last.
        let refers = |variable: &&Variable| matches!(&variable.value, Stored::Plain(value) if REFERENCE.is_match(value));
        let (later, first): (Vec<_>, Vec<_>) = launch.variables.iter().partition(refers);
        for variable in first.into_iter().chain(later) {
            let value = environment.value(variable).await?;
            if matches!(variable.value, Stored::Secret(_)) {
                log.hide(&value);
            }
            environment.own.insert(variable.name.clone(), value);
        }
        Ok(environment)
    }

    /// Every header is kept as a secret. Masking one such as `Toolsets: issues` would garble results.
    pub(super) async fn header(&self, header: &Variable) -> Result<String> {
        let value = self.value(header).await?;
        if looks_secret(&header.name, &value) {
            self.log.hide(&value);
        }
        Ok(value)
    }

    async fn value(&self, variable: &Variable) -> Result<String> {
        let secret = match &variable.value {
            Stored::Plain(value) => return self.fill(value),
            Stored::Secret(secret) => secret.read(self.keychain).await?,
            Stored::Missing => None,
        };
        Ok(self.fill_known(&secret.ok_or_else(|| missing(&variable.name))?))
    }

    pub(super) fn own(&self, name: &str) -> Option<String> {
        self.own.get(name).cloned()
    }

    pub(super) fn for_child(&self) -> Variables {
        let inherited =
            self.user.iter().filter(|(name, _)| *name == "PATH" || INHERITED.is_match(name));
        inherited.chain(&self.own).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    pub(super) fn fill(&self, text: &str) -> Result<String> {
        match REFERENCE.captures_iter(text).find(|reference| self.look_up(reference).is_none()) {
            Some(unknown) => Err(missing(&unknown[1])),
            None => Ok(self.fill_known(text)),
        }
    }

    /// Leaves alone what it does not know, which in an argument may be a script's own business.
    pub(super) fn fill_known(&self, text: &str) -> String {
        let fill = |found: &Captures| self.look_up(found).unwrap_or_else(|| found[0].to_owned());
        REFERENCE.replace_all(text, fill).into_owned()
    }

    fn look_up(&self, reference: &Captures) -> Option<String> {
        let name = &reference[1];
        if name == BUNDLES_VARIABLE {
            return Some(self.bundles.display().to_string());
        }
        let users = || {
            let value = self.user.get(name)?;
            if looks_secret(name, value) {
                self.log.hide(value);
            }
            Some(value)
        };
        let value = self.own.get(name).or_else(users).cloned();
        match reference.get(2) {
            Some(default) if value.as_ref().is_none_or(String::is_empty) => {
                Some(default.as_str().to_owned())
            }
            _ => value,
        }
    }
}

fn missing(name: &str) -> Error {
    Error::new(
        "missing_variable",
        text!("The server needs a value for {name}.", "服务器需要 {name}，但它还没有填写。"),
        text!(
            "Enter it in Settings > Tools. If you have no keychain, enter ${{NAME}} as the value and set the environment variable NAME.",
            "请在“设置 > 工具”中填写。如果没有钥匙串，可将其值写为 ${{NAME}}，并在环境变量中设置 NAME。"
        ),
    )
}
