//! Runs the built-in model in a worker process, since llama.cpp ends its process on an error.

mod engine;
mod failure;
mod machine;
mod model;
mod process;
mod protocol;
mod stored;
mod worker;

pub use engine::Engine;
pub use machine::check_machine;
pub use model::BuiltInModel;
pub use protocol::Facts;
pub use worker::serve_if_worker;
