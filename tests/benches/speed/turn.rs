//! From a line written to `factotum chat` to its request's arrival at a provider on this machine.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Stdio},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use factotum_tests::provider::{Script, ScriptedProvider};
use fastrand::Rng;
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{
    Bench,
    data::Size,
    table::{Figure::Milliseconds, Row, Target},
    tasks::tenfold_row,
    timing::interleaved,
    words::either,
};

const TURNS: usize = 41;
/// The user reads the reply, and meanwhile it is indexed.
const READING: Duration = Duration::from_millis(200);

struct Chat {
    process: Child,
    events: Lines<BufReader<ChildStdout>>,
    provider: ScriptedProvider,
    arrivals: Receiver<Instant>,
    random: Rng,
    _home: TempDir,
}

pub(crate) fn measure(bench: &Bench) -> Vec<Row> {
    let runtime = Runtime::new().expect("a runtime");
    let [mut usual, mut tenfold] =
        [Size::Usual, Size::Tenfold].map(|size| Chat::start(bench, size, &runtime));
    let times = interleaved(TURNS, [&mut || usual.send(), &mut || tenfold.send()]);
    usual.end();
    tenfold.end();
    vec![
        Row::new("Send to request on the wire", Milliseconds(times[0]))
            .target(Target::AtMost(50.0)),
        tenfold_row("send to request", times),
    ]
}

impl Chat {
    fn start(bench: &Bench, size: Size, runtime: &Runtime) -> Self {
        let (home, provider) = (bench.home(size), runtime.block_on(ScriptedProvider::start()));
        let (arrived, arrivals) = mpsc::channel();
        provider.always(move |_| {
            arrived.send(Instant::now()).ok();
            Script::text("I have looked into it, and there is nothing more to do for now.")
        });
        let mut command = bench.factotum(home.path());
        command
            .args(["chat", "--json"])
            .env("FACTOTUM_BASE_URL", provider.url())
            .env("FACTOTUM_MODEL", "scripted")
            .env("FACTOTUM_CONTEXT_TOKENS", "128000")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn().expect("factotum to start");
        let events = BufReader::new(process.stdout.take().expect("a pipe")).lines();
        Self { process, events, provider, arrivals, random: Rng::with_seed(7), _home: home }
    }

    fn send(&mut self) -> f64 {
        let line = either("message", &mut self.random) + "\n";
        let sent = Instant::now();
        self.process.stdin.as_ref().expect("a pipe").write_all(line.as_bytes()).expect("a reader");
        loop {
            let event = self.events.next().and_then(Result::ok).expect("the turn to end");
            let event: Value = serde_json::from_str(&event).expect("JSON");
            assert_ne!(event["type"], "error", "{event}");
            if event["type"] == "done" {
                break;
            }
        }
        std::thread::sleep(READING);
        let first = self.arrivals.try_iter().min().expect("a request");
        first.duration_since(sent).as_secs_f64() * 1e3
    }

    fn end(mut self) {
        self.process.wait().expect("factotum to end with its input");
        let sent = Value::from(self.provider.requests()).to_string();
        assert!(sent.contains("mcp__"), "no tool was routed to");
        assert!(sent.contains("Memories that the user saved"), "nothing was recalled");
    }
}
