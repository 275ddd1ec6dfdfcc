use agent::{Calling, Effect, Offered, Output, Preview, Review, RoutineAction, Scene};
use base::{Error, Result, shorten, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{Routine, RoutineDraft, Timing, TurnState};

use super::{
    list::{self, IF_THERE_ARE_ANY, ListRoutines},
    refuse_a_routine,
};
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

#[derive(Deserialize, JsonSchema)]
pub(super) struct EditRoutine {
    /// Its id or name
    routine: String,
    name: Option<String>,
    /// The whole new schedule, in words: "every weekday at 8"
    schedule: Option<String>,
    prompt: Option<String>,
    paused: Option<bool>,
    delete: Option<bool>,
}

impl BuiltIn for EditRoutine {
    const NAME: &str = "edit_routine";
    const TITLE: [&str; 2] = ["Change a routine", "修改例行事务"];
    const DESCRIPTION: &str = "Change, pause, resume or delete a routine. Pass only what changes.";
    const EFFECT: Effect = Effect::Outside;
    const SENT_IF_THERE_IS_ROOM: bool = true;
    const OFFERED: Offered = IF_THERE_ARE_ANY;
    const REPEATABLE: bool = true;
    const COMPANIONS: &[&str] = &[ListRoutines::NAME];
    const TRIGGERS: &[&str] = &[
        "stop sending me the daily summary",
        "pause that routine while I am away",
        "send my brief at a different time",
        "turn the routine back on",
        "以后别再自动发简报了",
        "暂停这个例行事务",
        "把定时汇报改个时间",
    ];

    fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        refuse_a_routine(scene)?;
        let routine = self.find(scene)?;
        let (action, draft) = self.plan(&routine, kit)?;
        let timing = if draft.schedule == routine.draft.schedule {
            routine.timing
        } else {
            Timing::read(&draft.schedule, &scene.dates())?
        };
        let is_stopped = matches!(action, RoutineAction::Pause | RoutineAction::Delete);
        let timing = Timing { next: timing.next.filter(|_| !is_stopped), ..timing };
        let name = match draft.name.trim() {
            new if new != routine.draft.name => format!("{} → {new}", routine.draft.name),
            same => same.to_owned(),
        };
        let preview = Preview::Routine { action, name, message: draft.message, timing };
        Ok(Review { preview: Some(preview), must_ask: true, verb: Some(action.verb()) })
    }

    fn card(&self) -> Card {
        Card::Routine
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let (routine, routines) = (self.find(call)?, call.store.routines());
        let (action, draft) = self.plan(&routine, kit)?;
        let name = &draft.name;
        if action == RoutineAction::Delete {
            routines.delete(routine.id)?;
            let line = text!("Deleted the routine “{name}”", "已删除例行事务“{name}”");
            return Ok(Output::new(json!({ "deleted": name }), line));
        }
        routines.enable(routine.id, self.paused.map_or(routine.enabled, |paused| !paused))?;
        let saved = routines.save(Some(routine.id), &draft, &call.dates())?;
        let words = &saved.timing.words;
        let line = match action {
            RoutineAction::Pause => text!("Paused the routine “{name}”", "已暂停例行事务“{name}”"),
            RoutineAction::Resume => text!(
                "Resumed the routine “{name}”: {words}",
                "已恢复例行事务“{name}”：{words}",
                words
            ),
            _ => text!(
                "Changed the routine “{name}”: {words}",
                "已修改例行事务“{name}”：{words}",
                words
            ),
        };
        Ok(Output::new(list::for_model(&saved, 200), line))
    }
}

impl EditRoutine {
    fn find(&self, scene: &Scene) -> Result<Routine> {
        let wanted = self.routine.trim().to_lowercase();
        let mut all = scene.store.routines().list()?;
        all.retain(|it| it.id.to_string() == wanted || it.draft.name.to_lowercase() == wanted);
        let wanted = shorten(&self.routine, 80);
        let message = match <[Routine; 1]>::try_from(all) {
            Ok([routine]) => return Ok(routine),
            Err(all) if all.is_empty() => {
                text!("There is no routine “{wanted}”.", "没有例行事务“{wanted}”。")
            }
            Err(_) => {
                text!("Several routines are called “{wanted}”.", "有多个例行事务都叫“{wanted}”。")
            }
        };
        let suggestion = text!("List the routines to find its id.", "请列出例行事务以查看其编号。");
        Err(Error::new("not_found", message, suggestion))
    }

    /// What the user is asked to approve, and the routine as it would then be.
    fn plan(&self, routine: &Routine, kit: &Kit) -> Result<(RoutineAction, RoutineDraft)> {
        let mut draft = routine.draft.clone();
        if self.delete == Some(true) {
            let is_running =
                routine.last.as_ref().is_some_and(|run| run.state == TurnState::Running);
            return if is_running {
                Err(still_running())
            } else {
                Ok((RoutineAction::Delete, draft))
            };
        }
        draft.name = self.name.clone().unwrap_or(draft.name);
        draft.schedule = self.schedule.clone().unwrap_or(draft.schedule);
        if let Some(prompt) = self.prompt.as_ref().filter(|prompt| **prompt != draft.message) {
            kit.slash.check(prompt)?;
            draft.message = kit.slash.qualified(prompt);
        }
        draft.check()?;
        let switch = self.paused.filter(|paused| *paused == routine.enabled);
        let action = match (switch, draft != routine.draft) {
            (Some(true), false) => RoutineAction::Pause,
            (Some(false), false) => RoutineAction::Resume,
            (None, true) => RoutineAction::Change,
            (None, false) => return Err(nothing_to_change()),
            // The card would name one of the two, and hide the other.
            (Some(_), true) => return Err(one_at_a_time()),
        };
        Ok((action, draft))
    }
}

fn nothing_to_change() -> Error {
    Error::new(
        "nothing_to_change",
        text!("The routine already has these settings.", "该例行事务已经是这些设置，无需修改。"),
        text!("Say what should be different.", "请说明要修改什么。"),
    )
}

fn still_running() -> Error {
    Error::new(
        "routine_running",
        text!("That routine is running now.", "该例行事务正在运行。"),
        text!(
            "Wait for the routine to finish. To stop it now, delete it on the Routines screen.",
            "请等它结束，或在“例行事务”中删除，那样会同时停止它。"
        ),
    )
}

fn one_at_a_time() -> Error {
    Error::new(
        "invalid_arguments",
        text!(
            "A routine cannot be changed and paused or resumed in one step.",
            "不能在同一步里既修改例行事务，又暂停或恢复它。"
        ),
        text!(
            "Leave out `paused`, or give it in a call of its own.",
            "请去掉 `paused`，或单独再调用一次。"
        ),
    )
}
