//! Everyday requests to the built-in model, as a user times them: `everyday PROGRAMS GGUF`.
//!
//! PROGRAMS is the folder with `factotum`. `FACTOTUM_MODELS` should hold the search model.

use std::{
    env, fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use serde_json::Value;
use tempfile::TempDir;

use crate::engine::median;

/// Each changes something, so each ends in a receipt.
const REQUESTS: [&str; 12] = [
    "remind me to renew the parking permit on Friday at 10",
    "add rice, leeks and soap to my shopping list",
    "I got the leeks",
    "push the parking permit to next Monday",
    "make that 2pm",
    "delete the soap",
    "明早九点提醒我交房租",
    "每周三晚上七点去游泳",
    "把交房租改到后天",
    "房租交了",
    "记一下，周六给奶奶买药",
    "买药那条删了吧",
];
const COLD: [usize; 4] = [0, 1, 6, 7];

pub(crate) fn run() {
    let arguments: Vec<_> = env::args().skip(2).collect();
    let [programs, file] = &arguments[..] else {
        panic!("name the programs' folder and a GGUF file")
    };
    let factotum = |home: &TempDir| {
        let mut command = Command::new(Path::new(programs).join("factotum"));
        command.env("FACTOTUM_HOME", home.path()).env_remove("FACTOTUM_BASE_URL");
        command
    };
    let prepared_home = || {
        let home = TempDir::new().expect("a scratch folder");
        for arguments in [&["models", "use", file][..], &["route", "hello"]] {
            let output = factotum(&home).args(arguments).output().expect("the command to run");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        home
    };

    let home = prepared_home();
    let cold = COLD.map(|request| {
        let started = Instant::now();
        let output = factotum(&home).args(["ask", REQUESTS[request], "--json"]).output();
        let output = String::from_utf8(output.expect("the command to run").stdout).expect("text");
        assert!(output.lines().any(is_a_receipt), "{output}");
        started.elapsed().as_secs_f64()
    });
    println!("cold `factotum ask`: {:.2} s", median(cold.into()));

    let home = prepared_home();
    let (warm, memory) = chat(factotum(&home));
    let slowest = warm.iter().copied().fold(0.0, f64::max);
    println!("Send to the receipt, warm: {:.2} s, and at most {slowest:.2} s", median(warm));
    println!("peak memory of the command and its worker: {memory:.2} GB");
}

/// The seconds that each request takes after a first that loads the model, and the gigabytes used.
fn chat(mut factotum: Command) -> (Vec<f64>, f64) {
    let piped = factotum.args(["chat", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = piped.spawn().expect("the command to start");
    let mut input = process.stdin.take().expect("its input");
    let mut events = BufReader::new(process.stdout.take().expect("its output")).lines();
    let mut time = |request: &str| {
        let started = Instant::now();
        writeln!(input, "{request}").expect("the line to be taken");
        let mut events = events.by_ref().map_while(Result::ok);
        let last = events.find(|line| event(line)["type"] == "done").expect("the turn to end");
        assert!(is_a_receipt(&last), "{request}: {last}");
        started.elapsed().as_secs_f64()
    };
    time("add oil the hinges");
    let seconds = REQUESTS.map(time).into();
    let memory = peak_kilobytes(&process.id().to_string()) / 1e6;
    drop(input);
    process.wait().expect("the command to end");
    (seconds, memory)
}

fn event(line: &str) -> Value {
    serde_json::from_str(line).expect("a line of JSON")
}

fn is_a_receipt(line: &str) -> bool {
    event(line)["changes"].as_array().is_some_and(|changes| !changes.is_empty())
}

/// Of a process and all below it.
fn peak_kilobytes(process: &str) -> f64 {
    let folder = Path::new("/proc").join(process);
    let status = fs::read_to_string(folder.join("status")).expect("its status");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("its peak");
    let own: f64 = peak.trim().trim_end_matches(" kB").parse().expect("a number");
    let threads = fs::read_dir(folder.join("task")).expect("its threads").flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    own * 1.024 + children.split_whitespace().map(peak_kilobytes).sum::<f64>()
}
