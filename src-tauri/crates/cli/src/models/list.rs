//! `factotum models list`.

use assistant::{Assistant, BuiltInModel, BuiltInState, SearchModelState};
use base::{Result, Text, text};
use indicatif::DecimalBytes;
use serde::Serialize;

use crate::output::{Output, explained};

#[derive(Serialize)]
pub(super) struct Line<T> {
    kind: &'static str,
    /// Whether it answers a chat that has no model of its own.
    pub(super) default: bool,
    #[serde(flatten)]
    pub(super) model: T,
}

pub(super) fn chat_line(assistant: &Assistant, model: BuiltInModel) -> Result<Line<BuiltInModel>> {
    let default = assistant.providers().built_in_default()?.is_some_and(|name| name == model.name);
    Ok(Line { kind: "chat", default, model })
}

pub(super) fn run(assistant: &Assistant, output: &mut Output) -> Result<()> {
    for model in assistant.built_in().list()? {
        let line = chat_line(assistant, model)?;
        output.record(&line, || describe(&line));
    }
    let model = assistant.embedding().search_model()?;
    let (name, size) = (model.name, DecimalBytes(model.size));
    let state = if model.state == SearchModelState::Ready {
        text!("ready, {size}", "已就绪，{size}")
    } else {
        text!("not downloaded, {size}", "未下载，{size}")
    };
    output.record(&Line { kind: "search", default: false, model }, || {
        text!("{name} (search): {state}", "{name}（搜索）：{state}", state)
    });
    Ok(())
}

fn describe(Line { default, model, .. }: &Line<BuiltInModel>) -> Text {
    let BuiltInModel { name, file, completed, total, .. } = model;
    let size = DecimalBytes(model.size);
    let state = match (&model.problem, model.state, &model.download) {
        (Some(problem), ..) => explained(problem),
        (_, BuiltInState::Ready, _) | (.., None) => {
            text!("ready, {size}, in {file}", "已就绪，{size}，位于 {file}")
        }
        (_, BuiltInState::Absent, Some(download)) => {
            let download = DecimalBytes(download.size);
            text!(
                "not downloaded, {download} to download and {size} once it is ready",
                "未下载，需下载 {download}，就绪后占用 {size}"
            )
        }
        _ => {
            let (completed, total) = (DecimalBytes(*completed), DecimalBytes(*total));
            text!("{completed} of {total} downloaded", "已下载 {completed}，共 {total}")
        }
    };
    let kind =
        if *default { text!("chat, default", "对话，默认") } else { text!("chat", "对话") };
    text!("{name} ({kind}): {state}", "{name}（{kind}）：{state}", kind, state)
}
