//! Importing and exporting tasks.

use assistant::{
    Assistant, ColumnField, DateOrder, Format, ImportOutcome, ImportRequest, Twin, TwinChoice,
};
use base::{Error, Result, text};
use clap::Args;
use serde_json::json;

use crate::{
    input::word,
    output::{Output, explained},
};

const NAMED_TWINS: usize = 20;

#[derive(Args)]
pub(crate) struct Import {
    /// The file to import
    file: String,
    /// csv, xlsx, todoist, ticktick, google, todotxt, ical, taskwarrior or markdown [default:
    /// detected from the file]
    #[arg(long)]
    format: Option<Format>,
    /// day-first or month-first, for dates such as 01/02/2027
    #[arg(long, value_parser = word::<DateOrder>, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Choose the field for a column, such as "Target=due" or "Owner=ignore"; can be repeated
    #[arg(long = "column", value_parser = column, value_name = "NAME=FIELD")]
    columns: Vec<(String, ColumnField)>,
    /// Import only this sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Also import tasks that look like ones you already have
    #[arg(long)]
    duplicates: bool,
    /// Show what would be imported, without saving anything
    #[arg(long)]
    dry_run: bool,
}

fn column(choice: &str) -> Result<(String, ColumnField), String> {
    let (name, field) = choice.rsplit_once('=').ok_or("write it as NAME=FIELD")?;
    let field = field.parse().map_err(|error| explained(&error).en)?;
    Ok((name.trim().to_owned(), field))
}

pub(crate) fn import(assistant: &Assistant, output: &mut Output, import: Import) -> Result<()> {
    let Import { file, format, date_order, columns, sheet, duplicates, dry_run } = import;
    let add_twins = duplicates.then_some(TwinChoice::All);
    let (path, columns) = (file.clone(), Some(columns.into_iter().collect()));
    let request = ImportRequest { path, dry_run, format, date_order, add_twins, columns, sheet };
    let outcome = assistant.tasks().import_tasks(request)?;
    // The offer below says all that there is to say of a calendar's thousands of events.
    let only_events = outcome.skipped.len() == outcome.events as usize;
    let named = if only_events { &[] } else { &outcome.skipped[..] };
    for problem in named.iter().chain(&outcome.warnings) {
        output.warn(&problem.located());
    }
    name_columns(output, &outcome, dry_run);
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
        "columns": outcome.columns,
        "empty_places": outcome.empty_places,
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
    if let count @ 1.. = outcome.empty_places {
        output.say(&text!(
            "Projects and headings with no tasks: {count}.",
            "另有 {count} 个没有任务的项目或分组。"
        ));
    }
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

/// A preview lists every column. Otherwise only those in doubt are named.
fn name_columns(output: &mut Output, outcome: &ImportOutcome, is_preview: bool) {
    let mut is_in_doubt = false;
    for column in &outcome.columns {
        let (name, field) = (&column.name, column.field.name());
        if let Some(notice) = column.notice() {
            output.warn(&notice);
            is_in_doubt = true;
        } else if is_preview {
            output.say(&text!(
                "The column “{name}” was read as “{field}”.",
                "“{name}”一列已识别为 {field} 字段。"
            ));
        }
    }
    if is_in_doubt && is_preview {
        output.warn(&text!(
            "To choose the field for a column, add --column NAME=FIELD.",
            "如需指定某一列对应的字段，请加上 --column 列名=字段。"
        ));
    } else if is_in_doubt && outcome.imported > 0 {
        output.warn(&text!(
            "If that is wrong, run `factotum undo`, and import again with --column NAME=FIELD.",
            "如有不对，请运行 `factotum undo`，再加上 --column 列名=字段 重新导入。"
        ));
    }
}

fn name_twins(output: &mut Output, outcome: &ImportOutcome) {
    if outcome.duplicates == 0 {
        return;
    }
    for Twin { line, title, same_as, .. } in outcome.twins.iter().take(NAMED_TWINS) {
        output.say(&text!(
            "Line {line}: “{title}” already exists as task {same_as}.",
            "第 {line} 行：“{title}”已存在（任务 {same_as}）。"
        ));
    }
    let more = (outcome.duplicates as usize).saturating_sub(NAMED_TWINS);
    if more > 0 {
        output.say(&text!("…and {more} more.", "……另有 {more} 项。"));
    }
    output.say(&text!(
        "To import these tasks anyway, add --duplicates.",
        "如果仍要导入这些任务，请加上 --duplicates。"
    ));
}

fn every_row_skipped() -> Error {
    Error::new(
        "nothing_imported",
        text!("None of the file's rows could be imported.", "文件中没有任何一行可以导入。"),
        text!(
            "Fix the lines that were skipped, or specify the file's format with --format.",
            "请修改被跳过的行，或用 --format 指定文件格式。"
        ),
    )
}
