//! Where a repeating task stands in its series. A fixed one repeats by the clock of its own zone.

use jiff::{civil::DateTime, tz::TimeZone};
use when::{Occurrence, Repeat, When, Workdays};

use super::{fixed::converted, task::Task};

impl Task {
    /// Its repeat in local days and hours, or as its own zone has it if no rule can say that.
    pub fn local_recurrence(&self) -> Option<Repeat> {
        let own = self.recurrence()?;
        let local = self.clocks().and_then(|(there, here)| own.on_another_clock(there, here));
        Some(local.unwrap_or(own))
    }

    /// Starts a repeat, given in local days and hours, at the due date. A fixed time stays fixed
    /// if a rule can say the same in its zone.
    pub fn set_local_recurrence(&mut self, local: &Repeat) {
        let own = self.clocks().and_then(|(there, here)| local.on_another_clock(here, there));
        if own.is_none() {
            self.unfix();
        }
        let own = own.unwrap_or_else(|| local.clone());
        let anchored = self.due_in_its_zone().map(|due| own.anchored(due));
        self.set_recurrence(Some(&anchored.unwrap_or(own)));
        self.original_due = None;
    }

    /// The due time in its own zone, and locally.
    fn clocks(&self) -> Option<(DateTime, DateTime)> {
        Some((self.due_in_its_zone()?.start(), self.due?.start()))
    }

    /// This occurrence, on the clock that its repeat goes by.
    pub(crate) fn occurrence(&self) -> Option<Occurrence> {
        let due = self.due_in_its_zone()?;
        Some(Occurrence { original: self.original_due.unwrap_or(due), due })
    }

    /// The occurrences after this one that begin later than `moment`. All are as seen `here`.
    pub(crate) fn repeats_after(
        &self,
        moment: DateTime,
        here: &TimeZone,
        workdays: &Workdays,
    ) -> impl Iterator<Item = When> + use<> {
        let (zone, here) = (self.zone(), here.clone());
        let there = zone.as_ref().map_or(moment, |zone| converted(moment, &here, zone));
        let series = self.recurrence().zip(self.occurrence()).filter(|_| !self.status.is_closed());
        let later = series.map(|(rule, this)| rule.all_after(this, there, workdays));
        let local = move |next: When| match &zone {
            Some(zone) => When::At(converted(next.start(), zone, &here)),
            None => next,
        };
        later.into_iter().flatten().map(local).filter(move |next| next.start() > moment)
    }
}
