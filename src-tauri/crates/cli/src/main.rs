//! `factotum`: the desktop app's engine without the window. It only forwards.

mod agenda;
mod arguments;
mod backup;
mod calendars;
mod chat;
mod definitions;
mod desktop;
mod doctor;
mod eval;
mod folders;
mod forget;
mod given;
mod holidays;
mod input;
mod links;
mod mcp;
mod mcp_bundle;
mod memory;
mod models;
mod output;
mod questions;
mod route;
mod routines;
mod skills;
mod syncing;
mod tasks;
mod transfer;
mod workflows;

use std::{process::ExitCode, time::Duration};

use ::eval::Core;
use assistant::{Actor, Options, Tidying};
use base::{Language, Result};
use clap::CommandFactory;
use jiff::tz::TimeZone;

use crate::{
    arguments::{Arguments, Verb},
    output::Output,
};

fn main() -> ExitCode {
    assistant::serve_if_worker();
    // Finding the time zone reads many folders, which another core can do while the data opens.
    std::thread::spawn(TimeZone::system);
    let runtime = tokio::runtime::Runtime::new().expect("a runtime");
    let exit = runtime.block_on(run_command());
    // A lookup that Stop left behind may still be going, and is not worth waiting for.
    runtime.shutdown_timeout(Duration::from_secs(1));
    exit
}

async fn run_command() -> ExitCode {
    let Arguments { json, verb, name } = match arguments::parse() {
        Ok(arguments) => arguments,
        Err(exit) => return exit,
    };
    // Completions are also printed where there is no data, such as when a package is built.
    if !matches!(verb, Verb::Completions { .. }) {
        assistant::start_log("command-line", name.as_deref());
    }
    // A server's standard output is the protocol's alone, even when it fails to start.
    let json = json && !matches!(verb, Verb::Data(arguments::Data::Mcp(mcp::Verb::Serve { .. })));
    let mut output = Output::new(json, Language::of_system());
    if let Err(error) = run(verb, &mut output).await {
        output.fail(&error);
    }
    output.finish()
}

async fn run(verb: Verb, output: &mut Output) -> Result<()> {
    let verb = match verb {
        Verb::Doctor { timeout } => return doctor::run(output, timeout).await,
        Verb::Open => return desktop::launch(&[]),
        Verb::QuickAdd => return desktop::launch(&["--quick-add"]),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "factotum", &mut script);
            output.raw(&String::from_utf8_lossy(&script));
            return Ok(());
        }
        Verb::Backup(verb) => {
            return backup::run(Options::from_environment(Actor::CommandLine)?, output, verb);
        }
        Verb::Data(verb) => verb,
    };
    let mut options = Options::from_environment(Actor::CommandLine)?;
    let stopped_clock = verb.clock()?;
    let keeps_time = stopped_clock.is_none();
    options.clock = stopped_clock.unwrap_or(options.clock);
    let core = Core::open(options)?;
    let assistant = &core.assistant;
    output.language = assistant.settings().language();
    let result = dispatch(verb, &core, output).await;
    if keeps_time {
        assistant.upkeep().tidy(Tidying::Brief);
    }
    core.shutdown().await;
    if keeps_time {
        backup::keep_up(assistant, output);
    }
    result
}

async fn dispatch(verb: arguments::Data, core: &Core, output: &mut Output) -> Result<()> {
    use arguments::Data;
    let assistant = &core.assistant;
    if matches!(verb, Data::Agenda { .. } | Data::Ask { .. } | Data::Chat { .. }) {
        assistant.calendars().follow_files().await;
    }
    match verb {
        Data::Ask { text, attach, session } => {
            chat::ask(assistant, output, &text.join(" "), attach, &session).await
        }
        Data::Chat { session } => chat::converse(assistant, output, &session).await,
        Data::Add { text, dry_run, .. } => tasks::add(assistant, output, &text.join(" "), dry_run),
        Data::List(list) => tasks::list(assistant, output, list),
        Data::Search { query } => tasks::search(assistant, output, &query.join(" ")),
        Data::Edit(edit) => tasks::edit(assistant, output, *edit),
        Data::Done { ids } => tasks::done(assistant, output, &ids),
        Data::Delete { ids } => tasks::delete(assistant, output, &ids),
        Data::Report { from, to } => tasks::report(assistant, output, from, to),
        Data::Agenda { from, to } => {
            agenda::show(assistant, output, from.as_deref(), to.as_deref())
        }
        Data::Folders(verb) => folders::run(assistant, output, verb).await,
        Data::Holidays(verb) => holidays::run(assistant, output, verb),
        Data::Calendar(verb) => calendars::run(assistant, output, verb).await,
        Data::Sync(sync) => syncing::run(assistant, output, sync).await,
        Data::Routines(verb) => routines::run(assistant, output, verb),
        Data::Mcp(verb) => mcp::run(assistant, output, verb).await,
        Data::Workflow(verb) => workflows::run(assistant, output, verb).await,
        Data::Agents(definitions::Verb::List) => {
            assistant.agents().list().map(|rows| definitions::list(output, rows))
        }
        Data::Skills(verb) => skills::run(assistant, output, verb),
        Data::Models(verb) => models::run(assistant, output, verb).await,
        Data::Memory(verb) => memory::run(assistant, output, verb).await,
        Data::Route { query } => route::run(assistant, output, &query.join(" ")).await,
        Data::Eval(eval) => eval::run(&core.evaluations, output, eval).await,
        Data::Undo => tasks::reverse(assistant, output, true),
        Data::Redo => tasks::reverse(assistant, output, false),
        Data::Import(import) => transfer::import(assistant, output, import),
        Data::Export { format } => transfer::export(assistant, output, format),
    }
}
