//! Which format a file is in, from its content and its name.

use std::path::Path;

use base::{Error, Result, text};

use crate::{format::Format, google, markdown, plain_csv, table::Grid, ticktick, todoist};

const OPENING_LINES: usize = 30;

pub(crate) fn format(file_name: &str, text: &str) -> Result<Format> {
    let file_name = file_name.to_lowercase();
    let extension = Path::new(&file_name).extension().and_then(|end| end.to_str()).unwrap_or("");
    let first = text.trim_start().lines().next().unwrap_or("").trim_end();
    let is = |start: &str| first.eq_ignore_ascii_case(start);
    Ok(match extension {
        _ if is("BEGIN:VCALENDAR") || is("BEGIN:VTODO") => Format::Ical,
        "ics" | "ical" => Format::Ical,
        "json" | "jsonl" | "ndjson" => of_json(text),
        "md" | "markdown" => Format::Markdown,
        _ if let Some(format) = app_table(Grid::Text(text)) => format,
        "csv" | "tsv" => Format::Csv,
        _ if is_json(text) => of_json(text),
        _ if plain_csv::has_header(Grid::Text(text)) => Format::Csv,
        _ if markdown::is_checklist(text) => Format::Markdown,
        // Any text at all reads as todo.txt, so only the name can speak for it.
        "" | "text" | "todo" | "todotxt" => Format::TodoTxt,
        _ if file_name.contains(".txt") => Format::TodoTxt,
        _ => {
            return Err(Error::new(
                "unknown_format",
                text!(
                    "Factotum does not recognise the format of this task file.",
                    "Factotum 无法识别这种任务文件。"
                ),
                text!(
                    "Export it as CSV, xlsx, todo.txt, iCalendar, Taskwarrior JSON or Markdown, or specify its format with --format.",
                    "请导出为 CSV、xlsx、todo.txt、iCalendar、Taskwarrior JSON 或 Markdown，或用 --format 指定格式。"
                ),
            ));
        }
    })
}

/// The app whose own layout a table has.
pub(crate) fn app_table(grid: Grid<'_>) -> Option<Format> {
    if grid.may_name("listname") && ticktick::has_header(grid) {
        return Some(Format::TickTick);
    }
    (grid.may_name("content") && todoist::has_header(grid)).then_some(Format::Todoist)
}

fn of_json(text: &str) -> Format {
    if google::is_takeout(text) { Format::Google } else { Format::Taskwarrior }
}

/// Taskwarrior may print a few lines of its own before the data.
fn is_json(text: &str) -> bool {
    text.trim_start().lines().take(OPENING_LINES).any(|line| {
        let line = line.trim();
        matches!(line, "[" | "[]" | "[{" | "{") || line.trim_start_matches('[').starts_with("{\"")
    })
}
