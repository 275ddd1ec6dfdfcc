//! `factotum models`: the model that lets search go by meaning.

use assistant::{Assistant, Event};
use base::{Error, Result, text};
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Download the search model now, or go on with a download that stopped
    #[command(after_help = "Examples:
  factotum models fetch
  factotum models fetch --from ~/Downloads/granite-embedding-107m-multilingual")]
    Fetch {
        /// A mirror's address, or a folder with the model's files [default: the source chosen in
        /// Settings, HF_ENDPOINT, or Hugging Face]
        #[arg(long, value_name = "SOURCE")]
        from: Option<String>,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    let Verb::Fetch { from } = verb;
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}");
    let bar = ProgressBar::new(assistant.embedding().search_model()?.size)
        .with_style(style.map_err(Error::internal)?);
    let mut events = assistant.subscribe();
    let mut download = std::pin::pin!(fetch(assistant, from));
    let mut tenths = 0;
    let result = loop {
        tokio::select! {
            result = &mut download => break result,
            event = events.recv() => if let Ok(Event::Download { completed, total, .. }) = event {
                bar.set_position(completed);
                // With no terminal there is no bar, so a log gets a line now and then.
                let reached = completed * 10 / total;
                if bar.is_hidden() && reached > std::mem::replace(&mut tenths, reached) {
                    output.warn(&text!("Downloaded {reached}0%", "已下载 {reached}0%"));
                }
            },
        }
    };
    bar.finish_and_clear();
    result?;
    assistant.embedding().finish_indexing()?;
    let model = assistant.embedding().search_model()?;
    let folder = &model.folder;
    output.record(&model, || {
        text!("The search model is ready, in {folder}", "搜索模型已就绪，位于 {folder}")
    });
    Ok(())
}

async fn fetch(assistant: &Assistant, from: Option<String>) -> Result<()> {
    match from {
        None => assistant.embedding().download_search_model().await,
        Some(source) => {
            let folder = std::path::absolute(&source).ok().filter(|path| path.is_dir());
            let source = folder.map_or(source, |folder| folder.display().to_string());
            assistant.embedding().fetch_search_model(&source).await
        }
    }
}
