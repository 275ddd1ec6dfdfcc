//! What the model makes of a text: a vector for the whole, and a signature for each word piece.

use crate::tokenizer::Piece;

pub(crate) const DIMENSIONS: usize = 384;
const SIGNATURE: usize = DIMENSIONS / 8;
/// Pieces that are likelier than e^-7, such as "the" and "的", say nothing of a text's subject.
const COMMON: f32 = 7.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Embedding {
    /// A vector of length one.
    vector: Vec<f32>,
    words: Vec<Word>,
}

/// Keeping only the sign of each dimension ranks as well as keeping it all, in a 32nd of the room.
#[derive(Clone, Debug, PartialEq)]
struct Word {
    signs: [u8; SIGNATURE],
    /// In tenths of a nat beyond [`COMMON`].
    rarity: u8,
}

impl Embedding {
    pub(crate) fn new(mut vector: Vec<f32>, pieces: &[Piece], states: &[f32]) -> Self {
        let length = dot(&vector, &vector).sqrt();
        vector.iter_mut().for_each(|value| *value /= length);
        let states = states.as_chunks::<DIMENSIONS>().0;
        let words = pieces.iter().zip(states).map(|(piece, state)| Word {
            signs: std::array::from_fn(|byte| {
                let values = &state[byte * 8..][..8];
                values.iter().fold(0, |signs, &value| signs << 1 | u8::from(value > 0.0))
            }),
            rarity: ((-piece.log_probability - COMMON) * 10.0) as u8,
        });
        Self { vector, words: words.filter(|word| word.rarity > 0).collect() }
    }

    pub fn from_bytes(vector: &[u8], words: &[u8]) -> Self {
        let word = |&[rarity, signs @ ..]: &[u8; SIGNATURE + 1]| Word { signs, rarity };
        Self { vector: floats(vector), words: words.as_chunks().0.iter().map(word).collect() }
    }

    pub fn vector(&self) -> &[f32] {
        &self.vector
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.vector, &other.vector)
    }

    /// The vector as sqlite-vec takes it.
    pub fn vector_bytes(&self) -> Vec<u8> {
        self.vector.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    pub fn word_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| [word.rarity].into_iter().chain(word.signs)).collect()
    }

    /// How much of what this text says has a counterpart in `other`, from 0 to 1: each word counts
    /// by its rarity and by its likeness to the nearest word there.
    pub(crate) fn share_found_in(&self, other: &Self) -> f32 {
        let (mut found, mut total) = (0.0, 0.0);
        for word in &self.words {
            let best = other.words.iter().map(|other| word.likeness(other)).fold(0.0, f32::max);
            found += f32::from(word.rarity) * best * best;
            total += f32::from(word.rarity);
        }
        found / f32::max(total, 1.0)
    }
}

impl Word {
    /// 1 for the same signs, and about 0 for unrelated ones.
    fn likeness(&self, other: &Self) -> f32 {
        let blocks = self.signs.as_chunks().0.iter().zip(other.signs.as_chunks().0);
        let unlike =
            |(a, b): (&_, &_)| (u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b)).count_ones();
        1.0 - 2.0 * blocks.map(unlike).sum::<u32>() as f32 / DIMENSIONS as f32
    }
}

/// For lengths that are a multiple of 16. Separate sums let the processor work on many at once.
#[inline]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    (0..4).map(|lane| sums[lane] + sums[lane + 4] + sums[lane + 8] + sums[lane + 12]).sum()
}

pub(crate) fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}
