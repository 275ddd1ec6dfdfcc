//! The files that a chat may use, and the tools for them.

mod reach;

use std::sync::Arc;

pub(crate) use self::reach::Reach;
use crate::Tool;

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    Vec::new()
}

/// The tools that a turn needs because of what is attached to its message.
pub(crate) fn tools_for_attachments(_run: &crate::Run) -> base::Result<Vec<String>> {
    Ok(Vec::new())
}
