//! Adding, refreshing and removing calendars.

use assistant::{Assistant, Calendar, CalendarEdit, CalendarSource};
use base::{Error, Result, Text, text};
use clap::Subcommand;

use crate::output::{Output, explained};

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Add an .ics file, or subscribe to an https or webcal address
    Add {
        /// The file or address. Use - to read the address from standard input, which keeps it out
        /// of your shell's history
        #[arg(value_name = "FILE|URL")]
        source: String,
        /// A name for the calendar [default: the calendar's own name]
        #[arg(long)]
        name: Option<String>,
    },
    /// List the calendars, and when each was last refreshed
    List,
    /// Refresh one calendar, or all of them
    Refresh {
        /// The calendar's name [default: all calendars]
        name: Option<String>,
    },
    /// Rename a calendar
    Rename {
        /// The calendar's current name
        name: String,
        /// The new name
        new_name: String,
    },
    /// Hide a calendar, so that its events don't appear in the agenda or count as busy time
    Hide {
        /// The calendar's name
        name: String,
    },
    /// Show a hidden calendar again
    Show {
        /// The calendar's name
        name: String,
    },
    /// Remove a calendar and its events from Factotum. The original calendar isn't affected
    Remove {
        /// The calendar's name
        name: String,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    let calendars = assistant.calendars();
    let edit = |name: &str, edit| calendars.edit(calendars.named(name)?.id, edit);
    let shown = |shown| CalendarEdit { shown: Some(shown), ..CalendarEdit::default() };
    let changed = match verb {
        Verb::Add { source, name } => return add(assistant, output, source, name).await,
        Verb::List => return list(assistant, output).await,
        Verb::Refresh { name } => return refresh(assistant, output, name).await,
        Verb::Remove { name } => {
            let removed = calendars.remove(calendars.named(&name)?.id).await?;
            let name = &removed.name;
            output.record(&removed, || text!("Removed “{name}”.", "已移除“{name}”。"));
            return Ok(());
        }
        Verb::Rename { name, new_name } => {
            edit(&name, CalendarEdit { name: Some(new_name), ..CalendarEdit::default() })?
        }
        Verb::Hide { name } => edit(&name, shown(false))?,
        Verb::Show { name } => edit(&name, shown(true))?,
    };
    show(assistant, output, &changed);
    Ok(())
}

async fn add(
    assistant: &Assistant,
    output: &mut Output,
    source: String,
    name: Option<String>,
) -> Result<()> {
    let source = match source.as_str() {
        "-" => {
            let line = std::io::stdin().lines().next().and_then(Result::ok);
            CalendarSource::Address(line.unwrap_or_default())
        }
        typed => CalendarSource::typed(typed),
    };
    let calendar = assistant.calendars().add(source, name).await?;
    name_problems(output, &calendar);
    show(assistant, output, &calendar);
    Ok(())
}

async fn list(assistant: &Assistant, output: &mut Output) -> Result<()> {
    assistant.calendars().follow_files().await;
    let calendars = assistant.calendars().list()?;
    if calendars.is_empty() {
        output.say(&text!(
            "There are no calendars. Add one with `factotum calendar add FILE|URL`.",
            "还没有日历。可以用 `factotum calendar add FILE|URL` 添加。"
        ));
    }
    calendars.iter().for_each(|calendar| show(assistant, output, calendar));
    Ok(())
}

async fn refresh(assistant: &Assistant, output: &mut Output, name: Option<String>) -> Result<()> {
    let calendars = assistant.calendars();
    let chosen = name.map_or_else(|| calendars.list(), |name| Ok(vec![calendars.named(&name)?]))?;
    let mut failed = Vec::new();
    for calendar in chosen {
        let calendar = calendars.refresh(calendar.id).await?;
        name_problems(output, &calendar);
        show(assistant, output, &calendar);
        failed.extend(calendar.error.map(|_| Text::verbatim(calendar.name)));
    }
    if failed.is_empty() {
        return Ok(());
    }
    let names = Text::join(failed, ", ", "、");
    Err(Error::new(
        "refresh_failed",
        text!("Could not refresh {names}.", "未能刷新{names}。", names),
        text!(
            "The events from the last successful refresh are still shown.",
            "仍会显示上次成功刷新时的日程。"
        ),
    ))
}

fn name_problems(output: &mut Output, calendar: &Calendar) {
    for problem in &calendar.problems {
        let (line, reason) = (problem.line, &problem.reason);
        output.warn(&text!("Line {line}: {reason}", "第 {line} 行：{reason}", reason));
    }
}

fn show(assistant: &Assistant, output: &mut Output, calendar: &Calendar) {
    let Calendar { name, source, events, skipped, refreshed, shown, error, .. } = calendar;
    let zone = assistant.store().now().time_zone().clone();
    let count = match events {
        1 => text!("1 event", "1 项日程"),
        _ => text!("{events} events", "{events} 项日程"),
    };
    let refreshed = refreshed.map(|at| zone.to_datetime(at).strftime("%F %H:%M").to_string());
    let facts = [
        Some(count),
        (*skipped > 0).then(|| text!("{skipped} couldn't be read", "{skipped} 项未能读取")),
        refreshed.map(|at| text!("refreshed {at}", "刷新于 {at}")),
        (!shown).then(|| text!("hidden", "已隐藏")),
    ];
    let facts = Text::join(facts.into_iter().flatten(), "; ", "；");
    output.record(calendar, || {
        text!("{name} ({source}): {facts}", "{name}（{source}）：{facts}", facts)
    });
    if let Some(error) = error {
        output.warn(&explained(error));
    }
}
