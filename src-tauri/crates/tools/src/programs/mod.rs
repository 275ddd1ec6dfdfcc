//! Shell commands and scripts that the model writes.

mod script;
mod shell;

use crate::declare::{Declaration, declare};

/// How many characters of what a program gives back are kept for the person to read.
const MAX_SHOWN: usize = 4_000;

pub(crate) const TOOLS: &[Declaration] =
    &[declare::<shell::RunShell>(), declare::<script::RunScript>()];
