//! Where the browser comes back to after a sign-in.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, Ipv6Addr},
};

use axum::Router;
use base::{Error, Result, text};
use futures::future::select_all;
use tokio::net::TcpListener;

use super::{config::OAuthClient, failure::sign_in_failed};

/// How often to look for a port that is free in both IPv4 and IPv6.
const TRIES: usize = 10;

pub(super) struct Redirect {
    pub(super) address: String,
    listeners: Vec<TcpListener>,
}

impl Redirect {
    pub(super) async fn listen(client: &OAuthClient) -> Result<Self> {
        let mut result = Self::bind(client).await;
        for _ in 1..TRIES {
            if client.port.is_none() && result.as_ref().is_err_and(is_taken) {
                result = Self::bind(client).await;
            }
        }
        result.map_err(|cause| match client.port {
            Some(port) if is_taken(&cause) => port_taken(port),
            _ => sign_in_failed(cause),
        })
    }

    async fn bind(client: &OAuthClient) -> io::Result<Self> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, client.port.unwrap_or(0))).await?;
        let port = first.local_addr()?.port();
        let mut listeners = vec![first];
        // A browser may take the name for either address. If another program has the second, that
        // program would be given the sign-in. A computer with no IPv6 needs only the first.
        if client.localhost {
            match TcpListener::bind((Ipv6Addr::LOCALHOST, port)).await {
                Ok(second) => listeners.push(second),
                Err(cause) if is_taken(&cause) => return Err(cause),
                Err(_) => {}
            }
        }
        Ok(Self { address: address(client.localhost, Some(port)), listeners })
    }

    /// Returns only if it can serve no longer.
    pub(super) async fn serve(self, pages: Router) {
        let serve = |listener| axum::serve(listener, pages.clone()).into_future();
        select_all(self.listeners.into_iter().map(serve)).await.0.ok();
    }
}

pub(super) fn address(localhost: bool, port: Option<u16>) -> String {
    let host = if localhost { "localhost" } else { "127.0.0.1" };
    let port = port.map(|port| format!(":{port}")).unwrap_or_default();
    format!("http://{host}{port}/callback")
}

fn is_taken(cause: &io::Error) -> bool {
    cause.kind() == ErrorKind::AddrInUse
}

fn port_taken(port: u16) -> Error {
    Error::new(
        "port_taken",
        text!(
            "Signing in needs port {port}, but another program is using it.",
            "此登录需要使用端口 {port}，但该端口已被其他程序占用。"
        ),
        text!(
            "Close that program, or finish signing in there, then try again.",
            "请关闭该程序，或先完成它发起的登录，然后重试。"
        ),
    )
}
