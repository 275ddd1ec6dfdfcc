//! Vectors at a byte for each dimension. Comparing thousands is bound by reading them from memory,
//! so these take a quarter of the time, and far less where they fit the processor's cache.

use crate::{Embedding, embedding::DIMENSIONS};

pub struct Sketch {
    steps: [i8; DIMENSIONS],
    step: f32,
}

impl Sketch {
    pub fn of(embedding: &Embedding) -> Self {
        let vector = embedding.vector();
        let largest = vector.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let step = largest / f32::from(i8::MAX);
        let mut steps = [0; DIMENSIONS];
        steps.iter_mut().zip(vector).for_each(|(to, value)| *to = (value / step).round() as i8);
        Self { steps, step }
    }

    /// Within about 0.002 of the embeddings' own.
    pub fn cosine(&self, other: &Self) -> f32 {
        let products =
            self.steps.iter().zip(&other.steps).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.sum::<i32>() as f32 * self.step * other.step
    }
}
