//! Finds a forgotten text in other text, and puts a mark in its place.

mod edges;
mod json;
pub(super) mod marking;
mod needles;
mod paraphrase;
mod quoting;
mod retelling;

use std::cell::RefCell;

use base::{Result, is_cjk};

use self::{marking::mark, needles::Needles, paraphrase::Paraphrases, retelling::retellings};

/// A shorter string is inside a memory by chance.
const SHORTEST_PIECE: usize = 4;

/// Each way to scrub gives the text with marks in it, or nothing if it needs none. In JSON only
/// strings change.
pub(super) struct Words {
    texts: Vec<String>,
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
            texts: texts.to_vec(),
            all: Needles::new(texts)?,
            statements: Needles::new(&statements)?,
            retold: Needles::new(&retold)?,
            paraphrases: Paraphrases::new(texts)?,
        })
    }

    /// A quick test. If it says no, the words are not there.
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

    /// Quick. It covers both [`Self::scrub_retold`] and [`Self::scrub_reworded`].
    pub(super) fn may_be_retold_in(&self, text: &str) -> bool {
        self.retold.may_be_in(text) || self.paraphrases.may_share_a_word(text)
    }

    /// For a reply that was given the memory. The words stay where they quote one of `titles`.
    pub(super) fn scrub_retold(&self, text: &str, titles: &[&str]) -> Option<String> {
        json::rewrite(text, &|text| {
            let mut found = self.retold.find(text);
            let quoted = quoting::quotations(&self.all, text, titles);
            found.retain(|range| !quoted.contains(range));
            mark(text, found)
        })
    }

    /// For a reply that was given the memory, and may say it in its own way. Gives the reply without
    /// the sentences that may do so, and those sentences. A
    /// sentence that has the very words is left to [`Self::scrub`].
    pub(super) fn scrub_reworded(&self, text: &str) -> Option<(String, Vec<String>)> {
        let sentences = |text: &str| {
            let exact = self.all.find(text);
            let mut found = self.paraphrases.rewordings(text);
            found.retain(|sentence| {
                !exact.iter().any(|words| words.start < sentence.end && sentence.start < words.end)
            });
            found
        };
        let found = RefCell::new(Vec::new());
        let scrubbed = json::rewrite(text, &|text| {
            let ranges = sentences(text);
            found.borrow_mut().extend(ranges.iter().map(|range| text[range.clone()].to_owned()));
            mark(text, ranges)
        })?;
        Some((scrubbed, found.into_inner()))
    }

    /// Whether a string of this JSON is a part of a memory, as a masked phone number can be, or
    /// has nothing but its words.
    pub(super) fn has_a_piece(&self, json: &str) -> bool {
        let is_piece = |string: &str| {
            let is_inside = string.chars().count() >= SHORTEST_PIECE
                && self.texts.iter().any(|text| text.contains(string));
            let rest = self.scrub_loosely(string);
            is_inside || rest.is_some_and(|rest| !rest.contains(char::is_alphanumeric))
        };
        json::find(json, &|string| is_piece(string).then_some(())).is_some()
    }

    /// Scrubs a text only where it is a whole string or quotation, so that other memories stay.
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

/// A part of a word in a script that has spaces.
fn is_letter(character: char) -> bool {
    let is_accent = matches!(character, '\u{300}'..='\u{36F}');
    is_accent || (character.is_alphanumeric() && !is_cjk(character))
}
