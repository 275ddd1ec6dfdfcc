//! What every request to a user's own server has in common.

use std::{error::Error as Cause, io, iter};

use base::{Code, Error, Result, explain, is_loopback, text};
use reqwest::Response;
use url::Url;

/// An address as a user types it. Without a scheme it is https.
pub(crate) fn typed_address(text: &str) -> Result<Url> {
    let text = text.trim();
    let whole = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
    let url = Url::parse(&whole).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| {
        Error::new(
            "bad_address",
            text!("That is not a valid server address.", "这不是有效的服务器地址。"),
            text!(
                "Copy the whole address. It usually starts with https://.",
                "请复制完整的地址，它通常以 https:// 开头。"
            ),
        )
    })
}

/// Whether others on the way could read what is sent there.
pub(crate) fn is_unencrypted(url: &Url) -> bool {
    url.scheme() != "https" && !is_loopback(url)
}

/// With its port, if that is not the usual one.
pub(crate) fn host_of(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default();
    url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"))
}

/// Nothing if it is longer than `limit`.
pub(crate) async fn body(mut response: Response, limit: u64) -> reqwest::Result<Option<Vec<u8>>> {
    if response.content_length().is_some_and(|length| length > limit) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if (bytes.len() + chunk.len()) as u64 > limit {
            return Ok(None);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(Some(bytes))
}

/// It names no more of the address than the host.
pub(crate) fn unreachable(url: &Url, cause: reqwest::Error) -> Error {
    let (host, cause) = (host_of(url), cause.without_url());
    let chain = iter::successors(Some(&cause as &(dyn Cause + 'static)), |&cause| inner(cause));
    match chain.filter_map(|cause| cause.downcast_ref::<rustls::Error>()).last() {
        Some(rustls::Error::InvalidCertificate(_)) => Error::new(
            "bad_certificate",
            text!(
                "The certificate of {host} cannot be trusted, so nothing was sent to it. The certificate may have expired, belong to another site, or be self-signed.",
                "{host} 的证书不可信，因此没有向它发送任何内容。证书可能已过期、与域名不符，或者是自签名的。"
            ),
            text!(
                "Check the address and this computer's date. If the server is your own, renew its certificate, or add its certificate authority to the ones that this computer trusts.",
                "请检查地址和本机日期。如果是你自己的服务器，请更新证书，或将其颁发机构加入本机的信任列表。"
            ),
        ),
        Some(_) => Error::new(
            "no_encryption",
            text!("{host} did not accept an encrypted connection.", "{host} 不接受加密连接。"),
            text!(
                "Check the address and its port. If the server does not support HTTPS, begin the address with http://.",
                "请检查地址和端口。如果服务器不支持 HTTPS，请让地址以 http:// 开头。"
            ),
        ),
        None => {
            let cause = explain(&cause);
            Error::new(
                Code::Offline,
                text!("{host} could not be reached: {cause}", "无法连接 {host}：{cause}", cause),
                text!(
                    "Check the connection and the address, and try again.",
                    "请检查网络连接和地址后重试。"
                ),
            )
        }
    }
}

/// The `source` of an I/O error skips the error that it wraps.
fn inner<'a>(cause: &'a (dyn Cause + 'static)) -> Option<&'a (dyn Cause + 'static)> {
    match cause.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|wrapped| wrapped as _),
        None => cause.source(),
    }
}
