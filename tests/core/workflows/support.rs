use std::{fs, path::PathBuf};

use assistant::{Answer, Ask, Question, Turn, TurnState};
use factotum_tests::{door::Door, wait::eventually};
use serde_json::{Value, json};

pub(crate) const BOOK_ROOM: &str = include_str!("book-room.yaml");
pub(crate) const BOOK: &str = "/book-room day=Monday people=Ann, Bo";
pub(crate) const ALL_DONE: [&str; 3] =
    ["book_room Oak Monday", "notify Ann Monday, booking B7", "notify Bo Monday, booking B7"];

/// [`BOOK_ROOM`], with no way to take its booking back.
pub(crate) fn uncompensated() -> String {
    let (start, rest) = BOOK_ROOM.split_once("    compensate:").expect("a compensation");
    format!("{start}{}", rest.split_once("\n\n").expect("a later step").1)
}

/// The rooms server, by its journal.
pub(crate) struct Rooms(pub(crate) PathBuf);

impl Rooms {
    pub(crate) fn arguments(&self) -> Value {
        json!([format!("{}/servers/rooms.js", env!("CARGO_MANIFEST_DIR")), self.0])
    }

    pub(crate) fn calls(&self) -> Vec<String> {
        fs::read_to_string(&self.0).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// All but its lookups.
    pub(crate) fn effects(&self) -> Vec<String> {
        self.calls().into_iter().filter(|call| !call.starts_with("find_rooms")).collect()
    }

    /// An empty `tool` ends the fault.
    pub(crate) fn fault(&self, fault: &str, tool: &str) {
        fs::write(self.0.with_extension(fault), tool).expect("a scratch file");
    }

    pub(crate) async fn booked(&self) {
        eventually("the booking", async || self.effects().pop()).await;
    }
}

pub(crate) async fn office(workflow: &str, trusted: bool) -> (Door, Rooms) {
    let door = Door::open().await;
    let rooms = Rooms(door.scratch("rooms"));
    let endpoint = json!({ "kind": "command", "command": "node", "args": rooms.arguments() });
    let draft = json!({ "name": "rooms", "endpoint": endpoint, "trusted": trusted, "timeout_seconds": 120 });
    door.call("save_server", json!({ "draft": draft })).await;
    door.assistant.settle().await.expect("the server's tools");
    save(&door, workflow).await;
    (door, rooms)
}

pub(crate) async fn save(door: &Door, workflow: &str) -> Value {
    door.call("save_workflow", json!({ "text": workflow })).await
}

pub(crate) async fn with_workflow(workflow: &str) -> Door {
    let door = Door::open().await;
    save(&door, workflow).await;
    door
}

/// Follows a turn to its end, and returns it with the questions that it asked.
pub(crate) async fn attend(
    door: &Door,
    turn: Turn,
    mut answer: impl FnMut(&Question) -> Answer,
) -> (Turn, Vec<Value>) {
    let mut asked = Vec::new();
    eventually("the turn to end", async || {
        for question in door.assistant.chats().questions().expect("the questions") {
            door.assistant
                .chats()
                .answer(question.id, answer(&question))
                .expect("a waiting question");
            asked.push(json!(question));
        }
        (door.assistant.chats().turn(turn.id).expect("the turn").state != TurnState::Running)
            .then_some(())
    })
    .await;
    (door.finish(turn.id).await, asked)
}

/// Says yes to every call, and fills in no form.
pub(crate) async fn agreeing(door: &Door, message: &str) -> (Turn, Vec<Value>) {
    attend(door, door.send(None, message), |_| Answer::Once).await
}

/// Says yes to every call, and takes the choice at `place` in every form.
pub(crate) fn choosing(place: usize) -> impl FnMut(&Question) -> Answer {
    move |question| match &question.ask {
        Ask::Form { schema, .. } => {
            let answer = &schema["properties"]["answer"]["enum"][place];
            Answer::Submit { values: json!({ "answer": answer, "result_id": "B7" }) }
        }
        _ => Answer::Once,
    }
}

pub(crate) fn kinds(asked: &[Value]) -> Vec<&str> {
    asked.iter().filter_map(|question| question["kind"].as_str()).collect()
}

pub(crate) fn failure(turn: &Turn) -> &str {
    &turn.error.as_ref().expect("a failure").message.en
}

/// Such as `free done, booking running`, of the turn's last run.
pub(crate) fn states(door: &Door, turn: &Turn) -> String {
    let run =
        door.assistant.workflows().workflow_runs(turn.id).expect("the runs").pop().expect("a run");
    let states =
        run.steps.iter().map(|step| format!("{} {}", step.id, json!(step.state)).replace('"', ""));
    states.collect::<Vec<_>>().join(", ")
}
