//! What can be told from a memory's words alone.

use std::{collections::HashSet, sync::LazyLock};

use base::{Error, Result, has_a_credential, text};
use regex::Regex;

const MAX_CHARACTERS: usize = 2_000;
/// The subject of every way to say where one lives, and to ask for it.
const PLACE: &str = "@place";
const PLACE_WORDS: &str = "city|town|location|城市|所在城市|所在地|地点|位置|地区";

/// A text as it is stored, or why it cannot be a memory.
pub(super) fn check(text: &str) -> Result<&str> {
    let text = text.trim();
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::new(
            "too_long",
            text!(
                "A memory can be at most {MAX_CHARACTERS} characters long.",
                "一条记忆最多 {MAX_CHARACTERS} 个字符。"
            ),
            text!("Save each fact as a separate memory.", "每条记忆只写一件事。"),
        ));
    }
    if !text.contains(char::is_alphanumeric) {
        return Err(Error::new(
            "empty_memory",
            text!("The memory is empty.", "记忆内容为空。"),
            text!("Write what to remember.", "请写下要记住的内容。"),
        ));
    }
    if has_a_credential(text) {
        return Err(Error::new(
            "secret",
            text!(
                "This looks like a password or a key. It was not saved, because memories are sent to the model.",
                "这看起来是密码或密钥。记忆会发送给模型，因此没有保存。"
            ),
            text!("Keep it in a password manager instead.", "请改用密码管理器保存。"),
        ));
    }
    Ok(text)
}

/// What "my X is…" or "I live in…" is about, as terms. A model may say "the user" for "I".
pub(super) fn subject(text: &str) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let place = format!(
            r"(?i)^(?:(?:i|(?:the )?user)(?: now| currently)? (?:lives?|moved|(?:am|is) based) (?:in|to) |i['’]m based in |(?:我|用户)(?:现在|目前)?(?:家?住在?|居住在|搬到了?|家在)|(?:my|(?:the )?user['’]s) (?:home |current )?(?:{PLACE_WORDS}) is |(?:我|用户)(?:所在)?的?(?:{PLACE_WORDS})[是在])"
        );
        let other = r"(?i)^(?:(?:my|(?:the )?user['’]s) ([^,.]{1,40}?) (?:is|are) |(?:我|用户)的?([^，。不]{1,10}?)是)";
        [&place, other].map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [place, other] = &*PATTERNS;
    if place.is_match(text) {
        return Some(PLACE.to_owned());
    }
    let found = other.captures(text)?;
    let terms = search::terms(found.get(1).or(found.get(2))?.as_str());
    (!terms.is_empty()).then(|| terms.join(" "))
}

/// The terms of a tool's description that could be a memory's subject.
pub(super) fn subjects_in(needs: &str) -> HashSet<String> {
    let mut terms = HashSet::from_iter(search::terms(needs));
    let is_named = |word| search::terms(word).iter().all(|term| terms.contains(term));
    if PLACE_WORDS.split('|').any(is_named) {
        terms.insert(PLACE.to_owned());
    }
    // Nearly every tool asks for the name of something, and hardly any for the user's.
    terms.remove("name");
    terms
}

pub(super) fn is_among(subject: &str, wanted: &HashSet<String>) -> bool {
    subject.split(' ').all(|term| wanted.contains(term))
}

/// The share of two texts' terms that both have.
pub(super) fn term_overlap(a: &str, b: &str) -> f32 {
    let [a, b] = [a, b].map(|text| HashSet::<_>::from_iter(search::terms(text)));
    a.intersection(&b).count() as f32 / a.union(&b).count().max(1) as f32
}

/// Whether `new` says nothing that `known` does not.
pub(super) fn repeats(new: &str, known: &str) -> bool {
    let known = search::terms(known);
    search::terms(new).iter().all(|term| known.contains(term))
}

/// Whether at least half of a text's terms are in another.
pub(super) fn is_mostly_in(text: &str, other: &str) -> bool {
    let (terms, other) = (search::terms(text), search::terms(other));
    2 * terms.iter().filter(|term| other.contains(term)).count() >= terms.len()
}
