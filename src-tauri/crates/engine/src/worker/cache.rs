//! The tokens that the model has read, and what it expects after them.

use std::{num::NonZeroU32, path::Path, thread};

use base::{Error, Result};
use llama_cpp_2::{context::LlamaContext, llama_batch::LlamaBatch, token::LlamaToken};
use llama_cpp_sys_2::{LLAMA_FLASH_ATTN_TYPE_AUTO, LLAMA_FLASH_ATTN_TYPE_DISABLED};
use sysinfo::System;

use super::{
    line::Line,
    native,
    weights::{USES_GPU, Weights},
};
use crate::failure;

/// A larger one takes more memory, and is read no faster.
const BATCH: usize = 128;
/// Writing is bound by the memory's speed, which more threads than these do not raise.
const MOST_THREADS: usize = 8;

pub(super) struct Cache {
    weights: &'static Weights,
    context: LlamaContext<'static>,
    held: Vec<LlamaToken>,
}

impl Cache {
    pub(super) fn new(weights: &'static Weights, room: usize) -> Result<Self> {
        let threads = threads() as i32;
        // On a processor, flash attention has no quick path for a batch as short as a message.
        let flash =
            if USES_GPU { LLAMA_FLASH_ATTN_TYPE_AUTO } else { LLAMA_FLASH_ATTN_TYPE_DISABLED };
        let settings = native::stoppable_context()
            .with_n_ctx(NonZeroU32::new(room as u32))
            .with_n_batch(BATCH as u32)
            .with_n_ubatch(BATCH as u32)
            .with_n_threads(threads)
            .with_n_threads_batch(threads)
            .with_offload_kqv(USES_GPU)
            .with_op_offload(USES_GPU)
            .with_flash_attention_policy(flash);
        let context = weights.model.new_context(weights.backend, settings);
        Ok(Self { weights, context: context.map_err(|_| failure::out_of_memory())?, held: vec![] })
    }

    pub(super) fn room(&self) -> usize {
        self.context.n_ctx() as usize
    }

    pub(super) fn held(&self) -> &[LlamaToken] {
        &self.held
    }

    /// Forgets all but what `tokens` begin with, and tells how many tokens that leaves.
    pub(super) fn keep_shared(&mut self, tokens: &[LlamaToken]) -> usize {
        self.keep(self.held.iter().zip(tokens).take_while(|(held, token)| held == token).count());
        self.held.len()
    }

    /// A recurrent model cannot go back, and so forgets everything.
    fn keep(&mut self, count: usize) {
        self.held.truncate(count);
        if self.context.kv_cache_seq_rm(0, Some(self.held.len() as u32), None).is_err() {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.context.clear_kv_cache();
        self.held.clear();
    }

    /// Comes to hold exactly `tokens`, and tells how many of them it did not have to read.
    pub(super) fn read_only(&mut self, tokens: &[LlamaToken], line: &Line) -> Result<usize> {
        // The last token is read in any case, for the scores of what follows it.
        let kept = self.keep_shared(&tokens[..tokens.len().saturating_sub(1)]);
        self.read(&tokens[kept..], line).map(|()| kept)
    }

    pub(super) fn read(&mut self, tokens: &[LlamaToken], line: &Line) -> Result<()> {
        tokens.chunks(BATCH).try_for_each(|batch| self.read_batch(batch, line))
    }

    fn read_batch(&mut self, tokens: &[LlamaToken], line: &Line) -> Result<()> {
        line.check()?;
        let mut batch = LlamaBatch::new(tokens.len(), 1);
        for (index, token) in tokens.iter().enumerate() {
            let (position, is_last) = (self.held.len() + index, index + 1 == tokens.len());
            batch.add(*token, position as i32, &[0], is_last).map_err(Error::internal)?;
        }
        if let Err(cause) = self.context.decode(&mut batch) {
            self.keep(self.held.len());
            return line.check().and(Err(Error::internal(cause)));
        }
        self.held.extend(tokens);
        Ok(())
    }

    /// A score for each token of the vocabulary, to follow the last that was read.
    pub(super) fn scores(&self) -> Result<&[f32]> {
        let scores = self.context.get_logits_ith(-1);
        // Damage to the weights spreads to every score.
        if scores.first().is_none_or(|score| score.is_nan()) {
            return Err(failure::damaged(&self.weights.file));
        }
        Ok(scores)
    }

    pub(super) fn save(&self, path: &Path) -> bool {
        self.context.state_seq_save_file(path, 0, &self.held).is_ok()
    }

    /// Holds nothing afterwards unless the file was of exactly `tokens`.
    pub(super) fn restore(&mut self, path: &Path, tokens: &[LlamaToken]) -> bool {
        self.keep(0);
        match self.context.state_seq_load_file(path, 0, tokens.len()) {
            Ok((found, _)) if found == tokens => self.held = found,
            _ => self.clear(),
        }
        !self.held.is_empty()
    }
}

/// Two threads on one core would only wait for each other.
fn threads() -> usize {
    let allowed = thread::available_parallelism().map_or(1, usize::from);
    System::physical_core_count().map_or(allowed, |cores| cores.min(allowed)).clamp(1, MOST_THREADS)
}
