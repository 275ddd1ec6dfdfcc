//! The built-in model's engine: `engine PROGRAMS GGUF [OLLAMA_ADDRESS OLLAMA_MODEL]`.
//!
//! PROGRAMS is the folder with `factotum`. Ollama's model should be made from the same file.

use std::{env, fs, path::PathBuf, time::Instant};

use ::engine::{BuiltInModel, Engine};
use llm::{Message, Model, Reply, Request, Shape, Tally, Usage};
use serde_json::{Value, json};
use tempfile::TempDir;

const ROUNDS: usize = 3;
const WRITTEN: u32 = 48;
const EXAMPLES: usize = 83;
const JOBS: [&str; 7] = [
    "call the dentist",
    "buy oat milk and coffee",
    "send the invoice to Maria",
    "book a table for four",
    "renew my passport",
    "pick up the parcel",
    "email the landlord about the boiler",
];
const TIMES: [&str; 5] =
    ["tomorrow at nine", "on friday", "next monday at 3pm", "in two weeks", "this afternoon"];

#[tokio::main]
pub(crate) async fn run() {
    let arguments: Vec<_> = env::args().skip(2).collect();
    let [programs, file, ollama @ ..] = &arguments[..] else {
        panic!("name the programs' folder and a GGUF file");
    };
    let models = TempDir::new().expect("a scratch folder");
    let engine = Engine::new(PathBuf::from(programs).join("factotum"), models.path().into());
    let model = engine.model(file.into(), "measured".into());

    let (seconds, usage) = timed(&model, &command(EXAMPLES)).await;
    println!("first request ever, {} tokens: {seconds:.1} s", usage.input);
    let mut cold = Vec::new();
    for round in 0..ROUNDS {
        engine.unload();
        cold.push(timed(&model, &command(EXAMPLES + round)).await.0);
    }
    println!("command, new worker: {:.2} s", median(cold));
    let (mut warm, mut read, mut written) = (Vec::new(), 0, 0);
    for round in 0..JOBS.len() {
        let (seconds, usage) = timed(&model, &command(EXAMPLES + round)).await;
        warm.push(seconds);
        read += usage.input - usage.cached;
        written += usage.output;
    }
    let [read, written] = [read, written].map(|tokens| tokens as usize / JOBS.len());
    println!("command, warm, {read} tokens in and {written} out: {:.2} s", median(warm));
    println!("peak memory after commands: {}", peak_memory(&engine));

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    // In turns, so that a change in the machine's mood falls on both.
    for round in 0..ROUNDS {
        ours.push(chat_speeds(&model, round).await);
        if let [address, name] = ollama {
            theirs.push(ollama_speeds(address, name, round).await);
        }
    }
    println!("peak memory after chat: {}", peak_memory(&engine));
    for (name, speeds) in [("engine", ours), ("Ollama", theirs)] {
        if !speeds.is_empty() {
            let (read, written) = speeds.into_iter().unzip();
            let [read, written] = [read, written].map(median);
            println!("{name}: reads {read:.0} and writes {written:.1} tokens a second");
        }
    }
}

fn command(number: usize) -> Request {
    let parts = |number: usize| (JOBS[number % JOBS.len()], TIMES[number % TIMES.len()]);
    let asked = |(job, time)| Message::user(format!("can you please remind me to {job} {time}"));
    let examples = (0..EXAMPLES).map(parts).flat_map(|(job, time)| {
        let reply = Reply { text: format!("add {job} | {time}"), ..Reply::default() };
        [asked((job, time)), Message::Assistant(reply)]
    });
    let grammar = r#"reply ::= ("add" | "done") " " [^|\n]+ ("| " [^|\n]+)?"#.into();
    Request {
        system: "Turn each message into a command.".into(),
        messages: examples.chain([asked(parts(number))]).collect(),
        shape: Some(Shape { grammar, most_tokens: 40 }),
        ..Request::default()
    }
}

/// About 350 tokens, which begin differently each round so that no cache helps.
fn essay(round: usize) -> String {
    let days = (1..=30).map(|day| format!("On day {day} I had to {}.", JOBS[day % JOBS.len()]));
    format!("{round}. {} Write a long story about my month.", days.collect::<Vec<_>>().join(" "))
}

async fn timed(model: &BuiltInModel, request: &Request) -> (f64, Usage) {
    let start = Instant::now();
    let answer = model.complete(request, &mut drop, &mut Tally::default()).await;
    (start.elapsed().as_secs_f64(), answer.expect("an answer").usage.expect("its usage"))
}

async fn chat_speeds(model: &BuiltInModel, round: usize) -> (f64, f64) {
    let request = Request { messages: vec![Message::user(essay(round))], ..Request::default() };
    let (start, mut tally, mut moments) = (Instant::now(), Tally::default(), Vec::new());
    let enough = tokio::sync::Notify::new();
    let mut hear = |_| {
        moments.push(start.elapsed().as_secs_f64());
        if moments.len() == WRITTEN as usize {
            enough.notify_one();
        }
    };
    tokio::select! {
        () = enough.notified() => {}
        answer = model.complete(&request, &mut hear, &mut tally) => drop(answer.expect("an answer")),
    }
    let (usage, first, last) =
        (tally.usage.expect("usage"), moments[0], moments[moments.len() - 1]);
    (f64::from(usage.input - usage.cached) / first, f64::from(usage.output - 1) / (last - first))
}

/// By Ollama's own clock.
async fn ollama_speeds(address: &str, model: &str, round: usize) -> (f64, f64) {
    let options = json!({ "num_predict": WRITTEN, "temperature": 0.3 });
    let prompt = format!("{}\n\nOnce upon a time", essay(round));
    let body = json!({ "model": model, "prompt": prompt, "raw": true, "stream": false, "options": options });
    let address = format!("{address}/api/generate").parse().expect("an address");
    let client = base::http_client(&address, |client| client).expect("a client");
    let response = client.post(address).json(&body).send().await.expect("Ollama to answer");
    let answer: Value = response.json().await.expect("JSON");
    let figure = |name: String| answer[name].as_f64().unwrap_or_else(|| panic!("{answer}"));
    let speed = |of| figure(format!("{of}_count")) / figure(format!("{of}_duration")) * 1e9;
    (speed("prompt_eval"), speed("eval"))
}

fn peak_memory(engine: &Engine) -> String {
    let kibibytes = engine.worker_id().and_then(|worker| {
        let status = fs::read_to_string(format!("/proc/{worker}/status")).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    });
    kibibytes.map_or("unknown".into(), |size| format!("{:.2} GB", size * 1024.0 / 1e9))
}

pub(crate) fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
