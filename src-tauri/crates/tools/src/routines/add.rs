use agent::{Calling, Effect, Output, Preview, Review, RoutineAction, Scene};
use base::{Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Routine, RoutineDraft, Timing};

use super::refuse_a_routine;
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

#[derive(Deserialize, JsonSchema)]
pub(super) struct AddRoutine {
    /// A few words, in the user's language
    name: String,
    /// Only when it runs, in the user's words: "every weekday at 8"
    schedule: String,
    /// What you will be asked each time, complete in itself and without the schedule. Or a slash
    /// command: /morning-brief for a brief of the day, /weekly-review
    prompt: String,
}

impl AddRoutine {
    fn draft(&self, kit: &Kit) -> RoutineDraft {
        let message = kit.slash.qualified(&self.prompt);
        RoutineDraft::new(&self.name, &message, &self.schedule)
    }
}

impl BuiltIn for AddRoutine {
    const NAME: &str = "add_routine";
    const TITLE: [&str; 2] = ["Set up a routine", "创建例行事务"];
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

    fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        refuse_a_routine(scene)?;
        self.draft(kit).check()?;
        kit.slash.check(&self.prompt)?;
        let timing = Timing::read(&self.schedule, &scene.dates())?;
        let preview = Preview::Routine {
            action: RoutineAction::Add,
            name: self.name.clone(),
            message: self.prompt.clone(),
            timing,
        };
        Ok(Review { preview: Some(preview), must_ask: true, verb: Some(RoutineAction::Add.verb()) })
    }

    fn card(&self) -> Card {
        Card::Routine
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let Routine { draft: RoutineDraft { name, .. }, timing, .. } =
            call.store.routines().save(None, &self.draft(kit), &call.dates())?;
        let words = &timing.words;
        let data = json!({ "name": name, "scheduled": words.en, "next": timing.next });
        let line = text!(
            "Created the routine “{name}”: {words}",
            "已创建例行事务“{name}”：{words}",
            words
        );
        Ok(Output::new(data, line))
    }
}
