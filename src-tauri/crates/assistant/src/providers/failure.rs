//! Why no provider can answer.

use base::{Code, Error, text};
use store::ModelChoice;

use super::SavedProvider;

pub(super) fn no_model() -> Error {
    Error::new(
        Code::NoModel,
        text!("No model has been chosen.", "尚未选择模型。"),
        text!(
            "Download the built-in model in Settings or with “factotum models fetch --chat”. It \
             needs no API key. To use a provider instead, add it in Settings, or set \
             FACTOTUM_BASE_URL and FACTOTUM_MODEL.",
            "请在设置中下载内置模型，或运行“factotum models fetch --chat”，无需 API 密钥。如需使用服务商，请在设置中添加，或设置 FACTOTUM_BASE_URL 和 FACTOTUM_MODEL。"
        ),
    )
}

pub(super) fn removed(model: &str) -> Error {
    Error::new(
        Code::ProviderRemoved,
        text!(
            "This chat used {model}, whose provider has been removed. Nothing was sent.",
            "此对话使用的是 {model}，但它的服务商已被移除，因此没有发送任何内容。"
        ),
        text!(
            "Start a new chat, or choose another model below the message box. That model will receive this chat's history.",
            "请开始新的对话，或在输入框下方另选一个模型。所选模型将收到此对话的历史记录。"
        ),
    )
}

pub(super) fn unknown(name: &str, saved: &[SavedProvider], built_in: &[ModelChoice]) -> Error {
    if saved.is_empty() && built_in.is_empty() {
        return no_model();
    }
    let saved = saved.iter().map(|it| format!("{} ({})", it.name, it.model));
    let built_in = built_in.iter().map(|it| format!("{} ({})", it.provider, it.model));
    let known = saved.chain(built_in).collect::<Vec<_>>().join(", ");
    Error::new(
        "unknown_provider",
        text!(
            "“{name}” matches no saved provider, or more than one.",
            "没有与“{name}”匹配的服务商，或匹配的不止一个。"
        ),
        text!(
            "Use the name or model of one of these providers: {known}",
            "请从以下服务商中选一个，填写它的名称或模型：{known}"
        ),
    )
}

pub(super) fn overridden() -> Error {
    Error::new(
        "provider_overridden",
        text!(
            "A saved provider cannot be used while FACTOTUM_BASE_URL is set.",
            "已设置 FACTOTUM_BASE_URL，因此无法使用已保存的服务商。"
        ),
        text!("Unset the variable, and try again.", "请取消该变量后重试。"),
    )
}
