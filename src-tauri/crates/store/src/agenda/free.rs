//! The time that is left between events and blocks.

use jiff::civil::Date;

use super::model::{Agenda, AgendaEntry};
use crate::records::block::Stretch;

impl Agenda {
    pub fn working_time(&self, day: Date) -> Vec<Stretch> {
        let spans = self.working_hours.iter();
        spans
            .map(|hours| Stretch {
                start: day.to_datetime(hours.from),
                end: day.to_datetime(hours.until),
            })
            .collect()
    }

    /// What is free of some stretches. A task that is done no longer holds its time.
    pub fn free_in(&self, wanted: &[Stretch]) -> Vec<Stretch> {
        let open = self.entries.iter().filter(|entry| !entry.is_done());
        open.filter_map(AgendaEntry::busy).fold(wanted.to_vec(), without)
    }
}

/// The parts of `free` that are outside `taken`, in the same order.
pub(super) fn without(free: Vec<Stretch>, taken: Stretch) -> Vec<Stretch> {
    if taken.start >= taken.end {
        return free;
    }
    let parts = free.into_iter().flat_map(|stretch| {
        [
            Stretch { start: stretch.start, end: stretch.end.min(taken.start) },
            Stretch { start: stretch.start.max(taken.end), end: stretch.end },
        ]
    });
    parts.filter(|part| part.start < part.end).collect()
}
