//! Scores the documents that either index found, by meaning and keywords together.

use base::is_cjk;

use crate::{
    embedding::{DIMENSIONS, Embedding, dot, floats},
    keywords::Keywords,
};

/// The mean vectors of the requests beside them, which are about everything and so about nothing.
/// Some documents are near any request, and only nearness beyond that counts.
const ORDINARY_ENGLISH: &[u8] = include_bytes!("../ordinary/english.f32");
const ORDINARY_CHINESE: &[u8] = include_bytes!("../ordinary/chinese.f32");

/// The BM25 that scores one half when there is nothing else to go by.
const MIDDLING_KEYWORDS: f32 = 10.0;

/// A score is the cosine of query and document, plus each of these times its measure.
pub struct Weights {
    base: f32,
    /// The document's cosine with an ordinary request.
    ordinary: f32,
    /// Its mean cosine with the other candidates.
    typical: f32,
    /// BM25, as a share of the best candidate's.
    keywords: f32,
    /// The share of the query's words that have a counterpart in the document.
    asked: f32,
    /// The share of the document's words that have a counterpart in the query.
    said: f32,
}

impl Weights {
    /// For finding what can serve a request. One that is like the other candidates is the more
    /// general, and the likelier to serve.
    pub const ROUTING: Self =
        Self { base: 0.0, ordinary: -1.0, typical: 0.2, keywords: 0.04, asked: 0.1, said: 0.1 };
    /// For finding what answers a question. The candidates share its subject, so what sets one
    /// apart from the others decides.
    pub const RECALL: Self =
        Self { base: 0.4, ordinary: -0.3, typical: -0.7, keywords: 0.02, asked: 0.2, said: 0.0 };
}

pub struct Query<'a> {
    pub text: &'a str,
    pub keywords: &'a Keywords,
    pub embedding: Option<&'a Embedding>,
}

pub struct Candidate<'a> {
    pub key: &'a str,
    pub terms: Vec<&'a str>,
    pub embedding: Option<&'a Embedding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub key: String,
    /// From 0 to 1. With the model, a tenth is a wide lead.
    pub score: f32,
    /// The cosine of the two vectors, when both are there.
    pub similarity: Option<f32>,
    /// BM25.
    pub keywords: f32,
    /// Whether it is about what the query is about, and not merely the best that there is.
    pub relevant: bool,
}

/// What the model says of one candidate. See [`Weights`].
#[derive(Clone, Copy)]
struct Measures {
    similarity: f32,
    ordinary: f32,
    typical: f32,
    asked: f32,
    said: f32,
}

/// Best first; equals stay in their order.
pub fn rank(query: &Query, candidates: &[Candidate], weights: &Weights) -> Vec<Hit> {
    let measures = measure(query, candidates);
    let meanings: Vec<_> = measures.iter().flatten().map(|found| found.weigh(weights)).collect();
    // Stands in for the meaning of a document whose vector is still to come.
    let middling = meanings.iter().sum::<f32>() / meanings.len() as f32;
    let keywords: Vec<_> = candidates.iter().map(|one| query.keywords.score(&one.terms)).collect();
    let best_keywords = keywords.iter().copied().fold(MIDDLING_KEYWORDS, f32::max);

    let mut hits = Vec::new();
    for ((candidate, measures), keywords) in candidates.iter().zip(measures).zip(keywords) {
        let score = if meanings.is_empty() {
            keywords / (keywords + MIDDLING_KEYWORDS)
        } else {
            let meaning = measures.map_or(middling, |measures| measures.weigh(weights));
            (meaning + weights.keywords * keywords / best_keywords).clamp(0.0, 1.0)
        };
        let relevant = match measures {
            Some(measures) => measures.is_relevant(query.keywords.documents()),
            None => query.keywords.is_relevant(&candidate.terms),
        };
        let similarity = measures.map(|measures| measures.similarity);
        hits.push(Hit { key: candidate.key.to_owned(), score, similarity, keywords, relevant });
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    hits
}

fn measure(query: &Query, candidates: &[Candidate]) -> Vec<Option<Measures>> {
    let is_chinese = query.text.chars().any(is_cjk);
    let ordinary = floats(if is_chinese { ORDINARY_CHINESE } else { ORDINARY_ENGLISH });
    let (mut sum, mut count) = ([0.0; DIMENSIONS], 0);
    for embedding in candidates.iter().filter_map(|candidate| candidate.embedding) {
        sum.iter_mut().zip(embedding.vector()).for_each(|(sum, value)| *sum += value);
        count += 1;
    }
    let measure = |candidate: &Candidate| {
        let (asked, said) = query.embedding.zip(candidate.embedding)?;
        let ordinary = dot(&ordinary, said.vector());
        Some(Measures {
            similarity: asked.cosine(said),
            // An ordinary request takes the candidate's own place, so that one alone has company.
            typical: (dot(&sum, said.vector()) - 1.0 + ordinary) / count as f32,
            asked: asked.share_found_in(said),
            said: said.share_found_in(asked),
            ordinary,
        })
    };
    candidates.iter().map(measure).collect()
}

impl Measures {
    fn weigh(&self, weights: &Weights) -> f32 {
        weights.base
            + self.similarity
            + weights.ordinary * self.ordinary
            + weights.typical * self.typical
            + weights.asked * self.asked
            + weights.said * self.said
    }

    /// The more documents, the nearer the nearest comes by chance, so the bar rises with their
    /// number. It stops rising before it would shut out true answers.
    fn is_relevant(&self, documents: u32) -> bool {
        let evidence = self.similarity - 0.4 * self.ordinary + 0.4 * self.asked + 0.2 * self.said;
        evidence > 0.462 + 0.035 * (documents.min(100) as f32).ln()
    }
}
