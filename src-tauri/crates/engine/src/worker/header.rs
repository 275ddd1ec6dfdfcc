//! What can be learnt of a GGUF file without loading its weights.

use std::path::Path;

use base::Result;

use super::{
    backend,
    native::{self, Gguf},
    template::Template,
    weights::WINDOW,
};
use crate::{
    failure,
    protocol::{Facts, Header},
    stored::Identity,
};

pub(super) fn read(file: &Path) -> Result<Header> {
    Identity::of(file)?;
    let gguf = Gguf::read(file).ok_or_else(|| failure::damaged(file))?;
    let window = gguf.count(".context_length").map_or(WINDOW, |trained| trained.min(WINDOW));
    Ok(Header { parameters: gguf.parameters(), window })
}

pub(super) fn inspect(file: &Path, models: &Path) -> Result<Facts> {
    let parameters = read(file)?.parameters;
    backend::start(models);
    // This much already checks the architecture, the tokeniser, and that no tensor is cut off.
    let mut settings = native::model_defaults();
    settings.vocab_only = true;
    let model = native::load_model(file, settings).ok_or_else(|| failure::damaged(file))?;
    if parameters == 0 || Template::of(&model).is_none() {
        return Err(failure::not_for_chat(file));
    }
    let named = model.meta_val_str("general.name").ok().filter(|name| !name.trim().is_empty());
    let name = named.unwrap_or_else(|| file.file_stem().unwrap_or_default().display().to_string());
    Ok(Facts { name: base::shorten(&base::one_line(&name), 80), parameters })
}
