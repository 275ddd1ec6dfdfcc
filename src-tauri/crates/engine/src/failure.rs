//! What the user is told when the engine fails.

use std::{fmt::Display, io, path::Path};

use base::{Code, Error, text};

pub(crate) fn cannot_start(program: &Path, cause: &io::Error) -> Error {
    let (program, cause) = (program.display(), base::explain(cause));
    Error::new(
        "engine_stopped",
        text!(
            "Factotum could not start {program}, which it needs to run the built-in model: {cause}",
            "Factotum 未能启动运行内置模型所需的 {program}：{cause}",
            cause
        ),
        text!(
            "Try again. If Factotum was just moved or updated, restart it.",
            "请重试。如果刚刚移动或更新过 Factotum，请重新启动它。"
        ),
    )
}

pub(crate) fn worker_stopped() -> Error {
    Error::new(
        "engine_stopped",
        text!("The built-in model stopped unexpectedly.", "内置模型意外停止了。"),
        text!(
            "Try again. If it happens again, close other programs to free up memory, or remove the model in Settings and download it again.",
            "请重试。如果再次出现，请关闭其他程序以释放内存，或在设置中移除该模型后重新下载。"
        ),
    )
}

pub(crate) fn unloaded() -> Error {
    Error::new(
        "engine_stopped",
        text!(
            "A built-in model was removed or shut down before it could finish.",
            "内置模型尚未完成处理，就已被移除或关闭。"
        ),
        text!("Try again, or choose another model.", "请重试，或另选一个模型。"),
    )
}

pub(crate) fn out_of_memory() -> Error {
    Error::new(
        "too_little_memory",
        text!(
            "There is not enough free memory to run the model.",
            "可用内存不足，无法运行该模型。"
        ),
        text!(
            "Close other programs and try again, or choose a smaller model.",
            "请关闭其他程序后重试，或选择更小的模型。"
        ),
    )
}

pub(crate) fn missing(file: &Path) -> Error {
    let file = file.display();
    Error::new(
        "model_missing",
        text!("The model file {file} is missing.", "找不到模型文件 {file}。"),
        text!(
            "Put the file back, or choose another model in Settings.",
            "请将文件放回原处，或在设置中另选一个模型。"
        ),
    )
}

pub(crate) fn damaged(file: &Path) -> Error {
    let file = file.display();
    Error::new(
        "model_damaged",
        text!(
            "{file} is damaged, or is not a type of GGUF model that Factotum can run.",
            "{file} 已损坏，或不是 Factotum 能运行的 GGUF 模型。"
        ),
        text!(
            "Choose another file. If Factotum downloaded this file, remove the model and download it again.",
            "请选择其他文件。如果它是 Factotum 下载的，请先移除该模型，再重新下载。"
        ),
    )
}

pub(crate) fn not_for_chat(file: &Path) -> Error {
    let file = file.display();
    Error::new(
        "not_a_chat_model",
        text!(
            "{file} is not a chat model, or it uses a chat format that Factotum does not support.",
            "{file} 不是对话模型，或者 Factotum 不支持它的对话格式。"
        ),
        text!(
            "Choose another file. Chat models often have “Instruct” in their names.",
            "请选择其他文件。对话模型的名称中通常带有“Instruct”。"
        ),
    )
}

pub(crate) fn bad_checkpoint(file: &Path, cause: impl Display) -> Error {
    let (file, cause) = (file.display(), base::quote(cause));
    Error::new(
        "bad_checkpoint",
        text!(
            "The model could not be prepared from {file}: {cause}",
            "无法用 {file} 准备模型：{cause}",
            cause
        ),
        text!("Remove the model and download it again.", "请移除该模型后重新下载。"),
    )
}

pub(crate) fn already_converting() -> Error {
    Error::new(
        "model_busy",
        text!("This model is already being prepared.", "此模型已在准备中。"),
        text!("Wait for it to finish.", "请等待其完成。"),
    )
}

pub(crate) fn too_long(limit: Option<u32>) -> Error {
    Error::new(
        Code::ContextOverflow { limit },
        text!(
            "This is too much text for the built-in model to read at once.",
            "内容超出了内置模型一次能读取的长度。"
        ),
        text!("Shorten the message, or start a new chat.", "请缩短消息，或开始新的对话。"),
    )
}

pub(crate) fn no_vision() -> Error {
    Error::new(
        Code::NoVision,
        text!("The built-in model cannot see images.", "内置模型无法查看图片。"),
        text!(
            "Send the message without the image, or choose a model that supports images.",
            "请去掉图片后再发送，或选择支持图片的模型。"
        ),
    )
}

/// Nobody reads this, since whoever stopped the job no longer waits for it.
pub(crate) fn stopped() -> Error {
    Error::new(
        Code::Interrupted,
        text!("The request was stopped.", "请求已停止。"),
        text!("Try again.", "请重试。"),
    )
}
