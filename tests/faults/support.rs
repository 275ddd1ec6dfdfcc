use std::{
    path::Path,
    process::Stdio,
    sync::atomic::{AtomicUsize, Ordering},
};

use factotum_tests::{
    provider::{Script, ScriptedProvider},
    terminal::{Finished, Terminal, finish},
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines},
    net::TcpListener,
    process::{Child, ChildStdout, Command},
    task::JoinHandle,
};

const GREETING: &str = "Are you still there";

/// `factotum --json`, with nothing to reach but this test's own servers.
pub(crate) fn factotum(terminal: &Terminal, arguments: &[&str]) -> Command {
    let mut command = terminal.command(&[&["--json"], arguments].concat());
    let no_bus = format!("unix:path={}", terminal.folder.path().join("no-bus").display());
    command
        .current_dir(terminal.folder.path())
        .env("DBUS_SESSION_BUS_ADDRESS", no_bus)
        .env("OLLAMA_HOST", terminal.model.host())
        .env("FACTOTUM_CONTEXT_TOKENS", "200000");
    command
}

pub(crate) async fn run(terminal: &Terminal, arguments: &[&str]) -> Finished {
    finish(&mut factotum(terminal, arguments), "").await
}

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}")).to_owned()
}

/// A model that answers the greeting of [`goes_on`], and all else as `otherwise` says.
pub(crate) fn answer(
    model: &ScriptedProvider,
    otherwise: impl Fn(&Value) -> Script + Send + Sync + 'static,
) {
    model.always(move |request| {
        let last = request["messages"].as_array().and_then(|all| all.last()).expect("a message");
        if last.to_string().contains(GREETING) { Script::text("Here.") } else { otherwise(last) }
    });
}

/// A reply that adds two tasks, whose titles no other has.
pub(crate) fn two_tasks() -> Script {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let task = || json!({ "title": format!("Errand {}", MADE.fetch_add(1, Ordering::Relaxed)) });
    Script::call("add_task", task()).and_call("add_task", task())
}

/// The chat takes another message, and its history is one that a strict provider accepts.
pub(crate) async fn goes_on(terminal: &Terminal, home: &Path, chat: &str) {
    let mut ask = factotum(terminal, &["ask", GREETING, "--chat", chat]);
    let finished = finish(ask.env("FACTOTUM_HOME", home), "").await;
    assert_eq!((finished.code, &finished.last()["text"]), (0, &json!("Here.")), "{finished:?}");
    assert_eq!(terminal.model.refusals(), [""; 0]);
}

/// A process whose lines are read as they come.
pub(crate) struct Running {
    pub(crate) child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    pub(crate) said: Vec<Value>,
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::inherit()).spawn().expect("factotum to be built");
        let lines = BufReader::new(child.stdout.take().expect("a pipe")).lines();
        Self { child, lines, said: Vec::new() }
    }

    /// Reads on until `enough` holds of all that it has said.
    pub(crate) async fn until(&mut self, enough: impl Fn(&[Value]) -> bool) {
        while !enough(&self.said) {
            let line = self.lines.next_line().await.expect("UTF-8");
            let line = line.unwrap_or_else(|| panic!("it ended after {:?}", self.said));
            self.said.push(serde_json::from_str(&line).expect("a line of JSON"));
        }
    }

    pub(crate) async fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id().expect("not yet waited for"));
        assert!(Command::new("sh").args(["-c", &kill]).status().await.expect("sh").success());
    }

    /// Every whole line that it printed before it ended.
    pub(crate) async fn ended(mut self) -> Vec<Value> {
        while let Ok(Some(line)) = self.lines.next_line().await {
            self.said.extend(serde_json::from_str::<Value>(&line).ok());
        }
        self.child.wait().await.expect("a child");
        self.said
    }

    pub(crate) async fn killed(mut self) -> Vec<Value> {
        self.child.start_kill().expect("a child");
        self.ended().await
    }
}

/// One event of a reply's stream.
pub(crate) fn delta(delta: &Value) -> String {
    format!("data: {}\n\n", json!({ "choices": [{ "index": 0, "delta": delta }] }))
}

/// A provider below HTTP's manners: it sends `start`, then `again` until the client hangs up. With
/// nothing to send again, it hangs up itself.
pub(crate) struct Socket {
    pub(crate) url: String,
    server: JoinHandle<()>,
}

impl Socket {
    /// A web page instead.
    pub(crate) async fn serving(body: Vec<u8>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let url = format!("http://{}/page", listener.local_addr().expect("an address"));
        let page = axum::Router::new().fallback(move || std::future::ready(body.clone()));
        let server = tokio::spawn(async { axum::serve(listener, page).await.expect("to serve") });
        Self { url, server }
    }

    pub(crate) async fn open(start: String, again: String) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
        let url = format!("http://{}/v1", listener.local_addr().expect("an address"));
        let server = tokio::spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let mut method = [0; 4];
                client.read_exact(&mut method).await.ok();
                if &method == b"POST" {
                    client.write_all(start.as_bytes()).await.ok();
                    while !again.is_empty() && client.write_all(again.as_bytes()).await.is_ok() {}
                }
                // Closing with the request unread would discard what was sent.
                client.shutdown().await.ok();
                tokio::io::copy(&mut client, &mut tokio::io::sink()).await.ok();
            }
        });
        Self { url, server }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.server.abort();
    }
}
