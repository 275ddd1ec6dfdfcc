//! What a test does behind the page: scripting the model, moving the clock and restarting.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use axum::{Json, Router, extract::State, routing::post};
use base::Locking;
use factotum_tests::{
    hub::{Fault, Hub},
    provider::{Gate, Script},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::SharedDoor;

#[derive(Clone)]
struct Backstage {
    door: SharedDoor,
    hub: Option<Arc<Hub>>,
    gates: Arc<Mutex<Vec<Gate>>>,
    /// By the name of the agent that is to give them. The assistant's own name is empty.
    replies: Arc<Mutex<HashMap<String, VecDeque<Script>>>>,
}

pub(crate) fn routes(door: SharedDoor, hub: Option<Arc<Hub>>) -> Router {
    Router::new()
        .route("/places", post(places))
        .route("/script", post(script))
        .route("/ollama", post(set_ollama))
        .route("/spoil", post(spoil_download))
        .route("/release", post(release))
        .route("/requests", post(requests))
        .route("/refusals", post(refusals))
        .route("/time", post(set_time))
        .route("/tick", post(tick))
        .route("/background", post(run_background))
        .route("/restart", post(restart))
        .with_state(Backstage { door, hub, gates: Arc::default(), replies: Arc::default() })
}

/// One reply of the model.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Reply {
    /// Given only to this agent, since agents that work side by side ask in any order.
    agent: String,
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
    for reply in replies {
        let mut script = reply.to_script();
        if reply.held {
            let gate;
            (script, gate) = script.held();
            stage.gates.locked().push(gate);
        }
        stage.replies.locked().entry(reply.agent).or_default().push_back(script);
    }
    let replies = stage.replies.clone();
    stage.door.read().await.model.always(move |request| {
        let system = request["messages"][0]["content"].as_str().unwrap_or_default();
        let mut replies = replies.locked();
        let agent = replies.keys().find(|name| system.contains(&format!("the agent “{name}”")));
        let agent = agent.cloned().unwrap_or_default();
        let next = replies.get_mut(&agent).and_then(VecDeque::pop_front);
        next.unwrap_or_else(|| Script::status(400, "No reply is scripted."))
    });
    Json(())
}

/// What the model's server says when it is asked as Ollama.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Ollama {
    models: Vec<String>,
    without_tools: Vec<String>,
    /// The progress of the next download, held after its first line.
    pull: Vec<Value>,
}

async fn set_ollama(State(stage): State<Backstage>, Json(ollama): Json<Ollama>) -> Json<()> {
    let server = &stage.door.read().await.model;
    server.set_models(&ollama.models.iter().map(String::as_str).collect::<Vec<_>>());
    ollama.without_tools.iter().for_each(|model| server.deny_tools(model));
    if !ollama.pull.is_empty() {
        let (pull, gate) = Script::raw(ollama.pull.iter().map(|line| format!("{line}\n"))).held();
        stage.gates.locked().push(gate);
        server.on_next_pull(pull);
    }
    Json(())
}

/// The mirror's next file stalls part of the way through, or is not found.
async fn spoil_download(State(stage): State<Backstage>, Json(stalls): Json<bool>) -> Json<()> {
    let hub = stage.hub.expect("the stage to have a mirror");
    hub.fail_once(if stalls { Fault::Stall } else { Fault::NotFound });
    Json(())
}

async fn release(State(stage): State<Backstage>) -> Json<()> {
    stage.gates.locked().drain(..).for_each(|gate| gate.release());
    Json(())
}

async fn requests(State(stage): State<Backstage>) -> Json<Vec<Value>> {
    Json(stage.door.read().await.model.requests())
}

async fn refusals(State(stage): State<Backstage>) -> Json<Vec<String>> {
    Json(stage.door.read().await.model.refusals())
}

async fn set_time(State(stage): State<Backstage>, Json(time): Json<String>) -> Json<()> {
    stage.door.read().await.set_time(&time);
    Json(())
}

async fn tick(State(stage): State<Backstage>) -> Json<()> {
    stage.door.read().await.assistant.scheduler().tick().expect("the scheduler to run");
    Json(())
}

/// Starts what the app runs by itself: the scheduler, the watcher, servers and indexing.
async fn run_background(State(stage): State<Backstage>) -> Json<()> {
    let assistant = stage.door.read().await.assistant.clone();
    tokio::spawn(async move { assistant.scheduler().run_background().await });
    Json(())
}

async fn restart(State(stage): State<Backstage>) -> Json<()> {
    stage.door.write().await.restart().await;
    Json(())
}
