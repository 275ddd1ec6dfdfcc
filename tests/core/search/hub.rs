//! A mirror on loopback that serves the real model's files, or fails as it is told to.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header::RANGE},
    routing::get,
};
use base::Locking;
use futures::{StreamExt, stream};
use search::Embedder;
use tokio::sync::Notify;

use factotum_tests::models::real_models;

/// How much of a file is sent before a stall or a cut.
pub(crate) const SENT_FIRST: usize = 3_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Fault {
    /// Sends [`SENT_FIRST`] bytes, and drops the connection on [`Hub::cut`].
    Stall,
    IgnoreRange,
    FlipAByte,
    NeverEnd,
    NotFound,
}

pub(crate) struct Hub {
    pub(crate) url: String,
    pub(crate) files: PathBuf,
    next_fault: Mutex<Option<Fault>>,
    requests: Mutex<Vec<(String, usize)>>,
    cut: Notify,
}

impl Hub {
    pub(crate) async fn start() -> Arc<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a port");
        let hub = Arc::new(Self {
            url: format!("http://{}/mirror", listener.local_addr().expect("an address")),
            files: Embedder::new(real_models().await).folder().to_owned(),
            next_fault: Mutex::default(),
            requests: Mutex::default(),
            cut: Notify::new(),
        });
        let path = "/mirror/{owner}/{model}/resolve/{revision}/{file}";
        let router = Router::new().route(path, get(serve)).with_state(hub.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        hub
    }

    pub(crate) fn fail_once(&self, fault: Fault) {
        *self.next_fault.locked() = Some(fault);
    }

    pub(crate) fn cut(&self) {
        self.cut.notify_one();
    }

    /// Each file that was asked for, and from which byte.
    pub(crate) fn requests(&self) -> Vec<(String, usize)> {
        self.requests.locked().clone()
    }
}

async fn serve(
    State(hub): State<Arc<Hub>>,
    Path((_, _, _, file)): Path<(String, String, String, String)>,
    headers: HeaderMap,
) -> (StatusCode, Body) {
    let range = headers[RANGE].to_str().expect("a range");
    let from = range.trim_start_matches("bytes=").trim_end_matches('-').parse().expect("a number");
    let mut bytes = tokio::fs::read(hub.files.join(&file)).await.expect("one of the model's files");
    hub.requests.locked().push((file, from));
    let fault = hub.next_fault.locked().take();
    let body = match fault {
        None => bytes.split_off(from).into(),
        Some(Fault::NotFound) => return (StatusCode::NOT_FOUND, "No such file".into()),
        Some(Fault::IgnoreRange) => return (StatusCode::OK, bytes.into()),
        Some(Fault::FlipAByte) => {
            bytes[SENT_FIRST] ^= 1;
            bytes.into()
        }
        Some(Fault::NeverEnd) => {
            Body::from_stream(stream::repeat_with(move || io::Result::Ok(bytes.clone())))
        }
        Some(Fault::Stall) => {
            bytes.truncate(SENT_FIRST);
            let cut = async move {
                hub.cut.notified().await;
                Err(io::Error::other("cut"))
            };
            Body::from_stream(stream::iter([Ok(bytes)]).chain(stream::once(cut)))
        }
    };
    (StatusCode::PARTIAL_CONTENT, body)
}
