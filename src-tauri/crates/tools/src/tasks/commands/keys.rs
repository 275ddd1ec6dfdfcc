//! Compares what the user said with a title, whatever the order and tense of the words.

use std::{collections::BTreeSet, sync::LazyLock};

use base::is_cjk;

use super::vocabulary::{COMMON_VERBS, FILLERS, NOUNS, PAST_TENSES, PLURAL_NOUNS, PROPERTIES};

/// Stemmed words, and single Chinese characters.
pub(super) type Keys = BTreeSet<String>;

pub(super) fn keys(text: &str) -> Keys {
    let is_pair = |term: &String| term.chars().filter(|&character| is_cjk(character)).count() > 1;
    let terms = search::terms(text).into_iter().filter(|term| !is_pair(term));
    let mut keys: Keys = terms.flat_map(|term| search::terms(present_tense(&term))).collect();
    // Search passes over some single letters, but they are all that tells "plan A" from "plan D".
    let last_word = text.trim_end().rsplit_once(' ').map(|(_, word)| word.to_lowercase());
    keys.extend(last_word.filter(|word| word.len() == 1 && word.chars().all(char::is_alphabetic)));
    keys
}

pub(super) fn clauses(message: &str) -> impl Iterator<Item = &str> {
    let sentences = message.split([',', '!', '?', ';', '，', '。', '！', '？', '；']);
    sentences.flat_map(|sentence| sentence.split(". "))
}

/// The keys that say which task is meant.
pub(super) fn telling_keys(text: &str) -> Keys {
    static IDLE: LazyLock<Keys> = LazyLock::new(|| keys(FILLERS));
    &keys(text) - &IDLE
}

/// As "hair" does "Haircut".
pub(super) fn only_begins_a_word(key: &str, words: &Keys) -> bool {
    key.len() >= 4
        && key.is_ascii()
        && !words.contains(key)
        && words.iter().any(|word| word.starts_with(key))
}

/// Whether `words` are the title with one thing put for another, as "the gas bill" is of "Pay the
/// water bill". That is another task, however alike the two are.
pub(super) fn is_a_substitution(title: &str, words: &str) -> bool {
    let (title, words) = (in_order(title), in_order(words));
    let differ = |own: &String, said: &String| !words.contains(own) && !title.contains(said);
    // What follows the verb, or what comes before a noun, tells one task from the next.
    title.windows(2).enumerate().any(|(place, own)| {
        let (same, other) = if place == 0 { (0, 1) } else { (1, 0) };
        words.windows(2).any(|said| own[same] == said[same] && differ(&own[other], &said[other]))
    })
}

/// Whether a word of the title owns something that is not in it, as in "I called Mum's doctor" when the
/// title is "Call Mum".
pub(super) fn is_of_something_else(title: &str, message: &str) -> bool {
    let (own, message) =
        (keys(title), message.to_lowercase().replace('’', "'").replace("'s ", "的"));
    message.match_indices('的').any(|(at, mark)| {
        let (before, after) = (&message[..at], &message[at + mark.len()..]);
        let mut general =
            [PROPERTIES, PLURAL_NOUNS, NOUNS].into_iter().flat_map(|list| list.split(','));
        let (before, spaced) = (search::phrases::spaced(before), search::phrases::spaced(after));
        let owner = keys(before.split_whitespace().next_back().unwrap_or_default());
        // In "the car's washed", the 's is a verb.
        let owned = spaced.split_whitespace().next().filter(|word| !word.ends_with("ed"));
        let owned = telling_keys(owned.unwrap_or_default());
        !owner.is_disjoint(&own)
            && !owned.is_empty()
            && owned.is_disjoint(&own)
            && !general.any(|word| after.starts_with(word))
    })
}

fn in_order(text: &str) -> Vec<String> {
    search::phrases::spaced(text).split_whitespace().flat_map(telling_keys).collect()
}

/// A title without its first word, which is usually a verb that many share.
pub(super) fn without_verb(title: &str) -> &str {
    match title.chars().next().filter(|&first| is_cjk(first)) {
        Some(first) => &title[first.len_utf8()..],
        None => title.split_once(' ').map_or(title, |(_, rest)| rest),
    }
}

fn present_tense(term: &str) -> &str {
    let mut verbs = PAST_TENSES.split(',').filter_map(|pair| pair.split_once(' '));
    verbs.find(|(past, _)| *past == term).map_or(term, |(_, present)| present)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    None,
    /// They share a good part, as "call Dad" and "Call Mum" do.
    Near,
    /// The message has the whole title, with a little more.
    Covers,
    /// The title has all of the name.
    Within,
    /// Both of those.
    Whole,
}

/// How well a title fits `name`, which is the part of `message` that names a task.
pub(super) fn fit(title: &str, name: &str, message: &str) -> Fit {
    let (own, wanted) = (keys(title), telling_keys(name));
    let shared =
        wanted.iter().filter(|key| own.contains(*key) || only_begins_a_word(key, &own)).count();
    let missing = wanted.len() - shared;
    let is_all_said = telling_keys(title).is_subset(&keys(message));
    match (missing, is_all_said) {
        _ if shared == 0 => Fit::None,
        (0, true) => Fit::Whole,
        (0, false) if wanted.is_subset(&keys(COMMON_VERBS)) => Fit::Near,
        (0, false) => Fit::Within,
        (_, true) if missing <= shared => Fit::Covers,
        _ if missing <= shared * 2 => Fit::Near,
        _ => Fit::None,
    }
}
