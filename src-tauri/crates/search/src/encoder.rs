//! XLM-RoBERTa's encoder. The table of pieces is nine tenths of the model, so it stays in the file.
//! States are a row of [`DIMENSIONS`] values for each piece, one after another.

use std::{io::Result, path::Path};

use crate::{
    embedding::{DIMENSIONS, Embedding, dot},
    linear::Linear,
    tensors::TensorFile,
    tokenizer::Piece,
};

const LAYERS: usize = 6;
const HEAD_SIZE: usize = 32;
const WIDE: usize = 4 * DIMENSIONS;
const NORM_EPSILON: f32 = 1e-12;
const FIRST_POSITION: u32 = 2;
/// After this many layers a piece's state means its word in context, in any language. The layers
/// above blur it into the meaning of the whole text.
const WORD_LAYERS: usize = 4;

pub(crate) struct Encoder {
    weights: TensorFile,
    segment: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

struct Norm {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl Encoder {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let weights = TensorFile::open(path)?;
        let norm = |name: &str| -> Result<_> {
            let vector = |part| weights.vector(&format!("{name}.{part}"), DIMENSIONS);
            Ok(Norm { weight: vector("weight")?, bias: vector("bias")? })
        };
        let linear = |name: &str, inputs, outputs| -> Result<_> {
            let weight = weights.raw(&format!("{name}.weight"), &[outputs, inputs])?;
            Ok(Linear::new(&weight, weights.vector(&format!("{name}.bias"), outputs)?))
        };
        let layer = |index| {
            let name = |part| format!("encoder.layer.{index}.{part}");
            let square = |part| linear(&name(part), DIMENSIONS, DIMENSIONS);
            Ok(Layer {
                query: square("attention.self.query")?,
                key: square("attention.self.key")?,
                value: square("attention.self.value")?,
                attended: square("attention.output.dense")?,
                attended_norm: norm(&name("attention.output.LayerNorm"))?,
                widen: linear(&name("intermediate.dense"), DIMENSIONS, WIDE)?,
                narrow: linear(&name("output.dense"), WIDE, DIMENSIONS)?,
                output_norm: norm(&name("output.LayerNorm"))?,
            })
        };
        Ok(Self {
            segment: weights.row("embeddings.token_type_embeddings.weight", 0, DIMENSIONS)?,
            norm: norm("embeddings.LayerNorm")?,
            layers: (0..LAYERS).map(layer).collect::<Result<_>>()?,
            weights,
        })
    }

    pub(crate) fn encode(&self, pieces: &[Piece]) -> Result<Embedding> {
        let row = |table, row| self.weights.row(table, row, DIMENSIONS);
        let mut states = Vec::with_capacity(pieces.len() * DIMENSIONS);
        for (position, piece) in (FIRST_POSITION..).zip(pieces) {
            let mut word = row("embeddings.word_embeddings.weight", piece.id)?;
            add(&mut word, &row("embeddings.position_embeddings.weight", position)?, 1.0);
            states.extend(self.norm.of_sum(word, &self.segment));
        }
        let mut word_states = Vec::new();
        for (depth, layer) in (1..).zip(&self.layers) {
            // The text's vector is the first piece's last state, so no other is computed.
            let wanted = if depth == LAYERS { &states[..DIMENSIONS] } else { &states };
            states = layer.forward(wanted, &states);
            if depth == WORD_LAYERS {
                word_states.clone_from(&states);
            }
        }
        Ok(Embedding::new(states, pieces, &word_states))
    }
}

impl Layer {
    /// The next states of the `wanted` pieces, which attend to `all`.
    fn forward(&self, wanted: &[f32], all: &[f32]) -> Vec<f32> {
        let context =
            attend(&self.query.apply(wanted), &self.key.apply(all), &self.value.apply(all));
        let states = self.attended_norm.of_sum(self.attended.apply(&context), wanted);
        let mut wide = self.widen.apply(&states);
        wide.iter_mut().for_each(|value| *value = gelu(*value));
        self.output_norm.of_sum(self.narrow.apply(&wide), &states)
    }
}

impl Norm {
    fn of_sum(&self, mut states: Vec<f32>, other: &[f32]) -> Vec<f32> {
        add(&mut states, other, 1.0);
        for state in states.as_chunks_mut::<DIMENSIONS>().0 {
            let mean = state.iter().sum::<f32>() / DIMENSIONS as f32;
            state.iter_mut().for_each(|value| *value -= mean);
            let scale = (dot(state, state) / DIMENSIONS as f32 + NORM_EPSILON).sqrt().recip();
            for ((value, weight), bias) in state.iter_mut().zip(&self.weight).zip(&self.bias) {
                *value = *value * scale * weight + bias;
            }
        }
        states
    }
}

/// For each head of each query, the mean of the values, weighted by the likeness of their keys.
fn attend(queries: &[f32], keys: &[f32], values: &[f32]) -> Vec<f32> {
    const HEADS: usize = DIMENSIONS / HEAD_SIZE;
    let [queries, keys, values] = [queries, keys, values].map(|all| all.as_chunks::<HEAD_SIZE>().0);
    let (mut context, mut shares) = (vec![[0.0; HEAD_SIZE]; queries.len()], Vec::new());
    for head in 0..HEADS {
        let [keys, values] = [keys, values]
            .map(|all| all.iter().skip(head).step_by(HEADS).copied().collect::<Vec<_>>());
        for (query, context) in queries.iter().zip(&mut context).skip(head).step_by(HEADS) {
            shares.clear();
            shares.extend(keys.iter().map(|key| dot(query, key) / (HEAD_SIZE as f32).sqrt()));
            let highest = shares.iter().copied().fold(f32::MIN, f32::max);
            shares.iter_mut().for_each(|share| *share = (*share - highest).exp());
            let total: f32 = shares.iter().sum();
            for (value, share) in values.iter().zip(&shares) {
                add(context, value, share / total);
            }
        }
    }
    context.into_flattened()
}

fn add(sums: &mut [f32], values: &[f32], times: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += times * value);
}

/// With erf by Abramowitz and Stegun's formula 7.1.28, which is within 3e-7 and has no branch.
fn gelu(value: f32) -> f32 {
    const TERMS: [f32; 7] =
        [4.306_38e-5, 2.765_672e-4, 1.520_143e-4, 9.270_527e-3, 4.228_201e-2, 7.052_308e-2, 1.0];
    let x = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let erf = 1.0 - TERMS.iter().fold(0.0, |sum, term| sum * x + term).powi(-16);
    0.5 * (value + value.abs() * erf)
}
