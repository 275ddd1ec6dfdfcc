use std::time::Duration;

use url::{Host, Url};

use crate::error::{Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A client for requests to `url`. It follows the system's proxy, except to this machine,
/// which a proxy could not reach.
pub fn http_client(
    url: &Url,
    configure: impl FnOnce(reqwest::ClientBuilder) -> reqwest::ClientBuilder,
) -> Result<reqwest::Client> {
    let builder = reqwest::Client::builder()
        .connect_timeout(CONNECT_TIMEOUT)
        .user_agent(concat!("Factotum/", env!("CARGO_PKG_VERSION")));
    let builder = if is_loopback(url) { builder.no_proxy() } else { builder };
    // Loading the system's certificates takes longer than a local model's first answer may.
    let plain = is_loopback(url) && url.scheme() == "http";
    let builder = if plain { builder.tls_certs_only([]) } else { builder };
    configure(builder).build().map_err(Error::internal)
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    }
}

/// Whether a secret that was given for one address may go to the other.
pub fn same_origin(a: &str, b: &str) -> bool {
    let origin = |url: &str| Url::parse(url.trim()).map(|url| url.origin()).ok();
    a.trim() == b.trim() || origin(a).is_some_and(|a| Some(a) == origin(b))
}
