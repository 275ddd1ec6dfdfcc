use std::sync::Arc;

use agent::Origin;
use assistant::{
    Calling, Effect, ForgetReceipt, Memory, Options, Outcome, Output, Spec, Ticked, Tool,
    ToolSource, Trace, Turn,
};
use async_trait::async_trait;
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

/// A server's tools: `get_weather`, and `echo`, whose result is its `text` amid `padding` lines.
pub(crate) struct Outside;

struct Served(Spec);

impl ToolSource for Outside {
    fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let city = json!({ "city": { "type": "string", "description": "The city to report on" } });
        let tools = [
            ("get_weather", "Get the current weather", city),
            ("echo", "Repeat a text", json!({})),
        ];
        let serve = |(name, description, properties): (&str, _, Value)| {
            let schema = json!({ "type": "object", "properties": properties });
            let mut spec = Spec::new(name, description, schema, Effect::Reads);
            spec.origin = Some(Origin {
                server: "outside".into(),
                tool: name.into(),
                fingerprint: String::new(),
            });
            Arc::new(Served(spec)) as Arc<dyn Tool>
        };
        tools.map(serve).into()
    }
}

#[async_trait]
impl Tool for Served {
    fn spec(&self) -> &Spec {
        &self.0
    }

    async fn run(&self, arguments: Value, _: &Calling) -> base::Result<Output> {
        let padding = vec!["an ordinary line"; arguments["padding"].as_u64().unwrap_or(0) as usize];
        let data = json!({ "found": { "inner": json!([arguments["text"]]).to_string() }, "padding": padding });
        Ok(Output { data, outcome: Outcome::default() })
    }
}

pub(crate) fn with_tools(options: &mut Options) {
    options.tools = vec![Arc::new(Outside)];
}

/// With the outside tools, and a model that says "Ok." once its script has run out.
pub(crate) async fn open() -> Door {
    open_with(|_| {}).await
}

pub(crate) async fn open_with(configure: impl Fn(&mut Options) + Send + Sync + 'static) -> Door {
    let door = Door::open_with(move |options| {
        with_tools(options);
        configure(options);
    })
    .await;
    door.model.always(|_| Script::text("Ok."));
    door
}

pub(crate) fn add(door: &Door, text: &str) -> Memory {
    door.assistant.memories().add_memory(text.into()).expect("the memory to be saved")
}

pub(crate) fn saved(door: &Door) -> Vec<String> {
    texts(&door.assistant.memories().list(None).expect("the memories"))
}

pub(crate) fn pending(door: &Door) -> Vec<Memory> {
    door.assistant.memories().memory_proposals().expect("the proposals")
}

pub(crate) fn texts(memories: &[Memory]) -> Vec<String> {
    memories.iter().map(|memory| memory.text.clone()).collect()
}

/// A new chat in which the user says `message` and the model proposes `text`.
pub(crate) async fn propose(door: &Door, message: &str, text: &str) -> (Turn, Memory) {
    door.script([
        Script::call("remember", json!({ "text": text })),
        Script::text("Shall I save it?"),
    ]);
    let turn = door.say(message).await;
    let mut cards = door.assistant.memories().turn_memories(turn.id).expect("the cards");
    (turn, cards.proposed.pop().expect("a proposal"))
}

pub(crate) fn approve(door: &Door, proposal: &Memory) -> Memory {
    door.assistant
        .memories()
        .approve_memory(proposal.id, None, true)
        .expect("the proposal to be saved")
}

pub(crate) fn forget(door: &Door, memory: &Memory) -> ForgetReceipt {
    forget_in(door, memory, None)
}

pub(crate) fn forget_everywhere(door: &Door, memory: &Memory) -> ForgetReceipt {
    forget_in(door, memory, Some(Ticked::All))
}

fn forget_in(door: &Door, memory: &Memory, ticked: Option<Ticked>) -> ForgetReceipt {
    door.assistant
        .forgetting()
        .forget_memory(memory.id, false, ticked)
        .expect("the memory to be forgotten")
}

/// The memories that a new chat's turn is given, having checked that the model was sent them.
pub(crate) async fn given(door: &Door, message: &str) -> Vec<String> {
    let turn = door.say(message).await;
    let given = texts(&door.assistant.memories().turn_memories(turn.id).expect("the cards").given);
    let sent = door.last_message();
    for text in saved(door) {
        assert_eq!(sent.contains(&text), given.contains(&text), "{text} in {sent}");
    }
    given
}

pub(crate) fn places(traces: &[Trace]) -> Vec<&str> {
    traces.iter().map(|trace| trace.place).collect()
}

/// No file has a word as it was written, in lower case, as index terms or spaced for Chinese search.
pub(crate) fn assert_gone(door: &Door, word: &str) {
    door.assistant.forgetting().finish_erasing().expect("the backups to be cleaned");
    let terms = search::terms(word).into_iter().filter(|term| term.len() >= 6);
    let spaced = search::phrases::spaced(word).trim().to_owned();
    for form in [word.to_owned(), word.to_lowercase(), spaced].into_iter().chain(terms) {
        assert_eq!(door.files_holding(&form), [""; 0], "{form} is still there");
    }
}

/// Copies the database as an upgrade does.
pub(crate) fn back_up(door: &Door, name: &str) -> std::path::PathBuf {
    let path = door.home().join("backups").join(name);
    std::fs::create_dir_all(door.home().join("backups")).expect("a folder");
    database(door).backup(rusqlite::MAIN_DB, &path, None::<fn(_)>).expect("a backup");
    path
}

pub(crate) fn database(door: &Door) -> rusqlite::Connection {
    rusqlite::Connection::open(door.home().join("factotum.db")).expect("the database")
}

pub(crate) fn count(door: &Door, rows: &str) -> u32 {
    database(door)
        .query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0))
        .expect("a count")
}
