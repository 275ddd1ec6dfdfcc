//! A mirror on loopback that serves real models' files, or fails as it is told to.

use std::{
    collections::{HashMap, VecDeque},
    fs, io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use assistant::{ModelFormat, ModelRow};
use axum::{
    Router,
    body::Body,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header::RANGE},
    routing::get,
};
use base::Locking;
use futures::{StreamExt, stream};
use search::{Embedder, Part, Release};
use sha2::{Digest, Sha256};
use tokio::sync::Notify;

use crate::models::real_models;

/// How much of a file is sent before a stall or a cut.
pub const SENT_FIRST: usize = 3_000_000;

#[derive(Clone, Copy)]
pub enum Fault {
    /// Sends [`SENT_FIRST`] bytes, and drops the connection on [`Hub::cut`].
    Stall,
    IgnoreRange,
    FlipAByte,
    NeverEnd,
    NotFound,
    /// A web page in place of the file, with no error.
    Page,
}

pub struct Hub {
    pub url: String,
    /// The search model's.
    pub files: PathBuf,
    /// The files of chat models, by repository and name.
    published: Mutex<HashMap<(String, String), PathBuf>>,
    next_faults: Mutex<VecDeque<Fault>>,
    requests: Mutex<Vec<(String, usize)>>,
    cut: Notify,
}

impl Hub {
    pub async fn start() -> Arc<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a port");
        let hub = Arc::new(Self {
            url: format!("http://{}/mirror", listener.local_addr().expect("an address")),
            files: Embedder::new(real_models().await).folder().to_owned(),
            published: Mutex::default(),
            next_faults: Mutex::default(),
            requests: Mutex::default(),
            cut: Notify::new(),
        });
        let path = "/mirror/{owner}/{model}/resolve/{revision}/{file}";
        let router = Router::new().route(path, get(serve)).with_state(hub.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        hub
    }

    /// Serves these files as a chat model, and returns its row.
    pub fn publish(&self, name: &str, files: &[PathBuf], format: ModelFormat) -> ModelRow {
        let repository = format!("tests/{name}");
        let publish = |path: &PathBuf| {
            let name = path.file_name().expect("a name").to_string_lossy().into_owned();
            self.published.locked().insert((repository.clone(), name.clone()), path.clone());
            let bytes = fs::read(path).expect("a model's file");
            let digits = Sha256::digest(&bytes).into_iter().map(|byte| format!("{byte:02x}"));
            Part { name: name.into(), size: bytes.len() as u64, sha256: digits.collect() }
        };
        let files = files.iter().map(publish).collect();
        ModelRow {
            name: name.to_owned(),
            publisher: "Hugging Face".to_owned(),
            licence: "Apache-2.0".to_owned(),
            release: Release { repository, revision: "0123456789abcdef".to_owned(), files },
            format,
        }
    }

    /// Each fault that is given spoils one more request.
    pub fn fail_once(&self, fault: Fault) {
        self.next_faults.locked().push_back(fault);
    }

    pub fn cut(&self) {
        self.cut.notify_one();
    }

    /// Each file that was asked for, and from which byte.
    pub fn requests(&self) -> Vec<(String, usize)> {
        self.requests.locked().clone()
    }
}

async fn serve(
    State(hub): State<Arc<Hub>>,
    Path((owner, model, _, file)): Path<(String, String, String, String)>,
    headers: HeaderMap,
) -> (StatusCode, Body) {
    let range = headers[RANGE].to_str().expect("a range");
    let from = range.trim_start_matches("bytes=").trim_end_matches('-').parse().expect("a number");
    let published =
        hub.published.locked().get(&(format!("{owner}/{model}"), file.clone())).cloned();
    let path = published.unwrap_or_else(|| hub.files.join(&file));
    let mut bytes = tokio::fs::read(path).await.expect("one of the model's files");
    hub.requests.locked().push((file, from));
    let fault = hub.next_faults.locked().pop_front();
    let body = match fault {
        None => bytes.split_off(from).into(),
        Some(Fault::NotFound) => return (StatusCode::NOT_FOUND, "No such file".into()),
        Some(Fault::Page) => return (StatusCode::OK, "<p>Please sign in".into()),
        Some(Fault::IgnoreRange) => return (StatusCode::OK, bytes.into()),
        Some(Fault::FlipAByte) => {
            bytes[SENT_FIRST] ^= 1;
            bytes.into()
        }
        Some(Fault::NeverEnd) => {
            Body::from_stream(stream::repeat_with(move || io::Result::Ok(bytes.clone())))
        }
        Some(Fault::Stall) => {
            let bytes = bytes[from..from + SENT_FIRST].to_vec();
            let cut = async move {
                hub.cut.notified().await;
                Err(io::Error::other("cut"))
            };
            Body::from_stream(stream::iter([Ok(bytes)]).chain(stream::once(cut)))
        }
    };
    (StatusCode::PARTIAL_CONTENT, body)
}
