//! Shell commands and scripts that the model writes.

use std::sync::Arc;

use crate::Tool;

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    Vec::new()
}
