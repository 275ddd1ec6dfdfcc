//! Tells a word from the same letters inside another word, a number, a path or an address.

use std::ops::Range;

use base::is_cjk;
use icu_segmenter::WordSegmenter;

use super::is_letter;

/// This many Chinese characters do not stand together by chance.
const UNMISTAKABLE: usize = 5;
/// How many characters on each side decide where Chinese words begin.
const CONTEXT: usize = 8;

pub(super) fn stands_alone(text: &str, found: &Range<usize>) -> bool {
    let (before, word, after) = (&text[..found.start], &text[found.clone()], &text[found.end..]);
    !is_joined(word.chars().next(), before.chars().rev())
        && !is_joined(word.chars().next_back(), after.chars())
        && !is_in_a_path(before, after)
        && is_a_word_in_chinese(before, word, after)
}

/// As in `tea_time`, `tea-towel`, `tea.txt` and `3.14`. `beyond` leads away from the `edge`.
fn is_joined(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let (Some(edge), Some(joint), Some(next)) = (edge, beyond.next(), beyond.next()) else {
        return false;
    };
    match joint {
        '_' | '-' | '@' => is_letter(edge) && is_letter(next),
        '.' if next.is_ascii_lowercase() => is_letter(edge) && !edge.is_uppercase(),
        '.' | ',' | ':' | '/' => edge.is_ascii_digit() && next.is_ascii_digit(),
        _ => false,
    }
}

fn is_in_a_path(before: &str, after: &str) -> bool {
    let is_opening =
        |character: char| character.is_whitespace() || "\"'`(<“：，。；（".contains(character);
    let token = before.rsplit(is_opening).next().unwrap_or_default();
    let value = token.rsplit('=').next().unwrap_or_default();
    let is_rooted = ["/", "~/", "./", "../"].iter().any(|root| value.starts_with(root))
        || token.contains("://")
        || token.get(1..3) == Some(":\\");
    is_rooted || (before.ends_with('/') && after.starts_with('/'))
}

/// Chinese has no spaces, so the reading with fewer words is taken to be the right one:
/// 今天|晚上|海鲜 and not 今天|晚|上海|鲜.
fn is_a_word_in_chinese(before: &str, word: &str, after: &str) -> bool {
    thread_local! {
        static SEGMENTER: WordSegmenter = WordSegmenter::new_dictionary();
    }
    if !(1..UNMISTAKABLE).contains(&word.chars().filter(|&c| is_cjk(c)).count()) {
        return true;
    }
    let near: usize =
        before.chars().rev().take(CONTEXT).take_while(|&c| is_cjk(c)).map(char::len_utf8).sum();
    let before = &before[before.len() - near..];
    let after: String = after.chars().take(CONTEXT).take_while(|&c| is_cjk(c)).collect();
    let words =
        |text: &str| SEGMENTER.with(|segmenter| segmenter.segment_str(text).skip(1).count());
    words(before) + words(word) + words(&after) <= words(&format!("{before}{word}{after}"))
}
