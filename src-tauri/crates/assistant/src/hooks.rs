//! Commands on hooks.json.

use crate::{Assistant, commands::commands};

commands! {
    HookCommand, HookReplies;
    blocking {
        fn hooks_placeholder() -> ();
    }
    awaited {}
}

impl Assistant {
    fn hooks_placeholder(&self) -> base::Result<()> {
        Ok(())
    }
}
