use agent::{Calling, Effect, Output};
use base::{Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::TaskLink;
use when::Facing;

use super::{list::days, wording};
use crate::declare::{BuiltIn, Kit};

#[derive(Deserialize, JsonSchema)]
pub(super) struct GetTaskReport {
    /// YYYY-MM-DD or words. Without from and to: all time
    from: Option<String>,
    to: Option<String>,
}

impl BuiltIn for GetTaskReport {
    const NAME: &str = "get_task_report";
    const TITLE: [&str; 2] = ["Make a report", "生成报告"];
    const DESCRIPTION: &str =
        "Report on tasks: counts by status, priority and project, overdue, and a timeline.";
    const EFFECT: Effect = Effect::Reads;
    const ALWAYS_SENT: bool = true;
    const ESSENTIALS: &[(&str, &str)] = &[("from", "YYYY-MM-DD"), ("to", "YYYY-MM-DD")];
    const TRIGGERS: &[&str] = &[
        "give me a report on my tasks",
        "how much did I get done last month",
        "how many tasks did I finish",
        "任务统计",
        "完成了多少任务",
    ];

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let report =
            call.store.reports().make(days(self.from, self.to, Facing::Past, call)?)?.brief();
        let count = wording::count(report.total as usize);
        let mut output =
            Output::new(json!(report), text!("Made a report on {count}", "已统计{count}", count));
        let oldest = report.oldest_open.into_iter();
        output.outcome.tasks =
            oldest.map(|task| TaskLink { id: task.id, title: task.title }).collect();
        Ok(output)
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

impl BuiltIn for SaveReport {
    const NAME: &str = "save_report";
    const TITLE: [&str; 2] = ["Save a report", "保存报告"];
    const DESCRIPTION: &str = "Save a task report to the Reports screen.";
    const EFFECT: Effect = Effect::Writes;
    const ESSENTIALS: &[(&str, &str)] = &[("title", "")];
    const TRIGGERS: &[&str] =
        &["save this report", "keep a report under this title", "保存报告", "存为一份报告"];

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let report =
            call.store.reports().make(days(self.range.from, self.range.to, Facing::Past, call)?)?;
        let title = call
            .store
            .reports()
            .save(&call.author(), self.title, report, self.summary)?
            .value
            .title;
        Ok(Output::new(
            json!({ "saved": title }),
            text!("Saved the report “{title}”", "已保存报告“{title}”"),
        ))
    }
}
