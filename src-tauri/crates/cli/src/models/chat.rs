//! Getting, choosing and removing the built-in chat model.

use std::path::Path;

use assistant::{Assistant, BuiltInModel, BuiltInState, Getting};
use base::{Result, Text, text};
use indicatif::DecimalBytes;

use super::{list::chat_line, progress::Progress};
use crate::output::{Output, explained};

pub(super) async fn fetch(
    assistant: &Assistant,
    output: &mut Output,
    name: Option<&str>,
    source: Option<&str>,
) -> Result<()> {
    let getting = assistant.providers().get_built_in_model(name, source)?;
    let name = follow(assistant, output, getting).await?;
    if let Some(problem) = assistant.embedding().search_model()?.problem {
        output.warn(&explained(&problem));
    }
    assistant.embedding().finish_indexing()?;
    announce(assistant, output, &name)
}

pub(super) async fn choose(assistant: &Assistant, output: &mut Output, model: &str) -> Result<()> {
    let (providers, file) = (assistant.providers(), Path::new(model));
    if !file.is_file() && providers.use_built_in_model(model)? {
        return announce(assistant, output, &providers.built_in_default()?.unwrap_or_default());
    }
    let name = follow(assistant, output, providers.get_model_file(file).await?).await?;
    announce(assistant, output, &name)
}

pub(super) async fn remove(assistant: &Assistant, output: &mut Output, name: &str) -> Result<()> {
    let model = assistant.built_in().model(name)?;
    assistant.providers().remove_built_in_model(model.name.clone()).await?;
    let model = BuiltInModel { state: BuiltInState::Absent, completed: 0, total: 0, ..model };
    let BuiltInModel { name, file, .. } = &model;
    output.record(&chat_line(assistant, model.clone())?, || match model.download {
        Some(_) => text!("{name} has been removed.", "已移除 {name}。"),
        None => text!(
            "{name} is no longer used. Your file is still at {file}",
            "已不再使用 {name}。你的文件仍在 {file}"
        ),
    });
    Ok(())
}

/// Shows each stage until the model is ready, and returns its name.
async fn follow(assistant: &Assistant, output: &mut Output, getting: Getting) -> Result<String> {
    let (name, mut events) = (getting.name().to_owned(), assistant.subscribe());
    let mut work = std::pin::pin!(getting.finish());
    let (mut stage, mut progress) = (None, None);
    loop {
        let model = assistant.built_in().model(&name)?;
        if stage.replace(model.state) != Some(model.state) {
            drop(progress.take());
            if let Some(heading) = heading(&model) {
                output.warn(&heading);
            }
            progress = match model.state {
                BuiltInState::Downloading => Some(Progress::of_download()?),
                BuiltInState::Preparing => Some(Progress::of_conversion()?),
                _ => None,
            };
        }
        if let Some(progress) = &mut progress {
            progress.show(output, model.completed, model.total);
        }
        tokio::select! {
            result = &mut work => return result.map(|()| name),
            _ = events.recv() => {}
        }
    }
}

fn heading(BuiltInModel { name, state, total, .. }: &BuiltInModel) -> Option<Text> {
    Some(match state {
        BuiltInState::Waiting => text!(
            "Another Factotum process is downloading {name}. Waiting for it to finish…",
            "另一个 Factotum 进程正在下载 {name}，正在等待它完成…"
        ),
        BuiltInState::Downloading => {
            let size = DecimalBytes(*total);
            text!(
                "Downloading {size} for {name}. You can stop with Ctrl+C and resume later.",
                "正在为 {name} 下载 {size}。可以按 Ctrl+C 停止，稍后再继续。"
            )
        }
        BuiltInState::Preparing => {
            text!("Preparing {name} for this computer…", "正在为这台电脑准备 {name}…")
        }
        BuiltInState::WarmingUp => text!(
            "Warming up {name}. The first time takes a minute or two…",
            "正在预热 {name}，首次需要一两分钟…"
        ),
        BuiltInState::Absent | BuiltInState::Paused | BuiltInState::Ready => return None,
    })
}

fn announce(assistant: &Assistant, output: &mut Output, name: &str) -> Result<()> {
    let line = chat_line(assistant, assistant.built_in().model(name)?)?;
    output.record(&line, || {
        if line.default {
            text!(
                "{name} is ready. Try: factotum ask \"remind me to pay the rent tomorrow at 9\"",
                "{name} 已就绪。试试：factotum ask \"明早九点提醒我交房租\""
            )
        } else {
            text!(
                "{name} is ready. To make it the default, run: factotum models use {name}",
                "{name} 已就绪。如需设为默认模型，请运行：factotum models use {name}"
            )
        }
    });
    Ok(())
}
