//! The multiplications that are nearly all of the model's work.
//!
//! A message is some twenty rows, so reading the weights costs as much as the arithmetic. They stay
//! in bfloat16, laid out once in the order that they are read. A general routine needs twice the
//! memory, and three times as long.

use pulp::{Arch, Simd, WithSimd, bytemuck::cast_slice};

/// How many rows are worked on together. Their sums fill the registers.
const ROWS: usize = 6;

pub(crate) struct Linear {
    processor: Arch,
    /// Outputs go in panels two vectors wide. A panel has one vector for each input, with the
    /// weights for its first half in the low bits and those for its second in the high.
    weights: Vec<u32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    /// `weights` has a row of inputs for each output.
    pub(crate) fn new(weights: &[u16], bias: Vec<f32>) -> Self {
        let (processor, inputs) = (Arch::new(), weights.len() / bias.len());
        let lanes = processor.dispatch(Lanes);
        let mut packed = vec![0; weights.len() / 2];
        for (output, row) in weights.chunks_exact(inputs).enumerate() {
            let panel = output / lanes / 2;
            let half = output / lanes % 2;
            let lane = output % lanes;
            let vectors = packed[panel * inputs * lanes..].chunks_exact_mut(lanes);
            for (vector, &weight) in vectors.zip(row) {
                vector[lane] |= u32::from(weight) << (16 * half);
            }
        }
        Self { processor, weights: packed, bias, inputs }
    }

    /// A row of outputs for each row of inputs.
    pub(crate) fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let count = rows.len() / self.inputs;
        let mut blocks = vec![[0.0; ROWS]; count.div_ceil(ROWS) * self.inputs];
        for (place, row) in rows.chunks_exact(self.inputs).enumerate() {
            let block = blocks[place / ROWS * self.inputs..].iter_mut();
            block.zip(row).for_each(|(column, value)| column[place % ROWS] = *value);
        }
        let mut outputs = self.bias.repeat(count);
        self.processor.dispatch(Product { linear: self, blocks: &blocks, outputs: &mut outputs });
        outputs
    }
}

struct Lanes;

impl WithSimd for Lanes {
    type Output = usize;

    fn with_simd<S: Simd>(self, _: S) -> usize {
        S::F32_LANES
    }
}

struct Product<'a> {
    linear: &'a Linear,
    /// For each [`ROWS`] rows, their values input by input.
    blocks: &'a [[f32; ROWS]],
    outputs: &'a mut [f32],
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Linear { weights, bias, inputs, .. } = self.linear;
        for (place, panel) in S::as_simd_u32s(weights).0.chunks_exact(*inputs).enumerate() {
            let outputs = self.outputs.chunks_mut(ROWS * bias.len());
            for (block, outputs) in self.blocks.chunks_exact(*inputs).zip(outputs) {
                let sums = multiply(simd, panel, block);
                for (row, sums) in outputs.chunks_exact_mut(bias.len()).zip(&sums) {
                    let row = row[place * 2 * S::F32_LANES..].iter_mut();
                    row.zip(cast_slice::<_, f32>(sums)).for_each(|(output, sum)| *output += sum);
                }
            }
        }
    }
}

#[inline(always)]
fn multiply<S: Simd>(simd: S, panel: &[S::u32s], block: &[[f32; ROWS]]) -> [[S::f32s; 2]; ROWS] {
    let mut sums = [[simd.splat_f32s(0.0); 2]; ROWS];
    let (shift, mask) = (simd.splat_u32s(16), simd.splat_u32s(0xFFFF_0000));
    for (&pairs, column) in panel.iter().zip(block) {
        // A bfloat16 is the upper half of an f32.
        let first = simd.transmute_f32s_u32s(simd.wrapping_dyn_shl_u32s(pairs, shift));
        let second = simd.transmute_f32s_u32s(simd.and_u32s(pairs, mask));
        for (sums, &value) in sums.iter_mut().zip(column) {
            let value = simd.splat_f32s(value);
            sums[0] = simd.mul_add_e_f32s(value, first, sums[0]);
            sums[1] = simd.mul_add_e_f32s(value, second, sums[1]);
        }
    }
    sums
}
