//! Receipts, Undo, Retry and Regenerate: what a turn says that it did is what it did.

mod blocking;
mod cards;
#[cfg(target_os = "linux")]
mod crashes;
mod keeping;
mod outside;
mod receipts;
mod repeats;
mod replacing;
mod searching;
mod unchanged;

use std::sync::{Arc, Mutex};

use assistant::{ChatId, Effect, Focus, Turn};
use base::Locking;
use factotum_tests::{
    door::Door,
    provider::Script,
    tools::{self, StandIn},
};
use serde_json::{Value, json};

fn add(title: &str) -> Script {
    Script::call("add_task", json!({ "title": title }))
}

fn set_status(status: &str) -> Script {
    Script::call("update_task", json!({ "ids": ["1"], "status": status }))
}

fn write(content: &str) -> Script {
    Script::call("write_file", json!({ "path": "plan.md", "content": content }))
}

fn mail(to: &str) -> Script {
    Script::call("send_mail", json!({ "query": to }))
}

fn done() -> Script {
    Script::text("Done.")
}

fn broken() -> Script {
    Script::status(500, "{}")
}

fn lines(turn: &Turn) -> Vec<&str> {
    turn.calls().filter_map(|call| Some(call.outcome.as_ref()?.line.en.as_str())).collect()
}

fn replies(door: &Door, chat: ChatId) -> Vec<String> {
    door.assistant.chats().turns(chat).expect("the turns").iter().map(Turn::reply).collect()
}

async fn retry(door: &Door, turn: &Turn) -> Turn {
    door.assistant.chats().retry(turn.id, Focus::default()).expect("the turn to go on");
    door.finish(turn.id).await
}

/// The `query` of each outside call that has been made.
#[derive(Clone, Default)]
struct Sent(Arc<Mutex<Vec<String>>>);

impl Sent {
    fn all(&self) -> Vec<String> {
        self.0.locked().clone()
    }
}

/// A door with the agent `postman`, and two outside tools that need no approval: `send_mail` and
/// `count_mail`.
async fn with_mail() -> (Door, Sent) {
    let sent = Sent::default();
    let (outbox, counted) = (sent.clone(), sent.clone());
    let send = move |arguments: Value| {
        outbox.0.locked().extend(arguments["query"].as_str().map(str::to_owned));
        json!("Sent.")
    };
    let stand_ins = [
        StandIn::new("send_mail", "Sends a mail", send),
        StandIn::new("count_mail", "Counts the mail", move |_| json!(counted.all().len())),
    ]
    .map(|tool| tool.with_effect(Effect::Outside));
    let door =
        Door::open_with(move |options| options.tools = vec![tools::source(stand_ins.clone())])
            .await;
    define_agent(&door, "postman");
    let permission = json!({ "tools": ["send_mail", "count_mail"], "permission": "allow" });
    door.call("set_permission", permission).await;
    (door, sent)
}

/// Must come before anything reads the folder.
fn define_agent(door: &Door, name: &str) {
    let folder = door.home().join("agents");
    std::fs::create_dir_all(&folder).expect("a folder");
    let text = format!("---\nname: {name}\ndescription: Is the {name}.\n---\nBe a good {name}.");
    std::fs::write(folder.join(format!("{name}.md")), text).expect("a file");
}

fn delegate(agent: &str, task: &str) -> Script {
    Script::call("delegate", json!({ "agent": agent, "task": task }))
}
