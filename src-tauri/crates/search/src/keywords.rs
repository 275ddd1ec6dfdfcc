//! BM25. FTS5's own cannot serve: it counts all collections as one, and gives no weight to a term
//! that half the documents have, as any term of a small collection does.

use std::collections::HashSet;

use crate::terms::terms;

const SATURATION: f32 = 1.2;
const LENGTH_PENALTY: f32 = 0.75;
const MAX_QUERY_CHARACTERS: usize = 4_000;
const MAX_QUERY_TERMS: usize = 128;
/// Scoring costs by the document, and the commonest terms bring many and decide little.
const MAX_POSTINGS: u32 = 2_000;

/// A query's terms, with what one collection knows of them.
pub struct Keywords {
    /// Each with the number of documents that have it, rarest first.
    terms: Vec<(String, u32)>,
    documents: u32,
    mean_length: f32,
}

impl Keywords {
    /// `count` says how many of the collection's documents have a term.
    pub fn new<E>(
        query: &str,
        documents: u32,
        mean_length: f32,
        mut count: impl FnMut(&str) -> Result<u32, E>,
    ) -> Result<Self, E> {
        let query: String = query.chars().take(MAX_QUERY_CHARACTERS).collect();
        let mut seen = HashSet::new();
        let distinct = terms(&query).into_iter().filter(|term| seen.insert(term.clone()));
        let counted = distinct.take(MAX_QUERY_TERMS).map(|term| count(&term).map(|n| (term, n)));
        let mut terms = counted.collect::<Result<Vec<_>, E>>()?;
        terms.sort_by_key(|&(_, count)| count);
        Ok(Self { terms, documents, mean_length })
    }

    /// The terms to look up.
    pub fn telling(&self) -> impl Iterator<Item = &str> {
        let mut postings = 0;
        let known = self.terms.iter().filter(|(_, count)| *count > 0);
        known.map_while(move |(term, count)| {
            let is_first = postings == 0;
            postings += count;
            (is_first || postings <= MAX_POSTINGS).then_some(term.as_str())
        })
    }

    pub(crate) fn score(&self, document: &[&str]) -> f32 {
        let length = document.len() as f32 / self.mean_length.max(1.0);
        let damping = SATURATION * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length);
        let weigh = |(term, count): &(String, u32)| {
            let times = document.iter().filter(|found| *found == term).count() as f32;
            self.rarity(*count) * times * (SATURATION + 1.0) / (times + damping)
        };
        self.terms.iter().map(weigh).sum()
    }

    /// Whether a document shares enough with the query for it not to be chance: one word in a
    /// small collection, and two or so in a large one.
    pub(crate) fn is_relevant(&self, document: &[&str]) -> bool {
        let shared = self.terms.iter().filter(|(term, _)| document.contains(&term.as_str()));
        let weigh = |(term, count): &(String, u32)| {
            let is_one_character = term.chars().nth(1).is_none();
            self.rarity(*count) / self.rarity(1) * if is_one_character { 0.3 } else { 1.0 }
        };
        shared.map(weigh).sum::<f32>() > 0.5 + 0.17 * (self.documents.min(300) as f32).ln()
    }

    pub(crate) fn documents(&self) -> u32 {
        self.documents
    }

    fn rarity(&self, count: u32) -> f32 {
        ((self.documents as f32 + 1.0) / (count as f32 + 0.5)).ln()
    }
}
