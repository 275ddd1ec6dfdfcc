//! Measures long work on the data, and how long it keeps others waiting. docs/internals/speed.md has the method.
//!
//! Usage: `bench upkeep FOLDER_OF_PROGRAMS [usual]`

mod bystanders;
mod data;
mod import;

use std::{fs, process::ExitCode, time::Instant};

use assistant::Tidying;

use self::{bystanders::Bystanders, data::Folder};
use crate::speed::{
    Bench,
    table::{
        self,
        Figure::{Megabytes, Milliseconds},
        Row, Target,
    },
};

/// In milliseconds, at the usual size. Ten times the size may take twice as long.
const MOST_WAIT: f64 = 300.0;

struct Scenario {
    name: &'static str,
    rounds: usize,
    /// How soon the window must have its answer, if it must.
    most_milliseconds: Option<f64>,
    /// Does the work once, as the window would. It is given the number of the round.
    run: fn(&Folder, usize),
}

const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "Forgetting a memory",
        rounds: data::DOOMED,
        most_milliseconds: Some(1_000.0),
        run: |folder, round| {
            let forgotten =
                folder.app.forgetting().forget_memory(folder.doomed_memories[round], false, None);
            forgotten.expect("the memory to be forgotten");
        },
    },
    Scenario {
        name: "Deleting a chat",
        rounds: data::DOOMED,
        most_milliseconds: Some(1_000.0),
        run: |folder, round| {
            let deleting = folder.app.chats().delete_chat(folder.doomed_chats[round]);
            folder.runtime.block_on(deleting).expect("the chat to be deleted");
        },
    },
    Scenario {
        name: "Importing 200,000 tasks",
        rounds: 1,
        most_milliseconds: None,
        run: import::run,
    },
    Scenario { name: "Undoing that import", rounds: 1, most_milliseconds: None, run: import::undo },
];

/// The worst of a scenario's rounds.
#[derive(Clone, Copy, Default)]
struct Worst {
    answer: f64,
    end: f64,
    wait: f64,
    megabytes: f64,
    size_after: f64,
}

pub(crate) fn run() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(2).collect();
    let (programs, sizes): (_, &[usize]) = match &arguments[..] {
        [programs] => (programs, &[1, 10]),
        [programs, size] if size == "usual" => (programs, &[1]),
        _ => {
            eprintln!("Give the folder of the programs, and `usual` to leave out the larger size.");
            return ExitCode::from(2);
        }
    };
    let programs = std::path::absolute(programs).expect("a path");
    let bench = Bench { models: programs.join("no-models"), programs };
    let results = sizes.iter().map(|&size| {
        let folder = Folder::seed(&bench, size);
        SCENARIOS.iter().map(|scenario| measure(&bench, &folder, scenario)).collect::<Vec<_>>()
    });
    let results: Vec<_> = results.collect();
    let mut all = Vec::new();
    for (place, scenario) in SCENARIOS.iter().enumerate() {
        let usual = results[0][place];
        all.extend(rows(scenario, usual, None));
        all.extend(
            results
                .get(1)
                .into_iter()
                .flat_map(|tenfold| rows(scenario, tenfold[place], Some(usual))),
        );
    }
    table::print(&all);
    ExitCode::SUCCESS
}

fn measure(bench: &Bench, folder: &Folder, scenario: &Scenario) -> Worst {
    eprintln!("Measuring: {}", scenario.name);
    let (bystanders, mut worst) = (Bystanders::new(bench, folder), Worst::default());
    for round in 0..scenario.rounds {
        let wait = bystanders.longest_wait_during(|| {
            let (began, written) = (Instant::now(), megabytes_written());
            (scenario.run)(folder, round);
            worst.answer = worst.answer.max(began.elapsed().as_secs_f64() * 1e3);
            folder.app.forgetting().finish_erasing().expect("the backups to be cleaned");
            folder.app.upkeep().tidy(Tidying::AfterUndo);
            worst.end = worst.end.max(began.elapsed().as_secs_f64() * 1e3);
            worst.megabytes = worst.megabytes.max(megabytes_written() - written);
        });
        worst.wait = worst.wait.max(wait);
    }
    let database = fs::metadata(folder.path().join("factotum.db")).expect("the database");
    worst.size_after = database.len() as f64 / 1e6;
    worst
}

/// With `usual`, they are for ten times the size.
fn rows(scenario: &Scenario, worst: Worst, usual: Option<Worst>) -> [Row; 5] {
    let (size, allowance) = usual.map_or(("", 1.0), |_| (" at ten times the size", 2.0));
    let row = |what: &str, figure: fn(Worst) -> table::Figure, most: Option<f64>| {
        let mut row = Row::new(format!("{}{size}: {what}", scenario.name), figure(worst));
        if let Some(usual) = usual {
            row = row.against("the usual size", figure(usual));
        }
        if let Some(most) = most {
            row = row.target(Target::AtMost(allowance * most));
        }
        row
    };
    [
        row("the window's answer", |worst| Milliseconds(worst.answer), scenario.most_milliseconds),
        row("longest wait of an add or a list", |worst| Milliseconds(worst.wait), Some(MOST_WAIT)),
        row("until all is done", |worst| Milliseconds(worst.end), None),
        row("written", |worst| Megabytes(worst.megabytes), None),
        row("the database afterwards", |worst| Megabytes(worst.size_after), None),
    ]
}

/// By this process and its finished children. Only Linux tells.
fn megabytes_written() -> f64 {
    let counters = fs::read_to_string("/proc/self/io").unwrap_or_default();
    let bytes = counters.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse::<f64>().ok());
    bytes.unwrap_or(f64::NAN) / 1e6
}
