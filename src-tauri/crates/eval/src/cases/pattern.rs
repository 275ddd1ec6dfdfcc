//! How a case says what a value should be, leaving room for every right way to put it.

use serde::Deserialize;
use serde_json::Value;
use when::{Context, When, parse_when};

const ANY: &str = "any";
const NONE: &str = "none";

/// Each part must fit, and a part fits if one of its `|`-separated alternatives does.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Pattern(Vec<String>);

impl TryFrom<Value> for Pattern {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let part = |value: &Value| match value {
            Value::Null => Ok(NONE.to_owned()),
            Value::Array(_) | Value::Object(_) => Err("expected words, or a list of words"),
            _ if words(value).split('|').any(|one| one.trim().is_empty()) => {
                Err("an empty alternative would match anything; write `any` or `none`")
            }
            _ => Ok(words(value)),
        };
        match &value {
            Value::Array(parts) if parts.is_empty() => Ok(Self(vec![NONE.to_owned()])),
            Value::Array(parts) => parts.iter().map(part).collect::<Result<_, _>>().map(Self),
            one => Ok(Self(vec![part(one)?])),
        }
    }
}

impl Pattern {
    pub(crate) fn fits(&self, value: &Value, dates: &Context) -> bool {
        let given = plain(&words(value));
        let fits = |wanted: &str| match wanted {
            ANY => true,
            NONE => given.is_empty(),
            _ if wanted.starts_with("FREQ=") => given == plain(wanted),
            _ => match iso(wanted) {
                Some(when) => parse_when(&words(value), dates) == Ok(when),
                None => holds(&given, &plain(wanted)),
            },
        };
        self.0.iter().all(|part| part.split('|').map(str::trim).any(fits))
    }

    /// The first alternative of each part, unless it leaves the value open.
    pub(crate) fn example(&self) -> Vec<&str> {
        let firsts = self.0.iter().filter_map(|part| part.split('|').next());
        firsts.map(str::trim).filter(|first| ![ANY, NONE].contains(first)).collect()
    }

    /// Whether all that it asks for is written as a date.
    pub(crate) fn is_dates(&self) -> bool {
        let mut alternatives = self.0.iter().flat_map(|part| part.split('|')).map(str::trim);
        alternatives.all(|one| [ANY, NONE].contains(&one) || iso(one).is_some())
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0.join(" + "))
    }
}

/// A case's own dates are never words, whose meaning could change with the parser under test.
pub(crate) fn iso(text: &str) -> Option<When> {
    text.trim().replacen(' ', "T", 1).parse().ok()
}

/// A number is not found inside a longer one: 12 is not in 120.
fn holds(text: &str, part: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    text.match_indices(part).any(|(at, _)| {
        let runs_in = part.starts_with(is_digit) && text[..at].ends_with(is_digit);
        let runs_on = part.ends_with(is_digit) && text[at + part.len()..].starts_with(is_digit);
        !runs_in && !runs_on
    })
}

fn plain(text: &str) -> String {
    text.trim().to_lowercase().replace('’', "'")
}

pub(crate) fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
