//! What to tell the user when a server will not do what it was asked.

use base::{Code, Error, Text, text};
use url::Url;

/// `offers` are the ways to sign in that the server named.
pub(super) fn unauthorised(host: &str, offers: &str) -> Error {
    if offers.is_empty() || offers.to_ascii_lowercase().contains("basic") {
        return wrong_password(host);
    }
    Error::new(
        "sign_in_unsupported",
        text!(
            "{host} requires a sign-in method that Factotum does not support.",
            "{host} 要求的登录方式是 Factotum 不支持的。"
        ),
        text!(
            "If the server is your own, set it to use Basic authentication over HTTPS.",
            "如果是你自己的服务器，请将它设为通过 HTTPS 使用 Basic 认证。"
        ),
    )
}

pub(super) fn wrong_password(host: &str) -> Error {
    Error::new(
        Code::WrongPassword,
        text!("{host} did not accept the user name and password.", "{host} 不接受此用户名和密码。"),
        text!(
            "Check that both are correct. Many services need an app-specific password instead of the one that you normally sign in with.",
            "请检查两者是否正确。许多服务需要使用应用专用密码，而不是登录密码。"
        ),
    )
}

pub(super) fn not_caldav(host: &str) -> Error {
    Error::new(
        "not_caldav",
        text!(
            "There is no CalDAV server at this address on {host}.",
            "{host} 上的这个地址不是 CalDAV 服务器。"
        ),
        text!(
            "Look for the CalDAV address in the service's settings or help. For an address that ends in .ics, add a calendar instead.",
            "请在该服务的设置或帮助中查找 CalDAV 地址。如果地址以 .ics 结尾，请改用“添加日历”。"
        ),
    )
}

pub(super) fn leads_elsewhere(host: &str, to: &Url) -> Error {
    let to = to.origin().ascii_serialization();
    Error::new(
        Code::Redirected,
        text!(
            "{host} redirects to another server, {to}. Your password was not sent there.",
            "{host} 重定向到了另一台服务器 {to}，你的密码没有发送到那里。"
        ),
        text!(
            "If you trust that server, connect to its address instead.",
            "如果你信任那台服务器，请改用它的地址连接。"
        ),
    )
}

pub(super) fn redirects_in_a_circle(host: &str) -> Error {
    let message = text!("{host} keeps redirecting in a loop.", "{host} 的重定向出现循环。");
    Error::new(Code::SyncRefused, message, text!("Check the address.", "请检查地址。"))
}

pub(super) fn busy(host: &str, status: u16) -> Error {
    let message = text!(
        "{host} is busy or down (HTTP {status}).",
        "{host} 繁忙或暂停服务（HTTP {status}）。"
    );
    Error::new(Code::Offline, message, try_later())
}

pub(super) fn cut_off(host: &str) -> Error {
    let message = text!(
        "The response from {host} was incomplete, or was not a CalDAV response.",
        "{host} 的响应不完整，或者不是 CalDAV 响应。"
    );
    Error::new(Code::Offline, message, try_later())
}

pub(super) fn too_large(host: &str, limit: u64) -> Error {
    let size = limit >> 20;
    Error::new(
        Code::TooLarge,
        text!(
            "{host} sent more than {size} MiB at once.",
            "{host} 一次发送的内容超过了 {size} MiB。"
        ),
        text!(
            "Split your largest list or calendar, or stop syncing it.",
            "请拆分最大的列表或日历，或者不同步它。"
        ),
    )
}

/// `what` follows "would not", as in "would not take this task".
pub(crate) fn refused(host: &str, status: u16, what: &Text) -> Error {
    let next = match status {
        403 | 405 => text!(
            "Check that your account has permission to do this on the server.",
            "请确认你的账户在服务器上有相应的权限。"
        ),
        507 => text!("Free up some space in your account.", "请在账户中腾出一些空间。"),
        _ => try_later(),
    };
    let message = text!(
        "{host} did not {what} (HTTP {status}).",
        "{host} 未能{what}（HTTP {status}）。",
        what
    );
    Error::new(Code::SyncRefused, message, next)
}

fn try_later() -> Text {
    text!(
        "Nothing has been lost, and the next sync will try again.",
        "没有丢失任何内容，下次同步时会再试。"
    )
}
