//! What a bundle asks its user for. Each value becomes one of the server's variables, so that it
//! can be edited there, and so that a secret is kept as any other is.

use std::{
    path::{MAIN_SEPARATOR_STR, PathBuf},
    sync::LazyLock,
};

use base::{Error, Keychain, Presence, Result, Text, shorten, text};
use directories::UserDirs;
use regex::{Captures, Regex};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::mcp::{
    config::{Config, Stored},
    draft::VariableDraft,
    process::from_home,
    secrets::{looks_secret, only_refers, pattern},
};

pub(super) static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$\{([^}]+)\}"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "BundleOptionKind")]
pub enum OptionKind {
    String,
    Number,
    Boolean,
    Directory,
    File,
}

/// An entry of `user_config`.
#[derive(Deserialize)]
pub(super) struct Declared {
    #[serde(rename = "type")]
    kind: OptionKind,
    title: Option<String>,
    #[serde(default)]
    description: String,
    #[serde(default)]
    required: bool,
    #[serde(default)]
    default: Value,
    #[serde(default)]
    multiple: bool,
    #[serde(default)]
    sensitive: bool,
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BundleOption {
    pub key: String,
    pub kind: OptionKind,
    pub title: String,
    pub description: String,
    pub required: bool,
    pub multiple: bool,
    pub sensitive: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// What it has unless the user says otherwise: the installed server's values, or the default.
    pub values: Vec<String>,
    /// How many secrets the installed server has for it, which stay unless others are entered.
    pub kept: u32,
}

impl BundleOption {
    pub(super) fn of(
        key: &str,
        declared: &Declared,
        old: Option<&Config>,
        keychain: &Keychain,
    ) -> Self {
        let Declared { kind, required, multiple, sensitive, min, max, .. } = *declared;
        let (mut values, mut kept) = (Vec::new(), 0);
        let variables = old.map_or(&[][..], |old| &old.launch.variables);
        let stored = (0..).map_while(|place| {
            variables.iter().find(|variable| variable.name == variable_name(key, place))
        });
        for variable in stored {
            match &variable.value {
                Stored::Plain(value) => values.push(value.clone()),
                Stored::Secret(secret) if secret.presence(keychain) != Presence::Absent => {
                    kept += 1
                }
                Stored::Secret(_) | Stored::Missing => {}
            }
        }
        // A default must not bring back a folder or a key that the user took away.
        let first = variable_name(key, 0);
        let installed = old.and_then(|old| old.launch.bundle.as_ref());
        let was_left_empty = !required
            && installed.is_some_and(|bundle| bundle.declares(&first))
            && variables.iter().all(|variable| variable.name != first);
        if values.is_empty() && kept == 0 && !was_left_empty {
            values = defaults(&declared.default);
        }
        if values.is_empty() && kind == OptionKind::Boolean {
            values.push(false.to_string());
        }
        let title = shorten(declared.title.as_deref().unwrap_or(key), 100);
        let (key, description) = (key.to_owned(), shorten(&declared.description, 500));
        Self {
            key,
            kind,
            title,
            description,
            required,
            multiple,
            sensitive,
            min,
            max,
            values,
            kept,
        }
    }

    /// Its variables. One with no value stands for a secret that is kept.
    pub(super) fn variables(
        &self,
        entered: Option<&Vec<SecretString>>,
    ) -> Result<Vec<VariableDraft>> {
        let mut values: Vec<&str> = match entered {
            Some(entered) => entered.iter().map(|value| value.expose_secret().trim()).collect(),
            None => self.values.iter().map(String::as_str).collect(),
        };
        values.retain(|value| !value.is_empty());
        // An author may not have marked a key as sensitive.
        let is_a_key = |value: &&str| {
            self.kind == OptionKind::String
                && self.values.iter().all(|shown| shown != value)
                && looks_secret(&self.key, value)
        };
        let is_secret = self.sensitive || values.iter().any(is_a_key);
        let variable = |place, value: Option<String>| VariableDraft {
            name: variable_name(&self.key, place),
            secret: Some(is_secret && !value.as_deref().is_some_and(only_refers)),
            value: value.map(Into::into),
        };
        if values.is_empty() && self.kept > 0 {
            return Ok((0..self.kept as usize).map(|place| variable(place, None)).collect());
        }
        if values.is_empty() && self.required {
            return Err(self.refusal(text!("needs a value", "还没有填写")));
        }
        if values.len() > 1 && !self.multiple {
            return Err(self.refusal(text!("takes only one value", "只能有一个值")));
        }
        let checked = values.into_iter().map(|value| self.checked(value));
        checked.enumerate().map(|(place, value)| Ok(variable(place, Some(value?)))).collect()
    }

    fn checked(&self, value: &str) -> Result<String> {
        match self.kind {
            OptionKind::String => Ok(value.to_owned()),
            OptionKind::Boolean if matches!(value, "true" | "false") => Ok(value.to_owned()),
            OptionKind::Boolean => {
                Err(self.refusal(text!("must be true or false", "须为 true 或 false")))
            }
            OptionKind::Number => self.check_number(value).map(|()| value.to_owned()),
            OptionKind::Directory | OptionKind::File => {
                let path = from_home(value);
                if !path.is_absolute() {
                    return Err(self.refusal(text!("must be a full path", "须为完整路径")));
                }
                // The server may make the folder that it proposed, or a file.
                let is_proposed = self.values.iter().any(|proposed| proposed == value);
                if self.kind == OptionKind::Directory && !is_proposed && !path.is_dir() {
                    return Err(self.refusal(text!(
                        "points to a folder that does not exist",
                        "中的文件夹不存在"
                    )));
                }
                Ok(path.display().to_string())
            }
        }
    }

    fn check_number(&self, value: &str) -> Result<()> {
        let Some(number) = value.parse::<f64>().ok().filter(|number| number.is_finite()) else {
            return Err(self.refusal(text!("must be a number", "须为数字")));
        };
        if let Some(min) = self.min.filter(|min| number < *min) {
            return Err(self.refusal(text!("must be at least {min}", "不能小于 {min}")));
        }
        if let Some(max) = self.max.filter(|max| number > *max) {
            return Err(self.refusal(text!("must be at most {max}", "不能大于 {max}")));
        }
        Ok(())
    }

    fn refusal(&self, why: Text) -> Error {
        let title = &self.title;
        Error::new(
            "bad_bundle_setting",
            text!("“{title}” {why}.", "“{title}”{why}。", why),
            text!("Correct it and try again.", "请修改后重试。"),
        )
    }
}

/// `CONFIG_KEY`, then `CONFIG_KEY__2` and so on.
pub(super) fn variable_name(key: &str, place: usize) -> String {
    let spell = |character: char| match character {
        _ if character.is_ascii_alphanumeric() => character.to_ascii_uppercase().to_string(),
        _ if character.is_ascii() => "_".to_owned(),
        _ => format!("U{:X}", u32::from(character)),
    };
    let name: String = key.chars().map(spell).collect();
    if place == 0 { format!("CONFIG_{name}") } else { format!("CONFIG_{name}__{}", place + 1) }
}

fn defaults(default: &Value) -> Vec<String> {
    match default {
        Value::Null => Vec::new(),
        Value::Array(values) => values.iter().flat_map(defaults).collect(),
        Value::String(text) if text.is_empty() => Vec::new(),
        Value::String(text) => {
            let fill = |found: &Captures| system_value(&found[1]).unwrap_or(found[0].to_owned());
            vec![PLACEHOLDER.replace_all(text, fill).into_owned()]
        }
        // A server that wants a whole number may not read "10.0".
        Value::Number(number) => number.as_f64().iter().map(f64::to_string).collect(),
        other => vec![other.to_string()],
    }
}

/// One of the manifest's variables that depend only on this computer.
pub(super) fn system_value(name: &str) -> Option<String> {
    let folders = UserDirs::new();
    let folders = folders.as_ref();
    let (known, usual) = match name {
        "pathSeparator" | "/" => return Some(MAIN_SEPARATOR_STR.to_owned()),
        "HOME" => (folders.map(UserDirs::home_dir), "~"),
        "DESKTOP" => (folders.and_then(UserDirs::desktop_dir), "~/Desktop"),
        "DOCUMENTS" => (folders.and_then(UserDirs::document_dir), "~/Documents"),
        "DOWNLOADS" => (folders.and_then(UserDirs::download_dir), "~/Downloads"),
        _ => return None,
    };
    Some(known.map_or_else(|| from_home(usual), PathBuf::from).display().to_string())
}
