//! How much text costs, without any one model's tokeniser.

use crate::text::is_cjk;

/// In twelfths of a token. Chinese costs about four times as much a character as English.
fn cost(character: char) -> usize {
    match character {
        'a'..='z' | 'A'..='Z' | ' ' => 3,
        '0'..='9' => 7,
        _ if character.is_ascii() => 6,
        _ if is_cjk(character) => 12,
        _ => 4 * character.len_utf8() + 2,
    }
}

pub fn estimate_tokens(text: &str) -> usize {
    text.chars().map(cost).sum::<usize>().div_ceil(12)
}

/// The longest start of `text` that fits in `tokens`.
pub fn head(text: &str, tokens: usize) -> &str {
    &text[..fitting(text.chars(), tokens)]
}

/// The longest end of `text` that fits in `tokens`.
pub fn tail(text: &str, tokens: usize) -> &str {
    &text[text.len() - fitting(text.chars().rev(), tokens)..]
}

/// How many bytes fit in `tokens`. No word is split, since masking would not recognise half a key.
fn fitting(characters: impl Iterator<Item = char>, tokens: usize) -> usize {
    const LONGEST_WORD: usize = 300;
    let mut spent = 0;
    let mut length = 0;
    let mut word = 0;
    for character in characters {
        let in_word = character.is_ascii_alphanumeric() || "-_+/=".contains(character);
        spent += cost(character);
        if spent > tokens.saturating_mul(12) {
            let splits = in_word && word < length.min(LONGEST_WORD);
            return if splits { length - word } else { length };
        }
        length += character.len_utf8();
        word = if in_word { word + 1 } else { 0 };
    }
    length
}
