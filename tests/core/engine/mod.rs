//! The real engine, on a model of 135 million parameters.

mod chat;
mod converting;
mod faults;
mod shaped;

use std::path::{Path, PathBuf};

use base::Result;
use engine::{BuiltInModel, Engine};
use factotum_tests::chat_model::{real_engine, tiny_model};
use llm::{Completion, Message, Model, Reply, Request, Shape, Tally};
use tempfile::TempDir;
use walkdir::WalkDir;

struct Bench {
    engine: Engine,
    model: BuiltInModel,
    file: PathBuf,
    models: TempDir,
}

impl Bench {
    async fn new() -> Self {
        let (file, models) = (tiny_model().await, TempDir::new().expect("a folder"));
        let engine = real_engine(models.path());
        Self { model: engine.model(file.clone(), "tiny".into()), engine, file, models }
    }

    async fn ask(&self, request: &Request) -> Completion {
        ask(&self.model, request).await.expect("an answer")
    }

    fn states(&self) -> Vec<PathBuf> {
        files_in(&self.models.path().join("states"))
    }
}

async fn ask(model: &BuiltInModel, request: &Request) -> Result<Completion> {
    model.complete(request, &mut drop, &mut Tally::default()).await
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

fn said(text: &str) -> Message {
    Message::Assistant(Reply { text: text.into(), ..Reply::default() })
}

fn question(text: &str) -> Request {
    Request { messages: vec![Message::user(text)], ..Request::default() }
}

fn command(message: &str) -> Request {
    let examples = [
        ("remind me to buy milk", "add buy milk"),
        ("I finished the report", "done the report"),
        ("remind me to call Sam", "add call Sam"),
        ("I finished the dishes", "done the dishes"),
    ];
    let examples =
        examples.into_iter().flat_map(|(user, reply)| [Message::user(user), said(reply)]);
    let grammar = r#"reply ::= ("add" | "done") (" " [a-z]+)+"#.into();
    Request {
        system: "Turn each message into a command.".into(),
        messages: examples.chain([Message::user(message)]).collect(),
        shape: Some(Shape { grammar, most_tokens: 30 }),
        ..Request::default()
    }
}
