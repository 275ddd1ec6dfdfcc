//! Which format a file is in, from its content and its name.

use std::path::Path;

use base::{Error, Result, text};

use crate::{format::Format, markdown, plain_csv, todoist};

const OPENING_LINES: usize = 30;

pub(crate) fn format(file_name: &str, text: &str) -> Result<Format> {
    let file_name = file_name.to_lowercase();
    let extension = Path::new(&file_name).extension().and_then(|end| end.to_str()).unwrap_or("");
    let first = text.trim_start().lines().next().unwrap_or("").trim_end();
    let is = |start: &str| first.eq_ignore_ascii_case(start);
    Ok(match extension {
        _ if is("BEGIN:VCALENDAR") || is("BEGIN:VTODO") => Format::Ical,
        "ics" | "ical" => Format::Ical,
        "json" | "jsonl" | "ndjson" => Format::Taskwarrior,
        "md" | "markdown" => Format::Markdown,
        _ if todoist::has_header(text) => Format::Todoist,
        "csv" | "tsv" => Format::Csv,
        _ if is_json(text) => Format::Taskwarrior,
        _ if plain_csv::has_header(text) => Format::Csv,
        _ if markdown::is_checklist(text) => Format::Markdown,
        // Any text at all reads as todo.txt, so only the name can speak for it.
        "" | "text" | "todo" | "todotxt" => Format::TodoTxt,
        _ if file_name.contains(".txt") => Format::TodoTxt,
        _ => {
            return Err(Error::new(
                "unknown_format",
                text!(
                    "This is not a task file that Factotum knows.",
                    "Factotum 无法识别这种任务文件。"
                ),
                text!(
                    "Export it as CSV, todo.txt, iCalendar, Taskwarrior JSON or Markdown, or name its format with --format.",
                    "请导出为 CSV、todo.txt、iCalendar、Taskwarrior JSON 或 Markdown，或用 --format 指定格式。"
                ),
            ));
        }
    })
}

/// Refuses an archive by its name. Read as text, it would get a misleading error about UTF-8.
pub(crate) fn refuse_archive(file_name: &str) -> Result<()> {
    if !file_name.to_lowercase().ends_with(".zip") {
        return Ok(());
    }
    Err(Error::new(
        "unknown_format",
        text!("This is a zip archive, not a task file.", "这是 zip 压缩包，不是任务文件。"),
        text!(
            "Unzip it, and import the files in it. For Factotum's own export of everything, use Settings > Data or `factotum backup import`.",
            "请先解压，再导入其中的文件。如果是 Factotum 导出的全部数据，请使用“设置 > 数据”或 `factotum backup import`。"
        ),
    ))
}

/// Taskwarrior may print a few lines of its own before the data.
fn is_json(text: &str) -> bool {
    text.trim_start().lines().take(OPENING_LINES).any(|line| {
        let line = line.trim();
        matches!(line, "[" | "[]" | "[{" | "{") || line.trim_start_matches('[').starts_with("{\"")
    })
}
