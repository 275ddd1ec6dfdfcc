//! A server's latest words, and the secrets to keep out of them.

use std::{cmp::Reverse, collections::VecDeque, sync::Mutex};

use base::{Error, Locking, hide_secrets, shorten};
use serde_json::Value;
use tokio::sync::Notify;

const MAX_LINES: usize = 200;
const MAX_LINE: usize = 500;
/// Masking anything shorter would garble ordinary words.
const MIN_SECRET: usize = 6;
const MASK: &str = "••••";

#[derive(Default)]
pub(super) struct Log {
    lines: Mutex<VecDeque<String>>,
    /// Longest first, since one may contain another.
    secrets: Mutex<Vec<String>>,
    pub(super) grew: Notify,
}

impl Log {
    pub(super) fn push(&self, line: &str) {
        let line = shorten(&hide_secrets(&self.mask(line.trim_end())), MAX_LINE);
        if line.is_empty() {
            return;
        }
        let mut lines = self.lines.locked();
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
        self.grew.notify_one();
    }

    pub(super) fn lines(&self) -> Vec<String> {
        self.lines.locked().iter().cloned().collect()
    }

    pub(super) fn hide(&self, secret: &str) {
        let quoted = Value::from(secret).to_string();
        let forms = [secret, &quoted[1..quoted.len() - 1]].into_iter().chain(secret.lines());
        let without_scheme = secret.split_once(' ').map(|(_, token)| token);
        let mut secrets = self.secrets.locked();
        for form in forms.chain(without_scheme) {
            if form.len() >= MIN_SECRET && secrets.iter().all(|known| known != form) {
                secrets.push(form.to_owned());
            }
        }
        secrets.sort_by_key(|secret| Reverse(secret.len()));
    }

    pub(super) fn mask(&self, text: &str) -> String {
        let secrets = self.secrets.locked();
        secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, MASK))
    }

    pub(super) fn mask_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.mask(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.mask_json(field)),
            _ => {}
        }
    }

    /// Also cuts short a message that quotes a server at length.
    pub(super) fn mask_error(&self, error: Error) -> Error {
        let message = error.message.map(|words| shorten(&self.mask(words), 4 * MAX_LINE));
        Error { message, ..error }
    }
}
