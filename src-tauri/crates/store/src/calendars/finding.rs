//! The events of some days, at a cost that follows how many they are and not how many there are.
//!
//! Rows are indexed by how long they last, in powers of two, and then by their first day. Within
//! one scale, a row that reaches a day began at most so long before it. So a long event or an
//! endless series does not make the search among the short ones go any further back.

use base::{Error, Result, text};
use exchange::events::{Reach, Timing};
use jiff::civil::Date;
use rusqlite::params;

use super::{Calendars, model::CalendarEvent};
use crate::sql::{Json, Queries};

/// 2 to this power is more days than the calendar has.
const LARGEST_SCALE: u32 = 24;
const MAX_OCCURRENCES: usize = 500_000;

const NEAR: &str = "
    WITH RECURSIVE scales (size) AS (SELECT 0 UNION ALL SELECT size + 1 FROM scales WHERE size < ?4)
    SELECT timing, calendar, name, colour, iif(title = '', name, title), busy, location, notes, link,
           private
    FROM scales
    CROSS JOIN calendar_events INDEXED BY calendar_events_by_time
    CROSS JOIN calendars ON calendars.id = calendar
    WHERE scale = size AND first_day BETWEEN ?1 - (1 << size) AND ?2
      AND last_day >= ?1 AND seasons & ?3
      AND shown AND added <= generation AND (dropped IS NULL OR dropped > generation)";

pub(super) fn scale(reach: Reach) -> u32 {
    let days = reach.last.abs_diff(reach.first);
    days.checked_ilog2().map_or(0, |power| power + 1).min(LARGEST_SCALE)
}

impl Calendars<'_> {
    /// The occurrences that touch these days, both included, in order.
    pub fn events(self, from: Date, to: Date) -> Result<Vec<CalendarEvent>> {
        let zone = self.store.now().time_zone().clone();
        let Reach { first, last, seasons } = Reach::of_days(from, to);
        let mut events = Vec::new();
        self.store.read(|db| {
            db.rows(NEAR, params![first, last, seasons, LARGEST_SCALE], |row| {
                let Json::<Timing>(timing) = row.get(0)?;
                let room = MAX_OCCURRENCES + 1 - events.len();
                for (start, end) in timing.occurrences(from, to, &zone).take(room) {
                    events.push(CalendarEvent {
                        calendar: row.get(1)?,
                        calendar_name: row.get(2)?,
                        colour: row.get(3)?,
                        title: row.get(4)?,
                        busy: row.get(5)?,
                        location: row.get(6)?,
                        notes: row.get(7)?,
                        link: row.get(8)?,
                        is_private: row.get(9)?,
                        start,
                        end,
                    });
                }
                Ok(())
            })
        })?;
        if events.len() > MAX_OCCURRENCES {
            return Err(too_many());
        }
        let order = |event: &CalendarEvent| {
            (event.start.start(), event.start.time().is_some(), event.end.start(), event.calendar)
        };
        events.sort_by(|a, b| order(a).cmp(&order(b)).then_with(|| a.title.cmp(&b.title)));
        Ok(events)
    }
}

fn too_many() -> Error {
    Error::new(
        "too_many_events",
        text!(
            "There are more than {MAX_OCCURRENCES} events in this range of dates.",
            "这些日期内的日程超过了 {MAX_OCCURRENCES} 项。"
        ),
        text!("Choose fewer days, or hide a calendar.", "请缩小日期范围，或隐藏某个日历。"),
    )
}
