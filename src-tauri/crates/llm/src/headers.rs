//! Extra headers that go with every request to one provider. Their values may be secrets.

use std::{
    cmp::Reverse,
    hash::{Hash, Hasher},
};

use base::{Error, Result, Text, text};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

const MOST_HEADERS: usize = 20;
const LONGEST_NAME: usize = 100;
/// Common servers refuse a longer line.
const LONGEST_VALUE: usize = 8_000;
/// A shorter word is likely to turn up by chance inside other words.
const SHORTEST_DISTINCT: usize = 8;
const HIDDEN: &str = "***";

/// These frame a request or decide how its answer is written. `Proxy-Authorization` is meant for
/// another machine.
const RESERVED: &[&str] = &[
    "accept",
    "accept-encoding",
    "anthropic-version",
    "connection",
    "content-encoding",
    "content-length",
    "content-type",
    "expect",
    "host",
    "keep-alive",
    "proxy-authorization",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

#[derive(Clone, Debug, Default)]
pub struct Headers(HeaderMap);

impl Headers {
    /// Checks each name and value. No error repeats a value, or a malformed name, which may be a
    /// whole header pasted into the wrong field.
    pub fn secret<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let mut headers = HeaderMap::new();
        for (index, (typed, value)) in pairs.into_iter().enumerate() {
            if index == MOST_HEADERS {
                return Err(too_many());
            }
            let typed = typed.trim();
            let name = HeaderName::try_from(typed).ok().filter(|_| typed.len() <= LONGEST_NAME);
            let name = name.ok_or_else(|| malformed_name(index + 1))?;
            if RESERVED.contains(&name.as_str()) {
                return Err(reserved(typed));
            }
            let mut value = checked(value).ok_or_else(|| malformed_value(typed))?;
            value.set_sensitive(true);
            if headers.insert(name, value).is_some() {
                return Err(repeated(typed));
            }
        }
        Ok(Self(headers))
    }

    /// With the Anthropic workspace that requests are made in, which is no secret.
    pub fn in_workspace(mut self, id: &str) -> Result<Self> {
        const NAME: &str = "anthropic-workspace-id";
        let value = checked(id).filter(|_| !id.trim().contains(' '));
        match self.0.insert(NAME, value.ok_or_else(malformed_workspace)?) {
            Some(_) => Err(repeated(NAME)),
            None => Ok(self),
        }
    }

    /// Refuses a header that would be replaced by the one in which the key is sent.
    pub(crate) fn leave_room_for_key(&self, carrier: &str) -> Result<()> {
        if self.0.contains_key(carrier) { Err(carries_the_key(carrier)) } else { Ok(()) }
    }

    pub(crate) fn to_map(&self) -> HeaderMap {
        self.0.clone()
    }

    /// A server's words without the secret values. A server may quote only a part of one, such as
    /// the token after `Bearer`.
    pub(crate) fn hide_in(&self, words: &str) -> String {
        let values = self.0.values().filter(|value| value.is_sensitive());
        let mut secrets = Vec::new();
        for value in values.filter_map(|value| value.to_str().ok()) {
            let parts = value.split([' ', '"', ',', ';', '=', ':']);
            secrets.push(value);
            secrets.extend(parts.filter(|part| part.len() >= SHORTEST_DISTINCT));
        }
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        secrets.into_iter().fold(words.to_owned(), |words, secret| hide(&words, secret))
    }
}

impl Hash for Headers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|header| header.hash(state));
    }
}

fn checked(value: &str) -> Option<HeaderValue> {
    let value = value.trim();
    let is_printable = value.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    let fits = (1..=LONGEST_VALUE).contains(&value.len());
    HeaderValue::try_from(value).ok().filter(|_| is_printable && fits)
}

/// A short value, such as `1`, is hidden only where it stands alone.
fn hide(words: &str, secret: &str) -> String {
    let (mut hidden, mut copied) = (String::new(), 0);
    for (start, _) in words.match_indices(secret) {
        let end = start + secret.len();
        let neighbours = [words[..start].chars().next_back(), words[end..].chars().next()];
        let is_inside_a_word = neighbours.iter().flatten().any(char::is_ascii_alphanumeric);
        if secret.len() >= SHORTEST_DISTINCT || !is_inside_a_word {
            hidden.push_str(&words[copied..start]);
            hidden.push_str(HIDDEN);
            copied = end;
        }
    }
    hidden + &words[copied..]
}

fn bad_header(message: Text, suggestion: Text) -> Error {
    Error::new("bad_header", message, suggestion)
}

fn too_many() -> Error {
    bad_header(
        text!(
            "A provider can have at most {MOST_HEADERS} extra headers.",
            "每个服务商最多可以添加 {MOST_HEADERS} 个额外请求头。"
        ),
        text!("Remove the headers that this provider does not need.", "请删除不需要的请求头。"),
    )
}

fn malformed_name(place: usize) -> Error {
    bad_header(
        text!("The name of header {place} is not valid.", "第 {place} 个请求头的名称无效。"),
        text!(
            "Use up to {LONGEST_NAME} letters, digits and hyphens, as in X-Team-Id, with no colon or space.",
            "名称最多 {LONGEST_NAME} 个字符，请使用英文字母、数字和连字符，例如 X-Team-Id，不要带冒号或空格。"
        ),
    )
}

fn malformed_value(name: &str) -> Error {
    bad_header(
        text!("The value of {name} is empty or not valid.", "{name} 的值为空或无效。"),
        text!(
            "Enter up to {LONGEST_VALUE} English letters, digits, spaces and punctuation marks, on one line.",
            "请在一行内填写，最多 {LONGEST_VALUE} 个字符，只能包含英文字母、数字、空格和英文标点。"
        ),
    )
}

fn reserved(name: &str) -> Error {
    bad_header(
        text!(
            "The {name} header cannot be set, because changing it could break requests.",
            "不能设置 {name} 请求头，否则请求可能无法正常完成。"
        ),
        text!(
            "Remove this header. Factotum sets it automatically when needed.",
            "请将其删除。Factotum 会在需要时自动设置。"
        ),
    )
}

fn repeated(name: &str) -> Error {
    bad_header(
        text!("The {name} header appears twice.", "{name} 请求头重复了。"),
        text!("Keep only one of the two.", "请只保留其中一个。"),
    )
}

fn carries_the_key(name: &str) -> Error {
    bad_header(
        text!(
            "The API key is already sent in the {name} header.",
            "API 密钥已经通过 {name} 请求头发送。"
        ),
        text!(
            "Remove that header, or add the provider without a key.",
            "请删除该请求头，或在添加服务商时不填写密钥。"
        ),
    )
}

fn malformed_workspace() -> Error {
    bad_header(
        text!(
            "The workspace ID contains a space or another character that is not allowed.",
            "工作区 ID 中含有空格或不应出现的字符。"
        ),
        text!(
            "Copy the ID from the Claude Console. It begins with wrkspc_.",
            "请从 Claude Console 复制该 ID，它以 wrkspc_ 开头。"
        ),
    )
}
