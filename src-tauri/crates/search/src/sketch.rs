//! Vectors at a byte for each dimension. Comparing thousands is bound by reading them from memory,
//! so these take a quarter of the time, and far less where they fit the processor's cache.

use pulp::Arch;

use crate::embedding::{DIMENSIONS, Embedding};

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

    /// Its cosine with each of `others`, to within about 0.002.
    pub fn cosines(&self, others: &[Self]) -> Vec<f32> {
        let mut cosines = vec![0.0; others.len()];
        // Compiled for the widest instructions that this processor has.
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for (cosine, other) in cosines.iter_mut().zip(others) {
                    let pairs = self.steps.iter().zip(&other.steps);
                    let sum: i32 = pairs.map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
                    *cosine = sum as f32 * self.step * other.step;
                }
            },
        );
        cosines
    }
}
