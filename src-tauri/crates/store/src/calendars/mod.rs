//! Subscribed calendars and their events, which are read-only here.

use base::Result;
use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;
use when::When;

use crate::{database::noun, ids::CalendarId};

/// One occurrence of an event, in the user's zone.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CalendarEvent {
    pub calendar: CalendarId,
    pub calendar_name: String,
    /// The calendar's place in the window's palette.
    pub colour: u8,
    pub title: String,
    pub start: When,
    /// The moment at which it is over, or the last day of an event that takes whole days.
    pub end: When,
    /// False if the calendar leaves its time free.
    pub busy: bool,
    pub location: Option<String>,
    pub notes: Option<String>,
    /// Where to join the meeting: always http or https.
    pub link: Option<String>,
}

noun! { calendars -> Calendars }

impl Calendars<'_> {
    /// The occurrences that touch these days, both included, in order.
    pub fn events(self, from: Date, to: Date) -> Result<Vec<CalendarEvent>> {
        let _ = (self.store, from, to);
        Ok(Vec::new())
    }
}
