//! Why a request failed, which decides what is tried next.

use base::{Error, one_line, shorten, text};

pub(super) struct Failure {
    pub kind: Kind,
    pub error: Error,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The service never got it, and would get no other.
    Offline,
    /// It takes no more for a while.
    Busy,
    /// It said no to this one.
    Refused,
    /// It may or may not have carried it out.
    Unknown,
}

impl Failure {
    /// `reason` is the service's own.
    pub(super) fn answered(kind: Kind, host: &str, reason: &str) -> Self {
        let reason = shorten(&one_line(reason), 200);
        let (code, suggestion) = match kind {
            Kind::Refused => (
                "phone_refused",
                text!(
                    "Check that the address is complete and belongs to this service. Also check the token, keyword or signing secret, if there is one.",
                    "请确认地址完整且属于所选的服务，并检查令牌、关键词或签名密钥。"
                ),
            ),
            Kind::Busy => (
                "phone_busy",
                text!(
                    "The service limits how many messages it accepts. Waiting reminders will be sent when it accepts messages again.",
                    "该服务限制了消息数量。等它恢复接收后，尚未发出的提醒会继续发送。"
                ),
            ),
            Kind::Offline | Kind::Unknown => (
                "phone_unavailable",
                text!(
                    "The service may be down. Factotum will try again to send the waiting reminders.",
                    "该服务可能暂时不可用。尚未发出的提醒稍后会重试。"
                ),
            ),
        };
        let message = text!(
            "{host} did not accept the message: {reason}",
            "{host} 没有接收这条消息：{reason}"
        );
        Self { kind, error: Error::new(code, message, suggestion) }
    }

    /// Whether other requests would fail as well.
    pub(super) fn ends_the_round(&self) -> bool {
        matches!(self.kind, Kind::Offline | Kind::Busy)
    }
}

/// A failure on this computer.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { kind: Kind::Offline, error }
    }
}
