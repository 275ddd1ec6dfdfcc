//! Slips in the longer names of days and months, such as "thrusday".

use jiff::civil::Weekday::{Friday, Monday, Saturday, Sunday, Thursday, Tuesday, Wednesday};
use strsim::osa_distance;

use super::Word;

#[rustfmt::skip]
const NAMES: [(&str, Word); 14] = [
    ("monday", Word::Weekday(Monday)), ("tuesday", Word::Weekday(Tuesday)),
    ("wednesday", Word::Weekday(Wednesday)), ("thursday", Word::Weekday(Thursday)),
    ("friday", Word::Weekday(Friday)), ("saturday", Word::Weekday(Saturday)),
    ("sunday", Word::Weekday(Sunday)), ("tomorrow", Word::DaysAway(1)),
    ("january", Word::Month(1)), ("february", Word::Month(2)), ("september", Word::Month(9)),
    ("october", Word::Month(10)), ("november", Word::Month(11)), ("december", Word::Month(12)),
];
/// Words and names that are as near as a slip is.
const REAL_WORDS: &str = "sundry|sundae|sundar|sunda|frida|fridas|mondal|monay|sturdy|study|tomorrows|\
    someday|holiday|birthday|midday|faraday";

/// The name that a word is a slip for, or [`Word::Unread`] if it is only somewhat like a weekday.
pub(super) fn meant(word: &str) -> Option<Word> {
    if !(4..=11).contains(&word.len()) || REAL_WORDS.split('|').any(|real| real == word) {
        return None;
    }
    let alike = NAMES.iter().filter(|(name, _)| word.starts_with(&name[..1]));
    let mut alike: Vec<_> =
        alike.map(|(name, it)| (osa_distance(name, word), *name, *it)).collect();
    alike.sort_by_key(|(slips, ..)| *slips);
    let (slips, name, meaning) = *alike.first()?;
    let is_nearest = alike.get(1).is_none_or(|(next, ..)| *next > slips);
    let ends_alike = word.ends_with(&name[name.len() - 3..]);
    let allowed = if ends_alike && name.len() > 6 && !name.ends_with("ber") { 2 } else { 1 };
    if is_nearest && slips <= allowed {
        return Some(meaning);
    }
    let mut weekdays = alike.iter().filter(|(.., it)| !matches!(it, Word::Month(_)));
    let is_like = weekdays.any(|(slips, name, _)| {
        // A clipped name, such as "thsdy", has only lost letters.
        let is_clipped = word.ends_with("dy") && name.len() == word.len() + slips;
        name.starts_with(word) || *slips <= 3 && (word.ends_with("day") || is_clipped)
    });
    is_like.then_some(Word::Unread)
}
