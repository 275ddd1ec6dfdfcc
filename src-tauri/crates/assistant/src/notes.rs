//! Keeps the indexed folders fresh, and reports on them.

use crate::{Assistant, commands::commands};

commands! {
    NoteCommand, NoteReplies;
    blocking {
        fn notes_placeholder() -> ();
    }
    awaited {}
}

impl Assistant {
    fn notes_placeholder(&self) -> base::Result<()> {
        Ok(())
    }
}

pub(crate) struct NotePart {}

impl NotePart {
    pub(crate) fn new(_ground: &crate::Ground) -> Self {
        Self {}
    }
}

impl Assistant {
    /// Never returns.
    pub(crate) async fn keep_notes_indexed(&self) {}

    /// Brings the index up to date with the folders, for a process with no background work.
    pub(crate) async fn settle_notes(&self) -> base::Result<()> {
        Ok(())
    }
}
