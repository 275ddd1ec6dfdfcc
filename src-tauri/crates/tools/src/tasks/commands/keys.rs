//! Compares what the user said with a title, whatever the order and tense of the words.

use std::{collections::BTreeSet, sync::LazyLock};

use base::is_cjk;

use super::vocabulary::{FILLERS, PAST_TENSES};

/// Stemmed words, and single Chinese characters.
pub(super) type Keys = BTreeSet<String>;

pub(super) fn keys(text: &str) -> Keys {
    let is_pair = |term: &String| term.chars().filter(|&character| is_cjk(character)).count() > 1;
    let terms = search::terms(text).into_iter().filter(|term| !is_pair(term));
    let mut keys: Keys = terms.flat_map(|term| search::terms(present_tense(&term))).collect();
    // Search passes over these, but they are all that tells "plan A" from "plan D".
    let words = text.split(|character: char| !character.is_ascii_alphabetic()).skip(1);
    keys.extend(
        words.filter(|word| matches!(*word, "A" | "D" | "M" | "S" | "T")).map(String::from),
    );
    keys
}

/// The keys that say which task is meant.
pub(super) fn telling_keys(text: &str) -> Keys {
    static IDLE: LazyLock<Keys> = LazyLock::new(|| keys(FILLERS));
    &keys(text) - &IDLE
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
    let shared = wanted.intersection(&own).count();
    let missing = wanted.len() - shared;
    let is_all_said = telling_keys(title).is_subset(&keys(message));
    match (missing, is_all_said) {
        _ if shared == 0 => Fit::None,
        (0, true) => Fit::Whole,
        (0, false) => Fit::Within,
        (_, true) if missing <= shared => Fit::Covers,
        _ if missing <= shared * 2 => Fit::Near,
        _ => Fit::None,
    }
}
