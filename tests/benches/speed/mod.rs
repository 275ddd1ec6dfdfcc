//! Measures the built programs against their targets. `scripts/bench` runs it, and docs/internals/speed.md
//! has the method.
//!
//! Usage: `bench speed FOLDER_OF_PROGRAMS [PART…]`

mod agenda;
pub(crate) mod bulk;
mod catalog;
mod data;
mod sync;
pub(crate) mod table;
mod tasks;
pub(crate) mod timing;
mod turn;
#[cfg(target_os = "linux")]
mod window;
pub(crate) mod words;

use std::{
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use table::Row;

type Part = fn(&Bench) -> Vec<Row>;

const PARTS: &[(&str, Part)] = &[
    ("taskwarrior", tasks::against_taskwarrior),
    ("scale", tasks::at_both_sizes),
    ("agenda", agenda::measure),
    ("sync", sync::measure),
    ("turn", turn::measure),
    #[cfg(target_os = "linux")]
    ("window", window::measure),
    #[cfg(target_os = "linux")]
    ("tray", window::in_the_tray),
];

pub(crate) struct Bench {
    /// Holds `factotum` and `factotum-desktop`.
    pub(crate) programs: PathBuf,
    pub(crate) models: PathBuf,
}

impl Bench {
    pub(crate) fn factotum(&self, home: &Path) -> Command {
        let mut command = isolated(self.programs.join("factotum"), home);
        command.env("FACTOTUM_HOME", home).env("FACTOTUM_MODELS", &self.models);
        command
    }
}

/// A command that knows nothing of the user's own settings.
fn isolated(program: PathBuf, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("HOME", home).env("LANG", "C.UTF-8").env("TZ", "UTC");
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command
}

fn itself() -> PathBuf {
    std::env::current_exe().expect("this program's path")
}

pub(crate) fn run() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(2).collect();
    let is_part = |name: &&str| PARTS.iter().any(|(part, _)| part == name);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [catalog::SERVE, service] => catalog::serve(service),
        [programs, ref parts @ ..] if parts.iter().all(is_part) => measure(programs, parts),
        _ => {
            let names: Vec<_> = PARTS.iter().map(|(name, _)| *name).collect();
            eprintln!("Give the folder of the programs, then any of: {}", names.join(" "));
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn measure(programs: &str, parts: &[&str]) {
    let programs = std::path::absolute(programs).expect("a path");
    let bench = Bench { programs, models: base::models_folder().expect("a folder for models") };
    let mut rows = Vec::new();
    for (name, part) in PARTS.iter().filter(|(name, _)| parts.is_empty() || parts.contains(name)) {
        eprintln!("Measuring: {name}");
        rows.extend(part(&bench));
    }
    table::print(&rows);
}
