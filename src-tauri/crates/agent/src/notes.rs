//! Finding and reading documents in the indexed folders.

use std::sync::Arc;

use crate::Tool;

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    Vec::new()
}
