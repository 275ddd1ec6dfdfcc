//! Chooses the likeliest token that a grammar allows.

use base::{Error, Result};
use llama_cpp_2::{
    sampling::LlamaSampler,
    token::{LlamaToken, data::LlamaTokenData, data_array::LlamaTokenDataArray},
};

use super::weights::Weights;

/// Testing the whole vocabulary takes as long as writing a token, and is seldom needed.
const SHORTLIST: usize = 400;

/// A grammar, and how far into it the text has come.
pub(super) struct Grammar {
    sampler: LlamaSampler,
    end: LlamaToken,
}

impl Grammar {
    pub(super) fn new(weights: &Weights, rules: &str, root: &str) -> Result<Self> {
        let sampler =
            LlamaSampler::grammar(&weights.model, rules, root).map_err(Error::internal)?;
        Ok(Self { sampler, end: weights.model.vocab().eos() })
    }

    pub(super) fn best(&mut self, scores: &[f32]) -> Result<LlamaToken> {
        match self.allowed(likeliest(scores, 1)).first() {
            Some(best) => Ok(best.id()),
            None => Ok(self.choices(scores)?[0].id()),
        }
    }

    /// At least one allowed token, best first.
    pub(super) fn choices(&mut self, scores: &[f32]) -> Result<Vec<LlamaTokenData>> {
        [SHORTLIST, scores.len()]
            .into_iter()
            .map(|count| self.allowed(likeliest(scores, count)))
            .find(|allowed| !allowed.is_empty())
            .ok_or_else(|| Error::internal("the grammar allows no token"))
    }

    pub(super) fn accept(&mut self, token: LlamaToken) -> Result<()> {
        self.sampler.try_accept(token).map_err(Error::internal)
    }

    pub(super) fn is_complete(&mut self) -> bool {
        !self.allowed(vec![LlamaTokenData::new(self.end, 0.0, 0.0)]).is_empty()
    }

    fn allowed(&mut self, tokens: Vec<LlamaTokenData>) -> Vec<LlamaTokenData> {
        let mut tokens = LlamaTokenDataArray::new(tokens, false);
        self.sampler.apply(&mut tokens);
        tokens.data.retain(|token| token.logit().is_finite());
        tokens.data
    }
}

/// Best first.
pub(super) fn likeliest(scores: &[f32], count: usize) -> Vec<LlamaTokenData> {
    let best_first = |a: &(i32, f32), b: &(i32, f32)| b.1.total_cmp(&a.1);
    let mut ranked: Vec<_> = (0..).zip(scores.iter().copied()).collect();
    if count < ranked.len() {
        ranked.select_nth_unstable_by(count, best_first);
        ranked.truncate(count);
    }
    ranked.sort_unstable_by(best_first);
    ranked.into_iter().map(|(id, score)| LlamaTokenData::new(LlamaToken(id), score, 0.0)).collect()
}
