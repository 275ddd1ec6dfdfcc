//! Why a built-in model cannot be had, or used yet.

use std::path::Path;

use base::{Error, shorten, text};

pub(super) fn unknown(name: &str) -> Error {
    let name = shorten(name, 80);
    Error::new(
        "unknown_model",
        text!("There is no built-in model called “{name}”.", "没有名为“{name}”的内置模型。"),
        text!(
            "Run “factotum models list” to see their names.",
            "请运行“factotum models list”查看模型名称。"
        ),
    )
}

pub(super) fn absent(name: &str) -> Error {
    Error::new(
        "model_absent",
        text!("{name} is not on this computer yet.", "这台电脑上还没有 {name}。"),
        text!(
            "Run “factotum models fetch --chat {name}” to download it.",
            "请运行“factotum models fetch --chat {name}”下载。"
        ),
    )
}

pub(super) fn under_way(name: &str) -> Error {
    Error::new(
        "model_not_ready",
        text!(
            "The built-in model, {name}, is not ready yet, so your message was not sent.",
            "内置模型 {name} 尚未就绪，因此消息没有发送。"
        ),
        text!(
            "Send it again when the model is ready. Your tasks work as usual in the meantime.",
            "请在模型就绪后重新发送。在此期间，任务功能可以照常使用。"
        ),
    )
}

pub(super) fn unfinished(name: &str) -> Error {
    Error::new(
        "model_not_ready",
        text!(
            "The built-in model, {name}, has not finished downloading, so your message was not sent.",
            "内置模型 {name} 还没有下载完，因此消息没有发送。"
        ),
        text!(
            "If the download has stopped, resume it in Settings or run “factotum models fetch --chat {name}”.",
            "如果下载已停止，请在设置中继续，或运行“factotum models fetch --chat {name}”。"
        ),
    )
}

pub(super) fn busy(name: &str) -> Error {
    Error::new(
        "model_busy",
        text!("{name} is still being downloaded or prepared.", "{name} 仍在下载或准备中。"),
        text!(
            "Wait for it to finish, or pause it where it was started, and try again.",
            "请等待它完成，或在发起下载的地方将其暂停，然后重试。"
        ),
    )
}

pub(super) fn too_little_space(name: &str, folder: &Path, needed: u64, free: u64) -> Error {
    let ([needed, free], folder) =
        ([needed, free].map(|bytes| bytes as f64 / 1e9), folder.display());
    Error::new(
        "too_little_space",
        text!(
            "Setting up {name} needs {needed:.1} GB of free space, but the disk with {folder} \
             has only {free:.1} GB.",
            "准备 {name} 需要 {needed:.1} GB 可用空间，而 {folder} 所在的磁盘只剩 {free:.1} GB。"
        ),
        text!(
            "Free some space and try again, or set FACTOTUM_MODELS to a folder on another disk.",
            "请腾出一些空间后重试，或将 FACTOTUM_MODELS 设为另一块磁盘上的文件夹。"
        ),
    )
}
