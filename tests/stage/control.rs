//! What a test does behind the page: scripting the model, moving the clock and restarting.

use std::sync::{Arc, Mutex};

use axum::{Json, Router, extract::State, routing::post};
use base::Locking;
use factotum_tests::provider::{Gate, Script};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::SharedDoor;

#[derive(Clone)]
struct Backstage {
    door: SharedDoor,
    gates: Arc<Mutex<Vec<Gate>>>,
}

pub(crate) fn routes(door: SharedDoor) -> Router {
    Router::new()
        .route("/places", post(places))
        .route("/script", post(script))
        .route("/release", post(release))
        .route("/requests", post(requests))
        .route("/time", post(set_time))
        .route("/tick", post(tick))
        .route("/background", post(run_background))
        .route("/restart", post(restart))
        .with_state(Backstage { door, gates: Arc::default() })
}

/// One reply of the model.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Reply {
    text: String,
    reasoning: String,
    calls: Vec<(String, Value)>,
    finish: Option<String>,
    /// Fails with this HTTP status, and with the text as its message.
    status: Option<u16>,
    cut: bool,
    /// Stops part of the way through until it is released.
    held: bool,
}

impl Reply {
    fn to_script(&self) -> Script {
        if let Some(status) = self.status {
            return Script::status(status, json!({ "error": { "message": self.text } }));
        }
        let mut script = Script::text(&self.text).with_reasoning(&self.reasoning);
        for (name, arguments) in &self.calls {
            script = script.and_call(name, arguments);
        }
        if let Some(reason) = &self.finish {
            script = script.with_finish_reason(reason);
        }
        if self.cut { script.cut() } else { script }
    }
}

async fn places(State(stage): State<Backstage>) -> Json<Value> {
    let door = stage.door.read().await;
    Json(json!({ "home": door.home(), "scratch": door.scratch(""), "model": door.model.url() }))
}

async fn script(State(stage): State<Backstage>, Json(replies): Json<Vec<Reply>>) -> Json<()> {
    let door = stage.door.read().await;
    for reply in replies {
        if reply.held {
            let (script, gate) = reply.to_script().held();
            stage.gates.locked().push(gate);
            door.model.push(script);
        } else {
            door.model.push(reply.to_script());
        }
    }
    Json(())
}

async fn release(State(stage): State<Backstage>) -> Json<()> {
    stage.gates.locked().drain(..).for_each(|gate| gate.release());
    Json(())
}

async fn requests(State(stage): State<Backstage>) -> Json<Vec<Value>> {
    Json(stage.door.read().await.model.requests())
}

async fn set_time(State(stage): State<Backstage>, Json(time): Json<String>) -> Json<()> {
    stage.door.read().await.set_time(&time);
    Json(())
}

async fn tick(State(stage): State<Backstage>) -> Json<()> {
    stage.door.read().await.assistant.tick().expect("the scheduler to run");
    Json(())
}

/// Starts what the app runs by itself: the scheduler, the watcher, servers and indexing.
async fn run_background(State(stage): State<Backstage>) -> Json<()> {
    let assistant = stage.door.read().await.assistant.clone();
    tokio::spawn(async move { assistant.run_background().await });
    Json(())
}

async fn restart(State(stage): State<Backstage>) -> Json<()> {
    stage.door.write().await.restart().await;
    Json(())
}
