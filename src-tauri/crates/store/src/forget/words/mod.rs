//! Finds a forgotten text in other text, and puts a mark in its place.

mod edges;
mod json;
mod needles;
mod paraphrase;
mod retelling;

use std::ops::Range;

use base::{Result, is_cjk};

use self::{needles::Needles, paraphrase::Paraphrases, retelling::retellings};

/// What stands where words were erased. It needs no translation, and matches no search.
pub(super) const MARK: &str = "[…]";

/// Each way to scrub gives the text with marks in it, or nothing if it needs none. In JSON only
/// strings change.
pub(super) struct Words {
    all: Needles,
    /// Only the texts that are long enough not to be somewhere by chance.
    statements: Needles,
    /// The statements, and each as it would be told back to the user.
    retold: Needles,
    paraphrases: Paraphrases,
}

impl Words {
    pub(super) fn new(texts: &[String]) -> Result<Self> {
        let statements: Vec<_> = texts.iter().filter(|text| is_statement(text)).cloned().collect();
        let retold: Vec<_> = statements.iter().flat_map(|text| retellings(text)).collect();
        Ok(Self {
            all: Needles::new(texts)?,
            statements: Needles::new(&statements)?,
            retold: Needles::new(&retold)?,
            paraphrases: Paraphrases::new(texts),
        })
    }

    /// Quick, and never wrong when it says no.
    pub(super) fn may_be_in(&self, text: &str) -> bool {
        self.all.may_be_in(text)
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        self.scrub(text).is_some()
    }

    pub(super) fn scrub(&self, text: &str) -> Option<String> {
        self.may_be_in(text)
            .then(|| json::rewrite(text, &|text| mark(text, self.all.find(text))))?
    }

    pub(super) fn scrub_statements(&self, text: &str) -> Option<String> {
        let scrub = |text: &str| mark(text, self.statements.find(text));
        self.may_be_in(text).then(|| json::rewrite(text, &scrub))?
    }

    pub(super) fn may_be_retold_in(&self, text: &str) -> bool {
        self.retold.may_be_in(text)
    }

    /// For a reply that was given the memory.
    pub(super) fn scrub_retold(&self, text: &str) -> Option<String> {
        json::rewrite(text, &|text| mark(text, self.retold.find(text)))
    }

    /// Only where it is the whole of a string or of a quotation, and so no part of another memory.
    pub(super) fn scrub_copies(&self, text: &str) -> Option<String> {
        let scrub = |text: &str| {
            let mut found = self.all.find(text);
            found.retain(|range| {
                let before = text[..range.start].rsplit('“').next().unwrap_or_default();
                let after = text[range.end..].split('”').next().unwrap_or_default();
                !before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric)
            });
            mark(text, found)
        };
        self.may_be_in(text).then(|| json::rewrite(text, &scrub))?
    }

    /// Its words in any order too, for the turn that a memory came from.
    pub(super) fn scrub_loosely(&self, text: &str) -> Option<String> {
        json::rewrite(text, &|text| {
            let exact = mark(text, self.all.find(text));
            let rest = exact.as_deref().unwrap_or(text);
            let found = if json::is_code(rest) { Vec::new() } else { self.paraphrases.find(rest) };
            mark(rest, found).or(exact)
        })
    }

    /// The words with a little of what is around them.
    pub(super) fn excerpt(&self, text: &str) -> String {
        const AROUND: usize = 30;
        let Some((text, found)) =
            json::find(text, &|text| Some((text.to_owned(), self.all.find(text).first()?.clone())))
        else {
            return String::new();
        };
        let start = text[..found.start].char_indices().nth_back(AROUND).map(|(at, _)| at);
        let rest =
            base::one_line(&text[start.unwrap_or(0)..text.floor_char_boundary(found.end + 400)]);
        format!("{}{}", start.map_or("", |_| "…"), base::shorten(&rest, 4 * AROUND))
    }
}

/// Three words, or five Chinese characters.
fn is_statement(text: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || is_cjk(c));
    let words = words.filter(|word| word.contains(char::is_alphanumeric)).count();
    words * 5 + text.chars().filter(|&c| is_cjk(c)).count() * 3 >= 15
}

fn mark(text: &str, mut found: Vec<Range<usize>>) -> Option<String> {
    found.sort_by_key(|range| range.start);
    let (mut marked, mut reached) = (String::new(), 0);
    for range in &found {
        if range.start >= reached {
            marked.extend([&text[reached..range.start], MARK]);
        }
        reached = reached.max(range.end);
    }
    (!found.is_empty()).then(|| marked + &text[reached..])
}

/// A part of a word in a script that has spaces.
fn is_letter(character: char) -> bool {
    let is_accent = matches!(character, '\u{300}'..='\u{36F}');
    is_accent || (character.is_alphanumeric() && !is_cjk(character))
}
