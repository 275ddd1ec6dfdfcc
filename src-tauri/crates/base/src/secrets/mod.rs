//! Finds what must not be shown, logged, remembered or sent: keys, and numbers that identify.
//!
//! A text is first decoded and normalised. A value is then known by its own shape, by the label
//! next to it, or by the heading of its column.

mod candidates;
mod codes;
mod labels;
mod links;
mod numbers;
mod reading;
mod shapes;
mod tables;
#[cfg(test)]
mod tests;
mod values;
mod words;

use std::{cmp::Reverse, ops::Range};

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use self::reading::Reading;
pub use self::values::{Rarity, rarity};

const HIDDEN: &str = "••••";
/// How many layers of JSON within JSON are decoded.
const LAYERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Sensitive {
    /// A key, a token, a private key or a password.
    Secret,
    Card,
    NationalId,
    Email,
    Phone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrivateValue {
    /// Where it is written.
    pub range: Range<usize>,
    pub kind: Sensitive,
    /// The value itself, with any JSON escapes decoded.
    pub value: String,
}

type Hit = (Range<usize>, Sensitive);

/// The parts of `text` that are of the `wanted` kinds, in order and not overlapping.
pub fn find_sensitive(text: &str, wanted: &[Sensitive]) -> Vec<(Range<usize>, Sensitive)> {
    private_values(text, wanted).into_iter().map(|found| (found.range, found.kind)).collect()
}

/// [`find_sensitive`], with each part's value.
pub fn private_values(text: &str, wanted: &[Sensitive]) -> Vec<PrivateValue> {
    find_in_layers(text, wanted, LAYERS)
}

fn find_in_layers(text: &str, wanted: &[Sensitive], layers: usize) -> Vec<PrivateValue> {
    let as_written =
        |(range, kind): Hit| PrivateValue { value: text[range.clone()].into(), range, kind };
    let mut found: Vec<_> = find_in_plain_text(text, wanted).into_iter().map(as_written).collect();
    let strings = if layers > 0 { reading::escaped_strings(text) } else { Vec::new() };
    let mut decoded_finds = Vec::new();
    // What was seen through the escapes is looked for again without them.
    found.retain_mut(|one| {
        let next = strings.partition_point(|(string, _)| string.end <= one.range.start);
        match strings.get(next) {
            Some((string, decoded)) if *string == one.range => {
                one.value.clone_from(&decoded.text);
                true
            }
            // The label of a string's first line is outside the string.
            Some((string, decoded))
                if string.start == one.range.start
                    && is_at_a_line_break(&text[one.range.end..]) =>
            {
                one.value = decoded.text.lines().next().unwrap_or_default().to_owned();
                true
            }
            Some((string, _)) => one.range.start < string.start,
            None => true,
        }
    });
    for (string, decoded) in &strings {
        for inner in find_in_layers(&decoded.text, wanted, layers - 1) {
            let Range { start, end } = decoded.source_of(inner.range);
            let range = string.start + start..string.start + end;
            decoded_finds.push(PrivateValue { range, ..inner });
        }
    }
    found.extend(decoded_finds);
    joined(text, found)
}

fn is_at_a_line_break(json: &str) -> bool {
    json.starts_with("\\n") || json.starts_with("\\r\\n")
}

/// Whether `text` has a password, a key or a code for an account. A code for a door, a gate, a safe
/// or an alarm does not count: it is masked like one, but people may want it remembered.
pub fn has_a_credential(text: &str) -> bool {
    let reading = Reading::normalised(text);
    let mut door_labels = labels::find(&reading.text);
    door_labels.retain(|label| label.is_for_a_door);
    let door_codes: Vec<_> = links::find(&reading.text, &door_labels)
        .into_iter()
        .map(|(range, _)| reading.source_of(range))
        .collect();
    let secrets = private_values(text, &[Sensitive::Secret]);
    secrets.iter().any(|secret| !door_codes.contains(&secret.range))
}

fn find_in_plain_text(text: &str, wanted: &[Sensitive]) -> Vec<Hit> {
    let reading = Reading::normalised(text);
    let normal = reading.text.as_str();
    let labels = labels::find(normal);
    let hits = [
        shapes::find(normal, wanted),
        codes::find_unlabelled(normal),
        numbers::find(normal, &labels),
        links::find(normal, &labels),
        tables::find(normal, &labels),
    ];
    let hits = hits.into_iter().flatten().filter(|(_, kind)| wanted.contains(kind));
    hits.map(|(range, kind)| (reading.source_of(range), kind)).collect()
}

/// Overlapping finds become one, so that no part of either is left out.
fn joined(text: &str, mut found: Vec<PrivateValue>) -> Vec<PrivateValue> {
    found.sort_by_key(|one| (one.range.start, Reverse(one.range.end), one.kind));
    found.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps && next.range.end > kept.range.end {
            kept.value.push_str(&text[kept.range.end..next.range.end]);
            kept.range.end = next.range.end;
            kept.kind = kept.kind.min(next.kind);
        }
        overlaps
    });
    found
}

/// `text` with dots for its secrets, card numbers and ID numbers.
pub fn hide_secrets(text: &str) -> String {
    let mut hidden = text.to_owned();
    let found = find_sensitive(text, &[Sensitive::Secret, Sensitive::Card, Sensitive::NationalId]);
    found.into_iter().rev().for_each(|(range, _)| hidden.replace_range(range, HIDDEN));
    hidden
}

/// [`hide_secrets`] for each string, and for any value under a name such as `password`.
pub fn hide_secrets_in(value: &Value) -> Value {
    match value {
        Value::String(text) => hide_secrets(text).into(),
        Value::Array(items) => items.iter().map(hide_secrets_in).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| {
                let is_secret = labels::names_a_secret(name);
                (name, if is_secret { HIDDEN.into() } else { hide_secrets_in(value) })
            })
            .collect(),
        _ => value.clone(),
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}
