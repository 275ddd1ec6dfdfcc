//! `factotum models`: the built-in chat model, and the model that lets search go by meaning.

mod chat;
mod list;
mod progress;
mod search;

use assistant::Assistant;
use base::Result;
use clap::Subcommand;

use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Download the search model, or with --chat the built-in chat model too
    #[command(after_help = "If a download was interrupted, it resumes where it stopped.

Examples:
  factotum models fetch --chat
  factotum models fetch --chat Granite-3.3-2B
  factotum models fetch --from ~/Downloads/granite-embedding-107m-multilingual")]
    Fetch {
        /// Download and set up the built-in chat model. It needs no API key, and is used if you
        /// have no provider
        #[arg(long)]
        chat: bool,
        /// The chat model's name, as shown by `factotum models list`
        #[arg(requires = "chat")]
        name: Option<String>,
        /// A mirror's address, or a folder with the model's files [default: the source chosen in
        /// Settings, HF_ENDPOINT, or Hugging Face]
        #[arg(long, value_name = "SOURCE")]
        from: Option<String>,
    },
    /// Show which models are on this computer, and which can be downloaded
    List,
    /// Set the default model to a downloaded built-in model, or to your own GGUF file
    #[command(
        after_help = "Factotum reads the file from its current location, and never changes or deletes it.

Examples:
  factotum models use ~/Models/my-model.gguf
  factotum models use SmolLM3-3B"
    )]
    Use {
        /// A GGUF file, or a built-in model's name
        #[arg(value_name = "FILE|NAME")]
        model: String,
    },
    /// Delete a downloaded or partly downloaded model, or stop using a model file of your own
    Remove {
        /// The model's name, as shown by `factotum models list`
        name: String,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    match verb {
        Verb::Fetch { chat: true, name, from } => {
            chat::fetch(assistant, output, name.as_deref(), from.map(source).as_deref()).await
        }
        Verb::Fetch { from, .. } => search::fetch(assistant, output, from.map(source)).await,
        Verb::List => list::run(assistant, output),
        Verb::Use { model } => chat::choose(assistant, output, &model).await,
        Verb::Remove { name } if search::is_called(assistant, &name)? => {
            search::remove(assistant, output).await
        }
        Verb::Remove { name } => chat::remove(assistant, output, &name).await,
    }
}

/// The core takes only a folder's full path.
fn source(typed: String) -> String {
    let folder = std::path::absolute(&typed).ok().filter(|path| path.is_dir());
    folder.map_or(typed, |folder| folder.display().to_string())
}
