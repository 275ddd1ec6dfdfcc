//! Commands on hooks.json. Each change to it announces `Topic::Hooks`.

use std::sync::Arc;

use base::Result;
use extensions::hooks::{self, HookFile, HookProblem};

use crate::commands::commands;

pub struct Hooks {
    pub(crate) hooks: Arc<hooks::Hooks>,
}

#[commands]
impl Hooks {
    #[command("hooks")]
    #[reads(Hooks)]
    fn file(&self) -> Result<HookFile> {
        self.hooks.file()
    }

    /// What is wrong with a text that is not yet saved.
    fn check_hooks(&self, text: String) -> Result<Vec<HookProblem>> {
        hooks::Hooks::check(&text)
    }

    /// `previous` is the text that was read, so that another program's edit is not overwritten.
    fn save_hooks(&self, text: String, previous: String) -> Result<()> {
        self.hooks.save(&text, &previous)
    }
}
