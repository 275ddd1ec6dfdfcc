//! Talks to model providers. No other crate knows their wire formats.

mod address;
mod assembly;
mod calls;
mod chunk;
mod failure;
mod message;
mod model;
mod ollama;
mod overflow;
mod preset;
mod provider;
mod replay;
mod request;
mod responses;
mod retry;
mod schema;
mod think;
mod transport;
mod window;

pub use message::{
    Completion, Delta, Message, Reply, Request, Shape, Tally, ToolCall, ToolDefinition, Usage,
};
pub use model::{Model, Window};
pub use ollama::{Ollama, OllamaModel};
pub use preset::{PRESETS, Preset};
pub use provider::{Endpoint, Provider};
pub use retry::Patience;
