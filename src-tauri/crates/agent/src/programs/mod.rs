//! Shell commands and scripts that the model writes.

mod script;
mod shell;

use std::sync::Arc;

use crate::{Tool, builtin::tool};

/// How many characters of what a program gives back are kept for the person to read.
const MAX_SHOWN: usize = 4_000;

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    vec![tool::<shell::RunShell>(), tool::<script::RunScript>()]
}
