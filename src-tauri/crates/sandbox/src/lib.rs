//! Runs a model's commands and scripts, confined.

mod mounts;
mod process;
mod script;
mod shell;
mod tree;

pub use mounts::Folders;
pub use process::{Finished, Limits, run};
pub use script::{Script, Step};
pub use shell::Sandbox;
pub use tree::Tree;
