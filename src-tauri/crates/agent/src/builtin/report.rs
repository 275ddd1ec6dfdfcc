use base::{Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::TaskLink;
use when::Facing;

use super::{Command, list_tasks::days, wording};
use crate::{Calling, Effect, Output};

#[derive(Deserialize, JsonSchema)]
pub(super) struct GetTaskReport {
    /// YYYY-MM-DD or words. Without from and to: all time
    from: Option<String>,
    to: Option<String>,
}

impl Command for GetTaskReport {
    const NAME: &str = "get_task_report";
    const DESCRIPTION: &str =
        "Report on tasks: counts by status, priority and project, overdue, and a timeline.";
    const EFFECT: Effect = Effect::Reads;
    const ESSENTIALS: Option<&[(&str, &str)]> =
        Some(&[("from", "YYYY-MM-DD"), ("to", "YYYY-MM-DD")]);
    const TRIGGERS: &[&str] = &[
        "give me a report on my tasks",
        "how much did I get done last month",
        "how many tasks did I finish",
        "任务统计",
        "完成了多少任务",
    ];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let report =
            run.store().reports().make(days(self.from, self.to, Facing::Past, run)?)?.brief();
        let Text { en, zh } = wording::count(report.total as usize);
        let mut outcome = wording::outcome(text!("Made a report on {en}", "已统计{zh}"), []);
        let oldest = report.oldest_open.iter();
        outcome.tasks =
            oldest.map(|task| TaskLink { id: task.id, title: task.title.clone() }).collect();
        Ok(Output { data: json!(report), outcome })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SaveReport {
    title: String,
    /// A few sentences to keep beside the numbers
    summary: Option<String>,
    #[serde(flatten)]
    range: GetTaskReport,
}

impl Command for SaveReport {
    const NAME: &str = "save_report";
    const DESCRIPTION: &str = "Save a task report to the Reports screen.";
    const EFFECT: Effect = Effect::Writes;
    const ESSENTIALS: Option<&[(&str, &str)]> = Some(&[("title", "")]);
    const TRIGGERS: &[&str] =
        &["save this report", "keep a report under this title", "保存报告", "存为一份报告"];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let report =
            run.store().reports().make(days(self.range.from, self.range.to, Facing::Past, run)?)?;
        let title = run
            .store()
            .reports()
            .save(&run.author(), self.title, report, self.summary)?
            .value
            .title;
        let outcome =
            wording::outcome(text!("Saved the report “{title}”", "已保存报告“{title}”"), []);
        Ok(Output { data: json!({ "saved": title }), outcome })
    }
}
