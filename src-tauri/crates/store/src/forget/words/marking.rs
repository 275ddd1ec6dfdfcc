//! Puts a mark in place of parts of a text, and keeps its Markdown balanced.

use std::ops::Range;

/// What stands where words were erased. It needs no translation, and matches no search.
pub(in crate::forget) const MARK: &str = "[…]";
/// Markdown's signs that come in pairs.
const PAIRED: [&str; 4] = ["***", "**", "*", "`"];

/// Gives nothing if nothing was `found`.
pub(super) fn mark(text: &str, found: Vec<Range<usize>>) -> Option<String> {
    if found.is_empty() {
        return None;
    }
    let mut marked = text.to_owned();
    // Going backwards leaves the earlier ranges where they were.
    for range in merged(found).into_iter().rev() {
        let (range, replacement) = balanced(&marked, range);
        marked.replace_range(range, &replacement);
    }
    Some(marked)
}

fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    let mut merged: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match merged.last_mut() {
            Some(last) if range.start < last.end => last.end = last.end.max(range.end),
            _ => merged.push(range),
        }
    }
    merged
}

/// What to replace, and with what. If the range has one sign of a pair, the other goes too where it
/// touches the range. Otherwise the one inside is kept beside the mark.
fn balanced(text: &str, mut range: Range<usize>) -> (Range<usize>, String) {
    let mut replacement = MARK.to_owned();
    let before = text[..range.start].rsplit('\n').next().unwrap_or_default();
    let after = text[range.end..].split('\n').next().unwrap_or_default();
    let inside = &text[range.clone()];
    for sign in PAIRED {
        if !has_unpaired(inside, sign) {
            continue;
        }
        if has_unpaired(before, sign) {
            if before.ends_with(sign) {
                range.start -= sign.len();
            } else {
                replacement.push_str(sign);
            }
        } else if has_unpaired(after, sign) {
            if after.starts_with(sign) {
                range.end += sign.len();
            } else {
                replacement.insert_str(0, sign);
            }
        }
        break;
    }
    (range, replacement)
}

fn has_unpaired(text: &str, sign: &str) -> bool {
    text.split(|character| !sign.contains(character)).filter(|run| *run == sign).count() % 2 == 1
}
