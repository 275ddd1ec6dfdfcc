//! What an event is, apart from when.

use base::{one_line, shorten};
use serde::{Deserialize, Serialize};

use super::links::meeting_link;
use crate::ical::Component;

const MAX_LINE: usize = 500;
const MAX_NOTES: usize = 4_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// It may be empty.
    pub title: String,
    pub location: Option<String>,
    pub notes: Option<String>,
    /// Always http or https.
    pub link: Option<String>,
    pub busy: bool,
}

impl Details {
    pub(super) fn read(event: &Component) -> Self {
        let line = |name| event.value(name).map(|text| shorten(&one_line(text), MAX_LINE));
        let is_free =
            event.says("TRANSP", "TRANSPARENT") || event.says("X-MICROSOFT-CDO-BUSYSTATUS", "FREE");
        Self {
            title: line("SUMMARY").unwrap_or_default(),
            location: line("LOCATION"),
            notes: event.value("DESCRIPTION").map(|notes| shorten(notes, MAX_NOTES)),
            link: meeting_link(event),
            busy: !is_free,
        }
    }
}
