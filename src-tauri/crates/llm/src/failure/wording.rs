//! What the user is told of each kind of failure, and what to do next.

use base::{Code, Text, text};

use super::{Failure, Kind};

impl Kind {
    /// The next step where the provider is given by variables, and Settings would be no help.
    pub(crate) fn advice_on_variables(self) -> Option<Text> {
        Some(match self {
            Self::WrongKey => text!(
                "Check that FACTOTUM_API_KEY is correct, and that the key is for this provider and region.",
                "请检查 FACTOTUM_API_KEY，并确认它属于这个服务商和地区。"
            ),
            Self::WrongWorkspace => text!(
                "Set FACTOTUM_API_KEY to a key that belongs to one workspace, or add the provider in Settings with its workspace ID.",
                "请将 FACTOTUM_API_KEY 设为只属于一个工作区的密钥，或在设置中添加该服务商并填写工作区 ID。"
            ),
            Self::UnknownModel | Self::ToolsUnsupported | Self::Refused => text!(
                "Set FACTOTUM_MODEL to one of this provider's models that supports tools.",
                "请将 FACTOTUM_MODEL 设为该服务商支持工具调用的模型。"
            ),
            Self::NotAnApi => text!(
                "Check FACTOTUM_BASE_URL. It often ends in /v1.",
                "请检查 FACTOTUM_BASE_URL，它通常以 /v1 结尾。"
            ),
            _ => return None,
        })
    }
}

pub(super) fn wording(failure: &Failure, server: &str, model: &str) -> (Code, Text, Text) {
    let retry_or_switch = text!("Try again, or choose another model.", "请重试，或换一个模型。");
    match failure.kind {
        Kind::WrongKey => (
            "wrong_key".into(),
            text!("{server} did not accept the API key.", "{server} 不接受这个 API 密钥。"),
            text!(
                "Paste the key again in Settings, and check that it is for this provider and region.",
                "请在设置中重新粘贴密钥，并确认它属于这个服务商和地区。"
            ),
        ),
        Kind::WrongWorkspace => (
            "wrong_workspace".into(),
            text!(
                "{server} needs the ID of a workspace that this API key can use.",
                "{server} 需要一个此 API 密钥有权使用的工作区 ID。"
            ),
            text!(
                "Copy the ID from Settings > Workspaces in the Claude Console, and enter it as this provider's workspace ID in Factotum's Settings.",
                "请在 Claude Console 的 Settings > Workspaces 中复制 ID，再到 Factotum 的设置中填入该服务商的“工作区 ID”。"
            ),
        ),
        Kind::SpendCap => (
            "no_balance".into(),
            text!(
                "Your account at {server} has reached its spending limit.",
                "你在 {server} 的账户已达到支出上限。"
            ),
            text!(
                "Raise the limit on the provider's site and try again, or choose another provider.",
                "请到服务商网站提高上限后重试，或换一个服务商。"
            ),
        ),
        Kind::ImageTooLarge => (
            Code::ProviderError,
            text!("An image is too large for {server}.", "有一张图片超出了 {server} 的大小限制。"),
            text!(
                "Attach a smaller copy, or send another message to continue without the image.",
                "请附上缩小后的图片，或直接发送下一条消息，不带图片继续。"
            ),
        ),
        Kind::NoBalance => (
            "no_balance".into(),
            text!("Your account at {server} is out of credit.", "你在 {server} 的账户余额不足。"),
            text!(
                "Add credit on the provider's site and try again, or choose another provider.",
                "请到服务商网站充值后重试，或换一个服务商。"
            ),
        ),
        Kind::RateLimited => (
            "rate_limited".into(),
            text!(
                "{server} is limiting your requests because there have been too many.",
                "请求过于频繁，已被 {server} 限流。"
            ),
            text!("Wait a minute and try again.", "请等一分钟再试。"),
        ),
        Kind::UnknownModel => (
            "unknown_model".into(),
            text!(
                "{server} has no model called “{model}”.",
                "{server} 上没有名为“{model}”的模型。"
            ),
            text!("Choose a model from the list in Settings.", "请在设置的模型列表中选择一个。"),
        ),
        Kind::Unreachable => (
            "unreachable".into(),
            text!("Could not connect to {server}.", "无法连接到 {server}。"),
            text!(
                "Check your network and the address. If the model runs on this computer, start it first.",
                "请检查网络和地址。如果模型在本机运行，请先启动它。"
            ),
        ),
        Kind::StreamCut => (
            Code::StreamCut,
            text!("The reply from {server} was cut off.", "{server} 的回复中途断开了。"),
            text!("Try again.", "请重试。"),
        ),
        Kind::Stalled => (
            Code::Stalled,
            text!("{server} took too long to respond.", "{server} 长时间没有响应。"),
            text!("Try again, or choose a faster model.", "请重试，或换一个更快的模型。"),
        ),
        Kind::ContextOverflow => (
            Code::ContextOverflow { limit: failure.window },
            match failure.window {
                Some(tokens) => text!(
                    "This chat is too long for {model}, whose limit is {tokens} tokens.",
                    "这段对话超出了 {model} 能处理的长度，上限为 {tokens} 个 token。"
                ),
                None => text!(
                    "This chat is too long for {model}.",
                    "这段对话超出了 {model} 能处理的长度。"
                ),
            },
            text!(
                "Start a new chat, or choose a model with a larger context window.",
                "请新建对话，或换一个上下文窗口更大的模型。"
            ),
        ),
        Kind::EmptyReply => (
            Code::EmptyReply,
            text!("{model} sent an empty reply.", "{model} 返回了空白回复。"),
            retry_or_switch,
        ),
        Kind::MalformedReply => (
            Code::MalformedReply,
            text!(
                "{model} tried to use a tool, but its request could not be understood.",
                "{model} 想要调用工具，但它的请求无法识别。"
            ),
            text!(
                "Try rewording your message, or choose another model.",
                "请换一种说法重试，或换一个模型。"
            ),
        ),
        Kind::ToolsUnsupported => (
            "tools_unsupported".into(),
            text!(
                "{model} cannot use tools with this provider, so it cannot manage your tasks.",
                "{model} 在该服务商处无法调用工具，因此不能管理你的任务。"
            ),
            text!(
                "In Settings, choose a model that supports tools.",
                "请在设置中选择支持工具调用的模型。"
            ),
        ),
        Kind::NoVision => (
            Code::NoVision,
            text!("{model} cannot see images.", "{model} 无法识别图片。"),
            text!(
                "Choose a model that supports images and retry, or send another message to continue without them.",
                "请换一个能识别图片的模型后重试，或直接发送下一条消息，不带图片继续。"
            ),
        ),
        Kind::NotAnApi => (
            Code::ProviderError,
            text!(
                "{server} responded, but it does not look like a model API.",
                "{server} 有响应，但不像是模型接口。"
            ),
            text!(
                "Check the provider's address in Settings. It often ends in /v1.",
                "请在设置中检查服务商地址，它通常以 /v1 结尾。"
            ),
        ),
        Kind::TooLarge => (
            Code::ProviderError,
            text!(
                "The reply from {server} was too large, so Factotum stopped receiving it.",
                "{server} 的回复过大，已停止接收。"
            ),
            retry_or_switch,
        ),
        Kind::Filtered => (
            Code::ProviderError,
            text!(
                "The content filter at {server} stopped the reply.",
                "回复被 {server} 的内容审核拦截了。"
            ),
            text!(
                "Reword your message, or choose another provider.",
                "请换一种说法，或换一个服务商。"
            ),
        ),
        Kind::ServerFault => (
            Code::ProviderError,
            text!("{server} is having trouble.", "{server} 出现了故障。"),
            text!(
                "Try again in a moment, or choose another provider.",
                "请稍后重试，或换一个服务商。"
            ),
        ),
        Kind::Refused => (
            Code::ProviderError,
            text!("{server} rejected the request.", "{server} 拒绝了请求。"),
            text!(
                "Check the provider in Settings, start a new chat, or choose another model.",
                "请检查服务商设置、新建对话，或换一个模型。"
            ),
        ),
    }
}
