//! Small models often make a call again after seeing its result. It must not write twice or loop,
//! and yet it must run whenever something has changed that could make it right.
//!
//! - Most calls run again after any change.
//! - One that adds something runs again only when that thing is gone.
//! - One that may send something runs again only after another outside action. A Retry tends to go
//!   through the same steps, so that action must be one of its own.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use base::{Error, Result, text};
use llm::ToolCall;
use serde_json::{Value, json};
use store::{Call, Footprint, Outcome, TaskLink};

use super::half_done::HalfDone;
use crate::tool::{Effect, Output, Scene, Spec};

/// How many rounds in a row may repeat an earlier one and learn nothing.
const PATIENCE: u32 = 3;

#[derive(Default)]
pub(super) struct Repeats {
    /// The calls that nothing has happened to since.
    made: Vec<Made>,
    /// A digest of each call that has run, with its result.
    results: HashSet<u64>,
    rounds: Vec<Vec<(String, Value)>>,
    round_had_news: bool,
    stale_rounds: u32,
}

struct Made {
    tool: String,
    arguments: Value,
    outcome: Outcome,
    lasts: Lasts,
    footprint: Footprint,
}

/// What it takes for the same call to run again.
#[derive(Clone, Copy, PartialEq)]
enum Lasts {
    AnyChange,
    OutsideChange,
    Removal,
}

impl Lasts {
    fn of(spec: &Spec) -> Self {
        match spec.effect {
            _ if spec.repeatable => Self::AnyChange,
            Effect::Outside if !spec.built_in => Self::OutsideChange,
            _ => Self::Removal,
        }
    }
}

impl Repeats {
    pub(super) fn end_round(&mut self, calls: &[ToolCall]) {
        let plain = |call: &ToolCall| {
            (call.name.clone(), serde_json::from_str(&call.arguments).unwrap_or_default())
        };
        let round: Vec<_> = calls.iter().map(plain).collect();
        let is_stale = !std::mem::take(&mut self.round_had_news) && self.rounds.contains(&round);
        self.stale_rounds = if is_stale { self.stale_rounds + 1 } else { 0 };
        self.rounds.push(round);
    }

    pub(super) fn are_too_many(&self) -> bool {
        self.stale_rounds >= PATIENCE
    }

    /// What to answer instead of running a call that was already made.
    pub(super) fn earlier(
        &self,
        scene: &Scene,
        spec: &Spec,
        arguments: &Value,
    ) -> Result<Option<Output>> {
        let Some(made) = self.made.iter().find(|made| made.is(spec, arguments)) else {
            return Ok(None);
        };
        if !made.stands(scene, spec)? {
            return Ok(None);
        }
        if let Some(error) = &made.outcome.error {
            return Ok(Some(error.clone().into()));
        }
        let data = json!({
            "already_done": made.outcome.line.en,
            "note": "This call was made earlier in this turn and was not run again. Answer the user now.",
        });
        let line = text!("Skipped a repeated step", "已跳过重复的步骤");
        Ok(Some(Output { data, outcome: Outcome { line, skipped: true, ..Outcome::default() } }))
    }

    /// Notes a call that has just run.
    pub(super) fn remember(
        &mut self,
        scene: &Scene,
        spec: &Spec,
        arguments: Value,
        Output { data, outcome }: &Output,
    ) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        (spec.name(), arguments.to_string(), data.to_string()).hash(&mut hasher);
        let is_news = self.results.insert(hasher.finish());
        self.round_had_news |= is_news;

        if outcome.left_something() {
            self.made.retain(|made| made.lasts == Lasts::Removal);
        }
        if spec.effect == Effect::Reads {
            // A server that shows something new has moved on, as after a step to the next page.
            if is_news && outcome.source.is_some() {
                self.made.retain(|made| made.outcome.source != outcome.source);
            }
            return Ok(());
        }
        let footprint = scene.store.journal().footprint(scene.root.1)?;
        // A write that failed may go differently later, unless it is made of steps and took some.
        let took_steps = outcome.inner.iter().any(|inner| inner.error.is_none());
        if spec.effect == Effect::Outside || outcome.error.is_none() || took_steps {
            self.add(spec, arguments, outcome, footprint);
        }
        Ok(())
    }

    /// Notes a call of an earlier attempt at this turn.
    pub(super) fn inherit(
        &mut self,
        scene: &Scene,
        spec: &Spec,
        arguments: Value,
        call: &Call,
    ) -> Result<()> {
        let Some(outcome) = &call.outcome else { return Ok(()) };
        let may_have_acted = spec.effect == Effect::Outside && outcome.irreversible;
        if may_have_acted {
            scene.family.note_outside_call(spec.name(), &arguments);
        }
        if spec.effect == Effect::Reads || outcome.skipped {
            return Ok(());
        }
        let outcome = if outcome.error.is_none() || may_have_acted {
            outcome
        } else if HalfDone::has(scene, &call.id)? {
            &partly_done().into()
        } else {
            return Ok(());
        };
        let now = scene.store.journal().footprint(scene.root.1)?;
        // When it was made, all that the turn had changed was still as the turn left it.
        self.add(spec, arguments, outcome, Footprint { disturbed: 0, ..now });
        Ok(())
    }

    fn add(&mut self, spec: &Spec, arguments: Value, outcome: &Outcome, footprint: Footprint) {
        // Calls that run side by side are separate jobs, and only their writes matter to each other.
        let is_change = (outcome.error.is_none() || outcome.irreversible) && !spec.side_by_side;
        let is_over = |made: &Made| is_change && made.lasts == Lasts::AnyChange;
        self.made.retain(|made| !is_over(made) && !made.is(spec, &arguments));
        let (tool, lasts) = (spec.name().to_owned(), Lasts::of(spec));
        let outcome = Outcome { images: Vec::new(), inner: Vec::new(), ..outcome.clone() };
        self.made.push(Made { tool, arguments, outcome, lasts, footprint });
    }
}

impl Made {
    fn is(&self, spec: &Spec, arguments: &Value) -> bool {
        self.tool == spec.name() && self.arguments == *arguments
    }

    /// Whether its records are as it left them. The user, Undo or another agent may have been at them.
    fn stands(&self, scene: &Scene, spec: &Spec) -> Result<bool> {
        let now = scene.store.journal().footprint(scene.root.1)?;
        let is_open = |link: &TaskLink| {
            let row = scene.store.tasks().get(link.id);
            row.is_ok_and(|row| row.task.title == link.title && !row.task.status.is_closed())
        };
        Ok(match self.lasts {
            Lasts::AnyChange => now == self.footprint,
            _ if spec.effect == Effect::Outside => true,
            _ if self.outcome.tasks.is_empty() => now.disturbed <= self.footprint.disturbed,
            _ => self.outcome.tasks.iter().any(is_open),
        })
    }
}

fn partly_done() -> Error {
    Error::new(
        "partly_done",
        text!(
            "This step was interrupted earlier in this reply. It was not run again, because that would repeat what it had already done.",
            "这一步在本次回复中曾被中断。再次运行会重复它已完成的操作，因此没有运行。"
        ),
        text!(
            "Check what has already been done, and do only the rest.",
            "请先确认已完成的部分，再只做剩下的。"
        ),
    )
}
