//! A loaded model, and its vocabulary.

use std::path::{Path, PathBuf};

use base::Result;
use llama_cpp_2::{llama_backend::LlamaBackend, model::LlamaModel, token::LlamaToken};

use super::{backend, native};
use crate::failure;

/// The cache of a chat this long is what fits in 2.7 GB with a model of 3 billion parameters.
pub(super) const WINDOW: u32 = 5120;

/// Metal. The graphics of an Intel Mac are no faster than its processor.
pub(super) const USES_GPU: bool = cfg!(all(target_os = "macos", target_arch = "aarch64"));

pub(super) struct Weights {
    pub(super) backend: &'static LlamaBackend,
    pub(super) model: LlamaModel,
    pub(super) file: PathBuf,
}

impl Weights {
    pub(super) fn load(file: &Path, models: &Path) -> Result<Self> {
        let backend = backend::start(models);
        let mut settings = native::model_defaults();
        settings.n_gpu_layers = if USES_GPU { i32::MAX } else { 0 };
        // Repacking suits the linked backend. The others are as quick on the file as it is, which
        // loads at once, and whose pages the system can share and take back.
        settings.use_extra_bufts = !USES_GPU && !backend.is_unpacked;
        if settings.use_extra_bufts {
            // Mapped as well as repacked, the weights would be in memory twice.
            settings.load_mode = llama_cpp_sys_2::LLAMA_LOAD_MODE_NONE;
        }
        let model = native::load_model(file, settings).ok_or_else(|| failure::damaged(file))?;
        Ok(Self { backend: &backend.llama, model, file: file.into() })
    }

    pub(super) fn window(&self) -> usize {
        WINDOW.min(self.model.n_ctx_train()) as usize
    }

    /// What every prompt begins with, which for many models is nothing.
    pub(super) fn beginning(&self) -> Vec<LlamaToken> {
        let vocabulary = self.model.vocab();
        vocabulary.should_add_bos().then(|| vocabulary.bos()).into_iter().collect()
    }

    /// The name of a control token in `text` stays plain text, so nobody can forge a turn.
    pub(super) fn tokens(&self, text: &str) -> Vec<LlamaToken> {
        self.model.vocab().tokenize(text.as_bytes(), false, false)
    }

    /// Only for the chat template's own text.
    pub(super) fn control_tokens(&self, text: &str) -> Vec<LlamaToken> {
        self.model.vocab().tokenize(text.as_bytes(), false, true)
    }

    /// It may be a part of a character.
    pub(super) fn bytes(&self, token: LlamaToken) -> Vec<u8> {
        self.model.vocab().token_to_piece(token, true, None)
    }
}
