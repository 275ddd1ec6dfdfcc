//! `factotum workflow`: list the workflows, and run one.

use assistant::Assistant;
use base::Result;
use clap::Subcommand;
use serde_json::Value;

use crate::{arguments::Session, chat, definitions, output::Output};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the workflows, with their warnings and the files that did not load
    List,
    /// Run a workflow, or go on with one that did not finish
    Run {
        name: String,
        /// Show the plan, and change nothing
        #[arg(long)]
        dry_run: bool,
        /// One of its inputs; can be repeated
        #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
        input: Vec<String>,
        /// Start afresh, even if a run with these inputs did not finish
        #[arg(long)]
        restart: bool,
        #[command(flatten)]
        session: Session,
    },
}

pub(crate) async fn run(
    assistant: &Assistant,
    output: &mut Output,
    command: Command,
) -> Result<()> {
    assistant.settle().await?;
    let Command::Run { name, dry_run, input, restart, session } = command else {
        return assistant.workflows().list().await.map(|rows| definitions::list(output, rows));
    };
    let (command, warnings) = assistant.workflows().invocation(&name).await?;
    warnings.iter().for_each(|warning| output.warn(warning));
    let flags = [dry_run.then_some("--dry-run"), restart.then_some("--restart")];
    let words =
        [command].into_iter().chain(flags.into_iter().flatten().map(str::to_owned)).chain(input);
    chat::ask(assistant, output, &words.collect::<Vec<_>>().join(" "), Vec::new(), &session).await
}

/// Quotes the value, so that nothing in it is read as another input or a flag.
fn assignment(written: &str) -> std::result::Result<String, &'static str> {
    let parts = written.split_once('=').filter(|(name, _)| !name.contains(char::is_whitespace));
    let (name, value) = parts.ok_or("write it as NAME=VALUE")?;
    Ok(format!("{name}={}", Value::from(value)))
}
