//! Commands on granted folders, attachments and the files that a chat makes.

use crate::{Assistant, commands::commands};

commands! {
    FileCommand, FileReplies;
    blocking {
        fn files_placeholder() -> ();
    }
    awaited {}
}

impl Assistant {
    fn files_placeholder(&self) -> base::Result<()> {
        Ok(())
    }
}
