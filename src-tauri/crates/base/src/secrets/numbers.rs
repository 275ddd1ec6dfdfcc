//! Card and ID numbers that need no label.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    Hit, Sensitive,
    labels::{Announces, Label},
    pattern,
};

/// How many digits each group has, in the ways that cards are written.
const CARD_GROUPS: &[&[usize]] = &[
    &[4, 4, 4, 4, 3],
    &[4, 4, 4, 4],
    &[4, 4, 4, 3],
    &[4, 6, 5],
    &[4, 6, 4],
    &[4, 3, 3, 3],
    &[6, 13],
    &[8, 8],
    &[19],
    &[16],
    &[15],
    &[14],
    &[13],
];
const CHINESE_ID_GROUPS: &[&[usize]] = &[&[18], &[6, 8, 4], &[6, 4, 4, 4]];

/// The most bytes between a label and a number that is spread over several lines.
const NEAR_ITS_LABEL: usize = 24;

/// Digits that are written together.
#[derive(Clone)]
struct Group {
    range: Range<usize>,
    digits: usize,
}

pub(super) fn find(text: &str, labels: &[Label]) -> Vec<Hit> {
    static DIGITS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"[0-9]{3,}(?:(?: {1,2}| ?- ?|[._/\t]|[ -]?\r?\n[ >]{0,8})[0-9]+)*(?:[Xx](?-u:\b))?",
        )
    });
    let mut hits = Vec::new();
    for digits in DIGITS.find_iter(text).filter(|digits| digits.len() >= 11) {
        let groups = groups(text, digits.range());
        let mut found = numbers_among(text, &groups);
        if digits.as_str().contains('\n') {
            found.extend(numbers_among(text, &unwrapped(text, &groups)));
        }
        // A column of amounts or order numbers is no card, though some of its rows add up like one.
        found.retain(|(range, _)| match text[range.clone()].matches('\n').count() {
            0 => true,
            1 if *range == digits.range() || text[range.clone()].contains([' ', '-']) => true,
            _ => follows_a_label(range, labels),
        });
        hits.extend(found);
    }
    hits
}

fn numbers_among(text: &str, groups: &[Group]) -> Vec<Hit> {
    let mut hits = Vec::new();
    // A date or an amount may stand before or after the number, so each group may be its first.
    for first in 0..groups.len() {
        let written = |lengths: &[usize]| {
            let own = groups.get(first..first + lengths.len())?;
            let range = own.first()?.range.start..own.last()?.range.end;
            let fits = own.iter().map(|group| group.digits).eq(lengths.iter().copied());
            (fits && stands_apart(text, &range)).then_some(range)
        };
        let number = |layouts: &[&[usize]], is_valid: fn(&str) -> bool| {
            let mut ranges = layouts.iter().filter_map(|lengths| written(lengths));
            ranges.find(|range| is_valid(&text[range.clone()].replace(is_separator, "")))
        };
        let social = written(&[3, 2, 4]).filter(|range| is_social_security(text, range));
        if let Some(range) = number(CHINESE_ID_GROUPS, is_chinese_id).or(social) {
            hits.push((range, Sensitive::NationalId));
        }
        if let Some(range) = number(CARD_GROUPS, is_card) {
            hits.push((range, Sensitive::Card));
        }
    }
    hits
}

fn follows_a_label(number: &Range<usize>, labels: &[Label]) -> bool {
    let earlier = &labels[..labels.partition_point(|label| label.range.end <= number.start)];
    earlier.last().is_some_and(|label| {
        matches!(label.announces, Announces::Card | Announces::Id)
            && number.start - label.range.end <= NEAR_ITS_LABEL
    })
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric()
}

fn groups(text: &str, digits: Range<usize>) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut start = digits.start;
    for group in text[digits].split(is_separator) {
        if !group.is_empty() {
            groups.push(Group { range: start..start + group.len(), digits: group.len() });
        }
        start += group.len() + 1;
    }
    groups
}

/// The groups as they would be if each line had been broken in the middle of one.
fn unwrapped(text: &str, groups: &[Group]) -> Vec<Group> {
    let mut whole: Vec<Group> = Vec::new();
    for group in groups {
        match whole.last_mut() {
            Some(last) if text[last.range.end..group.range.start].contains('\n') => {
                last.range.end = group.range.end;
                last.digits += group.digits;
            }
            _ => whole.push(group.clone()),
        }
    }
    whole
}

/// Not a piece of a hash, a phone number or the decimals of a fraction. A word may touch it, as in
/// "visa4111…".
fn stands_apart(text: &str, number: &Range<usize>) -> bool {
    let (before, after) = (&text[..number.start], &text[number.end..]);
    let is_letter = |character: char| character.is_ascii_alphabetic();
    let is_digit = |character: char| character.is_ascii_digit();
    let is_fraction = before.strip_suffix('.').is_some_and(|whole| whole.ends_with(is_digit));
    let is_phone = before.ends_with('+') && text[number.clone()].matches(is_digit).count() == 13;
    !is_fraction
        && !is_phone
        && !before.trim_end_matches(is_letter).ends_with(is_digit)
        && !after.trim_start_matches(is_letter).starts_with(is_digit)
}

fn is_card(digits: &str) -> bool {
    let Some(issuer) = digits.get(..4).and_then(|issuer| issuer.parse::<u16>().ok()) else {
        return false;
    };
    let is_issued = match digits.len() {
        13 => matches!(issuer, 4000..=4999) && !is_barcode(digits),
        14 => matches!(issuer, 3000..=3059 | 3600..=3699 | 3800..=3999),
        15 => matches!(issuer, 3400..=3499 | 3700..=3799),
        16 => matches!(issuer, 2200..=2720 | 3000..=6999),
        _ => matches!(issuer, 6000..=6999),
    };
    is_issued && passes_luhn(digits)
}

fn passes_luhn(digits: &str) -> bool {
    let weighed = |(place, digit): (usize, char)| {
        let digit = digit.to_digit(10)?;
        Some(if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit })
    };
    let sum: Option<u32> = digits.chars().rev().enumerate().map(weighed).sum();
    sum.is_some_and(|sum| sum.is_multiple_of(10))
}

/// Whether the last digit is a valid EAN-13 check digit.
fn is_barcode(digits: &str) -> bool {
    let values = digits.chars().filter_map(|digit| digit.to_digit(10));
    let weighed = values.zip([1, 3].into_iter().cycle()).map(|(digit, weight)| digit * weight);
    weighed.sum::<u32>().is_multiple_of(10)
}

/// Checks the province and the date of birth, but not the check digit: a mistyped ID is still
/// private.
fn is_chinese_id(digits: &str) -> bool {
    let born = jiff::civil::Date::strptime("%Y%m%d", &digits[6..14]);
    matches!(
        digits[..2].parse(),
        Ok(11..=15 | 21..=23 | 31..=37 | 41..=46 | 50..=54 | 61..=65 | 71 | 81..=83)
    ) && born.is_ok_and(|born| (1900..2100).contains(&born.year()))
}

fn is_social_security(text: &str, number: &Range<usize>) -> bool {
    let written = &text[number.clone()];
    let is_part = text[..number.start].ends_with('-') || text[number.end..].starts_with('-');
    written.matches('-').count() == 2 && !written.starts_with('9') && !is_part
}
