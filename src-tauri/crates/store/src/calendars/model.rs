use base::Error;
use exchange::Problem;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::When;

use crate::ids::CalendarId;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Calendar {
    pub id: CalendarId,
    pub name: String,
    /// Its place in the window's palette.
    pub colour: u8,
    pub shown: bool,
    pub kind: CalendarKind,
    /// A file's path, or the host of a feed.
    pub source: String,
    /// Whether a feed's address was saved, or a file may be read.
    pub connected: bool,
    /// One that repeats counts once.
    pub events: u32,
    /// How many events could not be read.
    pub skipped: u32,
    /// The first of those, and of what else the user should know.
    pub problems: Vec<Problem>,
    /// When its events were last known to be up to date.
    #[ts(type = "string | null")]
    pub refreshed: Option<Timestamp>,
    /// Why the last refresh failed, or why there can be none.
    pub error: Option<Error>,
    #[serde(skip)]
    pub following: Following,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CalendarKind {
    Feed,
    File,
    /// One of the account that tasks are synced with.
    Account,
}

/// What refreshing needs to know of a calendar.
#[derive(Clone, Debug)]
pub struct Following {
    /// It names a feed's address in the keychain, and changes with it. An account's calendar has its
    /// path on the server.
    pub key: String,
    pub fingerprint: String,
    pub version: Option<SourceVersion>,
    pub tried: Timestamp,
    /// How many tries in a row have failed.
    pub failures: u32,
}

/// How to tell whether a source has changed since it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceVersion {
    /// A feed's ETag, or a file's size.
    pub tag: Option<String>,
    pub modified: Option<String>,
}

/// Where a calendar's events come from.
#[derive(Clone, Debug)]
pub struct CalendarOrigin {
    pub kind: CalendarKind,
    pub source: String,
    pub key: String,
    pub fingerprint: String,
    pub connected: bool,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct CalendarEdit {
    pub name: Option<String>,
    pub colour: Option<u8>,
    pub shown: Option<bool>,
}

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
    /// Its calendar marks it as private or confidential.
    #[serde(skip)]
    pub is_private: bool,
}
