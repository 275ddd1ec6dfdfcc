//! Tells a quotation of a task's title from the same words said on their own.

use std::ops::Range;

use super::{is_letter, needles::Needles};

/// Where `text` has the words with a neighbour that they also have in one of the `titles`. If a
/// title has nothing but the words, every use of them may quote it.
pub(super) fn quotations(needles: &Needles, text: &str, titles: &[&str]) -> Vec<Range<usize>> {
    let mut in_titles = Vec::new();
    for title in titles {
        in_titles.extend(needles.find(title).iter().map(|found| neighbours(title, found)));
    }
    let mut found = needles.find(text);
    found.retain(|range| {
        let (before, after) = neighbours(text, range);
        in_titles.iter().any(|(its_before, its_after)| {
            (its_before.is_empty() && its_after.is_empty())
                || (!before.is_empty() && before == *its_before)
                || (!after.is_empty() && after == *its_after)
        })
    });
    found
}

/// The word before, spelt backwards, and the word after.
fn neighbours(text: &str, found: &Range<usize>) -> (String, String) {
    (first_word(text[..found.start].chars().rev()), first_word(text[found.end..].chars()))
}

/// In lower case. In Chinese it is one character.
fn first_word(characters: impl Iterator<Item = char>) -> String {
    let mut characters = characters.skip_while(|character| !character.is_alphanumeric());
    let mut word = String::from_iter(characters.next());
    if word.starts_with(is_letter) {
        word.extend(characters.take_while(|&character| is_letter(character)));
    }
    word.to_lowercase()
}
