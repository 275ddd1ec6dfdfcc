//! Serves the built page on loopback with the real core behind it, for the tests in `tests/browser`.
//!
//! It works on a scratch folder with a scripted model, prints its address, and ends when its
//! standard input closes. With `--first-run`, no model is set up.

mod control;
mod page;

use std::sync::Arc;

use axum::{Router, extract::DefaultBodyLimit};
use factotum_tests::door::Door;
use tokio::{net::TcpListener, sync::RwLock};

/// Restarting replaces the door's assistant.
type SharedDoor = Arc<RwLock<Door>>;

#[tokio::main]
async fn main() {
    let is_first_run = std::env::args().any(|argument| argument == "--first-run");
    let door = Door::open_with(move |options| {
        if is_first_run {
            options.provider = None;
        }
    });
    let door = Arc::new(RwLock::new(door.await));
    let routes = Router::new()
        .merge(page::routes(door.clone()))
        .nest("/control", control::routes(door.clone()))
        .layer(DefaultBodyLimit::disable());
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    println!("http://{}", listener.local_addr().expect("a bound address"));

    let (mut input, mut nowhere) = (tokio::io::stdin(), tokio::io::sink());
    tokio::select! {
        served = axum::serve(listener, routes) => served.expect("serving"),
        _ = tokio::io::copy(&mut input, &mut nowhere) => {}
    }
    door.read().await.core.shutdown().await;
}
