//! The commands and their help.

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use assistant::Format;
use base::{Clock, Error, Language, Result, Text};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use jiff::{ZonedDateTime, civil::DateTime, tz::TimeZone};

use crate::{
    chat::Session,
    output::Output,
    tasks::{Edit, List},
    transfer::Import,
};

const EXAMPLES: &str = "Examples:
  factotum add \"call the dentist fri 3pm #health p1\"
  factotum add 下周三下午3点 交房租
  factotum list --view today
  factotum ask \"move everything overdue to Monday\"
  factotum undo";

/// A personal assistant for your tasks and calendar. This command and the Factotum app share the
/// same data.
#[derive(Parser)]
#[command(name = "factotum", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Print output as JSON Lines, for use in scripts
    #[arg(long, global = true)]
    pub(crate) json: bool,
    #[command(subcommand)]
    pub(crate) verb: Verb,
    /// The command's own word, such as `add`.
    #[arg(skip)]
    pub(crate) name: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Data(Data),
    /// Back up, restore, export or import all your data
    #[command(subcommand)]
    Backup(crate::backup::Verb),
    /// Check that everything works, and explain how to fix any problems
    Doctor {
        /// How long to wait for each check
        #[arg(long, value_name = "SECONDS", default_value_t = assistant::CHECK_SECONDS)]
        #[arg(value_parser = clap::value_parser!(u16).range(1..))]
        timeout: u16,
    },
    /// Open the Factotum app
    Open,
    /// Open the quick add window. If the global shortcut doesn't work, assign a key to this command
    QuickAdd,
    /// Print a tab completion script for your shell
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Data {
    /// Send the assistant one message
    Ask {
        /// The message. Use - to read one message per line from standard input
        #[arg(required = true)]
        text: Vec<String>,
        /// Send a text, PDF, Word or image file with the message; can be repeated
        #[arg(long, value_name = "FILE")]
        attach: Vec<PathBuf>,
        #[command(flatten)]
        session: Session,
    },
    /// Chat with the assistant. Type exit or quit to leave
    Chat {
        #[command(flatten)]
        session: Session,
    },
    /// Add a task: "pay rent every month #home @bills p1"
    Add {
        /// The task. Use - to read one task per line from standard input
        #[arg(required = true)]
        text: Vec<String>,
        /// Preview the task without saving it
        #[arg(long)]
        dry_run: bool,
        /// Use this as the current local time, such as 2027-03-08T09:00
        #[arg(long, value_name = "TIME")]
        now: Option<DateTime>,
    },
    /// List open tasks, most important first
    List(List),
    /// Show events and tasks, day by day
    Agenda {
        /// The first day, or a period such as "next week" [default: today]
        #[arg(long, value_name = "DAY")]
        from: Option<String>,
        /// The last day
        #[arg(long, value_name = "DAY")]
        to: Option<String>,
    },
    /// Change tasks: factotum edit 7 --work-at "tue 10am" --minutes 45
    Edit(Box<Edit>),
    /// Complete tasks
    Done {
        /// The tasks' IDs, as shown by `factotum list`
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Delete tasks and their subtasks. You can restore them with `factotum undo`
    Delete {
        /// The tasks' IDs, as shown by `factotum list`
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Search task titles and notes, with the best matches first
    Search {
        /// What to search for. Use - to read one search per line from standard input
        #[arg(required = true)]
        query: Vec<String>,
    },
    /// Count tasks by status, priority and project
    Report {
        /// The first day, as a date or in words
        #[arg(long, value_name = "DAY")]
        from: Option<String>,
        /// The last day
        #[arg(long, value_name = "DAY")]
        to: Option<String>,
    },
    /// Add, refresh and remove calendars
    #[command(subcommand)]
    Calendar(crate::calendars::Verb),
    /// Connect a CalDAV account and sync your tasks with it
    Sync(crate::syncing::Sync),
    /// See your routines, which the assistant runs on a schedule
    #[command(subcommand)]
    Routines(crate::routines::Verb),
    /// Undo the changes made by the last command or reply
    Undo,
    /// Redo the changes you last undid
    Redo,
    /// Import tasks from Excel, CSV, Todoist, TickTick, Google Tasks and other formats
    Import(Import),
    /// Export all tasks to standard output
    Export {
        /// csv, markdown, ical, todotxt or todoist
        #[arg(long)]
        format: Format,
    },
    /// Show which skills and MCP tools match a request
    Route {
        /// The request. Use - to read one request per line from standard input
        #[arg(required = true)]
        query: Vec<String>,
    },
    /// Test the model on sample requests, without touching your data
    Eval(crate::eval::Eval),
    /// View and edit what the assistant remembers
    #[command(subcommand)]
    Memory(crate::memory::Verb),
    /// Choose which folders the assistant can use
    #[command(subcommand)]
    Folders(crate::folders::Verb),
    /// Manage China's public holidays and make-up workdays
    #[command(subcommand)]
    Holidays(crate::holidays::Verb),
    /// Manage MCP servers, or let other apps use Factotum through MCP
    #[command(subcommand)]
    Mcp(crate::mcp::Verb),
    /// List and import skills, which teach the assistant how to do a job
    #[command(subcommand)]
    Skills(crate::skills::Verb),
    /// List agents, which are specialists with their own instructions and tools
    #[command(subcommand)]
    Agents(crate::definitions::Verb),
    /// List and run workflows, which follow the same steps every time
    #[command(subcommand, alias = "workflows")]
    Workflow(crate::workflows::Verb),
    /// Download and manage the built-in model and the search model
    #[command(subcommand)]
    Models(crate::models::Verb),
}

pub(crate) fn parse() -> Result<Arguments, ExitCode> {
    let parsed = Arguments::command().try_get_matches().and_then(|matches| {
        let name = matches.subcommand_name().map(str::to_owned);
        Ok(Arguments { name, ..Arguments::from_arg_matches(&matches)? })
    });
    parsed.map_err(|mistake| {
        mistake.print().ok();
        if !mistake.use_stderr() {
            return ExitCode::SUCCESS;
        }
        if std::env::args_os().any(|argument| argument == "--json") {
            let said = mistake.to_string();
            let said = said.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            let (message, suggestion) =
                (Text::verbatim(said), Text::verbatim("See factotum --help."));
            Output::new(true, Language::En).fail(&Error::new("usage", message, suggestion));
        }
        ExitCode::from(2)
    })
}

struct Stopped(ZonedDateTime);

impl Clock for Stopped {
    fn now(&self) -> ZonedDateTime {
        self.0.clone()
    }
}

impl Data {
    /// The clock that `--now` asks for.
    pub(crate) fn clock(&self) -> Result<Option<Arc<dyn Clock>>> {
        let Self::Add { now: Some(now), .. } = self else { return Ok(None) };
        let now = now.to_zoned_datetime(TimeZone::system()).map_err(Error::internal)?;
        Ok(Some(Arc::new(Stopped(now))))
    }
}
