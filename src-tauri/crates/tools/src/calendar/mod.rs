//! The user's day: calendars' events beside their tasks, free time, and a plan.

mod agenda;
mod answers;
mod plan;
mod planning;
mod wording;

use agent::{Ability, Command};

pub(crate) use self::answers::{Period, events, free_time, read_only, whats_on};
use crate::declare::{Declaration, declare};

pub(crate) const TOOLS: &[Declaration] =
    &[declare::<agenda::GetAgenda>(), declare::<plan::PlanDay>()];

/// A small model's questions about the day are `show` commands, which `answers` helps with.
pub(crate) const ABILITY: Ability = Ability::new(
    &[Command {
        verb: "timetable",
        meaning: "plan a day, fitting its tasks into the free time",
        changes: false,
        subject: planning::grounds,
        slots: &[],
        run: |order| Box::pin(planning::plan(order)),
    }],
    include_str!("examples.txt"),
);
