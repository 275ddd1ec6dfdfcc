//! Serves the built page on loopback with the real core behind it, for the tests in `tests/browser`.
//!
//! It works on a scratch folder with a scripted model, prints its address, and ends when its
//! standard input closes. With `--first-run`, no model is set up. Models are downloaded from a
//! mirror on loopback with `--mirror`, where the built-in one is a tiny real model. `--gallery=JSON` takes
//! the place of the servers that "Add a server" offers.

mod control;
mod page;

use std::sync::Arc;

use assistant::ModelFormat;
use axum::{Router, extract::DefaultBodyLimit};
use factotum_tests::{chat_model::tiny_model, door::Door, hub::Hub};
use tokio::{net::TcpListener, sync::RwLock};

/// Restarting replaces the door's assistant.
type SharedDoor = Arc<RwLock<Door>>;

#[tokio::main]
async fn main() {
    let has_flag = |flag: &str| std::env::args().any(|argument| argument == flag);
    let is_first_run = has_flag("--first-run");
    let (mut hub, mut mirrored) = (None, None);
    if has_flag("--mirror") {
        let hub = hub.insert(Hub::start().await);
        let row = hub.publish("SmolLM2-135M", &[tiny_model().await], ModelFormat::Gguf);
        mirrored = Some((hub.url.clone(), row));
    }
    let gallery =
        std::env::args().find_map(|argument| Some(argument.strip_prefix("--gallery=")?.to_owned()));
    let door = Door::open_with(move |options| {
        if let Some(gallery) = &gallery {
            options.gallery = serde_json::from_str(gallery).expect("a gallery");
        }
        if is_first_run {
            options.provider = None;
        }
        if let Some((url, row)) = mirrored.clone() {
            (options.hub, options.chat_models) = (Some(url), vec![row]);
        }
    });
    let door = door.await;
    // The stage is given no locale, so the page can show the day's settings as a new user has them.
    door.call("set_day_settings", serde_json::json!({ "day": {} })).await;
    let door = Arc::new(RwLock::new(door));
    let routes = Router::new()
        .merge(page::routes(door.clone()))
        .nest("/control", control::routes(door.clone(), hub))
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
