//! A model that is not reached over HTTP gets the same loop, masking and records as any other.

use std::sync::{Arc, Mutex};

use agent::{Connection, Models};
use assistant::ModelChoice;
use async_trait::async_trait;
use base::{Locking, Result};
use factotum_tests::door::Door;
use llm::{Completion, Delta, Message, Model, Reply, Request, Tally, ToolCall, Window};
use serde_json::{Value, json};

/// Adds each message as a task, and keeps what it was sent.
#[derive(Clone, Default)]
struct Scribe(Arc<Mutex<String>>);

#[async_trait]
impl Model for Scribe {
    fn name(&self) -> &str {
        "scribe"
    }

    fn id(&self) -> String {
        "here/scribe".to_owned()
    }

    async fn is_local(&self) -> bool {
        true
    }

    async fn window(&self) -> Window {
        Window::Told(16_000)
    }

    fn body(&self, request: &Request) -> Value {
        json!({ "messages": request.messages.len() })
    }

    async fn complete(
        &self,
        request: &Request,
        _: &mut (dyn FnMut(Delta) + Send),
        _: &mut Tally,
    ) -> Result<Completion> {
        *self.0.locked() += &format!("{:?}", request.messages);
        let reply = match request.messages.last() {
            Some(Message::User { text, .. }) => {
                let call =
                    ToolCall::new("add_task".to_owned(), &json!({ "title": text.lines().last() }));
                Reply { calls: vec![call], ..Reply::default() }
            }
            _ => Reply { text: "Added.".to_owned(), ..Reply::default() },
        };
        Ok(Completion { reply, usage: None, cut_short: false, openings: Vec::new() })
    }
}

#[async_trait]
impl Models for Scribe {
    async fn connect(&self, _: Option<ModelChoice>, _: Option<&str>) -> Result<Connection> {
        Ok(Connection::new(self.clone(), None).await)
    }
}

#[tokio::test]
async fn a_model_of_another_kind_takes_a_whole_turn() {
    let (door, scribe) = (Door::open().await, Scribe::default());
    let (chats, message) = (door.assistant.chats(), "Tell Sam the password is Otter77x");
    let chat = chats.start_private_chat(None).unwrap().id;
    let turn = door.finish(chats.send_to(Arc::new(scribe.clone()), chat, message).unwrap()).await;

    assert_eq!(
        (turn.reply(), door.titles(json!({})).await),
        ("Added.".into(), vec![message.into()])
    );
    assert!(!scribe.0.locked().contains("Otter77x") && door.model.requests().is_empty());
    let requests = door.assistant.inspector().inspect(turn.id).unwrap().requests;
    let accounts: Vec<_> =
        requests.iter().map(|it| (&*it.account.model, it.account.window)).collect();
    assert_eq!(accounts, [("scribe", 16_000); 2]);
}
