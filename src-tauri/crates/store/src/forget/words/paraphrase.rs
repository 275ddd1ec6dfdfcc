//! Finds where a text says a memory in another order or form: "I moved to Leeds" for "My city is
//! Leeds". A sentence that merely shares an everyday word with it, such as a line of a meal plan,
//! is left alone.

use std::{collections::BTreeSet, ops::Range, sync::LazyLock};

use aho_corasick::AhoCorasick;
use base::{Error, Result, is_cjk};
use regex::Regex;

use super::is_letter;

/// These are in many memories and say nothing of any.
const FILLERS: &str = "user like prefer love want always usually never 用户 喜欢";
/// These have capitals, and are no names.
const CALENDAR: &str = "monday tuesday wednesday thursday friday saturday sunday january february \
    march april june july august september october november december";
/// From these lengths on, a word or a run of Chinese characters is telling by itself.
const RARE_LETTERS: usize = 10;
const RARE_DIGITS: usize = 4;
const RARE_CHARACTERS: usize = 3;

pub(super) struct Paraphrases {
    gists: Vec<Gist>,
    /// Finds how the words of the gists begin, but for the names of days and months.
    sieve: AhoCorasick,
}

struct Gist {
    terms: BTreeSet<String>,
    /// Names and long numbers.
    telling: BTreeSet<String>,
}

/// A word, or a pair of Chinese characters, with the term that stands for it.
struct Unit {
    range: Range<usize>,
    term: String,
}

impl Paraphrases {
    pub(super) fn new(texts: &[String]) -> Result<Self> {
        let gists: Vec<_> = texts.iter().map(|text| Gist::of(text)).collect();
        let terms = gists.iter().flat_map(|gist| &gist.terms);
        let terms: BTreeSet<_> = terms.filter(|term| !is_calendar(term)).cloned().collect();
        // A stem may end in a letter that its word lacks, as `allergi` and `bake` do.
        let starts = terms.iter().map(|term| term.strip_suffix(['i', 'e']).unwrap_or(term));
        let sieve = AhoCorasick::builder().ascii_case_insensitive(true).build(starts);
        Ok(Self { sieve: sieve.map_err(Error::internal)?, gists })
    }

    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for Range { start, end } in sentences(text) {
            let sentence = &text[start..end];
            let units = units(sentence);
            let ranges = self.gists.iter().flat_map(|gist| gist.find(sentence, &units));
            found.extend(ranges.map(|range| start + range.start..start + range.end));
        }
        found.retain(|range| super::edges::stands_alone(text, range));
        found
    }

    pub(super) fn may_share_a_word(&self, text: &str) -> bool {
        self.sieve.is_match(text)
    }

    /// The sentences that may say a memory in other words.
    pub(super) fn rewordings(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = sentences(text);
        found.retain(|range| {
            let sentence = &text[range.clone()];
            self.may_share_a_word(sentence) && {
                let units = units(sentence);
                self.gists.iter().any(|gist| gist.is_echoed_by(&units))
            }
        });
        found
    }
}

/// Each from its first letter or digit to its last.
fn sentences(text: &str) -> Vec<Range<usize>> {
    /// A dot inside a number or an address ends nothing.
    static SENTENCE_END: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[\n!?;。！？；]|\.[*_)"”]*\s"#).expect("a valid pattern"));
    let is_sign = |character: char| !character.is_alphanumeric();
    let ends = SENTENCE_END.find_iter(text).map(|end| end.end()).chain([text.len()]);
    let (mut found, mut begun) = (Vec::new(), 0);
    for end in ends {
        let rest = text[begun..end].trim_start_matches(is_sign);
        let start = end - rest.len();
        found.push(start..start + rest.trim_end_matches(is_sign).len());
        begun = end;
    }
    found
}

impl Gist {
    fn of(text: &str) -> Self {
        let units = units(text);
        let is_telling = |unit: &&Unit| {
            let word = &text[unit.range.clone()];
            // The first word has a capital anyway, and is a name in "Mira is" and "Mira's".
            let next = text[unit.range.end..].split_whitespace().next().unwrap_or_default();
            let is_name = word.starts_with(char::is_uppercase)
                && (unit.range.start > 0 || next.ends_with('s'));
            let is_rare = word.chars().count() >= RARE_LETTERS
                || word.chars().filter(char::is_ascii_digit).count() >= RARE_DIGITS;
            (is_name || is_rare) && !is_calendar(&unit.term)
        };
        Self {
            telling: units.iter().filter(is_telling).map(|unit| unit.term.clone()).collect(),
            terms: units.into_iter().map(|unit| unit.term).collect(),
        }
    }

    /// One everyday word in common is chance, unless the memory has no other.
    fn is_echoed_by(&self, units: &[Unit]) -> bool {
        let terms = units.iter().map(|unit| &unit.term);
        let shared: BTreeSet<_> =
            terms.filter(|term| self.terms.contains(*term) && !is_calendar(term)).collect();
        shared.len() >= self.terms.len().clamp(1, 2)
            || shared.iter().any(|term| self.telling.contains(*term))
    }

    /// All of its words in a sentence that has half of them, and otherwise only the telling ones.
    fn find(&self, sentence: &str, units: &[Unit]) -> Vec<Range<usize>> {
        let shared: Vec<_> = units.iter().filter(|unit| self.terms.contains(&unit.term)).collect();
        let terms = BTreeSet::from_iter(shared.iter().map(|unit| &unit.term));
        let says_it =
            2 * terms.len() >= self.terms.len() && !terms.iter().all(|term| is_calendar(term));
        // Neighbours become one run, and so one mark.
        let runs = shared.chunk_by(|a, b| {
            sentence.get(a.range.end..b.range.start).is_none_or(|between| between.trim().is_empty())
        });
        let runs = runs.filter_map(|run| {
            let range = run.first()?.range.start..run.last()?.range.end;
            let characters = sentence[range.clone()].chars().filter(|&c| is_cjk(c)).count();
            let is_telling = characters >= RARE_CHARACTERS
                || run.iter().any(|unit| self.telling.contains(&unit.term));
            (says_it || is_telling).then_some(range)
        });
        runs.collect()
    }
}

/// Without the words that search ignores.
fn units(text: &str) -> Vec<Unit> {
    static IGNORED: LazyLock<Vec<String>> = LazyLock::new(|| search::terms(FILLERS));
    let characters: Vec<_> = text.char_indices().collect();
    let span = |run: &[(usize, char)]| {
        let (last, character) = run[run.len() - 1];
        run[0].0..last + character.len_utf8()
    };
    let mut units = Vec::new();
    for run in characters.chunk_by(|a, b| is_letter(a.1) && is_letter(b.1)) {
        let range = span(run);
        let term = is_letter(run[0].1).then(|| search::terms(&text[range.clone()]).pop()).flatten();
        units.extend(term.map(|term| Unit { range, term }));
    }
    for pair in characters.windows(2).filter(|pair| pair.iter().all(|&(_, c)| is_cjk(c))) {
        let (range, term) = (span(pair), text[span(pair)].to_owned());
        if search::terms(&term).contains(&term) {
            units.push(Unit { range, term });
        }
    }
    units.retain(|unit| !IGNORED.contains(&unit.term));
    units.sort_by_key(|unit| unit.range.start);
    units
}

fn is_calendar(term: &String) -> bool {
    static TERMS: LazyLock<Vec<String>> = LazyLock::new(|| search::terms(CALENDAR));
    TERMS.contains(term)
}
