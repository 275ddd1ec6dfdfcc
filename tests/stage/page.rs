//! What the desktop shell gives the page: its files, the core's commands and the core's events.

use std::path::{Component, Path};

use assistant::{Event, Topic};
use axum::{
    Json, Router,
    extract::State,
    http::{
        StatusCode, Uri,
        header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    },
    response::{IntoResponse, Response, Sse, sse},
    routing::{get, post},
};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::broadcast::error::RecvError;

use crate::SharedDoor;

pub(crate) fn routes(door: SharedDoor) -> Router {
    Router::new()
        .route("/call", post(call))
        .route("/events", get(events))
        .fallback(file)
        .with_state(door)
}

async fn call(State(door): State<SharedDoor>, Json(command): Json<Value>) -> Json<Value> {
    let core = door.read().await.core.clone();
    // As in the shell, a command runs to its end even if the page goes away.
    let answer = tokio::spawn(async move { core.call(command).await });
    Json(match answer.await.expect("the command not to panic") {
        Ok(reply) => json!({ "reply": reply }),
        Err(failure) => json!({ "failure": failure }),
    })
}

async fn events(State(door): State<SharedDoor>) -> impl IntoResponse {
    let events = door.read().await.assistant.subscribe();
    let events = stream::unfold(events, |mut events| async move {
        match events.recv().await {
            Ok(event) => Some((event, events)),
            Err(RecvError::Lagged(_)) => Some((Event::Changed { topic: Topic::All }, events)),
            Err(RecvError::Closed) => None,
        }
    });
    Sse::new(events.map(|event| sse::Event::default().json_data(event)))
}

/// A file from `ui/dist` under the current folder.
async fn file(uri: Uri) -> Response {
    let name = Path::new(uri.path().trim_start_matches('/'));
    if !name.components().all(|part| matches!(part, Component::Normal(_))) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let Ok(bytes) = tokio::fs::read(Path::new("ui/dist").join(name)).await else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = mime_guess::from_path(name).first_or_octet_stream().to_string();
    ([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, security_policy())], bytes).into_response()
}

/// The app's own policy, except that commands go to this server.
fn security_policy() -> String {
    let config = include_str!("../../tauri.conf.json");
    let mut config: Value = serde_json::from_str(config).expect("the app's configuration");
    let policy = &mut config["app"]["security"]["csp"];
    policy["connect-src"] = "'self'".into();
    let directives = policy.as_object().expect("directives").iter();
    directives
        .map(|(name, sources)| format!("{name} {};", sources.as_str().expect("sources")))
        .collect()
}
