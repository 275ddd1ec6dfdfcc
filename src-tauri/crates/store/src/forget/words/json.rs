//! Reaches the strings in JSON without writing the rest anew, so its numbers and layout stay.

use std::{cell::RefCell, ops::Range};

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::registry::{CODE_FIELDS, PATH_FIELDS};

type Rewrite<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Gives `rewrite` each string of JSON or JSON Lines that may be prose, or any other text whole.
pub(super) fn rewrite(text: &str, plain: Rewrite<'_>) -> Option<String> {
    if !is_json(text) {
        return plain(text);
    }
    let (mut rewritten, mut reached, mut field) = (String::new(), 0, String::new());
    for range in literals(text) {
        let Ok(string) = serde_json::from_str::<String>(&text[range.clone()]) else { continue };
        let is_name = text[range.end..].trim_start().starts_with(':');
        let follows_name = text[..range.start].trim_end().ends_with(':');
        let is_prose = if is_name {
            !is_code(&string)
        } else {
            is_prose(if follows_name { &field } else { "" }, &string)
        };
        if let Some(changed) = is_prose.then(|| rewrite(&string, plain)).flatten() {
            rewritten.extend([&text[reached..range.start], &Value::String(changed).to_string()]);
            reached = range.end;
        }
        if is_name {
            field = string;
        }
    }
    (reached > 0).then(|| rewritten + &text[reached..])
}

/// The first thing that `look` finds in the strings that [`rewrite`] would give it.
pub(super) fn find<T>(text: &str, look: &dyn Fn(&str) -> Option<T>) -> Option<T> {
    let found = RefCell::new(None);
    rewrite(text, &|text| {
        found.replace_with(|found| found.take().or_else(|| look(text)));
        None
    });
    found.into_inner()
}

/// Whether it could be a field's name, an id or an enum's value.
pub(super) fn is_code(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

fn is_prose(field: &str, string: &str) -> bool {
    let is_image = string.starts_with("data:") && string.contains(";base64,");
    !(is_image || PATH_FIELDS.contains(&field) || (CODE_FIELDS.contains(&field) && is_code(string)))
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '['])
        && Deserializer::from_str(text.trim_start_matches('\u{feff}'))
            .into_iter::<IgnoredAny>()
            .all(|value| value.is_ok())
}

/// Where the strings of valid JSON are, with their quotes.
fn literals(json: &str) -> impl Iterator<Item = Range<usize>> {
    let mut reached = 0;
    std::iter::from_fn(move || {
        let start = reached + json[reached..].find('"')?;
        let mut end = start + 1;
        loop {
            match json.as_bytes().get(end)? {
                b'"' => break,
                b'\\' => end += 2,
                _ => end += 1,
            }
        }
        reached = end + 1;
        Some(start..reached)
    })
}
