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
    #[command(after_help = "A download that was stopped goes on from where it was.

Examples:
  factotum models fetch --chat
  factotum models fetch --chat Granite-3.3-2B
  factotum models fetch --from ~/Downloads/granite-embedding-107m-multilingual")]
    Fetch {
        /// Get the built-in chat model ready. It needs no key, and answers if no provider is set
        #[arg(long)]
        chat: bool,
        /// Which chat model, as `factotum models list` names it
        #[arg(requires = "chat")]
        name: Option<String>,
        /// A mirror's address, or a folder with the model's files [default: the source chosen in
        /// Settings, HF_ENDPOINT, or Hugging Face]
        #[arg(long, value_name = "SOURCE")]
        from: Option<String>,
    },
    /// Show which models are on this computer, and which can be downloaded
    List,
    /// Make a GGUF file of your own, or a built-in model that is here, the default model
    #[command(after_help = "The file is used where it is, and is never changed or deleted.

Examples:
  factotum models use ~/Models/my-model.gguf
  factotum models use SmolLM3-3B")]
    Use {
        #[arg(value_name = "FILE|NAME")]
        model: String,
    },
    /// Delete a downloaded model or part of one, or forget a file of your own
    Remove {
        /// As `factotum models list` names it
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
