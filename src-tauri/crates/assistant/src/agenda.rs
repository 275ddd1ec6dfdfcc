//! Commands on the user's days. None needs a model or the network.

use std::sync::Arc;

use base::Result;
use store::{Agenda, Author, BatchId, DayPlan, Receipt, Store, TaskId};
use when::{Facing, When};

use crate::{commands::commands, settings::Settings};

pub struct Agendas {
    pub(crate) store: Arc<Store>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) author: Author,
}

#[commands]
impl Agendas {
    /// Both days are included.
    #[reads(Tasks, Calendars, Settings)]
    pub fn agenda(&self, from: When, to: When) -> Result<Agenda> {
        self.store.agenda().between(from.date(), to.date())
    }

    /// Moves a task's block or gives it one, or takes it away if there is no `at`. With the
    /// `earlier` batch, several moves are one Undo.
    fn schedule_task(
        &self,
        id: TaskId,
        at: Option<When>,
        minutes: Option<u32>,
        earlier: Option<BatchId>,
    ) -> Result<Receipt> {
        let dates = self.settings.dates()?;
        self.store.agenda().schedule(&self.author, id, (at, minutes), earlier, &dates)
    }

    /// Changes nothing.
    #[reads(Tasks, Calendars, Settings)]
    pub fn plan_day(&self, day: When) -> Result<DayPlan> {
        self.store.agenda().plan(day.date())
    }

    pub fn accept_plan(&self, plan: DayPlan) -> Result<Receipt> {
        self.store.agenda().accept(&self.author, &plan)
    }
}

impl Agendas {
    /// The days that some words name. With no last day it is what `from` names, and else today.
    pub fn read_days(&self, from: Option<&str>, to: Option<&str>) -> Result<(When, When)> {
        let dates = self.settings.dates()?;
        let (first, last) = when::parse_range(from, to.or(from), Facing::Future, &dates)?;
        let day = |day: Option<_>| When::Day(day.unwrap_or(dates.now.date()));
        Ok((day(first), day(last)))
    }
}
