//! Fetching and removing the search model.

use assistant::{Assistant, Event};
use base::{Result, text};

use super::progress::Progress;
use crate::output::Output;

pub(super) async fn fetch(
    assistant: &Assistant,
    output: &mut Output,
    source: Option<String>,
) -> Result<()> {
    let (embedding, mut events) = (assistant.embedding(), assistant.subscribe());
    let mut download = std::pin::pin!(async {
        match &source {
            Some(source) => embedding.fetch_search_model(source).await,
            None => embedding.download_search_model().await,
        }
    });
    let mut progress = Progress::of_download()?;
    loop {
        tokio::select! {
            result = &mut download => break result?,
            event = events.recv() => if let Ok(Event::Download { completed, total, .. }) = event {
                progress.show(output, completed, total);
            },
        }
    }
    drop(progress);
    embedding.finish_indexing()?;
    let model = embedding.search_model()?;
    let folder = &model.folder;
    output.record(&model, || {
        text!("The search model is ready, in {folder}", "搜索模型已就绪，位于 {folder}")
    });
    Ok(())
}

pub(super) fn is_called(assistant: &Assistant, name: &str) -> Result<bool> {
    let names = ["search", assistant.embedding().search_model()?.name];
    Ok(names.iter().any(|known| known.eq_ignore_ascii_case(name.trim())))
}

pub(super) async fn remove(assistant: &Assistant, output: &mut Output) -> Result<()> {
    assistant.embedding().remove_search_model().await?;
    output.record(&assistant.embedding().search_model()?, || {
        text!(
            "The search model has been removed. Search now uses keywords only.",
            "搜索模型已移除，现在按关键词搜索。"
        )
    });
    Ok(())
}
