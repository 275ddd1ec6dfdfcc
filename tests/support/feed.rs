//! A calendar feed on loopback.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    extract::Request,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use base::Locking;
use sha2::{Digest, Sha256};

/// The part of every feed's address that must be kept secret.
pub const TOKEN: &str = "private-7c1e90d4b2a85f36";

type Answer = Box<dyn Fn(&HeaderMap) -> Response + Send>;

pub struct Feed {
    pub address: String,
    answer: Arc<Mutex<Answer>>,
    requests: Arc<Mutex<Vec<(HeaderMap, StatusCode)>>>,
}

/// A calendar of these events, each given as its properties with `|` between them.
pub fn calendar(events: &[&str]) -> String {
    let event =
        |lines: &&str| format!("BEGIN:VEVENT\r\n{}\r\nEND:VEVENT\r\n", lines.replace('|', "\r\n"));
    let events: String = events.iter().map(event).collect();
    format!("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nX-WR-CALNAME:Work\r\n{events}END:VCALENDAR\r\n")
}

impl Feed {
    pub async fn start(text: &str) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a port");
        let address =
            format!("http://{}/{TOKEN}/basic.ics", listener.local_addr().expect("a port"));
        let answer = Arc::new(Mutex::new(serving(text)));
        let feed = Self { address, answer: answer.clone(), requests: Arc::default() };
        let requests = feed.requests.clone();
        let router = Router::new().fallback(async move |request: Request| {
            let response = answer.locked()(request.headers());
            requests.locked().push((request.headers().clone(), response.status()));
            response
        });
        tokio::spawn(async move { axum::serve(listener, router).await });
        feed
    }

    pub fn serve(&self, text: &str) {
        *self.answer.locked() = serving(text);
    }

    pub fn answer<R: IntoResponse>(&self, answer: impl Fn() -> R + Send + 'static) {
        *self.answer.locked() = Box::new(move |_| answer().into_response());
    }

    /// The headers of each request so far, and how it was answered.
    pub fn requests(&self) -> Vec<(HeaderMap, StatusCode)> {
        self.requests.locked().clone()
    }
}

fn serving(text: &str) -> Answer {
    let digest: String = Sha256::digest(text)[..8].iter().map(|it| format!("{it:02x}")).collect();
    let (text, tag) = (text.to_owned(), format!("\"{digest}\""));
    Box::new(move |headers| match headers.get(header::IF_NONE_MATCH) {
        Some(known) if *known == tag => StatusCode::NOT_MODIFIED.into_response(),
        _ => ([(header::ETAG, tag.clone())], text.clone()).into_response(),
    })
}
