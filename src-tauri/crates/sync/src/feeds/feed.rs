//! Fetches a feed. No error from here names more of its address than the host.

use std::{io::Read, time::Duration};

use base::{Code, Error, Result, Text, explain, http_client, is_loopback, text};
use exchange::events::{MAX_BYTES, too_large};
use flate2::read::MultiGzDecoder;
use reqwest::{
    StatusCode,
    header::{ACCEPT, ACCEPT_ENCODING, ETAG, IF_MODIFIED_SINCE, IF_NONE_MATCH, LAST_MODIFIED},
    redirect::{Action, Attempt, Policy},
};
use store::SourceVersion;

use super::address::Address;
use crate::web;

const SILENCE: Duration = Duration::from_secs(30);
const WHOLE_FETCH: Duration = Duration::from_secs(120);
const MAX_REDIRECTS: usize = 10;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// The feed and its version, or nothing if it is still the version that is `known`.
pub(crate) async fn fetch(
    address: &Address,
    known: Option<&SourceVersion>,
) -> Result<Option<(Vec<u8>, SourceVersion)>> {
    let host = address.host();
    let client = http_client(address.url(), |client| {
        // A Referer would tell the address to wherever a redirect leads.
        let client = client.referer(false).redirect(Policy::custom(follow));
        client.read_timeout(SILENCE).timeout(WHOLE_FETCH)
    })?;
    let mut request = client
        .get(address.url().clone())
        .header(ACCEPT, "text/calendar, */*;q=0.5")
        .header(ACCEPT_ENCODING, "gzip");
    let SourceVersion { tag, modified } = known.cloned().unwrap_or_default();
    for (name, value) in [(IF_NONE_MATCH, tag), (IF_MODIFIED_SINCE, modified)] {
        if let Some(value) = value {
            request = request.header(name, value);
        }
    }
    let response = request.send().await.map_err(|cause| failed(host, cause))?;
    match response.status() {
        StatusCode::NOT_MODIFIED if known.is_some() => Ok(None),
        // A proxy may mark what it passes on.
        StatusCode::OK | StatusCode::NON_AUTHORITATIVE_INFORMATION => {
            let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
            let version = SourceVersion { tag: header(ETAG), modified: header(LAST_MODIFIED) };
            let bytes =
                web::body(response, MAX_BYTES).await.map_err(|cause| failed(host, cause))?;
            let bytes = bytes.ok_or_else(too_large)?;
            // iCloud compresses some calendars even unasked, and servers name gzip in several ways.
            let is_packed = bytes.starts_with(&GZIP_MARK);
            Ok(Some((if is_packed { unpack(host, &bytes)? } else { bytes }, version)))
        }
        status => Err(refused(host, status)),
    }
}

/// A redirect may not drop the encryption, or lead from the web to this computer.
fn follow(attempt: Attempt<'_>) -> Action {
    let (to, before) = (attempt.url(), attempt.previous());
    let is_unsafe = before.last().is_some_and(|from| {
        (from.scheme() == "https" && to.scheme() != "https")
            || (is_loopback(to) && !is_loopback(from))
    });
    if is_unsafe || before.len() > MAX_REDIRECTS { attempt.stop() } else { attempt.follow() }
}

fn unpack(host: &str, packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut unpacked = MultiGzDecoder::new(packed).take(MAX_BYTES + 1);
    unpacked.read_to_end(&mut bytes).map_err(|cause| unreachable(host, &cause))?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn failed(host: &str, cause: reqwest::Error) -> Error {
    if cause.is_timeout() {
        let message = text!("{host} did not respond in time.", "{host} 未能及时响应。");
        return Error::new(Code::Timeout, message, check_the_connection());
    }
    unreachable(host, &cause.without_url())
}

fn unreachable(host: &str, cause: &(dyn std::error::Error + 'static)) -> Error {
    let cause = explain(cause);
    let message = text!(
        "The calendar could not be fetched from {host}: {cause}",
        "无法从 {host} 获取日历：{cause}",
        cause
    );
    Error::new("feed_unreachable", message, check_the_connection())
}

fn check_the_connection() -> Text {
    text!("Check the connection, and try again.", "请检查网络连接后重试。")
}

fn refused(host: &str, status: StatusCode) -> Error {
    let number = status.as_u16();
    let copy_again = text!(
        "Copy the calendar's secret or published address again from the app that it comes from.",
        "请从原来的应用重新复制日历的私密地址或发布地址。"
    );
    let (message, next) = match number {
        401 | 403 => (
            text!(
                "{host} does not allow access to the calendar at this address (HTTP {number}).",
                "{host} 不允许通过此地址读取日历（HTTP {number}）。"
            ),
            copy_again,
        ),
        404 | 410 => (
            text!(
                "{host} has no calendar at this address (HTTP {number}). The address may have been reset.",
                "{host} 上没有此地址对应的日历（HTTP {number}），地址可能已被重置。"
            ),
            copy_again,
        ),
        300..=399 => (
            text!(
                "{host} redirects in a loop, or to an address that is not safe to follow.",
                "{host} 的重定向出现循环，或指向了不安全的地址。"
            ),
            copy_again,
        ),
        _ => (
            text!(
                "{host} did not send the calendar (HTTP {number}).",
                "{host} 没有返回日历（HTTP {number}）。"
            ),
            text!("Try again later.", "请稍后重试。"),
        ),
    };
    Error::new("feed_refused", message, next)
}
