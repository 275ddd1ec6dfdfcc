//! Import and export. They name files outside Factotum, so they ask first. Its own data is
//! refused even so.

use base::{Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{FileLink, ImportRequest};

use super::{Command, wording};
use crate::{Calling, Effect, Output, Reach, Review, Run, workspace::Access};

#[derive(Deserialize, JsonSchema)]
pub(super) struct ImportTasks {
    /// Absolute, or an attachment's name
    path: String,
}

impl Command for ImportTasks {
    const NAME: &str = "import_tasks";
    const DESCRIPTION: &str =
        "Import tasks from a Todoist, todo.txt, iCalendar, Taskwarrior, CSV or Markdown file.";
    const EFFECT: Effect = Effect::Outside;
    const TRIGGERS: &[&str] = &["import my Todoist file", "从文件导入任务"];
    const REPEATABLE: bool = true;
    /// It never does: an import is journalled, and Undo takes it back.
    const SAYS_WHEN_IT_ACTS: bool = true;

    fn review(&self, run: &Run) -> Result<Review> {
        Reach::of(run)?.resolve(&self.path).map(|_| Review::default())
    }

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let (path, _) = Reach::of(run)?.resolve(&self.path)?;
        let request =
            ImportRequest { path: path.display().to_string(), ..ImportRequest::default() };
        let import = run.store().tasks().import(&run.author(), &request, run.job().date_order)?;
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
    /// A new name in the workspace, or a new absolute path
    path: String,
}

impl Command for ExportTasks {
    const NAME: &str = "export_tasks";
    const DESCRIPTION: &str = "Export all tasks to a new file.";
    const EFFECT: Effect = Effect::Outside;
    const TRIGGERS: &[&str] = &["export my tasks as CSV", "导出任务到文件"];
    const REPEATABLE: bool = true;
    const SAYS_WHEN_IT_ACTS: bool = true;

    fn review(&self, run: &Run) -> Result<Review> {
        Reach::of(run)?.resolve(&self.path).map(|_| Review::default())
    }

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let (contents, count) = run.store().tasks().export(self.format.parse()?)?;
        let (real, access) = Reach::of(run)?.resolve(&self.path)?;
        run.store().journal().create_file(
            &real,
            contents.as_bytes(),
            access == Access::Workspace,
        )?;
        run.act_outside()?;
        let path = real.display().to_string();
        let Text { en, zh } = wording::count(count as usize);
        let line = text!("Exported {en} to {path}", "已导出{zh}到 {path}");
        let mut outcome = wording::outcome(line, []);
        outcome
            .files
            .extend(access.reads().then_some(FileLink { path, bytes: contents.len() as u64 }));
        Ok(Output { data: json!({ "exported": count }), outcome })
    }
}
