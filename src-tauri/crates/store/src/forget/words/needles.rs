//! Finds texts in other text, however they were spaced, quoted, cased or escaped.

use std::ops::Range;

use aho_corasick::AhoCorasick;
use base::{Error, Result, is_cjk};
use regex::Regex;

use super::{edges, is_letter};

/// These count as a space, so that neither Markdown nor typography hides a text.
const SEPARATORS: &str = ",.;:!?'\"`*()[]\\，。；：！？、‘’“”（）「」『』《》";
/// Words that these part are no one phrase, unless the text itself has them.
const STOPS: &str = ",.;:!?，。；：！？、\t";
/// A copy that was cut short with an ellipsis is known by this many of its first characters.
const HEAD: usize = 20;
/// For more texts than this, a sieve would let nearly everything through.
const MOST_SIEVED: usize = 300;

pub(super) struct Needles {
    heads: AhoCorasick,
    /// Each folded, with how many stops it had.
    texts: Vec<(String, usize)>,
    /// Folding is slow, so only text that this matches is folded.
    sieve: Option<Regex>,
}

impl Needles {
    pub(super) fn new(originals: &[String]) -> Result<Self> {
        let readings = originals.iter().flat_map(|text| {
            [false, true].map(|unescape| (Folded::new(text, unescape).text, stops(text)))
        });
        let mut texts: Vec<_> = readings.filter(|(text, _)| !text.is_empty()).collect();
        texts.sort();
        texts.dedup();
        let heads = texts.iter().map(|(text, _)| text.chars().take(HEAD).collect::<String>());
        let heads = AhoCorasick::new(heads).map_err(Error::internal)?;
        let patterns: Vec<_> = originals.iter().map(|text| sieve_for(text)).collect();
        let sieve = (patterns.len() <= MOST_SIEVED).then(|| Regex::new(&patterns.join("|")).ok());
        Ok(Self { heads, texts, sieve: sieve.flatten() })
    }

    pub(super) fn may_be_in(&self, text: &str) -> bool {
        !self.texts.is_empty() && self.sieve.as_ref().is_none_or(|sieve| sieve.is_match(text))
    }

    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        if !self.may_be_in(text) {
            return Vec::new();
        }
        let mut found = self.find_in(text, &Folded::new(text, false));
        if text.contains('\\') {
            found.extend(self.find_in(text, &Folded::new(text, true)));
        }
        found
    }

    fn find_in(&self, original: &str, Folded { text, places }: &Folded) -> Vec<Range<usize>> {
        let splits_a_word = |at: usize| {
            text[..at].chars().next_back().is_some_and(is_letter)
                && text[at..].starts_with(is_letter)
        };
        let whole = self.heads.find_overlapping_iter(text).filter_map(|head| {
            let (start, (needle, its_stops)) =
                (head.start(), &self.texts[head.pattern().as_usize()]);
            let pairs = text[start..].chars().zip(needle.chars());
            let end =
                start + pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum::<usize>();
            let is_whole = end - start == needle.len() && !splits_a_word(end);
            let is_cut = text[end..].trim_start().starts_with('…');
            let found = places[start].start..places[end - 1].end;
            let is_it = (is_whole || is_cut)
                && !splits_a_word(start)
                && stops(&original[found.clone()]) <= *its_stops
                && edges::stands_alone(original, &found);
            is_it.then_some(found)
        });
        whole.collect()
    }
}

/// Not those at the end, which are no part of what is found.
fn stops(text: &str) -> usize {
    text.trim_end_matches(|c| STOPS.contains(c)).matches(|c| STOPS.contains(c)).count()
}

/// A pattern for the words that a text begins with, with anything but words between them.
fn sieve_for(text: &str) -> String {
    const BETWEEN: &str = r"(?:[^0-9A-Za-z]|\\[bfnrt]|\\u[0-9a-f]{4})*";
    let head: Vec<_> = text.chars().take(HEAD).take_while(|&c| c != '\\').collect();
    let parts = head.chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    let parts = parts.filter(|part| part[0].is_alphanumeric()).map(|part| match *part {
        [letter] if is_cjk(letter) && letter <= '\u{FFFF}' => {
            format!(r"(?:{letter}|\\u{:04x})", u32::from(letter))
        }
        [letter] if !letter.is_ascii() => format!(r"(?:{letter}|\\u[0-9a-f]{{4}})"),
        _ => String::from_iter(part),
    });
    format!("(?i:{})", parts.collect::<Vec<_>>().join(BETWEEN))
}

/// Text in lower case with one space between words, and none next to Chinese.
struct Folded {
    text: String,
    /// For each byte, where its character was in the original.
    places: Vec<Range<usize>>,
}

impl Folded {
    /// With `unescape`, it reads `\n` and `\u676d` as JSON would, even in a fragment of it.
    fn new(original: &str, unescape: bool) -> Self {
        let mut folded = Self { text: String::new(), places: Vec::new() };
        let (mut at, mut apart, mut after_cjk) = (0, false, true);
        while let Some(plain) = original[at..].chars().next() {
            let escape = (unescape && plain == '\\').then(|| escaped(&original[at..])).flatten();
            let (character, length) = escape.unwrap_or((plain, plain.len_utf8()));
            if !character.is_alphanumeric()
                && (character.is_whitespace() || SEPARATORS.contains(character))
            {
                apart = true;
            } else {
                if apart && !after_cjk && !is_cjk(character) {
                    folded.text.push(' ');
                }
                folded.text.extend(character.to_lowercase());
                folded.places.resize(folded.text.len(), at..at + length);
                (apart, after_cjk) = (false, is_cjk(character));
            }
            at += length;
        }
        folded
    }
}

/// The character that a leading backslash escapes, and the escape's length.
fn escaped(text: &str) -> Option<(char, usize)> {
    [2, 6, 12].into_iter().find_map(|length| {
        let character = serde_json::from_str(&format!("\"{}\"", text.get(..length)?)).ok()?;
        // In JSON within JSON, the second backslash begins the real escape.
        Some(if character == '\\' { (character, 1) } else { (character, length) })
    })
}
