//! `factotum workflow`: list the workflows, and run one.

use assistant::Assistant;
use base::Result;
use clap::Subcommand;
use serde_json::Value;

use crate::{
    chat::{self, Session},
    definitions,
    output::Output,
};

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List the workflows, with any warnings and any files that couldn't be loaded
    List,
    /// Run a workflow, or resume one that didn't finish
    #[command(name = "run")]
    RunWorkflow {
        /// The workflow's name, as shown by `factotum workflow list`
        name: String,
        /// Show the steps that would run, without changing anything
        #[arg(long)]
        dry_run: bool,
        /// Set one of the workflow's inputs; can be repeated
        #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
        input: Vec<String>,
        /// Start from the beginning, instead of resuming an unfinished run with the same inputs
        #[arg(long)]
        restart: bool,
        #[command(flatten)]
        session: Session,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    assistant.settle().await?;
    let Verb::RunWorkflow { name, dry_run, input, restart, session } = verb else {
        return assistant.workflows().list().map(|rows| definitions::list(output, rows));
    };
    let (mut message, warnings) = assistant.workflows().invocation(&name)?;
    warnings.iter().for_each(|warning| output.warn(warning));
    if dry_run {
        message += " --dry-run";
    }
    if restart {
        message += " --restart";
    }
    for assignment in input {
        message += &format!(" {assignment}");
    }
    chat::ask(assistant, output, &message, Vec::new(), &session).await
}

/// Quotes the value, so that nothing in it is read as another input or a flag.
fn assignment(written: &str) -> std::result::Result<String, &'static str> {
    let parts = written.split_once('=').filter(|(name, _)| !name.contains(char::is_whitespace));
    let (name, value) = parts.ok_or("write it as NAME=VALUE")?;
    Ok(format!("{name}={}", Value::from(value)))
}
