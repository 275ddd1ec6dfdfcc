//! What went wrong with a server, and what to do about it.

use std::{error::Error as StdError, fmt::Display, process::ExitStatus};

use base::{Code, Error, explain, text, with_details};
use rmcp::{
    ServiceError, service::ClientInitializeError,
    transport::streamable_http_client::StreamableHttpError,
};

use super::log::Log;

type HttpError = StreamableHttpError<reqwest::Error>;

#[derive(Clone)]
pub(super) struct Failure {
    pub(super) error: Error,
    /// The `WWW-Authenticate` header, which says where to sign in and for what.
    pub(super) challenge: Option<String>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, challenge: None }
    }
}

impl Failure {
    fn sign_in(challenge: Option<&str>) -> Self {
        let error = Error::new(
            Code::NeedsSignIn,
            text!("You need to sign in to this server.", "需要先登录该服务器。"),
            text!(
                "Choose “Sign in” in Settings > Tools. If the server uses a key instead, check its headers there.",
                "请在“设置 > 工具”中点击“登录”。如果它使用密钥，请在那里检查请求头。"
            ),
        );
        Self { error, challenge: challenge.map(str::to_owned) }
    }

    /// Adds the exit status and last words of a server that has stopped, and masks secrets.
    pub(super) fn explained(self, exit: Option<ExitStatus>, log: &Log) -> Self {
        let error = match self.error.code {
            Code::ServerStopped => stopped(exit, last_words(&log.lines())),
            _ => self.error,
        };
        Self { error: log.mask_error(error), ..self }
    }

    pub(super) fn of_start(cause: &ClientInitializeError) -> Self {
        if cause.is_authorization_required() || cause.auth_challenge().is_some() {
            return Self::sign_in(cause.auth_challenge());
        }
        match cause {
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => {
                Self::of_start(fallback)
            }
            ClientInitializeError::TransportError { error, .. } => {
                Self::of_transport(&*error.error)
            }
            ClientInitializeError::ConnectionClosed(_) => cut_off().into(),
            other => protocol(other).into(),
        }
    }

    pub(super) fn of_request(cause: &ServiceError) -> Self {
        if cause.is_authorization_required() || cause.auth_challenge().is_some() {
            return Self::sign_in(cause.auth_challenge());
        }
        match cause {
            ServiceError::McpError(refusal) => refused(&refusal.message, None).into(),
            ServiceError::TransportSend(error) => Self::of_transport(&*error.error),
            ServiceError::TransportClosed => cut_off().into(),
            ServiceError::ResponseTooLarge { .. } => too_large().into(),
            other => protocol(other).into(),
        }
    }

    fn of_transport(cause: &(dyn StdError + 'static)) -> Self {
        match cause.downcast_ref::<HttpError>() {
            Some(HttpError::Client(cause)) if cause.is_connect() => {
                unreachable(cause.url(), cause).into()
            }
            Some(HttpError::UnexpectedServerResponse(answer)) if answer.starts_with("HTTP 401") => {
                Self::sign_in(None)
            }
            Some(HttpError::HttpStatus(status)) => {
                refused(&format!("HTTP {}", status.status), Some(status.status)).into()
            }
            Some(HttpError::ResponseBodyTooLarge { .. }) => too_large().into(),
            Some(HttpError::Client(_) | HttpError::UnexpectedEndOfStream) | None => {
                cut_off().into()
            }
            Some(other) => protocol(other).into(),
        }
    }
}

/// Whether only a new connection can help. A closed pipe needs no telling.
pub(super) fn ends_session(cause: &ServiceError) -> bool {
    match cause {
        ServiceError::TransportSend(error) => !matches!(
            error.error.downcast_ref::<HttpError>(),
            None | Some(HttpError::HttpStatus(_) | HttpError::ResponseBodyTooLarge { .. })
        ),
        // After a restart, many servers answer an old session id with this instead of a 404.
        ServiceError::McpError(refusal) => {
            matches!(refusal.code.0, -32000 | -32001 | -32600)
                && refusal.message.to_lowercase().contains("session")
        }
        _ => false,
    }
}

/// The line most likely to say why it stopped, since a stack trace often follows that one.
fn last_words(lines: &[String]) -> Option<&String> {
    let mut recent = lines.iter().rev().take(30);
    let is_cause =
        |line: &&String| !line.starts_with([' ', '\t']) && line.to_lowercase().contains("error");
    recent.find(is_cause).or(lines.last())
}

fn stopped(status: Option<ExitStatus>, last_words: Option<&String>) -> Error {
    let status = status.map(|status| format!(" ({status})")).unwrap_or_default();
    let last_words = last_words.map(|words| format!(" {words}")).unwrap_or_default();
    Error::new(
        Code::ServerStopped,
        text!("The server stopped{status}.{last_words}", "服务器已停止{status}。{last_words}"),
        text!(
            "Read its log in Settings > Tools, and check its arguments and variables.",
            "请在“设置 > 工具”中查看日志，并检查它的参数和变量。"
        ),
    )
}

pub(super) fn cut_off() -> Error {
    Error::new(
        Code::ServerStopped,
        text!("The server stopped before it answered.", "服务器在作出回应之前停止了。"),
        text!(
            "The request may have taken effect, so check before repeating it. Its log is in Settings > Tools.",
            "该请求可能已经生效，重试前请先确认。日志见“设置 > 工具”。"
        ),
    )
}

pub(super) fn no_answer(seconds: u64) -> Error {
    Error::new(
        "server_no_answer",
        text!(
            "The server did not respond within {seconds} seconds.",
            "服务器在 {seconds} 秒内没有响应。"
        ),
        text!(
            "Read its log in Settings > Tools. If the server is just slow, raise its time limit there.",
            "请在“设置 > 工具”中查看日志。如果只是比较慢，可在那里调高时限。"
        ),
    )
}

pub(super) fn unreachable(url: Option<&url::Url>, cause: &(dyn StdError + 'static)) -> Error {
    let host = url.map(|url| url.origin().ascii_serialization()).unwrap_or_default();
    let cause = explain(cause);
    Error::new(
        "server_unreachable",
        text!("Could not reach {host}: {cause}", "无法连接 {host}：{cause}", cause),
        text!(
            "Check the address and your network connection, and make sure that the server is running.",
            "请检查地址和网络，并确认服务器正在运行。"
        ),
    )
}

pub(super) fn refused(reason: &str, status: Option<u16>) -> Error {
    Error::new(
        Code::ServerRefused { status },
        text!("The server rejected the request: {reason}", "服务器拒绝了请求：{reason}"),
        text!(
            "Fix the problem that the server describes, or try again later.",
            "请按其提示修改，或稍后重试。"
        ),
    )
}

fn too_large() -> Error {
    Error::new(
        Code::TooLarge,
        text!("The server's response is too large to read.", "服务器返回的内容过大，无法读取。"),
        text!("Ask for less at once.", "请减少单次请求的内容。"),
    )
}

pub(super) fn protocol(cause: impl Display) -> Error {
    let cause = with_details("它不符合 MCP 协议", cause);
    Error::new(
        Code::ServerProtocol,
        text!(
            "Factotum could not understand the server's response: {cause}",
            "无法识别服务器的响应：{cause}",
            cause
        ),
        text!(
            "Check that the command or address belongs to an MCP server. Addresses often end in /mcp.",
            "请确认该命令或地址对应的是 MCP 服务器。这类地址通常以 /mcp 结尾。"
        ),
    )
}

pub(super) fn legacy_sse() -> Error {
    Error::new(
        "legacy_sse",
        text!(
            "This server uses the legacy SSE transport, which Factotum does not support.",
            "该服务器使用旧版 SSE 传输方式，Factotum 不支持。"
        ),
        text!(
            "Use its Streamable HTTP address, which usually ends in /mcp, or the command `npx -y mcp-remote ADDRESS`.",
            "请改用它的 Streamable HTTP 地址（通常以 /mcp 结尾），或使用命令 `npx -y mcp-remote 地址`。"
        ),
    )
}

pub(super) fn visit_needed(has_visited: bool) -> Error {
    Error::new(
        "visit_needed",
        text!(
            "The server needs you to do something on its web page first.",
            "服务器要求先在其网页上完成操作。"
        ),
        if has_visited {
            text!(
                "The page has been opened. Ask again when you have finished there.",
                "网页已打开，完成后请再试一次。"
            )
        } else {
            text!(
                "The page was not opened, so the request cannot continue.",
                "网页未打开，因此无法继续。"
            )
        },
    )
}

pub(super) fn disabled() -> Error {
    Error::new(
        "server_disabled",
        text!("The server was turned off or changed.", "服务器已被停用或修改。"),
        text!("Check it in Settings > Tools.", "请在“设置 > 工具”中查看。"),
    )
}

pub(super) fn tool_changed(tool: &str) -> Error {
    Error::new(
        "tool_changed",
        text!(
            "{tool} was not run, because the server has changed or removed it.",
            "服务器已修改或移除了 {tool}，因此没有运行。"
        ),
        text!(
            "Ask again in a new message to use the latest version of the tool.",
            "请发送一条新消息，以使用它的最新版本。"
        ),
    )
}

pub(super) fn sign_in_failed(cause: impl Display) -> Error {
    let cause = with_details("未能完成授权", cause);
    Error::new(
        "sign_in_failed",
        text!("Could not sign in: {cause}", "登录失败：{cause}", cause),
        text!(
            "Try again. If the server does not register apps automatically, enter a client ID, or add a key as a header.",
            "请重试。如果服务器不支持应用自动注册，请填写客户端 ID，或在请求头中提供密钥。"
        ),
    )
}
