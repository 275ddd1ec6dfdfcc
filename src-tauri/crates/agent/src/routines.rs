//! The tool that sets up a routine. Only the user's yes to that very routine makes one.

use base::{Error, Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Routine, RoutineDraft, Timing};

use crate::{
    Calling, Effect, Output, Preview, Review, Run,
    builtin::{Command, wording},
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct AddRoutine {
    /// A few words, in the user's language
    name: String,
    /// Only when it runs, in the user's words: "every weekday at 8"
    schedule: String,
    /// What you will be asked each time, complete in itself and without the schedule. Or a slash
    /// command: /morning-brief for a brief of the day, /weekly-review
    prompt: String,
}

impl AddRoutine {
    fn draft(&self, run: &Run) -> RoutineDraft {
        let message = run.agent.with_qualified_command(&self.prompt);
        RoutineDraft::new(&self.name, &message, &self.schedule)
    }
}

impl Command for AddRoutine {
    const NAME: &str = "add_routine";
    const DESCRIPTION: &str = "Schedule a routine: work that you do automatically and report on, \
        such as a daily brief. Not for what the user has to do.";
    const EFFECT: Effect = Effect::Outside;
    const TRIGGERS: &[&str] = &[
        "every morning, brief me",
        "every weekday at 9 send me a summary",
        "each week, check this and tell me",
        "run this automatically every day",
        "set up a routine",
        "每天早上给我一份简报",
        "每个工作日帮我总结",
        "每周自动运行",
        "定时帮我查看并汇报",
        "创建例行事务",
    ];

    fn review(&self, run: &Run) -> Result<Review> {
        if run.job().unattended.is_some() {
            return Err(Error::new(
                "denied",
                text!("A routine cannot set up another.", "例行事务不能再创建例行事务。"),
                text!(
                    "Do this run's work now; it is already scheduled.",
                    "请直接完成本次工作，它已经排好了日程。"
                ),
            ));
        }
        self.draft(run).check()?;
        run.agent.check_command(&self.prompt)?;
        let timing = Timing::read(&self.schedule, &run.dates())?;
        let preview =
            Preview::Routine { name: self.name.clone(), message: self.prompt.clone(), timing };
        Ok(Review { preview: Some(preview), must_ask: true })
    }

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let Routine { draft: RoutineDraft { name, .. }, timing, .. } =
            run.store().routines().save(None, &self.draft(run), &run.dates())?;
        let Text { en, zh } = timing.words;
        Ok(Output {
            data: json!({ "scheduled": en, "next": timing.next, "note": "The user can change or delete it in Routines." }),
            outcome: wording::outcome(
                text!("Set up the routine “{name}”: {en}", "已创建例行事务“{name}”：{zh}"),
                [],
            ),
        })
    }
}
