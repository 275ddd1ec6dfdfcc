//! How a window's `{"name", "args"}` reaches a method of a noun.

use std::sync::Arc;

use base::{Error, Result};
use futures::future::BoxFuture;
pub use macros::commands;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::bindings::Bindings;

/// A command as a window sends it.
#[derive(Clone)]
pub struct Command(pub Arc<Value>);

impl Command {
    pub fn name(&self) -> &str {
        self.0["name"].as_str().unwrap_or_default()
    }

    /// One that was left out is read as null.
    pub fn argument<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        T::deserialize(&self.0["args"][key])
            .map_err(|cause| Error::internal(format!("{key}: {cause}")))
    }
}

/// The work that a command asks for. It has not begun, and it may block.
pub type Reply = BoxFuture<'static, Result<Value>>;

/// A part that may answer commands. [`macro@commands`] implements it from an `impl` block.
pub trait Noun {
    /// Nothing if the command is not one of this noun's.
    fn reply_to(self: &Arc<Self>, _command: &Command) -> Option<Reply> {
        None
    }

    fn declare(_bindings: &mut Bindings) {}
}

/// Runs a command on a thread of its own, so that any command may wait for the disk or embed text.
pub async fn dispatch(
    command: Value,
    reply_to: impl FnOnce(&Command) -> Option<Reply>,
) -> Result<Value> {
    let command = Command(Arc::new(command));
    match reply_to(&command) {
        Some(reply) => base::apart(reply).await,
        None => Err(Error::internal(format!("there is no command called {}", command.name()))),
    }
}

pub fn to_json(reply: impl Serialize) -> Result<Value> {
    serde_json::to_value(reply).map_err(Error::internal)
}
