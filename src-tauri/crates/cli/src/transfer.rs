//! Importing and exporting tasks.

use assistant::{Assistant, DateOrder, Format, ImportOutcome, ImportRequest, Twin, TwinChoice};
use base::{Error, Result, text};
use clap::Args;
use serde_json::json;

use crate::{input::word, output::Output};

const NAMED_TWINS: usize = 20;

#[derive(Args)]
pub(crate) struct Import {
    file: String,
    /// todoist, todotxt, ical, taskwarrior, csv or markdown; found from the file if not given
    #[arg(long)]
    format: Option<Format>,
    /// day-first or month-first, for dates such as 01/02/2027
    #[arg(long, value_parser = word::<DateOrder>, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Also add the tasks that seem to be here already
    #[arg(long)]
    duplicates: bool,
    /// Say what would be imported, and save nothing
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn import(assistant: &Assistant, output: &mut Output, import: Import) -> Result<()> {
    let Import { file, format, date_order, duplicates, dry_run } = import;
    let add_twins = duplicates.then_some(TwinChoice::All);
    let request = ImportRequest { path: file.clone(), dry_run, format, date_order, add_twins };
    let outcome = assistant.tasks().import_tasks(request)?;
    // The offer below says all that there is to say of a calendar's thousands of events.
    let only_events = outcome.skipped.len() == outcome.events as usize;
    let named = if only_events { &[] } else { &outcome.skipped[..] };
    for problem in named.iter().chain(&outcome.warnings) {
        let (line, reason) = (problem.line, &problem.reason);
        output.warn(&text!("Line {line}: {reason}", "第 {line} 行：{reason}", reason));
    }
    name_twins(output, &outcome);
    let imported = outcome.imported;
    let duplicates = outcome.duplicates;
    let skipped = outcome.skipped.len();
    let record = json!({
        "imported": imported,
        "skipped": outcome.skipped,
        "duplicates": duplicates,
        "twins": outcome.twins,
        "warnings": outcome.warnings,
        "events": outcome.events,
        "format": outcome.format,
    });
    output.record(&record, || {
        let verb = if dry_run {
            text!("Would import", "将导入")
        } else {
            text!("Imported", "已导入")
        };
        text!(
            "{verb} {imported}; {duplicates} already here; {skipped} skipped.",
            "{verb} {imported} 个；{duplicates} 个已存在；跳过 {skipped} 个。",
            verb
        )
    });
    let offer = (outcome.events > 0).then(|| {
        text!(
            "To see its events, add it as a calendar: factotum calendar add \"{file}\"",
            "要查看其中的日程，请将它添加为日历：factotum calendar add \"{file}\""
        )
    });
    if imported == 0 && duplicates == 0 && skipped > 0 {
        let error = every_row_skipped();
        return Err(Error { suggestion: offer.unwrap_or(error.suggestion), ..error });
    }
    offer.iter().for_each(|offer| output.warn(offer));
    Ok(())
}

pub(crate) fn export(assistant: &Assistant, output: &mut Output, format: Format) -> Result<()> {
    let (text, outcome) = assistant.tasks().export_text(format)?;
    output.raw(&text);
    outcome.warnings.iter().for_each(|warning| output.warn(warning));
    Ok(())
}

fn name_twins(output: &mut Output, outcome: &ImportOutcome) {
    if outcome.duplicates == 0 {
        return;
    }
    for Twin { line, title, same_as, .. } in outcome.twins.iter().take(NAMED_TWINS) {
        output.say(&text!(
            "Line {line}: “{title}” is already here as task {same_as}.",
            "第 {line} 行：“{title}”已存在（任务 {same_as}）。"
        ));
    }
    let more = (outcome.duplicates as usize).saturating_sub(NAMED_TWINS);
    if more > 0 {
        output.say(&text!("…and {more} more.", "……另有 {more} 项。"));
    }
    output.say(&text!(
        "With --duplicates, an import adds every task, even those that are already here.",
        "加上 --duplicates 可导入全部任务，包括已存在的任务。"
    ));
}

fn every_row_skipped() -> Error {
    Error::new(
        "nothing_imported",
        text!("None of the file's rows could be imported.", "文件中没有任何一行可以导入。"),
        text!(
            "Correct the lines that were skipped, or name the file's format with --format.",
            "请修改被跳过的行，或用 --format 指定文件格式。"
        ),
    )
}
