//! Reading a web page.

use std::sync::Arc;

use crate::Tool;

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    Vec::new()
}
