//! Text to terms and to vectors, and the ranking of documents by both.

mod download;
mod embedder;
mod embedding;
mod encoder;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod keywords;
mod linear;
mod model;
pub mod phrases;
mod ranking;
mod sketch;
mod tensors;
mod terms;
mod tokenizer;

pub use download::{Source, take_turn};
pub use embedder::Embedder;
pub use embedding::Embedding;
pub use keywords::Keywords;
pub use model::{Model, Part, Release};
pub use ranking::{Candidate, Hit, Query, Weights, rank};
pub use sketch::Sketch;
pub use terms::{spell_out, terms};
