//! Import and export. They name files outside Factotum, so they ask first.

use std::{fs::File, io::Write, path::Path};

use base::{Error, Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::ImportRequest;

use super::{Command, wording};
use crate::{Calling, Effect, Output};

#[derive(Deserialize, JsonSchema)]
pub(super) struct ImportTasks {
    /// Absolute
    path: String,
}

impl Command for ImportTasks {
    const NAME: &str = "import_tasks";
    const DESCRIPTION: &str =
        "Import tasks from a Todoist, todo.txt, iCalendar, Taskwarrior, CSV or Markdown file.";
    const EFFECT: Effect = Effect::Outside;
    const TRIGGERS: &[&str] = &["import my Todoist file", "从文件导入任务"];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let request = ImportRequest { path: self.path, ..ImportRequest::default() };
        let import = run.store().import(&run.author(), &request, run.job.date_order)?;
        let problems = import.skipped.iter().chain(&import.warnings).take(20);
        let problems: Vec<_> = problems
            .map(|problem| format!("line {}: {}", problem.line, problem.reason.en))
            .collect();
        let Text { en, zh } = wording::count(import.imported as usize);
        Ok(Output {
            data: json!({
                "imported": import.imported,
                "already_here": import.duplicates,
                "skipped": import.skipped.len(),
                "problems": problems,
            }),
            outcome: wording::outcome(text!("Imported {en}", "已导入{zh}"), &import.sample),
        })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ExportTasks {
    #[schemars(extend("enum" = ["csv", "markdown", "ical", "todotxt", "todoist"]))]
    format: String,
    /// Absolute, and not yet existing
    path: String,
}

impl Command for ExportTasks {
    const NAME: &str = "export_tasks";
    const DESCRIPTION: &str = "Export all tasks to a new file.";
    const EFFECT: Effect = Effect::Outside;
    const TRIGGERS: &[&str] = &["export my tasks as CSV", "导出任务到文件"];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let (contents, count) = run.store().export(self.format.parse()?)?;
        let path = self.path;
        File::create_new(&path)
            .and_then(|mut file| file.write_all(contents.as_bytes()))
            .map_err(|cause| Error::file(Path::new(&path), &cause))?;
        let Text { en, zh } = wording::count(count as usize);
        let line = text!("Exported {en} to {path}", "已导出{zh}到 {path}");
        Ok(Output { data: json!({ "exported": count }), outcome: wording::outcome(line, []) })
    }
}
