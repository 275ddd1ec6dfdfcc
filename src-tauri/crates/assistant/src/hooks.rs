//! Commands on hooks.json. Each change to it announces `Topic::Hooks`.

use base::Result;
use extensions::hooks::{HookFile, HookProblem, Hooks};

use crate::{Assistant, commands::commands};

commands! {
    HookCommand, HookReplies;
    blocking {
        fn hooks() -> HookFile;
        fn check_hooks(text: String) -> Vec<HookProblem>;
        fn save_hooks(text: String, previous: String) -> ();
    }
    awaited {}
}

impl Assistant {
    fn hooks(&self) -> Result<HookFile> {
        self.0.hooks.file()
    }

    /// What is wrong with a text that is not yet saved.
    fn check_hooks(&self, text: String) -> Result<Vec<HookProblem>> {
        Hooks::check(&text)
    }

    /// `previous` is the text that was read, so that another program's edit is not overwritten.
    fn save_hooks(&self, text: String, previous: String) -> Result<()> {
        self.0.hooks.save(&text, &previous)
    }
}
