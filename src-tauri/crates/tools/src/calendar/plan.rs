use agent::{Calling, Effect, Output};
use base::{Error, Result, text};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use store::{DayPlan, Misfit, PlannedBlock, Stretch, Unplanned};
use when::{When, parse_when};

use super::agenda::not_refreshed;
use crate::{
    dates::{describe_day, hours, with_weekday},
    declare::{BuiltIn, Kit},
};

#[derive(Deserialize, JsonSchema)]
pub(super) struct PlanDay {
    /// Default: today
    day: Option<String>,
    /// Give the tasks these times. Only once the user has agreed, and with the day
    accept: Option<bool>,
}

impl BuiltIn for PlanDay {
    const NAME: &str = "plan_day";
    const TITLE: [&str; 2] = ["Plan the day", "安排一天"];
    const DESCRIPTION: &str = "Propose a timetable: fits a day's tasks into the free working hours, by deadline and priority, and says what does not fit.";
    const EFFECT: Effect = Effect::Writes;
    const TRIGGERS: &[&str] = &[
        "fit today's tasks around my meetings",
        "time-block tomorrow for me",
        "把今天的任务排进空闲时间",
        "给明天排个时间表",
    ];

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let dates = call.dates();
        let today = dates.now.date();
        let day = self.day.map(|day| parse_when(&day, &dates)).transpose()?;
        // A yes to tomorrow's plan must not plan today.
        if self.accept == Some(true) && day.is_none() {
            return Err(Error::new(
                "invalid_arguments",
                text!("To accept a plan, its day must be given.", "接受安排时需要指明日期。"),
                text!(
                    "Call it again with the day of the plan.",
                    "请带上这份安排的日期再调用一次。"
                ),
            ));
        }
        let plan = call.store.agenda().plan(day.map_or(today, When::date))?;
        let mut data = for_model(&plan);
        let stale = not_refreshed(call)?;
        if !stale.is_empty() {
            data["not_refreshed"] = json!(stale);
        }
        let day = describe_day(plan.day);
        if self.accept == Some(true) && !plan.is_over {
            call.store.agenda().accept(&call.author(), &plan)?;
            data["accepted"] = true.into();
            return Ok(Output::new(data, text!("Planned {day}", "已安排{day}", day)));
        }
        data["next"] = match plan.is_over {
            true => "The working day is over. Offer to plan tomorrow.".into(),
            false if call.client.is_some() => {
                "Nothing has changed yet. If the user agrees, call again with accept.".into()
            }
            false => format!(
                "Nothing has changed yet. The user can accept it on [the timeline]({}), or by saying so.",
                link(plan.day)
            ),
        }
        .into();
        Ok(Output::new(data, text!("Drafted a plan for {day}", "为{day}拟了一份安排", day)))
    }
}

/// Opens the day's proposed plan in the window.
pub(super) fn link(day: Date) -> String {
    format!("screen:plan/{day}")
}

fn hours_of(block: &PlannedBlock) -> String {
    hours(Stretch { start: block.start.start(), end: block.end.start() })
}

fn for_model(plan: &DayPlan) -> Value {
    let block = |block: &PlannedBlock| json!({ "id": block.task, "title": block.title, "time": hours_of(block) });
    let left = |Unplanned { task, title, minutes, reason, .. }: &Unplanned| {
        let why = match reason {
            Misfit::NoRoom => "no free stretch is long enough",
            Misfit::TooLate => "there is room only after its due time",
        };
        json!({ "id": task, "title": title, "minutes": minutes, "why": why })
    };
    json!({
        "day": with_weekday(When::Day(plan.day)),
        "blocks": plan.blocks.iter().map(block).collect::<Vec<_>>(),
        "does_not_fit": plan.left.iter().map(left).collect::<Vec<_>>(),
    })
}
